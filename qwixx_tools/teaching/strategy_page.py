"""Rules of thumb drawn from the coach's play, and its verdict on the usual tips."""

from collections.abc import Sequence

from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import Place, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.teaching.blocks import (
    Bars,
    Block,
    Columns,
    HandoutSetting,
    Heading,
    Page,
    Panel,
    RowsPicture,
    Text,
    TextTable,
)
from qwixx_tools.teaching.phrases import subtitle
from qwixx_tools.teaching.strategy import (
    EARLY,
    FAVORED_SKIPS,
    GREEDY_SKIPS,
    MANY,
    RARE,
    Strategy,
    load_strategy,
)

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


def strategy_page(setting: HandoutSetting, classic: Edition) -> Page:
    say, strategy = setting.say, load_strategy(setting.rules)
    values = {
        "rare": list(map(str, RARE)),
        "early": EARLY,
        "greedy": GREEDY_SKIPS,
        "favored": FAVORED_SKIPS,
        "points": classic.penalty_points,
    }

    def picture(name: str) -> RowsPicture:
        row, crossed, rolled = _PICTURES[name]
        sheet = SheetInPlay.blank(classic, setting.rules).after(*(Spot(row, n) for n in crossed))
        return RowsPicture(sheet, [row], [Place(row, rolled)] if rolled else [])

    def step(number: int, name: str, *more: Block) -> list[Block]:
        heading = Heading(say(f"strategy.{name}_heading"), number)
        return [heading, Text(say(f"strategy.{name}", **values)), *more]

    def verdict(tip: str) -> Sequence[Block]:
        bars = [
            (say(f"strategy.{tip}_{side}", **values), 100 * share, f"{100 * share:.0f}")
            for side, player in zip(("with", "without"), TIPS[tip], strict=True)
            for share in [strategy.wins[player]]
        ]
        heading, text = Heading(say(f"strategy.{tip}_heading")), say(f"strategy.{tip}", **values)
        return [heading, picture(tip), Text(text), Bars(bars, top=75)]

    method = say(
        "strategy.method",
        games=strategy.games,
        seed=strategy.seed,
        margin=100 * strategy.margin,
        printed=round(100 * strategy.wins["printed"]),
    )
    if setting.edition != classic:
        method += " " + say("strategy.other_edition")
    count = step(1, "count", picture("count"), Text(say("strategy.count_after")))
    limits = step(2, "limits", _limits(setting, strategy), Text(say("strategy.limits_after")))
    skip, rows, penalty, locks = map(verdict, TIPS)
    blocks: list[Block] = [
        Columns([count, limits]),
        Columns([step(3, "end"), step(4, "strike", picture("strike"))]),
        Panel([Text(say("strategy.tips")), Columns([skip, rows]), Columns([penalty, locks])]),
        Text(method, small=True),
    ]
    return Page(say("strategy.title"), subtitle(setting), blocks)


def _limits(setting: HandoutSetting, strategy: Strategy) -> TextTable:
    say, sizes = setting.say, (strategy.few, strategy.many)
    head = [
        say("strategy.most"),
        say("strategy.few", players=MANY - 1),
        say("strategy.many", least=MANY),
    ]
    lines = [
        [say(f"strategy.{kind}_{when}"), *(str(getattr(size, kind)[phase]) for size in sizes)]
        for kind in ("skips", "before_penalty")
        for phase, when in enumerate(("early", "late"))
    ]
    return TextTable([head, *lines], [2.1, 1, 1])
