"""Tasks with real dice: a short game, the sums of two dice, and four rules against each other."""

from fractions import Fraction

from qwixx_tools import bundled
from qwixx_tools.rules.sheet import Sheet
from qwixx_tools.teaching.blocks import Columns, SheetPicture, Squares, Text, TextTable
from qwixx_tools.teaching.setting import rounded
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.decisions import risk_of
from qwixx_tools.teaching.topics.setter import TaskSetter

SHORT_GAME = 12  # rolls, so that groups of two, three and four all take equal turns

# The trial of four rules, which `python -m tools.coaching.trial` plays many times.
LIMITS = (6, 15, 24, 36)  # the most ways that a player will give up with one cross
ROLLS = 16
FEW, MANY = 10, 1000  # games

_COMMON, _RARE = (6, 7, 8), (2, 11, 12)
_SQUARES = 10


def _counter(rolls: int) -> Text:
    return Text(" · ".join(str(n) for n in range(1, rolls + 1)))


def _form(s: TaskSetter, *labels: str, height: float = 1.4) -> TextTable:
    return s.by_sum(*([s.say(f"chance.{label}")] for label in labels), height=height)


def short_game(s: TaskSetter) -> Task:
    numbers = [s.words("short_game.roll"), *map(str, range(1, SHORT_GAME + 1))]
    sums = [s.say("chance.sum"), *[""] * SHORT_GAME]
    log = TextTable([numbers, sums], [2.2] + [1] * SHORT_GAME, height=1.2)
    task = s.task("short_game", lines=0, turns=SHORT_GAME)
    return task.above(log, SheetPicture(Sheet(s.edition, {}), s.rules))


def look_back(s: TaskSetter) -> Task:
    shares = (Fraction(s.odds.ways(*event), s.odds.rolls) for event in (_COMMON, _RARE))
    often, seldom = (rounded(SHORT_GAME * share) for share in shares)
    return s.task(
        "look_back", turns=SHORT_GAME, common=_COMMON, rare=_RARE, often=often, seldom=seldom
    )


def try_it(s: TaskSetter) -> Task:
    return s.task("try_it", lines=0).above(_form(s, "prediction", "tally", "count", height=1.8))


def predict(s: TaskSetter) -> Task:
    return s.task("predict", lines=1).above(_form(s, "prediction"))


def roll(s: TaskSetter) -> Task:
    task = s.task("roll", lines=0).adding(_counter(s.odds.rolls))
    return task.above(_form(s, "tally", "count", height=2))


def pool(s: TaskSetter) -> Task:
    """The scale counts in groups, so one page suits any class, and a bar is as high as its ways."""
    paper = Squares(list(map(str, s.odds.sums)), _SQUARES, is_numbered=False)
    expected = paper._replace(bars=list(map(s.odds.ways, s.odds.sums)))
    return s.task("pool", lines=1).above(_form(s, "whole_class"), paper, solved=[expected])


def fill_grid(s: TaskSetter) -> Task:
    solved = s.sum_grid(marked=s.odds.pairs(s.odds.likeliest))
    return s.task("fill_grid", lines=1).beside(s.sum_grid(is_filled=False), solved=[solved])


def count_ways(s: TaskSetter) -> Task:
    ways = (f"**{s.odds.ways(number)}**" for number in s.odds.sums)
    task = s.task("count_ways", lines=1, rarest=[s.odds.sums[0], s.odds.sums[-1]])
    return task.above(s.by_sum([s.say("chance.ways"), *ways], height=1.4))


def compare(s: TaskSetter) -> Task:
    likeliest = s.odds.likeliest
    numbers = [likeliest] if s.level < 3 else [likeliest + 2, likeliest + 3]
    return s.task("compare", numbers=numbers, chance=s.chance_of(s.odds.ways(*numbers)))


def limit_rule(s: TaskSetter) -> list[Text]:
    return [s.words.text(f"limit_game.{step}") for step in ("white", "colored", "stuck", "tie")]


def _by_limit(s: TaskSetter, lines: list[list[str]]) -> TextTable:
    header = [s.words("class_wins.limit"), *(risk_of(s, limit) for limit in LIMITS)]
    return TextTable([header, *lines], [2.4] + [1] * len(LIMITS))


def limit_game(s: TaskSetter) -> Task:
    rule = [s.words.text("limit_game.mine"), *limit_rule(s), _counter(ROLLS)]
    sheet = SheetPicture(Sheet(s.edition, {}), s.rules)
    task = s.task("limit_game", lines=0, turns=ROLLS, limits=[risk_of(s, n) for n in LIMITS])
    return task.adding(Columns([rule, [sheet]], [1, 2.3]))


def class_wins(s: TaskSetter) -> Task:
    """Small groups leave limits out, so wins alone would not compare."""
    lines = [[s.words(f"class_wins.{key}"), *[""] * len(LIMITS)] for key in ("played", "won")]
    return s.task("class_wins", lines=1).above(_by_limit(s, lines))


def many_games(s: TaskSetter) -> Task:
    wins = bundled.toml_of("trial.toml")[s.rules]
    spans = {"first_few": (1, FEW), "next_few": (FEW + 1, 2 * FEW), "many": (1, MANY)}
    lines = [
        [s.words("class_wins.won_in", first=first, last=last), *map(str, wins[span])]
        for span, (first, last) in spans.items()
    ]
    most, limit = max(zip(wins["many"], LIMITS, strict=True))
    chances = "; ".join(s.chance_of(count, MANY) for count in wins["many"])
    answers = {"chances": chances, "best": risk_of(s, limit), "lost": MANY - most}
    return s.task("many_games", lines=3, few=FEW, many=MANY, **answers).above(_by_limit(s, lines))
