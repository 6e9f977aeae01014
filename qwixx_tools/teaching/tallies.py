"""A class's rolls: the forms to tally and pool them on, and the page to discuss them over."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from qwixx_tools.teaching.blocks import (
    Bars,
    Block,
    Columns,
    Heading,
    Page,
    Panel,
    Squares,
    Text,
    TextTable,
)
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.phrases import by_sum, one_decimal
from qwixx_tools.words.locales import Locale

Tallies = Mapping[str, Mapping[int, int]]  # for each group, how often each sum came


def tally_form(say: Locale, odds: Odds) -> Page:
    blocks: list[Block] = [
        Heading(say("forms.tally_heading"), 1),
        Text(say("forms.tally")),
        by_sum(say, odds, [say("chance.tally")], [say("chance.count")], height=4),
        Heading(say("forms.chart_heading"), 2),
        Text(say("forms.chart")),
        Squares(list(map(str, odds.sums)), 12),
    ]
    return Page(say("forms.tally_title"), "", blocks, name_line=True)


def pool_table(say: Locale, odds: Odds, groups: Sequence[str], height: float = 1) -> TextTable:
    lines = ([label] for label in (*groups, say("chance.whole_class")))
    return by_sum(say, odds, *lines, height=height)._replace(users=True)


def pool_form(say: Locale, odds: Odds, groups: Sequence[str]) -> Page:
    header = ",".join(("group", *map(str, odds.sums)))
    blocks: list[Block] = [
        Text(say("forms.pool")),
        pool_table(say, odds, groups, 1.8 if len(groups) < 12 else 1.1),
        Panel([Text(say("forms.typing", header=header))]),
    ]
    return Page(say("forms.pool_title"), "", blocks)


def tallies_page(say: Locale, odds: Odds, tallies: Tallies, group: str) -> Page:
    ours = {number: tallies[group][number] for number in odds.sums}
    everyone = {number: sum(tally[number] for tally in tallies.values()) for number in odds.sums}
    few, many = sum(ours.values()), sum(everyone.values())
    expected = {number: odds.expected(number, many) for number in odds.sums}
    # One scale of shares for all three, or the bars could not be compared.
    top = max(Fraction(max(counts.values()), sum(counts.values())) for counts in (ours, everyone))
    top = max(top, Fraction(odds.ways(odds.likeliest), odds.rolls))

    def chart(title: str, counts: Mapping[int, int | Fraction], rolls: int) -> list[Block]:
        bars = [(str(number), float(100 * count / rolls), "") for number, count in counts.items()]
        return [Heading(title), Bars(bars, True, float(100 * top), 12)]

    def table(label: str, counts: Mapping[int, int]) -> TextTable:
        rolls = sum(counts.values())
        due = (one_decimal(say, odds.expected(number, rolls)) for number in odds.sums)
        return by_sum(
            say,
            odds,
            [label, *(f"**{count}**" for count in counts.values())],
            [say("tallies.expected", rolls=rolls), *due],
            height=1.25,
        )._replace(users=True)

    name = say("labels.group", name=group) if len(group) < 3 else group
    charts = [
        chart(say("tallies.one_group"), ours, few),
        chart(say("chance.whole_class"), everyone, many),
        chart(say("chance.expected"), expected, many),
    ]
    questions = (say(f"tallies.question_{n}", likeliest=odds.likeliest) for n in range(1, 5))
    blocks: list[Block] = [
        Columns(charts),
        Text(say("tallies.scale"), small=True),
        Heading(say("tallies.counts_heading")),
        table(name, ours),
        table(say("chance.whole_class"), everyone),
        Text(say("tallies.how", rolls=odds.rolls), small=True),
        Heading(say("tallies.discuss_heading")),
        *(Text(f"**{n}.** {question}") for n, question in enumerate(questions, 1)),
    ]
    return Page(say("tallies.title"), say("tallies.size", groups=len(tallies), rolls=many), blocks)
