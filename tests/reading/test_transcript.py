import datetime

import pytest

from qwixx_tools import parse_games, read_games
from tests.helpers import RULEBOOK, game, questions, refusal, sheet, totals, write

CLEAN = parse_games(RULEBOOK)

SPELLINGS = {
    "upper case": RULEBOOK.upper().replace("ANN", "Ann"),
    "equals": RULEBOOK.replace(":", " ="),
    "spaces": RULEBOOK.replace(":", ""),
    "tabs": RULEBOOK.replace(": ", "\t").replace(" ", "\t"),
    "commas": RULEBOOK.replace("2 3 6 8", "2,3, 6 ,8,"),
    "semicolons": RULEBOOK.replace("2 3 6 8", "2;3; 6;8"),
    "dashed list": RULEBOOK.replace("2 3 6 8", "2-3-6-8"),
    "initials": "name Ann\nr 2 3 6 8\ny: 3 5 8\nG=11 10 8 7 6 3 2 L\nb 12 10-7 5 3\nmisthrows xx",
    "german": "Spieler: Ann\nRot: 2 3 6 8\nGelb: 3 5 8\nGrün: 11 10 8-6 3 2 Schloss\n"
    "Blau: 12 10-7 5 3\nFehlwürfe: 2",
    "dutch": "naam: Ann\nrood: 2 3 6 8\ngeel: 3 5 8\ngroen: 11 10 8-6 3 2 slot\n"
    "blauw: 12 10-7 5 3\nmislukte worpen 2",
    "french": "joueur\u202f: Ann\nrouge : 2 3 6 8\njaune : 3 5 8\nvert : 11 10 8-6 3 2 cadenas\n"
    "bleu : 12 10-7 5 3\ncoups manqués : 2",
    "spanish": "jugador: Ann\nrojo: 2 3 6 8\namarillo: 3 5 8\nverde: 11 10 8-6 3 2 candado\n"
    "azul: 12 10-7 5 3\npenalidades: 2",
    "penalty as points": RULEBOOK.replace("penalties: 2", "penalty: -10"),
    "penalty with a real minus": RULEBOOK.replace("penalties: 2", "penalties: −10"),
    "penalty as crosses": RULEBOOK.replace("penalties: 2", "penalties: X X"),
    "penalty points": RULEBOOK.replace("penalties: 2", "penalty points: 10"),
    "strafpunten as a count": RULEBOOK.replace("penalties: 2", "strafpunten: 2"),
    "locked": RULEBOOK.replace("lock", "(locked)"),
    "padlock": RULEBOOK.replace(" lock", "🔒"),
    "phone dashes": RULEBOOK.replace("8 7 6", "8 – 6").replace("10 9 8 7", "10—7"),
    "odd spaces": RULEBOOK.replace(" ", "\u00a0").replace("red", "\u200bred"),
    "bullets": "".join(f"• {line}\n" for line in RULEBOOK.splitlines()),
    "markdown": "".join(f"- **{line.replace(':', ':**')}\n" for line in RULEBOOK.splitlines()),
    "numbered": "".join(f"{n}. {line}\n" for n, line in enumerate(RULEBOOK.splitlines(), 1)),
    "dashes after keys": RULEBOOK.replace("red:", "red -").replace("player:", "player –"),
    "comments": "# note\n" + RULEBOOK.replace("\n", "  # note\n"),
    "title": "Qwixx at the lake, March 2026\n=====\n\n" + RULEBOOK,
    "title with a colon": "Qwixx night: the final\n" + RULEBOOK,
    "title like a game": "Game night\n" + RULEBOOK,
    "title like a player": "Player scores\n" + RULEBOOK,
    "title like a row": "Red Lion club\n" + RULEBOOK,
    "one line": RULEBOOK.replace("\n", "; "),
    "one line with commas": RULEBOOK.replace(":", "").replace("\n", ", "),
    "accents apart": "Ann: Rot 2 3 6 8, Gelb 3 5 8, Gru\u0308n 11 10 8-6 3 2 L, Blau 12 10-7 5 3,"
    " 2 Fehlwu\u0308rfe",
    "chat": "Ann: red 2 3 6 8, yellow 3 5 8, green 11 10 8 7 6 3 2 lock, blue 12 10-7 5 3, pen 2",
    "chat with a stamp": "[20:15, 06/03/2026] Ann: r 2 3 6 8 y 3 5 8 g 11 10 8-6 3 2 L"
    " b 12 10-7 5 3 p 2",
    "chat with slashes": "Ann - R 2,3,6,8 / Y 3,5,8 / G 11,10,8,7,6,3,2 🔒 / B 12,10-7,5,3 / P xx",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_reads_like_the_clean_one(text):
    assert parse_games(text) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "red: 10 points\nblue: 6 points",
        "rot: 10 Punkte\nblau: 6 Punkte",
        "rood: 10 punten\nblauw: 6 punten",
        "rouge: 10 points\nbleu: 6 points",
        "rojo: 10 puntos\nazul: 6 puntos",
    ],
)
def test_a_row_may_be_given_as_points_in_every_language(text):
    rows = sheet(text).rows
    # Four crosses score 10, and three score 6.
    assert (rows["red"].crosses, rows["blue"].crosses) == (4, 3)
    assert sheet(text.splitlines()[0]).total == 10


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(encoding, ending):
    text = RULEBOOK.replace("Ann", "Zoë").replace("8 7 6", "8–6").replace("\n", ending)
    assert totals(write("game.txt", text.encode(encoding))) == [{"Zoë": 70}]


def test_other_encodings_are_named():
    write("game.txt", "player: Łukasz\nred: 2".encode("cp1250"))
    assert totals("game.txt", encoding="cp1250") == [{"Łukasz": 1}]
    notes = []
    read_games("game.txt", on_note=notes.append)
    assert "use encoding" in notes[0]
    assert "Unknown encoding" in refusal(read_games, "game.txt", encoding="klingon")


@pytest.mark.parametrize("empty", ["", "none", "-", "—", "0", "keine"])
def test_empty_rows(empty):
    assert sheet(f"red: {empty}; blue: 12").total == 1


@pytest.mark.parametrize(
    "name", ["Red Baron", "Anna B", "Ann #2", "Mr Green", "O'Neil", "Lee, Ann", "Blue", "R 2"]
)
def test_names_that_look_like_keys(name):
    assert game(f"player: {name}\nred: 2").sheets[0].name == name


@pytest.mark.parametrize(
    "name", ["Anna B", "Red Baron", "Mr Green", "Ronda Lee", "Zoë", "B", "R", "P"]
)
def test_names_before_a_sheet_on_one_line(name):
    (result,) = game(f"{name}: red 2 3, blue 12").sheets
    assert (result.name, result.total) == (name, 4)


def test_a_run_follows_the_row_and_not_the_numbers():
    assert sheet("red: 2-4", edition="mixed-numbers").rows["red"].marked == (2, 8, 3, 4)
    assert not sheet("green: 8-12").legal
    assert not sheet("red: 2-13").legal


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gren: 12 11", 'line 1: Unknown key "gren". Did you mean "green"?'),
        ("gren 12 11\nred: 2", 'line 1: Unknown key "gren". Did you mean "green"?'),
        ("rde 2\nblue: 12", 'Did you mean "red"?'),
        ("playr: Ann\nred: 2", 'Did you mean "player"?'),
        ("purple: 2 3\nred: 2", 'Unknown key "purple"'),
        ("purple 2 3\nred: 2", 'Unknown key "purple"'),
        ("2 3 6 8\nred: 2", "has no key"),
        ("red: 2\nBo\nblue: 12", 'line 2: "Bo" has no key'),
        ("red: 2\nrot: 3", "line 2: red is given twice, here and on line 1"),
        ("rot: 2\ng: 3", 'line 2: "g" can mean'),
        ("g 3\nblauw 4", 'line 1: "g" can mean'),
        ("Ann: red 2 3, gren 12 11, blue 12", '"gren"'),
        ("gren 12 11, red 2 3, blue 12", '"gren"'),
        ("red: 2\nAnn: 54", 'write "Ann: total 54"'),
        ("red: 2\nblue" + "\f" * 50 + "x y", "Cannot read"),
        ("red: 2 three", 'Cannot read "three" in red'),
        ("red: 2 3x", 'Cannot read "3x" in red'),
        ("red: 2.5", "Cannot read"),
        ("red: 1²", "Cannot read"),
        ("red: -2", "Cannot read"),
        ("penalties: -7", "cannot come to -7"),
        ("penalties: some", "as penalties"),
        ("total - 5", "may be a minus"),
        ("total: 7.5", "as a total"),
        ("red-yellow: 3", "has no red-yellow row"),
        ("edition: clasic\nred: 2", 'line 1: Unknown edition "clasic". Did you mean "classic"?'),
        ("edition: steps\nred: 2", "steps-a, steps-b"),
        ("edition: own.toml\nred: 2", "Only built-in editions"),
        ("rules: house\nred: 2", "official or casual"),
        ("player: A\nrules: casual\nplayer: B\nrules: official", "differ in rules"),
        ("red: 2\nplayer: Ann\nred: 3\nplayer: Bo", "above its rows"),
        ("", "no sheet"),
        ("game: 1\ndate: 2026-03-06\n# nothing", "no sheet"),
        ("red: " + "2 " * 6000, "more than 10,000 characters"),
        ("red: " + "2-12 " * 20, "more than 100 numbers"),
        ("player: " + "n" * 201, "more than 200 characters"),
    ],
)
def test_refusals_name_the_cause(text, message):
    assert message in refusal(parse_games, text)


def test_too_many_sheets_are_refused(monkeypatch):
    monkeypatch.setattr("qwixx_tools.reading.transcripts.reader.MOST_SHEETS", 3)
    assert "Split them up" in refusal(parse_games, "player: A\n" * 4)


def test_the_sheet_outranks_the_game_the_file_and_the_option():
    text = """
        edition: longo
        rules: casual
        date: 2026-01-01
        game: one
        player: A
        game: two
        edition: steps-a
        rules: official
        date: 2026-02-02
        player: A
        player: B
        edition: steps-b
    """
    notes = []
    games = parse_games(text, edition="classic", rules="official", on_note=notes.append)
    assert [[s.edition.name for s in g.sheets] for g in games] == [
        ["longo"],
        ["steps-a", "steps-b"],
    ]
    assert [(g.name, g.rules, g.date.month) for g in games] == [
        ("one", "casual", 1),
        ("two", "official", 2),
    ]
    assert sorted(notes) == [
        'line 2: "edition: longo" overrules edition="classic".',
        'line 3: "rules: casual" overrules rules="official".',
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-06", "2026/3/6", "20260306", "2026-03-06T19:30:00", "2026-03-06 19:30"),
        *(
            "6.3.2026",
            "06.03.26",
            "6 March 2026",
            "March 6th, 2026",
            "Fri, 6 Mar 2026",
            "06-Mar-26",
        ),
        *("6. März 2026", "6 maart 2026", "vendredi 6 mars 2026", "6 de marzo de 2026", "46087"),
    ],
)
def test_dates(text):
    assert game(f"date: {text}\nred: 2").game.date == datetime.date(2026, 3, 6)


def test_day_and_month_are_never_guessed():
    text = "game: 1\ndate: 03/06/2026\nred: 2\n"
    assert 'dates="dmy"' in refusal(parse_games, text)
    assert parse_games(text, dates="mdy")[0].date.month == 3
    assert parse_games(text, dates="dmy")[0].date.month == 6
    assert parse_games(text + "game: 2\ndate: 12/25/2026\nred: 2")[0].date.month == 3
    assert "no day" in refusal(parse_games, "date: 2026-02-30\nred: 2")
    assert "as a date" in refusal(parse_games, "date: Friday\nred: 2")


TWO = [{"Ann": 4, "Bo": -9}]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nred 2 3\nblue 12\n\nBo\nyellow 4\npenalties 2",
        "Qwixx night\n\n*Ann*\nred 2 3\nblue 12\nBo:\nred 4\npenalties 2",
        "Ann\n🔴 2 3\n🔵 12\n\nBo\n🟡: 4\npenalties 2",
        "Ann: red 🔴 2️⃣ 3, 🔵 blue 12, no penalties\nBo: red 4, 2 penalties",
        "Ann: red 2 3, blue 12\nBo: red 4, 2 penalties, total -9",
        "player: Ann\nred: 2 3\nblue: 12\nplayer: Bo\nred: 4\n2 penalties",
        "Player 1: Ann\nred: 2 3\nblue: 12\nPlayer 2: Bo\nred: 4\npenalties: 2",
        "Player Ann\nedition: longo\nred: 2 3\nblue: 12\nPlayer Bo\nred: 4\npenalties: 2",
        "Score\nPlayers: Ann, Bo\nAnn: red 2 3, blue 12\nBo: red 4, p 2",
        "player: Ann red 2 3\nblue: 12\nplayer: Bo, red 4\npenalties: 2",
        "Ann: total 4\nplayer: Bo, total -9",
        "06/03/2026, 20:15 - Ann: r 2 3 b 12\n3/6/26, 8:16 PM - Bo: r 4 p 2",
    ],
)
def test_a_table_as_typed_on_a_phone(text):
    assert totals(write("game.txt", text)) == TWO


def test_a_numbered_game_is_no_title():
    games = parse_games("Game 1\nplayer: Ann\nred: 2\nGame 2\nplayer: Ann\nred: 3")
    assert [game.name for game in games] == ["1", "2"]


def test_a_second_edition_between_two_sheets_is_asked_about():
    text = "edition: steps-a\nplayer: Ann\nred: 7\nedition: steps-b\nplayer: Bo\nred: 5"
    assert questions(parse_games, text) == ["whose_setting"]
    (only,) = parse_games(text, accept=True)
    assert [sheet.edition.name for sheet in only.sheets] == ["steps-b", "steps-a"]


def test_a_setting_under_a_days_heading_holds_for_that_day():
    text = "6 March 2026\nedition: longo\ngame: 1\nred: 2\nGame 2\nred: 3\n7 March 2026\nred: 4"
    assert [one.sheets[0].edition.name for one in parse_games(text)] == [
        "longo",
        "longo",
        "classic",
    ]


@pytest.mark.parametrize("path", ["/our own rules/a.toml", r"G:\Qwixx\a.toml"])
def test_a_templates_path_is_taken_whole(path):
    assert path in refusal(read_games, write("a.txt", f"edition: {path}\nred: 2"))


def test_a_quoted_name_loses_its_quotes_under_totals_too():
    games = parse_games('Ann 70\nBo 62\ngame: "Friday, late"\nplayer: Cy\nred: 2')
    assert games[1].name == "Friday, late"


def test_an_initial_is_a_player_but_an_empty_row_is_not():
    assert totals(write("a.txt", "A: total 70\nB: total 60")) == [{"A": 70, "B": 60}]
    assert totals(write("a.txt", "player: Ann\nr: y: 3 5 g: b: 12")) == [{"Ann": 4}]


def test_a_run_may_end_a_row_with_spaces_around_its_dash():
    assert sheet("red: 2 3 6 - 9").total == 21


def test_a_setting_may_stand_apart_under_its_sheet():
    text = "player: Ann\nred: 2\n\nedition: longo\n\nplayer: Bo\nred: 3"
    assert [s.edition.name for s in parse_games(text)[0].sheets] == ["longo", "classic"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("red: 2 3 (6) 8", 'Cannot read "(6)" in red'),
        ("red 2 3 blue 12 2 penalties", "may belong to the row before"),
        ("Ann: red 2 3, blue 12 10 9, -5", 'Cannot read "-5" in blue'),
        ("blue: 12 10 9 -5", 'Cannot read "-5" in blue'),
        ("red: 2 3 6 8 - 10", "may end a run or give the row's points"),
        ("date: 6.3.26\ngame: 1\nred: 2\ndate: 7.3.26\ngame: 2", '"date:" on line 4 may belong'),
        ("date: 6.3.26\nAnn: total 7\n\ndate: 7.3.26\n\nCy: total 5", '"date:" on line 4 may'),
        ("Ann\nred 2\noops\nblue 12", '"oops" has no key'),
        ("game: 1\nred: 2\n\ndate: 2026-03-07\ngame: 2\nred: 3", '"date:" on line 4 may belong'),
        ("player: A\nred: 2\n\nedition: longo\nplayer: B", 'Put it under the "player:"'),
    ],
)
def test_what_could_land_in_the_wrong_place_is_refused(text, message):
    assert message in refusal(parse_games, text)


def test_a_small_box_under_a_listed_number_is_its_second_cross():
    result = sheet("edition: double-a; yellow: 5 7 small-5")
    assert (result.total, result.legal) == (6, True)


@pytest.mark.parametrize("row", ["2 -4", "2- 4", "(2) (3) (4)", "[2] [3] [4]", "2 3 4)"])
def test_brackets_and_a_loose_dash_that_can_mean_nothing_else(row):
    assert sheet(f"red: {row}").rows["red"].marked == (2, 3, 4)
