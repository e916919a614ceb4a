"""A model-written collection and wiki, which go through the real pipeline with no network."""

from functools import cache

from ..papers.intake import Intake
from ..papers.paper import Paper
from ..papers.provenance import EXAMPLE_SOURCE, Provenance
from .source_files import read_entries
from .wiki import example_dump, example_provider

__all__ = [
    "EXAMPLE_NAME",
    "EXAMPLE_QUERY",
    "EXAMPLE_SOURCE",
    "example_dump",
    "example_papers",
    "example_provider",
]

EXAMPLE_QUERY = "machine learning"
EXAMPLE_NAME = "Example: machine learning (model-written)"


@cache
def example_papers() -> tuple[Paper, ...]:
    """Short abstracts of papers that do not exist, and so have no authors or DOIs."""
    return tuple(
        Paper((f"example-{number}",), entry.fields[1], entry.text, int(entry.fields[0]))
        for number, entry in enumerate(read_entries("abstracts.txt"), 1)
    )


def from_example() -> Intake:
    papers = tuple(example_papers())
    report = (f"{len(papers)} model-written abstracts, linked to a small model-written wiki.",)
    return Intake(
        papers, Provenance(f"Example: {EXAMPLE_QUERY}", EXAMPLE_QUERY, EXAMPLE_SOURCE, report=report)
    )
