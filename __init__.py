"""TopicScope's Python API. docs/python-api.md describes it.

Names are imported when first used, so that the command line, which lives in this package, starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from .core.api.editable_map import EditableMap as TopicMap
    from .core.api.maps import build_map, compare, link_papers, summarise_graph_file
    from .core.api.missing_topics import check_draft, find_missing
    from .core.errors import TopicScopeError
    from .core.example import example_papers, example_provider
    from .core.library.editable_maps import open_collection, save_collection
    from .core.papers.paper import Paper
    from .core.papers.read import read_files
    from .core.papers.search import search
    from .core.render.export import export
    from .core.wikipedia.build import build_index
    from .core.wikipedia.choice import choose_provider
else:
    _MODULES = {
        "api.editable_map": ["TopicMap"],
        "api.maps": ["build_map", "compare", "link_papers", "summarise_graph_file"],
        "api.missing_topics": ["check_draft", "find_missing"],
        "errors": ["TopicScopeError"],
        "example": ["example_papers", "example_provider"],
        "library.editable_maps": ["open_collection", "save_collection"],
        "papers.paper": ["Paper"],
        "papers.read": ["read_files"],
        "papers.search": ["search"],
        "render.export": ["export"],
        "wikipedia.build": ["build_index"],
        "wikipedia.choice": ["choose_provider"],
    }

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                found = import_module(f".core.{module}", __name__)
                return getattr(found, "EditableMap" if name == "TopicMap" else name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
