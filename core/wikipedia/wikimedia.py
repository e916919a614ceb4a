"""Wikimedia's servers: their rate limits, and what a contact address changes."""

import math

from ..net.gate import gate_for
from ..net.service import Service
from ..settings import address, how_to_set, load_settings

# Requests a minute that Wikipedia's gateway allows.
RATE_WITHOUT_CONTACT, RATE_WITH_CONTACT = 10, 200
MINUTE = 60
_USUAL_REPLY_SECONDS = 0.6


def api_service() -> Service:
    """Requests go at the higher rate. Without a contact, the gateway then says when its minute is over."""
    contact = load_settings().valid_contact
    return Service(
        "Wikipedia",
        address("TOPICSCOPE_WIKIPEDIA_API"),
        interval=MINUTE / RATE_WITH_CONTACT + 0.005,
        contact=contact,
        patience=MINUTE + 10,
        throttle_pauses=(2, 5, MINUTE - 5),
        rest_after_slow_reply=5,  # as its robot policy asks
        throttle_advice="" if contact else contact_advice(),
        explain=_explain,
    )


def dump_service() -> Service:
    url, contact = address("TOPICSCOPE_DUMPS_URL").rstrip("/"), load_settings().valid_contact
    return Service("Wikimedia Downloads", url, 0.2, accept="*/*", contact=contact, explain=_explain)


def seconds_for(requests: int) -> float:
    """About how long so many more requests to the API will take, waits for the gateway included."""
    service = api_service()
    gate = gate_for(service)
    rate = RATE_WITH_CONTACT if service.contact else RATE_WITHOUT_CONTACT
    # After a wait that the gateway has ordered, a new minute starts.
    used = 0 if gate.wait > service.rest_after_slow_reply else gate.requests_within(MINUTE) % (rate + 1)
    full_minutes, last = divmod(max(used + requests - 1, 0), rate)
    return gate.wait + full_minutes * MINUTE + math.ceil(min(last + 1, requests) * _USUAL_REPLY_SECONDS)


def contact_advice() -> str:
    """For a user who has given no valid contact."""
    typed = load_settings().contact
    return (
        f"Wikipedia allows {RATE_WITHOUT_CONTACT} requests a minute without a contact address, and "
        f"{RATE_WITH_CONTACT} with one: your e-mail or web address{f', which “{typed}” is not' if typed else ''}. "
        + how_to_set("contact")
    )


def _explain(status: int, body: bytes) -> str:
    if status != 403:
        return ""
    if contact := load_settings().valid_contact:
        return f"Wikimedia may not accept the contact address {contact}. {how_to_set('contact')}"
    return f"Wikimedia may block clients that give no contact address, e-mail or web. {how_to_set('contact')}"
