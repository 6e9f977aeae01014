"""Standings as text, CSV and JSON."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice

from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.league.lookalikes import similar_names
from qwixx_tools.league.standings import ORDERS, Ranking, Standing, Standings
from qwixx_tools.reports.csv_report import csv_lines
from qwixx_tools.reports.json_report import FORMAT, Json, finding_json
from qwixx_tools.reports.terminal import Terminal, table
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, listing, tenths, visible, where
from qwixx_tools.words.findings import explain
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale, load_locale

_COLUMNS = ("rank", "player", "games", "wins", "average", "best", "penalties")
_MOST_WARNINGS = 10


def game_label(result: GameResult) -> str:
    """A game by its name and date, or else by where it stands."""
    game = result.game
    return " ".join(filter(None, (game.name, str(game.date or "")))) or where(*game.source[:2])


def standings_text(standings: Standings, terminal: Terminal) -> Iterator[str]:
    ranking = standings.ranking
    for index, league in enumerate(standings.leagues):
        heading = f"{league.edition}, {league.rules} rules: {counted(league.games, 'game')}"
        yield "\n" * bool(index) + terminal.paint(visible(heading), "bold")
        header = ["", *(column.capitalize() for column in _columns(ranking)[1:])]
        lines = (_cells(line, ranking) for line in (*league.players, *league.unranked))
        yield from table([header, *lines], "><" + ">" * (len(header) - 2))
    if standings.leagues[1:]:
        yield "\n" + terminal.paint("All games", "bold")
        yield from _all_games(standings)
    if standings.leagues and ranking != Ranking():
        yield ranking_text(ranking, load_locale(DEFAULT_LANGUAGE))
    if not standings.leagues:
        yield "No game with a named player could be counted."
    if remarks := list(standings_remarks(standings)):
        yield ""
        yield from map(visible, remarks)


def _all_games(standings: Standings) -> Iterable[str]:
    if standings.overall:
        lines = [_cells(line, standings.ranking) for line in standings.overall]
        return table(
            [["", "Player", "Games", "Wins", "Places"], *([*c[:4], c[-1]] for c in lines)], "><>>>"
        )
    wins = [(visible(name), str(games), str(wins)) for name, games, wins in standings.wins]
    return table([("Player", "Games", "Wins"), *wins], "<>>")


def ranking_text(ranking: Ranking, say: Locale) -> str:
    """What the order is, with its tie-breaks."""
    first, *others = (say(f"standings.{figure}") for figure in ORDERS[ranking.by])
    parts = [say("standings.order", first=first, others=others)]
    parts += [say("standings.places_are")] * (ranking.by == "places")
    parts += [say("standings.best_count", count=ranking.best)] * bool(ranking.best)
    parts += [say("standings.min_games", count=ranking.min_games)] * (ranking.min_games > 1)
    return " ".join(parts)


def _columns(ranking: Ranking) -> tuple[str, ...]:
    return _COLUMNS if ranking.by in _COLUMNS else (*_COLUMNS, ranking.by)


def _cells(line: Standing, ranking: Ranking) -> list[str]:
    penalties = "-" if line.penalties is None else line.penalties
    figures = [line.games, line.wins, tenths(line.average), line.best, penalties]
    figures += [line.total] * (ranking.by == "total")
    figures += ["-" if line.places is None else f"{tenths(line.places)}%"] * (
        ranking.by == "places"
    )
    return [f"{line.rank}." if line.rank else "-", visible(line.player), *map(str, figures)]


def standings_remarks(standings: Standings) -> Iterator[str]:
    """Whatever was not counted, and whatever may have been counted wrongly."""
    for result, reasons in standings.left_out:
        first, others = reasons[0], len(reasons) - 1
        more = f" (and {counted(others, 'other finding')})" if others else ""
        label = f"{game_label(result)}. " if result.game.name or result.game.date else ""
        yield f"Left out: {label}{where(first.file, first.line)}: {explain(first)}{more}"
    for result in standings.joined:
        if any(finding.code == "same-name" for finding in result.all_findings):
            yield f"{game_label(result)} was saved twice, and not alike. Delete the wrong copy."
        else:
            files = dict.fromkeys(sheet.source.file or "" for sheet in result.game.sheets)
            how = f"is in {listing(files)}" if len(files) > 1 else "was saved more than once"
            yield f"{game_label(result)} {how}, and counts as one game."
    warnings = list(standings.warnings)
    if len(warnings) > _MOST_WARNINGS:
        # Many of one kind must not crowd out a rare one, which may change the table.
        often = Counter(finding.code for finding in warnings)
        warnings.sort(key=lambda found: often[found.code])
    for finding in warnings[:_MOST_WARNINGS]:
        yield f"Counted with a warning: {where(finding.file, finding.line)}: {explain(finding)}"
    if others := len(warnings[_MOST_WARNINGS:]):
        yield f'{counted(others, "more warning")}. "qwixx-tools validate" lists them all.'
    if standings.unnamed:
        yield f"Not counted for anyone: {counted(standings.unnamed, 'sheet')} without a name."
    for one, other in similar_names(standings):
        yield f'"{one}" and "{other}" count as two players. If they are one, spell them alike.'
    yield from repeats_text(standings.counted)


def repeats_text(results: Sequence[GameResult]) -> Iterator[str]:
    return islice(_repeats(repeated_games(results)), 2 * _MOST_WARNINGS)


def _repeats(repeats: list[tuple[GameResult, GameResult]]) -> Iterator[str]:
    files = Counter((one.game.source.file, other.game.source.file) for one, other in repeats)
    copies = {pair: count for pair, count in files.items() if count > 2 and pair[0] != pair[1]}
    for (one, other), count in copies.items():
        yield f"{one} and {other} share {count} games, all counted twice. Give only one of them."
    for games in repeats:
        if tuple(result.game.source.file for result in games) in copies:
            continue
        one, other = (where(*result.game.source[:2]) for result in games)
        # Two worksheets of one file have the same line numbers.
        places = f"{one} and {other}" if one != other else f"Two worksheets of {one}"
        yield f"{places} look like the same game, and both were counted. If so, take one out."


def standings_csv(standings: Standings) -> Iterator[str]:
    columns = _columns(standings.ranking)
    yield from csv_lines([("edition", "rules", *columns)])
    yield from csv_lines(
        (league.edition, league.rules.value, *map(_figures(line).get, columns))
        for league in standings.leagues
        for line in (*league.players, *league.unranked)
    )


def _figures(line: Standing) -> Json:
    places = None if line.places is None else round(line.places, 2)
    return asdict(line) | {"average": round(line.average, 2), "places": places}


def standings_json(standings: Standings) -> str:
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
    return json.dumps(report, indent=2) + "\n"
