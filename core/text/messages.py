"""Small pieces of messages and names."""

import re


def counted(count: int, noun: str = "paper") -> str:
    """A number with its noun.

    >>> counted(1), counted(1200, "topic")
    ('1 paper', '1,200 topics')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def file_name(name: str, suffix: str) -> str:
    """A name for a download that every system accepts."""
    return ("-".join(re.findall(r"\w+", name.lower()))[:60] or "topicscope") + suffix
