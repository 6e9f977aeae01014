"""Finding the players: a word that stands where its neighbors have names is a name."""

import re
from collections import Counter

from qwixx_tools.reading.dates import names_a_day_or_month
from qwixx_tools.reading.derived import is_small, may_be_total
from qwixx_tools.reading.editions_named import mentions_qwixx
from qwixx_tools.reading.labels import label_of, names_a_game
from qwixx_tools.reading.transcripts.lines import TextLine, parsed, sheet_in_numbers
from qwixx_tools.reading.transcripts.passage import Passage
from qwixx_tools.reading.transcripts.statements import Statement, may_be_name, name_statement
from qwixx_tools.reading.values import as_penalty_points
from qwixx_tools.reading.vocabulary import KEYS, SCORE_KEYS, near_key
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.triangular import are_counts, are_points


def find_players(passage: Passage) -> None:
    _take_keys_as_names(passage)
    if not passage.has_rows:
        _take_bare_numbers(passage)
        _take_totals_as_headings(passage)
    else:
        _take_numbers_among_keys(passage)
    _take_names_above_rows(passage)
    _Pairs(passage).settle()


def _take_keys_as_names(passage: Passage) -> None:
    """ "Ronda: total 70" and "Red: blue 12", among sheets that each open with a name."""
    for line in passage.lines if passage.has_bare_names else ():
        word, colon, rest = line.text.partition(":")
        if not colon or not word.istitle() or line.key in (None, "player"):
            continue
        _, *scores = parsed(0, f"Somebody:{rest}", False).statements or [name_statement("")]
        after_empty_row = line.key in SCORE_KEYS and any(each.spelled_out for each in scores)
        is_heading = word == "Game" or names_a_game(word)
        if scores and scores[0].key.name in SCORE_KEYS and not (after_empty_row or is_heading):
            line.statements, line.pairs = [name_statement(word), *scores], ()


def _take_bare_numbers(passage: Passage) -> None:
    """A whole sheet after a name, or a total under one."""
    for index, line in enumerate(passage.lines):
        if line.statements or line.pairs:
            continue
        if sheet := sheet_in_numbers(line.text):
            rows = [int(each.value) for each in sheet[1 : 1 + len(COLORS)]]
            line.statements = sheet if are_counts(rows) or are_points(rows) else ()
        elif re.fullmatch("-?[0-9]{1,3}", line.text) and may_be_name(passage.above(index).text):
            line.statements = [Statement(KEYS["total"], line.text, "", True)]


def _take_numbers_among_keys(passage: Passage) -> None:
    """Where a list of "Ann 4 3 8 7 2" stands apart, and so cannot be a sheet's mistyped rows."""
    found = {}
    for index, line in enumerate(passage.lines):
        sheet = None if line.statements or line.pairs else sheet_in_numbers(line.text)
        above, below = passage.above(index), passage.below(index)
        in_a_sheet = not line.after_gap and above.key in ("player", *SCORE_KEYS)
        in_a_sheet |= not (index or line.after_gap or passage.at_top) or below.key in SCORE_KEYS
        if sheet and not in_a_sheet and not near_key(sheet[0].value, 0.8):
            found[index] = sheet
    rows = [int(each.value) for sheet in found.values() for each in sheet[1 : 1 + len(COLORS)]]
    if (in_counts := are_counts(rows)) != are_points(rows):
        for index, sheet in found.items():
            passage.lines[index].statements = [_in_unit(each, in_counts) for each in sheet]


def _in_unit(statement: Statement, is_a_count: bool) -> Statement:
    key, value = statement.key.name, statement.value
    if key in COLORS:
        value += "x" if is_a_count else " points"
    elif key == "penalties" and not is_a_count:
        value = str(as_penalty_points(value))
    return statement._replace(value=value)


def _take_totals_as_headings(passage: Passage) -> None:
    """The word "Total" alone, over a list of names and numbers."""
    for index, line in enumerate(passage.lines):
        is_bare = line.key == "total" and not any(each.value for each in line.statements)
        if is_bare and passage.below(index).pairs:
            line.statements = ()


def _take_names_above_rows(passage: Passage) -> None:
    """One such line may be a title, but when the next sheet has one too, they are names."""
    found: list[tuple[TextLine, list[Statement]]] = []
    opening = None
    for index, line in enumerate(passage.lines):
        below = passage.below(index)
        may_be_player = below.pairs and passage.has_bare_names and not passage.has_rows
        if below.key not in SCORE_KEYS or not below.has_score or may_be_player:
            continue
        if (below.after_gap and index and not line.after_gap) or not (head := _as_name(line)):
            continue
        # A stray word inside a sheet must not split it: the next sheet starts like the first.
        if opening in (None, below.key) or (line.after_gap and not line.statements):
            opening = opening or below.key
            found.append((line, head))
    beside_others = any(line.key == "player" and line.has_bare_name for line in passage.lines)
    if any(not line.statements for line, _ in found) and (found[1:] or beside_others):
        for line, head in found:
            line.statements, line.pairs = head, ()


def _as_name(line: TextLine) -> list[Statement] | None:
    if line.heading or line.statements[1:] or line.pairs[1:]:
        return None
    if line.pairs and not line.statements and not names_a_game(line.text):
        pair = line.pairs[0]
        if is_small(pair.total) and not pair.between:
            return [name_statement(line.text)]  # the second Ann
        return [name_statement(pair.name), Statement(KEYS["total"], str(pair.total), "", True)]
    if line.statements and (
        line.statements[0].value or line.key == "player" or line.text.islower()
    ):
        return None
    name = may_be_name(line.text)
    if line.sender and (not name or not name.istitle()):
        name = line.sender
    return [name_statement(name)] if name else None


def _form(line: TextLine) -> tuple[bool, bool, bool]:
    """Whether it has several players, a rank in front, and a word after the number."""
    text = line.text.rstrip(".! ")
    return bool(line.pairs[1:]), text[:1].isdigit(), text[-1:].isalpha()


class _Pairs:
    """A word and a number: somebody's total, or else a key's value or a heading."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        pairs = [pair for line in passage.lines for pair in line.pairs]
        self.verbs = Counter(pair.verb for pair in pairs)
        self.small = sum(is_small(pair.total) for pair in pairs)
        self.count = len(pairs)
        self.names = Counter(pair.name for pair in pairs)
        self.forms = Counter(_form(line) for line in passage.lines if line.pairs)

    def settle(self) -> None:
        for index, line in enumerate(self.passage.lines):
            if not line.pairs:
                continue
            if not self._is_a_total(index, line):
                line.pairs = ()
                continue
            line.statements, verb = (), line.pairs[0].verb
            if not line.pairs[1:] and ((verb and self.verbs[verb] < 2) or self._is_odd(line)):
                line.doubt = self.passage.doubt(line, is_a_total=True)

    def _is_odd(self, line: TextLine) -> bool:
        """A word that never returns, on a line that is not written as the players' are."""
        ((_, usual),) = self.forms.most_common(1)
        has_a_habit = usual > max(3, 0.7 * self.forms.total())
        return (
            has_a_habit and self.forms[_form(line)] < usual and self.names[line.pairs[0].name] < 2
        )

    def _is_a_total(self, index: int, line: TextLine) -> bool:
        passage, pair = self.passage, line.pairs[0]
        if line.statements:
            return (
                not passage.has_rows and passage.has_bare_names and self._is_no_value(index, line)
            )
        if line.pairs[1:] or line.heading or pair.is_keyed or passage.is_kept(line):
            return True
        if self._is_heading(index, line):
            return False
        if not passage.has_rows:
            return self.count > 1 or not near_key(pair.name, 0.9)
        # Among rows it may be a misspelled key, unless every sheet around it is one line.
        beside = [
            other for other in (passage.above(index), passage.below(index)) if other.has_score
        ]
        beside = [other for other in beside if other.key != "game"]  # "Game 2" looks like a score
        apart = bool(beside) and all(other.has_bare_name for other in beside)
        return apart and not is_small(pair.total) and not near_key(pair.name, 0.8)

    def _is_no_value(self, index: int, line: TextLine) -> bool:
        """Of a key."""
        pair, above = line.pairs[0], self.passage.above(index)
        if line.key == "game":
            is_english = pair.name.lower() in ("game", "round")
            return not is_english and self.passage.has_totals(pair.name, beyond=12)
        if line.key == "total":
            return above.has_score and above.has_bare_name  # perhaps of all the players
        if line.key == "penalties":
            return pair.total > 4 and len(pair.name) < 4 and pair.name[0].isupper()
        return line.key not in ("player", "edition") and may_be_total(pair.total)

    def _is_heading(self, index: int, line: TextLine) -> bool:
        pair, below, label = line.pairs[0], self.passage.below(index), label_of(line.pairs[0].name)
        if pair.total > 1000 or mentions_qwixx(pair.name):
            return True
        if label.is_sure and pair.name[1:] and label.key in ("other", "table", "period", "player"):
            return True
        if self.passage.has_totals(pair.name, beyond=31):
            return False
        if pair.between or (index and not below.has_score and not below.statements):
            return False
        opens = line.after_gap or not self.passage.above(index).has_score
        is_day = names_a_game(line.text) or names_a_day_or_month(pair.name)
        if (is_small(pair.total) and self.passage.counts_up(pair.name)) or (
            is_day and opens and pair.total < 32
        ):
            return True
        if not opens or not is_small(pair.total) or self.small == self.count > 1:
            return False
        if self.count == 1:
            return below.has_score or bool(below.statements)
        # Alone, a small number may be a very bad game.
        is_unlike = below.after_gap or not below.pairs or bool(below.pairs[0].between)
        line.doubt = self.passage.doubt(line, is_a_total=not is_unlike)
        return is_unlike
