"""What standings left out, and what they may have counted wrongly."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from qwixx_tools.league.doubles import repeated_games
from qwixx_tools.league.lookalikes import similar_names
from qwixx_tools.league.standings import Standings
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.text import counted, listing, where
from qwixx_tools.words.findings import explain

_MOST_WARNINGS = 10


def game_label(result: GameResult) -> str:
    """A game by its name and date, or else by where it stands."""
    game = result.game
    return " ".join(filter(None, (game.name, str(game.date or "")))) or where(*game.source[:2])


def standings_remarks(standings: Standings) -> Iterator[str]:
    for result, reasons in standings.left_out:
        first, others = reasons[0], len(reasons) - 1
        more = f" (and {counted(others, 'other finding')})" if others else ""
        label = f"{game_label(result)}. " if result.game.name or result.game.date else ""
        yield f"Left out: {label}{_placed(first)}{more}"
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
        yield f"Counted with a warning: {_placed(finding)}"
    if (others := len(warnings) - _MOST_WARNINGS) > 0:
        yield f'{counted(others, "more warning")}. "qwixx-tools validate" lists them all.'
    if standings.unnamed:
        yield f"Not counted for anyone: {counted(standings.unnamed, 'sheet')} without a name."
    for one, other in similar_names(standings):
        yield f'"{one}" and "{other}" count as two players. If they are one, spell them alike.'
    yield from repeats_text(standings.counted)


def _placed(finding: Finding) -> str:
    """A game in History has no file."""
    place = where(finding.file, finding.line)
    return f"{place}: {explain(finding)}" if place else explain(finding)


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
