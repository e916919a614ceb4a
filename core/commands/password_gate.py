"""The password in front of every route of a team's server: pages, their websocket, downloads and uploads."""

import asyncio
import hashlib
import hmac
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs

from itsdangerous import TimestampSigner
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ..files import home

SIGNED_IN_SECONDS = 14 * 24 * 3600
_SECONDS_PER_GUESS = 1.0
_LONGEST_FORM = 4096
_HEALTH_CHECK = "/_stcore/health"  # open, for proxies: it answers only "ok"
_WRONG = "That is not the password. Ask the person who started this server."


class PasswordGate:
    """ASGI middleware. It answers with a sign-in form until the browser has the cookie that the form gives."""

    def __init__(self, app: ASGIApp, password: str) -> None:
        self._app, self._password = app, password
        self._one_guess_at_a_time = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == _HEALTH_CHECK:
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        is_form = connection.headers.get("content-type", "").startswith("application/x-www-form-urlencoded")
        answer: ASGIApp
        if scope.get("method") == "POST" and is_form:
            answer = await self._sign_in(Request(scope, receive))
        elif is_signed_in(connection.cookies, self._password):
            answer = self._app
        else:
            answer = _form() if scope["type"] == "http" else WebSocketClose()
        return await answer(scope, receive, _kept_from_shared_caches(send))

    async def _sign_in(self, request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > _LONGEST_FORM:
                return _form(_WRONG)
        typed = parse_qs(body.decode(errors="replace")).get("password", [""])[0]
        async with self._one_guess_at_a_time:
            if not hmac.compare_digest(typed.encode(), self._password.encode()):
                await asyncio.sleep(_SECONDS_PER_GUESS)
                return _form(_WRONG)
        # Relative, so that it leads back to the same page whatever address a proxy gives it.
        response = RedirectResponse(f"?{request.url.query}", status_code=303)
        is_https = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
        ticket = _signer(self._password, home()).sign("team").decode()
        response.set_cookie(_cookie_name(), ticket, httponly=True, secure=is_https, samesite="lax")
        return response


def is_signed_in(cookies: Mapping[str, str], password: str) -> bool:
    return _signer(password, home()).validate(cookies.get(_cookie_name(), ""), SIGNED_IN_SECONDS)


def _cookie_name() -> str:
    """Browsers share cookies between ports, so two libraries on one machine need different names."""
    return f"topicscope_team_{hashlib.sha256(bytes(home())).hexdigest()[:8]}"


@cache
def _signer(password: str, folder: Path) -> TimestampSigner:
    """The key comes from the password: a restart signs nobody out, and a new password everybody."""
    key = hashlib.scrypt(password.encode(), salt=bytes(folder), n=2**14, r=8, p=1)
    return TimestampSigner(key, digest_method=hashlib.sha256)


def _form(complaint: str = "") -> Response:
    page = Path(__file__).with_name("sign_in.html").read_text("utf-8").replace("{complaint}", complaint)
    return HTMLResponse(page, 401, {"Cache-Control": "no-store", "X-Frame-Options": "DENY"})


def _kept_from_shared_caches(send: Send) -> Send:
    """A proxy that cached a download would hand it to anyone."""

    async def send_as_private(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            rules = [rule.strip() for rule in headers.get("cache-control", "no-cache").split(",")]
            headers["cache-control"] = ", ".join(["private", *(rule for rule in rules if rule != "public")])
        await send(message)

    return send_as_private
