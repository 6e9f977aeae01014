"""A block's columns: what their headers say, and what their cells show."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from statistics import median

from qwixx_tools.reading.dates import looks_like_date
from qwixx_tools.reading.derived import (
    ALL_RULES,
    SUM_AND_MEAN,
    Evidence,
    as_running_total,
    by_arithmetic,
    by_pattern,
    look_like_totals,
)
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.labels import (
    Label,
    games_among,
    label_of,
    names_a_game,
    names_money,
    says_summary,
)
from qwixx_tools.reading.names import is_like_a_name
from qwixx_tools.reading.tables.blocks import SAMPLE, Block
from qwixx_tools.reading.tables.cells import has_digit, is_score, is_worded, number_in
from qwixx_tools.reading.tables.grid import Line, letters_of
from qwixx_tools.reading.vocabulary import YES_AND_NO, spelling
from qwixx_tools.rules.boxes import COLORS

_ROUGH_TOTAL = re.compile(r"[~(]?(?:1?[2-9oO]|1[01])[0-9oO] ?[?)]*")
_MOST_COMPARED = 40  # columns
_STRAY = -5.0  # that a column of numbers is nobody's totals, with no sign of it


@dataclass(eq=False)
class Column:
    index: int
    header: str
    label: Label
    cells: list[str] = field(repr=False)  # on the lines of the sample
    is_given: bool = False  # by --columns

    def has_key(self, *keys: str) -> bool:
        return self.label.is_sure and self.label.key in keys

    @cached_property
    def has_a_unit(self) -> bool:
        measures = re.search(r"[#%°]|\((?:min|h|s|km)\w*\.?\)", self.header)
        return bool(measures) or names_money(self.header) or any(map(names_money, self.cells[:5]))

    @cached_property
    def texts(self) -> list[str]:
        return [text for text in self.cells if text.strip("-–—")]

    @cached_property
    def numbers(self) -> dict[int, float]:
        numbers = enumerate(map(number_in, self.cells))
        return {line: number for line, number in numbers if number is not None}

    @cached_property
    def values(self) -> list[float]:
        return list(self.numbers.values())

    @cached_property
    def is_numeric(self) -> bool:
        """A player who is often "ill" still has a column."""
        scores = sum(
            number_in(t) is not None or (is_score(t) and not t[0].isdigit()) for t in self.texts
        )
        others = {text for text in self.texts if number_in(text) is None}
        return scores > 0 and len(others) + sum(map(has_digit, others)) <= 2 * scores

    @cached_property
    def has_a_total(self) -> bool:
        """In any one cell, even if that is mistyped or has a question mark."""
        return not self.label.key and any(map(_ROUGH_TOTAL.fullmatch, self.texts))

    @cached_property
    def is_worded(self) -> bool:
        return 2 * sum(map(is_worded, self.texts)) > len(self.texts) and not self.is_numeric

    @cached_property
    def is_dated(self) -> bool:
        return 2 * sum(map(looks_like_date, self.texts)) > len(self.texts)

    @cached_property
    def names_games(self) -> bool:
        # April and June are people where the header says so.
        found = map(names_a_game, self.texts) if self.has_key("player") else games_among(self.texts)
        return 2 * sum(found) > len(self.texts)

    @cached_property
    def looks_like_totals(self) -> bool:
        return self.is_numeric and look_like_totals(self.values)


class Columns:
    def __init__(self, block: Block, hints: Hints, sample: Sequence[Line] | None = None) -> None:
        self.block, self.hints, self.tab = block, hints, block.grid.tab
        if sample is None:
            sample = list(islice(filter(_shows_columns, block.lines), SAMPLE))
        self.all: list[Column] = []
        self.ignored: list[Column] = []
        for index, (header, label) in enumerate(_labels(block)):
            column = Column(index, header, label, [line.cells[index] for line in sample])
            if hints.ignores(self.tab, header):
                self.ignored.append(column)
            elif header or any(line.cells[index] for line in block.lines):
                self.all.append(column)
        self._take_reworded_rows()
        self._take_keys_as_names()
        self._apply_hints()

    def keyed(self, *keys: str) -> list[Column]:
        return [column for column in self.all if column.has_key(*keys)]

    def item(self, column: Column) -> str:
        """How an option can name it."""
        is_plain = column.header.replace(" ", "").isalnum() and len(column.header) > 1
        alone = sum(other.header.lower() == column.header.lower() for other in self.all) == 1
        name = column.header if is_plain and alone else self.block.column_place(column.index)
        return self.hints.item(name, self.tab)

    def describe(self, column: Column) -> str:
        place = self.block.in_tab(self.block.column_place(column.index))
        return f'{place} "{column.header[:40]}"' if column.header else place

    @cached_property
    def own_words(self) -> list[Column]:
        """Without those that only name other columns, as that of the winners does."""
        headers = {column.header for column in self.all if column.is_numeric}
        return [
            c
            for c in self.all
            if c.is_given or 2 * sum(t in headers for t in c.texts) <= len(c.texts)
        ]

    @cached_property
    def names(self) -> list[Column]:
        """The columns that a header gives as a name, or as its parts in order."""
        worded = [c for c in self.own_words if c.is_worded or c.is_given]
        found = {c.label.key: c for c in reversed(worded) if c.label.is_sure}
        if given := [c for c in self.keyed("player") if c.is_given]:
            return given
        # Beside a first name, "Name" is the last name; beside a last name, the first.
        order = ["first", "infix", "last"] if {"first", "last"} <= found.keys() else _NAME_PARTS
        lasts = [c for c in worded if c.has_key("last")]  # Spanish names have two
        two_lasts = lasts if len({c.header for c in lasts}) == 2 else lasts[:1]
        if parts := [found[key] for key in order if key in found and key != "last"] + two_lasts:
            return parts
        loose = [c for c in worded if c.label.key == "player"]
        return (loose or self.keyed("player"))[:1]

    @cached_property
    def unheaded_names(self) -> list[Column]:
        """Columns that could be names by their content, the likeliest first."""
        found = [
            column
            for column in self.own_words
            if column.is_worded
            and not column.label.is_sure
            and not column.names_games
            and not (column.header and set(map(spelling, column.texts)) <= YES_AND_NO)
            and 2 * sum(map(is_like_a_name, column.texts)) > len(column.texts)
            and not (column.header.istitle() and all(map(str.islower, column.texts)))
        ]
        return sorted(found, key=lambda c: -len({t for t in c.texts if not has_digit(t)}))

    def weigh(self, columns: Sequence[Column], of_games: bool) -> dict[Column, Evidence]:
        """The case against each of `columns` being one player's totals, or one game's."""
        series = dict(zip(columns, games_among([c.header for c in columns]), strict=True))
        first_game = next((c.index for c in columns if series[c] and of_games), None)
        among_totals = any(column.looks_like_totals for column in columns)
        signs = {}
        for column in columns:
            if of_games and series[column] and not column.has_key("penalties"):
                signs[column] = Evidence(-10)
                continue
            sign = (
                by_pattern(column.values, among_totals, column is self.all[0])
                if column.values
                else Evidence(0)
            )
            sign = sign.plus(*self._by_header(column, of_games))
            if not of_games and self._stands_apart(column, columns):
                sign = sign.plus(5.5, "set apart from the players")
            if not of_games and _lies_far_below(column, columns):
                sign = max(sign, Evidence(4.5, "far below the others"))
            if first_game is not None:
                sign = sign.plus(8 if column.index < first_game else 4.5, "unlike the games")
            signs[column] = sign
        cases = {column: sign.plus(_STRAY) for column, sign in signs.items()}
        # From the left first, or a player would pass for the total less the others.
        for order, rules in ((columns, ALL_RULES), (columns[::-1], SUM_AND_MEAN)):
            kept: list[Column] = []
            for column in order:
                numbers = [other.numbers for other in kept[-_MOST_COMPARED:]]
                spans = (numbers[start:] for start in (0, 1, 2, -2) if numbers[start:][1:])
                running = (as_running_total(column.numbers, other) for other in numbers)
                case = max([by_arithmetic(column.numbers, spans, rules), *running])
                cases[column] = max(cases[column], case.plus(signs[column].bits))
                kept += [column] * (not cases[column].holds)
        for column in columns:
            if self.hints.keeps(self.tab, *self._names_of(column)):
                cases[column] = Evidence()
        return cases

    def is_among_scores(self, column: Column) -> bool:
        """Whatever else it holds, it has a total and stands between columns of them."""
        if not column.has_a_total or column.is_dated:
            return False
        at, scored = self.all.index(column), [c.looks_like_totals for c in self.all]
        is_kept = self.hints.keeps(self.tab, *self._names_of(column))
        return is_kept or (any(scored[:at]) and any(scored[at + 1 :]))

    def _stands_apart(self, column: Column, numeric: Sequence[Column]) -> bool:
        """Players stand side by side, and what follows "Winner" or "Kitty £" is about the night."""
        at = self.all.index(column)
        before = [n for n, c in enumerate(self.all[:at]) if c in numeric and not c.has_a_unit]
        run = next((n for n in before if n + 1 in before and n + 2 in before), None)
        return run is not None and any(c.is_worded or c.has_a_unit for c in self.all[run:at])

    def _by_header(self, column: Column, of_games: bool) -> Evidence:
        header, (key, is_sure, *_) = column.header, column.label
        if not header:
            return Evidence(9 * bool(self.block.header), "no header")
        summary = says_summary(header)
        signs = [Evidence(6.5 if summary == 8 else summary, "headed as a summary" * bool(summary))]
        is_an_occasion = of_games and key in ("game", "period") and not is_sure  # "Boxing Day"
        if (
            key
            and header[1:]
            and not is_an_occasion
            and key not in (*COLORS, "total", "player", "first", "last")
        ):
            signs.append(Evidence(20 if is_sure else 6.5, "its header"))
        if column.has_a_unit or not (of_games or is_like_a_name(header)):
            signs.append(Evidence(5.5 + 2.5 * column.has_a_unit, "its header"))
        return max(signs)

    def _names_of(self, column: Column) -> list[str]:
        names = [column.header, self.block.column_place(column.index)]
        # A bare letter is a column, unless it is a header too.
        letter = "" if self.block.turned else letters_of(self.block.columns[column.index])
        return names + [letter] * all(other.header.upper() != letter for other in self.all)

    def _take_reworded_rows(self) -> None:
        """ "Red numbers crossed" is a row in the company of the other colors."""
        times = Counter(column.label.key for column in self.all)
        if all(times[color] == 1 for color in COLORS):
            for column in self.all:
                key, is_sure, owner, _ = column.label
                if key in (*COLORS, "penalties") and times[key] == 1 and not is_sure:
                    column.label = Label(key, True, holds=label_of(f"{key} {owner}").holds)

    def _take_keys_as_names(self) -> None:
        """Ronda, Pen and G are people where the numbers under them are not what the key needs."""
        has_colors = len(self.keyed(*COLORS)) > 2
        for column in self.all if not has_colors else ():
            key, values = column.label.key, column.values
            initial = re.fullmatch(r"(\w)[\W_]+(\w+)", column.header)
            if key in COLORS and initial and initial[2].lower() in ("score", "played"):
                column.label = Label(label_of(initial[2]).key, owner=initial[1])
            elif column.label.is_sure and column.looks_like_totals and " " not in column.header:
                counts_on = {later - earlier for earlier, later in pairwise(values)} - {0} == {1}
                in_fives = all(value % 5 == 0 and abs(value) <= 20 for value in values)
                is_no_game = key == "game" and column is not self.all[0] and not counts_on
                if key == "date" or is_no_game or (key == "penalties" and not in_fives):
                    column.label = Label()

    def _apply_hints(self) -> None:
        for column in self.all:
            if key := self.hints.key_for(self.tab, *self._names_of(column)):
                holds = column.label.holds if column.label.key == key else None
                column.label, column.is_given = Label(key, True, holds=holds), True
        given = {column.label.key for column in self.all if column.is_given}
        given |= set(_NAME_PARTS) if given.intersection(_NAME_PARTS) else set()
        for column in self.all:
            if column.label.key in given and not column.is_given:
                column.label = Label("other", True)


_NAME_PARTS = ["first", "player", "infix", "last"]


def _lies_far_below(column: Column, numeric: Sequence[Column]) -> bool:
    """A young player loses often, but money or a head count loses every game by far."""
    others = [c for c in numeric[:_MOST_COMPARED] if c is not column and c.values]
    rivals = [c for c in others if median(c.values) > 2 * median(column.values or [0])]
    is_last = all(
        n < c.numbers.get(line, n + 1) for line, n in column.numbers.items() for c in rivals
    )
    return len(column.values) > 2 and len(rivals) > max(len(others) / 2, 1) and is_last


def _shows_columns(line: Line) -> bool:
    is_data = any(has_digit(text) for text in line.cells) and sum(map(bool, line.cells)) > 1
    return is_data and not any(says_summary(text) > 8 for text in line.cells[:3] if text)


def _labels(block: Block) -> Iterator[tuple[str, Label]]:
    owner = ""
    for index, header in enumerate(
        block.header.cells if block.header else [""] * len(block.columns)
    ):
        above = block.upper.cells[index] if block.upper else ""
        owner = (above or owner) if header else ""
        label = label_of(header or above)
        if owner and block.header and block.header.cells.count(header) > 1:
            yield f"{owner} {header}", label._replace(is_sure=False, owner=owner)
        else:
            yield header or above, label
