"""Which sheets make one game, where the file does not say so outright."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from qwixx_tools.problems import Problem
from qwixx_tools.reading.dates import day_of, names_a_day_or_month
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.names import is_like_a_name
from qwixx_tools.reading.options import Shape
from qwixx_tools.reading.plans import remedy
from qwixx_tools.rules.sheet import same_player

_MOST_PLAYERS = 5  # by the rulebook

Run = list[Draft]


def player_of(sheet: Draft) -> str:
    return same_player(sheet.values.get("player", ""))


def games_in(
    game: Draft, hints: Hints, is_labeled: bool = False, shape: Shape = "line-a-sheet"
) -> list[Draft]:
    """Nobody plays twice in one game, so a name that returns starts the next.

    A game that `is_labeled` as one is parted only at an empty line.
    """
    sheets = game.sheets
    blocks = _cut(sheets, lambda run, sheet: sheet.after_gap)
    are_tables = len(blocks) > 1 and all(block[1:] for block in blocks)
    runs, doubt = [sheets], None
    if hints.shape == "block-a-game":
        runs = blocks
    elif _has_repeats(sheets):
        rounds = _cut(sheets, lambda run, sheet: _has_repeats([*run[-200:], sheet]))
        if are_tables and not any(map(_has_repeats, blocks)):
            runs = blocks
        elif not is_labeled and all(run[1:] for run in rounds):
            runs, doubt = rounds, _unclear_border(rounds, hints)
        elif all(run[0].after_gap for run in rounds[1:]):
            runs = rounds
    elif are_tables and not hints.shape and (not is_labeled or len(sheets) > _MOST_PLAYERS):
        runs = blocks if len(sheets) > _MOST_PLAYERS and not is_labeled else runs
        remedies = (
            remedy("one game", shape=hints.item(shape)),
            remedy("several games", shape=hints.item("block-a-game")),
        )
        taken = f"{len(runs)} games" if runs[1:] else "one game"
        doubt = Problem("doubt_gap", line=blocks[1][0].line, taken=taken).offering(remedies)
    game.doubts += (doubt,) if doubt else ()
    return [_part_of(game, run) for run in runs] if runs[1:] else [game]


def joined_solo_games(games: list[Draft]) -> list[Draft]:
    """Where each player has a block or a worksheet of their own, perhaps under their name."""
    if any(game.sheets[1:] for game in games):
        return games
    joined: list[Draft] = []
    by_label: dict[tuple[str, str], list[Draft]] = {}
    for game in games:
        (sheet,) = game.sheets
        is_a_name = is_like_a_name(game.heading) and not re.search("[0-9]", game.heading)
        if not player_of(sheet) and is_a_name and not names_a_day_or_month(game.heading):
            sheet.values["player"] = game.heading
        alike = by_label.setdefault((game.values["game"], day_of(game.values["date"])), [])
        free = (
            other for other in alike[-50:] if player_of(sheet) not in map(player_of, other.sheets)
        )
        if player_of(sheet) and (table := next(free, None)):
            table.sheets.append(sheet)
            table.doubts += game.doubts
            table.heading, table.stands_apart = "", None
        else:
            alike.append(game)
            joined.append(game)
    return joined


def _cut(sheets: Sequence[Draft], starts: Callable[[Run, Draft], bool]) -> list[Run]:
    runs: list[Run] = []
    for sheet in sheets:
        if not runs or starts(runs[-1], sheet):
            runs.append([])
        runs[-1].append(sheet)
    return runs


def _has_repeats(sheets: Sequence[Draft]) -> bool:
    names = [name for sheet in sheets if (name := player_of(sheet))]
    return len(set(names)) < len(names)


def _unclear_border(rounds: list[Run], hints: Hints) -> Problem | None:
    """A newcomer at the end of one game may as well open the next."""
    for earlier, later in pairwise(rounds):
        last, opener = earlier[-1], later[0]
        if _is_alike(last, opener) and not hints.keeps(None, place := f"line {opener.line}"):
            remedies = [remedy(ignore=hints.item(place)), remedy(keep=hints.item(place))]
            return Problem("doubt_twice", line=opener.line).offering(remedies)
        in_order = player_of(opener) == player_of(earlier[0])
        plays_on = player_of(last) in map(player_of, later)
        if earlier[2:] and not (in_order or plays_on or opener.after_gap or hints.shape):
            settled = remedy(shape=hints.item("line-a-sheet"))
            return Problem("doubt_border", line=last.line).offering([settled])
    return None


def _is_alike(one: Draft, other: Draft) -> bool:
    """As a form gives that was sent twice."""
    return (one.values, one.typed) == (other.values, other.typed)


def _part_of(game: Draft, sheets: Run) -> Draft:
    part = Draft(sheets[0].line)
    part.values, part.lines, part.cells = game.values, game.lines, game.cells
    part.sheets, part.doubts, part.heading = sheets, game.doubts, game.heading
    part.stands_apart = "line"
    return part
