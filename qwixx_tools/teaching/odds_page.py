"""A probability lesson on one page."""

from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching import odds
from qwixx_tools.teaching.blocks import (
    Bars,
    Block,
    Columns,
    Dots,
    Heading,
    Lesson,
    Lines,
    Page,
    Table,
    Text,
)
from qwixx_tools.teaching.odds import FACES, ROLLER_ROLLS, SUMS, WHITE_ROLLS

_TRIANGLES = range(1, 8)


def odds_page(lesson: Lesson) -> Page:
    say = lesson.say
    ways = {number: odds.white_ways([number]) for number in SUMS}
    likeliest = max(ways, key=lambda number: ways[number])
    values = {
        "rolls": WHITE_ROLLS,
        "roller_rolls": ROLLER_ROLLS,
        "likeliest": likeliest,
        "most": ways[likeliest],
        "rarest": [number for number in SUMS if ways[number] == min(ways.values())],
        "colored": odds.colored_ways(likeliest),
        "either": odds.roller_ways(likeliest),
        "white_percent": odds.percent(ways[likeliest], WHITE_ROLLS),
        "either_percent": odds.percent(odds.roller_ways(likeliest), ROLLER_ROLLS),
        "side": _TRIANGLES[-1] + 1,
        "larger": _TRIANGLES[-1] + 3,
    }

    def text(key: str) -> Text:
        return Text(say(f"odds.{key}", **values))

    def heading(key: str, number: int) -> Heading:
        return Heading(say(f"odds.{key}_heading"), number)

    def by_sum(*lines: tuple[str, list[str]], height: float = 1) -> Table:
        header = [say("odds.sum"), *map(str, SUMS)]
        body = [[say(f"odds.{key}", **values), *cells] for key, cells in lines]
        return Table([header, *body], [4.4] + [1] * len(SUMS), height)

    grid = Table(
        [["+", *map(str, FACES)], *([str(a), *(str(a + b) for b in FACES)] for a in FACES)],
        marked=odds.white_pairs(likeliest),
    )
    chart = Bars([(str(number), count, str(count)) for number, count in ways.items()], upright=True)
    blank = [""] * len(SUMS)
    blocks: list[Block] = [
        heading("white", 1),
        Columns(
            [[text("white")], [grid], [chart, Text(say("odds.chart", **values), True)]],
            [1, 1, 1.25],
        ),
        heading("roller", 2),
        text("roller"),
        by_sum(
            ("white_line", [str(count * len(FACES)) for count in ways.values()]),
            ("colored_line", [str(odds.colored_ways(number)) for number in SUMS]),
            ("either_line", [str(odds.roller_ways(number)) for number in SUMS]),
        ),
        heading("activity", 3),
        text("activity"),
        by_sum(("predict", blank), ("tally", blank), ("difference", blank), height=1.9),
        text("compare"),
        Lines(1),
        heading("triangles", 4),
        text("triangles"),
        Dots([(side, f"{side} ✗ → {points_for(side)}") for side in _TRIANGLES]),
    ]
    return Page(say("odds.title"), say("odds.subtitle"), blocks, name_line=True)
