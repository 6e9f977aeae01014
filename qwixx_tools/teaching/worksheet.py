"""A worksheet and its answer key."""

from collections.abc import Iterator
from fractions import Fraction
from string import ascii_uppercase

from qwixx_tools.play.moves import Move, allowed
from qwixx_tools.rules.boxes import COLORS, Place
from qwixx_tools.rules.referee import scored
from qwixx_tools.teaching import odds
from qwixx_tools.teaching.blocks import (
    Block,
    Columns,
    Dice,
    Heading,
    Lesson,
    Lines,
    Page,
    Rows,
    SheetPicture,
    Table,
    Text,
)
from qwixx_tools.teaching.exercises import make_exercises
from qwixx_tools.teaching.odds import FACES
from qwixx_tools.teaching.phrases import (
    subtitle,
    sums_of,
    working,
)
from qwixx_tools.words.moves import move_name, move_names, verdict

MOST_VERSIONS = len(ascii_uppercase)

_WIDTHS = (1, 1.45)


class Worksheet:
    """One version. The key has the same layout as the paper, so that they lie side by side."""

    def __init__(self, lesson: Lesson, level: int, version: int) -> None:
        self.lesson, self.say, self.level = lesson, lesson.say, level
        seed = f"{lesson.seed}:{level}:{version}"
        self.exercises = make_exercises(lesson.edition, lesson.rules, level, seed)
        label = self._say("label", level=level, version=ascii_uppercase[version], seed=lesson.seed)
        self.subtitle = subtitle(lesson, label)

    def paper(self) -> Page:
        return Page(self._say("title"), self.subtitle, self._blocks(False), name_line=True)

    def key(self) -> Page:
        return Page(self._say("key_title"), self.subtitle, self._blocks(True))

    def _say(self, key: str, **values: object) -> str:
        return self.say(f"worksheet.{key}", **values)

    def _task(self, number: int, name: str, question: str) -> list[Block]:
        return [Heading(self._say(f"{name}_heading"), number), Text(question)]

    def _blocks(self, solved: bool) -> list[Block]:
        last = Columns([self._chance(solved), self._game(solved)], _WIDTHS)
        return [self._score(solved), self._mistake(solved), self._choice(solved), last]

    def _score(self, solved: bool) -> Columns:
        result = self.exercises.score
        task = self._task(1, "score", self._say("score_easy" if self.level == 1 else "score"))
        if not solved:
            task.append(Lines(3))
        if solved:
            counts = [result.rows[color].crosses for color in COLORS]
            penalties = result.sheet.penalties
            task.append(Text(self._say("score_answer", counts=counts, count=penalties)))
            task.append(Text(f"**{working(result)}**"))
        picture = SheetPicture(result.sheet, self.lesson.rules, sums_of(result) if solved else {})
        return Columns([task, [picture]], _WIDTHS)

    def _mistake(self, solved: bool) -> Columns:
        kind, sheet, row, sums = self.exercises.mistake
        task = self._task(2, "mistake", self._say("mistake"))
        ringed: Place | str | None = None
        if solved:
            result, rules = scored(sheet, self.lesson.rules), self.lesson.rules
            ringed = (row or "total") if sums else Place(row or "", 0)
            facts: dict[str, object] = {"total": result.total, "working": working(result)}
            if row:
                facts |= {**result.findings[0].values, "last": sheet.edition.rows[row].numbers[-1]}
                facts |= {"row": row, "crosses": result.rows[row].crosses}
                facts |= {"right": result.rows[row].points, "written": sums.get(row)}
            name = f"{kind}_{rules}" if kind == "early_lock" else kind
            task.append(Text(self._say(name, **facts)))
        else:
            task.append(Lines(4))
        return Columns([task, [SheetPicture(sheet, self.lesson.rules, sums, ringed)]], _WIDTHS)

    def _choice(self, solved: bool) -> Columns:
        played, roll, white, colored = self.exercises.choice
        question = self._say("choice" if roll.colored else "choice_easy")
        if others := [color for color in COLORS if color in played.closed - played.locked]:
            question += " " + self._say("closed", rows=others)
        task = [*self._task(3, "choice", question), Dice(roll)]
        picture: list[Block] = [Rows(played, COLORS, strike=self.level == 1)]
        if solved:
            places = dict.fromkeys(Place(m.row, m.number) for m in allowed(white + colored))
            picture = [Rows(played, COLORS, list(places), self.level == 1)]
            task += self._choice_answer(white, colored)
            picture.append(Text(self._barred(white + colored), small=True))
        return Columns([task, picture], _WIDTHS)

    def _choice_answer(self, white: list[Move], colored: list[Move]) -> Iterator[Text]:
        played = self.exercises.choice.sheet
        boxes = move_names(self.say, allowed(white), played.edition)
        yield Text(self._say("white_answer", sum=white[0].number, boxes=boxes))
        if colored:
            boxes = move_names(self.say, allowed(colored), played.edition)
            yield Text(self._say("colored_answer", boxes=boxes))

    def _barred(self, moves: list[Move]) -> str:
        played = self.exercises.choice.sheet
        barred = (move for move in moves if move.barred)
        reasons = {
            move_name(self.say, m, played.edition): verdict(self.say, m, played) for m in barred
        }
        listed = ", ".join(f"{box} ({reason})" for box, reason in reasons.items())
        return self._say("barred", boxes=listed or self.say("move.nothing"))

    def _game(self, solved: bool) -> list[Block]:
        result, easy, say = self.exercises.game, self.level == 1, self.say
        colors = [say.format_field(color, "Row") for color in COLORS]
        lines = [["", *colors, say("sums.penalties"), say("sums.total")]]
        for sheet in result.sheets:
            rows = [
                sheet.rows[color].points if easy else sheet.rows[color].crosses for color in COLORS
            ]
            penalties = sheet.penalty_points if easy else sheet.sheet.penalties
            figures = (*rows, penalties, sheet.total if solved else "")
            lines.append([sheet.name, *(say.format_field(figure, "signed") for figure in figures)])
        points = self.lesson.edition.penalty_points
        task = self._task(5, "game", self._say("game_easy" if easy else "game", points=points))
        task.append(Table(lines, [1, 1, 1.1, 1, 1, 1.45, 1.45], 1.2))
        if not solved:
            return [*task, Lines(1)]
        sums = "; ".join(f"{sheet.name}: {working(sheet)}" for sheet in result.sheets)
        won = say(
            "results.winners" if result.winners[1:] else "results.winner", names=result.winners
        )
        return [*task, Text(f"**{won}** {sums}.", small=True)]

    def _chance(self, solved: bool) -> list[Block]:
        kind, numbers, ways, rolls = self.exercises.chance
        task = self._task(4, "chance", self._say(kind, numbers=numbers, rolls=rolls))
        if not solved:
            return [*task, Lines(3)]
        pairs = odds.white_pairs(numbers[0])
        answer = self._say(
            f"{kind}_answer",
            pairs=", ".join(f"{one} + {other}" for one, other in pairs),
            parts=" + ".join(str(odds.white_ways([number])) for number in numbers),
            faces=len(pairs),
            whites=ways // len(pairs),
            misses=(len(FACES) - 1) ** 2,
            white_rolls=odds.WHITE_ROLLS,
            ways=ways,
            rolls=rolls,
            fraction=" = ".join(dict.fromkeys((f"{ways}/{rolls}", str(Fraction(ways, rolls))))),
            percent=odds.percent(ways, rolls),
        )
        return [*task, Text(answer)]
