"""The routes, and how a refusal reaches the page."""

import logging
import mimetypes
import sqlite3
from collections.abc import Sequence
from io import BytesIO

import segno
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from qwixx_tools import extras
from qwixx_tools.bundled import font_file
from qwixx_tools.catalog.editions import SHUFFLES, edition_names, load_edition, pad_names, pad_title
from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.jobs.handout_kinds import HANDOUTS
from qwixx_tools.keeper.sheet_layout import layout_view
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.views import in_words
from qwixx_tools.layout.paper import PAPERS
from qwixx_tools.layout.region import choose_paper
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.web.changes import Changes
from qwixx_tools.web.game_routes import GameRoutes
from qwixx_tools.web.history_routes import HistoryRoutes
from qwixx_tools.web.pages import STATIC, first_page
from qwixx_tools.web.read_route import read_pasted
from qwixx_tools.web.reading_words import reading_in_words
from qwixx_tools.web.requests import LONGEST_NAME, words_for
from qwixx_tools.web.slow_routes import SlowRoutes
from qwixx_tools.words.locales import languages, load_locale

# Windows takes these from its registry, where other programs may have left anything.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_SECTIONS = (
    *("page", "state", "rules", "themes", "handouts", "standings", "sheet", "results", "sums"),
    "verdict",
    *("problems", "topics", "reading", "roles"),
)
# By a problem's code. Any other is a bad request.
_STATUS = {
    **dict.fromkeys(("host_only", "not_yours"), 403),
    **dict.fromkeys(("gone", "seat_removed"), 404),
    **dict.fromkeys(("barred", "ended", "nobody", "full", "name_taken", "has_crosses"), 409),
    **dict.fromkeys(("too_many_games", "other_game", "lock_needs", "not_ended"), 409),
    **dict.fromkeys(("has_begun", "box_missing"), 409),
    **dict.fromkeys(("too_large", "too_many_sheets"), 413),
    "busy": 429,
    "not_saved": 503,
}


def create_app(store: Store, join_links: Sequence[str] = ()) -> Starlette:
    changes, slow = Changes(store), SlowRoutes()
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)

    async def setup(request: Request) -> Response:
        return JSONResponse(_setup(request) | {"can_invite": bool(join_links)})

    def link_for(request: Request) -> str:
        if not join_links:
            raise InputError(Problem("gone"))
        # The phone that asks got here by an address that works on this network.
        here = f"http://{request.headers['host']}/"
        link = next((link for link in join_links if link.startswith(here)), join_links[0])
        return f"{link}#/game/{changes.game(request).id}"

    async def invitation(request: Request) -> Response:
        return JSONResponse({"link": link_for(request)})

    async def qr_code(request: Request) -> Response:
        picture = BytesIO()
        segno.make(link_for(request)).save(picture, "png", scale=10)
        return Response(picture.getvalue(), media_type="image/png")

    routes = [
        Route("/api/ping", _ping, methods=["GET", "POST"]),
        *GameRoutes(changes).routes(),
        *HistoryRoutes(changes).routes(),
        Route("/api/games/{game:int}/invitation", invitation),
        Route("/api/games/{game:int}/invitation.png", qr_code),
        Route("/api/read", read_pasted, methods=["POST"]),
        Route("/api/print", slow.print, methods=["POST"]),
        Route("/api/scan", slow.scan, methods=["POST"]),
        Route("/api/setup", setup),
        Route("/api/layout", _layout),
        Route("/", first_page),
        Mount("/static", StaticFiles(directory=STATIC)),
        Mount("/fonts", StaticFiles(directory=font_file().parent)),
    ]
    problems = (InputError, sqlite3.Error, ClientDisconnect)
    return Starlette(
        routes=routes, exception_handlers={**dict.fromkeys(problems, _refuse), 500: _crash}
    )


async def _ping(request: Request) -> Response:
    return JSONResponse({})


async def _layout(request: Request) -> Response:
    edition = load_edition(request.query_params.get("edition", "")[:40], None)
    size = "large" if request.query_params.get("size") == "large" else "standard"
    return JSONResponse(layout_view(edition, size, words_for(request)))


def _setup(request: Request) -> dict[str, object]:
    say = words_for(request)
    return {
        "lang": say.language,
        "languages": [(code, load_locale(code)("name")) for code in languages()],
        "words": {section: say.phrases[section] for section in _SECTIONS},
        "editions": [(name, say.title(pad_title(name))) for name in edition_names()],
        "pads": [(name, say.title(pad_title(name))) for name in pad_names()],
        "families": _families(),
        "shuffles": SHUFFLES,
        "handouts": {kind: needs._asdict() for kind, needs in HANDOUTS.items()},
        "longest_name": LONGEST_NAME,
        "themes": theme_names(),
        "papers": [(name, paper.name) for name, paper in PAPERS.items()],
        "paper": choose_paper(None).name.lower(),
        "can_scan": extras.has("scan"),
    }


def _families() -> list[list[str]]:
    """The editions that may share a table."""
    families: dict[str, list[str]] = {}
    for name in edition_names():
        families.setdefault(load_edition(name, None).family, []).append(name)
    return list(families.values())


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
    is_of_reading = request.url.path == "/api/read"
    answer = {
        "message": (reading_in_words if is_of_reading else in_words)(found, say),
        "code": found.code,
    }
    if detail := found.values.get("detail"):
        answer["detail"] = str(detail)
    return JSONResponse(answer, _STATUS.get(found.code, 400))
