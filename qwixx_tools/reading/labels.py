"""What the words of a header, a heading or a game's label say."""

import re
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.catalog.editions import DEFAULT_EDITION, editions_called
from qwixx_tools.reading.dates import date_in, month_number, without_dates
from qwixx_tools.reading.options import Cells
from qwixx_tools.reading.vocabulary import (
    ROW_KEYS,
    is_word,
    key_of,
    says,
    says_points,
    spelling,
    words_for,
    words_in,
)

# The lists of words that are only headers, each with what it stands for.
_KINDS = {
    "person": "player",
    "first": "first",
    "infix": "infix",
    "last": "last",
    "table": "table",
    "level": "level",
    "period": "game",
    "day": "date",
    "scores": "total",
    "minus": "penalties",
    "version": "edition",
    "no_score": "no_score",
    "sum": "sum",
    "other": "other",
}
# Of a header's words, the first of these that is there says what it is: "Player ID", "Red points".
_PRECEDENCE = ("other", "no_score", *ROW_KEYS, "penalties", "sum", "total", "first", "last")
_PRECEDENCE += ("date", "table", "level", "edition", "rules", "game", "player")
_QWIXX = re.compile(r"\bq[uw]ixx?\b")


class Label(NamedTuple):
    kind: str = ""  # a key of a transcript, or one of the kinds above
    owner: str = ""  # its other words: "Ann" in "Ann's score", "Game 2" in "Game 2 score"
    holds: Cells | None = None  # where it says so: "red points"


@lru_cache(maxsize=4096)
def label_of(header: str) -> Label:
    header = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", header) if header[:1].islower() else header
    if header == "#":
        return Label("no_score")
    if re.fullmatch(r"[-−] ?5\D{0,10}", header):
        return Label("penalties")
    tokens = re.findall(r"[^\W\d_]+|[0-9]+", header[:100])
    if date_in(header) and names_a_game(header):
        return Label("game", header)
    if whole := _kind_of(" ".join(tokens)):
        return Label(whole, "", _holds(whole, header))
    # A lone letter is an initial, or an abbreviation as in "R2".
    words = [token for token in tokens if len(token) > 1 and not token.isdigit()]
    phrase = " ".join(word for word in words if spelling(word) not in words_for("filler"))
    kinds = [_kind_of(phrase)] if _kind_of(phrase) else [_kind_of(word) for word in words]
    if "game" in kinds and "no_score" in kinds and not re.search("[0-9]", header):
        return Label("game")  # "Spiel-Nr."
    kind = next((kind for kind in _PRECEDENCE if kind in kinds), "")
    if kind == "game" or not kind:
        is_numbered = any(map(str.isdigit, tokens)) and names_a_game(header)
        return Label("game", header) if is_numbered else Label(kind, header)
    own_words = {word for word in words if _kind_of(word) in (kind, "total")}
    rest = [token for token in tokens if token not in own_words]
    rest = [token for token in rest if spelling(token) not in words_for("filler", "crosses")]
    owner = "" if _kind_of(phrase) and not any(map(str.isdigit, tokens)) else " ".join(rest)
    return Label(kind, owner, _holds(kind, header))


def _kind_of(text: str) -> str:
    return key_of(text) or next((kind for name, kind in _KINDS.items() if is_word(text, name)), "")


def _holds(kind: str, header: str) -> Cells | None:
    if kind not in (*ROW_KEYS, "penalties"):
        return None
    words = set(words_in(header))
    if says_points(header) or words & words_for("points", "minus"):
        return "points"
    return "counts" if words & words_for("crosses") else None


@lru_cache(maxsize=4096)
def names_a_game(text: str) -> bool:
    """As "3", "R2", "Second game", "Friday" and "6 March" do, and "Tile Race" does not."""
    if re.fullmatch(r"[\w-]*[0-9][\w-]*", text):
        return True
    known = words_for("game", "period", "table", "ordinal", "weekdays", "filler")
    words = [word for word in words_in(without_dates(text)) if len(word) > 1]
    if not words:
        return any(map(str.isdigit, text)) or len(spelling(text)) == 1
    return all(word in known or month_number(word) or _QWIXX.match(word) for word in words)


def says_sum(label: str) -> bool:
    return says(label, "sum") or label.strip() in ("Σ", "∑", "Ø", "ø", "⌀")


def mentions_qwixx(text: str) -> bool:
    return bool(_QWIXX.search(spelling(text)))


@lru_cache(maxsize=1024)
def editions_in(text: str) -> tuple[str, ...]:
    """What the whole of `text` may stand for: "Normal", "Qwixx Big Points", "Qwixx XL"."""
    rest = _QWIXX.sub("", spelling(text)).strip()
    if rest in words_for("plain_edition") or (not rest and mentions_qwixx(text)):
        return (DEFAULT_EDITION,)
    return editions_called(rest) if rest else ()


def edition_in_title(title: str) -> str | None:
    """Another edition than the classic one, where a title mentions it."""
    words = spelling(title).split()
    runs = (" ".join(words[at : at + n]) for n in (3, 2, 1) for at in range(len(words)))
    # "Double" or "Bonus" alone may mean anything.
    named = (run for run in runs if mentions_qwixx(run) or run in ("longo", "big points"))
    found = (name for run in named for name in editions_in(run)[:1])
    return next((name for name in found if name != DEFAULT_EDITION), None)
