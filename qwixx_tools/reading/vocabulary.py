"""The words that users' files are understood by. templates/vocabulary/ lists them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, permutations

from qwixx_tools import bundled
from qwixx_tools.rules.basics import COLORS
from qwixx_tools.text import fold, nearest

BONUS_ROWS = ("red-yellow", "yellow-green", "green-blue")
ROW_KEYS = (*COLORS, *BONUS_ROWS, "bar", "swaps")
SCORE_KEYS = (*ROW_KEYS, "penalties", "total")
SETTING_KEYS = ("date", "edition", "rules")

_FOLDER = "vocabulary"
_TWO_COLORS_WITH_G = ("de", "nl")  # gelb and grün, geel and groen
_LANGUAGES = {name: bundled.toml_of(_FOLDER, f"{name}.toml") for name in bundled.names_in(_FOLDER)}


def lists_of(kind: str) -> dict[str, list[str]]:
    """By language."""
    return {name: lists[kind].split(", ") for name, lists in _LANGUAGES.items() if kind in lists}


@cache
def words_for(*kinds: str) -> frozenset[str]:
    return frozenset(word for kind in kinds for words in lists_of(kind).values() for word in words)


def _all_keys() -> Iterator[tuple[str, str, str]]:
    """Each word, with its key and its language."""
    for key in (*SCORE_KEYS, *SETTING_KEYS, "player", "game"):
        for language, words in lists_of(key).items():
            yield from ((word, key, language) for word in words)
    for key in BONUS_ROWS:
        above, below = map(lists_of, key.split("-"))
        for language in above:
            for pair in zip(above[language], below[language], strict=False):
                yield from ((" ".join(words), key, language) for words in permutations(pair))


_KEYS = {word: key for word, key, _ in _all_keys()}
_LANGUAGE_OF_KEY = {word: language for word, _, language in _all_keys()}


@lru_cache(maxsize=4096)
def spelling(text: str) -> str:
    """Text as it is looked up: only its letters and digits, with single spaces."""
    return " ".join(re.findall(r"[^\W_]+", fold(text[:200])))


def words_in(text: str) -> list[str]:
    """Without its numbers."""
    return re.findall(r"[^\W\d]+", spelling(text))


@lru_cache(maxsize=4096)
def says(text: str, *kinds: str) -> bool:
    """Whether a word of `text`, or two that follow each other, are of one of these kinds."""
    words = words_in(text)
    phrases = [*words, *map(" ".join, pairwise(words))]
    return not words_for(*kinds).isdisjoint(phrases)


def is_word(text: str, *kinds: str) -> bool:
    return spelling(text) in words_for(*kinds)


@lru_cache(maxsize=512)
def key_of(text: str) -> str:
    """Empty if it is no key."""
    return _KEYS.get(spelling(text), "") if len(text) < 60 else ""


def makes_g_unclear(key_word: str) -> bool:
    """Whether it is a key in a language where two colors start with g."""
    return _LANGUAGE_OF_KEY.get(spelling(key_word)) in _TWO_COLORS_WITH_G


@lru_cache(maxsize=512)
def says_points(key: str) -> bool:
    """As "penalty points" and "Strafpunkte" do."""
    return spelling(key).endswith(("points", "punkte", "punten"))


def near_key(text: str, cutoff: float = 0.7) -> str | None:
    """The key that `text` looks like a slip for."""
    word, keys = spelling(text), [key for key in _KEYS if len(key) > 2]
    # Two swapped letters ruin a short word for difflib.
    swapped = (key for key in keys if sorted(key) == sorted(word))
    guess = next(swapped, None) or nearest(word, keys, cutoff)
    # "gren" is as near to "green" as to "gruen".
    return guess and (nearest(word, [_KEYS[guess]], 0.8) or guess)
