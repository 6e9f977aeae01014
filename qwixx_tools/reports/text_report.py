"""Results for a person at a terminal."""

from collections.abc import Iterable, Iterator

from qwixx_tools.reports.terminal import Terminal, table
from qwixx_tools.reports.text_sheet import draw_sheet
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, visible, where
from qwixx_tools.words.findings import explain
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.results import game_title, outcome


def score_report(results: Iterable[GameResult], terminal: Terminal) -> Iterator[str]:
    """Each sheet with its working and findings, then the ranking. A piece is a game."""
    for index, result in enumerate(results):
        yield "\n" * bool(index) + "\n".join(_game(result, terminal)) + "\n"


def validation_report(results: Iterable[GameResult], terminal: Terminal) -> Iterator[str]:
    """Only the findings, and a count."""
    sheets = errors = warnings = 0
    for result in results:
        sheets += len(result.sheets)
        for finding in result.all_findings:
            errors += finding.severity == "error"
            warnings += finding.severity == "warning"
            yield finding_line(finding, terminal) + "\n"
    verdict = counted(errors, "error") if errors else "all legal" if sheets > 1 else "legal"
    tail = f", {counted(warnings, 'warning')}" if warnings else ""
    yield f"{counted(sheets, 'sheet')} checked: {verdict}{tail}.\n"


def _game(result: GameResult, terminal: Terminal) -> Iterator[str]:
    game = result.game
    heading = filter(
        None, (game_title(game, load_locale()), str(game.date or ""), f"{game.rules} rules")
    )
    yield terminal.paint(visible(", ".join(heading)), "bold")
    for sheet in result.sheets:
        name = terminal.paint(visible(sheet.name), "bold")
        verdict = "" if sheet.legal else terminal.paint(": not legal", "red")
        yield f"\n{name} ({visible(sheet.sheet.edition.name)}){verdict}"
        yield from draw_sheet(sheet, terminal)
        yield from (finding_line(finding, terminal) for finding in sheet.findings)
    if len(result.sheets) > 1:
        yield ""
        ranking = [(f"{n}.", visible(sheet.name), str(sheet.total)) for n, sheet in result.ranking]
        yield from table(ranking, "><>")
    yield from (finding_line(finding, terminal) for finding in result.findings)
    if len(result.sheets) > 1:
        yield terminal.paint(visible(outcome(result)), "bold")


def finding_line(finding: Finding, terminal: Terminal) -> str:
    place = visible(where(finding.file, finding.line))
    color = "red" if finding.severity == "error" else "yellow"
    severity = terminal.paint(finding.severity, color, "bold")
    message = f"{severity}: {visible(explain(finding))} [{finding.code}]"
    return f"{place}: {message}" if place else message
