"""qwixx-tools standings"""

import sys
from collections.abc import Sequence

from typer import Exit, Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import deliver, leave, shown_form
from qwixx_tools.desktop.inputs import each_once, input_at, inputs_at
from qwixx_tools.desktop.writing import with_writer
from qwixx_tools.files import STDIN
from qwixx_tools.jobs.choices import LARGEST_FILE, Reading
from qwixx_tools.jobs.ranking import RankOrder, rank
from qwixx_tools.jobs.scoring import Scorable
from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.standings_remarks import standings_remarks

EXAMPLES = """
    qwixx-tools standings games/
    qwixx-tools standings family.txt --year 2026 --player Ann
    qwixx-tools standings season.xlsx -o table.csv
    qwixx-tools standings season.xlsx --by places --best 8 --min-games 5
    qwixx-tools standings games/ --pdf wall.pdf --title "Friday club 2026"
"""
GROUPS = {
    "Options": "--by --player --min-games --best --edition --rules --one-game --data -o",
    "A period": "--year --since --until",
    **options.DRAWING,
    **options.IF_UNCLEAR,
    **options.FOR_SCRIPTS,
}


@options.takes_reading
@options.takes(
    "order",
    RankOrder,
    by=options.BY,
    min_games=Option(metavar="N", help="Rank only those who played so many."),
    best=Option(metavar="N", help="Count only each player's best games."),
    since=options.text("DATE", "Only games from this day on."),
    until=options.text("DATE", "Only games up to and on this day."),
    year=Option(metavar="N", help="Only this year's games."),
    player=Option(metavar="NAME", help="Give one player's record."),
    title=Option(metavar="TEXT", help="The heading of the PDF."),
    **options.REPORTS,
)
def command(
    order: RankOrder,
    given: Reading,
    files: options.Files = None,
    data: options.Data = None,
    strict: options.Strict = False,
    form: options.TableFormat = None,
) -> None:
    """Make a league table over many games. With no file, over the score keeper's History."""
    reading = console.read_options(given, form)
    order, writer = with_writer(order, files or (), console.note)
    shown = shown_form(order, form)
    ranked = rank(_games(files, data), order, reading)
    table, results = ranked.standings, ranked.results
    has_remarks = shown == "json" or (shown == "text" and not ranked.record)
    remarks = () if has_remarks else standings_remarks(table)
    deliver(ranked, writer, shown, (f"note: {remark}" for remark in remarks))
    if results and not table.leagues and all(result.legal for result in results):
        raise InputError(Problem("nobody_to_rank"))
    if strict and not ranked.refused and (table.clashes or repeated_games(table.counted)):
        raise Exit(console.RULE_BROKEN)
    leave(ranked, strict)


def _games(files: Sequence[str] | None, data: str | None) -> list[Scorable]:
    games: list[Scorable] = [*each_once(inputs_at(files or (), console.note))]
    if not files and data is None and sys.stdin and not sys.stdin.isatty():
        piped = input_at(STDIN)
        if content := piped.read(LARGEST_FILE):
            return [piped._replace(read=lambda limit: content)]
    if data is not None or not files:
        from qwixx_tools.desktop.history import games_in_history

        games += games_in_history(data)
    return games
