"""The graph's name for `name_key`."""

from ..text.lemmas import name_key as spelling_key

__all__ = ["spelling_key"]
