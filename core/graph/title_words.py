from .names import bare_title

__all__ = ["bare_title"]
