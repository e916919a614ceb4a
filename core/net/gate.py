"""Rate limits. Browser tabs are threads of one process, so they all queue at the same gates."""

import threading
import time
from collections import deque
from dataclasses import dataclass, field

import requests

from .service import Service


@dataclass
class Gate:
    """Lets one request at a time through to a service, on one connection."""

    session: requests.Session = field(default_factory=requests.Session)
    lock: threading.Lock = field(default_factory=threading.Lock)
    """Held while waiting for the gate to open, and during the request."""
    _opens: float = 0.0
    _starts: deque[float] = field(default_factory=lambda: deque(maxlen=100))

    @property
    def wait(self) -> float:
        """Seconds until the next request may start."""
        return max(0.0, self._opens - time.monotonic())

    def close_for(self, seconds: float) -> None:
        self._opens = max(self._opens, time.monotonic() + seconds)

    def count_request(self) -> None:
        self._starts.append(time.monotonic())

    def requests_within(self, seconds: float) -> int:
        """How many of the last hundred requests were sent in the past `seconds`."""
        return sum(start > time.monotonic() - seconds for start in list(self._starts))


_gates: dict[tuple[str, ...], Gate] = {}


def gate_for(service: Service) -> Gate:
    """The gate of all the requests that a service counts together. A key or contact has its own allowance."""
    return _gates.setdefault((service.name, service.url, service.key, service.contact), Gate())
