"""The pages that need no script: the first one, and those that say why a visitor cannot go on."""

from html import escape
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from qwixx_tools.keeper.wording import LANGUAGES, page_words
from qwixx_tools.words.locales import Locale

STATIC = Path(__file__).with_name("static")


async def first_page(request: Request) -> Response:
    say = _browser_words(request)
    words = {key: escape(say(f"guard.{key}")) for key in ("connecting", "no_script", "too_old")}
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(page.format(lang=say.language, **words))


def turned_away(request: Request, why: str) -> Response:
    say = _browser_words(request)
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(say(f"guard.{why}"), 403)
    return HTMLResponse(
        f'<!doctype html><html lang="{say.language}"><meta charset="utf-8"><title>Qwixx</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
        f"<h1>Qwixx</h1><p>{escape(say(f'guard.{why}'))}</p></html>",
        403,
    )


def _browser_words(request: Request) -> Locale:
    wanted = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    codes = (part.strip()[:2].lower() for part in wanted.split(","))
    return page_words(next((code for code in codes if code in LANGUAGES), ""))
