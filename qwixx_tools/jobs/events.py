"""Seating an event, by its class list or by lot."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from qwixx_tools.layout.deal import DealtSheet, TableOnSheet, check_counts, deal_to
from qwixx_tools.layout.tags import MOST_GAMES, MOST_TABLES
from qwixx_tools.league.seating import Seat, pairs_meeting_again, seat, table_numbers, tables_in
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.rules.sheet import same_player

MOST_SEATED = 1000

_USUAL_SEED = 1
_SIZES = range(2, 13)


class EventSoFar(NamedTuple):
    seats: list[Seat]  # of the games up to the last one with a result
    results: list[GameResult]
    is_accepted: bool  # the user has seen what is odd about it

    @property
    def last_game(self) -> int:
        return max(one.game or 0 for one in self.seats)

    @property
    def last_sheet(self) -> tuple[Edition, Rules] | None:
        """What the latest game with a result was played on."""
        games = sorted((result.game for result in self.results), key=lambda game: game.round or 0)
        return (games[-1].sheets[0].edition, games[-1].rules) if games else None

    @property
    def last_tables(self) -> list[list[str]]:
        last = self.last_game
        return list(tables_in([one for one in self.seats if one.game == last]).values())


def seats_for(
    listed: Sequence[Seat],
    size: int | None,
    games: int | None,
    seed: int | None,
    note: Note,
    earlier: Sequence[Seat] = (),
) -> list[Seat]:
    """Game by game and table by table, with all that the list says itself. No seats, no event."""
    if size is not None and size not in _SIZES:
        raise InputError(Problem("bad_table_size", least=_SIZES[0], most=_SIZES[-1], given=size))
    if size and len(listed) < 2:
        raise InputError(Problem("nobody_to_seat"))
    has_tables = any(one.table for one in listed)
    if not (size or has_tables or any(one.game for one in listed)):
        return []
    by_game = _by_game(listed, games, first=max((one.game or 0 for one in earlier), default=0) + 1)
    if problem := _unseatable(by_game, has_tables):
        if size or earlier:
            raise InputError(problem)
        note(Problem("tables_not_used", problem=problem))
        return []
    if size and not has_tables:
        names = {game: [one.player for one in seats] for game, seats in by_game.items()}
        seated = seat(names, size, _USUAL_SEED if seed is None else seed, earlier)
        if seed is None:
            note(Problem("usual_seed", seed=_USUAL_SEED))
        if again := pairs_meeting_again(seated, earlier):
            note(Problem("meet_again", pairs=again))
        return seated
    if size:
        note(Problem("own_tables"))
    numbers = table_numbers(listed)
    seats = (one._replace(game=game) for game, seats in by_game.items() for one in seats)
    return sorted(seats, key=lambda one: (one.game, numbers.get(one.table or "", 0)))


def _by_game(listed: Sequence[Seat], games: int | None, first: int) -> dict[int, Sequence[Seat]]:
    own = sorted({one.game for one in listed if one.game})
    if own and games not in (None, len(own)):
        raise InputError(Problem("own_games", listed=len(own), given=games))
    if own and own[0] < first:
        raise InputError(Problem("own_games_played", game=own[0]))
    if own:
        return {game: [one for one in listed if one.game == game] for game in own}
    check_counts(len(listed), len(listed), games)
    return dict.fromkeys(range(first, first + (games or 1)), listed)


def _unseatable(by_game: dict[int, Sequence[Seat]], has_tables: bool) -> Problem | None:
    listed = [one for seats in by_game.values() for one in seats]
    if (
        len({one.player for one in listed}) > MOST_SEATED
        or max(by_game) > MOST_GAMES
        or len(table_numbers(listed)) > MOST_TABLES
    ):
        return Problem("many_to_seat", players=MOST_SEATED, tables=MOST_TABLES, games=MOST_GAMES)
    if has_tables and (without := [*dict.fromkeys(one.player for one in listed if not one.table)]):
        return Problem("no_table_given", names=without[:10])
    return next(filter(None, map(namesakes_among, by_game.values())), None)


def namesakes_among(seats: Sequence[Seat]) -> Problem | None:
    times = Counter(same_player(one.player) for one in seats)
    twice = dict.fromkeys(one.player for one in seats if times[same_player(one.player)] > 1)
    return Problem("same_names", names=list(twice)[:10]) if twice else None


def deal_to_seats(
    pad: Sequence[Edition], seats: Sequence[Seat], sheets: int | None
) -> list[DealtSheet]:
    numbers, games = table_numbers(seats), dict[int | None, list[tuple[str, TableOnSheet]]]()
    for (game, name), players in tables_in(seats).items():
        table = TableOnSheet(name, numbers[name], len(players)) if name else TableOnSheet()
        games.setdefault(game, []).extend((player, table) for player in players)
    most = max(map(len, games.values()))
    check_counts(most, most if sheets is None else sheets, len(games))
    return deal_to(pad, games, sheets or 0)
