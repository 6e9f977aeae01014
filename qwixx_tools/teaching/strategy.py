"""The strategy page: what the coach's games have shown, and its verdict on the usual tips.

`python -m tools.coaching.handout` plays the games.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from qwixx_tools import bundled
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.teaching.blocks import (
    Bars,
    Block,
    Columns,
    Page,
    Panel,
    RowsPicture,
    Text,
    TextTable,
)
from qwixx_tools.teaching.setting import HandoutSetting, Wording

RARE = (2, 3, 11, 12)  # so seldom rolled that skipping them is not counted
EARLY = 10  # crosses on one's own sheet, after which the game is late
MANY = 3  # players

# How the coach is made to play, to put a tip to the test.
GREEDY_SKIPS, FAVORED_SKIPS = 3, 2

# Each tip: the coach that follows it, and the one that does not. A test holds the verdicts to them.
TIPS = {
    "skip": ("coach", "greedy_early"),
    "rows": ("two_rows", "coach"),
    "penalty": ("coach", "no_penalties"),
    "locks": ("coach", "never_looks"),
}

# A row, its crosses, and the number that is rolled.
_PICTURES = {
    "count": ("red", (), 5),
    "skip": ("yellow", (2,), 6),
    "rows": ("blue", (12, 11, 10, 9), 6),
    "penalty": ("red", (2, 3, 4), 10),
    "locks": ("green", (12, 10, 9, 7, 6), 2),
    "strike": ("yellow", (3, 4, 7), None),
}
_Z_95 = 1.96


class Limits(NamedTuple):
    """The most boxes to skip, early and late."""

    skips: Sequence[int]
    before_penalty: Sequence[int]  # to skip more than this is worse than a penalty

    def for_sheet(self, sheet: SheetInPlay) -> tuple[int, int]:
        """Both limits, the early or the late ones."""
        phase = 0 if sum(len(row.crossed) for row in sheet.progress) < EARLY else 1
        return self.skips[phase], self.before_penalty[phase]


class Strategy(NamedTuple):
    seed: int
    games: int
    few: Limits
    many: Limits
    wins: Mapping[str, float]  # each player's share of its duels

    @property
    def margin(self) -> float:
        """Of any of those shares, at 95%."""
        return _Z_95 * sqrt(0.25 / self.games)


def load_strategy(rules: Rules) -> Strategy:
    figures = bundled.toml_of("strategy.toml")
    its = figures[rules]
    few, many = (Limits(**its[size]) for size in ("few", "many"))
    return Strategy(figures["seed"], figures["games"], few, many, its["wins"])


def strategy_page(setting: HandoutSetting) -> Page:
    classic, strategy = setting.for_classic(), load_strategy(setting.rules)
    skips = {"greedy": GREEDY_SKIPS, "favored": FAVORED_SKIPS}
    words = classic.wording("strategy", rare=RARE, early=EARLY, **skips)

    def picture(name: str) -> RowsPicture:
        row, crossed, rolled = _PICTURES[name]
        sheet = classic.blank.after(*(Spot(row, number) for number in crossed))
        return RowsPicture(sheet, [row], [Spot(row, rolled)] if rolled else [], strike=True)

    def verdict(tip: str) -> Sequence[Block]:
        labels = words(f"{tip}_with"), words(f"{tip}_without")
        wins = (100 * strategy.wins[player] for player in TIPS[tip])
        bars = [(label, won, f"{won:.0f}") for label, won in zip(labels, wins, strict=True)]
        return [words.heading(tip), picture(tip), words.text(tip), Bars(bars, top=75)]

    margin, printed = 100 * strategy.margin, round(100 * strategy.wins["printed"])
    method = words(
        "method", games=strategy.games, seed=strategy.seed, margin=margin, printed=printed
    )
    if setting.edition != classic.edition:
        method += " " + words("other_edition")
    count = [*words.section("count", 1), picture("count"), words.text("count_after")]
    limits = [*words.section("limits", 2), _limits(words, strategy), words.text("limits_after")]
    skip, rows, penalty, locks = map(verdict, TIPS)
    blocks: list[Block] = [
        Columns([count, limits]),
        Columns([words.section("end", 3), [*words.section("strike", 4), picture("strike")]]),
        Panel([words.text("tips"), Columns([skip, rows]), Columns([penalty, locks])]),
        Text(method, small=True),
    ]
    return Page(words("title"), setting.subtitle(), blocks)


def _limits(words: Wording, strategy: Strategy) -> TextTable:
    lines = [[words("most"), words("few", players=MANY - 1), words("many", least=MANY)]]
    for kind, few, many in zip(Limits._fields, strategy.few, strategy.many, strict=True):
        for phase, when in enumerate(("early", "late")):
            lines.append([words(f"{kind}_{when}"), str(few[phase]), str(many[phase])])
    return TextTable(lines, [2.1, 1, 1])
