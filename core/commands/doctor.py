"""`topicscope doctor`."""

import typer

from ..files import home
from ..settings import load_settings
lazy from ..net.cache import cache_size
lazy from ..wikipedia.choice import default_choice
lazy from ..wikipedia.wikimedia import contact_advice
lazy from .checkup import check_services


def doctor() -> None:
    """Show the settings, and check that each online service answers as expected."""
    settings = load_settings()
    print(f"Stored data: {home()} (cache: {cache_size() / 1e6:.1f} MB)")
    print(f"Wikipedia in use: {default_choice()}")
    print(f"Contact: {settings.valid_contact or 'none. ' + contact_advice()}")
    print(f"OpenAlex key: {'set' if settings.openalex_key else 'none; about 50 searches a day need none'}\n")
    all_work = True
    for finding in check_services():
        print(f"{'ok' if finding.works else 'FAILED':7}{finding.service:17}{finding.detail}", flush=True)
        all_work &= finding.works
    if not all_work:
        raise typer.Exit(1)
