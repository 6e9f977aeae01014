"""A reading of a table of games, proposed from its header's words and what its cells hold.

It may be wrong. `checks` says whether it has to be shown.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

from qwixx_tools.reading.labels import editions_in, mentions_qwixx, names_a_game
from qwixx_tools.reading.options import Cells
from qwixx_tools.reading.settings import Setting, Settings, Shape
from qwixx_tools.reading.sums import is_sum_or_mean, says_sum
from qwixx_tools.reading.tables.cells import has_digit, number_in
from qwixx_tools.reading.tables.table import SAMPLE, Column, Table
from qwixx_tools.reading.transcripts.totals import totals_in
from qwixx_tools.reading.vocabulary import ROW_KEYS, SCORE_KEYS, is_word, key_of, near_key, says
from qwixx_tools.rules.boxes import COLORS

NAME_ROLES = ("player", "first", "infix", "last")
LABEL_ROLES = ("date", "game", "table")
SHEET_A_LINE = ("line-a-sheet", "block-a-game", "column-a-sheet")


class Role(NamedTuple):
    name: str = ""  # empty for a column that is left out
    owner: str = ""  # the player or the game whose column it is
    holds: Cells | None = None
    is_guess: bool = False  # no word of its header says so


class Reading(NamedTuple):
    """With its table, it says all that there is to know about how to read it."""

    shape: Shape
    roles: Sequence[Role]

    def columns(self, *names: str) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role.name in names]


def propose(table: Table, settings: Settings) -> Reading:
    proposal = _Proposal(table)
    said = cast(Shape | None, settings.value("shape", table.tab))
    if said in (None, "line-a-game"):
        proposal.pair_names_with_totals()
    proposal.find_names_or_labels(said)
    shape = said or proposal.shape()
    if shape in SHEET_A_LINE:
        proposal.keep_one_of_each()
    elif shape != "line-a-game":
        proposal.give_owners(is_by_player=shape == "column-a-player")
    return Reading(shape, [proposal.roles[column] for column in table.columns])


def sums_up(table: Table, column: Column, parts: Sequence[int]) -> bool:
    """Whether each of its numbers is the sum or the mean of those in the columns `parts`."""
    for line in table.lines[:SAMPLE]:
        numbers = [n for part in parts if (n := number_in(line.cells[part])) is not None]
        own = number_in(line.cells[column.index])
        if numbers and own is not None and not is_sum_or_mean(own, numbers):
            return False
    return len(parts) > 1


def _as_said(column: Column, said: Setting) -> Role:
    kind, owner, holds = column.label
    if said.option == "ignore":
        return Role()
    name, _, given_owner = said.role.partition(":")
    if not name:
        name = kind if kind in SCORE_KEYS else "total"
    owner = given_owner or (owner if name == kind or kind == "game" else "")
    return Role("table" if name == "group" else name, owner, holds)


def _by_header(column: Column) -> Role:
    kind, owner, holds = column.label
    texts = column.sample if column.content == "text" else ()
    if column.content == "date" and kind in ("", "game", *NAME_ROLES):
        return Role("date")
    if kind == "game" and has_digit(owner):
        return Role() if texts else Role("total", owner)
    if kind in NAME_ROLES:
        if 2 * sum(says(text, "game", "period") and has_digit(text) for text in texts) > len(texts):
            return Role("game")
        is_about_others = column.index > 1 and owner and not has_digit(owner)  # "Who won"
        return Role() if column.content == "number" or is_about_others else Role(kind, owner)
    if kind in ("total", "") and texts and all(len(totals_in(text)) > 1 for text in texts):
        return Role("scores")
    if kind == "total" and texts and not any(map(has_digit, texts)):
        return Role()  # a result in words
    if kind in (*SCORE_KEYS, *LABEL_ROLES, "edition", "rules"):
        return Role(kind, owner, holds)
    if texts and not kind and all(map(editions_in, texts)):
        return Role("edition")
    if any(mentions_qwixx(text) and editions_in(text) for text in texts):
        return Role("game")
    return Role()


class _Proposal:
    def __init__(self, table: Table) -> None:
        self.table = table
        used = [column for column in table.columns if column.content or column.header]
        # Whatever stands beyond an empty column is most likely another table.
        self.columns = [one for n, one in enumerate(used) if one.index - used[0].index == n]
        if len(self.columns) < 2:
            self.columns = used
        has_rows = len({column.label.kind for column in used} & set(COLORS)) > 1
        self.roles = dict.fromkeys(table.columns, Role())
        for column in used:
            # "B" and "Mr Green" are rows only beside other rows.
            may_be_a_name = len(column.header) == 1 or (
                column.label.kind in COLORS and column.label.owner
            )
            if column.said:
                self.roles[column] = _as_said(column, column.said)
            elif column in self.columns and (has_rows or not may_be_a_name):
                self.roles[column] = _by_header(column)

    def having(self, *names: str) -> list[Column]:
        return [column for column, role in self.roles.items() if role.name in names]

    def free(self, *contents: str) -> list[Column]:
        """Those of which nothing says what they hold."""
        return [
            column
            for column in self.columns
            if column.content in contents
            and not (self.roles[column].name or column.said)
            and column.label.kind not in ("no_score", "other", "sum")
        ]

    def pair_names_with_totals(self) -> None:
        """Each of several totals may have its player's name in the column before it."""
        before = [self.table.columns[column.index - 1] for column in self.having("total")]
        if len(before) > 1 and all(one.content == "text" and not one.said for one in before):
            for column in before:
                if self.roles[column].name != "player":
                    self.roles[column] = Role("player", is_guess=True)

    def find_names_or_labels(self, shape: Shape | None) -> None:
        """In a column of text whose header says nothing."""
        texts = self.free("text")
        if self.having(*NAME_ROLES) or not texts:
            return
        column = texts[0]
        is_first = all(
            one.label.kind == "no_score" for one in self.columns if one.index < column.index
        )
        has_scores = bool(self.having(*SCORE_KEYS))
        are_labels = 2 * sum(map(names_a_game, column.sample)) > len(column.sample)
        # A table often has nothing in its corner, and a pad anything.
        is_guess = not is_first or not self.table.head or bool(column.header)
        if shape == "column-a-player" or (shape is None and are_labels and not has_scores):
            if is_first:
                self.roles[column] = Role("game", is_guess=is_guess)
        elif is_first or has_scores or not self.table.head:
            self.roles[column] = Role("player", is_guess=is_guess and not self.table.is_turned)

    def shape(self) -> Shape:
        totals, free = self.having("total"), self.free("number")
        owners = [self.roles[column].owner for column in totals]
        if self.table.is_turned:
            return "column-a-sheet"
        if self.having("scores") or (len(self.having("player")) > 1 and len(totals) > 1):
            return "line-a-game"
        if self.having(*ROW_KEYS):
            return "line-a-sheet"
        if not self.having(*NAME_ROLES):
            is_one_total = owners == [""] and (not free or bool(totals[0].label.kind))
            return "line-a-sheet" if is_one_total and len(free) < 2 else "column-a-player"
        headers = {column.header for column in totals}
        has_games = any(has_digit(owner) and names_a_game(owner) for owner in owners)
        has_twins = len(headers) < len(totals)
        has_only_their_sum = all(map(says_sum, headers)) and len(free) > 1
        return "column-a-game" if has_games or has_twins or has_only_their_sum else "line-a-sheet"

    def keep_one_of_each(self) -> None:
        """A sheet has one column for each row, one for its penalties and one for its total."""
        for column in self.free("number", "marks"):
            meant = key_of(near_key(column.header, 0.8) or "")
            if meant in SCORE_KEYS and not self.having(meant):
                self.roles[column] = Role(meant, is_guess=True)
        for key in SCORE_KEYS:
            rivals = self.having(key)
            if key == "total" and self.having(*ROW_KEYS, "penalties"):
                rivals.reverse()  # the points come before the penalties, and the total after
            rivals.sort(key=lambda column: not column.said)
            self.roles |= dict.fromkeys(rivals[1:], Role())
        if not self.having(*SCORE_KEYS) and (free := self.free("number")):
            self.roles[free[-1]] = Role("total", is_guess=True)

    def give_owners(self, is_by_player: bool) -> None:
        """Each column of totals is a player's, or a game's."""
        first = self.columns[0]
        if is_by_player and not first.said and _counts_up(first):
            self.roles[first] = Role("game", is_guess=bool(first.header) and not first.label.kind)
        for column in self.having(*SCORE_KEYS):
            role = self.roles[column]
            is_nobodys = is_by_player and not role.owner
            if column.said or not (role.name != "total" or says_sum(column.header) or is_nobodys):
                self.roles[column] = role._replace(owner=role.owner or column.header)
            else:
                self.roles[column] = Role()
        if is_by_player:
            # Such as Ronda, who is also a round, and Max, who is also the highest.
            for column in self.columns[1:]:
                is_open = column.content in ("number", "") and not column.said
                if is_open and is_word(column.header, "names") and not _counts_up(column):
                    self.roles[column] = Role("total", column.header)
        if is_by_player or len(self.having("total")) < 2:
            self._take_the_free_ones(is_by_player)

    def _take_the_free_ones(self, is_by_player: bool) -> None:
        for column in self.free("number", ""):
            numbers = filter(None, map(number_in, column.sample))
            has_means = sum(number != int(number) for number in numbers) > 1
            totals = [one.index for one in self.having("total")]
            is_a_sum = not column.header and sums_up(self.table, column, totals)
            is_a_known_word = len(column.header) > 1 and column.label.kind not in ("", *COLORS)
            if not (has_means or is_a_sum or is_a_known_word):
                is_guess = bool(column.content) and not (is_by_player and column.header)
                self.roles[column] = Role("total", column.header, is_guess=is_guess)


def _counts_up(column: Column) -> bool:
    numbers = [number for text in column.sample if (number := number_in(text))]
    return bool(numbers) and numbers[0] == 1 and max(numbers) <= len(numbers)
