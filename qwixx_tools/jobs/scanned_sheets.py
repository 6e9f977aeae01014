"""A sheet in a photo, with what is still to be asked about it, and a table of such sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from qwixx_tools.photo.reader import Seen
from qwixx_tools.reports.json_report import Json, doubts_json
from qwixx_tools.rules.basics import PENALTIES, Rules, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import Sheet, sheet_with


class Question(NamedTuple):
    """What a photo leaves open about one sheet."""

    about: Literal["edition", "penalties", "box"]
    choices: tuple[str | int, ...]  # names of editions, counts of penalties, or whether crossed
    guess: str | int
    spots: tuple[Spot, ...] = ()  # the boxes to look at


@dataclass(eq=False)
class ScannedSheet:
    """Only one that could be read has a guess, and questions."""

    seen: Seen  # its readings narrow as questions are answered
    file: str = ""
    page: int | None = None  # if its file has several
    number: int = 0  # in its picture, if that has several
    player: str | None = None
    name: str = ""  # its player's, or its number at the table

    @property
    def place(self) -> str:
        return f"{self.file}, page {self.page}" if self.page else self.file

    @property
    def exact_place(self) -> str:
        return f"{self.place}, sheet {self.number}" if self.number else self.place

    @property
    def guess(self) -> BestGuess:
        return self.seen.readings[0]

    @property
    def is_a_pad(self) -> bool:
        """With no markers to say what it is."""
        return self.seen.code is None

    @property
    def open_editions(self) -> list[str]:
        """Those that it may be, the likeliest first, or none if they would all score alike."""
        readings = self.seen.readings
        if len(readings) == 1 or len(set(map(_totals, readings))) == 1:
            return []
        return [reading.edition.name for reading in readings]

    @property
    def questions(self) -> list[Question]:
        """Those that are open. An answer may settle others, or raise new ones."""
        guess, questions = self.guess, []
        if editions := self.open_editions:
            questions.append(Question("edition", tuple(editions), guess.edition.name))
        asks_for_a_count = sum(spot.row == PENALTIES for spot in guess.doubts) > 1
        for spot in guess.doubts:
            if spot.row != PENALTIES or not asks_for_a_count:
                questions.append(Question("box", (True, False), spot in guess.crossed, (spot,)))
        if asks_for_a_count:
            counts = range(guess.edition.penalties + 1)
            boxes = tuple(Spot(PENALTIES, number) for number in counts[1:])
            taken = len(guess.crossed.intersection(boxes))
            questions.append(Question("penalties", tuple(counts), taken, boxes))
        return questions

    def answer(self, question: Question, choice: str | int) -> None:
        """`choice` is one of the question's."""
        readings = self.seen.readings
        if question.about == "edition":
            readings = [reading for reading in readings if reading.edition.name == choice]
        for spot in question.spots:
            crossed = bool(choice) if question.about == "box" else spot.number <= int(choice)
            readings = [reading.settled(spot, crossed) for reading in readings]
        self.seen = self.seen._replace(readings=readings)

    def fit_to_table(self, table: Sequence["ScannedSheet"], rules: Rules) -> None:
        """A table plays one kind of pad, and where that has letters, each player has another."""
        known = [sheet.guess.edition for sheet in table if len(sheet.seen.readings) == 1]
        families = {edition.family for edition in known}
        readings = [one._replace(rules=rules).without_idle_doubts() for one in self.seen.readings]
        readings.sort(key=lambda one: (one.edition.family not in families, one.edition in known))
        self.seen = self.seen._replace(readings=readings)

    def total_range(self) -> tuple[int, int]:
        """The lowest and the highest total that its open questions allow."""
        totals = [total for reading in self.seen.readings for total in reading.total_range()]
        return min(totals), max(totals)

    def sheet(self) -> Sheet:
        sheet = sheet_with(self.guess.edition, self.guess.crossed, self.player, self.file)
        return replace(sheet, unsure=tuple(self.guess.doubts))

    def facts(self) -> Json:
        """What only a scan's JSON has."""
        facts = doubts_json(self.guess) | {"file": self.file, "page": self.page or 1}
        if editions := self.open_editions:
            facts |= {"possible_editions": editions, "total_range": self.total_range()}
        if tag := self.seen.tag:
            facts |= {"game": tag.game or None, "table": tag.table or None}
        return facts | ({"has_markers": False} if self.is_a_pad else {})


def _totals(guess: BestGuess) -> tuple[int, int, int]:
    return scored(sheet_with(guess.edition, guess.crossed), guess.rules).total, *guess.total_range()


@dataclass
class ScannedTable:
    name: str
    sheets: list[ScannedSheet]
    seats: int = 0  # if that is known
    round: int | None = None
    label: str | None = None
    doubts: list[Finding] = field(default_factory=list)  # about whose its sheets are

    @property
    def readable(self) -> list[ScannedSheet]:
        return [sheet for sheet in self.sheets if sheet.seen.readings]

    @property
    def missing(self) -> int:
        return max(self.seats, len(self.sheets)) - len(self.readable)
