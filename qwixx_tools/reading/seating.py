"""Which sheets make one game, where no label says so."""

from collections.abc import Callable, Sequence
from copy import copy

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.questions import Account, about_counted, about_left_out
from qwixx_tools.rules.sheet import same_player

_MOST_PLAYERS = 5  # by the rulebook


def games_in(game: Draft, account: Account) -> list[Draft]:
    """Nobody plays twice in one game, so a name that returns starts the next."""
    sheets, settings, tab = game.sheets, account.settings, game.tab
    blocks = _cut(sheets, lambda names, sheet: sheet.after_gap)
    are_tables = len(blocks) > 1 and all(len(block) > 1 for block in blocks)
    runs = [sheets]
    if settings.value("shape", tab) == "block-a-game":
        runs = blocks
    elif _has_repeats(sheets):
        if are_tables and not any(map(_has_repeats, blocks)):
            runs = blocks
        elif not settings.ignores(tab, "repeats"):
            runs = _cut(sheets, lambda names, sheet: same_player(sheet.player) in names)
            if game.heading or len(runs[0]) < 2 or any(_names(r) != _names(runs[0]) for r in runs):
                again = runs[1][0]
                problem = Problem("name_twice", name=again.player).at(None, again.line)
                account.ask([about_counted("repeats", problem, tab)])
    elif are_tables and ((said := settings.about(tab, "gaps")) or not settings.gives_shape(tab)):
        are_games = said.option == "keep" if said else len(sheets) > _MOST_PLAYERS
        runs = blocks if are_games else runs
        about = about_counted if are_games else about_left_out
        account.ask([about("gaps", Problem("gap").at(None, blocks[1][0].line), tab)])
    return [_part_of(game, run, is_first=run is runs[0]) for run in runs]


def _cut(sheets: Sequence[Draft], starts: Callable[[set[str], Draft], bool]) -> list[list[Draft]]:
    runs: list[list[Draft]] = []
    names: set[str] = set()
    for sheet in sheets:
        if not runs or starts(names, sheet):
            runs.append([])
            names = set()
        runs[-1].append(sheet)
        if sheet.player:
            names.add(same_player(sheet.player))
    return runs


def _names(sheets: Sequence[Draft]) -> set[str]:
    return {same_player(sheet.player) for sheet in sheets if sheet.player}


def _has_repeats(sheets: Sequence[Draft]) -> bool:
    return len(_names(sheets)) < sum(bool(sheet.player) for sheet in sheets)


def _part_of(game: Draft, sheets: list[Draft], is_first: bool) -> Draft:
    part = copy(game)
    part.sheets = sheets
    part.heading = sheets[0].heading or (game.heading if is_first else "")
    if not is_first:
        part.line = sheets[0].line
    if not game.place:
        first, last = sheets[0].line, sheets[-1].line
        part.place = sheets[0].place if first == last else f"lines {first}-{last}"
    return part
