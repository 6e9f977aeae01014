"""Tasks on what the rules allow."""

from itertools import product

from qwixx_tools.play.game import Position
from qwixx_tools.play.moves import Roll, allowed, both_moves, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS, Spot
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.blocks import RowsPicture, TextTable
from qwixx_tools.teaching.phrases import answer_cell
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics import mixed
from qwixx_tools.teaching.topics.mixed import choice, ringed_moves
from qwixx_tools.teaching.topics.setter import (
    TRIES,
    Papers,
    TaskSetter,
    UnsuitedError,
    ahead,
    first,
    lettered,
    need,
    played_through,
)
from qwixx_tools.words.moves import move_name, move_names

# Each story: whether the player rolled, and whether they crossed anything.
_STORIES = {
    "passed": (True, False),
    "stuck": (True, False),
    "white": (True, True),
    "colored": (True, True),
    "watched": (False, False),
    "other_stuck": (False, False),
}


def mistake(s: TaskSetter) -> Task:
    return mixed.mistake(s, ("early_lock", "bare_lock"))


def other_rolls(s: TaskSetter) -> Task:
    for sheet in s.sheets(6):
        roll = s.roll(sheet)
        white, colored = white_moves(sheet, roll), allowed(colored_moves(sheet, roll))
        spots = {move.spot for move in allowed(white)}
        if 0 < len(allowed(white)) < len(white) and any(m.spot not in spots for m in colored):
            return s.task(
                "other_rolls",
                {"sum": roll.white_sum, "boxes": move_names(s.say, allowed(white), s.edition)},
                [s.rows(sheet, strike=s.level == 1)],
                ringed_moves(s, sheet, white),
                more=[*s.unseen(sheet), s.shown(roll)],
                lines=0,
            )
    raise UnsuitedError


def lost_boxes(s: TaskSetter) -> Task:
    need(not any(box.any_order for row in s.edition.color_rows for box in row.boxes))
    for sheet in s.open_sheets(7, 12):
        lost = [
            sum(sheet.state(Spot(color, n)) == "passed" for n in sheet.rows[color].numbers)
            for color in COLORS
        ]
        if 4 <= sum(lost) <= 12 and not s.edition.side_rows:
            picture = [s.rows(sheet)], [s.rows(sheet, strike=True)]
            return s.task("lost_boxes", {"counts": lost, "total": sum(lost)}, *picture, lines=1)
    raise UnsuitedError


def color_sums(s: TaskSetter) -> Task:
    roll = first(roll for _ in TRIES if len(set((roll := s.roll(s.blank)).white)) > 1)
    head = ["", *(s.words("color_sums.with", face=face) for face in roll.white)]

    def table(is_key: bool) -> TextTable:
        lines = [
            [s.say.format_field(color, "Row"), *(answer_cell(face + w, is_key) for w in roll.white)]
            for color, face in roll.colored.items()
        ]
        return TextTable([head, *lines], height=1.4)

    return s.task(
        "color_sums",
        {"sum": roll.white_sum},
        [table(False)],
        [table(True)],
        more=[s.shown(roll)],
        lines=1,
    )


def in_order(s: TaskSetter) -> Task:
    return cross_in_turn(s, "in_order", 4 + 2 * s.level, len(s.odds.sums), least_passed=2)


def cross_in_turn(s: TaskSetter, kind: str, rolls: int, most: int, least_passed: int) -> Task:
    """White sums for an empty row, where a cross may skip at `most` so many boxes."""
    need(s.edition.is_plain)
    color = s.dice.choice(COLORS)
    for _ in TRIES:
        sums = s.sums_for(color, rolls)
        sheet = played_through(s.blank, color, sums, most)
        if 2 + s.level <= len(crossed := sheet.row(color).crossed) <= rolls - least_passed:
            rows = [RowsPicture(s.blank, [color])], [RowsPicture(sheet, [color])]
            values = {"sums": sums, "most": most, "crossed": crossed, "count": rolls - len(crossed)}
            return s.task(kind, values, *rows, lines=1, is_wide=True)
    raise UnsuitedError


def may_lock(s: TaskSetter) -> Task:
    needed = s.edition.crosses_before_lock(s.rules)
    for sheet in s.open_sheets(needed):
        short = {color: max(needed - sheet.crosses_in(color), 0) for color in COLORS}
        lasts = [
            Spot(row.name, number) for row in s.edition.color_rows for number in row.last_numbers
        ]
        if {0, 1} <= set(short.values()) and not any(map(sheet.has, lasts)):
            rows = [color for color in COLORS if not short[color]]
            return s.task(
                "may_lock",
                {
                    "rows": rows,
                    "before": needed,
                    "short": [f"{s.say.row(color)} **{n}**" for color, n in short.items() if n],
                },
                [s.rows(sheet)],
                [s.rows(sheet, [spot for spot in lasts if spot.row in rows])],
            )
    raise UnsuitedError


def penalty_or_not(s: TaskSetter) -> Task:
    stories = s.dice.sample(sorted(_STORIES), 5)
    verdicts = (
        "yes" if rolled and not crossed else "no_crossed" if rolled else "no_other"
        for rolled, crossed in map(_STORIES.__getitem__, stories)
    )
    return s.task(
        "penalty_or_not",
        {},
        more=lettered(s.words(f"penalty_or_not.{story}") for story in stories),
        answer=lettered(s.words(f"penalty_or_not.{verdict}") for verdict in verdicts),
        lines=1,
    )


def game_over(s: TaskSetter) -> Task:
    most, to_end = s.edition.penalties, s.rules.locks_to_end
    need(to_end > 1 and most > 1)
    colors = s.dice.sample(COLORS, to_end)
    # Each game that is over has one beside it that only looks so.
    games = [
        (colors, [1, 0, most - 1]),
        ([*colors[1:], colors[-1]], [most - 1, 1, 0]),
        (colors[:1], [most - 1, most - 1, 1]),
        ([], [0, most, 1]),
    ]
    s.dice.shuffle(games)
    head = ["", *(s.words(f"game_over.{key}") for key in ("locks", "penalties"))]
    lines, verdicts = [], []
    for letter, (locks, penalties) in zip("abcd", games, strict=True):
        s.dice.shuffle(penalties)
        named = ", ".join(map(s.say.row, locks)) or "–"
        lines.append([letter, named, ", ".join(map(str, penalties))])
        sheets = (s.blank.with_closed(locks)._replace(penalties=count) for count in penalties)
        why = "by_penalties" if most in penalties else "by_locks"
        verdicts.append(why if Position.of(sheets).is_over else "goes_on")
    return s.task(
        "game_over",
        {},
        [TextTable([head, *lines], [0.4, 3, 2.6])],
        answer=lettered(s.words(f"game_over.{verdict}") for verdict in verdicts),
        is_wide=True,
    )


def two_crosses(s: TaskSetter) -> Task:
    need(s.edition.is_plain)
    for sheet in s.open_sheets(6):
        roll = s.roll(sheet)
        pairs = [pair for pair in both_moves(sheet, roll) if pair[0].row == pair[1].row]
        single = allowed(white_moves(sheet, roll)), allowed(colored_moves(sheet, roll))
        # A pair that would do in the other order makes it a question of the rules.
        tempting = sum(a.row == b.row and a.spot != b.spot for a, b in product(*single))
        if 0 < len(pairs) < min(tempting, 4):
            named = [[move_name(s.say, move, s.edition) for move in pair] for pair in pairs]
            ways = [s.words("two_crosses.pair", white=a, colored=b) for a, b in named]
            return s.task(
                "two_crosses", {"ways": "; ".join(ways)}, [s.rows(sheet)], more=[s.shown(roll)]
            )
    raise UnsuitedError


def which_die(s: TaskSetter) -> Task:
    for sheet in s.open_sheets(10):
        white, color = s.roll(sheet).white, s.dice.choice(COLORS)
        moves = {f: allowed(colored_moves(sheet, Roll(white, {color: f}))) for f in s.odds.faces}
        faces = [face for face, found in moves.items() if found]
        if 1 < len(faces) < len(moves) - 1 and white[0] != white[1]:
            spots = list(dict.fromkeys(move.spot for found in moves.values() for move in found))
            return s.task(
                "which_die",
                {"row": color, "faces": faces},
                [s.rows(sheet)],
                [s.rows(sheet, spots)],
                more=[s.shown(Roll(white, {}))],
                lines=1,
            )
    raise UnsuitedError


def dead_sums(s: TaskSetter) -> Task:
    for sheet in s.sheets(14):
        rolls = (Roll(s.odds.pairs(number)[0], {}) for number in s.odds.sums)
        dead = [roll.white_sum for roll in rolls if not allowed(white_moves(sheet, roll))]
        if 2 <= len(dead) <= len(s.odds.sums) - 4:
            return s.task("dead_sums", {"numbers": dead}, [s.rows(sheet)], more=s.unseen(sheet))
    raise UnsuitedError


def _at_best(sheet: SheetInPlay, color: str) -> SheetInPlay:
    while spots := ahead(sheet, color):
        sheet = sheet.after(spots[0])
    return sheet


def still_lockable(s: TaskSetter) -> Task:
    need(s.edition.is_plain)
    for sheet in s.open_sheets(8):
        rows = [color for color in COLORS if color in _at_best(sheet, color).locked]
        if 1 < len(rows) < len(COLORS):
            lost = [color for color in COLORS if color not in rows]
            before = s.edition.crosses_before_lock(s.rules)
            return s.task(
                "still_lockable", {"rows": rows, "lost": lost, "before": before}, [s.rows(sheet)]
            )
    raise UnsuitedError


def best_case(s: TaskSetter) -> Task:
    sheet, color = first(
        (sheet, color)
        for sheet, color in s.lone_rows(2, 4)
        if 3 < len(ahead(sheet, color)) < 7 and color in _at_best(sheet, color).locked
    )
    best = _at_best(sheet, color)
    crosses = min(best.crosses_in(color), s.edition.most_counted)
    return s.task(
        "best_case",
        {"crosses": crosses, "score": points_for(crosses)},
        [RowsPicture(sheet, [color], strike=False)],
        [RowsPicture(best, [color], strike=False)],
        is_wide=True,
    )


# For each level, three worksheets.
PAPERS: Papers = {
    1: [
        (lost_boxes, choice, penalty_or_not),
        (color_sums, in_order, may_lock),
        (other_rolls, game_over, mistake),
    ],
    2: [
        (in_order, choice, game_over),
        (penalty_or_not, may_lock, two_crosses),
        (other_rolls, mistake, which_die),
    ],
    3: [
        (choice, best_case, dead_sums),
        (game_over, still_lockable, two_crosses),
        (other_rolls, mistake, which_die),
    ],
}
