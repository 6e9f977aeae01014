"""How a template names boxes and colors, and the mistakes that any rule's values can hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.rules.basics import COLORS, Place, RowsByName
from qwixx_tools.text import quote

KeyPath = tuple[str | int, ...]
NumbersByRow = Mapping[str, Sequence[int]]

_COLOR_WORDS = {word: color for color in COLORS for word in (color, color[0])}


class Mistake(NamedTuple):
    """Something wrong in a template. Like the template's keys, it is always English."""

    key: KeyPath
    text: str


def parse_colors(text: str) -> tuple[str, ...]:
    words = text.lower().replace(",", " ").split()
    if strange := [word for word in words if word not in _COLOR_WORDS]:
        raise ValueError(f"{quote(strange[0])} is no color. Write r, y, g or b, with spaces")
    return tuple(_COLOR_WORDS[word] for word in words)


def parse_place(text: str) -> Place:
    match = re.fullmatch(r"\s*([a-z]+)\s*([0-9]{1,2})\s*", text.lower())
    if not match or match[1] not in _COLOR_WORDS:
        raise ValueError(f'{quote(text)} is no box. Write a row and a number, such as "red 6"')
    return Place(_COLOR_WORDS[match[1]], int(match[2]))


def places(boxes: NumbersByRow) -> tuple[Place, ...]:
    return tuple(Place(row, number) for row in COLORS for number in boxes.get(row, ()))


def repeated(items: Iterable[object]) -> list[object]:
    return [item for item, times in Counter(items).items() if times > 1]


def check_exist(key: KeyPath, boxes: Iterable[Place], rows: RowsByName) -> Iterator[Mistake]:
    boxes = list(boxes)
    for box in boxes:
        if box.number not in rows[box.row].column:
            yield Mistake(key, f"The {box.row} row has no {box.number}. Name one of its boxes.")
        elif boxes.count(box) > 1:
            yield Mistake(key, f"{box} is there twice. List it once.")


def check_by_row(key: KeyPath, boxes: NumbersByRow, rows: RowsByName) -> Iterator[Mistake]:
    for row in COLORS:
        yield from check_exist((*key, row), (box for box in places(boxes) if box.row == row), rows)


def check_not_last(key: KeyPath, boxes: Iterable[Place], rows: RowsByName) -> Iterator[Mistake]:
    for box in boxes:
        if box.number in rows[box.row].last_numbers:
            yield Mistake(key, f"{box} closes its row. Choose a box further left.")


def check_pairs(pairs: Iterable[Sequence[int]], rows: RowsByName) -> Iterator[Mistake]:
    numbers = {number for color in COLORS for number in rows[color].numbers}
    for one, other in pairs:
        if one == other or not {one, other} <= numbers:
            yield Mistake((), f"[{one}, {other}] must be two different numbers from the rows.")
