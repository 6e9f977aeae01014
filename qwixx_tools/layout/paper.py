"""Paper sizes, and which one a country uses."""

from typing import NamedTuple

from qwixx_tools.problems import InputError, unknown_name


class Paper(NamedTuple):
    name: str
    width: float
    height: float


PAPERS = {
    "a4": Paper("A4", 210, 297),
    "letter": Paper("Letter", 215.9, 279.4),
    "legal": Paper("Legal", 215.9, 355.6),
    "a5": Paper("A5", 148, 210),
    "a6": Paper("A6", 105, 148),
}

# From Unicode CLDR 49.
_LETTER_COUNTRIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"


def paper_named(name: str) -> Paper:
    if (paper := PAPERS.get(name.strip().casefold())) is None:
        raise InputError(unknown_name("paper", name, PAPERS))
    return paper


def paper_of(country: str | None) -> Paper:
    return PAPERS["letter" if country in _LETTER_COUNTRIES.split() else "a4"]
