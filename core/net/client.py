"""Requests with time-outs, a rate limit and bounded retries."""

import math
import string
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import PackageNotFoundError, version
from urllib.parse import quote

import requests
import urllib3

from ..progress import Progress, duration, silent
from .errors import NoConnection, Refused, ServiceError, TryAgain
from .gate import Gate, gate_for
from .service import Service

CONNECT_SECONDS = 3.05
SILENCE_SECONDS = 20
BODY_SECONDS = 90
_RETRY_PAUSES = (0.5, 1, 2)
_THROTTLED = (406, 429)  # arXiv throttles with 406 too
BROKEN_TRANSFER = (requests.RequestException, urllib3.exceptions.HTTPError)


def fetch[T](
    service: Service,
    params: Mapping[str, str | int],
    read: Callable[[requests.Response], T],
    progress: Progress = silent,
    path: str = "",
    headers: Mapping[str, str] | None = None,
) -> T:
    """What `read` makes of a successful reply. A reply that it cannot parse is asked for again."""
    all_headers = {**_headers(service), **(headers or {})}
    gate = gate_for(service)
    trouble = TryAgain("has asked for a pause", throttled=True)
    give_up_at = math.inf

    def wait_for_gate() -> None:
        seconds = gate.wait
        if seconds > min(service.patience, give_up_at - time.monotonic()):
            raise _failure(service, trouble, seconds)
        is_long = seconds > max(service.interval, service.rest_after_slow_reply, 2)
        if is_long:
            progress(
                f"{service.name} asks to wait {duration(seconds)}. {service.throttle_advice}".strip(), None
            )
        time.sleep(seconds)
        if is_long:  # a caller that has lost interest raises here, before anything more is sent
            progress(f"Asking {service.name} again", None)

    for attempt in range(len(_RETRY_PAUSES) + 1):
        if gate.wait > service.patience:  # without queueing behind a more patient request
            break
        with gate.lock:
            wait_for_gate()
            give_up_at = min(give_up_at, time.monotonic() + service.patience)
            try:
                return _attempt(service, gate, service.url + path, params, all_headers, read)
            except TryAgain as error:
                trouble = error
                pauses = service.throttle_pauses if error.throttled else _RETRY_PAUSES
                if attempt < len(pauses) and not (error.throttled and gate.wait > service.interval + 0.5):
                    gate.close_for(pauses[attempt])  # the service did not say how long to wait
    raise _failure(service, trouble, gate.wait)


def chunks(response: requests.Response) -> Iterator[bytes]:
    """The body as it arrives. Unlike `iter_content`, this does not wait for a full block."""
    while chunk := response.raw.read1(1 << 20, decode_content=True):
        yield chunk


def body(response: requests.Response) -> bytes:
    """The whole body, unless it only trickles in."""
    deadline, parts = time.monotonic() + BODY_SECONDS, []
    for chunk in chunks(response):
        if time.monotonic() > deadline:
            raise TryAgain("answered too slowly")
        parts.append(chunk)
    return b"".join(parts)


def user_agent(contact: str) -> str:
    """In the form that Wikimedia asks for: name/version (contact) library/version."""
    name = "TopicScope"
    with suppress(PackageNotFoundError):
        name += f"/{version('topicscope')}"
    contact = quote(contact, safe="@:/?=&#%+,;", errors="replace")
    return f"{name} ({contact or 'topic maps of research papers'}) requests/{requests.__version__}"


def _headers(service: Service) -> dict[str, str]:
    headers = {"User-Agent": user_agent(service.contact), "Accept": service.accept}
    if service.key:
        headers["Authorization"] = f"Bearer {quote(service.key, safe=string.punctuation, errors='replace')}"
    return headers


def _attempt[T](
    service: Service,
    gate: Gate,
    url: str,
    params: Mapping[str, str | int],
    headers: Mapping[str, str],
    read: Callable[[requests.Response], T],
) -> T:
    gate.count_request()
    gate.close_for(service.interval)
    with _send(service, gate, url, params, headers) as response:
        if response.elapsed.total_seconds() > 1:
            gate.close_for(service.rest_after_slow_reply)
        gate.close_for(_retry_after(response))
        try:
            if not response.ok:
                raise _status_error(service, response)
            return read(response)
        except BROKEN_TRANSFER:
            raise TryAgain("broke off its reply") from None
        except ValueError, LookupError, TypeError, AttributeError, SyntaxError:
            raise TryAgain("sent a reply that could not be read") from None


def _send(
    service: Service, gate: Gate, url: str, params: Mapping[str, str | int], headers: Mapping[str, str]
) -> requests.Response:
    """The errors of `requests` are not chained, since they quote the address and so the user's words."""
    timeout = (CONNECT_SECONDS, SILENCE_SECONDS)
    try:
        return gate.session.get(url, params=params, headers=headers, timeout=timeout, stream=True)
    except requests.ReadTimeout:
        raise TryAgain("did not answer in time") from None
    except requests.exceptions.SSLError:
        raise NoConnection(
            f"No secure connection to {service.name} could be made. Sign in to the network if it asks "
            "you to; behind a proxy with its own certificate, set REQUESTS_CA_BUNDLE."
        ) from None
    except requests.ConnectionError as error:
        if error.args and isinstance(error.args[0], urllib3.exceptions.ProtocolError):
            raise TryAgain("dropped the connection") from None
        raise NoConnection(
            f"{service.name} could not be reached. Check the network connection and try again."
        ) from None
    except BROKEN_TRANSFER:
        raise ServiceError(
            f"The address of {service.name}, {service.url}, does not work. Check it."
        ) from None


def _status_error(service: Service, response: requests.Response) -> Exception:
    status, reason = response.status_code, ""
    with suppress(ValueError, LookupError, TypeError, SyntaxError):  # gateways answer in HTML or plain text
        reason = service.explain(status, body(response))
    if status in _THROTTLED:
        return TryAgain(f"is limiting requests (HTTP {status})", throttled=True)
    if status >= 500 or status == 408:
        return TryAgain(f"is not working at the moment (HTTP {status})")
    reason = (reason.replace(service.key, "…") if service.key else reason)[:400].rstrip(". ")
    detail = f": {reason}." if reason else ". Try again later, or check its address."
    return Refused(f"{service.name} refused the request (HTTP {status}){detail}", status)


def _retry_after(response: requests.Response) -> float:
    """The header holds either seconds or a date."""
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return min(float(value), 86_400)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    return 0


def _failure(service: Service, trouble: TryAgain, wait: float) -> ServiceError:
    when = f"in {duration(wait)}" if wait > 5 else "later"
    advice = service.throttle_advice if trouble.throttled else ""
    return ServiceError(f"{service.name} {trouble}. Try again {when}. {advice}".strip())
