from collections import Counter
from itertools import combinations

import pytest

from qwixx_tools.league.seating import seat, tables_in


def seated(players, size, games, seed=1):
    names = [f"P{n}" for n in range(players)]
    return seat(dict.fromkeys(range(1, games + 1), names), size, seed)


def meetings(seats):
    return Counter(
        frozenset((one.player, other.player))
        for one, other in combinations(seats, 2)
        if one[1:] == other[1:]
    )


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(
    "event", [(16, 4, 4), (16, 4, 5), (9, 3, 4), (24, 4, 4), (32, 4, 8), (27, 3, 9), (200, 4, 6)]
)
def test_nobody_meets_again_where_that_is_possible(event, seed):
    assert max(meetings(seated(*event, seed)).values()) == 1


def test_with_too_few_tables_people_meet_as_seldom_as_they_can():
    # Four from three earlier tables include a pair, so each two games share three pairs.
    again = sum(times * (times - 1) // 2 for times in meetings(seated(12, 4, 3)).values())
    assert again == 3 * 3


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_tables_are_even_and_nobody_is_alone(size):
    for players in range(2, 32):
        seats = seated(players, size, 1)
        sizes = [len(table) for table in tables_in(seats).values()]
        assert len({one.player for one in seats}) == len(seats) == players
        assert max(sizes) - min(sizes) <= 1
        assert 2 <= min(sizes) <= max(sizes) <= max(size, 3)


def test_the_seed_decides_and_the_order_of_the_list_does_not():
    names = [f"P{n}" for n in range(14)]
    first = seat({1: names, 2: names}, 4, 5)
    assert first == seat({1: names[::-1], 2: sorted(names)}, 4, 5) != seated(14, 4, 2, 6)


def test_each_game_may_have_its_own_players():
    seats = seat({1: list("ABCDEF"), 2: list("ABCG")}, 2, 1)
    assert [sorted(s.player for s in seats if s.game == game) for game in (1, 2)] == [
        list("ABCDEF"),
        list("ABCG"),
    ]
    assert max(meetings(seats).values()) == 1
