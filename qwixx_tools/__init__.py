"""Print, check and score paper scoresheets for the dice game Qwixx.

The names in `__all__` are the public API. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from qwixx_tools.version import __version__ as __version__

if TYPE_CHECKING:
    from qwixx_tools.catalog.editions import load_edition as load_edition
    from qwixx_tools.jobs.orders import Printed as Printed
    from qwixx_tools.league.standings import Standings as Standings
    from qwixx_tools.library import advise as advise
    from qwixx_tools.library import explain as explain
    from qwixx_tools.library import parse_games as parse_games
    from qwixx_tools.library import print_handout as print_handout
    from qwixx_tools.library import print_sheets as print_sheets
    from qwixx_tools.library import read_games as read_games
    from qwixx_tools.library import scan as scan
    from qwixx_tools.library import score_game as score_game
    from qwixx_tools.library import score_sheet as score_sheet
    from qwixx_tools.library import simulate as simulate
    from qwixx_tools.library import standings as standings
    from qwixx_tools.library import verdict as verdict
    from qwixx_tools.play.advice import Advice as Advice
    from qwixx_tools.play.bots import Turn as Turn
    from qwixx_tools.play.bots import Way as Way
    from qwixx_tools.problems import InputError as InputError
    from qwixx_tools.rules.edition import Edition as Edition
    from qwixx_tools.rules.finding import Finding as Finding
    from qwixx_tools.rules.referee import GameResult as GameResult
    from qwixx_tools.rules.referee import SheetResult as SheetResult
    from qwixx_tools.rules.sheet import Game as Game

# Loaded on first use, so that scoring a sheet never pays for reportlab.
_HOMES = {
    "jobs.orders": ("Printed",),
    "league.standings": ("Standings",),
    "catalog.editions": ("load_edition",),
    "library": (
        *("score_sheet", "read_games", "parse_games", "score_game", "explain", "verdict"),
        *("standings", "scan", "print_sheets", "print_handout", "advise", "simulate"),
    ),
    "play.bots": ("Turn", "Way"),
    "play.advice": ("Advice",),
    "problems": ("InputError",),
    "rules.edition": ("Edition",),
    "rules.finding": ("Finding",),
    "rules.referee": ("GameResult", "SheetResult"),
    "rules.sheet": ("Game",),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
