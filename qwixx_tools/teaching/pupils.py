"""A class: who works at which level, and with whom."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.teaching.blocks import Block, Names, Text
from qwixx_tools.words.locales import Locale

_ACROSS = 4


class Pupil(NamedTuple):
    name: str
    level: int
    group: str = ""
    number: int | None = None  # the place on the class list, where the name does not tell who
    is_printable: bool = True

    def tag(self, say: Locale) -> str:
        """What tells whose a page is, if its name is blank or is another pupil's too."""
        return say("labels.pupil", number=self.number) if self.number else ""

    def listed(self, say: Locale) -> str:
        return f"{self.tag(say)} {self.name if self.is_printable else '__________'}".lstrip()


def levels_of(pupils: Sequence[Pupil]) -> list[int]:
    return sorted({pupil.level for pupil in pupils})


def roster(
    say: Locale, lists: Mapping[str, Sequence[Pupil]], with_levels: bool = False
) -> Iterator[Block]:
    """Each list after its label, and then what the pupils' numbers mean."""
    for label, listed in lists.items():
        names = [f"({p.level}) {p.listed(say)}" if with_levels else p.listed(say) for p in listed]
        for start in range(0, len(names), _ACROSS):
            yield Names("" if start else label, names[start : start + _ACROSS])
    pupils = [pupil for listed in lists.values() for pupil in listed]
    for key, is_printable in (("forms.numbered", False), ("forms.namesakes", True)):
        if numbers := [p.number for p in pupils if p.number and p.is_printable == is_printable]:
            yield Text(say(key, number=min(numbers)))
