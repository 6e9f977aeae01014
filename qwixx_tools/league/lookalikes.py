"""Names that may be one player's, spelled in two ways."""

import re
from collections.abc import Iterable, Mapping
from itertools import combinations

from qwixx_tools.league.rounds import rounds_of
from qwixx_tools.league.standings import Standings
from qwixx_tools.rules.sheet import same_player
from qwixx_tools.text import fold

_MOST_SHOWN = 20


def similar_names(standings: Standings) -> list[tuple[str, str]]:
    tables: dict[str, set[int]] = {}
    for number, games in enumerate(rounds_of(standings.counted)):
        for sheet in (sheet for result in games for sheet in result.game.sheets):
            tables.setdefault(same_player(sheet.player or ""), set()).add(number)
    return similar_among({player for player, _, _ in standings.wins}, tables)


def similar_among(players: Iterable[str], tables: Mapping[str, set[int]]) -> list[tuple[str, str]]:
    """Names that differ by one slip, an accent or a surname, and never sat at one table."""
    alike: dict[str, list[str]] = {}
    names = sorted(players)
    short = {fold(name) for name in names}
    for name in names:
        for form in _forms(name, short):
            alike.setdefault(form, []).append(name)
    pairs = {
        (one, other): None
        for group in alike.values()
        for one, other in combinations(group[:_MOST_SHOWN], 2)
        if tables[same_player(one)].isdisjoint(tables[same_player(other)])
    }
    return sorted(pairs)[:_MOST_SHOWN]


def _forms(name: str, all_names: set[str]) -> set[str]:
    """Two names one slip apart become the same when each loses at most one letter."""
    letters = re.sub(r"[\W_]", "", fold(name))
    forms = {letters[:n] + letters[n + 1 :] for n, c in enumerate(letters[:40]) if c.isalpha()}
    first_name = fold(name).partition(" ")[0]
    whole = {letters, first_name} if first_name in all_names else {letters}
    whole.add("".join(sorted(letters)) if letters.isalpha() else "")  # for swapped letters
    return {form for form in forms if len(form) > 2} | (whole - {""})
