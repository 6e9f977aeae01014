"""qwixx-tools validate"""

from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import GivenSheets, leave, show_report
from qwixx_tools.jobs.choices import Reading
from qwixx_tools.jobs.reporting import ReportOrder
from qwixx_tools.jobs.scoring import score
from qwixx_tools.reports.text_report import validation_report

EXAMPLES = """
    qwixx-tools validate friday.txt
    qwixx-tools validate --red "2 4 6 9 12" --blue "12 9"
    qwixx-tools validate ann.txt bo.txt --one-game --rules casual
    qwixx-tools validate season.xlsx --strict --format json
"""
GROUPS = {**options.TYPED_SHEET, **options.IF_UNCLEAR, **options.FOR_SCRIPTS}


@options.takes_reading
@options.takes("sheets", GivenSheets)
def command(
    sheets: GivenSheets,
    given: Reading,
    one_game: options.OneGame = False,
    strict: options.Strict = False,
    form: options.Format = "text",
) -> None:
    """Check sheets against the rules, and give the totals that stand."""
    reading = console.read_options(given, form)
    scored = score(sheets.inputs(reading), ReportOrder(one_game=one_game), reading)
    console.complain(*scored.refused)
    if form == "json":
        show_report(scored, form)
    elif scored.results:
        console.show(validation_report(scored.results, console.terminal()))
    leave(scored, strict)
