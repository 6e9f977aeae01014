"""A 45-minute lesson around one game and one worksheet."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    HandoutSetting,
    Heading,
    Page,
    Panel,
    Text,
    TextTable,
)
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.phrases import points_table, subtitle

_MINUTES = {"explain": 6, "play": 17, "score": 5, "worksheet": 12, "discuss": 5}


def lesson_plan(
    setting: HandoutSetting, sizes: Sequence[int], levels: Sequence[int], versions: int
) -> Page:
    """`sizes` are those of the tables."""
    say, odds = setting.say, Odds(setting.edition.die_sides)
    values = {
        "pupils": sum(sizes),
        "tables": len(sizes),
        "groups": [
            f"{count} × {size}" for size, count in sorted(Counter(sizes).items(), reverse=True)
        ],
        "versions": versions,
        "minutes": sum(_MINUTES.values()),
        "likeliest": odds.likeliest,
        "most": odds.ways(odds.likeliest),
        "rolls": odds.rolls,
    }

    def text(key: str) -> Text:
        return Text(say(f"plan.{key}", **values))

    lines = [[say("plan.minutes"), say("plan.what")]]
    for (step, minutes), end in zip(_MINUTES.items(), accumulate(_MINUTES.values()), strict=True):
        lines.append([f"{end - minutes}–{end}", say(f"plan.{step}", **values)])
    goals: list[Block] = [Heading(say("plan.goals_heading")), *(text(f"goals_{n}") for n in levels)]
    needs: list[Block] = [Heading(say("plan.needs_heading")), text("needs")]
    blocks: list[Block] = [
        Columns([goals, needs]),
        Columns([[TextTable(lines, [1, 7], prose=True)]]),
        Panel([Heading(say("plan.watch_heading")), text("watch")]),
        Heading(say("plan.more_heading")),
        text("more"),
        points_table(say, setting.edition),
    ]
    level = say("labels.level", level=say.format_field(levels, "and"))
    return Page(say("plan.title", **values), subtitle(setting, level, setting.seed_label), blocks)
