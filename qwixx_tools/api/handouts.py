"""Writing teaching handouts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from qwixx_tools.api.choices import check_choice, check_names, choose_rules
from qwixx_tools.errors import InputError, Message
from qwixx_tools.formats.files import Note, StrPath, ignore_note
from qwixx_tools.formats.region import choose_paper
from qwixx_tools.formats.templates.editions import (
    DEFAULT_EDITION,
    fresh_seed,
    load_edition,
    load_pad,
)
from qwixx_tools.formats.templates.locales import DEFAULT_LANGUAGE, load_locale
from qwixx_tools.formats.templates.themes import DEFAULT_THEME
from qwixx_tools.layout.deal import deal
from qwixx_tools.layout.fit import choose_grid
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import Paper
from qwixx_tools.pdf.document import Document, load_look
from qwixx_tools.pdf.handouts import Handout
from qwixx_tools.pdf.output import Output
from qwixx_tools.pdf.sheet_pages import Progress, SheetRun, add_sheets
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.moves import check_playable
from qwixx_tools.teaching.blocks import Lesson, Page
from qwixx_tools.teaching.exercises import LEVELS
from qwixx_tools.teaching.lesson_plan import lesson_plan, table_sizes
from qwixx_tools.teaching.odds_page import odds_page
from qwixx_tools.teaching.rules_page import rules_page
from qwixx_tools.teaching.strategy_page import strategy_page
from qwixx_tools.teaching.teach_page import teach_page
from qwixx_tools.teaching.worksheet import MOST_VERSIONS, Worksheet

Kind = Literal["rules", "teach", "strategy", "odds", "worksheet", "class-pack"]

MOST_PUPILS = 1000

_WITH_KEY = ("worksheet", "class-pack")
_COPIER_THEME = "mono"


def print_handout(
    kind: Kind,
    output: StrPath | None = None,
    *,
    paper: str | None = None,
    edition: Edition | StrPath = DEFAULT_EDITION,
    rules: str = "official",
    theme: StrPath | None = None,
    lang: str = DEFAULT_LANGUAGE,
    seed: int | None = None,
    level: int = 2,
    versions: int | None = None,
    players: Sequence[str] = (),
    font: StrPath | None = None,
    on_note: Note = ignore_note,
    on_progress: Progress | None = None,
) -> list[Path]:
    """Write a handout, and its answer key if it has one. Gives the files written.

    The arguments are those of `qwixx-tools handout`.
    """
    check_choice("handout", kind, get_args(Kind))
    pack = kind == "class-pack"
    versions = 1 + pack if versions is None else versions
    _check_class(kind, level, versions, players)
    if seed is None and kind in _WITH_KEY:
        seed = fresh_seed()
    chosen = edition if isinstance(edition, Edition) else load_pad(edition, seed)[0]
    if kind != "rules":
        check_playable(chosen)
    look = load_look(theme or (_COPIER_THEME if pack else DEFAULT_THEME), lang, font, on_note)
    look = look._replace(say=load_locale(lang, "handouts"))
    lesson = Lesson(look.say, chosen, choose_rules(rules), 1 if seed is None else seed)
    size = choose_paper(paper)
    target = Output(output, f"qwixx-{kind}.pdf", (chosen.file, look.theme.file, font))

    if kind not in _WITH_KEY:
        page = _one_page(kind, lesson, on_progress)
        document = Document(page.title, look)
        Handout(document, page, size).add()
        return target.write(document.finish(), document.pages)

    key_target = target.beside("-key")
    worksheets = [Worksheet(lesson, level, version) for version in range(versions)]
    for_class = Document(look.say("plan.pack" if pack else "worksheet.title"), look)
    for_teacher = Document(look.say("worksheet.key_title"), look)
    keys = [worksheet.key() for worksheet in worksheets]
    if pack:
        _add_tables(for_class, lesson, players, size)
        keys = [lesson_plan(lesson, len(players), level, versions), teach_page(lesson), *keys]
    papers = [Handout(for_class, worksheet.paper(), size) for worksheet in worksheets]
    for seat, name in enumerate(players or [""] * versions):
        papers[seat % versions].add(name)
    for page in keys:
        Handout(for_teacher, page, size).add()
    outputs = ((target, for_class), (key_target, for_teacher))
    for place, document in outputs:
        place.files(document.pages)
    return [f for place, doc in outputs for f in place.write(doc.finish(), doc.pages)]


def _check_class(kind: Kind, level: int, versions: int, players: Sequence[str]) -> None:
    check_names(players)
    if level not in LEVELS:
        raise InputError(f"--level is 1, 2 or 3, not {level}.")
    if not 1 <= versions <= MOST_VERSIONS:
        raise InputError(f"--versions lies between 1 and {MOST_VERSIONS}, not {versions}.")
    if len(players) > MOST_PUPILS:
        raise InputError(f"That is {len(players):,} names, and the limit is {MOST_PUPILS:,}.")
    if kind == "class-pack" and len(players) < 2:
        problem = "A class pack needs at least two names. Give --players-file or --players."
        raise InputError(Message(problem, "no_class"))
    if kind not in _WITH_KEY and (players or versions > 1):
        raise InputError("Names and --versions are for a worksheet or a class pack.")


def _one_page(kind: Kind, lesson: Lesson, progress: Progress | None = None) -> Page:
    if kind == "rules":
        return rules_page(lesson, load_edition(DEFAULT_EDITION))
    if kind == "strategy":
        return strategy_page(lesson, progress)
    return teach_page(lesson) if kind == "teach" else odds_page(lesson)


def _add_tables(document: Document, lesson: Lesson, players: Sequence[str], paper: Paper) -> None:
    """A named sheet for each pupil, and the rules for each table."""
    theme, edition = document.theme, lesson.edition
    grid = choose_grid(paper, None, geometry_of(edition, theme.geometry), theme)
    add_sheets(document, SheetRun(deal([edition], players, len(players), None), grid, lesson.rules))
    rules = Handout(document, _one_page("rules", lesson), paper)
    for _ in table_sizes(len(players)):
        rules.add()
