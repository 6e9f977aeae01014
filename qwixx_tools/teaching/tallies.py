"""A class's rolls: the table to pool them in, and the page to discuss them over."""

from collections.abc import Mapping, Sequence

from qwixx_tools.teaching.blocks import Bars, Block, Columns, Heading, Page, Text, TextTable
from qwixx_tools.teaching.setting import HandoutSetting

Tallies = Mapping[str, Mapping[int, int]]  # for each group, how often each sum came


def pool_table(setting: HandoutSetting, groups: Sequence[str], height: float = 1) -> TextTable:
    lines = ([label] for label in (*groups, setting.say("chance.whole_class")))
    return setting.by_sum(*lines, height=height)._replace(users=True)


def tallies_page(setting: HandoutSetting, tallies: Tallies, group: str) -> Page:
    odds, words = setting.odds, setting.wording("tallies")
    ours = [tallies[group][number] for number in odds.sums]
    everyone = [sum(tally[number] for tally in tallies.values()) for number in odds.sums]
    whole_class, ways = setting.say("chance.whole_class"), list(map(odds.ways, odds.sums))
    charted = {
        words("one_group"): ours,
        whole_class: everyone,
        setting.say("chance.expected"): ways,
    }
    # One scale of shares for all three, or the bars could not be compared.
    top = max(100 * max(counts) / sum(counts) for counts in charted.values())

    def chart(title: str, counts: list[int]) -> list[Block]:
        shares = (100 * count / sum(counts) for count in counts)
        bars = [(str(number), share, "") for number, share in zip(odds.sums, shares, strict=True)]
        return [Heading(title), Bars(bars, True, top, 12)]

    def table(label: str, counts: list[int]) -> TextTable:
        rolled = [label, *(f"**{count}**" for count in counts)]
        due = (setting.one_decimal(odds.expected(number, sum(counts))) for number in odds.sums)
        expected = [words("expected", rolls=sum(counts)), *due]
        return setting.by_sum(rolled, expected, height=1.25)._replace(users=True)

    blocks: list[Block] = [
        Columns([chart(title, counts) for title, counts in charted.items()]),
        Text(words("scale"), small=True),
        words.heading("counts"),
        table(setting.group_label(group), ours),
        table(whole_class, everyone),
        Text(words("how"), small=True),
        words.heading("discuss"),
        *(Text(f"**{n}.** {words(f'question_{n}')}") for n in range(1, 5)),
    ]
    return Page(words("title"), words("size", groups=len(tallies), rolls=sum(everyone)), blocks)
