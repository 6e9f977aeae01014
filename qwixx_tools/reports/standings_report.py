"""Standings as text, CSV and JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.league.evenings import evenings_in
from qwixx_tools.league.lookalikes import similar_names
from qwixx_tools.league.records import PlayerRecord, book_records
from qwixx_tools.league.standings import League, Ranking, Standing, Standings
from qwixx_tools.reports.csv_report import csv_lines
from qwixx_tools.reports.json_report import FORMAT, Json, finding_json
from qwixx_tools.reports.record_report import record_json
from qwixx_tools.reports.standings_remarks import standings_remarks
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.text import counted, table, tenths, visible, where
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.standings import day_labels, period_text, ranking_text, record_text

_COLUMNS = ("rank", "player", "games", "wins", "average", "best", "penalties")
_EVENINGS_ACROSS = 8
_GAMES_FOR_RECORDS = 5  # with fewer, the table says it all


def standings_text(standings: Standings, terminal: Terminal) -> Iterator[str]:
    say = load_locale()
    if period := period_text(standings.period, say):
        yield terminal.paint(period, "bold")
    for index, league in enumerate(standings.leagues):
        if index:
            yield ""
        yield from league_text(league, standings.ranking, terminal)
        if league.games >= _GAMES_FOR_RECORDS:
            yield from _evenings(standings, league, terminal)
            yield ""
            yield from (visible(record_text(one, say)) for one in book_records(standings, league))
    if len(standings.leagues) > 1:
        yield "\n" + terminal.paint("All games", "bold")
        yield from _all_games(standings)
    if standings.leagues and standings.ranking != Ranking():
        yield ranking_text(standings.ranking, say)
    for final in standings.finals:
        if final.winners:
            yield terminal.paint(visible(say("standings.champion", names=final.winners)), "bold")
    if not standings.leagues:
        yield "No game with a named player could be counted."
    if remarks := list(standings_remarks(standings)):
        yield ""
        yield from map(visible, remarks)


def league_text(league: League, ranking: Ranking, terminal: Terminal) -> Iterator[str]:
    heading = f"{league.edition}, {league.rules} rules: {counted(league.games, 'game')}"
    yield terminal.paint(visible(heading), "bold")
    yield from _table(league.lines, _columns(ranking, [league]))


def _table(lines: Sequence[Standing], columns: Sequence[str]) -> list[str]:
    header = ["", *(column.capitalize() for column in columns[1:])]
    cells = ([_cell(line, column) for column in columns] for line in lines)
    return table([header, *cells], "><>")


def _columns(ranking: Ranking, leagues: Sequence[League]) -> list[str]:
    columns = list(dict.fromkeys((*_COLUMNS, ranking.by)))
    return [*columns, "final"] if any(league.has_final for league in leagues) else columns


def _cell(line: Standing, column: str) -> str:
    figure = getattr(line, column)
    if figure is None:
        return "" if column == "final" else "-"
    if column == "places":
        return f"{tenths(figure)}%"
    if column == "rank":
        return f"{figure}."
    return tenths(figure) if column == "average" else visible(str(figure))


def _evenings(standings: Standings, league: League, terminal: Terminal) -> Iterator[str]:
    evenings = evenings_in(standings.regular, (league.edition, league.rules))
    if len(evenings) < 2:
        return
    shown = evenings[-_EVENINGS_ACROSS:]
    which = "each evening" if shown == evenings else f"the last {len(shown)} evenings"
    yield "\n" + terminal.paint(f"Wins on {which}", "bold")
    lines = [["", *day_labels([evening.date for evening in shown], load_locale())]]
    for line in league.lines:
        wins = [evening.wins_of(line.player) for evening in shown]
        if set(wins) != {None}:
            lines.append([visible(line.player), *("-" if n is None else str(n) for n in wins)])
    yield from table(lines, "<>")


def _all_games(standings: Standings) -> list[str]:
    if standings.overall:
        return _table(standings.overall, ("rank", "player", "games", "wins", "places"))
    wins = [(visible(name), str(games), str(wins)) for name, games, wins in standings.wins]
    return table([("Player", "Games", "Wins"), *wins], "<>>")


def standings_csv(standings: Standings, only: PlayerRecord | None) -> Iterator[str]:
    columns = _columns(standings.ranking, standings.leagues)
    yield from csv_lines([("edition", "rules", *columns)])
    yield from csv_lines(
        (league.edition, league.rules.value, *map(_figures(line).get, columns))
        for league in standings.leagues
        for line in league.lines
        if only is None or line.player == only.player
    )


def _figures(line: Standing) -> Json:
    places = None if line.places is None else round(line.places, 2)
    figures = asdict(line) | {"average": round(line.average, 2), "places": places}
    if line.final is None:
        del figures["final"]
    return figures


def standings_json(standings: Standings, record: PlayerRecord | None) -> str:
    report = {
        "format": FORMAT,
        "games": len(standings.counted),
        "ranking": asdict(standings.ranking),
        "editions": [
            {
                "edition": league.edition,
                "rules": league.rules.value,
                "games": league.games,
                "players": [_figures(line) for line in league.players],
                "unranked": [_figures(line) for line in league.unranked],
                "records": [one._asdict() for one in book_records(standings, league)],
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
        "repeated_games": [
            [where(*result.game.source[:2]) for result in games]
            for games in repeated_games(standings.counted)
        ],
    }
    if standings.overall:
        report["overall"] = [_figures(line) for line in standings.overall]
    if standings.finals:
        report["champions"] = standings.champions
    if any(standings.period):
        report["period"] = standings.period._asdict()
    if record:
        report["player"] = record_json(record)
    return json.dumps(report, indent=2, default=str) + "\n"
