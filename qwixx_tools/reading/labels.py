"""What the words of a header, a heading or a line's label say. They are evidence, never proof."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.reading.dates import looks_like_date, names_a_day_or_month
from qwixx_tools.reading.options import Cells
from qwixx_tools.reading.values import plain
from qwixx_tools.reading.vocabulary import (
    CROSS_WORDS,
    POINT_WORDS,
    SCORE_KEYS,
    key_of,
    says_points,
    spelling,
)

# Without accents or case, and without a plural s.
_KINDS = {
    "player": "student pupil child member participant learner who namen schuler leerling eleve"
    " alumno lastfirst",
    "first": "first firstname given forename vorname voornaam roepnaam prenom",
    "infix": "tussenvoegsel",
    "last": "last lastname surname family longname nachname familienname achternaam famille "
    "apellido",
    "table": "table group tisch gruppe tafel groep groupe mesa grupo",
    "period": "week wk day night woche semaine semana",
    "other": "no nr id rank place platz age alter class klasse year minute duration dauer time"
    " winner note game round played diff jahr attendance anwesend kasse",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_SUMS = re.compile(
    "(sub)?totals?|totaal|totale|sum|summe|gesamt.*|overall|average|avg|mean|.*schnitt|gemiddelde?"
    "|moyenne|promedio|wins|siege|standings|ranking|summary|leaderboard|rangliste|classement"
    "|together"
)
_OVERVIEWS = re.compile(
    r"\b(?:overview|ubersicht|overzicht|stats|statisti\w+|re[ck]ord[se]|bestenliste|hall of fame"
    r"|high ?scores|all time|bests)\b"
)
_GUESTS = re.compile("(guest|visitor|invitee?|invitad[oa])s?( ?[0-9])?|gast(en?| ?[0-9])?")
_BESTS = re.compile("best|high(est)?|low(est)?|top|won|max(imum)?|min(imum)?|winn(er|ing)")
# Headings for penalties that would mean something else in a line of a transcript.
_MINUS = re.compile(r"- ?5(?: each| points)?|minus(?: points)?|malus|strikes|fails")
# Words that change nothing: "Your name", "Date played", "Spiel-Nr.", "Fehlwürfe je -5".
_FILLER = re.compile(
    r"^(?:your|(?:number|no) of|anzahl|aantal) | (?:played|nr|no|number|nummer|row)$"
    r"|(?: je| x)? 5(?: each| points each| pts)?$"
)
_SMALL_WORDS = ("of", "the", "de", "full", "your")
_NUMBER_LAST = re.compile(r"(\D*?)\W*([0-9]{1,4}):?")
_NUMBER_FIRST = re.compile(r"([0-9]{1,4})(?:\.|st|nd|rd|th|er?|re|ère|ème|ª) ?([^\W\d]+):?")


class Label(NamedTuple):
    key: str = ""  # a key of a transcript, or one of the kinds above
    is_sure: bool = False  # it is the key itself, and does not merely have it among its words
    owner: str = ""  # the other words: "Ann" in "Ann's score"
    holds: Cells | None = None  # where it says so: "red points"


@lru_cache(maxsize=4096)
def label_of(header: str) -> Label:
    if len(header) > 80:
        return Label()
    header = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", header) if header[:1].islower() else header
    whole = spelling(header)
    if _MINUS.fullmatch(plain(header)):
        return Label("penalties", True, holds="points")
    if key := key_of(header):
        in_points = key.name != "total" and says_points(header)
        return Label(key.name, True, holds="points" if in_points else None)
    if (key := key_of(bare := _FILLER.sub("", whole))) and not (
        key.name != "penalties" and whole.endswith(" 5")
    ):
        return Label(key.name, True)
    if whole in POINT_WORDS:
        return Label("total", True)
    if not numbered(header) and (kind := _kind_of(bare.replace(" ", ""))):
        return Label(kind, True)
    return _with_unit(whole.split()) or _among_words(header)


def _kind_of(word: str) -> str | None:
    return _KIND_OF.get(word) or _KIND_OF.get(word.removesuffix("s"))


def _with_unit(words: list[str]) -> Label | None:
    units: list[tuple[Iterable[str], Cells]] = [
        (POINT_WORDS, "points"),
        (CROSS_WORDS, "counts"),
        (("numbers", "boxes"), "numbers"),
    ]
    for unit, rest in ((words[-1:], words[:-1]), (words[:1], words[1:])):
        if (key := key_of(" ".join(rest))) and key.name in SCORE_KEYS:
            for spellings, holds in units:
                if unit[0] in spellings:
                    return Label(key.name, True, holds=holds)
    return None


def _among_words(header: str) -> Label:
    """The most telling word decides: "Student's first name" is a first name."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", header))
    kinds = {}
    for word in words:
        key = key_of(word) if word[1:] else None
        if kind := key.name if key else _kind_of(spelling(word)):
            kinds[word] = kind
    found = set(kinds.values())
    for kind in (*SCORE_KEYS, "date", "edition", "game", "table", "period"):
        if kind in found:
            return Label(kind, owner=" ".join(word for word in words if kinds.get(word) != kind))
    others = [word for word in words if word not in kinds and word.lower() not in _SMALL_WORDS]
    if "last" in found and words[0].lower() in ("primer", "segundo"):
        return Label("last", True)
    if "player" in found:
        part = next((kind for kind in ("first", "last") if kind in found), "player")
        return Label(part, not others and "other" not in found, " ".join(others))
    return Label("other" if "other" in found else "", owner=" ".join(others))


@lru_cache(maxsize=4096)
def says_summary(text: str) -> float:
    """In bits, how much a label suggests a line or a column that sums up others."""
    words = spelling(text[:60]).split()
    if len(words) == 1 and words[0] in CROSS_WORDS - {"x"}:
        return 20  # the points table
    sums = [bool(_SUMS.fullmatch(word)) for word in words]
    scores = [(key := key_of(word)) is not None and key.name == "total" for word in words]
    bests = [bool(_BESTS.fullmatch(word)) for word in words]
    if any(sums + scores) and all(map(any, zip(sums, scores, bests, strict=True))):
        return 20
    if any(sums + scores) or any(word.endswith(("score", "punkte", "summe")) for word in words):
        return 8
    # Max, Min and George Best are people.
    is_name = words in (["max"], ["min"]) or (text.istitle() and not all(bests))
    return 0 if not any(bests) else 2 if is_name else 4.5


def names_money(text: str) -> bool:
    """A sign that begins a word is a letter in the wrong encoding, as in "£ukasz"."""
    return bool(re.search(r"[€$£](?![^\W\d])", text))


def heads_guests(text: str) -> bool:
    return bool(_GUESTS.fullmatch(spelling(text[:60])))


def heads_a_summary(text: str) -> bool:
    """Of a worksheet or a heading, where "Scores" or "Results" would mean nothing."""
    words = spelling(text[:60])
    return any(map(_SUMS.fullmatch, words.split())) or bool(_OVERVIEWS.search(words))


@lru_cache(maxsize=4096)
def numbered(text: str) -> tuple[str, int] | None:
    """The key, or else the word, beside a number: ("game", 2) for "Spiel 2" and "2nd game"."""
    if match := _NUMBER_LAST.fullmatch(text[:60]):
        word, number = match.groups()
    elif match := _NUMBER_FIRST.fullmatch(text[:60]):
        number, word = match.groups()
    else:
        return None
    key = key_of(word) if word.strip()[1:] else None
    return key.name if key else spelling(word), int(number)


@lru_cache(maxsize=4096)
def names_a_game(text: str) -> bool:
    """As "Game 2", "R2", "Table B", "2" and a date do."""
    if (series := numbered(text)) and not text.startswith("-"):
        stem, number = series
        if stem in ("", "game", "g", "r") or _kind_of(stem) in ("table", "period"):
            return True
        if stem == "total":
            return number < 100
    if re.fullmatch("[0-9]{1,2}(st|nd|rd|th|e|er|re|ère|ème|º|ª)", text):
        return True
    word, _, rest = spelling(text[:60]).partition(" ")
    counted = rest[:1].isdigit() or len(rest) == 1
    keyed = label_of(word).key in ("game", "table", "period") and bool(word[1:])
    return (counted and keyed) or looks_like_date(text)


def _stem(text: str) -> str | None:
    """What stays the same in a series, whether it is numbered or dated."""
    series = numbered(re.sub(r"(?<= )[0-9]{1,4}([-./][0-9]{1,4}){1,2}$", "1", text[:60]))
    return series[0] if series else None


def games_among(texts: Sequence[str]) -> list[bool]:
    """Also where only their company shows it: "Night 1" by "Night 2", or "May" by "April"."""
    stems = list(map(_stem, texts))
    times = Counter(stem for stem in stems if stem not in ("player", "team"))
    days = [names_a_day_or_month(text) for text in texts]
    calendar = sum(days) > 1 and 2 * sum(days) > len(texts)
    return [
        names_a_game(text) or (stem is not None and times[stem] > 1) or (calendar and day)
        for text, stem, day in zip(texts, stems, days, strict=True)
    ]
