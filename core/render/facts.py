"""Moved to addresses.py, coverage.py and credits.py."""

from ..graph.topic_graph import Topic
from . import addresses
from .addresses import paper_address
from .coverage import own_papers
from .credits import credits

__all__ = ["credits", "own_papers", "paper_address", "wikipedia_address"]


def wikipedia_address(topic: Topic) -> str:
    return addresses.wikipedia_address(topic, "Wikipedia")
