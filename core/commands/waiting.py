"""What the command line says and does while live Wikipedia makes it wait."""

from ..progress import Progress, duration
from .console import note
lazy from ..library.collections import find_collection, stored_map
lazy from ..library.completion import complete
lazy from ..linking.lookup import planned_requests
lazy from ..net.errors import ServiceError
lazy from ..papers.provenance import LIVE_WIKIPEDIA
lazy from ..settings import load_settings
lazy from ..wikipedia.choice import provider_for
lazy from ..wikipedia.provider import Provider
lazy from ..wikipedia.wikimedia import contact_advice, seconds_for


def announce_wait(provider: Provider | None, paper_count: int) -> None:
    if not provider or provider.name != LIVE_WIKIPEDIA:
        return

    requests = planned_requests(paper_count)
    lines = [
        f"Asking live Wikipedia: about {requests} requests and {duration(seconds_for(requests))}, "
        "or less if its replies are cached."
    ]
    if not load_settings().valid_contact:
        lines += ["It can take a minute more right after another map.", contact_advice()]
    lines.append("For no wait at all, use --wikipedia none, or a local index (topicscope index download).")
    note(" ".join(lines))


def complete_saved(id: str, progress: Progress, provider: Provider | None = None) -> None:
    """Complete a saved map that awaits Wikipedia. If that fails, say so and leave the map as it is."""
    saved = find_collection(id)
    if not saved.provenance.awaits_wikipedia:
        return
    if provider is None:
        provider = provider_for(saved.provenance.consent(stored_map(id).papers))
        announce_wait(provider, saved.paper_count)
    try:
        if provider:
            complete(id, progress, provider)
    except ServiceError as error:
        note(f"{error} The map is saved from the papers alone. Complete it with: topicscope map --saved {id}")
