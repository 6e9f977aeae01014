"""Lesson 3, decide with chances: what a skip costs, a rule of one's own, and the coach's."""

from collections.abc import Mapping
from functools import cached_property, partial

from qwixx_tools.play.moves import Roll
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.referee import SheetResult, scored
from qwixx_tools.rules.sheet import Sheet
from qwixx_tools.teaching.blocks import (
    Bars,
    Block,
    Columns,
    DicePicture,
    Page,
    Panel,
    RowsPicture,
    SheetPicture,
    Slide,
    Text,
    TextTable,
)
from qwixx_tools.teaching.phrases import sums_of, ways_table
from qwixx_tools.teaching.strategy import EARLY, RARE
from qwixx_tools.teaching.tasks import Task, TaskPage
from qwixx_tools.teaching.topics import decisions, skips
from qwixx_tools.teaching.topics.setter import TRIES, Kind, TaskSetter, first
from qwixx_tools.teaching.unit import trial
from qwixx_tools.teaching.unit.lesson import Lesson, Step
from qwixx_tools.words.moves import move_name

_SKIP_COST = partial(skips.skip_cost, with_table=False)
_NEAR, _FAR = (partial(decisions.two_futures, is_far=is_far) for is_far in (False, True))
_COST: dict[int, tuple[Kind, ...]] = {
    1: (skips.count_skips, partial(skips.rare_or_common, with_table=False)),
    2: (skips.best_white, _SKIP_COST),
    3: (_SKIP_COST, skips.wait),
}
_PENALTY: dict[int, tuple[Kind, ...]] = {
    1: (_NEAR, _FAR),
    2: (_NEAR, _FAR),
    3: (_FAR, decisions.break_even),
}
_EXIT: dict[int, tuple[Kind, ...]] = {
    1: (skips.best_white, decisions.follow_rule),
    2: (skips.skip_cost, decisions.break_even),
    3: (skips.cheapest, decisions.end_now),
}
_NEAR_AVERAGE = 10  # points
_LIMITS = 5  # columns for the class's results, the last for all higher limits too
_FIRST_LIMITS, _SECOND_LIMITS = range(6), (*range(6), trial.NO_LIMIT)  # for the key's totals


class Deciding(Lesson):
    name, number = "deciding", 3

    def __init__(self, shared: TaskSetter, groups: list[str]) -> None:
        super().__init__(shared, groups)
        rule, self.averages = trial.coachs_rule(shared.rules), trial.load_averages(shared.rules)
        games = (
            list(trial.turns(shared.blank, trial.trial_rolls(shared.dice), rule)) for _ in TRIES
        )
        self.turns = first(filter(self._is_typical, filter(_tests_both_limits, games)))
        self.result = self._result(self.turns)
        most, before_penalty = (self._limit(*limits) for limits in rule.limits)
        self.values |= {"skips": most, "before_penalty": before_penalty, "rare": RARE}
        self.values |= {"turns": trial.ROLLS, "total": self.result.total}
        self.values |= {"games": self.averages.games, "average": self.averages.coach}
        self.values["rule"] = self.words("coachs_rule")

    def pages(self, setter: TaskSetter) -> list[TaskPage]:
        s = setter
        known: list[Block] = [Text(self.words("known")), ways_table(self.say, s.odds)]
        cost = TaskPage(self.words("cost"), [*known, *(kind(s) for kind in _COST[s.level])])
        choices = [*(kind(s) for kind in _PENALTY[s.level]), self._my_rule]
        penalty = TaskPage(self.words("penalty"), choices)
        return [cost, penalty, self._test, self.exit_ticket(s, _EXIT)]

    def for_teacher(self) -> list[Page]:
        say, head = self.say, ("number", "white", "colored", "move")
        lines = [[self.words(f"table.{key}") for key in head]]
        for number, (roll, play, _) in enumerate(self.turns, 1):
            moves = [move_name(say, move, self.shared.edition) for move in play if move]
            idle = say("coach.takes_penalty" if roll.colored else "coach.passes")
            colored = ", ".join(f"{say.row(color)} {n}" for color, n in roll.colored.items())
            white = " + ".join(map(str, roll.white))
            lines.append([str(number), white, colored or "–", ", ".join(moves) or idle])
        words: list[Block] = [
            Text(self.words("rolls_note")),
            Panel([Text(self.words("coachs_rule"))]),
        ]
        blocks: list[Block] = [
            TextTable(lines, [0.6, 1.2, 3.4, 2.6], 0.9),
            Columns([words, [self._coachs_sheet]]),
        ]
        return [Page(self.words("rolls_title"), self.with_seed(self.label), blocks)]

    def steps(self) -> list[Step]:
        s = self.shared
        # Both crosses skip two boxes: the rarest, and two of the likeliest.
        sheet = s.blank.after(*(Spot("yellow", number) for number in (2, 3, 4, 5)))
        spots = [Spot("red", 4), Spot("yellow", 8)]
        rows = RowsPicture(sheet, ["red", "yellow"], spots, strike=False)
        costs = "; ".join(skips.costed(s, sheet, spot) for spot in spots)
        worse = self.slide("worse_answer", rows, ways_table(self.say, s.odds), costs=costs)
        stuck = s.blank.after(*(Spot("red", number) for number in (2, 3, 4)))
        rolls = [self._roll(number, turn.roll) for number, turn in enumerate(self.turns, 1)]
        comparing = [
            self.slide("results", self._results(2.5)),
            Slide(self.words("coachs_rule")),
            self.slide("coach", self._coachs_sheet),
            self.slide("long_run", *self._chart(self.averages.by_skips, "first")),
            self.slide("long_run_penalty", *self._chart(self.averages.by_penalty, "second")),
        ]
        return [
            Step("cost", 7, [self.opening(), self.slide("worse", rows), worse]),
            Step(
                "penalty", 6, [self.slide("stuck", RowsPicture(stuck, ["red"], [Spot("red", 10)]))]
            ),
            Step("rule", 4, [self.slide("rule", *self._my_rule.question[1:])]),
            Step("test", 14, [self.slide("test", *self._how), *rolls]),
            Step("compare", 9, comparing),
            self.exit_step(5),
        ]

    def _is_typical(self, turns: list[trial.Turn]) -> bool:
        """One game is all that the class plays, so it must not contradict the charts."""
        if abs(self._result(turns).total - self.averages.coach) > _NEAR_AVERAGE:
            return False
        none, one, two, three, *far = (self._total(turns, n, trial.NO_LIMIT) for n in _FIRST_LIMITS)
        return max(none, one, *far) < max(two, three) and none < one <= two

    def _total(self, turns: list[trial.Turn], first_limit: int, second_limit: int) -> int:
        """Of a pupil's rule, on the rolls of this game."""
        rolls, rule = [turn.roll for turn in turns], trial.pupils_rule(first_limit, second_limit)
        return self._result(list(trial.turns(self.shared.blank, rolls, rule))).total

    def _result(self, turns: list[trial.Turn]) -> SheetResult:
        return scored(turns[-1].sheet.sheet(), self.shared.rules)

    def _limit(self, early: int, late: int) -> str:
        key = "limit" if early == late else "two_limits"
        return self.words(key, most=early, late=late, crosses=EARLY)

    def _roll(self, number: int, roll: Roll) -> Slide:
        key = "own_roll" if roll.colored else "other_roll"
        return self.slide(key, DicePicture(*roll, is_large=True), number=number)

    def _chart(self, averages: Mapping[str, float], which: str) -> list[Block]:
        bars = [
            (self._label(int(limit)), mean, self.say.format_field(mean, "decimal"))
            for limit, mean in averages.items()
        ]
        return [Bars(bars, upright=True), Text(self.words(f"{which}_chart"), small=True)]

    def _label(self, limit: int) -> str:
        return self.words("no_limit") if limit == trial.NO_LIMIT else str(limit)

    def _totals(self) -> TextTable:
        """To check a pupil's total by."""
        lines = [[self.words("first_limit"), *map(str, _FIRST_LIMITS)]]
        for second in _SECOND_LIMITS:
            totals = (self._total(self.turns, n, second) for n in _FIRST_LIMITS)
            label = self.words("total_with", limit=self._label(second))
            lines.append([label, *(self.say.format_field(total, "signed") for total in totals)])
        return TextTable(lines, [4] + [1] * len(_FIRST_LIMITS), 0.9)

    def _results(self, height: float) -> TextTable:
        limits = [*map(str, range(_LIMITS - 1)), self.words("or_more", count=_LIMITS - 1)]
        lines = [[self.words(key), *[""] * _LIMITS] for key in ("pupils", "middle")]
        widths = [2.6, *[1] * (_LIMITS - 1), 1.5]
        return TextTable([[self.words("first_limit"), *limits], *lines], widths, height)

    @property
    def _how(self) -> list[Text]:
        return [Text(self.words(f"test.{step}")) for step in ("white", "colored", "stuck")]

    @property
    def _coachs_sheet(self) -> SheetPicture:
        return SheetPicture(self.result.sheet, self.shared.rules, sums_of(self.result))

    @cached_property
    def _my_rule(self) -> Task:
        task = self.open_task("my_rule", lines=1)
        blanks = (Text(self.words(f"my_rule.{key}")) for key in ("skips", "before_penalty"))
        return task._replace(question=[*task.question, *blanks])

    @cached_property
    def _test(self) -> TaskPage:
        sheet = SheetPicture(Sheet(self.shared.edition, {}), self.shared.rules)
        test = self.open_task("test", sheet, lines=0)
        tasks = [
            test._replace(question=[*test.question, *self._how], solved=[self._coachs_sheet]),
            self.open_task("results", self._results(1.2), lines=0)._replace(
                solved=[self._totals()]
            ),
            self.open_task("compare"),
        ]
        return TaskPage(self.words("test_title"), tasks)


def _tests_both_limits(turns: list[trial.Turn]) -> bool:
    """A game of all its rolls, with an own roll on which nothing near can be crossed."""
    own = ([move.skips for move in play if move] for roll, play, _ in turns if roll.colored)
    return len(turns) == trial.ROLLS and any(min(boxes, default=9) > 2 for boxes in own)
