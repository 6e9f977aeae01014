"""Which of a header's cells are keys, and which may safely be passed over."""

from collections.abc import Sequence

from qwixx_tools.problems import InputError, Note, sentence
from qwixx_tools.reading.grid import Cell, Grid
from qwixx_tools.reading.table_headers import COMPUTED, Column, column_of, meant_key
from qwixx_tools.reading.vocabulary import ROW_KEYS, key_of, spelling, unclear_g
from qwixx_tools.text import listing, quote


class ColumnChooser:
    def __init__(self, grid: Grid, file: str | None, note: Note) -> None:
        self.grid, self.file, self.note = grid, file, note

    def choose(self, labels: Sequence[Cell]) -> dict[Cell, Column]:
        """The labels that are keys. Where a row has two, the one that shows more wins."""
        chosen: dict[str, tuple[Cell, Column]] = {}
        extra, twins = [], []
        rank = {None: 0, "numbers": 0, "counts": 1, "points": 2}
        for label in labels:
            if not (column := column_of(label.text)):
                extra.append(label)
            elif column.key not in chosen or rank[column.holds] < rank[chosen[column.key][1].holds]:
                chosen[column.key] = label, column
            elif rank[column.holds] == rank[chosen[column.key][1].holds]:
                twins.append(self._settle_twins(chosen, label, column))
        # Without rows to check it against, either may be a running total.
        bare = not set(chosen).intersection((*ROW_KEYS, "penalties"))
        for twin in twins:
            if bare and column_of(twin.text) == Column("total"):
                raise self._both(twin, *chosen["total"])
        self._check_g(labels)
        self._check_extra([label for label in (*extra, *twins) if label.text], set(chosen))
        return dict(chosen.values())

    def _settle_twins(
        self, chosen: dict[str, tuple[Cell, Column]], label: Cell, column: Column
    ) -> Cell:
        """Gives the loser: "Total" outranks "Points", but two equal claims are an error."""
        first = chosen[column.key][0]
        exact = [cell for cell in (first, label) if spelling(cell.text) == column.key]
        if len(exact) != 1:
            self._check_g([first, label])
            raise self._both(first, label, column)
        chosen[column.key] = exact[0], column
        return label if exact[0] is first else first

    def _both(self, one: Cell, other: Cell, column: Column) -> InputError:
        places = (self.grid.address(cell.column, cell.line) for cell in (one, other))
        problem = f"Cells {listing(places)} both name the {column.key}."
        return InputError(f"{problem} Rename or remove one.", self.file, other.line)

    def _check_g(self, labels: Sequence[Cell]) -> None:
        g = [label for label in labels if spelling(label.text) == "g"]
        unclear = any(key.g_is_unclear for label in labels if (key := key_of(label.text)))
        if g and (unclear or len({label[1:] for label in g}) > 1):
            raise unclear_g(self.file, g[0].line)

    def _check_extra(self, labels: Sequence[Cell], keys: set[str]) -> None:
        """A column is passed over only if it cannot be a misspelled or reworded key."""
        for label in labels:
            guess = meant_key(label.text)
            if guess and (key := key_of(guess)) and key.name not in keys:
                place = self.grid.address(label.column, label.line)
                problem = f'Cell {place}: Unknown key {quote(label.text)}. Did you mean "{guess}"?'
                raise InputError(f"{problem} Correct it, or rename it.", self.file, label.line)
        names = [quote(label.text) for label in labels if spelling(label.text) not in COMPUTED]
        if names:
            self.note(sentence(f"{self.file}: passed over {listing(names[:10])}."))
