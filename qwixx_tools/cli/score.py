"""qwixx-tools score"""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import GivenSheets, deliver, first_findings, leave, shown_form
from qwixx_tools.desktop.writing import Writer, with_writer
from qwixx_tools.files import STDIN, is_file, is_folder
from qwixx_tools.jobs.choices import Reading
from qwixx_tools.jobs.reporting import ReportOrder
from qwixx_tools.jobs.scoring import score
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted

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


@options.takes_reading
@options.takes("sheets", GivenSheets)
@options.takes("order", ReportOrder, **options.REPORTS)
def command(
    order: ReportOrder,
    sheets: GivenSheets,
    given: Reading,
    strict: options.Strict = False,
    form: options.TableFormat = None,
    save: Annotated[
        str | None,
        Option(metavar="FILE", help="Add the games to this transcript. The prompt opens it."),
    ] = None,
) -> None:
    """Check and add up sheets, and name the winner. With no file, it asks for each player."""
    reading, files = console.read_options(given, form), sheets.files or []
    if _is_a_typed_line(files):
        raise InputError(Problem("line_as_files"))
    order, writer = with_writer(order, [*files, save], console.note)
    shown, book = shown_form(order, form), None
    if save:
        from qwixx_tools.desktop.book import BookFile

        book = BookFile(save, Writer(files, console.note), reading)
    if not any(sheets) and console.can_ask():
        from qwixx_tools.cli.typing_in import score_at_the_prompt

        scored = score_at_the_prompt(order, reading, book, shown)
        deliver(scored, writer, None, ())
        leave(scored, strict)
    if book and sheets.are_typed:
        reading = book.read().with_its_settings(reading)
    scored = score(sheets.inputs(reading), order, reading)
    findings = () if shown else first_findings(scored)
    deliver(scored, writer, shown, [*findings, *_repeats(scored.results)])
    if book and (found := [result.game for result in scored.results]):
        if not given.accept:
            book.read().check_for_corrections(found)
        if sheets.are_typed:
            found = [replace(game, date=datetime.date.today()) for game in found]
        added = book.add(found, again=sheets.are_typed)
        there = f", as {len(found) - added} stood there already" if added < len(found) else ""
        console.tell(f"Added {counted(added, 'game')}{there}: {book.path}")
    leave(scored, strict)


def _is_a_typed_line(words: Sequence[str]) -> bool:
    """As in `score Ann 4 3 8 7`, where no word names a file."""
    has_numbers = len(words) > 1 and all(word.isdigit() for word in words[1:])
    return has_numbers and not any(w == STDIN or is_file(w) or is_folder(w) for w in words)


def _repeats(results: Sequence[GameResult]) -> Iterator[str]:
    if 1 < len(results) <= _MOST_COMPARED:
        from qwixx_tools.reports.standings_remarks import repeats_text

        yield from (f"note: {remark}" for remark in repeats_text(results))
