"""`topicscope doctor`."""

import typer

from ..files import home
from ..settings import load_settings


def doctor() -> None:
    """Show the settings, and check that each online service answers as expected."""
    from ..net.cache import cache_size
    from ..wikipedia.choice import default_choice
    from .checkup import check_services

    settings = load_settings()
    print(f"Stored data: {home()} (cache: {cache_size() / 1e6:.1f} MB)")
    print(f"Wikipedia in use: {default_choice()}")
    print(f"Contact: {settings.contact or 'none; without one, live Wikipedia may be 20 times slower'}")
    print(f"OpenAlex key: {'set' if settings.openalex_key else 'none; about 100 searches a day need none'}\n")
    all_work = True
    for finding in check_services():
        print(f"{'ok' if finding.works else 'FAILED':7}{finding.service:17}{finding.detail}", flush=True)
        all_work &= finding.works
    if not all_work:
        raise typer.Exit(1)
