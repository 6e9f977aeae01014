"""Finding the lines that sum up others, whatever they are called."""

from collections import Counter
from collections.abc import Iterator

from qwixx_tools.reading.dates import names_a_day_or_month
from qwixx_tools.reading.derived import (
    SUM_AND_MEAN,
    Evidence,
    Numbers,
    by_arithmetic,
    is_small,
    may_be_total,
)
from qwixx_tools.reading.labels import label_of, names_a_game, names_money, says_summary
from qwixx_tools.reading.names import is_like_a_name
from qwixx_tools.reading.plans import doubt_about
from qwixx_tools.reading.tables.blocks import filled, is_a_results_file
from qwixx_tools.reading.tables.cells import has_digit, is_worded, number_in
from qwixx_tools.reading.tables.lines import SCORES, Lines, Verdict
from qwixx_tools.reading.vocabulary import ROW_KEYS

_NEAR_THE_END = 8  # lines
_LONGEST_SPAN = 400  # lines, except for those near the end
_MOST_WEIGHED = 3000  # lines in one block
_SUSPECT = 4  # bits


class SumLines:
    def __init__(self, lines: Lines) -> None:
        self.lines, self.layout, self.block = lines, lines.layout, lines.block
        self.columns = self.layout.score_columns
        self.listing = self._listing_columns()
        self.numbers = {n: self._numbers_on(n) for n in lines.scored}
        self.labeled = {n for n in lines.scored if self._has_a_games_label(n)}
        large = sum(max(numbers.values(), default=0) > 20 for numbers in self.numbers.values())
        self.among_totals = 2 * large > len(self.numbers)
        self.signs = {n: self._signs(n) for n in lines.scored}
        self.kept: list[int] = []
        self.since_break = self.since_summary = 0  # places in `kept`

    def mark(self) -> None:
        verdicts, scored, budget = self.lines.verdicts, self.lines.scored, _MOST_WEIGHED
        for place, n in enumerate(scored):
            if n and verdicts[n - 1].role not in ("score", "sum of others"):
                self.since_break = len(self.kept)
            sign = self.signs[n]
            case = Evidence().plus(sign, "labeled as a summary")
            closes = verdicts[n + 1 : n + 2] != [SCORES] or self.signs[n + 1] > _SUSPECT
            near_the_end = place >= len(scored) - _NEAR_THE_END
            is_likely = near_the_end or (budget > 0 and (sign > 0 or closes or not place))
            if is_likely and self._is_worth_checking(n, case):
                budget -= 1
                fewest = 1 if sign > _SUSPECT else 2
                spans = (span for span in self._spans(near_the_end) if len(span) >= fewest)
                found = by_arithmetic(
                    self.numbers[n], ([self.numbers[m] for m in s] for s in spans)
                )
                if not place:
                    below = [
                        self.numbers[m]
                        for m in scored[1:_LONGEST_SPAN]
                        if self.signs[m] <= _SUSPECT
                    ]
                    found = by_arithmetic(self.numbers[n], [below] * bool(below[1:]), SUM_AND_MEAN)
                case = max(case, found.plus(sign - (0 if closes else 3 if sign > 0 else 7)))
            if self._settle(n, case):
                self.since_summary = len(self.kept)
            else:
                self.kept.append(n)

    def _is_worth_checking(self, n: int, case: Evidence) -> bool:
        cells = (self.block.lines[n].cells[column.index] for column in self.columns)
        only_numbers = sum(map(has_digit, cells)) == len(self.numbers[n])
        at_best = self.signs[n] + 11 * len(self.numbers[n]) - 5.5
        return only_numbers and at_best > -1.25 and (case.in_doubt or not case.holds)

    def _spans(self, near_the_end: bool) -> Iterator[list[int]]:
        """The lines that a line may sum up."""
        first = 0 if near_the_end else max(len(self.kept) - _LONGEST_SPAN, 0)
        for start in {first, max(first, self.since_break), max(first, self.since_summary)}:
            yield self.kept[start:]
        # Those of the last game, or of the last player.
        for column in (*self.lines.labels, *self.layout.name_columns[:1]):
            span, label = [], ""
            for m in reversed(self.kept[-_LONGEST_SPAN:]):
                text = self.block.lines[m].cells[column.index]
                if label and text != label:
                    break
                span.append(m)
                label = text
            yield span

    def _numbers_on(self, n: int) -> Numbers:
        numbers = ((c.index, number_in(self.block.lines[n].cells[c.index])) for c in self.columns)
        return {
            index: number
            for index, number in numbers
            if number is not None and (index not in self.listing or number == int(number))
        }

    def _listing_columns(self) -> set[int]:
        """Where rows list their crosses, "7,8" is two boxes and no mean."""
        scores = (item for sheet in self.layout.sheets for item in sheet.scores.items())
        rows = [column for key, column in scores if key in ROW_KEYS]
        lists = any(has_digit(t) and number_in(t) is None for column in rows for t in column.texts)
        return {column.index for column in rows if lists}

    def _has_a_games_label(self, n: int) -> bool:
        texts = (self.block.lines[n].cells[column.index] for column in self.lines.sides)
        labels = (text for text in texts if text and not says_summary(text))
        return any(names_a_game(text) or names_a_day_or_month(text) for text in labels)

    def _signs(self, n: int) -> float:
        """What speaks for it, arithmetic aside."""
        bits = self._as_a_game(n) if self.layout.is_a_game_a_line else self._as_a_player(n)
        values = self.numbers[n].values()
        odd = 2 * sum(not may_be_total(value) for value in values) >= len(values) > 0
        return bits + 10 * (odd and len(self.numbers) > 2 and (bits > 0 or len(values) > 1))

    def _words_on(self, n: int) -> list[str]:
        texts = (self.block.lines[n].cells[column.index] for column in self.lines.sides)
        return [text for text in texts if text and not text.isdigit()]

    def _as_a_game(self, n: int) -> float:
        if n in self.labeled:
            return -12
        words, numbers = self._words_on(n), self.numbers[n]
        players = {sheet.player.lower() for sheet in self.layout.sheets}
        if len(numbers) == 1 < len(players) and words and words[0].lower() in players:
            return 20  # standings under the games
        bits = max(map(says_summary, words), default=0)
        if self.lines.sides and 2 * len(self.labeled) >= len(self.numbers):
            bits = max(bits, 9) + min(bits, 4) if words else 5  # unlike the dates or numbers above
        if self.among_totals and all(map(is_small, numbers.values())):
            bits += 2.5 * len(numbers) + 8 * self._counts_wins(n)
        return bits

    def _counts_wins(self, n: int) -> bool:
        games = (self.numbers[m] for m in self.lines.scored[:_LONGEST_SPAN] if m < n)
        wins = Counter(max(game, key=game.__getitem__) for game in games if game)
        # Lines of sums may stand among the games.
        return bool(wins) and all(0 <= wins[key] - won <= 1 for key, won in self.numbers[n].items())

    def _as_a_player(self, n: int) -> float:
        name, times = self.lines.names[n], self.lines.times
        if not name:
            return max(map(says_summary, self._words_on(n)), default=0) + 7 * (len(times) > 1)
        games = (self.block.lines[n].cells[column.index] for column in self.lines.labels)
        if any(says_summary(text) > 8 for text in games if text):
            return 20
        if names_money(name):
            return 9.5
        if is_a_results_file(self.block) and n in self.labeled and says_summary(name) < 20:
            return -12  # a seat, however its name was mangled
        is_a_header = bool(name[1:]) and label_of(name)[:2] in (("player", True), ("other", True))
        if n not in self.labeled and 3 * len(self.labeled) > 2 * len(self.numbers):
            games = (self.block.lines[n].cells[column.index] for column in self.lines.labels)
            if any(map(is_worded, games)):
                return 8  # unlike the numbers or dates of the other games
        bits = says_summary(name) + 8 * (
            is_a_header or not (is_like_a_name(name) or name.isdigit())
        )
        # Names recur, and one in the midst of others stands where they do.
        amid = self.lines.verdicts[n + 1 : n + 2] == [SCORES] and n != self.lines.scored[0]
        return bits - 8 * (times[name.lower()] > 1 and bits < 8) - 2 * (amid and bits == 8)

    def _settle(self, n: int, case: Evidence) -> bool:
        if not (case.holds or case.in_doubt):
            return False
        line, hints, tab = self.block.lines[n], self.lines.columns.hints, self.block.grid.tab
        place, doubt = self.block.line_place(line), None
        if hints.keeps(tab, place, *self.lines.labels_on(line)):
            return False
        if case.in_doubt:
            named = f'{self.block.in_tab(place)} "{" ".join(filled(line))[:30]}"'
            doubt = doubt_about(named, hints.item(place, tab), None if case.holds else "scores")
        role = Verdict("sum of others", case.why) if case.holds else SCORES
        self.lines.verdicts[n] = role._replace(doubt=doubt)
        return case.holds
