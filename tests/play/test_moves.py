import pytest

from qwixx_tools import load_edition
from qwixx_tools.play.moves import Roll, allowed, both_moves, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import Rules, Spot
from tests.helpers import COLORS
from tests.play.test_sheet import live, spots

FIVE = (2, 3, 4, 5, 6)


def hand(edition="classic", rules="official", penalties=0, **rows):
    blank = SheetInPlay.blank(load_edition(edition), Rules(rules))._replace(penalties=penalties)
    return blank.after(*(Spot(row, number) for row in rows for number in rows[row]))


def test_the_rulebooks_position():
    mine = hand(red=(5, 7), yellow=(3, 4, 7, 8, 10), green=(12, 10, 6), blue=(10,))
    open_boxes = {color: set() for color in COLORS}
    for total in range(2, 13):
        for move in allowed(white_moves(mine, Roll((total // 2, total - total // 2), {}))):
            open_boxes[move.row].add(move.number)
    assert open_boxes == {
        "red": {8, 9, 10, 11},
        "yellow": {11, 12},
        "green": {5, 4, 3},
        "blue": {9, 8, 7, 6, 5, 4, 3},
    }


def test_skips_and_reasons():
    mine, roll = hand(red=(5,), yellow=(7,), blue=(10,)), Roll((4, 1), {"blue": 1, "green": 3})
    assert [(m.barred, m.skips) for m in white_moves(mine.with_closed({"green"}), roll)] == [
        ("crossed", 0),
        ("passed", 0),
        ("closed", 0),
        (None, 4),
    ]
    assert [
        (m.row, m.number, m.barred) for m in colored_moves(mine.with_closed({"green"}), roll)
    ] == [
        ("blue", 2, "too-early"),
        ("blue", 5, None),
        ("green", 4, "closed"),
        ("green", 7, "closed"),
    ]


def test_the_white_sum_can_open_or_bar_the_colored_choice():
    roll = Roll((6, 1), {"red": 6})
    pairs = both_moves(hand(red=FIVE[:4]), roll)
    assert [(b.number, b.locks) for a, b in pairs if a.row == "red"] == [(12, True)]


def test_casual_players_may_always_cross_the_last_number():
    roll = Roll((6, 6), {})
    moves = [white_moves(hand(rules="casual", red=FIVE[:n]), roll)[0] for n in (3, 4)]
    assert [(move.barred, move.locks) for move in moves] == [(None, False), (None, True)]


def test_with_mixed_colors_a_die_crosses_its_color_in_any_row():
    mine, roll = hand("mixed-colors"), Roll((5, 5), {"red": 5})
    assert [(m.row, m.number, m.barred) for m in colored_moves(mine, roll)] == [("blue", 10, None)]
    assert not allowed(colored_moves(mine.with_closed({"red"}), roll))
    assert "blue" in [move.row for move in allowed(white_moves(mine.with_closed({"red"}), roll))]


def ways(moves):
    return {move.spots for move in allowed(moves)}


def expected(*texts):
    return {tuple(spots(text)) for text in texts}


LOW = "r11 y11 g3 b3"  # every row is past the middle


@pytest.mark.parametrize(
    ("edition", "crosses", "white", "result"),
    [
        ("longo", "r2 r3 r4 r5 r6 r7 g4", (7, 8), ["r15", "b15"]),
        ("big-points", f"r3 {LOW}", (1, 2), ["o3", "u3"]),
        ("big-points", f"r3 r4 o4 {LOW}", (1, 2), ["u3"]),
        ("double-a", "r5 y5 y6 g4 b4", (2, 3), ["r5+"]),
        ("x-change", "r10 y11 g3 b3", (1, 2), ["s3 r11"]),
        ("x-change", "r10 y11 g3 b3 s4", (1, 2), []),
        ("x-change", "r11 y11 g4 b3", (5, 5), ["s5 g3"]),
        ("chains-a", "y9 g5 b5", (3, 3), ["r6 y6"]),
        ("bonus-a", "r2 y6 g3 b3", (1, 2), ["r3 a1 r4"]),
        # The free cross lands on a framed box, and so earns the next cell.
        ("bonus-a", "r2 g3 b3 y4", (2, 3), ["r5", "y5 a1 r3 a2 y6"]),
        ("bonus-b", "y2 y3 g10 g9 r11 b11", (5, 6), ["y11 b10 b9"]),
    ],
)
def test_the_white_sum_under_special_rules(edition, crosses, white, result):
    mine = live(edition, crosses)
    got = ways(white_moves(mine, Roll(white, {})))
    assert got == expected(*result)


def test_tied_rows_give_a_move_each():
    mine = live("bonus-b", "g9")
    in_yellow = (m for m in white_moves(mine, Roll((5, 6), {})) if m.row == "yellow")
    assert ways(in_yellow) == expected("y11 r2 r3", "y11 b12 b11")


def test_all_the_diamonds_crosses_are_made_even_as_they_end_the_game():
    mine = live("bonus-b", "r2 r3 r4 r5 r11 g12 g11 g10 g8 g3 y7", ["yellow"])
    in_blue = (m for m in white_moves(mine, Roll((3, 4), {})) if m.row == "blue")
    assert ways(in_blue) == expected("b7 r12 r0 g2 g0 b6")


def test_a_lucky_number_crosses_the_next_box_of_a_shortest_row():
    mine = live("longo", "r9 y9 y10 g7 b7 b6")._replace(lucky_numbers=(5, 8))
    assert ways(white_moves(mine, Roll((4, 4), {}))) == expected("r10", "g6")
    assert ways(white_moves(mine, Roll((4, 5), {}))) == set()


def test_a_colored_die_opens_a_bonus_cell_only_beside_its_own_cross():
    mine = live("big-points", "r5 y7")
    assert ways(colored_moves(mine, Roll((2, 2), {"red": 3}))) == expected("o5")
    assert ways(colored_moves(mine, Roll((2, 2), {"yellow": 3}))) == set()
    assert ways(colored_moves(mine.with_closed(["red"]), Roll((2, 2), {"red": 3}))) == set()


def test_a_number_and_its_second_cross_on_one_roll():
    pairs = both_moves(live("double-a", ""), Roll((2, 2), {"red": 2}))
    assert (Spot("red", 4), Spot("red", 4, True)) in [(a.spot, b.spot) for a, b in pairs]
