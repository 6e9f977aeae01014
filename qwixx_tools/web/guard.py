"""Who is let in. Every request passes through here before anything else sees it."""

import secrets
from collections.abc import Collection
from hashlib import sha256
from html import escape
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from qwixx_tools.keeper.games import Visitor
from qwixx_tools.keeper.wording import page_words
from qwixx_tools.words.locales import Locale

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_A_YEAR = 365 * 24 * 3600
_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none';"
    " form-action 'self'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class Keys(NamedTuple):
    host: str
    guest: str | None  # None where only this computer can connect, and needs no key


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys, names: Collection[str] = ()) -> None:
        self.app, self.keys, self.names = app, keys, {*_LOOPBACK, *names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request = Request(scope)
        device = request.cookies.get("qwixx_device", "")
        is_new = len(device) < 16
        device = secrets.token_urlsafe(16) if is_new else device

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = _cookie("qwixx_device", device) if is_new else []
                message["headers"] = [*message.get("headers", ()), *_HEADERS, *cookie]
            await send(message)

        key = request.cookies.get("qwixx_key", "")
        # Only a digest is kept, so that a copy of the data cannot pass for a phone.
        digest = sha256(device.encode()).hexdigest()[:32]
        scope["visitor"] = Visitor(digest, _matches(key, self.keys.host))
        await (self._turn_away(request, key) or self.app)(scope, receive, send_with_headers)

    def _turn_away(self, request: Request, key: str) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # Another site's name for this address would let that site's scripts in.
        if not self._is_ours(host, request.scope.get("server")):
            return _turned_away(request, "wrong_address")
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin not in (None, f"http://{host}") or (is_foreign and request.scope["path"] != "/"):
            return _turned_away(request, "other_site")
        offered = request.query_params.get("key", "") if request.scope["path"] == "/" else ""
        if any(_matches(offered, known) for known in self.keys):
            # The key moves into a cookie, and so out of the address bar. A host stays one.
            response = RedirectResponse("/", 303)
            if not _matches(key, self.keys.host):
                response.raw_headers += _cookie("qwixx_key", offered)
            return response
        if self.keys.guest and not any(_matches(key, known) for known in self.keys):
            return _turned_away(request, "no_key")
        return None

    def _is_ours(self, host: str, server: tuple[str, int] | None) -> bool:
        try:
            parts = urlsplit(f"//{host}")
        except ValueError:
            return False
        known = parts.hostname in self.names or bool(server and parts.hostname == server[0])
        return known and parts.netloc == host and "@" not in host


def _turned_away(request: Request, why: str) -> Response:
    say = browser_words(request)
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(say(f"guard.{why}"), 403)
    return HTMLResponse(
        f'<!doctype html><html lang="{say.language}"><meta charset="utf-8"><title>Qwixx</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
        f"<h1>Qwixx</h1><p>{escape(say(f'guard.{why}'))}</p></html>",
        403,
    )


def browser_words(request: Request) -> Locale:
    wanted = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    return page_words(*(part.strip()[:2].lower() for part in wanted.split(",")))


def _matches(offered: str, key: str | None) -> bool:
    return bool(key) and secrets.compare_digest(offered.encode(), (key or "").encode())


def _cookie(name: str, value: str) -> list[tuple[bytes, bytes]]:
    text = f"{name}={value}; Max-Age={_A_YEAR}; Path=/; HttpOnly; SameSite=Lax"
    return [(b"set-cookie", text.encode())]
