"""Replaced by viewer_data.py and drawing.py."""

from ..summary.topic_map import TopicMap
from .drawing import Json, describe, drawing
from .viewer_data import PAGE, ViewerData

__all__ = ["PAGE", "describe", "drawing", "scene"]


def scene(topic_map: TopicMap, data: ViewerData, limit: int | None = None) -> Json:
    return data.scene(stands_alone=True)
