"""qwixx-tools score"""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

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
from qwixx_tools.desktop.writing import Writer, with_writer
from qwixx_tools.files import STDIN, is_file, is_folder
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.reporting import ReportOrder
from qwixx_tools.jobs.scoring import score
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import Game
from qwixx_tools.text import counted

if TYPE_CHECKING:
    from qwixx_tools.desktop.book import BookFile

EXAMPLES = """
    qwixx-tools score
    qwixx-tools score --save family.txt
    qwixx-tools score friday.txt
    qwixx-tools score --red "2 3 6 8" --green "11 10 8 7 6 3 2" --penalties 2
    qwixx-tools score --counts 4,3,8,7 --penalties 2
    qwixx-tools score friday.txt --pdf friday.pdf
    qwixx-tools score season.xlsx -o results.csv
"""
GROUPS = {
    "Options": "--save --edition --rules --one-game -o",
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
    save: Annotated[
        str | None,
        Option(metavar="FILE", help="Add the games to this transcript. The prompt opens it."),
    ] = None,
) -> None:
    """Check and add up sheets, and name the winner. With no file, it asks for each player."""
    games = typed.games(files, reading)
    if files and _is_a_typed_line(files):
        raise InputError(Problem("line_as_files"))
    order, writer = with_writer(order, [*(files or ()), save], console.note)
    shown, book = shown_form(order, form), None
    if save:
        from qwixx_tools.desktop.book import BookFile

        book = BookFile(save, Writer(files or (), console.note), reading)
    if not games and not files and console.can_ask():
        from qwixx_tools.cli.book import score_at_the_prompt

        scored = score_at_the_prompt(order, reading, book, shown)
        writer.write(scored.files)
        tell_written(scored.files)
        leave(scored.results, scored.refused, strict)
    scored = score(games or files_to_read(files, "no_input_or_rows"), order, reading)
    complain_of(scored.refused)
    if scored.results and shown:
        show_report(scored.report, shown)
    if not shown:
        tell_findings(scored.results)
    _note_repeats(scored.results)
    writer.write(scored.files)
    tell_written(scored.files, len(scored.refused))
    if book and scored.results:
        found = [result.game for result in scored.results]
        if not reading.guidance.accept:
            book.read().check_for_corrections(found)
        _add_to(book, found, are_tonights=bool(games))
    leave(scored.results, scored.refused, strict)


def _add_to(book: "BookFile", games: Sequence[Game], are_tonights: bool) -> None:
    if are_tonights:
        games = [replace(game, date=datetime.date.today()) for game in games]
    added = book.add(games, again=are_tonights)
    there = f", as {len(games) - added} stood there already" if added < len(games) else ""
    console.tell(f"Added {counted(added, 'game')}{there}: {book.path}")


def _is_a_typed_line(words: Sequence[str]) -> bool:
    """As in `score Ann 4 3 8 7`, where no word names a file."""
    has_numbers = len(words) > 1 and all(word.isdigit() for word in words[1:])
    return has_numbers and not any(w == STDIN or is_file(w) or is_folder(w) for w in words)


def _note_repeats(results: Sequence[GameResult]) -> None:
    if 1 < len(results) <= _MOST_COMPARED:
        from qwixx_tools.reports.standings_remarks import repeats_text

        for remark in repeats_text(results):
            console.tell(f"note: {remark}")
