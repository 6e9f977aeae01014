import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from qwixx_tools import read_games, score_game
from tests.helpers import codes, questions, refusal, totals, write

HEADER = ["game", "player", "red", "yellow", "green", "blue", "penalties"]
ROWS = [
    ["1", "Ann", "2 3 6 8", "3 5 8", "11 10 8 7 6 3 2", "12 10 9 8 7 5 3", "2"],
    ["1", "Bo", "2-6 12", "4", "", "12 11", "0"],
    ["2", "Ann", "5", "", "", "", "4"],
    ["2", "Bo", "2 3", "", "", "", ""],
]
EXPECTED = [{"Ann": 70, "Bo": 32}, {"Ann": -19, "Bo": 3}]


def csv(rows, separator=",", name="games.csv"):
    return write(name, "".join(separator.join(row) + "\r\n" for row in rows))


def xlsx(*tabs):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for number, rows in enumerate(tabs, 1):
        worksheet = workbook.create_sheet(f"Tab{number}")
        for row in rows:
            worksheet.append(row)
    workbook.save("games.xlsx")
    return "games.xlsx"


def ods(rows, extra=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(text) for text in row) for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines) + extra
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile("games.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return "games.ods"


SHAPES = {
    "plain": [HEADER, *ROWS],
    "title and empty rows": [["Qwixx 2026"], [], HEADER, ROWS[0], [""] * 7, *ROWS[1:], []],
    "extra columns": [["no", *HEADER, "notes"], *(["7", *row, "fun"] for row in ROWS)],
    "any order": [row[::-1] for row in (HEADER, *ROWS)],
    "game given once": [HEADER, ROWS[0], ["", *ROWS[1][1:]], ROWS[2], ["", *ROWS[3][1:]]],
    "game on its own line": [HEADER]
    + [line for n in (0, 2) for line in (ROWS[n][:1], ["", *ROWS[n][1:]], ["", *ROWS[n + 1][1:]])],
    "date given once": [["date", *HEADER[1:]]]
    + [[date, *row[1:]] for date, row in zip(["6.3.2026", "", "6.3.2026", ""], ROWS, strict=True)],
    "sorted by player": [HEADER, ROWS[0], ROWS[2], ROWS[1], ROWS[3]],
    "gap between games": [row[1:] for row in (HEADER, *ROWS[:2], [""] * 7, *ROWS[2:])],
    "line of dashes": [HEADER, ["-"] * 7, *ROWS],
    "game as a decimal": [HEADER, ["1.0", *ROWS[0][1:]], *ROWS[1:]],
    "german": [["Spiel", "Name", "Rot", "Gelb", "Grün", "Blau", "Fehlwürfe"], *ROWS],
    "a column a sheet": [list(column) for column in zip(HEADER, *ROWS, strict=True)],
}


@pytest.mark.parametrize("save", [csv, xlsx, ods])
@pytest.mark.parametrize("rows", SHAPES.values(), ids=SHAPES)
def test_shapes(rows, save):
    assert totals(save(rows)) == EXPECTED


@pytest.mark.parametrize("name", ["games.csv", "games.txt"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " | "])
def test_separators(separator, name):
    assert totals(csv([HEADER, *ROWS], separator, name)) == EXPECTED


def test_quotes_and_declared_separators():
    assert totals(write("a.csv", 'sep=;\nplayer;red\n"Lee; Ann";"2,3, 4"')) == [{"Lee; Ann": 6}]
    assert totals(write("a.csv", 'player,red,notes\nAnn,"2,3","a\nb"\nBo,4,')) == [
        {"Ann": 3, "Bo": 1}
    ]
    assert "never closed" in refusal(totals, write("a.csv", 'player,red\n"Ann,2 3\nBo,4 5\n'))
    unquoted = write("a.csv", "player,red,blue\nAnn,2,3,4\nBo,2 3,")
    assert questions(totals, unquoted) == ["unread_column"]


def test_a_date_carries_down_over_its_games():
    rows = [["date", *HEADER], [datetime.date(2026, 3, 6), *ROWS[0]], *(["", *r] for r in ROWS[1:])]
    assert [str(game.date) for game in read_games(xlsx(rows))] == ["2026-03-06"] * 2


SINGLES = [HEADER[1:], ["Ann", "6", "3", "10", "0", "1"]]


@pytest.mark.parametrize(
    ("cells", "total"), [("numbers", 3 - 5), ("counts", 21 + 6 + 55 - 5), ("points", 19 - 5)]
)
def test_single_numbers_mean_what_cells_says(cells, total):
    assert totals(csv(SINGLES), cells=cells) == [{"Ann": total}]
    assert totals(xlsx([HEADER[1:], ["Ann", 6, 3.0, 10, None, 1]]), cells=cells) == [{"Ann": total}]


@pytest.mark.parametrize(
    ("row", "likely"),
    [
        (["4", "3", "8", "7", "2", ""], "counts"),
        (["6", "3", "10", "1", "0", ""], "points"),
    ],
)
def test_single_numbers_are_never_guessed(row, likely):
    message = refusal(totals, csv([[*HEADER[1:], "total"], ["Ann", *row]]))
    assert re.findall("try: .*cells='(.*)'", message)[0] == likely


@pytest.mark.parametrize(
    ("row", "total"),
    [(["10", "6", "36", "28", "2", ""], 70), (["6", "3", "10", "1", "0", "83"], 83)],
)
def test_single_numbers_that_can_mean_only_one_thing(row, total):
    assert totals(csv([[*HEADER[1:], "total"], ["Ann", *row]])) == [{"Ann": total}]


def test_cells_and_headers_can_say_it_themselves():
    assert totals(csv([HEADER[1:4], ["Ann", "4x", "3x"]])) == [{"Ann": 16}]
    rows = [["player", "Red points", "Blue (points)", "Penalties"], ["Ann", "10", "28", "10"]]
    assert totals(csv(rows)) == [{"Ann": 28}]


def test_points_outside_the_table_are_a_finding():
    (game,) = read_games(csv([HEADER[1:4], ["Ann", "10", "7"]]), cells="points")
    assert codes(score_game(game).sheets[0]) == ["not-in-table"]


@pytest.mark.parametrize(
    "text",
    [
        "game,player,total\n1,Ann,70\n1,Bo,32\n2,Ann,-19\n2,Bo,3",
        "Round;Name;Score;Penalties\n1;Ann;70;2\n;Bo;32;0\n2;Ann;-19;4\n;Bo;3;0\n;Cy;;",
        "Scores\ndate,Ann,Bo,Cy,Notes\n2026-03-06,70,32,,fun\n2026-03-06,-19,3,-,\nTotal,51,35,0,",
        'game,player,total\n1,Ann,70\n"""",Bo,32\n2,Ann,-19\n〃,Bo,3',
        "game,Ann,Bo\n1,70,32.0\n2,-19,3",
        "game,Ann,Bo,Total\n1,70,32,102\n2,-19,3,-16",
        "Player,Game 1,Game 2,Total\nAnn,70,-19,51\nBo,32,3,35",
    ],
)
def test_totals_only(text):
    assert totals(write("games.csv", text)) == EXPECTED


def test_names_over_a_score_pad():
    text = ",Ann,Bo\nred,10,28\nyellow,6,1\ngreen,36,0\nblue,28,3\npenalties,-10,0\ntotal,70,32"
    assert totals(write("pad.csv", text), cells="points") == EXPECTED[:1]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (datetime.datetime(2026, 2, 6), "turn a run such as 2-6"),
        ("06-Feb", "turn a run such as 2-6"),
        ("2/6/2026", "turn a run such as 2-6"),
        ("02. Jun", "turn a run such as 2-6"),
        (3.1, "turn a list such as 3,10"),
        ("3,1", "turn a list such as 3,10"),
        (10.11, "turn a list such as 3,10"),
        ("=A1", "no stored result"),
        ("#REF!", "shows an error"),
        ("two", 'Cannot read "two"'),
    ],
)
def test_what_spreadsheets_do_is_named_with_its_cell(value, cause):
    message = refusal(totals, xlsx([HEADER, ROWS[0], ["1", "Bo", "2 3", value, "", "", 0]]))
    assert message.startswith("games.xlsx:3: Cell D3: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann,2 3,4 5", "No header"),
        ("player,red\n", "No header"),
        ("game,player,total\n#DIV/0!,Ann,70", "Cell A2: The formula here shows an error"),
        ("game,Ann,Bo\n1,7o,62\n2,55,58", "Cell B2: Cannot read"),
    ],
)
def test_refusals(text, message):
    assert message in refusal(totals, write("games.csv", text))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("player,red,gren\nAnn,2 3,12", "guessed_column"),
        ("player,red,my blue\nAnn,2 3,12", "guessed_column"),
        ("name,rot,g\nAnn,2 3,4", "guessed_column"),
        ("game,Ann,Bo\n1,70,(14)", "bracketed_total"),
        ("game,Ann,Bo,Notes\n1,70,62,\n2,14,18,stopped halfway", "telling_remark"),
        ("game,Ann,Bo,Notes\n1,70,62,\n2,140,161,Big Points", "edition_in_remark"),
        ("game,Ann,Bo,Notes\n1,70,62,\n2,55,81,mixed colors", "edition_in_remark"),
        ("game,name,score,Notes\n1,Ann,140,tried Longo today\n1,Bo,161,", "edition_in_remark"),
        ("game,Ann,Bo\n1,70,62\nBig Points\n2,140,161", "edition_in_remark"),
        ("player,red,red\nAnn,2 3,4", "unread_column"),
        ("game,player,score,result\n1,Ann,70,40\n1,Bo,50,80", "unread_column"),
        ("player,red,X\nAnn,2 3,1", "unread_column"),
        ("date,Ann,Bo\n03/06/2026,71,52", "unclear_date"),
        ("date,name,score\n6.3.26,Ann,70\n,Bo,32\n,Ann,55", "name_twice"),
    ],
)
def test_what_could_mean_two_things_is_asked(text, question):
    assert questions(totals, write("games.csv", text))[0] == question


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("game,Ann,Bo,Notes\n1,140,161,Big Points", {"edition": "big-points"}),
        ("game,Ann,Bo,Edition,Notes\n1,140,161,Big Points,first Big Points game", {}),
        ("game,Ann,Bo,Notes\n1,140,161,classic\nsnacks were a bonus", {}),
        ("game,Ann,Bo,Notes\n1,140,161,Big Points", {"keep": "line 2"}),
    ],
)
def test_a_remark_is_plain_where_the_edition_is_not_in_doubt(text, options):
    assert totals(write("games.csv", text), **options) == [{"Ann": 140, "Bo": 161}]


def test_every_worksheet_is_read_or_named():
    notes = []
    summary = [["player", "total"], ["Ann", 51]]
    path = xlsx([["About"]], [HEADER, *ROWS[:2]], [HEADER, *ROWS[2:]], summary)
    assert questions(totals, path) == ["lone_sheet"]
    assert totals(path, ignore="Tab4", on_note=notes.append) == EXPECTED
    assert "Tab1" in notes[0]


def test_a_workbook_that_unpacks_too_large_is_refused():
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(201_000_000))
    assert "limit of 200 MB" in refusal(totals, "big.xlsx")


def test_a_far_off_cell_is_refused_before_it_fills_memory():
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1048576"] = "player", 1
    workbook.save("far.xlsx")
    assert "5,000,000 cells" in refusal(totals, "far.xlsx")
    repeated = (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell {}'
        ' table:number-columns-repeated="1000"/></table:table-row>'
    )
    filled = repeated.format('office:value-type="float" office:value="1"')
    assert "5,000,000 cells" in refusal(totals, ods([HEADER], filled))
    assert totals(ods([HEADER, *ROWS], repeated.format(""))) == EXPECTED


def test_too_long_a_table_is_refused_and_empty_lines_do_not_count():
    assert "200,000 sheets" in refusal(totals, write("a.csv", "player,total\n" + "A,5\n" * 300_000))
    assert totals(write("a.csv", "player,total\nA,50\n" + ",\n" * 300_000)) == [{"A": 50}]


def test_other_archives_are_refused():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    assert "not a workbook" in refusal(totals, write("letter.docx", buffer.getvalue()))


@pytest.mark.parametrize(
    "text",
    [
        "player,total\nGame 1,\nAnn,70\nBo,32\nGame 2,\nAnn,-19\nBo,3",
        "player,total\n6 March 2026,\nAnn,70\nBo,32\n7 March 2026,\nAnn,-19\nBo,3",
        "Date played,Your name,Total\n6.3.26,Ann,70\n,Bo,32\n7.3.26,Ann,-19\n,Bo,3",
        "Round,Table,Name,Score\n1,1,Ann,70\n,,Bo,32\n,2,Ann,-19\n1,2,Bo,3",
        "round,game,name,score\n1,1,Ann,70\n1,1,Bo,32\n2,1,Ann,-19\n2,1,Bo,3",
        "game,player,total\n1,Ann,70\n1,Bo,32\n2,Ann,-19\n2,Bo,3\n3,,0\n3,,0",
        "date,name,score\n6.3.26,Ann,70\n6.3.26,Bo,32\n6.3.26,Ann,-19\n6.3.26,Bo,3",
        ",Game 1,Game 2\nAnn,70,-19\nBo,32,3",
        "Name,Week 1,Week 2,Total\nAnn,70,-19,51\nBo,32,3,35",
        "Name,R1,R2,Total\nAnn,70,-19,51\nBo,32,3,35",
        "date,Player 1,Score 1,Player 2,Score 2\n6.3.26,Ann,70,Bo,32\n6.3.26,Bo,3,Ann,-19",
        "player,game,-5,total\nAnn,1,2,70\nBo,1,0,32\nAnn,2,4,-19\nBo,2,0,3",
        "game,Ann,Bo\n1,70,32\n2,-19,3\nAltogether,51,35",
        "Speler;Ronde 1;Ronde 2;Totaal\nAnn;70;-19;51\nBo;32;3;35",
        "Name;1. Spiel;2nd game;Summe\nAnn;70;-19;51\nBo;32;3;35",
        "Manche;Joueur;Total\n1;Ann;70\n1;Bo;32\n2;Ann;-19\n2;Bo;3",
        "Week,player,total\n1,Ann,70\n1,Bo,32\n2,Ann,-19\n2,Bo,3",
        "Name,Ann,Bo\nGame 1,70,32\nGame 2,-19,3",
        "date,name,score\n2026-03-06,Ann,70\n6 March 2026,Bo,32\n7.3.26,Ann,-19\n07.03.2026,Bo,3",
    ],
)
def test_a_club_keeps_totals_in_its_own_way(text):
    assert totals(write("games.csv", text)) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo\n70,32\n-19,3",
        "Ann,Bo\n70,32\n-19,3\n\n51,35",
        "Player,1,2\nAnn,70,-19\nBo,32,3",
        "game,player,total\n1,Ann,70\n1,Bo,32\ngame,player,total\n2,Ann,-19\n2,Bo,3",
        "game,Ann,Bo\n1,70,32\n2,-19,3\nSeason total,51,35\nGames won,1,1",
        "Spiel;Ann;Bo\n1;70;32\n2;-19;3\nGesamtpunkte;51;35\nSiege;1;1",
        "game,Ann,Bo\n1,70,32\n2,-19,3\n,51,35\nAverage,26,18",
        "game,Ann,Bo,Ann total,Wins Bo,High score\n1,70,32,70,0,70\n2,-19,3,51,1,3",
        "date,Ann,Bo,Players\n6.3.26,70,32,2\n7.3.26,-19,3,2",
        "game,player,score,total\n1,Ann,70,70\n1,Bo,32,32\n2,Ann,-19,51\n2,Bo,3,35",
        "Spiel Nr,Ann,Bo,Diff\n1,70,32,38\n2,-19,3,22\nGrand total,51,35,",
    ],
)
def test_a_table_with_more_in_it_is_shown_with_the_right_proposal(text):
    assert questions(totals, write("games.csv", text))
    assert totals("games.csv", accept=True) == EXPECTED


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("date,A,B,P\n6.3.26,70,32,19", [{"A": 70, "B": 32, "P": 19}]),
        ("Night,Ann,Bo\n1,70,abs\n2,48,55", [{"Ann": 70}, {"Ann": 48, "Bo": 55}]),
        ("name,red\nAnn,2 3\nBo,4\n\nCy,5\nAnn,6", [{"Ann": 3, "Bo": 1}, {"Cy": 1, "Ann": 1}]),
        ("name,red\nGame 1\nAnn,2 3\nGame 2\nBo,4", [{"Ann": 3}, {"Bo": 1}]),
        ("game,Max,Ann,Ann B\n1,40,33,27", [{"Max": 40, "Ann": 33, "Ann B": 27}]),
        ("name,score\nGeorge Best,50\nMin Won,41", [{"George Best": 50, "Min Won": 41}]),
        ("player,red,-5,total\nAnn,2 3 4,0,6\nBo,2 3,2,-7", [{"Ann": 6, "Bo": -7}]),
        ("name,red,minus\nAnn,2 3,10\nBo,2 3,1", [{"Ann": -7, "Bo": -2}]),
        ("Name;Rot;Minuspunkte\nAnn;2 3;10", [{"Ann": -7}]),
        ("Name,Rot,Fehlwürfe je -5\nAnn,2 3,1", [{"Ann": -2}]),
    ],
)
def test_who_played_in_which_game(text, games):
    assert totals(write("games.csv", text)) == games


def test_a_misspelled_setting_is_not_passed_over():
    path = write("games.csv", "player,red,editon\nAnn,2 3,longo")
    assert read_games(path)[0].sheets[0].edition.name == "longo"


def test_standings_beside_the_games_are_not_counted_again():
    games = [["game", "Ann", "Bo"], [1, 70, 32], [2, -19, 3]]
    path = xlsx(games, [["player", "total"], ["Ann", 51], ["Bo", 35]])
    assert totals(path) == EXPECTED


@pytest.mark.parametrize("save", [csv, xlsx])
@pytest.mark.parametrize(
    ("minutes", "names", "sizes"),
    [((1, 2, 30, 31), "ABAB", [2, 2]), ((1, 1, 2, 3), "ABCD", [4]), ((0, 0, 30, 30), "ABCD", None)],
)
def test_times_that_would_part_a_game_are_asked_about(minutes, names, sizes, save):
    stamps = [datetime.datetime(2026, 3, 6, 20, minute) for minute in minutes]
    stamps = list(map(str, stamps)) if save is csv else stamps
    rows = list(zip(stamps, names, ["70", "62", "55", "81"], strict=True))
    path = save([["date", "player", "score"], *rows])
    if sizes is None:
        assert questions(read_games, path) == ["would_split"]
    else:
        assert [len(game.sheets) for game in read_games(path)] == sizes
        assert {game.date for game in read_games(path)} == {datetime.date(2026, 3, 6)}


def test_one_odd_cell_does_not_overrule_the_option():
    rows = [HEADER[1:], ["Ann", "4", "3", "8", "7", "2"], ["Bo", "6+1", "2", "3", "5", "0"]]
    ann, bo = score_game(*read_games(csv(rows), cells="counts")).sheets
    assert (ann.total, ann.legal, bo.legal) == (70, True, False)


def test_the_total_comes_after_the_penalties():
    path = write("games.csv", "player,points,penalties,total\nAnn,80,2,70")
    assert totals(path, accept=True) == [{"Ann": 70}]


def test_a_libreoffice_formula_may_give_empty_text():
    cell = '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>'
    assert (
        totals(ods([HEADER, *ROWS], f"<table:table-row>{cell * 4}</table:table-row>")) == EXPECTED
    )


TOTALS = [["game", "Ann", "Bo"], [1, 70, 32], [2, -19, 3]]


@pytest.mark.parametrize("unseen", ["line", "column", "struck"])
def test_what_is_hidden_or_struck_through_is_asked_about(unseen):
    workbook = openpyxl.load_workbook(xlsx(TOTALS))
    worksheet = workbook.active
    worksheet["B2"].font = openpyxl.styles.Font(bold=True)
    worksheet["B3"].font = openpyxl.styles.Font(strike=unseen == "struck")
    worksheet.row_dimensions[3].hidden = unseen == "line"
    worksheet.column_dimensions["C"].hidden = unseen == "column"
    workbook.save("games.xlsx")
    assert questions(totals, "games.xlsx") == ["unseen"]
    place = "column C" if unseen == "column" else "line 3"
    assert totals("games.xlsx", keep=place) == EXPECTED


def merged(rows, *ranges):
    workbook = openpyxl.load_workbook(xlsx(rows))
    for cells in ranges:
        workbook.active.merge_cells(cells)
    workbook.save("games.xlsx")
    return "games.xlsx"


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        ([*TOTALS, [3, 61]], "B4:C4"),
        ([["game", "name", "score"], [1, "Ann", 70], [1, "Bo", 61], [1, "Cy"]], "C3:C4"),
        ([["player", "Ann", "Bo", "Cy"], ["total", 70, 61]], "C2:D2"),
    ],
)
def test_a_score_in_a_merged_cell_is_asked_about(rows, cells):
    assert questions(totals, merged(rows, cells)) == ["merged_score"]


def test_a_merged_title_label_or_remark_is_plain():
    rows = [["Our games"], ["game", "name", "score", "notes"], [1, "Ann", 70, "fun"], [1, "Bo", 32]]
    assert totals(merged(rows, "A1:D1", "A3:A4", "D3:D4")) == EXPECTED[:1]


@pytest.mark.parametrize(
    ("line", "cell", "cause"),
    [
        ('table:visibility="collapse"', 'office:value-type="float" office:value="9"', "is hidden"),
        ("", 'table:formula="of:=A1"', "no stored result"),
        ("", 'office:value-type="float" office:value="9" table:number-rows-spanned="2"', "merged"),
        (
            "",
            'office:value-type="float" office:value="9" table:number-columns-spanned="2"',
            "merged",
        ),
    ],
)
def test_what_libreoffice_does_not_show_is_named(line, cell, cause):
    number = '<table:table-cell office:value-type="float" office:value="44"/>'
    last = f"<table:table-row {line}>{number}<table:table-cell {cell}/>{number}</table:table-row>"
    assert cause in refusal(totals, ods(TOTALS, last))


def test_an_error_in_a_turned_table_names_the_line_of_its_cell():
    rows = "red,2 3,4 5\nyellow,3,4 6\ngreen,12,11 10\nblue,12,9 8\n"
    file = write("pad.csv", f"player,Ann,Bo\n{rows}edition,#REF!,classic\n")
    assert "pad.csv:6: Cell B6:" in refusal(read_games, file, accept=True)
