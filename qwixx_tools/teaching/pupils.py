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
    number: int | None = None  # the place on the class list, where no font can print the name

    def tag(self, say: Locale) -> str:
        """What tells whose a page is, if its name line has to stay blank."""
        return say("labels.pupil", number=self.number) if self.number else ""

    def listed(self, say: Locale) -> str:
        return f"{self.tag(say)} __________" if self.number else self.name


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
    numbers = [pupil.number for pupil in pupils if pupil.number]
    return [Text(say("forms.numbered", number=min(numbers)))] if numbers else []
