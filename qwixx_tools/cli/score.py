"""qwixx-tools score"""

import re
from collections.abc import Sequence
from typing import Annotated

from typer import Option

from qwixx_tools.api.scoring import Batch, game_of_one, read_options, score_files
from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import complain_of, files_to_read, leave, report, tell_written
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import Marks

EXAMPLES = """
    qwixx-tools score friday.txt
    qwixx-tools score --red "2 3 6 8" --green "11 10 8 7 6 3 2" --penalties 2
    qwixx-tools score --counts 4,3,8,7 --penalties 2
    qwixx-tools score friday.txt --pdf friday.pdf
    qwixx-tools score season.xlsx --cells counts --format csv
"""

_Row = Annotated[str | None, Option(metavar="NUMBERS", help="A row's crosses, instead of a file.")]


def command(
    files: options.Files = None,
    red: _Row = None,
    yellow: _Row = None,
    green: _Row = None,
    blue: _Row = None,
    counts: Annotated[
        str | None,
        Option(metavar="R,Y,G,B", help="Each row's count of crosses, the lock included."),
    ] = None,
    penalties: Annotated[str | None, Option(metavar="N", help="With the rows or counts.")] = None,
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    one_game: options.OneGame = False,
    cells: options.CellKind = None,
    dates: options.Dates = None,
    encoding: options.Encoding = None,
    strict: options.Strict = False,
    form: options.TableFormat = "text",
    pdf: options.Pdf = None,
    paper: options.PaperName = None,
    theme: options.ThemeName = "color",
    lang: options.Lang = "en",
    font: options.FontFile = None,
) -> None:
    """Check and add up sheets, and name the winner."""
    reading = read_options(edition, rules, any_order, cells, dates, encoding, console.note)
    rows = _rows((red, yellow, green, blue), counts)
    typed = any(value is not None for value in (*rows, penalties))
    if typed and files:
        raise InputError(Problem("files_and_rows"))
    poster = None
    if pdf is not None:
        from qwixx_tools.api.posters import Poster

        poster = Poster(
            pdf, "qwixx-results.pdf", files or (), paper, theme, lang, font, console.note
        )
    if typed:
        batch = Batch().score([game_of_one(rows, penalties, reading)])
    else:
        batch = score_files(files_to_read(files, "no_input_or_rows"), reading, one_game)
    complain_of(batch.refused)
    if batch.results:
        report(batch.results, form)
        if poster:
            tell_written(poster.results(batch.results))
    leave(batch, strict)


def _rows(rows: Sequence[str | None], counts: str | None) -> Sequence[str | Marks | None]:
    if counts is None:
        return rows
    if any(row is not None for row in rows):
        raise InputError(Problem("counts_and_rows"))
    numbers = re.split(r"[,;\s]+", counts.strip())
    if len(numbers) != len(COLORS) or not all(re.fullmatch("[0-9]{1,4}", n) for n in numbers):
        raise InputError(Problem("bad_counts", text=counts))
    return [Marks(crosses=int(number)) for number in numbers]
