"""qwixx-tools standings"""

from typing import Annotated

from typer import Option

from qwixx_tools.api.scoring import read_options
from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import Sitting, files_to_read
from qwixx_tools.errors import InputError
from qwixx_tools.formats.reading.folders import each_once
from qwixx_tools.formats.reports import standings_report
from qwixx_tools.rules.standings import Standings, standings

EXAMPLES = """
    qwixx-tools standings games/
    qwixx-tools standings season.xlsx --cells points --format csv
    qwixx-tools standings games/ --pdf wall.pdf --title "Friday club 2026"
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
    form: options.TableFormat = "text",
    pdf: options.Pdf = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The heading of the PDF.")] = None,
    paper: options.Paper = None,
    theme: options.Theme = "color",
    lang: options.Lang = "en",
    font: options.FontFile = None,
) -> None:
    """Make a league table over many games."""
    reading = read_options(edition, rules, any_order, cells, dates, encoding, console.note)
    found = each_once(files_to_read(files))
    poster = None
    if pdf is not None:
        from qwixx_tools.cli.poster import Poster

        poster = Poster(pdf, "qwixx-standings.pdf", found, paper, theme, lang, font)
    sitting = Sitting()
    sitting.read(found, reading, one_game)
    if sitting.results:
        table = standings(sitting.results)
        _report(table, form)
        if poster:
            poster.standings(table, title)
        if not table.leagues and all(result.legal for result in sitting.results):
            raise InputError("There is nobody to rank. Name the players, each once a game.")
    sitting.close(strict)


def _report(table: Standings, form: str) -> None:
    if form == "json":
        console.show_data([standings_report.standings_json(table)])
    elif form == "csv":
        console.show_data(standings_report.standings_csv(table))
        for remark in standings_report.standings_remarks(table):
            console.note(remark)
    else:
        lines = standings_report.standings_text(table, console.terminal())
        console.show(f"{line}\n" for line in lines)
