"""qwixx-tools validate"""

from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import takes_guidance
from qwixx_tools.cli.refereeing import complain_of, files_to_read, leave
from qwixx_tools.cli.typed_sheets import game_in_options
from qwixx_tools.jobs.choices import NO_GUIDANCE, Guidance, read_options
from qwixx_tools.jobs.scoring import Batch, score_files
from qwixx_tools.reports.json_report import json_report
from qwixx_tools.reports.text_report import validation_report

EXAMPLES = """
    qwixx-tools validate friday.txt
    qwixx-tools validate --red "2 4 6 9 12" --blue "12 9"
    qwixx-tools validate ann.txt bo.txt --one-game --rules casual
    qwixx-tools validate season.xlsx --strict --format json
"""
GROUPS = {**options.TYPED_SHEET, **options.IF_UNCLEAR, **options.FOR_SCRIPTS}


@takes_guidance
def command(
    files: options.Files = None,
    red: options.Row = None,
    yellow: options.Row = None,
    green: options.Row = None,
    blue: options.Row = None,
    counts: options.Counts = None,
    penalties: options.Penalties = None,
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    one_game: options.OneGame = False,
    cells: options.CellKind = None,
    dates: options.Dates = None,
    guidance: Guidance = NO_GUIDANCE,
    strict: options.Strict = False,
    form: options.Format = "text",
) -> None:
    """Check sheets against the rules, and give the totals that stand."""
    reading = read_options(edition, rules, any_order, cells, dates, console.note, guidance)
    if typed := game_in_options((red, yellow, green, blue), counts, penalties, files, reading):
        batch = Batch().score([typed])
    else:
        batch = score_files(
            files_to_read(files, "no_input_or_rows"), reading, one_game, files or ()
        )
    complain_of(batch.refused)
    if batch.results and form == "json":
        console.show_data(json_report(batch.results))
    elif batch.results:
        console.show(validation_report(batch.results, console.terminal()))
    leave(batch, strict)
