"""What a visitor gets before any Python runs: the first page, ready-made PDFs and the words."""

import json
import tomllib
from html import escape
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from qwixx_tools import bundled
from qwixx_tools.jobs.handouts import print_handout
from qwixx_tools.jobs.orders import HandoutOrder, SheetOrder
from qwixx_tools.jobs.printing import print_sheets
from qwixx_tools.keeper.setup import setup_for
from qwixx_tools.keeper.wording import LANGUAGES, page_words
from qwixx_tools.layout.paper import LETTER_COUNTRIES, PAPERS
from qwixx_tools.problems import ignore_note
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale

_HERE = Path(__file__).parent
_PAPERS = ("a4", "letter")
_KINDS = ("color", "mono", "large-print", "rules")
_GROUND = "#f6f4ef"


def site_words(language: str) -> Locale:
    own = tomllib.loads((_HERE / f"words/{language}.toml").read_text(encoding="utf-8"))
    return Locale(language, bundled.merge(page_words(language).phrases, own))


def setups() -> dict[str, bytes]:
    """The answers to the page's first command, in each language."""
    files = {}
    for language in LANGUAGES:
        say = site_words(language)
        view = setup_for(say, PAPERS["a4"])
        view["words"]["site"] = say.phrases["site"]
        view |= {"can_scan": True, "letter_countries": LETTER_COUNTRIES.split()}
        files[f"static/site/setup-{language}.json"] = json.dumps(view, ensure_ascii=False).encode()
    return files


def ready_made() -> dict[str, bytes]:
    return {
        _pdf_name(kind, language, paper): _pdf(kind, language, paper)
        for kind in _KINDS
        for language in LANGUAGES
        for paper in _PAPERS
    }


def _pdf_name(kind: str, language: str, paper: str) -> str:
    return f"qwixx-{kind}-{language}-{paper}.pdf"


def _pdf(kind: str, language: str, paper: str) -> bytes:
    if kind == "rules":
        return print_handout(HandoutOrder("rules", lang=language, paper=paper), ignore_note)[0].data
    order = SheetOrder(theme=kind, lang=language, paper=paper)
    _, files = print_sheets(order, ignore_note)
    return files[0].data


def top_files(app: str, sheets: str, url: str) -> dict[str, bytes]:
    say = site_words(DEFAULT_LANGUAGE)
    words = {key: escape(say(f"site.{key}")) for key in ("title", "description", "licenses")}
    address = escape(f"{url.rstrip('/')}/") if url else ""
    page = (_HERE / "index.html").read_text(encoding="utf-8")
    languages = "\n".join(_links(site_words(language), sheets) for language in LANGUAGES)
    manifest = {
        "name": "Qwixx",
        "description": say("site.description"),
        "start_url": ".",
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "icons": [
            {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
            for side in (192, 512)
        ],
    }
    return {
        "index.html": page.format(app=app, address=address, languages=languages, **words).encode(),
        "manifest.json": json.dumps(manifest).encode(),
        "icon-192.png": _png(_icon(192)),
        "icon-512.png": _png(_icon(512)),
        "sheet.png": _png(_picture_for_links()),
    }


def _links(say: Locale, sheets: str) -> str:
    items = []
    for kind in _KINDS:
        label = escape(say("site.rules" if kind == "rules" else f"themes.{kind}"))
        links = (
            f'<a href="{sheets}/{_pdf_name(kind, say.language, paper)}">{PAPERS[paper].name}</a>'
            for paper in _PAPERS
        )
        items.append(f"<li><span>{label}</span>{' '.join(links)}</li>")
    return (
        f'<section class="card" lang="{say.language}"><h2>{escape(say("site.ready"))}</h2>'
        f'<p class="too-old" hidden>{escape(say("site.too_old"))}</p>'
        f"<noscript><p>{escape(say('site.no_script'))}</p></noscript>"
        f'<ul class="ready-made">{"".join(items)}</ul></section>'
    )


def _picture_for_links() -> Image.Image:
    order = SheetOrder("sheet.png", paper=None, markers=False, dpi=150)
    _, files = print_sheets(order, ignore_note)
    sheet = Image.open(BytesIO(files[0].data))
    picture = Image.new("RGB", (1200, 630), "white")
    sheet.thumbnail(picture.size)
    picture.paste(sheet, ((picture.width - sheet.width) // 2, (picture.height - sheet.height) // 2))
    return picture


def _icon(side: int) -> Image.Image:
    """The four shapes, with room for a phone to cut a circle out of it."""
    icon = Image.new("RGB", (1080, 1080), _GROUND)
    draw = ImageDraw.Draw(icon)
    draw.ellipse((260, 260, 520, 520), "#dc2b33")
    draw.polygon([(695, 255), (840, 515), (550, 515)], "#ffcd1f")
    draw.rectangle((272, 572, 508, 808), "#12873f")
    draw.polygon([(695, 545), (840, 690), (695, 835), (550, 690)], "#1c68d0")
    return icon.resize((side, side), Image.Resampling.LANCZOS)


def _png(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG", optimize=True)
    return buffer.getvalue()
