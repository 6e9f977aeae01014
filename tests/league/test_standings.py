from qwixx_tools import parse_games, score_game
from qwixx_tools.league.standings import standings
from tests.helpers import table

SEASON = """
game: 1
player: ann
red: 2 3 4
penalties: 1
player: Bo
penalties: 4
game: 2
player: Ann
total: 40
player: BO
total: 40
player:
total: 7
game: 3
player: Ann
red: 3 2
player: Bo
game: 4
edition: big-points
player: Ann
total: 200
player: Bo
total: 300
game: 5
player: Cy
total: 90
game: 6
player: Cy
total: 1
player: cy
total: 2
"""


def test_standings():
    result = standings(map(score_game, parse_games(SEASON)))
    classic, big_points = result.leagues
    assert [
        (p.rank, p.player, p.games, p.wins, p.average, p.best, p.penalties) for p in classic.players
    ] == [(1, "Ann", 2, 2, 20.5, 40, 1), (2, "Bo", 2, 1, 10, 40, 4), (3, "Cy", 1, 0, 90, 90, None)]
    assert (classic.games, big_points.edition, big_points.players[0].best) == (3, "big-points", 300)
    assert result.wins == [("Ann", 3, 2), ("Bo", 3, 2), ("Cy", 1, 0)]
    assert [(game.game.name, why[0].code) for game, why in result.left_out] == [
        ("3", "left-to-right"),
        ("6", "same-name"),
    ]
    assert result.unnamed == 1


def test_standings_join_a_pads_letters_and_part_the_rule_sets():
    games = [
        table("edition: steps-a; total: 5", "edition: steps-b; total: 5"),
        table("total: 5", edition="shuffled-1"),
        table("total: 5", edition="shuffled-2"),
        table("total: 5", edition="shuffled-2", rules="casual"),
    ]
    leagues = standings(games).leagues
    assert [(league.edition, league.rules, league.games) for league in leagues] == [
        ("shuffled", "official", 2),
        ("steps", "official", 1),
        ("shuffled", "casual", 1),
    ]
    assert [player.rank for player in leagues[1].players] == [1, 1]


def test_standings_keep_the_first_spelling_with_a_capital():
    games = parse_games(
        "".join(f"game:\nplayer: {name}\n" for name in ("ann", "Ann", "ANN", "ann"))
    )
    assert standings(map(score_game, games)).wins == [("Ann", 4, 0)]
