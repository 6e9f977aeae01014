"""The routes: the keeper's commands over HTTP, invitations, and the page's files."""

import json
import logging
import mimetypes
from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

import segno
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from qwixx_tools.bundled import font_file
from qwixx_tools.keeper.commands import COMMANDS, Call
from qwixx_tools.keeper.protocol import Answer, Download, Refusal
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.wording import refusal
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.web.dispatch import Dispatcher
from qwixx_tools.web.guard import browser_words

STATIC = Path(__file__).with_name("static")

_LARGEST_BODY = 200_000
# Windows takes these from its registry, where other programs may have left anything.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".webp": "image/webp",
    ".txt": "text/plain",
}


def create_app(store: Store, join_links: Sequence[str] = ()) -> Starlette:
    dispatcher = Dispatcher(store)
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)

    async def answer(request: Request, name: str, body: str | bytes, upload: bytes) -> Response:
        call = Call(name, body, request.scope["visitor"], _language(request), upload)
        return _response(await dispatcher.answer(call))

    async def command(request: Request) -> Response:
        """The content is the JSON body, of ?json_bytes bytes, and after it any upload."""
        name = request.path_params["name"]
        if name not in COMMANDS:
            return Response(status_code=404)
        largest_upload = COMMANDS[name].largest_upload
        stated = request.query_params.get("json_bytes", "")
        if not (largest_upload and stated.isdecimal()):
            return await answer(request, name, await _content(request, _LARGEST_BODY), b"")
        length = min(int(stated[:20]), _LARGEST_BODY)
        content = await _content(request, largest_upload, besides=length)
        return await answer(request, name, content[:length], content[length:])

    async def watch(request: Request) -> Response:
        """The `game` command, once there is something newer than the version in ?after."""
        game = request.path_params["game"]
        await dispatcher.wait_for_change(game, request.query_params.get("after", ""))
        return await answer(request, "game", json.dumps({"game": game}), b"")

    async def invitation(request: Request) -> Response:
        if not join_links:
            return JSONResponse({"link": None})
        # The phone that asks got here by an address that works on this network.
        here = f"http://{request.headers['host']}/"
        link = next((link for link in join_links if link.startswith(here)), join_links[0])
        link += f"#/game/{store.game(request.path_params['game']).id}"
        return JSONResponse({"link": link, "picture": segno.make(link).png_data_uri(scale=10)})

    routes = [
        Route("/api/ping", JSONResponse({}), methods=["GET", "POST"]),
        Route("/api/{name}", command, methods=["POST"]),
        Route("/api/watch/{game:int}", watch),
        Route("/api/invitation/{game:int}", invitation),
        Route("/", _first_page),
        Mount("/static", StaticFiles(directory=STATIC)),
        Mount("/fonts", StaticFiles(directory=font_file().parent)),
    ]
    return Starlette(
        routes=routes,
        exception_handlers={InputError: _refuse, ClientDisconnect: _refuse, 500: _crash},
    )


async def _first_page(request: Request) -> Response:
    say = browser_words(request)
    words = {key: escape(say(f"guard.{key}")) for key in ("connecting", "no_script", "too_old")}
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(page.format(lang=say.language, **words))


def _language(request: Request) -> str:
    return request.query_params.get("lang", "")


async def _content(request: Request, limit: int, besides: int = 0) -> bytes:
    too_large = Problem("too_large", megabytes=f"{limit / 1e6:g}")
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated[:20]) > limit + besides:
        raise InputError(too_large)
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit + besides:
            raise InputError(too_large)
    return bytes(data)


def _response(answer: Answer) -> Response:
    if isinstance(answer, Refusal):
        return JSONResponse(answer._asdict(), 503 if answer.is_temporary else 400)
    if isinstance(answer, Download):
        about = json.dumps({"name": answer.name, **answer.details}, ensure_ascii=False)
        media_type, _ = mimetypes.guess_type(answer.name)
        return Response(answer.content, headers={"x-file": quote(about)}, media_type=media_type)
    return JSONResponse(answer)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, InputError):
        return _response(refusal(error.found, _language(request)))
    return Response(status_code=400)  # the phone has gone


async def _crash(request: Request, error: Exception) -> Response:
    """A fault of ours. The server's own log is off, so it is reported here."""
    logging.getLogger(__name__).error("%s failed", request.url.path, exc_info=error)
    return Response(status_code=500)
