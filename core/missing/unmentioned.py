"""The topics that Wikipedia ties closely to a field, although none of its papers mentions them."""

from dataclasses import dataclass

from ..wikipedia.provider import Provider
from .advisor import Advisor


@dataclass(frozen=True)
class Gap:
    title: str
    definition: str
    linked_from: tuple[str, ...]
    """The names of the field's own topics whose articles link to it, the weightiest first."""


def unmentioned(advisor: Advisor, provider: Provider, count: int = 12) -> list[Gap]:
    return []
