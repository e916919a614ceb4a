"""Moved to `phrase_matching`."""

from .phrase_matching import acronyms

__all__ = ["acronyms"]
