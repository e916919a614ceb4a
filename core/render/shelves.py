"""Replaced by viewer_data.py."""

from .viewer_data import Json
from .viewer_data import ViewerData as Shelves

__all__ = ["Json", "Shelves"]
