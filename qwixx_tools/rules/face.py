"""What special rules show beside the boxes. Paper, page and terminal draw it without asking why."""

from collections.abc import Iterable
from typing import NamedTuple

from qwixx_tools.rules.boxes import Place, Symbol
from qwixx_tools.rules.phrase import Words


class LegendEntry(NamedTuple):
    symbol: Symbol
    text: Words


class SumField(NamedTuple):
    """A box in the sum line, between the colors and the penalties."""

    name: str
    label: Words
    width: float = 1.1  # where a color's is 1


class Reminder(NamedTuple):
    """A rule in one line for the sheet, and what the rules handout adds to it."""

    text: Words
    further: Words = ""


class Face(NamedTuple):
    reminders: tuple[Reminder, ...] = ()
    links: tuple[tuple[Place, Place], ...] = ()  # drawn between a box and the one under it
    legends: tuple[tuple[LegendEntry, ...], ...] = ()  # each a strip of up to five
    sum_fields: tuple[SumField, ...] = ()
    lucky_numbers: tuple[tuple[int, int], ...] = ()  # dealt to the players in turn
    descriptions: tuple[str, ...] = ()  # for `qwixx-tools editions NAME`
    typing_hints: tuple[str, ...] = ()  # for a blank transcript


def joined(faces: Iterable[Face]) -> Face:
    return Face(*(sum(parts, ()) for parts in zip(*faces, strict=True)))
