"""qwixx-tools validate"""

from qwixx_tools.cli import console, options
from qwixx_tools.cli.reading import takes_reading
from qwixx_tools.cli.refereeing import complain_of, files_to_read, leave, show_report
from qwixx_tools.cli.taking import takes
from qwixx_tools.cli.typed_sheets import TypedSheets
from qwixx_tools.jobs.choices import ReadOptions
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


@takes_reading
@takes("typed", TypedSheets)
def command(
    typed: TypedSheets,
    reading: ReadOptions,
    files: options.Files = None,
    one_game: options.OneGame = False,
    strict: options.Strict = False,
    form: options.Format = "text",
) -> None:
    """Check sheets against the rules, and give the totals that stand."""
    inputs = typed.games(files, reading) or files_to_read(files, "no_input_or_rows")
    scored = score(inputs, ReportOrder(one_game=one_game), reading)
    complain_of(scored.refused)
    if scored.results and form == "json":
        show_report(scored.report, form)
    elif scored.results:
        console.show(validation_report(scored.results, console.terminal()))
    leave(scored.results, scored.refused, strict)
