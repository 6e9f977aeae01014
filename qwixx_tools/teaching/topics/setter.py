"""What tasks are made from: played games, dice and words."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from qwixx_tools.play.game import Position
from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS, Place, Spot
from qwixx_tools.teaching.blocks import Block, DicePicture, HandoutSetting, RowsPicture, Text
from qwixx_tools.teaching.exercises import NAMES, ExerciseMaker, shows_all
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.words.moves import spot_name

_T = TypeVar("_T")

TRIES = range(300)


class UnsuitedError(Exception):
    """A kind of task makes no sense in this edition."""


def need(condition: bool) -> None:
    if not condition:
        raise UnsuitedError


def first(found: Iterable[_T]) -> _T:
    for one in found:
        return one
    raise UnsuitedError


def sentence(text: str) -> str:
    """It may begin with a color's name, and that in bold."""
    return re.sub(r"^(\*\*)?[^\W\d](?!\))", lambda start: start[0].upper(), text)


def lettered(parts: Iterable[str]) -> list[str]:
    return [f"{letter})\xa0{part}" for letter, part in zip(ascii_lowercase, parts, strict=False)]


class TaskSetter(ExerciseMaker):
    def __init__(self, setting: HandoutSetting, level: int, seed: str) -> None:
        super().__init__(setting.edition, setting.rules, level, Random(seed))
        self.setting, self.say = setting, setting.say
        self.blank = SheetInPlay.blank(self.edition, self.rules)
        self._played: list[list[Position]] = []
        self._unplayed = self.games()

    # Words

    def words(self, key: str, **values: object) -> str:
        figures = self.edition.figures(self.rules) | {"rolls": self.odds.rolls}
        return self.say(f"tasks.{key}", **figures | values)

    def task(
        self,
        kind: str,
        values: Mapping[str, object],
        picture: Sequence[Block] = (),
        solved: Sequence[Block] = (),
        *,
        more: Sequence[Block | str] = (),
        answer: Sequence[str] = (),
        lines: int = 2,
        is_wide: bool = False,
    ) -> Task:
        """In the words of its `kind`, filled in with `values`. `more` stands under the question."""
        question = [self.words(f"{kind}.question", **values), *more]
        return Task(
            self.words(f"{kind}.heading"),
            [Text(part) if isinstance(part, str) else part for part in question],
            answer or [sentence(self.words(f"{kind}.answer", **values))],
            picture,
            solved,
            lines,
            is_wide,
        )

    def at_level(self, kind: str) -> str:
        """The youngest count ways, where the others work out probabilities."""
        return f"{kind}_easy" if self.level == 1 else kind

    def box(self, spot: Spot) -> str:
        return spot_name(self.say, spot, self.edition)

    def two_names(self) -> dict[str, str]:
        return dict(zip(("one", "other"), self.dice.sample(NAMES, 2), strict=True))

    def unseen(self, sheet: SheetInPlay, roll: Roll | None = None) -> list[str]:
        """What the pictures of the rows and the dice do not show."""
        closed = [color for color in COLORS if color in sheet.closed - sheet.locked]
        told = []
        if closed:
            told.append(self.say("worksheet.closed", rows=closed))
        if sheet.lucky_numbers:
            told.append(self.say("worksheet.lucky", numbers=sheet.lucky_numbers))
        if roll and 0 < len(roll.colored) < len(COLORS) - len(sheet.closed | sheet.locked):
            told.append(self.words("some_dice"))
        return told

    # Pictures

    def rows(
        self, sheet: SheetInPlay, ringed: Sequence[Place | Spot] = (), strike: bool = False
    ) -> RowsPicture:
        return RowsPicture(sheet, list(sheet.rows), ringed, strike)

    def shown(self, roll: Roll) -> DicePicture:
        return DicePicture(*roll, self.odds.sides)

    # Material

    def sums_for(self, color: str, count: int) -> list[int]:
        """White sums, without the row's last number and the further rule that it would bring."""
        numbers = self.edition.rows[color].numbers[:-1]
        sums = [number for number in self.odds.roll(self.dice, 20 * count) if number in numbers]
        need(len(sums) > count)
        return sums[:count]

    def sheets(self, fewest: int = 4, most: int = 99) -> Iterator[SheetInPlay]:
        """From the middle of games, with so many crosses in all."""
        for positions in self._games_again():
            sheets = [sheet for position in positions[:-1] for sheet in position.sheets]
            for sheet in self.dice.sample(sheets, min(len(sheets), 40)):
                crosses = sum(len(sheet.row(color).crossed) for color in COLORS)
                if fewest <= crosses <= most and shows_all(sheet):
                    yield sheet

    def open_sheets(self, fewest: int = 4, most: int = 99) -> Iterator[SheetInPlay]:
        return (s for s in self.sheets(fewest, most) if not s.closed | s.locked)

    def lone_rows(self, fewest: int, most: int) -> Iterator[tuple[SheetInPlay, str]]:
        """A row can be played by itself only where no special rule reaches into it."""
        need(self.edition.is_plain)
        for sheet in self.open_sheets(fewest):
            color = self.dice.choice(COLORS)
            if fewest <= sheet.crosses_in(color) <= most:
                yield sheet, color

    def _games_again(self) -> Iterator[list[Position]]:
        """Playing takes most of the time, so tasks share their games."""
        yield from self.dice.sample(self._played, len(self._played))
        for positions in self._unplayed:
            self._played.append(positions)
            yield positions


Kind = Callable[[TaskSetter], Task]
Papers = Mapping[int, Sequence[Sequence[Kind]]]


def ahead(sheet: SheetInPlay, color: str) -> list[Spot]:
    """The boxes of a row that may be crossed now, from the left."""
    spots = (Spot(color, number) for number in sheet.rows[color].numbers)
    return [spot for spot in spots if sheet.state(spot) == "open"]


def played_through(sheet: SheetInPlay, color: str, sums: Sequence[int], most: int) -> SheetInPlay:
    """With each sum crossed that fits the row and skips at most `most` boxes."""
    for number in sums:
        if sheet.state(spot := Spot(color, number)) == "open" and len(sheet.skipped(spot)) <= most:
            sheet = sheet.after(spot)
    return sheet
