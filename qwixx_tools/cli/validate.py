"""qwixx-tools validate"""

from qwixx_tools.api.choices import read_options
from qwixx_tools.api.scoring import score_files
from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import guidance
from qwixx_tools.cli.refereeing import complain_of, files_to_read, leave
from qwixx_tools.reports.json_report import json_report
from qwixx_tools.reports.text_report import validation_report

EXAMPLES = """
    qwixx-tools validate friday.txt
    qwixx-tools validate ann.txt bo.txt --one-game --rules casual
    qwixx-tools validate season.xlsx --strict --format json
"""
GROUPS = {**options.IF_MISREAD, **options.FOR_SCRIPTS}


def command(
    files: options.Files = None,
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    one_game: options.OneGame = False,
    cells: options.CellKind = None,
    dates: options.Dates = None,
    encoding: options.Encoding = None,
    columns: options.ColumnKeys = None,
    ignore: options.Ignore = None,
    keep: options.Keep = None,
    shape: options.ShapeName = None,
    explain: options.Explain = False,
    strict: options.Strict = False,
    form: options.Format = "text",
) -> None:
    """Check transcribed sheets against the rules."""
    layout = guidance(columns, ignore, keep, shape, explain, form)
    reading = read_options(edition, rules, any_order, cells, dates, encoding, console.note, layout)
    batch = score_files(files_to_read(files), reading, one_game)
    complain_of(batch.refused)
    if batch.results and form == "json":
        console.show_data(json_report(batch.results))
    elif batch.results:
        console.show(validation_report(batch.results, console.terminal()))
    leave(batch, strict)
