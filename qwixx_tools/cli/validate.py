"""qwixx-tools validate"""

from qwixx_tools.api.scoring import read_options
from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import Sitting, files_to_read, report
from qwixx_tools.formats.reports.text_report import validation_report

EXAMPLES = """
    qwixx-tools validate friday.txt
    qwixx-tools validate ann.txt bo.txt --one-game --rules casual
    qwixx-tools validate season.xlsx --strict --format json
"""


def command(
    files: options.Files = None,
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    one_game: options.OneGame = False,
    cells: options.CellKind = None,
    dates: options.Dates = None,
    encoding: options.Encoding = None,
    strict: options.Strict = False,
    form: options.Format = "text",
) -> None:
    """Check transcribed sheets against the rules."""
    reading = read_options(edition, rules, any_order, cells, dates, encoding, console.note)
    sitting = Sitting()
    sitting.read(files_to_read(files), reading, one_game)
    if sitting.results and form == "json":
        report(sitting.results, form)
    elif sitting.results:
        console.show(validation_report(sitting.results, console.terminal()))
    sitting.close(strict)
