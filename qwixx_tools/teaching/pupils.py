"""A class: who works at which level, and with whom."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.teaching.blocks import Names

_ACROSS = 4


class Pupil(NamedTuple):
    name: str
    level: int
    group: str = ""


def levels_of(pupils: Sequence[Pupil]) -> list[int]:
    return sorted({pupil.level for pupil in pupils})


def groups_of(pupils: Sequence[Pupil]) -> dict[str, list[Pupil]]:
    groups: dict[str, list[Pupil]] = {}
    for pupil in pupils:
        groups.setdefault(pupil.group, []).append(pupil)
    return groups


def roster(lists: Mapping[str, Sequence[str]]) -> Iterator[Names]:
    for label, names in lists.items():
        for start in range(0, len(names), _ACROSS):
            yield Names("" if start else label, names[start : start + _ACROSS])
