"""What tasks are made from: played games, dice and words.

A kind of task is a function that draws its material once, and says with `need` what that must
be like. The setter calls it until it succeeds.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count, cycle
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from qwixx_tools.play.game import Position, play_game, roll_dice
from qwixx_tools.play.moves import Roll
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.play.styles import SkippingStyle
from qwixx_tools.rules.basics import COLORS, Spot
from qwixx_tools.teaching.blocks import DicePicture, Text
from qwixx_tools.teaching.setting import HandoutSetting
from qwixx_tools.teaching.tasks import Task

_T = TypeVar("_T")

NAMES = ("Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Lina", "Max", "Nora", "Omar", "Sara", "Tom")

_PLAYERS = (SkippingStyle(1), SkippingStyle(2, 3), SkippingStyle(2, 4, favors_two_rows=True))
_GAMES, _SHEETS_A_GAME = 60, 40
_TRIES = 2 * _GAMES * _SHEETS_A_GAME
_EARLY = 9  # rolls; by then the sums are still small enough for the youngest
_ONE_BOLD_WORD = re.compile(r"[a-z]\)\s\*\*\D+\*\*")


class UnsuitedError(Exception):
    """What was drawn makes no good task. If nothing does, the kind does not suit the edition."""


def need(condition: object) -> None:
    if not condition:
        raise UnsuitedError


class TaskSetter(HandoutSetting):
    def __init__(self, setting: HandoutSetting, level: int, seed: str) -> None:
        super().__init__(setting.say, setting.edition, setting.rules, setting.seed)
        self.level, self.words = level, self.wording("tasks")
        self.dice = self.lots = Random(seed)
        self.scores_by_rows = not self.edition.face.sum_fields  # and penalties, with no bonus
        self._is_choosy = True
        # Playing takes most of the time, so a long search goes through its games again.
        games = (play_game(self.edition, self.rules, _PLAYERS, self.dice) for _ in range(_GAMES))
        self._games = cycle(map(list[Position], games))
        self._middles = chain.from_iterable(map(self._from_the_middle, self._games))
        self._ends = chain.from_iterable(self.finished_game() for _ in count())

    def make(self, kind: "Kind") -> Task:
        """`lots` fall alike in every try, so that what is easy to find comes no more often.

        Halfway through, lots and wishes are given up, as a house rule may stand in their way.
        """
        seed = self.dice.getrandbits(32)  # a float would seed otherwise in a 32-bit browser
        for attempt in range(_TRIES):
            self._is_choosy = attempt < _TRIES // 2
            self.lots = Random(seed) if self._is_choosy else self.dice
            with suppress(UnsuitedError):
                return kind(self)
        raise UnsuitedError

    def wish(self, condition: object) -> None:
        """Like `need`, for what makes a task better rather than right."""
        need(condition or not self._is_choosy)

    def pick(self, options: Sequence[_T]) -> _T:
        need(options)
        return self.dice.choice(options)

    # Words

    def task(self, kind: str, answer: str = "answer", /, lines: int = 2, **values: object) -> Task:
        """In the words of its `kind`, which are filled in with `values`."""
        heading, question, told = self._phrases(kind, ("heading", "question", answer), values)
        # An answer may begin with a color's name, and that in bold.
        told = re.sub(r"^(\*\*)?[^\W\d]", lambda start: start[0].upper(), told)
        return Task(heading, [Text(question)], [told], lines)

    def in_parts(
        self, kind: str, parts: Iterable[str], answers: Iterable[str], lines: int, **values: object
    ) -> Task:
        """A question in lettered parts. Answers of one word each share a line."""
        heading, question = self._phrases(kind, ("heading", "question"), values)
        told = _lettered(answers)
        if all(map(_ONE_BOLD_WORD.fullmatch, told)):
            told = [", ".join(told)]
        return Task(heading, [Text(question)], told, lines).adding(*_lettered(parts))

    def _phrases(self, kind: str, keys: Sequence[str], values: Mapping[str, object]) -> list[str]:
        """The youngest may have easier ones, and count ways where others work out probabilities."""
        if self.level == 1 and f"{kind}_easy" in self.say.phrases["tasks"]:
            kind += "_easy"
        one, other = self.dice.sample(NAMES, 2)
        return [self.words(f"{kind}.{key}", one=one, other=other, **values) for key in keys]

    def unseen(self, sheet: SheetInPlay, roll: Roll | None = None) -> Iterator[str]:
        """What the pictures of the rows and the dice do not show."""
        if closed := [color for color in COLORS if color in sheet.closed - sheet.locked]:
            yield self.words("closed", rows=closed)
        if sheet.lucky_numbers:
            yield self.words("lucky", numbers=sheet.lucky_numbers)
        if roll and 0 < len(roll.colored) < len(COLORS) - len(sheet.closed):
            yield self.words("some_dice")

    # Material

    def roll(self, sheet: SheetInPlay, colored: int = len(COLORS)) -> Roll:
        """With at most so many of the colored dice."""
        white, faces = roll_dice(self.dice, sheet.closed, self.odds.sides)
        shown = self.dice.sample(list(faces), min(colored, len(faces)))
        return Roll(white, {color: face for color, face in faces.items() if color in shown})

    def shown(self, roll: Roll) -> DicePicture:
        return DicePicture(*roll, self.odds.sides)

    def finished_game(self) -> Sequence[SheetInPlay]:
        """For the youngest it ends early."""
        positions = next(self._games)
        return (positions[:_EARLY] if self.level == 1 else positions)[-1].sheets

    def finished_sheet(self) -> SheetInPlay:
        return next(self._ends)

    def sheet(self, fewest: int, most: int = 99, may_have_locks: bool = False) -> SheetInPlay:
        """From the middle of a game, with so many crosses in all."""
        sheet = next(self._middles)
        self.wish(fewest <= sum(len(sheet.row(color).crossed) for color in COLORS) <= most)
        need((may_have_locks or not sheet.closed) and _shows_all(sheet))
        return sheet

    def lone_row(self, fewest: int, most: int) -> tuple[SheetInPlay, str]:
        """A row can be played by itself only where no special rule reaches into it."""
        need(self.edition.is_plain)
        sheet = self.sheet(fewest)
        return sheet, self.pick([c for c in COLORS if fewest <= sheet.crosses_in(c) <= most])

    def _from_the_middle(self, positions: list[Position]) -> list[SheetInPlay]:
        sheets = [sheet for position in positions[:-1] for sheet in position.sheets]
        return self.dice.choices(sheets or [self.blank], k=_SHEETS_A_GAME)


Kind = Callable[[TaskSetter], Task]
Papers = Mapping[int, Sequence[Sequence[Kind]]]  # for each level, its worksheets


def _lettered(parts: Iterable[str]) -> list[str]:
    return [f"{letter})\xa0{part}" for letter, part in zip(ascii_lowercase, parts, strict=False)]


def _shows_all(sheet: SheetInPlay) -> bool:
    """Whether a picture tells where each row goes on. It does not after a cross out of turn."""
    rows = ((row, sheet.row(row.name).crossed) for row in sheet.edition.color_rows)
    ends = (row.box(max(crossed, key=row.column.__getitem__)) for row, crossed in rows if crossed)
    return not any(box.any_order for box in ends)


def ahead(sheet: SheetInPlay, color: str) -> list[Spot]:
    """The boxes of a row that may be crossed now, from the left."""
    spots = (Spot(color, number) for number in sheet.rows[color].numbers)
    return [spot for spot in spots if sheet.state(spot) == "open"]
