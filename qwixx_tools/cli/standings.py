"""qwixx-tools standings"""

from typing import Annotated

from typer import Exit, Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import takes_guidance
from qwixx_tools.cli.refereeing import complain_of, files_to_read, leave, tell_written
from qwixx_tools.cli.report_file import ReportFile
from qwixx_tools.files import STANDINGS_HEAD
from qwixx_tools.jobs.choices import NO_GUIDANCE, Guidance, read_options
from qwixx_tools.jobs.scoring import score_files, without_reported
from qwixx_tools.league.lookalikes import repeated_games
from qwixx_tools.league.standings import Figure, Ranking, Standings, standings
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports import standings_report

EXAMPLES = """
    qwixx-tools standings games/
    qwixx-tools standings season.xlsx -o table.csv
    qwixx-tools standings season.xlsx --by places --best 8 --min-games 5
    qwixx-tools standings games/ --pdf wall.pdf --title "Friday club 2026"
"""
GROUPS = {
    "Options": "--by --min-games --best --edition --rules --one-game -o",
    **options.DRAWING,
    **options.IF_UNCLEAR,
    **options.FOR_SCRIPTS,
}

_OPENINGS = {"csv": STANDINGS_HEAD, "json": '{\n  "format": 1,\n  "games": '}


@takes_guidance
def command(
    files: options.Files = None,
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    one_game: options.OneGame = False,
    cells: options.CellKind = None,
    dates: options.Dates = None,
    guidance: Guidance = NO_GUIDANCE,
    by: Annotated[
        Figure,
        Option(
            metavar="wins|average|total|places",
            help="What to rank by. Places are the share of the table beaten.",
        ),
    ] = "wins",
    min_games: Annotated[int, Option(metavar="N", help="Rank only those who played so many.")] = 1,
    best: Annotated[
        int | None, Option(metavar="N", help="Count only each player's best games.")
    ] = None,
    strict: options.Strict = False,
    form: options.TableFormat = None,
    output: options.Report = None,
    pdf: options.Pdf = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The heading of the PDF.")] = None,
    paper: options.PaperName = None,
    theme: options.ThemeName = "color",
    lang: options.Lang = "en",
    font: options.FontFile = None,
) -> None:
    """Make a league table over many games."""
    out = ReportFile(output, form, pdf, files or (), _OPENINGS, holds_games=False)
    reading = read_options(edition, rules, any_order, cells, dates, console.note, guidance)
    ranking = Ranking(by, min_games, best)
    found = files_to_read(files, once=True)
    poster = None
    if out.pdf is not None:
        from qwixx_tools.jobs.posters import Poster

        poster = Poster(
            out.pdf, "qwixx-standings.pdf", found, paper, theme, lang, font, console.note
        )
    batch = score_files(found, reading, one_game, files or ())
    batch.results = without_reported(batch.results, set(found) - set(files or ()), console.note)
    complain_of(batch.refused)
    if batch.results:
        table = standings(batch.results, ranking)
        _report(table, out)
        out.write(len(batch.refused))
        if poster:
            tell_written(poster.standings(table, batch.refused, title))
        if not table.leagues and all(result.legal for result in batch.results):
            raise InputError(Problem("nobody_to_rank"))
        if strict and (table.clashes or repeated_games(table.counted)) and not batch.refused:
            raise Exit(console.RULE_BROKEN)
        # Putting the files together may have settled a warning.
        batch.results[:] = [*table.counted, *(result for result, _ in table.left_out)]
    leave(batch, strict)


def _report(table: Standings, out: ReportFile) -> None:
    if out.form == "json":
        out.show([standings_report.standings_json(table)])
    elif out.form == "csv":
        out.show(standings_report.standings_csv(table))
    else:
        lines = standings_report.standings_text(table, out.terminal)
        out.show(f"{line}\n" for line in lines)
    if out.path or out.form == "csv":
        for remark in standings_report.standings_remarks(table):
            console.tell(f"note: {remark}")
