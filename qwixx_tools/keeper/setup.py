"""What the page needs before its first screen: its words, and the choices of its forms."""

from qwixx_tools import extras
from qwixx_tools.catalog.editions import (
    DEFAULT_EDITION,
    SHUFFLES,
    edition_names,
    load_edition,
    pad_names,
    pad_title,
)
from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.jobs.orders import HANDOUTS
from qwixx_tools.keeper.protocol import LONGEST_NAME, Context, Country
from qwixx_tools.layout.paper import PAPERS, Paper, choose_paper, paper_of
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale, languages, load_locale

_SECTIONS = (
    *("page", "state", "rules", "themes", "standings", "sheet", "results", "sums"),
    *("verdict", "problems", "topics", "reading", "roles", "menu", "print", "jobs", "job_hints"),
    *("history", "entry", "rows", "practice", "review"),
)


def setup_view(context: Context, country: Country | None = None) -> Json:
    return setup_for(context.say, paper_of(country) if country else choose_paper(None))


def setup_for(say: Locale, paper: Paper) -> Json:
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
        "papers": [(key, size.name) for key, size in PAPERS.items()],
        "paper": paper.name.lower(),
        "coached": [DEFAULT_EDITION] if extras.has("coach") else [],
        "can_scan": extras.has("scan"),
    }


def _families() -> list[list[str]]:
    """The editions that may share a table."""
    families: dict[str, list[str]] = {}
    for name in edition_names():
        families.setdefault(load_edition(name, None).family, []).append(name)
    return list(families.values())
