"""What the words in a table's header mean."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.reading.dates import looks_like_date
from qwixx_tools.reading.options import Cells
from qwixx_tools.reading.values import plain
from qwixx_tools.reading.vocabulary import (
    CROSS_WORDS,
    KEYS,
    POINT_WORDS,
    ROW_KEYS,
    SCORE_KEYS,
    key_of,
    near_key,
    says_points,
    spelling,
)
from qwixx_tools.rules.boxes import COLORS

# Columns of our own CSV report, which let it be read back exactly.
GAME_NUMBER, WRITTEN_TOTAL, DETAIL = "game_number", "written_total", "detail"
_OWN = {spelling(name): name for name in (GAME_NUMBER, WRITTEN_TOTAL, DETAIL)}
COMPUTED = {"legal", "rank", "winner", "findings", "bonus points"}

_TABLES = {"table", "tisch", "tafel", "mesa"}
_PERIODS = {"week", "wk", "woche", "semaine", "semana", "day"}
_NO_PLAYERS = {"", "no", "nr", "id", "index", "year", "unnamed 0", "games", "rounds", "diff"}
_NO_PLAYERS |= {"difference", "margin", "minutes", "duration", *_TABLES, *_PERIODS, *COMPUTED}
_SUMMARIES = {"average", "avg", "mean", "median", "totals", "subtotal", "wins", "best"}
_SUMMARIES |= {"highest", "lowest", "worst", "maximum", "minimum", "schnitt", "durchschnitt"}
_SUMMARIES |= {"gesamtpunkte", "gesamtsumme", "siege", "gemiddelde", "gewonnen", "moyenne"}
_SUMMARIES |= {"victoires", "promedio", "victorias"}
# With these, a summary stays one: "Season total", "High score".
_QUALIFIERS = {"grand", "season", "overall", "running", "games", "high", "low", "top", "winning"}
_QUALIFIERS |= {"saison", "seizoen"}
_PHRASES = {"games won", "max score", "min score"}  # of words that alone may be names
# Headings for penalties that would mean something else in a line of a transcript.
_MINUS = re.compile(r"- ?5(?: each| points)?|minus(?: points)?|malus|strikes|fails")
_STANDINGS = {"summary", "standings", "ranking", "overview", "leaderboard", "rangliste"}
_STANDINGS |= {"ubersicht", "stand", "classement", "clasificacion", "resumen"}
# Words that change nothing: "Your name", "Date played", "Spiel-Nr.", "Fehlwürfe je -5".
_FILLER = re.compile(r"^(?:your|(?:number|no) of|anzahl|aantal) | (?:played|nr|no|nummer)$")
_NUMBER_LAST = re.compile(r"(\D*?)\W*[0-9]{1,4}:?")
_NUMBER_FIRST = re.compile(r"[0-9]{1,4}(?:\.|st|nd|rd|th|e|re|ère|ème|ª) ?([^\W\d]+):?")
_PRICE = re.compile(r"(?: je| x)? 5(?: each| points each| pts)?$")


class Column(NamedTuple):
    key: str
    holds: Cells | None = None  # where the header says: "red points"


@lru_cache(maxsize=1024)
def column_of(header: str) -> Column | None:
    if len(header) > 60:
        return None
    if key := key_of(header):
        return Column(key.name, "points" if key.name != "total" and says_points(header) else None)
    if _MINUS.fullmatch(plain(header)):
        return Column("penalties", "points")
    words = spelling(header).split()
    if own := _OWN.get(" ".join(words)):
        return Column(own)
    if key := key_of(_FILLER.sub("", " ".join(words))):
        return Column(key.name)
    if (key := key_of(_PRICE.sub("", " ".join(words)))) and key.name == "penalties":
        return Column(key.name)
    for unit, name in ((words[-1:], words[:-1]), (words[:1], words[1:])):
        if (key := key_of(" ".join(name))) and key.name in SCORE_KEYS:
            if unit[0] in POINT_WORDS:
                return Column(key.name, "points")
            if unit[0] in CROSS_WORDS:
                return Column(key.name, "counts")
            if unit[0] in ("numbers", "boxes", "row"):
                return Column(key.name, None if unit[0] == "row" else "numbers")
    return None


@lru_cache(maxsize=1024)
def is_summary(name: str) -> bool:
    """Whether a line is labeled as a sum or an average of the others."""
    whole = spelling(name[:40])
    words = [word for word in whole.split() if word not in _QUALIFIERS]
    if whole in _PHRASES or key_of(whole) == KEYS["total"]:
        return True
    return bool(words) and all(w in _SUMMARIES or key_of(w) == KEYS["total"] for w in words)


def sums_up_a_player(header: str, names: Iterable[str]) -> bool:
    """ "Ann total" beside "Ann" is no second player."""
    words = f" {spelling(header)} "
    others = (f" {spelling(name)} " for name in names if name != header)
    return any(name in words and is_summary(words.replace(name, " ")) for name in others)


def names_standings(tab: str) -> bool:
    return is_summary(tab) or spelling(tab) in _STANDINGS


def may_name_a_player(header: str) -> bool:
    """A single letter is an initial here, though it may be a key elsewhere."""
    is_key = bool(header[1:] and column_of(header))
    return not (is_key or is_summary(header) or spelling(header) in _NO_PLAYERS)


def labels_games(header: str, dated: bool) -> bool:
    """Whether a column tells games apart, as "Round" and "Table" do, or "Week" without a date."""
    word = _FILLER.sub("", spelling(header))
    return (
        column_of(header) == Column("game") or word in _TABLES or (word in _PERIODS and not dated)
    )


def numbered(header: str) -> str | None:
    """The key, or else the word, beside a number: "game" for "Spiel 2" and "2nd game"."""
    match = _NUMBER_LAST.fullmatch(header[:60]) or _NUMBER_FIRST.fullmatch(header[:60])
    if not match:
        return None
    key = key_of(match[1]) if match[1][1:] else None
    return key.name if key else spelling(match[1])


def names_a_game(header: str) -> bool:
    return numbered(header) in {"", "game", "total", "g", "r", *_PERIODS} or looks_like_date(header)


def meant_key(header: str) -> str | None:
    """The key that an unknown header is a slip for, or a rewording of."""
    words = spelling(header).split()
    if words == ["x"]:  # the mark on a penalty box
        return "penalties"
    for guess in (near_key(header, 0.75), *(word for word in words if word[1:])):
        key = key_of(guess or "")
        if key and key.name in (*(COLORS if guess in words else ROW_KEYS), "penalties"):
            return guess
    # Many a harmless column is a little like one of the other keys, so these must be closer.
    guess = near_key(header, 0.85)
    return guess if guess and words != [f"{guess}s"] else None
