"""The five exercises of the mixed worksheet, taken from played games."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple, get_args

from qwixx_tools.play.game import Position, play_game, roll_dice
from qwixx_tools.play.moves import Move, Roll, allowed, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.play.styles import SkippingStyle
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult, SheetResult, score_game, scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.scoring import RowScore
from qwixx_tools.rules.sheet import Game, Marks, Sheet
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.teaching.odds import Odds
from qwixx_tools.teaching.phrases import sums_of

NAMES = ("Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Lina", "Max", "Nora", "Omar", "Sara", "Tom")
_PLAYERS = (SkippingStyle(1), SkippingStyle(2, 3), SkippingStyle(2, 4, favors_two_rows=True))
_EARLY = 9  # rolls; by then the sums are still small enough for the youngest
_GAMES_TO_SEARCH = 60

MistakeKind = Literal["early_lock", "bare_lock", "row_points", "lock_uncounted", "penalties_added"]
_MISTAKES: dict[int, tuple[MistakeKind, ...]] = {
    1: ("early_lock", "row_points"),
    2: ("early_lock", "bare_lock", "row_points", "penalties_added"),
    3: ("early_lock", "bare_lock", "lock_uncounted", "penalties_added"),
}


class PlantedMistake(NamedTuple):
    """A sheet with one fault that shows on paper, and its sum line if the fault lies there."""

    kind: MistakeKind
    sheet: Sheet
    row: str | None
    sums: dict[str, int]


class RollExercise(NamedTuple):
    sheet: SheetInPlay
    roll: Roll
    white: list[Move]
    colored: list[Move]


class Chance(NamedTuple):
    kind: Literal["one_sum", "several_sums", "with_color"]
    numbers: tuple[int, ...]
    ways: int
    rolls: int


class ExerciseMaker:
    def __init__(self, edition: Edition, rules: Rules, level: int, dice: Random) -> None:
        self.edition, self.rules, self.level, self.dice = edition, rules, level, dice
        self.odds = Odds(edition.die_sides)

    def games(self) -> Iterator[list[Position]]:
        for _ in range(_GAMES_TO_SEARCH):
            yield list(play_game(self.edition, self.rules, _PLAYERS, self.dice))

    def roll(self, sheet: SheetInPlay, colored: int = len(COLORS)) -> Roll:
        """With at most so many of the colored dice."""
        white, faces = roll_dice(self.dice, sheet.closed | sheet.locked, self.odds.sides)
        shown = self.dice.sample(list(faces), min(colored, len(faces)))
        return Roll(white, {color: face for color, face in faces.items() if color in shown})

    def _sheets(self) -> Iterator[SheetInPlay]:
        """Sheets from early in a game for the youngest, and finished ones for the others."""
        for positions in self.games():
            yield from (positions[:_EARLY] if self.level == 1 else positions)[-1].sheets

    def score(self) -> SheetResult:
        def suits(played: SheetInPlay) -> bool:
            if self.level == 1:
                has_every_row = all(played.row(color).crossed for color in COLORS)
                return has_every_row and scored(played.sheet(), self.rules).total > 0
            return bool(played.penalties) and (self.level == 2 or bool(played.locked))

        played = next(filter(suits, self._sheets()), None) or next(self._sheets())
        return scored(played.sheet(), self.rules)

    def mistake(self, among: Collection[MistakeKind] = get_args(MistakeKind)) -> PlantedMistake:
        wanted = self.dice.choice([kind for kind in _MISTAKES[self.level] if kind in among])
        # A house rule may make one kind of mistake impossible, but never a wrong row total.
        kinds: list[MistakeKind] = [wanted, "row_points"]
        planted = (self._plant(kind, played) for kind in kinds for played in self._sheets())
        return next(filter(None, planted))

    def _plant(self, kind: MistakeKind, played: SheetInPlay) -> PlantedMistake | None:
        if kind in ("early_lock", "bare_lock"):
            return self._plant_lock(kind, played)
        sums, row = sums_of(result := scored(played.sheet(), self.rules)), None
        if kind == "penalties_added":
            error = 2 * sums["penalties"]
        else:
            rows = [c for c in COLORS if len(played.row(c).crossed) > 1]
            rows = [c for c in rows if (c in played.locked) == (kind == "lock_uncounted")]
            # Past the end of the points table, a cross more or less makes no difference.
            rows = [c for c in rows if self._is_counted_whole(result.rows[c])]
            if not rows:
                return None
            row = self.dice.choice(rows)
            off = -1 if kind == "lock_uncounted" else self.dice.choice((-1, 1))
            error = points_for((result.rows[row].counted or 0) + off) - sums[row]
            sums[row] += error
        # The total follows from what is written, so that only one thing is wrong.
        sums["total"] += error
        sheet = replace(played.sheet(), written_total=sums["total"])
        return PlantedMistake(kind, sheet, row, sums) if error else None

    @staticmethod
    def _is_counted_whole(row: RowScore) -> bool:
        return row.counted == (row.crosses or 0) + row.bonus_crosses

    def _plant_lock(self, kind: MistakeKind, played: SheetInPlay) -> PlantedMistake | None:
        needed, sheet = self.edition.crosses_before_lock(self.rules), played.sheet()
        # A further lock on a sheet that has ended the game would be a second fault.
        ended_by_penalties = played.penalties >= self.edition.penalties
        most_locks = self.rules.locks_to_end - 1 if ended_by_penalties else self.rules.locks_to_end
        if len(played.locked) >= most_locks:
            return None
        for row in self.dice.sample(COLORS, len(COLORS)):
            crossed, lasts = played.row(row).crossed, self.edition.rows[row].last_numbers
            if any(last in crossed for last in lasts):
                continue
            # The oldest get the near miss: one cross short.
            short = needed - 1 if self.level == 3 else 1
            if kind == "early_lock" and short <= played.crosses_in(row) < needed:
                marks = Marks((*crossed, lasts[-1]), lock=True)
            elif kind == "bare_lock" and played.crosses_in(row) > needed:
                marks = Marks(crossed, lock=True)
            else:
                continue
            planted = replace(sheet, rows={**(sheet.rows or {}), row: marks})
            # A special rule may see a second fault in the added cross.
            if len(scored(planted, self.rules).findings) == 1:
                return PlantedMistake(kind, planted, row, {})
        return None

    def choice(self) -> RollExercise:
        """A roll on which some boxes are open and some are barred."""
        for positions in self.games():
            middle = positions[len(positions) // 2]
            later = next((p for p in positions[:-1] if p.closed), middle)
            position = later if self.level == 3 else middle
            played = position.sheets[0]
            roll = self.roll(played, colored={1: 0, 2: 2, 3: 4}[self.level])
            white = white_moves(played, roll)
            colored = colored_moves(played, roll)
            choice = RollExercise(played, roll, white, colored)
            is_mixed = all(0 < len(allowed(m)) < len(m) for m in (white, colored) if m)
            if is_mixed and shows_all(played):
                break
        return choice

    def game(self) -> GameResult:
        """A close game with one winner."""
        names = sorted(self.dice.sample(NAMES, 2 if self.level == 1 else 3))
        for positions in self.games():
            in_play = (positions[:_EARLY] if self.level == 1 else positions)[-1].sheets
            sheets = tuple(played.sheet(name) for played, name in zip(in_play, names, strict=False))
            result = score_game(Game(sheets, self.rules))
            (_, first), (_, second), *_ = result.ranking
            if 0 < first.total - second.total <= 12 and second.total > 0:
                break
        return result

    def chance(self) -> Chance:
        odds = self.odds
        if self.level == 2:
            numbers = tuple(sorted(self.dice.sample(odds.sums, 3)))
            return Chance("several_sums", numbers, odds.ways(*numbers), odds.rolls)
        number = self.dice.choice(odds.sums[1:-1])
        if self.level == 1:
            return Chance("one_sum", (number,), odds.ways(number), odds.rolls)
        return Chance("with_color", (number,), odds.colored_ways(number), odds.roller_rolls)


def shows_all(sheet: SheetInPlay) -> bool:
    """Whether a picture tells where each row goes on. It does not after a cross out of turn."""
    rows = ((row, sheet.row(row.name).crossed) for row in sheet.edition.color_rows)
    ends = (row.box(max(crossed, key=row.column.__getitem__)) for row, crossed in rows if crossed)
    return not any(box.any_order for box in ends)
