"""How a request fails. Pages can import this without importing `requests`."""

from ..errors import TopicScopeError


class ServiceError(TopicScopeError):
    """A service gave no usable answer."""


class NoConnection(ServiceError):
    """A service could not be reached at all, as when there is no network."""


class Refused(ServiceError):
    """A service turned the request down, and would do so again."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TryAgain(Exception):
    """Raised by the reader of a reply for trouble that may pass. The text follows the service's name."""

    def __init__(self, trouble: str, *, throttled: bool = False) -> None:
        super().__init__(trouble)
        self.throttled = throttled
