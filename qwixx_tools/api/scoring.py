"""Reading and scoring sheets."""

from collections.abc import Iterable, Mapping, Set

from qwixx_tools.api.choices import check_choice, choose_edition, choose_rules
from qwixx_tools.errors import InputError, unknown
from qwixx_tools.formats.files import Note, StrPath, ignore_note
from qwixx_tools.formats.reading.dates import DateOrder
from qwixx_tools.formats.reading.drafts import Origin, one_sheet
from qwixx_tools.formats.reading.options import Cells, ReadOptions
from qwixx_tools.formats.reading.reader import read_file, read_text
from qwixx_tools.formats.reading.vocabulary import ROW_KEYS
from qwixx_tools.formats.templates.editions import DEFAULT_EDITION
from qwixx_tools.rules.edition import COLORS, Edition, Row
from qwixx_tools.rules.referee import SheetResult, score_game
from qwixx_tools.rules.sheet import Game

RowInput = str | Iterable[int]


def read_options(
    edition: Edition | StrPath | None,
    rules: str | None,
    any_order: bool = False,
    cells: Cells | None = None,
    dates: DateOrder | None = None,
    encoding: str | None = None,
    note: Note = ignore_note,
) -> ReadOptions:
    check_choice("kind of cell", cells, ("numbers", "counts", "points"))
    check_choice("date order", dates, ("dmy", "mdy"))
    return ReadOptions(
        None if edition is None else choose_edition(edition),
        None if rules is None else choose_rules(rules),
        any_order,
        cells,
        dates,
        encoding,
        note,
    )


def read_games(
    path: StrPath,
    *,
    edition: Edition | StrPath | None = None,
    rules: str | None = None,
    any_order: bool = False,
    cells: Cells | None = None,
    dates: DateOrder | None = None,
    encoding: str | None = None,
    on_note: Note = ignore_note,
) -> list[Game]:
    """The games in a transcript, a table or a JSON report.

    The arguments are those of `qwixx-tools score`. `on_note` hears how the file was understood.
    """
    return read_file(path, read_options(edition, rules, any_order, cells, dates, encoding, on_note))


def parse_games(
    text: str,
    *,
    edition: Edition | StrPath | None = None,
    rules: str | None = None,
    any_order: bool = False,
    cells: Cells | None = None,
    dates: DateOrder | None = None,
    on_note: Note = ignore_note,
) -> list[Game]:
    """Like `read_games`, from text. The text itself cannot name a template file."""
    options = read_options(edition, rules, any_order, cells, dates, None, on_note)
    return read_text(text, Origin(None, None), options)


def score_sheet(
    red: RowInput = (),
    yellow: RowInput = (),
    green: RowInput = (),
    blue: RowInput = (),
    *,
    penalties: int = 0,
    side_rows: Mapping[str, RowInput] | None = None,
    player: str | None = None,
    edition: Edition | StrPath | None = None,
    rules: str | None = None,
    any_order: bool = False,
) -> SheetResult:
    """Check and score one sheet.

    A row is its crossed numbers in order or as a set, or a transcript's text: "2-6 12" or "4x".
    `side_rows` holds an edition's other rows, such as {"red-yellow": [3, 5]}.
    """
    rows = dict(zip(COLORS, (red, yellow, green, blue), strict=True))
    for name, row in (side_rows or {}).items():
        if name not in ROW_KEYS[len(COLORS) :]:
            raise InputError(unknown("side row", name, ROW_KEYS[len(COLORS) :]))
        rows[name] = row
    options = read_options(edition, rules, any_order)
    sheet = options.edition or choose_edition(DEFAULT_EDITION)
    values = {name: _as_typed(row, sheet.rows.get(name)) for name, row in rows.items()}
    values |= {"penalties": str(penalties), "player": player or ""}
    return score_game(one_sheet(values, options)).sheets[0]


def _as_typed(marks: RowInput, row: Row | None) -> str:
    if isinstance(marks, str):
        return marks
    if isinstance(marks, Set) and row:
        marks = sorted(marks, key=lambda number: row.column.get(number, -1))
    return " ".join(map(str, marks))
