"""Standings as text, CSV and JSON: of all games, of one evening, or of one player."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from statistics import fmean

from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.league.evenings import evening_table, evenings_in
from qwixx_tools.league.lookalikes import similar_names
from qwixx_tools.league.records import EditionRecord, Outing, PlayerRecord, book_records
from qwixx_tools.league.standings import League, Played, Ranking, Standing, Standings
from qwixx_tools.reports.csv_report import csv_lines
from qwixx_tools.reports.json_report import FORMAT, Json, finding_json
from qwixx_tools.reports.standings_remarks import standings_remarks
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, listing, table, tenths, visible, where
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.standings import (
    day_labels,
    figure_text,
    period_text,
    ranking_text,
    record_text,
)

_COLUMNS = ("rank", "player", "games", "wins", "average", "best", "penalties")
_EVENINGS_ACROSS = 8
_GAMES_FOR_RECORDS = 5  # with fewer, the table says it all
_TO_ASCII = str.maketrans("−–", "--")
_REMARKS_AFTER_AN_EVENING = 3
_LATEST_GAMES = 12
_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_CHART = 60


def standings_text(standings: Standings, terminal: Terminal) -> Iterator[str]:
    say = load_locale()
    if period := period_text(standings.period, say):
        yield terminal.heading(period)
    for index, league in enumerate(standings.leagues):
        if index:
            yield ""
        yield from league_text(league, standings.ranking, terminal)
        if league.games >= _GAMES_FOR_RECORDS:
            yield from _evenings(standings, league, terminal)
            yield ""
            yield from (visible(record_text(one, say)) for one in book_records(standings, league))
    if len(standings.leagues) > 1:
        yield "\n" + terminal.heading("All games")
        if standings.overall:
            yield from _ranked(standings.overall, ("rank", "player", "games", "wins", "places"))
        else:
            yield from _table(("Player", "Games", "Wins"), standings.wins)
    if standings.leagues and standings.ranking != Ranking():
        yield ranking_text(standings.ranking, say)
    for final in standings.finals:
        if final.winners:
            yield terminal.heading(say("standings.champion", names=final.winners))
    if not standings.leagues:
        yield "No game with a named player could be counted."
    if remarks := list(standings_remarks(standings)):
        yield from ("", *map(visible, remarks))


def league_text(league: League, ranking: Ranking, terminal: Terminal) -> Iterator[str]:
    games = counted(league.games, "game")
    yield terminal.heading(f"{league.edition}, {league.rules} rules: {games}")
    yield from _ranked(league.lines, _columns(ranking, [league]))


def _table(header: Sequence[str], rows: Iterable[Iterable[object]], align: str = "<>") -> list[str]:
    cells = (["-" if cell is None else visible(str(cell)) for cell in row] for row in rows)
    return table([header, *cells], align)


def _ranked(lines: Sequence[Standing], columns: Sequence[str]) -> list[str]:
    """`columns` begin with the rank and the player."""
    say, fields, rows = load_locale(), columns[2:], []
    for line in lines:
        figures = (figure_text(line, field, say).translate(_TO_ASCII) for field in fields)
        rows.append([line.rank and f"{line.rank}.", line.player, *figures])
    return _table(["", "Player", *map(str.capitalize, fields)], rows, "><>")


def _columns(ranking: Ranking, leagues: Sequence[League]) -> list[str]:
    columns = list(dict.fromkeys((*_COLUMNS, ranking.by)))
    return [*columns, "final"] if any(league.has_final for league in leagues) else columns


def _evenings(standings: Standings, league: League, terminal: Terminal) -> Iterator[str]:
    evenings = evenings_in(standings.regular, league)
    if len(evenings) < 2:
        return
    shown = evenings[-_EVENINGS_ACROSS:]
    which = "each evening" if shown == evenings else f"the last {len(shown)} evenings"
    yield "\n" + terminal.heading(f"Wins on {which}")
    wins = {line.player: [one.wins_of(line.player) for one in shown] for line in league.lines}
    days = day_labels([evening.date for evening in shown], load_locale())
    rows = ((player, *own) for player, own in wins.items() if set(own) != {None})
    yield from _table(["", *days], rows)


def evening_text(results: Sequence[GameResult], terminal: Terminal) -> Iterator[str]:
    lines, date = evening_table(results), results[0].game.date
    day = load_locale().date(date) if date else "With no date"
    yield terminal.heading(f"{day}: {counted(len(results), 'game')}")
    if lines:
        games = (f"Game {number} " for number in range(1, len(results) + 1))
        rows = (
            (f"{line.rank}.", line.player, *map(_starred, line.games), line.wins, line.total)
            for line in lines
        )
        yield from _table(["", "Player", *games, "Wins", "Total"], rows, "><>")
    if leaders := [line.player for line in lines if line.rank == 1 and line.wins]:
        verb = "share" if len(leaders) > 1 else "wins"
        yield terminal.heading(f"{listing(leaders)} {verb} the evening.")


def _starred(game: Played | Outing | None) -> str:
    if game is None:
        return "- "
    return f"{game.total}*" if game.won else f"{game.total} "


def running_text(
    standings: Standings, tonight: Sequence[GameResult], terminal: Terminal
) -> Iterator[str]:
    """The tables of the editions that were played tonight."""
    played = {(s.edition.scores_as, r.game.rules) for r in tonight for s in r.game.sheets}
    for league in standings.leagues:
        if league.key in played:
            heading, *lines = league_text(league, standings.ranking, terminal)
            yield from ("", f"All time, {heading}", *lines)
    remarks = standings_remarks(standings)
    yield from map(visible, islice(remarks, _REMARKS_AFTER_AN_EVENING))
    if next(remarks, None):
        yield '"qwixx-tools standings" has more remarks.'


def player_text(record: PlayerRecord, terminal: Terminal) -> Iterator[str]:
    games, period = counted(len(record.outings), "game"), period_text(record.period, load_locale())
    heading = f"{record.player}: {games}, {counted(record.wins, 'win')}"
    yield terminal.heading(f"{heading} ({period})" if period else heading)
    for edition in record.editions:
        yield from ("", *_edition(edition, terminal))
    if record.against:
        yield from ("", *_table(("Against", "Games", "Ahead", "Behind"), record.against))


def _edition(record: EditionRecord, terminal: Terminal) -> Iterator[str]:
    line, games = record.standing, counted(len(record.history), "game")
    yield visible(f"{record.edition}, {record.rules} rules: {games}")
    rank = f"Rank {line.rank}, average" if line.rank else "Average"
    yield f"  {rank} {tenths(line.average)}, best {line.best}"
    latest = (_starred(one).rstrip() for one in record.history[-_LATEST_GAMES:])
    yield f"  Latest games: {' '.join(latest)} (* is a win)"
    if terminal.shapes and len(record.history) > 2:
        yield f"  {_chart([one.total for one in record.history[-_WIDEST_CHART:]])}"
    if record.colors:
        colors = (terminal.paint(f"{c} {tenths(mean)}", c) for c, mean in record.colors.items())
        known = counted(record.games_with_rows, "game")
        yield f"  Average by color, in {known}: {', '.join(colors)}"


def _chart(totals: Sequence[int]) -> str:
    least, span = min(totals), max(totals) - min(totals) or 1
    return "".join(_BARS[round((total - least) / span * (len(_BARS) - 1))] for total in totals)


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
                "unranked": [_figures(line) for line in league.lines if not line.rank],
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


def record_json(record: PlayerRecord) -> Json:
    totals = [outing.total for outing in record.outings]
    return {
        "player": record.player,
        "games": len(totals),
        "wins": record.wins,
        "average": round(fmean(totals), 2),
        "best": max(totals),
        "against": [opponent._asdict() for opponent in record.against],
        "editions": [
            {
                "edition": one.edition,
                "rules": one.rules.value,
                "average": round(one.standing.average, 2),
                "best": one.standing.best,
                "games_with_rows": one.games_with_rows,
                "colors": {color: round(mean, 2) for color, mean in one.colors.items()},
                "history": [outing._asdict() for outing in one.history],
            }
            for one in record.editions
        ],
    }
