"""Teaching handouts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import get_args

from qwixx_tools.catalog.editions import DEFAULT_EDITION, fresh_seed, load_edition
from qwixx_tools.catalog.themes import DEFAULT_THEME, load_theme
from qwixx_tools.jobs.choices import ReadOptions, check_choice, choose_pad, choose_rules
from qwixx_tools.jobs.classes import in_groups, one_each, pupils_on, tables_for
from qwixx_tools.jobs.drawings import Drawing, look_of
from qwixx_tools.jobs.events import deal_to_seats
from qwixx_tools.jobs.handout_kinds import HANDOUTS, HandoutKind, Topic
from qwixx_tools.jobs.names import as_seats, players_of
from qwixx_tools.jobs.orders import HandoutOrder
from qwixx_tools.layout.paper import choose_paper
from qwixx_tools.league.seating import LEVELS, Seat
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.pdf.document import Document
from qwixx_tools.pdf.handouts import Handout
from qwixx_tools.pdf.unit import draw_unit
from qwixx_tools.pdf.worksheets import ClassSet
from qwixx_tools.problems import InputError, Note, Problem, ignore_note, unknown_name
from qwixx_tools.reading.sources import Content
from qwixx_tools.rules.edition import Edition
from qwixx_tools.teaching.blocks import HandoutSetting, Page
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.pupils import Pupil
from qwixx_tools.teaching.rules_page import rules_page
from qwixx_tools.teaching.strategy_page import strategy_page
from qwixx_tools.teaching.tallies import Tallies, tallies_page
from qwixx_tools.teaching.teach_page import teach_page
from qwixx_tools.teaching.unit.unit import Unit
from qwixx_tools.teaching.worksheet import MOST_VERSIONS, odds_page, worksheet
from qwixx_tools.text import fold
from qwixx_tools.words.locales import load_locale

MOST_PUPILS = 1000

_MOST_IN_A_UNIT = 60  # whose groups can pool their rolls on one slide
_USUAL_LEVEL = 2
_FOR_THE_COPIER = ("class-pack", "unit")
_NEW_EACH_TIME = ("worksheet", "class-pack", "unit")


def print_handout(order: HandoutOrder, note: Note) -> list[NamedBytes]:
    """The handout, and then any key and slides."""
    maker, first = _HandoutMaker(order, note), Drawing(order.output or order.usual_name)
    drawings = [first, *(first.beside(f"-{part}") for part in HANDOUTS[order.kind].parts)]
    files = []
    for drawing, document in zip(drawings, maker.documents(), strict=True):
        files += drawing.files(document, maker.paper.name)
    if order.kind == "unit":
        note(Problem("print_both_sides", edge="long edge"))
        if order.seed is None:
            note(Problem("new_unit", seed=maker.setting.seed))
    return files


def with_files(
    order: HandoutOrder, class_list: Input | None, tallies: Input | None, options: ReadOptions
) -> HandoutOrder:
    """With what these files hold, where the handout has a use for it."""
    check_choice("handout", order.kind, tuple(HANDOUTS))
    uses = HANDOUTS[order.kind].uses
    if class_list and "players" not in uses:
        options.note(Problem("idle_option", option="players-file", kind=order.kind))
    if tallies and "tallies" not in uses:
        options.note(Problem("idle_option", option="tallies", kind=order.kind))
    if "players" in uses:
        players = players_of(order.players, class_list, options)
        order = replace(order, players=players)
        if class_list and order.level is None and all(one.level is None for one in players):
            options.note(Problem("no_levels", level=_USUAL_LEVEL))
    if tallies and "tallies" in uses:
        from qwixx_tools.reading.class_lists import LARGEST_LIST

        return _with_tallies(order, Content.of(tallies, options, LARGEST_LIST), options)
    if not class_list:
        for option in dict.fromkeys(setting.option for setting in options.guidance.settings):
            options.note(Problem("idle_option", option=option, kind=order.kind))
    return order


def with_pasted_tallies(order: HandoutOrder, text: str, options: ReadOptions) -> HandoutOrder:
    return _with_tallies(order, Content(text), options)


def _with_tallies(order: HandoutOrder, source: Content, options: ReadOptions) -> HandoutOrder:
    from qwixx_tools.reading.tallies import read_tallies

    sums = Odds(choose_pad(order.edition, order.seed)[0].die_sides).sums
    return replace(order, rolls=read_tallies(source, sums, options))


class _HandoutMaker:
    """Checks the order when it is made, and draws nothing until it is asked."""

    def __init__(self, order: HandoutOrder, note: Note) -> None:
        check_choice("handout", order.kind, tuple(HANDOUTS))
        self.listed = as_seats(order.players)
        _check(order, self.listed)
        self.order, self.note, kind, seed = order, note, order.kind, order.seed
        uses = HANDOUTS[kind].uses
        if seed is None and kind in _NEW_EACH_TIME:
            seed = fresh_seed()
        edition = choose_pad(order.edition, seed)[0]
        for option in _idle(order, edition):
            note(Problem("idle_option", option=option, kind=kind))
        if "edition" not in uses:
            edition = load_edition(DEFAULT_EDITION)
        if kind == "strategy" and not edition.is_plain:
            raise InputError(Problem("not_playable", edition=edition.name))
        theme = "mono" if kind in _FOR_THE_COPIER else DEFAULT_THEME
        say = load_locale(order.lang, "handouts", "lessons")
        self.look = look_of(order, _once(note), theme)._replace(say=say)
        self.setting = HandoutSetting(
            say, edition, choose_rules(order.rules), 1 if seed is None else seed
        )
        self.paper = choose_paper(order.paper)

    def documents(self) -> list[Document]:
        if self.order.kind == "unit":
            return self._unit()
        if HANDOUTS[self.order.kind].parts:
            return self._with_key()
        page = self._one_page(self.order.kind)
        document = Document(page.title, self.look)
        Handout(document, page, self.paper).add()
        return [document]

    def _pupils(self, unnamed: int) -> list[Pupil]:
        level = self.order.level or _USUAL_LEVEL
        named = pupils_on(one_each(self.listed), level, self.note)
        # Its notes go unheard, as drawing the names gives them.
        text = Document("", self.look._replace(note=ignore_note)).text
        times, numbered = Counter(fold(pupil.name) for pupil in named), []
        for number, pupil in enumerate(named, 1):
            is_printable = text.can_print(pupil.name)
            if not is_printable or (pupil.name and times[fold(pupil.name)] > 1):
                pupil = pupil._replace(number=number, is_printable=is_printable)
            numbered.append(pupil)
        return numbered or [Pupil("", level)] * unnamed

    def _unit(self) -> list[Document]:
        pupils, order = self._pupils(1), self.order
        if order.players:
            pupils = in_groups(pupils, tables_for(self.listed, self.setting.seed, self.note))
        on_screen = self.look._replace(theme=load_theme(order.theme or DEFAULT_THEME))
        return draw_unit(Unit(self.setting, pupils), self.paper, self.look, on_screen)

    def _with_key(self) -> list[Document]:
        order, setting, look = self.order, self.setting, self.look
        is_pack, is_odds = order.kind == "class-pack", order.kind == "odds"
        versions = 1 if is_odds else order.versions or (2 if is_pack else 1)
        title = "plan.pack" if is_pack else "odds.title" if is_odds else "worksheet.title"
        documents = [Document(look.say(key), look) for key in (title, "worksheet.key_title")]
        papers = ClassSet(documents[0], documents[1], self.paper, self._pupils(versions), versions)
        seats = tables_for(self.listed, setting.seed, self.note) if is_pack else []
        if seats:
            sheets = deal_to_seats([setting.edition], seats, None)
            papers.add_tables(setting, seats, sheets, self._one_page("rules"))
        papers.add_papers(
            lambda level, version: (
                odds_page(setting, level)
                if is_odds
                else worksheet(setting, level, version, order.topic)
            ),
            shows_level=not any(isinstance(one.level, int) for one in self.listed),
        )
        if seats:
            papers.add_seating(seats)
        return documents

    def _one_page(self, kind: HandoutKind) -> Page:
        setting, tallies = self.setting, self.order.rolls or {}
        if kind == "tallies":
            odds = Odds(setting.edition.die_sides)
            return tallies_page(setting.say, odds, tallies, _group(tallies, self.order.group))
        if kind == "teach":
            return teach_page(setting)
        page = rules_page if kind == "rules" else strategy_page
        return page(setting, load_edition(DEFAULT_EDITION))


def _once(note: Note) -> Note:
    """A name stands on the pupils' pages and in the key, and needs only one note."""
    told: set[str] = set()

    def tell(problem: Problem) -> None:
        if repr(problem) not in told:
            told.add(repr(problem))
            note(problem)

    return tell


def _check(order: HandoutOrder, listed: Sequence[Seat]) -> None:
    kind, names = order.kind, [one.player for one in one_each(listed)]
    check_choice("topic", order.topic, get_args(Topic))
    if order.level not in (None, *LEVELS):
        raise InputError(Problem("bad_level", given=order.level))
    if order.versions is not None and not 1 <= order.versions <= MOST_VERSIONS:
        raise InputError(Problem("bad_versions", most=MOST_VERSIONS, given=order.versions))
    if len(names) > (most := _MOST_IN_A_UNIT if kind == "unit" else MOST_PUPILS):
        raise InputError(Problem("many_pupils", names=len(names), most=most))
    if kind == "class-pack" and len(names) < 2:
        raise InputError(Problem("no_class"))
    if kind == "tallies" and not order.rolls:
        raise InputError(Problem("no_tallies"))


def _idle(order: HandoutOrder, edition: Edition) -> Iterator[str]:
    """The options that were given, and change nothing."""
    uses = {"kind", "output", "rolls", "paper", "theme", "lang", *HANDOUTS[order.kind].uses}
    if "edition" in uses and edition.name.startswith("shuffled"):
        uses.add("seed")
    if order.players or order.rolls:
        uses.add("font")
    if order.players and all(isinstance(one.level, int) for one in as_seats(order.players)):
        uses.discard("level")
    for field in fields(HandoutOrder):
        value = edition.name if field.name == "edition" else getattr(order, field.name)
        if field.name not in uses and value not in (field.default, [], ()):
            yield field.name


def _group(tallies: Tallies, wanted: str | None) -> str:
    """The first, unless one is named: in full, or by its number alone."""
    if not (wanted or "").strip():
        return next(iter(tallies))
    asked = fold(wanted or "").split()
    found = [name for name in tallies if fold(name).split() == asked] or [
        name for name in tallies if fold(name).split()[-1:] == asked[-1:] and len(asked[-1]) < 3
    ]
    if len(found) != 1:
        raise InputError(unknown_name("group", wanted or "", tallies))
    return found[0]
