"""The public API: the jobs, with notes and findings in Python's terms."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from qwixx_tools.desktop.inputs import each_once, input_at, inputs_at
from qwixx_tools.desktop.requests import HandoutRequest, ScanRequest, SheetRequest
from qwixx_tools.desktop.writing import with_writer
from qwixx_tools.extras import require
from qwixx_tools.files import StrPath
from qwixx_tools.jobs import scoring
from qwixx_tools.jobs.advising import situation
from qwixx_tools.jobs.choices import OnNote, Progress, Reading, as_text, unheard
from qwixx_tools.jobs.orders import Printed
from qwixx_tools.jobs.ranking import RankOrder, rank
from qwixx_tools.jobs.simulating import Simulation, SimulationOrder
from qwixx_tools.jobs.typed_lines import RowInput, game_of_one
from qwixx_tools.league.standings import Standings
from qwixx_tools.play.advice import Advice
from qwixx_tools.play.moves import Roll
from qwixx_tools.problems import InputError, Problem, Terms, unknown_name
from qwixx_tools.rules.basics import COLORS, Rules
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding, errors_among
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.sheet import Game
from qwixx_tools.words import findings
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, load_locale
from qwixx_tools.words.results import verdict as words_of_verdict

_Parameters = ParamSpec("_Parameters")
_Arguments = TypeVar("_Arguments")
_Result = TypeVar("_Result")


def _called_with(
    arguments: Callable[_Parameters, _Arguments],
) -> Callable[[Callable[[_Arguments], _Result]], Callable[_Parameters, _Result]]:
    """Callers pass the fields of the dataclass `arguments`, and the function gets them as one."""

    def decorate(function: Callable[[_Arguments], _Result]) -> Callable[_Parameters, _Result]:
        @wraps(function)
        def call(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
            return function(arguments(*args, **kwargs))

        returns = inspect.signature(function).return_annotation
        call.__signature__ = inspect.signature(arguments).replace(return_annotation=returns)  # type: ignore[attr-defined]
        return call

    return decorate


@dataclass(frozen=True)
class _File(Reading):
    path: StrPath


@dataclass(frozen=True)
class _Text(Reading):
    text: str


@_called_with(_File)
def read_games(given: _File) -> list[Game]:
    """The games in a transcript, a table or an export.

    The arguments are those of `qwixx-tools score`. A file that is not plain raises an `InputError`
    with a `preview`, unless `accept` or other arguments settle it. `on_note` hears what was left
    out, and with `explain` how every part was taken.
    """
    return scoring.games_in_file(input_at(given.path), given.read_options())


@_called_with(_Text)
def parse_games(given: _Text) -> list[Game]:
    """Like `read_games`, from text. The text itself cannot name a template file."""
    return scoring.games_in_text(given.text, given.read_options())


def score_game(game: Game) -> GameResult:
    """Check and score every sheet of a game, and the table as a whole."""
    return scoring.referee(game)


def score_sheet(
    red: RowInput = (),
    yellow: RowInput = (),
    green: RowInput = (),
    blue: RowInput = (),
    *,
    penalties: int = 0,
    side_rows: Mapping[str, RowInput] | None = None,
    player: str | None = None,
    edition: Edition | StrPath | None = None,
    rules: str | None = None,
    any_order: bool = False,
) -> SheetResult:
    """Check and score one sheet.

    A row is its crossed numbers in order or as a set, or a transcript's text: "2-6 12" or "4x".
    `side_rows` holds an edition's other rows, such as {"red-yellow": [3, 5]}.
    """
    options = Reading(edition=edition, rules=rules, any_order=any_order).read_options()
    game = game_of_one((red, yellow, green, blue), penalties, options, side_rows, player)
    return score_game(game).sheets[0]


def verdict(result: GameResult, lang: str = DEFAULT_LANGUAGE) -> str:
    """Which crosses do not count, what each player has without them, and who leads."""
    return "\n".join(words_of_verdict(result, load_locale(lang)))


def explain(finding: Finding, lang: str = DEFAULT_LANGUAGE) -> str:
    """Whose row it is, the rule, and what would mend it."""
    return findings.explain(finding, load_locale(lang), Terms.ARGUMENTS)


@dataclass(frozen=True, kw_only=True)
class _Ranking(Reading, RankOrder):
    results: Iterable[GameResult | Game | StrPath] | StrPath = field(default=(), kw_only=False)
    data: StrPath | None = None


@_called_with(_Ranking)
def standings(given: _Ranking) -> Standings:
    """A league table over results, games, or the files and folders that hold them.

    The arguments are those of `qwixx-tools standings`.
    """
    results, options = given.results, given.read_options()
    items = [results] if isinstance(results, str | os.PathLike) else list(results)
    games = [one for one in items if isinstance(one, GameResult | Game)]
    paths = [one for one in items if not isinstance(one, GameResult | Game)]
    if given.data is not None:
        from qwixx_tools.desktop.history import games_in_history

        games += games_in_history(given.data)
    order, writer = with_writer(given, paths, options.note)
    ranked = rank([*games, *each_once(inputs_at(paths, options.note))], order, options)
    if ranked.refused:
        raise InputError(ranked.refused[0])
    writer.write(ranked.files())
    return ranked.standings


@_called_with(ScanRequest)
def scan(given: ScanRequest) -> list[GameResult]:
    """The games in photos. A box that is in doubt gives its sheet an `unsure-boxes` finding.

    The arguments are those of `qwixx-tools scan`.
    """
    require("scan")
    from qwixx_tools.desktop.scanning import ScanOfFiles

    scanned = ScanOfFiles(given, given.read_options())
    if scanned.refused:
        raise InputError(scanned.refused[0])
    for remark in scanned.remarks(Terms.ARGUMENTS):
        given.on_note(remark)
    scanned.write()
    return scanned.results


@_called_with(SheetRequest)
def print_sheets(given: SheetRequest) -> Printed:
    """Write blank scoresheets as a PDF or as PNG images, by default one page of them.

    The arguments are those of `qwixx-tools print-sheets`. `on_note` hears of text that had to be
    left blank or shortened, and `on_progress` of pages done and pages in all.
    """
    return given.write(given.read_options())


@_called_with(HandoutRequest)
def print_handout(given: HandoutRequest) -> list[Path]:
    """Write a handout, and any key and slides. Gives the files written.

    The arguments are those of `qwixx-tools handout`.
    """
    return given.write(given.read_options())


def advise(
    game: Game | GameResult | SheetResult | Sequence[SheetResult],
    player: str | None = None,
    *,
    white: tuple[int, int],
    colored: Mapping[str, int] | None = None,
    opponents: int | None = None,
    closed: Iterable[str] = (),
    on_note: OnNote = unheard,
    on_progress: Progress | None = None,
) -> list[Advice]:
    """Every legal way for `player` to play a roll, the best first. Empty, if the game is over.

    `colored` is None for a player who is not the roller. The other sheets of `game` are the
    opponents. A lone sheet, as from `score_sheet`, needs `opponents`, where 0 means solitaire.
    `closed` are colors that others have locked.
    """
    if len(white) != 2:
        raise InputError(Problem("bad_white", text=white))
    for color in set(colored or ()).difference(COLORS):
        raise InputError(unknown_name("color", color, COLORS))
    if colored is not None and not colored:
        raise InputError(Problem("dice_lacking", colors=COLORS))
    result, note = score_game(_game_of(game)), as_text(on_note)
    if errors := errors_among(result.all_findings):
        raise InputError(Problem("not_legal", words=explain(errors[0])))
    roll = Roll((white[0], white[1]), colored or {})
    return situation(result, player, roll, closed, (), note).advice(opponents, note, on_progress)


def _game_of(given: Game | GameResult | SheetResult | Sequence[SheetResult]) -> Game:
    if isinstance(given, SheetResult):
        given = [given]
    if isinstance(given, Sequence):
        rules = given[0].rules if given else Rules.OFFICIAL
        return Game(tuple(one.sheet for one in given), rules)
    return given.game if isinstance(given, GameResult) else given


@dataclass(frozen=True, kw_only=True)
class _Games(SimulationOrder):
    on_note: OnNote = unheard
    on_progress: Progress | None = None


@_called_with(_Games)
def simulate(given: _Games) -> Iterator[GameResult]:
    """Plays games, one as each is asked for. The players take turns at starting.

    Each name stands for "coach", "yardstick", "simple", "beginner", "random", or a function that
    gets a `turn` and returns one of `turn.ways`.
    """
    return iter(Simulation(given, as_text(given.on_note), given.on_progress))
