"""The routes, and how a refusal reaches the page."""

import logging
import sqlite3
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from qwixx_tools import extras
from qwixx_tools.bundled import font_file
from qwixx_tools.catalog.editions import edition_names, load_edition, pad_names, pad_title
from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.keeper.sheet_layout import layout_view
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.views import in_words
from qwixx_tools.layout.paper import PAPERS
from qwixx_tools.layout.region import choose_paper
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.web.game_routes import GameRoutes
from qwixx_tools.web.requests import words_for
from qwixx_tools.web.slow_routes import SlowRoutes
from qwixx_tools.words.locales import languages, load_locale

_STATIC = Path(__file__).with_name("static")
# By a problem's code. Any other is a bad request.
_STATUS = {
    **dict.fromkeys(("host_only", "not_yours"), 403),
    "gone": 404,
    **dict.fromkeys(("barred", "ended", "nobody", "full", "name_taken", "has_crosses"), 409),
    "too_many_games": 409,
    **dict.fromkeys(("too_large", "too_many_sheets"), 413),
    "busy": 429,
    "not_saved": 503,
}


def create_app(store: Store, join_links: Sequence[str] = ()) -> Starlette:
    games, slow = GameRoutes(store), SlowRoutes()

    async def setup(request: Request) -> Response:
        return JSONResponse(_setup(request) | {"can_invite": bool(join_links)})

    async def invitation(request: Request) -> Response:
        if not join_links:
            raise InputError(Problem("gone"))
        # The phone that asks got here by an address that works on this network.
        here = f"http://{request.headers['host']}/"
        link = next((link for link in join_links if link.startswith(here)), join_links[0])
        picture = BytesIO()
        segno.make(f"{link}#/game/{games.game(request).id}").save(picture, "png", scale=10)
        return Response(picture.getvalue(), media_type="image/png")

    routes = [
        Route("/api/ping", _ping, methods=["GET", "POST"]),
        Route("/api/games/{game:int}/moves", games.move, methods=["POST"]),
        Route("/api/games/{game:int}", games.watch),
        Route("/api/games/{game:int}/players", games.join, methods=["POST"]),
        Route("/api/games/{game:int}/end", games.end, methods=["POST"]),
        Route("/api/games/{game:int}/discard", games.discard, methods=["POST"]),
        Route("/api/games/{game:int}/invitation.png", invitation),
        Route("/api/games", games.open_games),
        Route("/api/games", games.start, methods=["POST"]),
        Route("/api/paper", games.check_paper, methods=["POST"]),
        Route("/api/paper/keep", games.keep_paper, methods=["POST"]),
        Route("/api/history", games.history),
        Route("/api/history.txt", games.transcripts),
        Route("/api/print", slow.print, methods=["POST"]),
        Route("/api/scan", slow.scan, methods=["POST"]),
        Route("/api/setup", setup),
        Route("/api/layout", _layout),
        Route("/", _page),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Mount("/fonts", StaticFiles(directory=font_file().parent)),
    ]
    problems = (InputError, sqlite3.Error, ClientDisconnect)
    return Starlette(
        routes=routes, exception_handlers={**dict.fromkeys(problems, _refuse), 500: _crash}
    )


async def _ping(request: Request) -> Response:
    return JSONResponse({})


async def _page(request: Request) -> Response:
    return FileResponse(_STATIC / "index.html")


async def _layout(request: Request) -> Response:
    edition = load_edition(request.query_params.get("edition", "")[:40], None)
    size = "large" if request.query_params.get("size") == "large" else "standard"
    return JSONResponse(layout_view(edition, size, words_for(request)))


def _setup(request: Request) -> dict[str, object]:
    say = words_for(request)
    sections = ("page", "state", "rules", "themes", "handouts", "standings", "sheet", "results")
    return {
        "lang": say.language,
        "languages": [(code, load_locale(code)("name")) for code in languages()],
        "words": {section: say.phrases[section] for section in sections},
        "editions": [(name, say.title(pad_title(name))) for name in edition_names()],
        "pads": [(name, say.title(pad_title(name))) for name in pad_names()],
        "themes": theme_names(),
        "papers": [(name, paper.name) for name, paper in PAPERS.items()],
        "paper": choose_paper(None).name.lower(),
        "can_scan": extras.has("scan"),
    }


async def _crash(request: Request, problem: Exception) -> Response:
    """A fault of ours. The server's own log is off, so it is reported here."""
    logging.getLogger(__name__).error("%s failed", request.url.path, exc_info=problem)
    return Response(status_code=500)


async def _refuse(request: Request, problem: Exception) -> Response:
    say = words_for(request)
    if isinstance(problem, InputError):
        found = problem.found
    elif isinstance(problem, sqlite3.Error):
        found = Problem("not_saved")
    else:
        return Response(status_code=400)  # the phone has gone
    return JSONResponse({"message": in_words(found, say)}, _STATUS.get(found.code, 400))
