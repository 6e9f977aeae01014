"""A class pack's own pages: the plan of its 45 minutes, and forms to tally and pool the rolls."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from qwixx_tools.teaching.blocks import Block, Columns, Page, Panel, Squares, TextTable
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.teaching.tallies import pool_table

_MINUTES = {"explain": 6, "play": 17, "score": 5, "worksheet": 12, "discuss": 5}


def lesson_plan(
    setting: HandoutSetting, sizes: Sequence[int], levels: Sequence[int], versions: int
) -> Page:
    """`sizes` are those of the tables."""
    groups = [f"{count} × {size}" for size, count in sorted(Counter(sizes).items(), reverse=True)]
    words = setting.wording("plan", pupils=sum(sizes), tables=len(sizes), groups=groups)
    lines = [[words("minutes"), words("what")]]
    for (step, minutes), end in zip(_MINUTES.items(), accumulate(_MINUTES.values()), strict=True):
        lines.append([f"{end - minutes}–{end}", words(step, versions=versions)])
    goals: list[Block] = [words.heading("goals"), *(words.text(f"goals_{n}") for n in levels)]
    blocks: list[Block] = [
        Columns([goals, words.section("needs")]),
        Columns([[TextTable(lines, [1, 7], prose=True)]]),
        Panel(words.section("watch")),
        *words.section("more"),
        setting.points_table(),
    ]
    subtitle = setting.subtitle(setting.levels_label(*levels), setting.seed_label)
    return Page(words("title", minutes=sum(_MINUTES.values())), subtitle, blocks)


def tally_form(setting: HandoutSetting) -> Page:
    say, words = setting.say, setting.wording("forms")
    table = setting.by_sum([say("chance.tally")], [say("chance.count")], height=4)
    paper = Squares(list(map(str, setting.odds.sums)), 12)
    blocks = [*words.section("tally", 1), table, *words.section("chart", 2), paper]
    return Page(words("tally_title"), "", blocks, name_line=True)


def pool_form(setting: HandoutSetting, groups: Sequence[str]) -> Page:
    words, header = setting.wording("forms"), ",".join(("group", *map(str, setting.odds.sums)))
    table = pool_table(setting, groups, 1.8 if len(groups) < 12 else 1.1)
    typing = Panel([words.text("typing", header=header)])
    return Page(words("pool_title"), "", [words.text("pool"), table, typing])
