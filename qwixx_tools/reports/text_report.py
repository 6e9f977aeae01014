"""Results for a person at a terminal: each sheet drawn with its working, and the ranking."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from qwixx_tools.play.sheet import RowInPlay
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.basics import COLORS, Box, Spot
from qwixx_tools.rules.board import Bonus
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.scoring import RowScore
from qwixx_tools.text import counted, table, visible, where
from qwixx_tools.words.findings import explain
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.results import game_title, outcome, verdict

_WORKING = 20  # the columns of the lock, the crosses and the points
_LOOKS = {
    "crossed": ("[{}]", "reverse"),
    "void": ("~{}~", "bold"),
    "skipped": (" {} ", "dim"),
    "open": (" {} ", None),
}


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
    drawn = [sheet for sheet in result.sheets if _shows_boxes(sheet)]
    listed = [sheet for sheet in result.sheets if not _shows_boxes(sheet)]
    editions = {sheet.sheet.edition.name for sheet in result.sheets}
    heading = _title(result)
    if listed and len(editions) == 1:
        heading += editions
    yield terminal.heading(", ".join([*heading, f"{result.game.rules} rules"]))
    for sheet in drawn:
        name = terminal.heading(sheet.name)
        remark = "" if sheet.legal else terminal.paint(": not legal", "red")
        yield f"\n{name} ({visible(sheet.sheet.edition.name)}){remark}"
        yield from _draw_sheet(sheet, terminal)
        yield from (finding_line(finding, terminal) for finding in sheet.findings)
    if listed or len(drawn) > 1:
        if drawn:
            yield ""
        yield from _ranking(result, listed, with_editions=bool(listed) and len(editions) > 1)
    if len(result.sheets) == 1 and listed and listed[0].sheet.rows and not listed[0].sheet.player:
        yield _sum_line(listed[0], terminal)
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


def _shows_boxes(result: SheetResult) -> bool:
    """Whether there is anything to draw. An empty row beside counts is only a count of none."""
    sheet = result.sheet
    return sheet.detail == "boxes" or any(marks.numbers for marks in (sheet.rows or {}).values())


def _draw_sheet(result: SheetResult, terminal: Terminal) -> Iterator[str]:
    edition = result.sheet.edition
    label, _, boxes = _widths(edition)
    indent = "    " if terminal.shapes else "  "
    left = len(indent) + label + boxes
    yield terminal.paint("crosses points".rjust(left + _WORKING + 1), "dim")
    void = result.void_spots
    for name, row in result.rows.items():
        if row.crosses is not None:
            yield _row_line(edition, name, row, void, terminal)

    marked = min(result.sheet.penalties or 0, edition.penalties)
    count = min(result.penalties, marked)
    marks = "[x] " * count + "~x~ " * (marked - count) + "[ ] " * (edition.penalties - marked)
    penalties = f"{indent}{'penalties':{label}}  {marks}"
    yield f"{penalties:{left}}{count:>{_WORKING - 6}}{result.penalty_points:>7}"
    if void:
        second = " (in place of *, a second cross)" if any(spot.second for spot in void) else ""
        yield f"  ~ marks a cross that does not count{second}"
    if edition.specials:
        yield from (f"  {line}" for line in _extra_working(result))
    yield f"  {_sum_line(result, terminal)}"


def _sum_line(result: SheetResult, terminal: Terminal) -> str:
    points = [result.rows[color].points for color in COLORS]
    points += [bonus.points for bonus in result.bonuses if bonus.points]
    total = terminal.paint(str(result.total), "bold")
    return f"Total: {' + '.join(map(str, points))} - {-(result.penalty_points or 0)} = {total}"


def draw_rows(edition: Edition, terminal: Terminal) -> Iterator[str]:
    """An empty sheet."""
    label, *_ = _widths(edition)
    for name, row in edition.rows.items():
        boxes = "".join(_box(edition, box, "open", "", terminal) for box in row.boxes)
        lock = " lock" if row.has_lock else ""
        yield f"  {terminal.row_label(name, label)}{boxes}{lock}".rstrip()


@lru_cache(maxsize=64)
def _widths(edition: Edition) -> tuple[int, int, int]:
    """Of a row's label, of a box, and of a row's boxes."""
    box, rows = 4 + int(edition.mixes_colors) + int(_has_doubles(edition)), edition.rows.values()
    return max(len(row.name) for row in rows), box, max(len(row.boxes) for row in rows) * box


def _has_doubles(edition: Edition) -> bool:
    return any(box.worth * box.times > 1 for row in edition.color_rows for box in row.boxes)


@lru_cache(maxsize=1 << 14)
def _row_line(
    edition: Edition, name: str, score: RowScore, void: frozenset[Spot], terminal: Terminal
) -> str:
    row, (label, width, columns), drawn = edition.rows[name], _widths(edition), []
    if score.marked is not None:
        standing = score.standing
        progress = RowInPlay.as_written(row, standing)
        for column, box in enumerate(row.boxes):
            if times := standing.count(box.number):
                state = "crossed"
            elif Spot(name, box.number) in void:
                state = "void"
            else:
                state = "skipped" if progress.has_passed(column) else "open"
            second = "~" if Spot(name, box.number, True) in void else "*" if times > 1 else ""
            drawn.append(_box(edition, box, state, second, terminal))
    boxes = "".join(drawn) + " " * (columns - len(drawn) * width)
    lock = "[lock]" if score.locked else "~lock~" if score.void_lock else ""
    lock = terminal.paint(lock, name, "reverse" if score.locked else None) + " " * (7 - len(lock))
    points = score.points if row.has_lock else ""
    line = f"  {terminal.row_label(name, label)}{boxes} {lock}{score.crosses:>6}{points:>7}"
    return line.rstrip()


@lru_cache(maxsize=1 << 12)
def _box(edition: Edition, box: Box, state: str, second: str, terminal: Terminal) -> str:
    """`second` is the sign of its second cross, if it has one."""
    (frame, style), (_, width, _) = _LOOKS[state], _widths(edition)
    letter = box.color[0] if box.color and edition.mixes_colors else ""
    shown = frame.format(f"{box.number}{letter}{second or ('*' if box.worth > 1 else '')}")
    return " " * (width - len(shown)) + terminal.paint(shown, box.color, style)


def _extra_working(result: SheetResult) -> Iterator[str]:
    if _has_doubles(result.sheet.edition):
        yield "* counts as two crosses"
    for color in COLORS:
        row = result.rows[color]
        crosses = (row.crosses or 0) + row.bonus_crosses
        if row.bonus_crosses or crosses != row.counted:
            added = f"{row.crosses} + {row.bonus_crosses} bonus = " if row.bonus_crosses else ""
            capped = f", capped at {row.counted}" if crosses != row.counted else ""
            unit = "cross" if crosses == 1 else "crosses"
            yield f"{color}: {added}{crosses} {unit}{capped}: {counted(row.points or 0, 'point')}"
    yield from map(_bonus_line, result.bonuses)


def _bonus_line(bonus: Bonus) -> str:
    if bonus.crosses is not None:
        return f"{bonus.name}: {bonus.crosses} crossed: {counted(bonus.points, 'point')}"
    what = f"{bonus.symbol} reward" if bonus.symbol else bonus.name
    label, points = load_locale().words(bonus.label).lower(), f": +{bonus.points}"
    if bonus.points and not label.endswith(points):
        label += points
    return f"{what}: {label}"
