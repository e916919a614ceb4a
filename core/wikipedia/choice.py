"""Which Wikipedia to use. Providers are imported only once chosen, to keep start-up short."""

from ..net.consent import EXPLICIT, Consent
from ..settings import load_settings
from .provider import Provider
lazy from .index import has_index, open_index
lazy from .live import LiveWikipedia

LIVE, NONE = "live", "none"


def default_choice() -> str:
    """What is used when nothing is named: "live", "none" or the folder of an index. Opens nothing."""
    settings = load_settings()
    if settings.wikipedia in (LIVE, NONE):
        return settings.wikipedia
    # A folder that the user chose and that has gone is an error, not a reason to go online.
    is_chosen = settings.wikipedia == "index" or settings.index_folder
    return str(settings.index_path) if is_chosen or has_index(settings.index_path) else LIVE


def needs_asking(consent: Consent) -> bool:
    """Whether the user has to answer before `provider_for` can tell which Wikipedia to use."""
    return consent.answer("wikipedia") is None and default_choice() == LIVE


def provider_for(consent: Consent, name: str | None = None) -> Provider | None:
    """The Wikipedia, named or default, that may be asked about the consent's texts and no others.

    A local index needs no consent. In place of live Wikipedia, a refusal gives None, and an open question
    raises `NotAllowed`.
    """
    name = name or default_choice()
    if name == NONE or (name == LIVE and consent.answer("wikipedia") is False):
        return None
    if name == LIVE:
        consent.require("wikipedia")
        return LiveWikipedia(consent)

    return open_index(name)


def choose_provider(name: str | None = None) -> Provider | None:
    """The provider for "live", "none" or the folder of an index; for None, the default one.

    Texts may be unpublished, so live Wikipedia has to be named. Naming it allows look-ups for any text.
    """
    return provider_for(EXPLICIT if name else Consent.about([]), name)
