"""What each line of a block is: scores, a heading, or nothing of use."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.problems import Problem
from qwixx_tools.reading.dates import names_a_day_or_month
from qwixx_tools.reading.labels import games_among, heads_a_summary, names_a_game, numbered
from qwixx_tools.reading.plans import Role
from qwixx_tools.reading.tables.blocks import filled, is_a_results_file
from qwixx_tools.reading.tables.cells import has_digit, number_in
from qwixx_tools.reading.tables.columns import Column, Columns
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.tables.layouts import Layout
from qwixx_tools.reading.vocabulary import ROW_KEYS


class Verdict(NamedTuple):
    role: Role | None  # None for an empty line
    detail: str = ""
    doubt: Problem | None = None


EMPTY, SCORES, HEADING = Verdict(None), Verdict("score"), Verdict("title")


def has_scores_in(line: Line, scores: dict[str, Column]) -> bool:
    """Someone who sat out has blanks, dashes or words, and at most a formula's 0 as a total."""
    if scores.keys().isdisjoint(ROW_KEYS):
        return "total" in scores and has_digit(line.cells[scores["total"].index])
    texts = {key: line.cells[column.index] for key, column in scores.items()}
    marks = texts.get("penalties", "")
    is_marked = bool(marks) and not marks.lower().strip("x✗❌ ")
    return is_marked or any(has_digit(t) for key, t in texts.items() if (key, t) != ("total", "0"))


class Lines:
    def __init__(self, columns: Columns, layout: Layout, labels: Sequence[Column]) -> None:
        """`labels` are the columns that tell games apart."""
        self.columns, self.layout, self.labels = columns, layout, labels
        self.block, self.lines = columns.block, columns.block.lines
        first = min(column.index for column in layout.score_columns)
        self.sides = [c for c in columns.all if c.index < first or c in labels]
        self.verdicts = [self._at_first_sight(line) for line in self.lines]
        self.scored = [n for n, verdict in enumerate(self.verdicts) if verdict is SCORES]
        self.names = [self._name_on(line) for line in self.lines]
        self._fill_in_names()
        self.times = Counter(self.names[n].lower() for n in self.scored)
        self._find_headings()

    def _at_first_sight(self, line: Line) -> Verdict:
        texts, block, hints = filled(line), self.block, self.columns.hints
        if not any(text.strip("-–—=_") for text in texts):
            return EMPTY
        if hints.ignores_any and hints.ignores(block.grid.tab, *self.labels_on(line)):
            return Verdict("ignored")
        if block.header and line.cells == block.header.cells:
            return Verdict("header")
        if line.cells[0].startswith("# ") and has_digit("".join(line.cells[1:])):
            return Verdict("unused", "a comment")
        packed = any(has_digit(line.cells[column.index]) for column in self.layout.packed)
        scores = packed or any(self.has_scores(line, sheet.scores) for sheet in self.layout.sheets)
        # A heading may stand in a column of scores: "Game 2".
        if scores and (texts[1:] or number_in(texts[0]) is not None or not names_a_game(texts[0])):
            return SCORES
        return Verdict("unused", "no score")

    def has_scores(self, line: Line, scores: dict[str, Column]) -> bool:
        """A lone 0 is a score where --keep says so, or beside the rest of its table's results."""
        if has_scores_in(line, scores):
            return True
        if "total" not in scores or line.cells[scores["total"].index] != "0":
            return False
        table = (other for other in self.lines if other.cells[:2] == line.cells[:2])
        is_played = is_a_results_file(self.block) and any(has_scores_in(x, scores) for x in table)
        return self.columns.hints.keeps(self.block.grid.tab, f"line {line.number}") or is_played

    def labels_on(self, line: Line) -> list[str]:
        return [line.cells[column.index] for column in self.sides if not column.is_numeric]

    def _name_on(self, line: Line) -> str:
        names = self.layout.sheets[0].names if self.layout.sheets else ()
        return " ".join(filter(None, (line.cells[column.index] for column in names)))

    def _fill_in_names(self) -> None:
        """In a table sorted by player, a name may stand only on the first of its lines."""
        given = [name for name in self.names if name]
        blank = [n for n in self.scored if not self.names[n]]
        if self.layout.is_a_game_a_line or not given or len(set(given)) < len(given):
            return

        def label(n: int) -> tuple[str, ...]:
            return tuple(self.lines[n].cells[column.index] for column in self.labels)

        filled_in, name, seen = {}, "", set()
        for n, own in enumerate(self.names):
            name = own or name
            if self.verdicts[n] is SCORES and name:
                if not own and (name, label(n)) not in seen and any(label(n)):
                    filled_in[n] = name
                seen.add((name, label(n)))
        if filled_in and 2 * len(filled_in) > len(blank):
            for n, name in filled_in.items():
                self.names[n] = name
                if self.verdicts[n - 1].detail == "no score" and self.names[n - 1] == name:
                    self.verdicts[n - 1] = Verdict("name")

    def _find_headings(self) -> None:
        """A line of words alone heads those under it, unless it is somebody who sat out."""
        lone = [n for n, verdict in enumerate(self.verdicts) if verdict.detail == "no score"]
        opening = {
            n
            for n in lone
            if (not n or self.verdicts[n - 1] is EMPTY)
            and n < max(self.scored[-1:], default=0)
            and not self.times[self.names[n].lower()]
        }
        # "Division 1" and "Division 2" are no two players who both sat out.
        texts = [filled(self.lines[n])[0] for n in lone]
        for n, text, in_a_series in zip(lone, texts, games_among(texts), strict=True):
            if in_a_series and numbered(text) and self.verdicts[n + 1 : n + 2] == [SCORES]:
                opening.add(n)
        for n in lone:
            line = self.lines[n]
            text, *more = filled(line)
            if all(any(line.cells[c.index] == t for c in self.labels) for t in (text, *more)):
                if heads_a_summary(text):
                    self.verdicts[n] = HEADING
                elif not self.layout.is_a_game_a_line:
                    self.verdicts[n] = Verdict("setting")
            elif not more and self._is_heading(n, text, n in opening and len(opening) > 1):
                self.verdicts[n] = HEADING

    def _is_heading(self, n: int, text: str, is_one_of_several: bool) -> bool:
        if self.times[text.lower()]:
            return False
        by_words = names_a_game(text) or text.endswith(":") or heads_a_summary(text)
        is_weekday = names_a_day_or_month(text) and len(text) > 5  # and not May or April
        over_a_header = next(filter(any, self.verdicts[n + 1 : n + 4]), EMPTY).role == "header"
        return by_words or is_weekday or over_a_header or is_one_of_several
