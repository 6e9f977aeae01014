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
    assert (str(game.date), len(notes)) == ("2026-01-09", 1)
    assert all(why in notes[0] for why in ("another game", "as ignored", "score is missing"))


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
    assert "not a BG Stats export" in refusal(parse_games, export(play(["1"])))
    assert '"lots"' in refusal(parse_games, export(play("lots")))


def test_guests_are_not_one_player():
    data = json.loads(export(play("70", "86+84+")))
    data["players"].append({"id": 9, "name": "Anonymous player", "isAnonymous": True})
    data["plays"][0]["playerScores"] += [
        {"playerRefId": 9, "score": "+12", "anonymousName": "Cy"},
        {"playerRefId": 9, "score": "50"},
        {"playerRefId": 9, "score": "40"},
    ]
    (game,) = parse_games(json.dumps(data))
    result = score_game(game)
    assert [(one.sheet.player, one.total) for one in result.sheets] == [
        *(("Ann", 70), ("Bo", 170), ("Cy", 12), (None, 50), (None, 40))
    ]
    assert (result.all_findings, result.winners) == ([], ["Bo"])


def test_one_odd_score_costs_only_its_play():
    text = export(play("lots", "3"), play("70", "62"))
    assert "try: ignore='play 1'" in refusal(parse_games, text)
    assert len(parse_games(text, accept=True)) == 1


def test_boardgamegeek():
    def one(item, ann, bo, incomplete=0):
        return (
            f'<play date="2026-01-10" incomplete="{incomplete}"><item name="A" objectid="{item}"/>'
            f'<players><player name="Ann" score="{ann}"/><player name="Zoë &amp; Bo" score="{bo}"/>'
            "</players></play>"
        )

    plays = one(131260, 70, -2) + one(13, 5, 9) + one(131260, 8, "") + one(131260, 9, 8, 1)
    (game,) = parse_games(f'<?xml version="1.0" encoding="utf-8"?><plays>{plays}</plays>')
    assert [(s.name, s.total) for s in score_game(game).sheets] == [("Ann", 70), ("Zoë & Bo", -2)]
    assert str(game.date) == "2026-01-10"


def test_other_programs_are_named_as_unknown():
    for text in ('[{"game": 1}]', '{"scores": []}', "<scores/>"):
        assert "from a program that is not known" in refusal(parse_games, text)


def test_namesakes_stay_apart_and_a_play_without_scores_is_left_out():
    text = export(play("71", "60"), play("0", "0")).replace('"Bo"', '"Ann"')
    (game,) = parse_games(text)
    assert [sheet.player for sheet in game.sheets] == ["Ann", "Ann (2)"]


def logged(*plays):
    lines = [
        f'<play date="2026-01-09" {flags}><item name="Qwixx" objectid="131260"/><players>'
        f'<player username="ann" name="{name}" score="70"/><player name="Guest" score="62"/>'
        "</players></play>"
        for name, flags in plays
    ]
    return f"<plays>{''.join(lines)}</plays>"


def test_boardgamegeek_members_and_guests():
    games = parse_games(logged(("Ann", ""), ("Ann K", ""), ("Ann", 'nowinstats="1"')))
    assert [[sheet.player for sheet in game.sheets] for game in games] == [["Ann", None]] * 2
    assert "3 games together" in refusal(parse_games, logged(("Ann", 'quantity="3"')))
