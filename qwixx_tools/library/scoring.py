"""Reading and scoring from Python."""

from collections.abc import Mapping
from dataclasses import dataclass

from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.files import StrPath
from qwixx_tools.jobs import scoring
from qwixx_tools.jobs.choices import read_options
from qwixx_tools.jobs.one_sheet import RowInput, game_of_one
from qwixx_tools.library.arguments import ReadingArguments, called_with
from qwixx_tools.problems import Terms
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.sheet import Game
from qwixx_tools.words import findings
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, load_locale
from qwixx_tools.words.results import verdict as words_of_verdict


@dataclass(frozen=True)
class _File(ReadingArguments):
    path: StrPath


@dataclass(frozen=True)
class _Text(ReadingArguments):
    text: str


@called_with(_File)
def read_games(given: _File) -> list[Game]:
    """The games in a transcript, a table or an export.

    The arguments are those of `qwixx-tools score`. A file that is not plain raises an `InputError`
    with a `preview`, unless `accept` or other arguments settle it. `on_note` hears what was left
    out, and with `explain` how every part was taken.
    """
    return scoring.games_in_file(input_at(given.path), given.read_options())


@called_with(_Text)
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
    options = read_options(edition, rules, any_order)
    game = game_of_one((red, yellow, green, blue), penalties, options, side_rows, player)
    return score_game(game).sheets[0]


def verdict(result: GameResult, lang: str = DEFAULT_LANGUAGE) -> str:
    """Which crosses do not count, what each player has without them, and who leads."""
    return "\n".join(words_of_verdict(result, load_locale(lang)))


def explain(finding: Finding, lang: str = DEFAULT_LANGUAGE) -> str:
    """Whose row it is, the rule, and what would mend it."""
    return findings.explain(finding, load_locale(lang), Terms.ARGUMENTS)
