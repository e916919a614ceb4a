"""Suggestions for rating, with no hint of the method that made them (West et al., section 5.2)."""

from collections.abc import Mapping
from hashlib import blake2b

from ...missing.advisor import Advisor

_FROM_EACH_METHOD = 5


def pooled(advisors: Mapping[str, Advisor], position: int) -> dict[str, list[str]]:
    """One paper's leading suggestions, each with the methods that made it, shuffled alike on every call."""
    methods: dict[str, list[str]] = {}
    for method, advisor in advisors.items():
        for suggestion in advisor.advise(_FROM_EACH_METHOD, [position])[0].missing:
            methods.setdefault(suggestion.title, []).append(method)
    shuffled = sorted(methods, key=lambda title: blake2b(ascii((position, title)).encode()).digest())
    return {title: methods[title] for title in shuffled}
