"""Paper: its sizes, which one a country uses, and its two sides."""

import os
import re
import sys
from typing import Literal, NamedTuple

from qwixx_tools.problems import InputError, Problem, unknown_name

Edge = Literal["long-edge", "short-edge"]
Side = Literal["both", "fronts", "backs"]


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    @property
    def is_a_card(self) -> bool:
        return min(self.width, self.height) < 100


PAPERS = {
    "a4": Paper("A4", 210, 297),
    "letter": Paper("Letter", 215.9, 279.4),
    "legal": Paper("Legal", 215.9, 355.6),
    "a5": Paper("A5", 148, 210),
    "a6": Paper("A6", 105, 148),
}

_SIZE = re.compile(r"(\d*[.,]?\d+)(mm|cm|in)?[x×*](\d*[.,]?\d+)(mm|cm|in)")
_MILLIMETERS = {"mm": 1, "cm": 10, "in": 25.4}
_SIDES = (50, 1200)

# From Unicode CLDR 49.
LETTER_COUNTRIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"


def choose_paper(name: str | None) -> Paper:
    """One of `PAPERS`, or any size, as in 6x8in or 150x200mm. By default, this region's."""
    if name is None:
        country = re.search(r"[_-]([A-Z]{2})\b", _locale())
        return paper_of(country[1] if country else None)
    text = "".join(name[:40].casefold().split())
    if paper := PAPERS.get(text):
        return paper
    if not re.search(r"\d.*[x×]|^\.?\d", text):  # it is not even like a size
        raise InputError(unknown_name("paper", name, [*PAPERS, "a size such as 297x420mm"]))
    size = _SIZE.fullmatch(re.sub('inches|inch|"', "in", text))
    if not size or size[2] not in (None, size[4]):
        raise InputError(Problem("bad_paper", given=name))
    one, other = (float(number.replace(",", ".")) for number in size.group(1, 3))
    width, height = sorted(side * _MILLIMETERS[size[4]] for side in (one, other))
    if width < _SIDES[0] or height > _SIDES[1]:
        raise InputError(Problem("paper_limits", least=_SIDES[0], most=_SIDES[1], given=name))
    return Paper(f"{one:g} x {other:g} {size[4]}", width, height)


def paper_of(country: str | None) -> Paper:
    """A4, where no country is known."""
    return PAPERS["letter" if country in LETTER_COUNTRIES.split() else "a4"]


def _locale() -> str:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    locale = next(filter(None, variables), "")
    if not locale and sys.platform == "win32":
        # Windows keeps its locale outside the environment.
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    return locale
