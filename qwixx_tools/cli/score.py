"""qwixx-tools score"""

from collections.abc import Iterable, Sequence

from qwixx_tools.cli import console, options
from qwixx_tools.cli.reading import takes_reading
from qwixx_tools.cli.refereeing import (
    complain_of,
    files_to_read,
    leave,
    show_report,
    shown_form,
    tell_findings,
    tell_written,
)
from qwixx_tools.cli.taking import takes
from qwixx_tools.cli.typed_sheets import TypedSheets
from qwixx_tools.desktop.reporting import with_writer
from qwixx_tools.files import STDIN, is_file, is_folder
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.reporting import ReportOrder
from qwixx_tools.jobs.scoring import Scorable, Scored, score
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.referee import GameResult

EXAMPLES = """
    qwixx-tools score
    qwixx-tools score friday.txt
    qwixx-tools score --red "2 3 6 8" --green "11 10 8 7 6 3 2" --penalties 2
    qwixx-tools score --counts 4,3,8,7 --penalties 2
    qwixx-tools score friday.txt --pdf friday.pdf
    qwixx-tools score season.xlsx -o results.csv
"""
GROUPS = {
    "Options": "--edition --rules --one-game -o",
    **options.TYPED_SHEET,
    **options.DRAWING,
    **options.IF_UNCLEAR,
    **options.FOR_SCRIPTS,
}

_MOST_COMPARED = 1000  # games, to keep a long file quick


@takes_reading
@takes("typed", TypedSheets)
@takes("order", ReportOrder, **options.REPORTS)
def command(
    order: ReportOrder,
    typed: TypedSheets,
    reading: ReadOptions,
    files: options.Files = None,
    strict: options.Strict = False,
    form: options.TableFormat = None,
) -> None:
    """Check and add up sheets, and name the winner. With no file, it asks for each player."""
    games = typed.games(files, reading)
    if files and _is_a_typed_line(files):
        raise InputError(Problem("line_as_files"))
    order, writer = with_writer(order, files or (), console.note)
    shown = shown_form(order, form)
    asks = not games and not files and console.can_ask()
    batches: Iterable[Sequence[Scorable]]
    if asks:
        from qwixx_tools.cli.typing_in import type_in_games

        batches = type_in_games(reading)
    else:
        batches = [games or files_to_read(files, "no_input_or_rows")]
    scored = Scored((), ())
    for inputs in batches:
        scored = score(inputs, order, reading)
        complain_of(scored.refused)
        if scored.results and (shown or asks):
            show_report(scored.report, shown or "text")
        if not shown:
            tell_findings(scored.results)
        _note_repeats(scored.results)
        writer.write(scored.files)
        tell_written(scored.files, len(scored.refused))
    leave(scored.results, scored.refused, strict)


def _is_a_typed_line(words: Sequence[str]) -> bool:
    """As in `score Ann 4 3 8 7`, where no word names a file."""
    has_numbers = len(words) > 1 and all(word.isdigit() for word in words[1:])
    return has_numbers and not any(w == STDIN or is_file(w) or is_folder(w) for w in words)


def _note_repeats(results: Sequence[GameResult]) -> None:
    if 1 < len(results) <= _MOST_COMPARED:
        from qwixx_tools.reports.standings_report import repeats_text

        for remark in repeats_text(results):
            console.tell(f"note: {remark}")
