"""What the HTTP layer has to know about a service."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Service:
    name: str
    url: str
    interval: float
    """Seconds from the start of one request to the start of the next."""
    accept: str = "application/json"
    key: str = field(default="", repr=False)
    """Sent in a header, never in the address, so that no cache, log or message can hold it."""
    contact: str = ""
    """The user's address, for a service that asks to have it in the User-Agent."""
    patience: float = 15
    """Seconds that one request may spend on retries and on waiting for them."""
    throttle_pauses: tuple[float, ...] = (1, 2, 4)
    """Seconds to wait before each retry of a throttled request whose reply has no Retry-After."""
    rest_after_slow_reply: float = 0
    """Seconds to pause after a reply that took over a second."""
    throttle_advice: str = ""
    explain: Callable[[int, bytes], str] = lambda status, body: ""
    """The reason given in an error reply. It may raise, where it knows that no retry can help."""
