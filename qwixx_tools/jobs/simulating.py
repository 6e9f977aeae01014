"""Games between computer players."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, islice
from random import Random

from qwixx_tools.catalog.editions import DEFAULT_EDITION, SEEDS
from qwixx_tools.extras import require
from qwixx_tools.files import StrPath
from qwixx_tools.jobs.advising import MOST_OPPONENTS, check_editions
from qwixx_tools.jobs.choices import Progress, choose_pad, choose_rules
from qwixx_tools.jobs.reporting import Form, ReportOrder, Scored, encoded, games_report
from qwixx_tools.league.standings import Ledger, Ranking
from qwixx_tools.named_bytes import NamedBytes
from qwixx_tools.play.bots import Bot, Turn, Way
from qwixx_tools.play.game import Player, Position, play_rolls
from qwixx_tools.play.styles import BEGINNER, AtRandom, SkippingStyle, Yardstick
from qwixx_tools.problems import InputError, Note, Problem, ignore_note, unknown_name
from qwixx_tools.reports.standings_report import league_text
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game, same_player

STYLES = ("coach", "yardstick", "simple", "beginner", "random")
_MOST_PLAYERS = MOST_OPPONENTS + 1

Style = str | Callable[[Turn], Way]


@dataclass(frozen=True, kw_only=True)
class SimulationOrder:
    players: Mapping[str, Style] = field(kw_only=False)
    games: int = 1
    seed: int | None = None
    edition: Edition | StrPath = DEFAULT_EDITION
    rules: str = "official"


class Simulation:
    """Everything is checked when it is made. The games are played as they are asked for."""

    def __init__(self, order: SimulationOrder, note: Note, progress: Progress | None) -> None:
        self._ledger, self._note, self._progress = Ledger(), note, progress
        if not isinstance(order.games, int) or order.games < 1:
            raise InputError(Problem("at_least_one", option="games", given=order.games))
        self.seed = int.from_bytes(os.urandom(3)) if order.seed is None else order.seed
        self.pad = pad_for(order.edition, self.seed)
        self._games, self._rules = order.games, choose_rules(order.rules)
        self._names = _checked_names(order.players)
        self._players = [
            Bot(style, self._names)
            if callable(style)
            else computer_player(style, self.pad, Random(f"{self.seed} {name}"), note)
            for name, style in order.players.items()
        ]

    def __iter__(self) -> Iterator[GameResult]:
        seats = len(self._players)
        for number in range(self._games):
            # Each game has its own dice, so one seed gives the same rolls whoever plays.
            dice = Random(f"{self.seed}:{number}")
            # The sheets move on once everybody has started, so that none goes with starting.
            start = Position.at_start(self.pad, self._rules, seats, number // seats)
            (last,) = deque(play_rolls(start, self._players, dice, number % seats), 1)
            result = result_of(last.after, self._names, str(number + 1))
            self._ledger.add(result)
            if self._progress:
                self._progress(number + 1, self._games)
            yield result

    def report(self, form: Form) -> Iterator[bytes]:
        """Plays the games, and gives the file of them in pieces."""
        return encoded(games_report(self, self.pad, form, Terminal()), form)

    def drawings(self, order: ReportOrder) -> Sequence[NamedBytes]:
        """Plays the games, or else just enough of them to show that they are too many to draw."""
        from qwixx_tools.pdf.results import MOST_SHEETS

        drawn = Scored(order, self._note)
        drawn.results += islice(self, MOST_SHEETS + 1)
        return drawn.files()

    def standings(self, terminal: Terminal) -> Iterator[str]:
        """Of the games that have been played."""
        for league in self._ledger.leagues(Ranking()):
            yield from league_text(league, Ranking(), terminal)


def players_named(text: str) -> dict[str, Style]:
    """From "coach,simple,simple" or "Ann=coach,Bo=simple"."""
    players: dict[str, Style] = {}
    for entry in filter(str.strip, text.split(",")):
        name, _, style = (part.strip() for part in entry.rpartition("="))
        if name in players:
            raise InputError(Problem("name_taken"))
        numbered = (f"{style} {number}" for number in count(2))
        name = name or next(one for one in chain([style], numbered) if one not in players)
        players[name] = style.lower()
    return players


def computer_player(
    style: str, pad: Sequence[Edition], chance: Random, note: Note = ignore_note
) -> Player:
    if style not in STYLES:
        raise InputError(unknown_name("player", str(style), STYLES))
    if style == "coach":
        check_editions(pad)
        require("coach")
        from qwixx_tools.coach.ranking import Coach

        return Coach(note)
    players: dict[str, Player] = {
        "yardstick": Yardstick(),
        "simple": SkippingStyle(),
        "beginner": BEGINNER,
        "random": AtRandom(chance),
    }
    return players[style]


def result_of(end: Position, names: Sequence[str], name: str | None = None) -> GameResult:
    sheets = (sheet.sheet(player) for sheet, player in zip(end.sheets, names, strict=True))
    return score_game(Game(tuple(sheets), end.sheets[0].rules, name))


def pad_for(edition: Edition | StrPath, seed: int) -> Sequence[Edition]:
    return choose_pad(edition, SEEDS[seed % len(SEEDS)])


def _checked_names(players: Mapping[str, Style]) -> list[str]:
    is_named = isinstance(players, Mapping) and all(isinstance(name, str) for name in players)
    if not (is_named and all(map(str.strip, players))):
        raise InputError(Problem("players_unnamed"))
    names = list(players)
    if not 1 <= len(names) <= _MOST_PLAYERS:
        raise InputError(Problem("players_to_simulate", most=_MOST_PLAYERS, count=len(names)))
    if len(set(map(same_player, names))) < len(names):
        raise InputError(Problem("name_taken"))
    return names
