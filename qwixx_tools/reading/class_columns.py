"""What a class list says beside its names: each player's game, table and level."""

import re
from collections import Counter
from collections.abc import Sequence

from qwixx_tools.league.seating import LEVELS, Seat
from qwixx_tools.reading.labels import label_of
from qwixx_tools.reading.tables.columns import Column
from qwixx_tools.reading.tables.grid import Line
from qwixx_tools.reading.vocabulary import spelling
from qwixx_tools.text import tidy

# A "group" may as well be a class.
_TABLE = re.compile(r"(?:table|tisch|tafel|mesa)(?: ?(?:no|nr|number|nummer|numero))?")
_LEVEL = re.compile(r"(?:maths? |worksheet |qwixx )?(?:level|lvl|stufe|niveau|nivel)")
_NUMBER = re.compile(r"(?:([^\W\d]+)\.? ?)?0*([0-9]{1,4})(?:\.0)?")
_LARGEST_GROUP = 6


def seats_on(
    named: Sequence[tuple[str, Line]], columns: Sequence[Column]
) -> tuple[list[Seat], list[Column]]:
    """With the columns that had a say."""
    lines = [line for _, line in named]
    game = next((c for c in columns if c.has_key("game") and _games(lines, c)), None)
    table = next((c for c in columns if c.has_key("table", "group") and _gives_tables(c)), None)
    games = _games(lines, game) if game else [None] * len(lines)
    tables = [_without_its_word(line.cells[table.index]) if table else "" for line in lines]
    level = next((c for c in columns if c.has_key("level")), None) or next(
        (c for c in columns if _LEVEL.fullmatch(_bare(c.header)) and not c.is_given), None
    )
    seats = [
        Seat(name, number, label or None, _level(line.cells[level.index]) if level else None)
        for (name, line), number, label in zip(named, games, tables, strict=True)
    ]
    return seats, [column for column in (game, table, level) if column]


def may_be_tables(column: Column) -> bool:
    """As a "Group" column may be, if its groups are of a table's size."""
    sizes = Counter(column.texts).values()
    return column.has_key("table") and len(sizes) > 1 and 1 < max(sizes) <= _LARGEST_GROUP


def names_a_level(text: str) -> bool:
    """As the heading "Level 2" does."""
    return text[-1:].isdigit() and bool(_LEVEL.fullmatch(_bare(text)))


def _bare(header: str) -> str:
    """ "Level (1-3)" is a level."""
    return re.sub(r"[ 0-9]+$", "", spelling(header))


def _level(text: str) -> int | str | None:
    match = _NUMBER.fullmatch(text := tidy(text))
    is_plain = match and (not match[1] or match[1] in "lL" or _LEVEL.fullmatch(spelling(match[1])))
    if match and is_plain and int(match[2]) in LEVELS:
        return int(match[2])
    return text.strip("-–—\0") or None


def _gives_tables(column: Column) -> bool:
    return column.is_given or bool(_TABLE.fullmatch(spelling(column.header)))


def _games(lines: Sequence[Line], column: Column) -> list[int | None]:
    """None at all unless they count on, as a column of scores or of favorite games would not."""
    texts = [_without_its_word(line.cells[column.index]) for line in lines]
    if not all(text.isdecimal() and len(text) < 5 and int(text) for text in texts):
        return []
    numbers = set(map(int, texts))
    counts_on = bool(numbers) and max(numbers) - min(numbers) < len(numbers) < len(texts)
    return [int(text) for text in texts] if counts_on or column.is_given else []


def _without_its_word(text: str) -> str:
    """ "Table 3" and "3.0" are 3."""
    match = _NUMBER.fullmatch(text := tidy(text))
    is_plain = match and (
        not match[1] or (match[1][1:] and label_of(match[1]).key in ("game", "table"))
    )
    return match[2] if match and is_plain else text
