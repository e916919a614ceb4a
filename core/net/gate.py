"""Rate limits. Browser tabs are threads of one process, so they all queue at the same gates."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import requests


@dataclass
class Gate:
    """Lets one request at a time through to a service, on one connection."""

    session: requests.Session = field(default_factory=requests.Session)
    _opens: float = 0.0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def wait(self) -> float:
        """Seconds until the next request may start."""
        return max(0.0, self._opens - time.monotonic())

    def close_for(self, seconds: float) -> None:
        self._opens = max(self._opens, time.monotonic() + seconds)

    @contextmanager
    def turn(self, before_waiting: Callable[[float], None]) -> Iterator[None]:
        """Hold the gate. `before_waiting` is told how long it stays closed, and may raise to give up."""
        with self._lock:
            before_waiting(self.wait)
            time.sleep(self.wait)
            yield


_gates: dict[object, Gate] = {}
_registry_lock = threading.Lock()


def gate_for(counter: object) -> Gate:
    """The gate shared by all the requests that a service counts together."""
    with _registry_lock:
        if counter not in _gates:
            _gates[counter] = Gate()
        return _gates[counter]
