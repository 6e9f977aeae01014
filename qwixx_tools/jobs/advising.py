"""A sheet in a game so far: what it may cross on a roll, and what the coach thinks of its play."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from qwixx_tools.catalog.editions import DEFAULT_EDITION, load_edition
from qwixx_tools.extras import require
from qwixx_tools.jobs.choices import Progress
from qwixx_tools.jobs.scoring import games_in_file
from qwixx_tools.named_bytes import Input
from qwixx_tools.play.advice import Advice, Reviewed
from qwixx_tools.play.game import Choices, Play, PlayedRoll, Position
from qwixx_tools.play.moves import Roll, allowed, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import InputError, Note, Problem, ignore_note, unknown_name
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.rules.basics import COLORS, Place, Rules
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.referee import GameResult, SheetResult, score_game, scored
from qwixx_tools.rules.sheet import NO_MARKS, Sheet, same_player

MOST_OPPONENTS = 4


class Situation(NamedTuple):
    sheet: SheetInPlay
    roll: Roll
    is_over: bool  # perhaps by another player's penalties
    name: str
    others: list[SheetResult]

    def advice(self, opponents: int | None, note: Note, progress: Progress | None) -> list[Advice]:
        """It goes by the opponents' sheets if all are known, and otherwise by how many they are."""
        sheets = [other.sheet for other in self.others]
        check_editions([self.sheet.edition, *(sheet.edition for sheet in sheets)])
        if opponents is None and not sheets:
            raise InputError(Problem("how_many_opponents"))
        count = len(sheets) if opponents is None else opponents
        if count not in range(MOST_OPPONENTS + 1):
            raise InputError(Problem("many_to_coach", most=MOST_OPPONENTS, count=count))
        if count < len(sheets):
            raise InputError(Problem("more_opponents", sheets=len(sheets) + 1, given=count))
        if self.is_over:
            return []
        if count > len(sheets) or any(sheet.detail != "boxes" for sheet in sheets):
            if sheets:
                note(Problem("sheets_unseen"))
            return advice_for(self.sheet, [], count, self.roll, note, progress)
        others = [SheetInPlay.as_written(sheet, self.sheet.rules) for sheet in sheets]
        return advice_for(self.sheet, others, 0, self.roll, note, progress)


def last_game(file: Input, options: ReadOptions) -> GameResult:
    *earlier, game = games_in_file(file, options._replace(cells="numbers"))
    if earlier:
        options.note(Problem("last_game").at(file.name))
    return score_game(game)


def situation(
    result: GameResult,
    player: str | None,
    roll: Roll,
    closed: Iterable[str],
    lucky_numbers: tuple[int, ...],
    note: Note,
) -> Situation:
    """For a legal game. `closed` names colors locked by players whose sheets it lacks."""
    named = [s for s in result.sheets if not player or same_player(s.name) == same_player(player)]
    if len(named) != 1:
        raise InputError(Problem("which_player", names=[s.name for s in result.sheets[:10]]))
    (mine,) = named
    sheet, rules = mine.sheet, mine.rules
    if sheet.detail != "boxes":
        raise InputError(Problem("moves_need_boxes"), sheet.source.file)
    shut = set(map(_color_named, closed))
    check_dice(sheet.edition, roll)
    _check_lucky(sheet.edition, lucky_numbers, note)
    _check_side_rows(sheet, rules, note)
    shut |= {color for other in result.sheets for color in COLORS if other.rows[color].locked}
    for other in result.sheets:
        if rows := [c for c in COLORS if other.rows[c].locked is None and c not in shut]:
            note(Problem("perhaps_locked", player=other.name, rows=rows))
    strict, lenient = (
        SheetInPlay.as_written(sheet, rules, doubts_bar)
        .with_closed(shut)
        ._replace(lucky_numbers=lucky_numbers)
        for doubts_bar in (True, False)
    )
    _note_doubtful_bars(strict, lenient, roll, note)
    is_over = strict.shows_the_end or result.ending is not None
    return Situation(strict, roll, is_over, mine.name, [s for s in result.sheets if s is not mine])


def _color_named(word: str) -> str:
    if (color := key_of(word)) not in COLORS:
        raise InputError(unknown_name("color", word, COLORS))
    return color


def _check_lucky(edition: Edition, lucky_numbers: tuple[int, ...], note: Note) -> None:
    if lucky_numbers and not edition.face.lucky_numbers:
        raise InputError(Problem("no_lucky", edition=edition.name))
    if any(not 2 <= number <= 2 * edition.die_sides for number in lucky_numbers):
        raise InputError(Problem("bad_lucky", text=",".join(map(str, lucky_numbers))))
    if edition.face.lucky_numbers and not lucky_numbers:
        note(Problem("lucky_unknown"))


def _check_side_rows(sheet: Sheet, rules: Rules, note: Note) -> None:
    """A row that scores nothing may be left out of a transcript, but moves depend on it."""
    rows = sheet.rows or {}
    for row in sheet.edition.side_rows:
        if row.name not in rows and not row.counts_for:
            if not scored(replace(sheet, rows={**rows, row.name: NO_MARKS}), rules).legal:
                raise InputError(Problem("moves_need_row", row=row.name), sheet.source.file)
            if any(marks.numbers for marks in rows.values()):
                note(Problem("row_taken_empty", row=row.name))


def _note_doubtful_bars(strict: SheetInPlay, lenient: SheetInPlay, roll: Roll, note: Note) -> None:
    sure, possible = (
        {Place(m.row, m.number) for m in allowed(white_moves(s, roll) + colored_moves(s, roll))}
        for s in (strict, lenient)
    )
    for color in COLORS:
        if boxes := sorted(place for place in possible - sure if place.row == color):
            latest = Place(color, strict.row(color).crossed[-1])
            note(Problem("perhaps_forced", box=latest, boxes=boxes))


def can_coach(edition: Edition) -> bool:
    """A template may have any name, so its content decides. It cannot weigh a house rule."""
    classic = load_edition(DEFAULT_EDITION)
    facts = ("color_rows", "crosses_to_lock", "most_counted", "penalties", "penalty_points")
    return not (edition.specials or edition.reminder) and all(
        getattr(edition, fact) == getattr(classic, fact) for fact in facts
    )


def advice_for(
    sheet: SheetInPlay,
    others: Sequence[SheetInPlay],
    unseen: int,
    roll: Roll,
    note: Note,
    progress: Progress | None = None,
) -> list[Advice]:
    """`sheet` knows the closed colors. It is the roller's if `roll` has colored dice."""
    check_editions([one.edition for one in (sheet, *others)])
    check_dice(sheet.edition, roll)
    if (count := len(others) + unseen) > MOST_OPPONENTS:
        raise InputError(Problem("many_to_coach", most=MOST_OPPONENTS, count=count))
    if any(one.shows_the_end for one in (sheet, *others)):
        return []
    if not (others or unseen) and (not roll.colored or sheet.closed - sheet.locked):
        raise InputError(Problem("solitaire_closed" if roll.colored else "solitaire_rolls"))
    if not (others or unseen) and sys.platform == "emscripten":
        raise InputError(Problem("no_solver"))
    lacking = [color for color in COLORS if color not in roll.colored and not sheet.is_shut(color)]
    if roll.colored and lacking:
        raise InputError(Problem("dice_lacking", colors=lacking))
    choices = Choices(sheet, roll, bool(roll.colored))
    return list(ranked_plays(choices, others, unseen, note, progress).values())


def ranked_plays(
    choices: Choices,
    others: Sequence[SheetInPlay],
    unseen: int = 0,
    note: Note = ignore_note,
    progress: Progress | None = None,
) -> dict[Play, Advice]:
    """The best first."""
    require("coach")
    from qwixx_tools.coach.ranking import advice_on, weigh

    ways = weigh(choices, others, unseen, note, progress)
    return {way.play: advice_on(way, ways[0], choices, others) for way in ways}


def review_for(seat: int, start: Position, rolls: Sequence[PlayedRoll]) -> list[Reviewed]:
    check_editions([sheet.edition for sheet in start.sheets])
    require("coach")
    from qwixx_tools.coach.review import review

    return list(review(start, rolls, seat))


def last_roll_advice(sheet: SheetInPlay, white: tuple[int, int]) -> list[Advice]:
    """Somebody has ended the game. The white sum is all that is left, and only points count."""
    roll = Roll(white, {})
    check_dice(sheet.edition, roll)
    choices = Choices(sheet, roll, is_roller=False)
    totals = {
        move and (move.row, move.number): choices.after(move).total for move in choices.whites
    }
    best = max(totals.values())
    return [
        Advice(box, None, False, total, None, best - total, total == best, (phrase("coach.last"),))
        for box, total in sorted(totals.items(), key=lambda entry: -entry[1])
    ]


def check_dice(edition: Edition, roll: Roll) -> None:
    sides = edition.die_sides
    for face in (*roll.white, *roll.colored.values()):
        if face not in range(1, sides + 1):
            raise InputError(Problem("bad_die", edition=edition.name, sides=sides, face=face))


def check_editions(editions: Sequence[Edition]) -> None:
    for edition in editions:
        if not can_coach(edition):
            raise InputError(Problem("only_classic", edition=edition.name))
