"""Making and comparing maps."""

import os
from dataclasses import replace

import pandas as pd

from .. import pipeline
from ..analysis import compare as comparison
from ..errors import TopicScopeError
from ..linking.links import Links
from ..papers.choices import Columns
from ..progress import Progress, silent
from ..summary import graph_maps
from ..summary.summary import MAX_SIZE
from ..summary.topic_map import TopicMap
from .arguments import (
    LOCAL,
    GivenPapers,
    Papers,
    ProviderChoice,
    as_papers,
    as_provider,
    check_count,
    check_query,
)
from .editable_map import EditableMap, MapHistory
from .frames import comparison_frame


def build_map(
    papers: Papers,
    provider: ProviderChoice = LOCAL,
    query: str = "",
    size: int = MAX_SIZE,
    *,
    columns: Columns | None = None,
    progress: Progress = silent,
) -> EditableMap:
    """Map papers, strings, dicts, a DataFrame or files, up to `size` topics. `query` names their subject."""
    given = as_papers(papers, columns, to_map=True)
    query, size = check_query(query), check_count("size", size)
    origin = given.origin and replace(given.origin, name=query or given.origin.name)
    built = pipeline.build_map(
        given.papers, as_provider(provider), query, size=size, origin=origin, progress=progress
    )
    return EditableMap.of(MapHistory(built, given))


def link_papers(
    papers: Papers,
    provider: ProviderChoice = LOCAL,
    query: str = "",
    progress: Progress = silent,
    *,
    columns: Columns | None = None,
) -> Links:
    """Every topic that each paper mentions, with a row for each paper or row given."""
    given = as_papers(papers, columns)
    return pipeline.link_papers(given.in_order, as_provider(provider), check_query(query), progress)


def summarise_graph_file(path: str | os.PathLike[str]) -> EditableMap:
    built = graph_maps.summarise_graph_file(os.fspath(path))
    return EditableMap.of(MapHistory(built, GivenPapers(built.papers)))


def compare(first: TopicMap, second: TopicMap, size: int = 20) -> pd.DataFrame:
    """The leading topics of two maps, each counted in both by the papers that name it."""
    if not (isinstance(first, TopicMap) and isinstance(second, TopicMap)):
        raise TopicScopeError("Only maps can be compared. Make them with build_map.")
    return comparison_frame(comparison.compare(first, second, check_count("size", size)))
