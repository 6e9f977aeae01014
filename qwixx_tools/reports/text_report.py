"""Results for a person at a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator

from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.reports.text_sheet import draw_sheet, shows_boxes, sum_line
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.text import counted, table, visible, where
from qwixx_tools.words.findings import explain
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.results import game_title, outcome, verdict


def score_report(results: Iterable[GameResult], terminal: Terminal) -> Iterator[str]:
    """Each sheet with its working and findings, then the ranking. A piece is a game."""
    for index, result in enumerate(results):
        gap = "\n" if index else ""
        yield gap + "\n".join(_game(result, terminal)) + "\n"


def validation_report(results: Iterable[GameResult], terminal: Terminal) -> Iterator[str]:
    """Each game's findings and totals, and a count."""
    sheets, severities = 0, Counter[str]()
    for result in results:
        sheets += len(result.sheets)
        for finding in result.all_findings:
            severities[finding.severity] += 1
            yield finding_line(finding, terminal) + "\n"
        for line in (*verdict(result, load_locale()), _totals(result)):
            yield visible(line) + "\n"
    errors, warnings = severities["error"], severities["warning"]
    found = counted(errors, "error") if errors else "all legal" if sheets > 1 else "legal"
    tail = f", {counted(warnings, 'warning')}" if warnings else ""
    yield f"{counted(sheets, 'sheet')} checked: {found}{tail}.\n"


def _totals(result: GameResult) -> str:
    first = result.sheets[0]
    if len(result.sheets) == 1 and not first.sheet.player:
        totals = f"Total {first.total}"
    else:
        totals = ", ".join(f"{sheet.name} {sheet.total}" for _, sheet in result.ranking)
    title = ", ".join(_title(result))
    return f"{title}: {totals}" if title else totals


def _title(result: GameResult) -> list[str]:
    game = result.game
    return [part for part in (game_title(game, load_locale()), str(game.date or "")) if part]


def _game(result: GameResult, terminal: Terminal) -> Iterator[str]:
    drawn = [sheet for sheet in result.sheets if shows_boxes(sheet)]
    listed = [sheet for sheet in result.sheets if not shows_boxes(sheet)]
    editions = {sheet.sheet.edition.name for sheet in result.sheets}
    heading = _title(result)
    if listed and len(editions) == 1:
        heading += editions
    yield terminal.heading(", ".join([*heading, f"{result.game.rules} rules"]))
    for sheet in drawn:
        name = terminal.heading(sheet.name)
        remark = "" if sheet.legal else terminal.paint(": not legal", "red")
        yield f"\n{name} ({visible(sheet.sheet.edition.name)}){remark}"
        yield from draw_sheet(sheet, terminal)
        yield from (finding_line(finding, terminal) for finding in sheet.findings)
    if listed or len(drawn) > 1:
        if drawn:
            yield ""
        yield from _ranking(result, listed, with_editions=bool(listed) and len(editions) > 1)
    if len(result.sheets) == 1 and listed and listed[0].sheet.rows and not listed[0].sheet.player:
        yield sum_line(listed[0], terminal)
    for sheet in listed:
        yield from (finding_line(finding, terminal) for finding in sheet.findings)
    yield from (finding_line(finding, terminal) for finding in result.findings)
    if not result.legal:
        yield from map(visible, verdict(result, load_locale()))
    if len(result.sheets) > 1:
        yield terminal.heading(outcome(result))


def _ranking(result: GameResult, listed: list[SheetResult], with_editions: bool) -> list[str]:
    """With each player's working, where no drawing has shown it."""
    with_working = any(sheet.sheet.rows is not None for sheet in listed)
    lines = []
    if with_working:
        lines.append(["", "Player", *map(str.capitalize, COLORS), "Penalties", "Total"])
    for place, sheet in result.ranking:
        name = f"{sheet.name} ({sheet.sheet.edition.name})" if with_editions else sheet.name
        working = _working(sheet) if with_working else []
        lines.append([f"{place}.", visible(name), *working, str(sheet.total)])
    return table(lines, "><>")


def _working(result: SheetResult) -> list[str]:
    """Each row's points, after its crosses as they would be typed."""
    if result.sheet.rows is None:
        return [""] * (len(COLORS) + 1)
    rows = [result.rows[color] for color in COLORS]
    cells = [f"{row.counted}x = {row.points:>2}" for row in rows]
    return [*cells, f"{result.penalties}x = {result.penalty_points:>3}"]


def finding_line(finding: Finding, terminal: Terminal) -> str:
    place = visible(where(finding.file, finding.line))
    color = "red" if finding.severity == "error" else "yellow"
    severity = terminal.paint(finding.severity, color, "bold")
    message = f"{severity}: {visible(explain(finding))} [{finding.code}]"
    return f"{place}: {message}" if place else message
