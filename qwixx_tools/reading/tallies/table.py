"""Finding the table of sums in a grid, and reading its lines."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.labels import heads_a_summary
from qwixx_tools.reading.plans import Part, Role
from qwixx_tools.reading.tables.accounting import head_parts, line_part
from qwixx_tools.reading.tables.blocks import Block, filled
from qwixx_tools.reading.tables.cells import checked, number_in
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line, letters_of
from qwixx_tools.reading.vocabulary import spelling
from qwixx_tools.text import tidy

_MOST_ROLLS = 100_000  # in one cell
_HIGHEST_SUM = 16  # of any edition's dice
_A_SUM = re.compile(r"[^0-9]{0,60}?([0-9]{1,2})(?:\.0)?[^0-9]{0,30}")
_STROKES = re.compile(r"[|/\\Il ]+")
_GROUPS = re.compile("gr[ou]|team|table|tisch|tafel|equip")
_NOT_ROLLED = re.compile(
    r"\b(?:predict(?:ed|ions?)?|guess(?:es|ed)?|think|estimated?s?|expect(?:ed)?|theor\w+|ways"
    r"|percent\w*|probability|differences?|cumulative|example|beispiel|vorhersage|schatzung|erwartet|prozent"
    r"|voorspelling|verwacht|prevision|attendus?|prediccion|esperados?)\b"
)


class Group(NamedTuple):
    name: str
    counts: dict[int, int]
    part: Part
    is_kept: bool  # by --keep
    stated: float | None  # its own total


def table_in(grid: Grid, columns: list[int], sums: range, hints: Hints) -> "SumTable | None":
    """With the sums across the top, or down the side."""
    lines = [Line(line.number, [line.cell(n) for n in columns]) for line in grid.lines]
    turned = [Line(n, [line.cell(n) for line in grid.lines]) for n in columns]
    blocks = [
        Block(grid, columns, lines=lines),
        Block(grid, [line.number for line in lines], lines=turned, turned=True),
    ]
    found = [(block, places) for block in blocks if (places := _take_header(block, sums))]
    # Twelve numbered groups look like the sums too, but have a 1 among them.
    best = min(found, key=lambda one: len(one[1]), default=None)
    return SumTable(*best, sums, hints) if best else None


def _take_header(block: Block, sums: range) -> dict[int, int] | None:
    """Where each sum stands."""
    for at, line in enumerate(block.lines[:HEADER_WITHIN]):
        matches = ((n, _A_SUM.fullmatch(text)) for n, text in enumerate(line.cells))
        places = [(int(match[1]), n) for n, match in matches if match]
        # The corner may say "Period 3", which comes before the real 3.
        places = (
            places[1:] if places[:1] and places[0][1] == 0 < len(places) - len(sums) else places
        )
        has_all = Counter(number for number, _ in places if number in sums) == Counter(sums)
        if has_all and max(places)[0] <= max(_HIGHEST_SUM, sums[-1]):
            titles = [line for line in block.lines[:at] if any(line.cells)]
            block.titles, block.header, block.lines = titles, line, block.lines[at + 1 :]
            return dict(places)
    return None


class SumTable:
    """`parts` gathers what is no group's line."""

    def __init__(self, block: Block, places: Mapping[int, int], sums: range, hints: Hints) -> None:
        assert block.header
        self.block, self.places, self.sums, self.hints = block, places, sums, hints
        self.header, self.tab = block.header.cells, block.grid.tab
        self.parts = [*head_parts(block, "a count for each sum")][-1 if block.turned else 0 :]
        self.others = [
            n
            for n, header in enumerate(self.header)
            if n not in places.values()
            and not hints.ignores(self.tab, header)
            and any(line.cells[n] for line in block.lines)
        ]
        before = [n for n in self.others if n < min(places.values())]
        given = [n for n in self.others if hints.key_for(self.tab, *self._names_of(n))]
        headed = [n for n in self.others if _GROUPS.search(spelling(self.header[n]))]
        self.label = next(iter(given or headed or before), None)
        totals = (n for n in self.others if n != self.label and heads_a_summary(self.header[n]))
        self.total = next(totals, None)

    def groups(self) -> Iterator[Group]:
        for n in self.others:
            if n not in (self.label, self.total):
                place = self.block.in_tab(self.block.column_place(n))
                self.parts.append(Part(place, self.header[n], "unused"))
        name, headings = "", self._headings()
        heading = headings.get(self.block.header.number if self.block.header else 0)
        for line in self.block.lines:
            heading = headings.get(line.number, heading)
            own = tidy(line.cells[self.label]) if self.label is not None else ""
            # A group with a line of predictions may be named on that line alone.
            name = own or (name if self._other_words(line) else "")
            is_kept = self.hints.keeps(self.tab, self.block.line_place(line), own)
            if verdict := self._passed_over(line, name, is_kept):
                self.parts += [line_part(self.block, line, *verdict)] * any(line.cells)
                continue
            stated = None if self.total is None else number_in(line.cells[self.total])
            part = line_part(self.block, line, "score")
            yield Group(heading or name, self._counts(line), part, is_kept, stated)

    def _headings(self) -> dict[int, str]:
        """Where each group has a copy of one small table, by the line on which a copy starts."""
        block = self.block
        lines = [*block.titles, *filter(None, [block.header]), *block.lines]
        starts = [n for n, line in enumerate(lines) if line.cells == self.header]
        firsts = {tuple(self._other_words(line)) for n in starts for line in lines[n + 1 : n + 2]}
        above = {lines[n].number: filled(lines[n - 1]) if n else [] for n in starts}
        are_copies = len(starts) > 1 == len(firsts) and all(len(t) == 1 for t in above.values())
        return {number: tidy(texts[0]) for number, texts in above.items() if are_copies}

    def _names_of(self, index: int) -> list[str]:
        place = self.block.column_place(index)
        return [self.header[index], place, letters_of(self.block.columns[index])]

    def _other_words(self, line: Line) -> list[str]:
        cells = (line.cells[n] for n in self.others if n < min(self.places.values()))
        return [text for text in cells if any(map(str.isalpha, text))]

    def _passed_over(self, line: Line, name: str, is_kept: bool) -> tuple[Role, str] | None:
        cells = {number: line.cells[n] for number, n in self.places.items()}
        numbers = {number: number_in(text) or 0 for number, text in cells.items()}
        if all(text == self.header[self.places[n]] for n, text in cells.items()):
            return "header", ""
        if self.hints.ignores(self.tab, name):
            return "ignored", ""
        if not any(text.strip("0-–—") for text in cells.values()):
            return "unused", "no rolls"
        words = spelling(" ".join(self._other_words(line)))
        has_shares = sum(bool(numbers[n] % 1) or "%" in text for n, text in cells.items()) > 2
        if not is_kept and (has_shares or _NOT_ROLLED.search(words) or "%" in name):
            return "unused", "not counts of rolls"
        return None

    def _counts(self, line: Line) -> dict[int, int]:
        last = max(self.places.values())
        if not self.block.turned:
            typed = next(one for one in self.block.grid.lines if one.number == line.number)
            # Nothing shows which count is missing from a short line.
            if len(typed.cells) <= self.block.columns[last]:
                raise InputError(Problem("short_line", sums=len(self.sums)), None, line.number)
        counts = {number: self._count(line, n) for number, n in self.places.items()}
        for number, count in counts.items():
            if count and number not in self.sums:
                raise self._in_cell(line, self.places[number], Problem("no_such_sum", sum=number))
        # A number beyond the last sum is the line's total, or else it has one count too many.
        is_headless = last + 1 in self.others and not self.header[last + 1]
        if is_headless and number_in(line.cells[last + 1]) not in (None, sum(counts.values())):
            raise self._in_cell(line, last + 1, Problem("extra_count"))
        return {number: counts[number] for number in self.sums}

    def _count(self, line: Line, index: int) -> int:
        try:
            text = checked("", line.cells[index])
        except InputError as error:
            raise self._in_cell(line, index, error.found) from None
        if not text.strip("-–—"):
            return 0
        if _STROKES.fullmatch(text):
            return len(text.replace(" ", ""))
        number = number_in(text)
        if number is None or number % 1 or not 0 <= number <= _MOST_ROLLS:
            raise self._in_cell(line, index, Problem("not_a_count", text=text))
        return int(number)

    def _in_cell(self, line: Line, index: int, problem: Problem) -> InputError:
        placed = Problem("in_cell", cell=self.block.address(line, index), problem=problem)
        return InputError(placed, None, self.block.line_number(line, index))
