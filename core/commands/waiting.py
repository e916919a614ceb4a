"""What the command line says and does while live Wikipedia makes it wait."""

from typing import TYPE_CHECKING

from ..progress import Progress, duration
from .console import note

if TYPE_CHECKING:
    from ..wikipedia.provider import Provider


def announce_wait(provider: "Provider | None", paper_count: int) -> None:
    from ..papers.provenance import LIVE_WIKIPEDIA

    if not provider or provider.name != LIVE_WIKIPEDIA:
        return
    from ..linking.lookup import planned_requests
    from ..settings import load_settings
    from ..wikipedia.wikimedia import contact_advice, seconds_for

    requests = planned_requests(paper_count)
    lines = [
        f"Asking live Wikipedia: about {requests} requests and {duration(seconds_for(requests))}, "
        "or less if its replies are cached."
    ]
    if not load_settings().valid_contact:
        lines += ["It can take a minute more right after another map.", contact_advice()]
    lines.append("For no wait at all, use --wikipedia none, or a local index (topicscope index download).")
    note(" ".join(lines))


def complete_saved(id: str, progress: Progress, provider: "Provider | None" = None) -> None:
    """Complete a saved map that awaits Wikipedia. If that fails, say so and leave the map as it is."""
    from ..library.collections import find_collection, stored_map
    from ..library.completion import complete
    from ..net.errors import ServiceError
    from ..wikipedia.choice import provider_for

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
