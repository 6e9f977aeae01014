"""Who sits where in each game, so that people meet again as seldom as possible."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import exp
from random import Random
from typing import NamedTuple

from qwixx_tools.rules.sheet import FINAL, same_player
from qwixx_tools.text import alphabetical

_Rounds = list[list[list[int]]]  # the players of each table of each game

LEVELS = (1, 2, 3)
FINAL_NUMBER = 511  # the last that a tag can hold

_TRIES = 120_000  # swaps; counted and not timed, so that a seed always gives one seating
# Where there are 4, 8 or 9 tables: the base of their digits, and what x to the highest power is.
_FIELDS = {4: (2, (1, 1)), 8: (2, (1, 1, 0)), 9: (3, (2, 0))}


class Seat(NamedTuple):
    """A line of a class list, or of a seating."""

    player: str
    game: int | None = None
    table: str | None = None
    level: int | str | None = None  # a text is kept where it names no level, to be reported


def names_in(listed: Sequence[Seat]) -> list[str]:
    """A list that has a line for each game names a player once for each."""
    names = [one.player for one in listed]
    return [*dict.fromkeys(names)] if any(one.game for one in listed) else names


def table_count(players: int, size: int) -> int:
    """The fewest that hold them all, unless that would leave somebody alone."""
    return max(min(-(-players // size), players // 2), 1)


def seat(
    games: Mapping[int, Sequence[str]], size: int, seed: int, earlier: Sequence[Seat] = ()
) -> list[Seat]:
    """`games` has the players of each. The order of their names makes no difference."""
    chance = Random(seed)
    numbered = [_told_apart(players) for players in games.values()]
    names = sorted({key: name for players in numbered for key, name in players.items()}.items())
    chance.shuffle(names)
    numbers = {key: number for number, (key, _) in enumerate(names)}
    played = [
        [numbers[key] for key in _told_apart(table) if key in numbers]
        for table in tables_in(earlier).values()
    ]
    rounds = [
        _in_lines(sorted(numbers[key] for key in players), size, turn)
        for turn, players in enumerate(numbered, len({one.game for one in earlier}))
    ]
    rounds = _untangled(rounds, played, len(names), chance)
    return [
        Seat(name, game, str(number))
        for game, tables in zip(games, rounds, strict=True)
        for number, table in enumerate(chance.sample(tables, len(tables)), 1)
        for name in sorted((names[player][1] for player in table), key=alphabetical)
    ]


def seat_in_order(players: Sequence[str], size: int, game: int) -> list[Seat]:
    """The first at table 1, and so on down."""
    count = table_count(len(players), size)
    least, larger_tables = divmod(len(players), count)
    tables = [n for n in range(1, count + 1) for _ in range(least + int(n <= larger_tables))]
    return [Seat(name, game, str(table)) for name, table in zip(players, tables, strict=True)]


def _told_apart(names: Sequence[str]) -> dict[tuple[str, int], str]:
    """A class may have two pupils of one name."""
    times, keys = Counter[str](), {}
    for name in names:
        times[key := same_player(name)] += 1
        keys[key, times[key]] = name
    return keys


def tables_in(seats: Sequence[Seat]) -> dict[tuple[int | None, str | None], list[str]]:
    tables: dict[tuple[int | None, str | None], list[str]] = {}
    for one in seats:
        tables.setdefault((one.game, one.table), []).append(one.player)
    return tables


def table_numbers(seats: Sequence[Seat]) -> dict[str, int]:
    """Tables that a list calls by names or letters are counted in the order of those."""
    tables = sorted({seat.table for seat in seats if seat.table} - {FINAL})
    numbers = {FINAL: FINAL_NUMBER}
    if all(table.isdecimal() and len(table) < 3 and int(table) for table in tables):
        return numbers | {table: int(table) for table in tables}
    tables.sort(key=lambda table: len(table) if table.isdecimal() else 0)
    return numbers | {table: number for number, table in enumerate(tables, 1)}


def pairs_meeting_again(seats: Sequence[Seat], earlier: Sequence[Seat] = ()) -> int:
    now = _meetings(seats)
    in_all = now + _meetings(earlier)
    return sum(in_all[pair] > 1 for pair in now)


def _meetings(seats: Sequence[Seat]) -> Counter[tuple[str, str]]:
    tables = (sorted(map(same_player, table)) for table in tables_in(seats).values())
    return Counter(pair for table in tables for pair in combinations(table, 2))


def _in_lines(players: Sequence[int], size: int, turn: int) -> list[list[int]]:
    """With the players in a grid, each game's tables are the lines of another slope.

    Two such lines cross only once, wherever the count of tables allows that.
    """
    count = table_count(len(players), size)
    tables: list[list[int]] = [[] for _ in range(count)]
    step = _stepper(count)
    # In a square, the columns make one more seating.
    slope = turn % (count + 1 if len(players) == count**2 else count)
    for index, player in enumerate(players):
        column, row = divmod(index, count)
        is_upright = slope == count
        tables[column if is_upright else step(row, column % count, slope)].append(player)
    return tables


def _stepper(count: int) -> Callable[[int, int, int], int]:
    """row + column × slope: in the finite field of this many numbers, or else by remainders."""
    base, highest = _FIELDS.get(count, (count, (0,)))

    def digits(number: int) -> list[int]:
        return [number // base**place % base for place in range(len(highest))]

    def step(row: int, column: int, slope: int) -> int:
        total, term = digits(row), digits(column)
        for digit in digits(slope):
            total = [a + digit * b for a, b in zip(total, term, strict=True)]
            term = [a + term[-1] * b for a, b in zip([0, *term[:-1]], highest, strict=True)]
        return sum(digit % base * base**place for place, digit in enumerate(total))

    return step


def _copied(rounds: _Rounds) -> _Rounds:
    return [[[*table] for table in tables] for tables in rounds]


def _untangled(rounds: _Rounds, played: list[list[int]], players: int, chance: Random) -> _Rounds:
    """Swaps people while any meet again. A third meeting weighs twice as much as a second."""
    met = [[0] * players for _ in range(players)]

    def meet(player: int, table: list[int], times: int) -> int:
        """What that adds to the weight."""
        weight = 0
        for other in table:
            weight += met[player][other] if times > 0 else 1 - met[player][other]
            met[player][other] = met[other][player] = met[player][other] + times
        return weight

    def sit_down(tables: list[list[int]]) -> int:
        return sum(meet(player, table[:n], 1) for table in tables for n, player in enumerate(table))

    sit_down(played)
    weight = sum(map(sit_down, rounds))
    choices = [tables for tables in rounds if len(tables) > 1]
    least, best = weight, _copied(rounds)
    for tries in range(_TRIES if choices else 0):
        if not least:
            break
        tables = choices[int(chance.random() * len(choices))]
        here, there = (tables[int(chance.random() * len(tables))] for _ in range(2))
        if here is there:
            continue
        one = here.pop(int(chance.random() * len(here)))
        other = there.pop(int(chance.random() * len(there)))
        ones, others = met[one], met[other]
        change = sum(others[p] - ones[p] + 1 for p in here) + sum(
            ones[p] - others[p] + 1 for p in there
        )
        # A step back now and then leads out of a dead end.
        if change <= 0 or chance.random() < exp(-change / (0.42 - 0.3 * tries / _TRIES)):
            weight += meet(one, here, -1) + meet(other, there, -1)
            weight += meet(one, there, 1) + meet(other, here, 1)
            one, other = other, one
        here.append(one)
        there.append(other)
        if weight < least:
            least, best = weight, _copied(rounds)
    return best
