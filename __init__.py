"""TopicScope's Python API. docs/python-api.md describes it.

Names are imported when first used, so that the command line, which lives in this package, starts quickly.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "Paper": "papers.paper",
    "TopicMap": "summary.topic_map",
    "TopicScopeError": "errors",
    "build_index": "wikipedia.build",
    "build_map": "pipeline",
    "choose_provider": "wikipedia.choice",
    "example_papers": "example",
    "example_provider": "example",
    "export": "render.export",
    "find_missing": "missing.api",
    "link_papers": "pipeline",
    "open_collection": "library.opening",
    "read_files": "papers.read",
    "save_collection": "library.collections",
    "search": "papers.search",
    "summarise_graph_file": "summary.graph_maps",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".core.{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
