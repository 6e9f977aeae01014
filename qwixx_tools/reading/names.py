"""Names, and names with a total beside them."""

import re
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.reading.vocabulary import POINT_WORDS, key_of

_RANK = re.compile(
    r"(?:[-*•–]\s+|[🥇🥈🥉🏆👑🏅]\s*|#[0-9]{1,2}\s+|[0-9]\ufe0f?\u20e3\s*"
    r"|[0-9]{1,5}(?:[.)°º]|(?:st|nd|rd|th|er|e)\b[.:]?)(?: (?:place|platz)\b:?)?\s*(?![0-9\s]))+",
    re.IGNORECASE,
)
_PARTICLES = re.split(
    " ", "de del della la las los y e da do dos das di du le van der den von zu bin al"
)
_AND = {"and", "&", "und", "en", "et", "y"}
_MEDAL = re.compile(r"[\s🥇🥈🥉🏆👑🏅⭐🎉*]+$")
_NAME = r"[^\W\d_](?>(?:[^\W\d_]|[\u0300-\u036f'’.]|-(?=[^\W\d]))*)"
_PAIR = re.compile(
    rf"""(?P<name>{_NAME}(?:\ (?:&\ )?{_NAME}){{0,5}})
    (?P<between>\s*(?:[:=(→]|->|\.{{2,}})\s*|\s*[-–—](?:\s+|(?<=\S[-–—]))|\s*)
    (?:(?<=[\s:])(?P<word>[^\W\d_]+(?:\ [^\W\d_]+)?)(?:\s*[:=]\s*|\s+))?
    (?P<total>[-−–]?[0-9]{{1,4}})(?![0-9]|[.,:/hu][0-9])
    (?:\s*(?:{"|".join(sorted(POINT_WORDS, key=len, reverse=True))}|pt|pkt|p)\b(?!\s*[0-9]))?
    (?:\s*\([^0-9()]*\)|\)?\s+(?:<-+|←|[-–—]+\ )[^0-9]*$|\ [^\W\d][^0-9]*!$)?
    (?:\s+(?:and|und|en|et|y|vs?)\.?\s+(?=[^\W\d])|[^\w]*)""",
    re.VERBOSE | re.IGNORECASE,
)


class Pair(NamedTuple):
    name: str
    total: int
    is_keyed: bool  # it says "total" or the like
    between: str
    verb: str = ""


def without_rank(text: str) -> str:
    match = _RANK.match(text)
    return text[match.end() :] if match and text[match.end() :] else text


@lru_cache(maxsize=4096)
def name_in(text: str) -> str:
    """Without a list number or a medal."""
    return _MEDAL.sub("", without_rank(text)) or text


def name_words(text: str) -> list[str]:
    """Without the particles that make a Spanish or a Dutch name long."""
    words = text.replace(",", " ").split()
    return words[:1] + [word for word in words[1:-1] if word not in _PARTICLES] + words[1:][-1:]


@lru_cache(maxsize=4096)
def is_like_a_name(text: str) -> bool:
    words = name_words(text)
    is_prose = words[2:] and words[0].istitle() and "".join(words[-2:]).islower()
    is_plain = any(map(str.isalpha, text)) and not re.search("[:=@/?!%]", text)
    return 0 < len(words) < 6 and is_plain and not is_prose


def person_in(pair: Pair) -> Pair | None:
    """Without the verb of "Ann scored 70". Longer talk is no name at all."""
    words = pair.name.split()
    if pair.name.islower() or not words[1:]:
        return pair if len(words) < 3 else None
    if words[0].islower():
        return None
    last = max(n for n, word in enumerate(words) if not word.islower())
    verbs, particles = words[last + 1 :], [word for word in words[:last] if word.islower()]
    if verbs[2:] or (verbs and pair.total <= 12) or any(word[3:] for word in particles) or last > 3:
        return None
    if verbs and not _AND.isdisjoint(words):  # "Ann and Bo tied at 68" are two
        return None
    return pair._replace(name=" ".join(words[: last + 1]), verb=" ".join(verbs))


def _says_total(word: str) -> bool:
    return (key := key_of(word)) is not None and key.name == "total"


def pairs_in(text: str) -> list[Pair]:
    """All of "Ann 70, Bo: 62 points" and the like, or else nothing."""
    pairs, rest = [], " ".join(text[:600].replace("*", "").split())
    while rest:
        rest = without_rank(rest)
        rest = re.sub(r"^[^\w\s#]+ (?=\w)", "", rest)  # any other picture
        if not (match := _PAIR.match(rest)):
            return []
        words, between = match["name"].split(), match["between"].strip()
        word = match["word"] or ""
        for length in (2, 1):
            if not word and words[length:] and _says_total(" ".join(words[-length:])):
                words, word = words[:-length], " ".join(words[-length:])
        if word and not _says_total(word):
            return []
        total = int(re.sub("[−–]", "-", match["total"]))
        pairs.append(Pair(re.sub(r"[.]{2,}$", "", " ".join(words)), total, bool(word), between))
        rest = rest[match.end() :]
    return pairs
