import json

from qwixx_tools import parse_games, score_game
from tests.helpers import COLORS, refusal

GAMES = [
    {"id": 1, "name": "Qwixx XL", "bggId": 131260},
    {"id": 2, "name": "Tile Race", "bggId": 5},
    {"id": 3, "name": "Qwixx: Big Points", "bggId": 6},
]


def play(*scores, game=1, **more):
    players = [
        {"playerRefId": n, "score": score, "metaData": json.dumps({"scoreUuid": f"u{n}"})}
        for n, score in enumerate(scores, 1)
    ]
    return {"gameRefId": game, "playDate": "2026-01-09 19:10:00", "playerScores": players, **more}


def export(*plays):
    players = [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}]
    return json.dumps({"players": players, "games": GAMES, "plays": plays})


def test_only_whole_plays_of_qwixx_count():
    notes = []
    others = (play("1", "3", game=2), play("9", "8", ignored=True), play("", "60"))
    (game,) = parse_games(export(play("71", "50+15-5"), *others), on_note=notes.append)
    assert [(s.name, s.total) for s in score_game(game).sheets] == [("Ann", 71), ("Bo", 60)]
    assert (str(game.date), len(notes)) == ("2026-01-09", 3)


def test_row_points_come_from_the_scoresheet():
    points = zip((*COLORS, "misthrows"), ("10", "6", "36", "28", "10"), strict=True)
    rows = [{"templateId": key, "scores": {"u1": value}} for key, value in points]
    (game,) = parse_games(
        export(play("", "40", scoresheet=json.dumps({"groups": [{"rows": rows}]})))
    )
    ann, bo = score_game(game).sheets
    assert (ann.total, ann.rows["green"].points, ann.penalty_points, bo.total) == (70, 36, -10, 40)


def test_an_expansion_is_the_edition():
    (game,) = parse_games(export(play("301", "190", expansionPlays=[{"gameRefId": 3}])))
    assert (game.sheets[0].edition.name, score_game(game).winners) == ("big-points", ["Ann"])


def test_refusals():
    assert "no play of Qwixx" in refusal(parse_games, export(play("1", "3", game=2)))
    assert "not a BG Stats export" in refusal(parse_games, export(play("1", scoresheet="{")))
    assert '"lots"' in refusal(parse_games, export(play("lots")))
