"""Standings as text, CSV and JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from qwixx_tools.league.lookalikes import repeated_games, similar_names
from qwixx_tools.league.standings import Standing, Standings
from qwixx_tools.reports.csv_report import csv_lines
from qwixx_tools.reports.json_report import FORMAT, Json, finding_json
from qwixx_tools.reports.terminal import Terminal, table
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, visible, where
from qwixx_tools.words.findings import explain

_COLUMNS = ("rank", "player", "games", "wins", "average", "best", "penalties")
_MOST_WARNINGS = 10


def game_label(result: GameResult) -> str:
    """A game by its name and date, or else by where it stands."""
    game = result.game
    return " ".join(filter(None, (game.name, str(game.date or "")))) or where(*game.source[:2])


def standings_text(standings: Standings, terminal: Terminal) -> Iterator[str]:
    for index, league in enumerate(standings.leagues):
        heading = f"{league.edition}, {league.rules} rules: {counted(league.games, 'game')}"
        yield "\n" * bool(index) + terminal.paint(visible(heading), "bold")
        header = ["", *(column.capitalize() for column in _COLUMNS[1:])]
        yield from table([header, *map(_cells, league.players)], "><>>>>>")
    if standings.leagues[1:]:
        yield "\n" + terminal.paint("All games", "bold")
        lines = [(visible(name), str(games), str(wins)) for name, games, wins in standings.wins]
        yield from table([("Player", "Games", "Wins"), *lines], "<>>")
    if not standings.leagues:
        yield "No game with a named player could be counted."
    if remarks := list(standings_remarks(standings)):
        yield ""
        yield from map(visible, remarks)


def _cells(line: Standing) -> list[str]:
    penalties = "-" if line.penalties is None else line.penalties
    figures = (line.games, line.wins, f"{line.average:.1f}", line.best, penalties)
    return [f"{line.rank}.", visible(line.player), *map(str, figures)]


def standings_remarks(standings: Standings) -> Iterator[str]:
    """Whatever was not counted, and whatever may have been counted wrongly."""
    for result, reasons in standings.left_out:
        first, others = reasons[0], len(reasons) - 1
        more = f" (and {counted(others, 'other finding')})" if others else ""
        label = f"{game_label(result)}. " if result.game.name or result.game.date else ""
        yield f"Left out: {label}{where(first.file, first.line)}: {explain(first)}{more}"
    warnings = standings.warnings
    for finding in warnings[:_MOST_WARNINGS]:
        yield f"Counted with a warning: {where(finding.file, finding.line)}: {explain(finding)}"
    if others := len(warnings[_MOST_WARNINGS:]):
        yield f'{counted(others, "more warning")}. "qwixx-tools validate" lists them all.'
    if standings.unnamed:
        yield f"Not counted for anyone: {counted(standings.unnamed, 'sheet')} without a name."
    for one, other in similar_names(standings):
        yield f'"{one}" and "{other}" count as two players. If they are one, spell them alike.'
    for games in repeated_games(standings):
        one, other = (where(*result.game.source[:2]) for result in games)
        yield f"{one} and {other} look like the same game, and both were counted."


def standings_csv(standings: Standings) -> Iterator[str]:
    yield from csv_lines([("edition", "rules", *_COLUMNS)])
    yield from csv_lines(
        (league.edition, league.rules.value, *_figures(line).values())
        for league in standings.leagues
        for line in league.players
    )


def _figures(line: Standing) -> Json:
    return asdict(line) | {"average": round(line.average, 2)}


def standings_json(standings: Standings) -> str:
    report = {
        "format": FORMAT,
        "games": len(standings.counted),
        "editions": [
            {
                "edition": league.edition,
                "rules": league.rules.value,
                "games": league.games,
                "players": [_figures(line) for line in league.players],
            }
            for league in standings.leagues
        ],
        "all_games": [dict(zip(_COLUMNS[1:], line, strict=False)) for line in standings.wins],
        "left_out": [
            {
                "name": result.game.name,
                "date": str(result.game.date or "") or None,
                "findings": [finding_json(finding) for finding in reasons],
            }
            for result, reasons in standings.left_out
        ],
        "warnings": [finding_json(finding) for finding in standings.warnings],
        "unnamed_sheets": standings.unnamed,
        "similar_names": similar_names(standings),
    }
    return json.dumps(report, indent=2) + "\n"
