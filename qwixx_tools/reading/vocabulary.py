"""The words that people use for keys, in the product's five languages."""

import re
from functools import lru_cache
from typing import NamedTuple

from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.text import fold, nearest, quote

BAR, SWAPS = "bar", "swaps"
BONUS_ROWS = ("red-yellow", "yellow-green", "green-blue")
ROW_KEYS = (*COLORS, *BONUS_ROWS, BAR, SWAPS)
SCORE_KEYS = (*ROW_KEYS, "penalties", "total")
SETTING_KEYS = ("date", "edition", "rules")

# Without accents or case. English, German, Dutch, French, Spanish.
_WORDS = {
    "red": ("red, r", "rot", "rood", "rouge", "rojo, roja"),
    "yellow": ("yellow, y", "gelb", "geel", "jaune", "amarillo, amarilla"),
    "green": ("green, g", "grun, gruen", "groen", "vert", "verde"),
    "blue": ("blue, b", "blau", "blauw", "bleu", "azul"),
    BAR: ("bar, bonus bar", "leiste, bonusleiste", "balk", "barre", "barra"),
    SWAPS: ("swaps, swap", "tausch", "ruilen, ruil", "echanges, echange", "cambios, cambio"),
    "penalties": (
        "penalties, penalty, misthrows, misthrow, misses, penalty points, pen, p",
        "fehlwurfe, fehlwuerfe, fehlwurf, strafen, strafpunkte, minuspunkte",
        "mislukte worpen, mislukte worp, mislukt, strafpunten, minpunten, straf",
        "coups manques, coup manque, manques, penalites, penalite",
        "penalidades, penalidad, penalizaciones, penalizacion, fallos",
    ),
    "total": (
        "total, score, sum, result, points, total score, total points, final score",
        "ergebnis, gesamt, summe, punkte",
        "totaal, totaalscore, punten",
        "resultat",
        "puntos, puntuacion, resultado",
    ),
    "player": (
        "player, name, player name, players",
        "spieler, spielerin",
        "speler, naam",
        "joueur, joueuse, nom",
        "jugador, jugadora, nombre",
    ),
    "game": (
        "game, round, match, game name, game no, game id",
        "spiel, runde",
        "spel, potje, ronde",
        "partie, jeu, manche",
        "partida, juego, ronda",
    ),
    "date": ("date", "datum", "datum", "date", "fecha"),
    "edition": ("edition, variant", "ausgabe", "editie", "variante", "edicion"),
    "rules": ("rules, rule set", "regeln", "regels, spelregels", "regles", "reglas"),
}


def _words(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


LOCK_WORDS = _words(
    "lock locked l schloss geschlossen abgeschlossen slot slotje gesloten",
    "cadenas cierre candado cerrada",
)
NONE_WORDS = _words(
    "none - -- empty nothing keine leer geen aucun aucune rien ninguno ninguna nada"
)
CROSS_WORDS = _words("x crosses cross count kreuze kreuz kruisjes kruisje croix cruces cruz")
POINT_WORDS = _words("points point pts score punkte punkt punten punt puntos punto ptos")
YES_AND_NO = _words("yes y ja j oui o si s no n nein nee non")


class Key(NamedTuple):
    name: str
    g_is_unclear: bool = False  # German and Dutch have two colors that start with g


def _all_keys() -> dict[str, Key]:
    keys: dict[str, Key] = {}
    for name, languages in _WORDS.items():
        for index, words in enumerate(languages):
            for word in words.split(", "):
                keys.setdefault(word, Key(name, index in (1, 2)))
    for name in BONUS_ROWS:
        for above, below in zip(*(_WORDS[color] for color in name.split("-")), strict=True):
            for one, other in zip(above.split(", "), below.split(", "), strict=False):
                unclear = keys[one].g_is_unclear
                keys[f"{one} {other}"] = keys[f"{other} {one}"] = Key(name, unclear)
    return keys


KEYS = _all_keys()


def spelling(text: str) -> str:
    """A key as it is looked up: only its letters and digits, with single spaces."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


@lru_cache(maxsize=512)
def key_of(text: str) -> Key | None:
    return KEYS.get(spelling(text)) if len(text) < 60 else None


@lru_cache(maxsize=512)
def says_points(key: str) -> bool:
    """As "penalty points" and "Strafpunkte" do."""
    return spelling(key).endswith(("points", "punkte", "punten"))


def near_key(text: str, cutoff: float = 0.7) -> str | None:
    """The key that `text` looks like a slip for."""
    word = spelling(text)
    # Two swapped letters ruin a short word for difflib.
    swapped = (key for key in KEYS if len(key) > 2 and sorted(key) == sorted(word))
    guess = next(swapped, None) or nearest(word, (key for key in KEYS if len(key) > 2), cutoff)
    # "gren" is as near to "green" as to "gruen".
    return guess and (nearest(word, [KEYS[guess].name], 0.8) or guess)


def unknown_key(text: str) -> str:
    guess = near_key(text) or nearest(spelling(text), _WORDS)
    hint = f'Did you mean "{guess}"?' if guess else 'Start a comment with "#".'
    keys = ", ".join(("game", *SETTING_KEYS, "player", *COLORS, "penalties"))
    return f"Unknown key {quote(text.strip())}. {hint} The keys are {keys} and total."
