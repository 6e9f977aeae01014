"""The few words that the solver must understand to do the unit's tasks in another language."""

import re
from functools import cache

from qwixx_tools import bundled
from tests.helpers import COLORS

_LANGUAGES = ("de", "fr", "es", "nl")
_WORDS = {
    "red": ("rot", "rouge", "rojo", "rood"),
    "yellow": ("gelb", "jaune", "amarillo", "geel"),
    "green": ("grün", "vert", "verde", "groen"),
    "blue": ("blau", "bleu", "azul", "blauw"),
    "red die shows more": (
        "rote würfel zeigt mehr",
        "dé rouge montre plus",
        "dado rojo marca más",
        "rode steen is hoger",
    ),
    "less": ("kleiner", "plus petite", "menor", "kleiner"),
    "more": ("größer", "plus grande", "mayor", "groter"),
    "even": ("gerade", "paire", "par", "even"),
    "odd": ("ungerade", "impaire", "impar", "oneven"),
    "or": ("oder", "ou", "o", "of"),
    "and": ("und", "et", "y", "en"),
    "yes": ("ja", "oui", "sí", "ja"),
    "no": ("nein", "non", "no", "nee"),
    "probability": ("wahrscheinlichkeit", "probabilité", "probabilidad", "kans"),
    "not a probability": (
        "keine wahrscheinlichkeit",
        "pas une probabilité",
        "no es una probabilidad",
        "kan geen kans zijn",
    ),
    "impossible": ("unmöglich", "impossible", "imposible", "onmogelijk"),
    "unlikely": ("unwahrscheinlich", "peu probable", "poco probable", "kleine kans"),
    "even chance": ("halbe-halbe", "1 sur 2", "al 50%", "fiftyfifty"),
    "likely": ("wahrscheinlich", "probable", "probable", "grote kans"),
    "certain": ("sicher", "certain", "seguro", "zeker"),
    "possible": ("möglich", "possible", "posible", "mogelijk"),
    "equally likely": (
        "gleich wahrscheinlich",
        "autant de chances",
        "igual de probables",
        "evenveel kans",
    ),
    "probably not exactly": (
        "wohl nicht genau",
        "sans doute pas exactement",
        "probablemente no será exacto",
        "waarschijnlijk niet precies",
    ),
    "fair": ("fair", "équitable", "es justo", "eerlijk"),
    "not fair": ("nicht fair", "pas équitable", "no es justo", "niet eerlijk"),
    "is better off": ("ist im vorteil", "a l’avantage", "tiene ventaja", "is in het voordeel"),
    "second": ("zweite", "second", "segundo", "tweede"),
}


def in_english(text, lang):
    """Word for word, as far as the glossary goes."""
    if lang == "en":
        return text
    text = re.sub(r"\s([%:])", r"\1", re.sub(r"(\d),(\d)", r"\1.\2", text))
    english = {words[_LANGUAGES.index(lang)]: word for word, words in _WORDS.items()}
    known = "|".join(sorted(english, key=len, reverse=True))
    text = re.sub(rf"(?i)(?<!\w)({known})(?!\w)", lambda word: english[word[0].lower()], text)
    return re.sub(rf"^(\d+) ({'|'.join(COLORS)})$", r"\2 \1", text)


@cache
def english_heading(heading, lang):
    if lang == "en":
        return heading
    english, other = (bundled.toml_of("lessons", f"{code}.toml")["tasks"] for code in ("en", lang))
    kinds = (kind for kind, words in other.items() if isinstance(words, dict))
    return next(english[kind]["heading"] for kind in kinds if other[kind].get("heading") == heading)
