"""Editions as people call them in a log: "Normal", "Qwixx Big Points", "Qwixx XL"."""

import re
from functools import lru_cache

from qwixx_tools.catalog.editions import DEFAULT_EDITION, editions_called
from qwixx_tools.reading.vocabulary import spelling

_QWIXX = re.compile(r"\bq[uw]ixx?\b")
_PLAIN = ("normal", "standard", "original", "regular", "basic", "basis", "base game")


@lru_cache(maxsize=1024)
def editions_in(text: str) -> tuple[str, ...]:
    """What the whole of `text` may stand for."""
    if len(text) > 60:
        return ()
    rest = _QWIXX.sub("", spelling(text)).strip()
    if rest in _PLAIN or (text and not rest and mentions_qwixx(text)):
        return (DEFAULT_EDITION,)
    return editions_called(rest) if rest else ()


@lru_cache(maxsize=1024)
def mentions_qwixx(text: str) -> bool:
    return bool(_QWIXX.search(spelling(text[:200])))


def is_qwixx(title: str) -> bool:
    """Among the titles of other games. "Qwixx 2" is the second of the evening."""
    return mentions_qwixx(title) and bool(editions_in(re.sub(r"\W+[0-9]+\W*$", "", title)))


def edition_in_title(title: str) -> str | None:
    """Another edition than the classic one, where a title mentions it."""
    words = spelling(title[:200]).split()
    runs = (" ".join(words[at : at + n]) for n in (3, 2, 1) for at in range(len(words)))
    # "Double" or "Bonus" alone may mean anything.
    named = (run for run in runs if mentions_qwixx(run) or run in ("longo", "big points"))
    found = (name for run in named for name in editions_in(run)[:1])
    return next((name for name in found if name != DEFAULT_EDITION), None)
