"""Writing teaching handouts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from qwixx_tools.api.choices import check_choice, check_names, choose_rules
from qwixx_tools.api.events import deal_to_seats, seats_for
from qwixx_tools.api.output import Output
from qwixx_tools.catalog.editions import (
    DEFAULT_EDITION,
    fresh_seed,
    load_edition,
    load_pad,
)
from qwixx_tools.catalog.themes import DEFAULT_THEME
from qwixx_tools.files import Paths, StrPath, paths_in
from qwixx_tools.layout.fit import choose_grid
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import Paper
from qwixx_tools.layout.region import choose_paper
from qwixx_tools.league.seating import Seat, names_in, seat, tables_in
from qwixx_tools.pdf.document import Document, load_look
from qwixx_tools.pdf.flow import Flow
from qwixx_tools.pdf.handouts import Handout
from qwixx_tools.pdf.seating import add_seating
from qwixx_tools.pdf.sheet_pages import SheetRun, add_sheets
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.rules.edition import Edition
from qwixx_tools.teaching.blocks import Lesson, Page
from qwixx_tools.teaching.exercises import LEVELS
from qwixx_tools.teaching.lesson_plan import lesson_plan
from qwixx_tools.teaching.odds import check_plain
from qwixx_tools.teaching.odds_page import odds_page
from qwixx_tools.teaching.rules_page import rules_page
from qwixx_tools.teaching.strategy_page import strategy_page
from qwixx_tools.teaching.teach_page import teach_page
from qwixx_tools.teaching.worksheet import MOST_VERSIONS, Worksheet
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, load_locale

HandoutKind = Literal["rules", "teach", "strategy", "odds", "worksheet", "class-pack"]

MOST_PUPILS = 1000

_WITH_KEY = ("worksheet", "class-pack")
_COPIER_THEME = "mono"
_AT_A_TABLE = 4


@dataclass(frozen=True, kw_only=True)
class HandoutOrder:
    """The options of `qwixx-tools handout` that decide what is on the pages."""

    kind: HandoutKind
    paper: str | None = None
    edition: Edition | StrPath = DEFAULT_EDITION
    rules: str = "official"
    theme: StrPath | None = None
    lang: str = DEFAULT_LANGUAGE
    seed: int | None = None
    level: int = 2
    versions: int | None = None
    players: Sequence[str] = ()
    font: Paths = None
    listed: Sequence[Seat] = ()  # the lines of a class list, in place of `players`


def handout_pdfs(order: HandoutOrder, note: Note) -> list[bytes]:
    """The handout, and its answer key if it has one."""
    return [document.finish() for document in _Maker(order, note).documents()]


def write_handout(order: HandoutOrder, output: StrPath | None, note: Note) -> list[Path]:
    maker = _Maker(order, note)
    inputs = (maker.lesson.edition.file, maker.look.theme.file, *paths_in(order.font))
    targets = [Output(output, f"qwixx-{order.kind}.pdf", inputs)]
    if order.kind in _WITH_KEY:
        targets.append(targets[0].beside("-key"))
    outputs = list(zip(targets, maker.documents(), strict=True))
    for target, document in outputs:
        target.files(document.pages)
    return [file for target, doc in outputs for file in target.write(doc.finish(), doc.pages)]


class _Maker:
    """Checks the order when it is made, and draws nothing until it is asked."""

    def __init__(self, order: HandoutOrder, note: Note) -> None:
        check_choice("handout", order.kind, get_args(HandoutKind))
        self.order, self.is_pack = order, order.kind == "class-pack"
        self.versions = 1 + self.is_pack if order.versions is None else order.versions
        self.players = order.players or names_in(order.listed)
        _check_class(order.kind, order.level, self.versions, self.players)
        seed, edition = order.seed, order.edition
        if seed is None and order.kind in _WITH_KEY:
            seed = fresh_seed()
        edition = edition if isinstance(edition, Edition) else load_pad(edition, seed)[0]
        if order.kind != "rules":
            check_plain(edition)
        theme = order.theme or (_COPIER_THEME if self.is_pack else DEFAULT_THEME)
        say = load_locale(order.lang, "handouts")
        self.look = load_look(theme, order.lang, order.font, note)._replace(say=say)
        self.lesson = Lesson(say, edition, choose_rules(order.rules), 1 if seed is None else seed)
        self.paper = choose_paper(order.paper)

    def documents(self) -> list[Document]:
        if self.order.kind in _WITH_KEY:
            return self._with_key()
        page = _one_page(self.order.kind, self.lesson)
        document = Document(page.title, self.look)
        Handout(document, page, self.paper).add()
        return [document]

    def _with_key(self) -> list[Document]:
        lesson, look, versions = self.lesson, self.look, self.versions
        players, level = self.players, self.order.level
        worksheets = [Worksheet(lesson, level, version) for version in range(versions)]
        for_class = Document(look.say("plan.pack" if self.is_pack else "worksheet.title"), look)
        for_teacher = Document(look.say("worksheet.key_title"), look)
        keys = [worksheet.key() for worksheet in worksheets]
        seats = self._seats() if self.is_pack else []
        if seats:
            _add_tables(for_class, lesson, seats, self.paper)
            sizes = [len(table) for table in tables_in(seats).values()]
            keys = [lesson_plan(lesson, sizes, level, versions), teach_page(lesson), *keys]
        papers = [Handout(for_class, worksheet.paper(), self.paper) for worksheet in worksheets]
        for place, name in enumerate(players or [""] * versions):
            papers[place % versions].add(name)
        for page in keys:
            Handout(for_teacher, page, self.paper).add()
        if seats and seats[0].table != seats[-1].table:
            with Flow(for_teacher, self.paper) as flow:
                add_seating(flow, seats, None)
        return [for_class, for_teacher]

    def _seats(self) -> list[Seat]:
        """For one game, with no number."""
        listed, note = self.order.listed, self.look.note
        first = [one._replace(game=None) for one in listed if one.game == listed[0].game]
        seats = seats_for(first, None, None, None, note) or seat(
            {1: self.players}, _AT_A_TABLE, self.lesson.seed
        )
        return [one._replace(game=None) for one in seats]


def _check_class(kind: HandoutKind, level: int, versions: int, players: Sequence[str]) -> None:
    check_names(players)
    if level not in LEVELS:
        raise InputError(Problem("bad_level", given=level))
    if not 1 <= versions <= MOST_VERSIONS:
        raise InputError(Problem("bad_versions", most=MOST_VERSIONS, given=versions))
    if len(players) > MOST_PUPILS:
        raise InputError(Problem("many_pupils", names=len(players), most=MOST_PUPILS))
    if kind == "class-pack" and len(players) < 2:
        raise InputError(Problem("no_class"))
    if kind not in _WITH_KEY and (players or versions > 1):
        raise InputError(Problem("names_not_used"))


def _one_page(kind: HandoutKind, lesson: Lesson) -> Page:
    if kind in ("rules", "strategy"):
        page = rules_page if kind == "rules" else strategy_page
        return page(lesson, load_edition(DEFAULT_EDITION))
    return teach_page(lesson) if kind == "teach" else odds_page(lesson)


def _add_tables(document: Document, lesson: Lesson, seats: Sequence[Seat], paper: Paper) -> None:
    """A named sheet for each pupil, and the rules for each table."""
    theme, edition = document.theme, lesson.edition
    grid = choose_grid(paper, None, geometry_of(edition, theme.geometry), theme)
    add_sheets(document, SheetRun(deal_to_seats([edition], seats, None), grid, lesson.rules))
    rules = Handout(document, _one_page("rules", lesson), paper)
    for _ in tables_in(seats):
        rules.add()
