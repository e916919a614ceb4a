"""TopicScope's Python API. docs/python-api.md describes it.

Names are imported when first used, so that the command line, which lives in this package, starts quickly.
"""

lazy from .core.api.editable_map import EditableMap as TopicMap
lazy from .core.api.maps import build_map, compare, link_papers, summarise_graph_file
lazy from .core.api.missing_topics import check_draft, find_missing
lazy from .core.errors import TopicScopeError
lazy from .core.example import example_papers, example_provider
lazy from .core.library.editable_maps import open_collection, save_collection
lazy from .core.papers.paper import Paper
lazy from .core.papers.read import read_files
lazy from .core.papers.search import search
lazy from .core.render.export import export
lazy from .core.wikipedia.build import build_index
lazy from .core.wikipedia.choice import choose_provider

__version__ = "0.2.0"
__all__ = [
    "Paper",
    "TopicMap",
    "TopicScopeError",
    "build_index",
    "build_map",
    "check_draft",
    "choose_provider",
    "compare",
    "example_papers",
    "example_provider",
    "export",
    "find_missing",
    "link_papers",
    "open_collection",
    "read_files",
    "save_collection",
    "search",
    "summarise_graph_file",
]
