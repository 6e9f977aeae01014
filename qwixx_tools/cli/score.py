"""qwixx-tools score"""

import re
from collections.abc import Sequence
from typing import Annotated

from typer import Option

from qwixx_tools.api.scoring import read_options
from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import Sitting, files_to_read, report
from qwixx_tools.errors import InputError, quote
from qwixx_tools.formats.reading.drafts import one_sheet
from qwixx_tools.rules.edition import COLORS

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
    paper: options.Paper = None,
    theme: options.Theme = "color",
    lang: options.Lang = "en",
    font: options.FontFile = None,
) -> None:
    """Check and add up sheets, and name the winner."""
    reading = read_options(edition, rules, any_order, cells, dates, encoding, console.note)
    typed = _typed_sheet((red, yellow, green, blue), counts, penalties)
    if typed and files:
        raise InputError("Give either files or a sheet's rows as options, not both.")
    sitting = Sitting()
    poster = None
    if pdf is not None:
        from qwixx_tools.cli.poster import Poster

        poster = Poster(pdf, "qwixx-results.pdf", files or (), paper, theme, lang, font)
    if typed:
        sitting.score([one_sheet(typed, reading)])
    else:
        sitting.read(files_to_read(files, ", or give --counts or the rows"), reading, one_game)
    if sitting.results:
        report(sitting.results, form)
        if poster:
            poster.results(sitting.results)
    sitting.close(strict)


def _typed_sheet(
    rows: Sequence[str | None], counts: str | None, penalties: str | None
) -> dict[str, str]:
    if counts is not None:
        if any(row is not None for row in rows):
            raise InputError("Give either --counts or the rows, not both.")
        numbers = re.split(r"[,;\s]+", counts.strip())
        if len(numbers) != len(COLORS) or not all(re.fullmatch("[0-9]{1,4}", n) for n in numbers):
            raise InputError(
                f"--counts takes four counts, for red, yellow, green and blue, such as 4,3,8,7."
                f" {quote(counts)} is not that."
            )
        rows = [f"{number}x" for number in numbers]
    values = dict(zip((*COLORS, "penalties"), (*rows, penalties), strict=True))
    return {key: value for key, value in values.items() if value is not None}
