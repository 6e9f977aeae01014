"""The lines of a transcript together, for those that can be told only by their neighbors."""

from qwixx_tools.problems import Problem
from qwixx_tools.reading.derived import is_small
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.plans import doubt_about
from qwixx_tools.reading.transcripts.lines import TextLine
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.text import quote

_NO_LINE = TextLine(0, "", after_gap=True)


class Passage:
    def __init__(self, lines: list[TextLine], hints: Hints, at_top: bool) -> None:
        """`at_top` says that no score stands above these lines."""
        self.lines = [line for line in lines if line.role == "score"]
        self.hints, self.at_top = hints, at_top
        numbers: dict[str, set[int]] = {}  # by the word that they follow
        for line in self.lines:
            for pair in line.pairs:
                numbers.setdefault(pair.name, set()).add(pair.total)
        self._spans = {word: (min(seen), max(seen), len(seen)) for word, seen in numbers.items()}
        self.has_rows = not at_top or self._has_rows()
        self.has_bare_names = any(line.has_bare_name for line in self.lines)

    def above(self, index: int) -> TextLine:
        return self.lines[index - 1] if index else _NO_LINE

    def below(self, index: int) -> TextLine:
        return self.lines[index + 1] if index + 1 < len(self.lines) else _NO_LINE

    def counts_up(self, word: str) -> bool:
        """As the numbers of games and tables do."""
        least, most, count = self._spans[word]
        return count > 1 and 2 * (most - least) < 3 * (count - 1)

    def has_totals(self, word: str, beyond: int = 16) -> bool:
        """Whether the word stands somewhere with a number that only a player would have."""
        return self._spans[word][1] > beyond and not self.counts_up(word)

    def is_kept(self, line: TextLine) -> bool:
        return self.hints.keeps(None, f"line {line.number}")

    def doubt(self, line: TextLine, is_a_total: bool) -> Problem | None:
        place = f"line {line.number}"
        if self.is_kept(line):
            return None
        taken_for = "a player's total" if is_a_total else None
        return doubt_about(f"{place} {quote(line.text)}", self.hints.item(place), taken_for)

    def _has_rows(self) -> bool:
        """ "Red 62" alone may be a player."""
        for line in self.lines:
            is_a_row = any(each.key.name in ROW_KEYS and each.value for each in line.statements)
            is_a_player = line.pairs and (
                self.has_totals(line.pairs[0].name) or not is_small(line.pairs[0].total)
            )
            if is_a_row and (not is_a_player or line.text.islower()):
                return True
        return len({line.key for line in self.lines if line.has_score}.intersection(ROW_KEYS)) > 2
