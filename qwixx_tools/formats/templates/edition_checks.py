"""Mistakes that a well-formed edition template can still hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from qwixx_tools.errors import listing, unknown
from qwixx_tools.formats.templates.bundled import Table
from qwixx_tools.formats.templates.edition_builder import parse_colors, parse_place, places
from qwixx_tools.formats.templates.own import Key, Mistake
from qwixx_tools.rules.edition import COLORS, Place

_NEIGHBORS = {"-".join(pair): pair for pair in pairwise(COLORS)}
_LONGEST_BAR = 14


def check_edition(template: Table) -> Iterator[Mistake]:
    for check in (_rows, _colors, _lock, _bonus_rows, _marked_boxes, _chains, _rewards, _tracks):
        yield from check(template)


def _repeated(items: Iterable[object]) -> list[object]:
    return [item for item, times in Counter(items).items() if times > 1]


def _rows(template: Table) -> Iterator[Mistake]:
    rows = template["rows"]
    usual = Counter(map(len, rows.values())).most_common(1)[0][0]
    for name, numbers in rows.items():
        if twice := _repeated(numbers):
            yield Mistake(("rows", name), f"{listing(twice)} is there twice. List it once.")
        if len(numbers) != usual:
            problem = f"This row has {len(numbers)} boxes and another has {usual}."
            yield Mistake(("rows", name), f"{problem} Make all four the same length.")


def _colors(template: Table) -> Iterator[Mistake]:
    for name, text in (template.get("colors") or {}).items():
        colors, boxes = len(parse_colors(text)), len(template["rows"][name])
        if colors != boxes:
            problem = f"There are {colors} colors for {boxes} boxes. Give each box one."
            yield Mistake(("colors", name), problem)


def _lock(template: Table) -> Iterator[Mistake]:
    doubles, times = template.get("double_boxes") or {}, 1 + template.get("second_crosses", False)
    room = min(
        times * sum(1 + (n in doubles.get(name, ())) for n in numbers[: -template["last_numbers"]])
        for name, numbers in template["rows"].items()
    )
    if template["crosses_to_lock"] > room:
        problem = f"A row has room for only {room} crosses before its last number."
        yield Mistake(("crosses_to_lock",), f"{problem} Ask for at most {room}.")


def _bonus_rows(template: Table) -> Iterator[Mistake]:
    names = template.get("bonus_rows") or []
    for name in names:
        if name not in _NEIGHBORS:
            yield Mistake(("bonus_rows",), unknown("bonus row", name, _NEIGHBORS))
        elif len({tuple(template["rows"][row]) for row in _NEIGHBORS[name]}) > 1:
            problem = f"{name} lies between rows whose numbers differ. Give both the same order."
            yield Mistake(("bonus_rows",), problem)
    for name in _repeated(names):
        yield Mistake(("bonus_rows",), f"{name} is there twice. List it once.")


def _exist(key: Key, boxes: Iterable[Place], template: Table) -> Iterator[Mistake]:
    boxes = list(boxes)
    for box in boxes:
        if box.number not in template["rows"][box.row]:
            yield Mistake(key, f"The {box.row} row has no {box.number}. Name one of its boxes.")
        elif boxes.count(box) > 1:
            yield Mistake(key, f"{box.row} {box.number} is there twice. List it once.")


def _not_last(key: Key, boxes: Iterable[Place], template: Table) -> Iterator[Mistake]:
    for row, number in boxes:
        if number in template["rows"][row][-template["last_numbers"] :]:
            yield Mistake(key, f"{row} {number} closes its row. Choose a box further left.")


def _marked_boxes(template: Table) -> Iterator[Mistake]:
    doubles = template.get("double_boxes") or {}
    for key, boxes in (
        (("steps",), template.get("steps")),
        (("double_boxes",), doubles),
        (("double_boxes", "rival"), doubles.get("rival")),
        (("bar", "boxes"), (template.get("bar") or {}).get("boxes")),
    ):
        for row in COLORS:
            in_row = (place for place in places(boxes or {}) if place.row == row)
            yield from _exist((*key, row), in_row, template)
    yield from _not_last(("double_boxes",), places(doubles), template)
    if len(steps := places(template.get("steps") or {})) > (most := len(template["rows"]["red"])):
        yield Mistake(("steps",), f"There are {len(steps)} steps. List at most {most}.")


def _chains(template: Table) -> Iterator[Mistake]:
    if not (chains := template.get("chains")):
        return
    key = ("chains", "pairs")
    if "pairs" not in chains:
        yield Mistake(key, 'List the chains, such as pairs = [["red 6", "yellow 6"]].')
    pairs = [list(map(parse_place, pair)) for pair in chains.get("pairs", ())]
    ends = [end for pair in pairs for end in pair]
    yield from _exist(key, ends, template)
    yield from _not_last(key, ends, template)
    rows = template["rows"]
    for pair in pairs:
        if all(number in rows[row] for row, number in pair):
            columns = {rows[row].index(number) for row, number in pair}
            between = "-".join(sorted((end.row for end in pair), key=COLORS.index))
            names = listing(f"{row} {number}" for row, number in pair)
            if len(columns) > 1 or between not in _NEIGHBORS:
                yield Mistake(key, f"{names} do not touch. Chain a box to the one under it.")
            elif between in (template.get("bonus_rows") or ()):
                yield Mistake(key, f"A bonus row lies between {names}. Chain other rows.")


def _rewards(template: Table) -> Iterator[Mistake]:
    for symbol, reward in (template.get("rewards") or {}).items():
        if reward:
            key = ("rewards", symbol)
            yield from _exist(key, map(parse_place, reward["boxes"]), template)
            if reward["gives"] == "points" and "points" not in reward:
                yield Mistake(key, "Say how many points it gives, such as points = 13.")


def _tracks(template: Table) -> Iterator[Mistake]:
    if bar := template.get("bar"):
        if not places(bar.get("boxes", {})):
            yield Mistake(("bar", "boxes"), "List the boxes that earn a cell, such as red = [3].")
        if not 1 <= len(parse_colors(bar.get("colors", ""))) <= _LONGEST_BAR:
            yield Mistake(("bar", "colors"), f'List 1 to {_LONGEST_BAR} colors, such as "r y g".')
    numbers = {number for row in template["rows"].values() for number in row}
    for key in ("swaps", "lucky_numbers"):
        for one, other in template.get(key) or ():
            if one == other or not {one, other} <= numbers:
                problem = f"[{one}, {other}] must be two different numbers from the rows."
                yield Mistake((key,), problem)
