"""A class: who works at which level, and with whom."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qwixx_tools.teaching.blocks import Names, Text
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


def groups_of(pupils: Sequence[Pupil]) -> dict[str, list[Pupil]]:
    groups: dict[str, list[Pupil]] = {}
    for pupil in pupils:
        groups.setdefault(pupil.group, []).append(pupil)
    return groups


def roster(lists: Mapping[str, Sequence[str]]) -> Iterator[Names]:
    for label, names in lists.items():
        for start in range(0, len(names), _ACROSS):
            yield Names("" if start else label, names[start : start + _ACROSS])


def numbers_explained(say: Locale, pupils: Sequence[Pupil]) -> list[Text]:
    texts = []
    for key, is_printable in (("forms.numbered", False), ("forms.namesakes", True)):
        if numbers := [p.number for p in pupils if p.number and p.is_printable == is_printable]:
            texts.append(Text(say(key, number=min(numbers))))
    return texts
