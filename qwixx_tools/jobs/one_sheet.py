"""One sheet that comes from no file."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import SupportsIndex

from qwixx_tools.catalog.editions import DEFAULT_EDITION
from qwixx_tools.jobs.choices import ReadOptions, choose_edition
from qwixx_tools.problems import InputError, Problem, unknown_name
from qwixx_tools.reading.drafts import one_sheet
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import Game, Marks

RowInput = str | Iterable[int]


def game_of_one(
    rows: Sequence[RowInput | Marks | None],
    penalties: int | str | None,
    options: ReadOptions,
    side_rows: Mapping[str, RowInput] | None = None,
    player: str | None = None,
) -> Game:
    """`rows` are red, yellow, green and blue."""
    named = dict(zip(COLORS, rows, strict=True))
    for name, row in (side_rows or {}).items():
        if name not in ROW_KEYS[len(COLORS) :]:
            raise InputError(unknown_name("side row", name, ROW_KEYS[len(COLORS) :]))
        named[name] = row
    edition = options.edition or choose_edition(DEFAULT_EDITION)
    values: dict[str, str | Marks | int] = {"player": player or ""}
    values |= {
        name: _marks("" if row is None else row, name, edition) for name, row in named.items()
    }
    if penalties is not None:
        typed = isinstance(penalties, str)
        values["penalties"] = penalties if typed else _whole(penalties, "penalties")
    return one_sheet(values, options)


def _marks(given: RowInput | Marks, name: str, edition: Edition) -> str | Marks:
    if isinstance(given, str | Marks):
        return given
    numbers = [_whole(number, name) for number in given]
    if isinstance(given, Set) and (row := edition.rows.get(name)):
        numbers.sort(key=lambda number: row.column.get(number, -1))
    return Marks(tuple(numbers)) if numbers else ""


def _whole(value: object, key: str) -> int:
    if isinstance(value, SupportsIndex) or (isinstance(value, str) and value.strip().isdecimal()):
        return int(value)
    raise InputError(Problem("not_a_number", key=key, value=value))
