"""Tasks on choosing one cross: by the boxes that it skips, their ways, or its points."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from qwixx_tools.play.moves import Move, Roll, allowed, colored_moves, white_moves
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.boxes import COLORS, Spot
from qwixx_tools.rules.referee import scored
from qwixx_tools.teaching.blocks import Block, RowsPicture
from qwixx_tools.teaching.phrases import chance_of, plus, points_table, ways_table
from qwixx_tools.teaching.tasks import Task
from qwixx_tools.teaching.topics.chance import at_least_once, pairs_to_compare
from qwixx_tools.teaching.topics.setter import TaskSetter, UnsuitedError, ahead, first, lettered

_Figure = Callable[[SheetInPlay, Spot], int]  # what a cross is judged by


def cost(s: TaskSetter, sheet: SheetInPlay, spot: Spot) -> int:
    """The ways to roll the numbers that a cross gives up."""
    return s.odds.ways(*sheet.skipped(spot))


def costed(s: TaskSetter, sheet: SheetInPlay, spot: Spot) -> str:
    """red 6 skips 4 and 5: 3 + 4 = 7"""
    box, lost = s.box(spot), sheet.skipped(spot)
    sums = dict.fromkeys((plus(map(s.odds.ways, lost)), str(cost(s, sheet, spot))))
    return s.words("costs" if lost else "costs_nothing", box=box, lost=lost, sum=" = ".join(sums))


def is_for_good(sheet: SheetInPlay, spot: Spot) -> bool:
    """Whether all that it skips is lost, and nothing else follows from it."""
    boxes = map(sheet.rows[spot.row].box, (*sheet.skipped(spot), spot.number))
    return not any(box.any_order or box.closes for box in boxes) and not sheet.after(spot).owed


def jumps(s: TaskSetter, rows: int) -> Iterator[tuple[SheetInPlay, list[Spot]]]:
    """A sheet, and in so many of its rows a box that skips a few others."""
    for sheet in s.open_sheets(3, 10):
        colors = sorted(s.dice.sample(COLORS, rows), key=COLORS.index)
        near = [[p for p in ahead(sheet, c)[1:5] if is_for_good(sheet, p)] for c in colors]
        if all(near):
            yield sheet, list(map(s.dice.choice, near))


def _named(s: TaskSetter, spots: list[Spot], figure: Callable[[Spot], int]) -> list[str]:
    return [f"{s.box(spot)} ({figure(spot)})" for spot in spots]


def _boxes_skipped(sheet: SheetInPlay, spot: Spot) -> int:
    return len(sheet.skipped(spot))


def _boxes_left(sheet: SheetInPlay, spot: Spot) -> int:
    row = sheet.rows[spot.row]
    return len(row.numbers) - row.column[spot.number] - 1


def _best_of_three(s: TaskSetter, kind: str, figure: _Figure, best: Callable[..., Spot]) -> Task:
    for sheet, spots in jumps(s, 3):
        count = partial(figure, sheet)
        if len(set(map(count, spots))) == 3:
            values = {"counts": _named(s, spots, count), "box": s.box(best(spots, key=count))}
            return s.task(kind, values, [s.rows(sheet, spots)])
    raise UnsuitedError


def count_skips(s: TaskSetter) -> Task:
    return _best_of_three(s, "count_skips", _boxes_skipped, min)


def room_left(s: TaskSetter) -> Task:
    return _best_of_three(s, "room_left", _boxes_left, max)


def wait(s: TaskSetter) -> Task:
    sheet, (spot,) = first(j for j in jumps(s, 1) if 1 < len(j[0].skipped(j[1][0])) < 4)
    ways = cost(s, sheet, spot)
    return s.task(
        "wait",
        {
            "lost": sheet.skipped(spot),
            "once": chance_of(s.say, ways, s.odds.rolls),
            **at_least_once(s, ways),
        },
        [RowsPicture(sheet, [spot.row], [spot], strike=False)],
        is_wide=True,
    )


class _Offer(NamedTuple):
    sheet: SheetInPlay
    roll: Roll
    spots: list[Spot]  # the cheapest first


def _offers(
    s: TaskSetter, colored: int, moves: Callable[[SheetInPlay, Roll], list[Move]], price: _Figure
) -> Iterator[_Offer]:
    """Rolls with a few ordinary crosses to choose from, of which one is the cheapest."""
    for sheet in s.open_sheets(5, 18):
        found = allowed(moves(sheet, roll := s.roll(sheet, colored)))
        if all(move.is_ordinary and is_for_good(sheet, move.spot) for move in found):
            spots = sorted(dict.fromkeys(m.spot for m in found), key=lambda p: price(sheet, p))
            if 2 < len(spots) < 6 and price(sheet, spots[0]) < price(sheet, spots[1]):
                yield _Offer(sheet, roll, spots)


def _choose(s: TaskSetter, kind: str, offer: _Offer, lines: int = 1) -> Task:
    sheet, roll, spots = offer
    values = {
        "box": s.box(spots[0]),
        "counts": _named(s, spots, partial(_boxes_skipped, sheet)),
        "costs": "; ".join(costed(s, sheet, spot) for spot in spots),
    }
    more: list[Block | str] = [*s.unseen(sheet, roll), s.shown(roll)]
    return s.task(kind, values, [s.rows(sheet)], [s.rows(sheet, spots[:1])], more=more, lines=lines)


def best_white(s: TaskSetter) -> Task:
    return _choose(s, "best_white", first(_offers(s, 0, white_moves, _boxes_skipped)))


def best_color(s: TaskSetter) -> Task:
    return _choose(s, "best_color", first(_offers(s, 1 + s.level, colored_moves, _boxes_skipped)))


def cheapest(s: TaskSetter) -> Task:
    def moves(sheet: SheetInPlay, roll: Roll) -> list[Move]:
        return white_moves(sheet, roll) + colored_moves(sheet, roll)

    offers = _offers(s, 2, moves, partial(cost, s))
    offer = first(offer for offer in offers if offer.sheet.skipped(offer.spots[0]))
    return _choose(s, "cheapest", offer, lines=2)


def rare_or_common(s: TaskSetter) -> Task:
    pairs = pairs_to_compare(s, with_tie=False)
    choices = lettered(s.say.format_field(pair, "or") for pair in pairs)
    return s.task(
        "rare_or_common",
        {"numbers": ", ".join(lettered(f"**{min(pair, key=s.odds.ways)}**" for pair in pairs))},
        [ways_table(s.say, s.odds)],
        more=[" ".join(f"{part}." for part in choices)],
        is_wide=True,
    )


def longer_row(s: TaskSetter) -> Task:
    for sheet in s.open_sheets(7, 16):
        spots = list(filter(None, map(sheet.next_box, s.dice.sample(COLORS, 2))))
        if len(spots) < 2 or not all(is_for_good(sheet, spot) for spot in spots):
            continue
        before = scored(sheet.sheet(), s.rules)
        gains = {p: scored(sheet.after(p).sheet(), s.rules).total - before.total for p in spots}
        is_by_table = all(gains[p] == len(sheet.row(p.row).crossed) + 1 for p in spots)
        if is_by_table and max(gains.values()) - min(gains.values()) > 1:
            gain = gains.__getitem__
            values = {"gains": _named(s, spots, gain), "box": s.box(max(spots, key=gain))}
            return s.task(
                "longer_row", values, [s.rows(sheet, spots), points_table(s.say, s.edition)]
            )
    raise UnsuitedError
