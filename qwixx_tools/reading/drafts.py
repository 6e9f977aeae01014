"""Keys and values as a file gave them, and how they become games.

Every reader fills drafts, so that precedence and values mean the same in every format.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.dates import parse_date
from qwixx_tools.reading.options import LONGEST_NAME, MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.reading.sources import Content
from qwixx_tools.reading.values import parse_penalties, parse_row, parse_rules, parse_total
from qwixx_tools.reading.vocabulary import ROW_KEYS, is_word, says, words_in
from qwixx_tools.rules.basics import COLORS, Rules, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.sheet import NO_MARKS, Game, Marks, Sheet, Source
from qwixx_tools.text import tidy

T = TypeVar("T")
Value = str | Marks | int | None  # only a row, the penalties and the total may be more than text

IDENTITY_KEYS = ("id", "event", "round", "table")

_TABLE = re.compile(
    r"\b(?:table|tisch|tafel|mesa)(?: ?(?:no|nr)\b\.?)? ?#?((?<= )[^,;/()]+|\d+)", re.IGNORECASE
)


@dataclass(eq=False, slots=True)
class Draft:
    """The keys of one sheet, of one game or of the head of a file. An empty value says nothing."""

    line: int | None = None
    place: str = ""  # as `--ignore` would name it. Empty where keys spell everything out
    tab: str | None = None
    values: dict[str, Value] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    cells: Callable[[str], str | None] | None = None  # in a table, each key's cell
    sheets: list["Draft"] = field(default_factory=list)
    heading: str = ""  # a game's own label, or the words above a sheet
    has_heading: bool = False  # a line of its own starts this game
    after_gap: bool = False  # an empty line or a remark stands above this sheet
    is_unkeyed: bool = False  # no "player:" stands before its name
    is_confirmed: bool = False  # the user has said that its column holds a player's totals
    number: float | None = None  # a sheet's total, even if it is no whole number
    missing: int = 0  # sheets of this game
    doubts: tuple[Finding, ...] = ()
    unsure: tuple[Spot, ...] = ()  # boxes of this sheet

    def text(self, key: str) -> str:
        value = self.values.get(key)
        return value if isinstance(value, str) else ""

    @property
    def player(self) -> str:
        return self.text("player")

    @property
    def has_rows(self) -> bool:
        return any(map(self.values.get, ROW_KEYS))

    def problem(self, code: str, **values: object) -> Problem:
        """At its line. Its words may mention the player's `name` or the game's `label`."""
        return Problem(code, name=self.player, label=self.heading, **values).at(None, self.line)

    def placed(self, problem: InputError, key: str) -> InputError:
        """At the cell or the line of this key."""
        address = self.cells(key) if self.cells else None
        cause = problem.found
        if address:
            cause = Problem("in_cell", cell=address, problem=cause)
        elif cause.file:
            cause = Problem("sentence", text=cause)
        return InputError(cause, None, self.lines.get(key, self.line))

    def parsed(self, key: str, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.text(key))
        except InputError as problem:
            raise self.placed(problem, key) from None


def finish(
    games: Sequence[Draft], head: Draft, source: Content, options: ReadOptions
) -> list[Game]:
    """The nearest setting wins: a sheet's, its game's, the file's, and last the caller's."""
    games = [game for game in games if game.sheets]
    if not games:
        raise InputError(Problem("no_sheet_typed"))
    if sum(len(game.sheets) for game in games) > MOST_SHEETS:
        raise too_many_sheets(source.file)
    return list(map(_Finisher(head, source, options).game, games))


class _Finisher:
    def __init__(self, head: Draft, source: Content, options: ReadOptions) -> None:
        self.head, self.source, self.options = head, source, options
        self.editions: dict[str, Edition] = {}
        self.overruled: set[str] = set()

    def game(self, draft: Draft) -> Game:
        rules = self._shared("rules", draft, self._rules)
        read_date = partial(parse_date, order=self.options.dates)
        date = self._shared("date", draft, lambda part: part.parsed("date", read_date))
        # Each draft is let go once it is read, or a long season would be in memory twice.
        sheets, draft.sheets = draft.sheets, []
        draft.values = draft.values | _identity_of(draft)
        return Game(
            tuple(self._sheet(sheet, draft) for sheet in sheets),
            rules or self.options.rules or Rules.OFFICIAL,
            draft.parsed("game", _name),
            date,
            Source(self.source.file, draft.line or sheets[0].line),
            draft.doubts,
            draft.missing,
            id=draft.text("id") or None,
            event=draft.text("event") or None,
            round=draft.parsed("round", _round),
            table=draft.text("table") or None,
        )

    def _stating(self, key: str, sheets: list[Draft], game: Draft) -> list[Draft]:
        """The nearest drafts that state a setting."""
        for rank in (sheets, [game], [self.head]):
            if stating := [draft for draft in rank if draft.values.get(key)]:
                return stating
        return []

    def _shared(self, key: str, game: Draft, read: Callable[[Draft], T]) -> T | None:
        """A setting of the whole game."""
        values = list(dict.fromkeys(map(read, self._stating(key, game.sheets, game))))
        if len(values) > 1:
            raise InputError(Problem("sheets_differ", key=key, values=values), None, game.line)
        return values[0] if values else None

    def _sheet(self, draft: Draft, game: Draft) -> Sheet:
        edition = self._edition(draft, game)
        rows = dict.fromkeys(COLORS, NO_MARKS)
        penalties = total = None
        for key, value in draft.values.items():
            if value is None or value == "":
                continue
            try:
                if key in ROW_KEYS and not isinstance(value, int):
                    marks = parse_row(edition, key, value, self.options.any_order)
                    # An empty bonus row is one left out, but an empty bar is one to check.
                    if marks != NO_MARKS or not edition.rows[key].counts_for:
                        rows[key] = marks
                elif key == "penalties" and not isinstance(value, Marks):
                    penalties = parse_penalties(value, edition.penalty_points)
                elif key == "total" and not isinstance(value, Marks):
                    total = parse_total(value) if isinstance(value, str) else value
            except InputError as problem:
                raise draft.placed(problem, key) from None
        source = Source(self.source.file, draft.line, draft.lines)
        player = draft.parsed("player", _name)
        if total is not None and not draft.has_rows:
            return Sheet(edition, None, penalties, player, total, source, draft.unsure)
        return Sheet(edition, rows, penalties or 0, player, total, source, draft.unsure)

    def _edition(self, sheet: Draft, game: Draft) -> Edition:
        draft, *_ = self._stating("edition", [sheet], game) or [sheet]
        name = draft.text("edition")
        if name not in self.editions:
            self.editions[name] = self._load_edition(name, draft)
        return self.editions[name]

    def _load_edition(self, name: str, draft: Draft) -> Edition:
        option = self.options.edition
        if option and name.casefold() in ("", option.name.casefold(), option.title.casefold()):
            return option
        if not name:
            return load_edition(DEFAULT_EDITION)
        edition = draft.parsed("edition", partial(load_edition, folder=self.source.folder))
        if option and edition != option:
            self._note_overruled(draft, "edition", edition.name, option.name)
        return edition

    def _rules(self, draft: Draft) -> Rules:
        rules = draft.parsed("rules", parse_rules)
        if self.options.rules not in (None, rules):
            self._note_overruled(draft, "rules", rules, str(self.options.rules))
        return rules

    def _note_overruled(self, draft: Draft, key: str, stated: str, option: str) -> None:
        if key not in self.overruled:
            self.overruled.add(key)
            note = Problem("overruled", key=key, stated=stated, given=option)
            self.options.note(note.at(self.source.file, draft.lines.get(key)))


def _name(text: str) -> str | None:
    if len(name := tidy(text)) > LONGEST_NAME:
        raise InputError(f"This name has more than {LONGEST_NAME} characters. Shorten it.")
    return name or None


def _round(text: str) -> int | None:
    if text and not re.fullmatch("[0-9]{1,6}", text):
        raise InputError(Problem("bad_round", text=text))
    return int(text) if text else None


def _identity_of(game: Draft) -> dict[str, str]:
    """Which event, round and table it is of. Where a file does not state that, its name may."""
    stated = {key: tidy(game.text(key)) for key in IDENTITY_KEYS if game.text(key)}
    return stated if stated.keys() & {"round", "table"} else _in_name(game.text("game")) | stated


def _in_name(name: str) -> dict[str, str]:
    """As "Game 2" and "Friday, round 2, table 1" say it."""
    if name.isdecimal():
        return {"round": name} if len(name) < 3 and name.isascii() else {}
    found, rest = {}, _TABLE.sub("", name, count=1)
    words = [word for word in words_in(rest) if not is_word(word, "game", "ordinal")]
    numbers = re.findall("[0-9]+", rest)
    # "Photo 2" and "6 March" count no rounds.
    if len(numbers) == 1 and len(numbers[0]) < 3 and (says(rest, "game") or not words):
        found["round"] = numbers.pop()
    if table := _TABLE.search(name):
        found["table"] = table[1].strip()
        if words or numbers:
            found["event"] = " ".join([*words, *numbers]).capitalize()
    return found
