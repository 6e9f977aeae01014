"""Games and their working in a player's words."""

from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.sheet import Game
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale, capital, load_locale


def game_title(game: Game, say: Locale) -> str:
    """A game's name, where a bare number reads better as "Game 2"."""
    name = game.name or ""
    return say("sheet.game", number=name) if name.isdigit() else name


def sheet_name(result: GameResult, sheet: SheetResult, say: Locale) -> str:
    """Its player, or its number at the table."""
    number = next(n for n, other in enumerate(result.sheets, 1) if other is sheet)
    return sheet.sheet.player or say("results.sheet", number=number)


def winner_line(result: GameResult, say: Locale) -> str:
    key = "results.winners" if len(result.winners) > 1 else "results.winner"
    return say(key, names=result.winners)


def outcome(result: GameResult, lang: str = DEFAULT_LANGUAGE) -> str:
    """How a game of several sheets ended, and who won it."""
    say, ending = load_locale(lang), result.ending
    if not result.winners:
        return say("results.no_winner")
    won = winner_line(result, say)
    if ending is None:
        return won
    if ending.locked:
        return f"{say('results.ended_locks', rows=ending.locked)} {won}"
    return f"{say('results.ended_penalties', names=ending.penalized)} {won}"


def working_lines(sheet: SheetResult, say: Locale) -> list[str]:
    """Each row's crosses and points, then any bonuses, and the penalties."""
    if sheet.sheet.rows is None:
        return []

    def line(label: str, crosses: int | None, points: int | None) -> str:
        return f"{label}: {crosses} ✗ → {say.format_field(points, 'signed')}"

    lines = [line(capital(say.row(c)), sheet.rows[c].counted, sheet.rows[c].points) for c in COLORS]
    for bonus in sheet.bonuses:
        label = say.words(bonus.label)
        lines.append(label if bonus.crosses is None else line(label, bonus.crosses, bonus.points))
    return [*lines, line(say("sums.penalties"), sheet.penalties, sheet.penalty_points)]
