"""Teaching handouts, and the pupils who get them, with their levels and groups."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from typing import get_args

from qwixx_tools.catalog.editions import DEFAULT_EDITION, fresh_seed, load_edition
from qwixx_tools.catalog.themes import DEFAULT_THEME, load_theme
from qwixx_tools.jobs.choices import ReadOptions, check_choice, choose_pad, choose_rules
from qwixx_tools.jobs.drawings import Drawing, look_of
from qwixx_tools.jobs.events import deal_to_seats, namesakes_among, seats_for
from qwixx_tools.jobs.orders import HANDOUTS, HandoutOrder, Topic, as_seats, players_of
from qwixx_tools.layout.paper import Paper, choose_paper
from qwixx_tools.league.seating import LEVELS, Seat, seat
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.pdf.classroom import Classroom
from qwixx_tools.pdf.document import Document, Look
from qwixx_tools.pdf.handouts import Handout, add_slides
from qwixx_tools.pdf.seating import add_seating
from qwixx_tools.problems import InputError, Note, Problem, ignore_note, unknown_name
from qwixx_tools.reading.sources import Content
from qwixx_tools.rules.edition import Edition
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.pupils import Pupil
from qwixx_tools.teaching.rules_page import rules_page
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.teaching.strategy import strategy_page
from qwixx_tools.teaching.tallies import Tallies, tallies_page
from qwixx_tools.teaching.tasks import TaskPage
from qwixx_tools.teaching.teach_page import teach_page
from qwixx_tools.teaching.worksheet import MOST_VERSIONS, odds_page, worksheet
from qwixx_tools.text import fold
from qwixx_tools.words.locales import load_locale

MOST_PUPILS = 1000

_MOST_IN_A_UNIT = 60  # whose groups can pool their rolls on one slide
_USUAL_LEVEL = 2
_AT_A_TABLE = 4
_FOR_THE_COPIER = ("class-pack", "unit")
_NEW_EACH_TIME = ("worksheet", "class-pack", "unit")
_ONE_PAGE = {"rules": rules_page, "teach": teach_page, "strategy": strategy_page}


def print_handout(order: HandoutOrder, note: Note) -> list[NamedBytes]:
    """The handout, and then any key and slides."""
    _check(order)
    setting, parts = _setting(order, note), HANDOUTS[order.kind].parts
    theme = "mono" if order.kind in _FOR_THE_COPIER else DEFAULT_THEME
    look = look_of(order, _once(note), theme)._replace(say=setting.say)
    paper, first = choose_paper(order.paper), Drawing(order.output or order.usual_name)
    drawings = [first, *(first.beside(f"-{part}") for part in parts)]
    draw = _unit if order.kind == "unit" else _worksheets if parts else _one_page
    files = []
    for drawing, document in zip(drawings, draw(order, setting, paper, look), strict=True):
        files += drawing.files(document, paper.name)
    if order.kind == "unit":
        note(Problem("flip_long"))
        if order.seed is None:
            note(Problem("new_unit", seed=setting.seed))
    return files


def with_files(
    order: HandoutOrder, class_list: Input | None, tallies: Input | None, options: ReadOptions
) -> HandoutOrder:
    """With what these files hold, where the handout has a use for it."""
    uses, idle = HANDOUTS[order.kind].uses, []
    if "players" in uses:
        players = players_of(order.players, class_list, options)
        order = replace(order, players=players)
        if class_list and order.level is None and all(one.level is None for one in players):
            options.note(Problem("no_levels", level=_USUAL_LEVEL))
    elif class_list:
        idle.append("players-file")
    if tallies and "tallies" not in uses:
        idle.append("tallies")
    if not (class_list or (tallies and "tallies" in uses)):
        idle += dict.fromkeys(setting.option for setting in options.guidance.settings)
    for option in idle:
        options.note(Problem("idle_option", option=option, kind=order.kind))
    return with_tallies(order, tallies, options) if tallies and "tallies" in uses else order


def with_tallies(order: HandoutOrder, given: Input | str, options: ReadOptions) -> HandoutOrder:
    """From a file, or from pasted text."""
    from qwixx_tools.reading.class_lists import LARGEST_LIST
    from qwixx_tools.reading.tallies import read_tallies

    source = Content(given) if isinstance(given, str) else Content.of(given, options, LARGEST_LIST)
    sums = Odds(choose_pad(order.edition, order.seed)[0].die_sides).sums
    return replace(order, rolls=read_tallies(source, sums, options))


def _setting(order: HandoutOrder, note: Note) -> HandoutSetting:
    seed = fresh_seed() if order.seed is None and order.kind in _NEW_EACH_TIME else order.seed
    edition = choose_pad(order.edition, seed)[0]
    for option in _idle(order, edition):
        note(Problem("idle_option", option=option, kind=order.kind))
    if "edition" not in HANDOUTS[order.kind].uses:
        edition = load_edition(DEFAULT_EDITION)
    if order.kind == "strategy" and not edition.is_plain:
        raise InputError(Problem("not_playable", edition=edition.name))
    say = load_locale(order.lang, "handouts", "lessons")
    return HandoutSetting(say, edition, choose_rules(order.rules), 1 if seed is None else seed)


def _one_page(
    order: HandoutOrder, setting: HandoutSetting, paper: Paper, look: Look
) -> list[Document]:
    if order.kind == "tallies" and order.rolls:
        page = tallies_page(setting, order.rolls, _group(order.rolls, order.group))
    else:
        page = _ONE_PAGE[order.kind](setting)
    document = Document(page.title, look)
    Handout(document, page, paper).add()
    return [document]


def _pupils(order: HandoutOrder, look: Look, unnamed: int) -> list[Pupil]:
    level = order.level or _USUAL_LEVEL
    named = pupils_on(one_each(as_seats(order.players)), level, look.note)
    # Its notes go unheard, as drawing the names gives them.
    can_print = Document("", look._replace(note=ignore_note)).text.can_print
    return _numbered(named, can_print) or [Pupil("", level)] * unnamed


def one_each(listed: Sequence[Seat]) -> list[Seat]:
    """A list that has a line for each game names a pupil once for each."""
    if not any(one.game for one in listed):
        return list(listed)
    firsts: dict[str, Seat] = {}
    return [one for one in listed if firsts.setdefault(one.player, one) is one]


def pupils_on(listed: Sequence[Seat], level: int, note: Note) -> list[Pupil]:
    """`level` is for those who have none of their own."""
    own = [one.level if isinstance(one.level, int) else None for one in listed]
    if odd := [one for one in listed if isinstance(one.level, str)]:
        if 2 * len(odd) >= sum(one.level is not None for one in listed):
            note(Problem("not_levels", example=odd[0].level, level=level))
            own = [None] * len(listed)
        else:
            names = [f"{one.player} ({one.level})" for one in odd[:10]]
            note(Problem("odd_levels", names=names, level=level))
    pupils = [Pupil(one.player, given or level) for one, given in zip(listed, own, strict=True)]
    if any(own):
        counts = sorted(Counter(pupil.level for pupil in pupils).items())
        note(Problem("own_levels", counts=[f"{count} at level {n}" for n, count in counts]))
        if without := [one.player for one in listed if one.level is None]:
            note(Problem("no_level_given", names=without[:10], level=level))
    return pupils


def _numbered(pupils: Sequence[Pupil], can_print: Callable[[str], bool]) -> list[Pupil]:
    """With their places on the list, where a name cannot be printed or is another's too."""
    times, told_apart = Counter(fold(pupil.name) for pupil in pupils), []
    for number, pupil in enumerate(pupils, 1):
        is_printable = can_print(pupil.name)
        if not is_printable or (pupil.name and times[fold(pupil.name)] > 1):
            pupil = pupil._replace(number=number, is_printable=is_printable)
        told_apart.append(pupil)
    return told_apart


def _tables_for(listed: Sequence[Seat], seed: int, note: Note) -> list[Seat]:
    """For one game, with no number: the list's own tables, or else tables by lot."""
    first = [one._replace(game=None) for one in listed if one.game == listed[0].game]
    names = [one.player for one in one_each(listed)]
    seats = seats_for(first, None, None, None, note) or seat({1: names}, _AT_A_TABLE, seed)
    return [one._replace(game=None) for one in seats]


def _in_groups(pupils: Sequence[Pupil], seats: Sequence[Seat]) -> list[Pupil]:
    """In the order of the seats. Two pupils may have one name."""
    waiting, seated = list(pupils), []
    for one in seats:
        pupil = next(pupil for pupil in waiting if pupil.name == one.player)
        waiting.remove(pupil)
        seated.append(pupil._replace(group=one.table or ""))
    return [*seated, *waiting]


def _unit(order: HandoutOrder, setting: HandoutSetting, paper: Paper, look: Look) -> list[Document]:
    pupils, title = _pupils(order, look, 1), setting.say("unit.title")
    if order.players:
        pupils = _in_groups(pupils, _tables_for(as_seats(order.players), setting.seed, look.note))
    room = Classroom(title, setting, pupils, paper, look)
    slides = Document(title, look._replace(theme=load_theme(order.theme or DEFAULT_THEME)))
    add_slides(slides, room.add_unit())
    return [room.for_class, room.for_teacher, slides]


def _worksheets(
    order: HandoutOrder, setting: HandoutSetting, paper: Paper, look: Look
) -> list[Document]:
    """By themselves, or in a class pack."""
    is_pack, is_odds = order.kind == "class-pack", order.kind == "odds"

    def page(level: int, version: int) -> TaskPage:
        if is_odds:
            return odds_page(setting, level)
        return worksheet(setting, level, version, order.topic)

    versions = 1 if is_odds else order.versions or (2 if is_pack else 1)
    title = setting.say("plan.pack" if is_pack else f"{order.kind}.title")
    room = Classroom(title, setting, _pupils(order, look, versions), paper, look)
    listed = as_seats(order.players)
    seats = _tables_for(listed, setting.seed, look.note) if is_pack else []
    if seats:
        room.add_tables(seats, deal_to_seats([setting.edition], seats, None), versions)
    has_own_levels = any(isinstance(one.level, int) for one in listed)
    room.add_worksheets(page, versions, shows_level=not has_own_levels)
    if len({one.table for one in seats}) > 1:
        add_seating(room.for_teacher, paper, seats, None)
    return [room.for_class, room.for_teacher]


def _once(note: Note) -> Note:
    """A name stands on the pupils' pages and in the key, and needs only one note."""
    told: set[str] = set()

    def tell(problem: Problem) -> None:
        if repr(problem) not in told:
            told.add(repr(problem))
            note(problem)

    return tell


def _check(order: HandoutOrder) -> None:
    kind, names = order.kind, one_each(as_seats(order.players))
    check_choice("topic", order.topic, get_args(Topic))
    if order.level not in (None, *LEVELS):
        raise InputError(Problem("bad_level", given=order.level))
    if order.versions is not None and not 1 <= order.versions <= MOST_VERSIONS:
        raise InputError(Problem("bad_versions", most=MOST_VERSIONS, given=order.versions))
    if len(names) > (most := _MOST_IN_A_UNIT if kind == "unit" else MOST_PUPILS):
        raise InputError(Problem("many_pupils", names=len(names), most=most))
    if kind == "class-pack" and len(names) < 2:
        raise InputError(Problem("no_class"))
    if kind == "class-pack" and (problem := namesakes_among(names)):
        raise InputError(problem)  # its sheets are scanned and ranked by name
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
