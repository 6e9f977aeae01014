"""The coach, from Python."""

from collections.abc import Iterable, Mapping, Sequence

from qwixx_tools.jobs.advising import situation
from qwixx_tools.library.arguments import OnNote, OnProgress, as_text, unheard
from qwixx_tools.play.advice import Advice
from qwixx_tools.play.moves import Roll
from qwixx_tools.problems import InputError, Problem, Terms, unknown_name
from qwixx_tools.rules.basics import COLORS, Rules
from qwixx_tools.rules.finding import errors_among
from qwixx_tools.rules.referee import GameResult, SheetResult, score_game
from qwixx_tools.rules.sheet import Game
from qwixx_tools.words.findings import explain


def advise(
    game: Game | GameResult | SheetResult | Sequence[SheetResult],
    player: str | None = None,
    *,
    white: tuple[int, int],
    colored: Mapping[str, int] | None = None,
    opponents: int | None = None,
    closed: Iterable[str] = (),
    on_note: OnNote = unheard,
    on_progress: OnProgress | None = None,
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
        raise InputError(Problem("not_legal", words=explain(errors[0], terms=Terms.ARGUMENTS)))
    roll = Roll((white[0], white[1]), colored or {})
    return situation(result, player, roll, closed, (), note).advice(opponents, note, on_progress)


def _game_of(given: Game | GameResult | SheetResult | Sequence[SheetResult]) -> Game:
    if isinstance(given, SheetResult):
        given = [given]
    if isinstance(given, Sequence):
        rules = given[0].rules if given else Rules.OFFICIAL
        return Game(tuple(one.sheet for one in given), rules)
    return given.game if isinstance(given, GameResult) else given
