"""Which Wikipedia to use. Providers are imported only once chosen, to keep start-up short."""

from pathlib import Path

from ..errors import TopicScopeError
from ..settings import load_settings
from .provider import Provider

LIVE, NONE = "live", "none"


def default_choice() -> str:
    """What is used when nothing is named: "live", "none" or the folder of an index. Opens nothing."""
    settings = load_settings()
    if settings.wikipedia in (LIVE, NONE):
        return settings.wikipedia
    # A folder that the user chose and that has gone is an error, not a reason to go online.
    from .index import has_index

    is_chosen = settings.wikipedia == "index" or settings.index_folder
    return str(settings.index_path) if is_chosen or has_index(settings.index_path) else LIVE


def choose_provider(name: str | None = None) -> Provider | None:
    """The provider for "live", "none" or the folder of an index; for None, the default one.

    Texts may be unpublished, so live Wikipedia has to be named. For public papers, pass `default_choice()`.
    """
    is_named, name = bool(name), name or default_choice()
    if name == LIVE and not is_named:
        raise TopicScopeError(
            "Live Wikipedia would be sent short phrases from these texts. Allow that with --wikipedia live "
            '(in Python, choose_provider("live")), or stay offline with --wikipedia DIR (a local index) or '
            "--wikipedia none."
        )
    if name == NONE:
        return None
    if name == LIVE:
        from .live import LiveWikipedia

        return LiveWikipedia()
    from .index import open_index

    return open_index(Path(name).expanduser())
