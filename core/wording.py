"""Small pieces of messages."""


def counted(count: int, noun: str = "paper") -> str:
    """A number with its noun.

    >>> counted(1), counted(1200, "topic")
    ('1 paper', '1,200 topics')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
