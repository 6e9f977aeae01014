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
from qwixx_tools.errors import InputError
from qwixx_tools.formats.region import choose_paper
from qwixx_tools.formats.templates.editions import edition_names, load_edition, pad_names, pad_title
from qwixx_tools.formats.templates.locales import languages, load_locale
from qwixx_tools.formats.templates.themes import theme_names
from qwixx_tools.layout.paper import PAPERS
from qwixx_tools.pdf.fonts import bundled_file
from qwixx_tools.web.asking import words_for
from qwixx_tools.web.games import Games
from qwixx_tools.web.jobs import Jobs
from qwixx_tools.web.layouts import layout_view
from qwixx_tools.web.store import Store
from qwixx_tools.web.tables import Refusal
from qwixx_tools.web.views import in_words

_STATIC = Path(__file__).with_name("static")


def create_app(store: Store, join_links: Sequence[str] = ()) -> Starlette:
    games, jobs = Games(store), Jobs()

    async def setup(request: Request) -> Response:
        return JSONResponse(_setup(request) | {"can_invite": bool(join_links)})

    async def invitation(request: Request) -> Response:
        if not join_links:
            raise Refusal(404, "refused.gone")
        # The phone that asks got here by an address that works on this network.
        here = f"http://{request.headers['host']}/"
        link = next((link for link in join_links if link.startswith(here)), join_links[0])
        picture = BytesIO()
        segno.make(f"{link}#/game/{games.table(request).id}").save(picture, "png", scale=10)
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
        Route("/api/print", jobs.print, methods=["POST"]),
        Route("/api/scan", jobs.scan, methods=["POST"]),
        Route("/api/setup", setup),
        Route("/api/layout", _layout),
        Route("/", _page),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Mount("/fonts", StaticFiles(directory=bundled_file().parent)),
    ]
    problems = (Refusal, InputError, sqlite3.Error, ClientDisconnect)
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
    if isinstance(problem, Refusal):
        return JSONResponse({"message": say(problem.key, **problem.values)}, problem.status)
    if isinstance(problem, sqlite3.Error):
        return JSONResponse({"message": say("refused.not_saved")}, 503)
    text = problem.problem if isinstance(problem, InputError) else str(problem)
    return JSONResponse({"message": in_words(text, say)}, 400)
