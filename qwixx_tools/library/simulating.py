"""Computer players, from Python."""

from collections.abc import Iterator, Mapping

from qwixx_tools.files import StrPath
from qwixx_tools.jobs.simulating import Simulation, SimulationOrder, Style
from qwixx_tools.library.arguments import OnNote, OnProgress, as_text, unheard
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult


def simulate(
    players: Mapping[str, Style],
    *,
    games: int = 1,
    seed: int | None = None,
    edition: Edition | StrPath = "classic",
    rules: str = "official",
    on_note: OnNote = unheard,
    on_progress: OnProgress | None = None,
) -> Iterator[GameResult]:
    """Plays games, one as each is asked for. The players take turns at starting.

    Each name stands for "coach", "yardstick", "simple", "beginner", "random", or a function that
    gets a `turn` and returns one of `turn.ways`.
    """
    order = SimulationOrder(games=games, seed=seed, edition=edition, rules=rules)
    return iter(Simulation(players, order, as_text(on_note), on_progress))
