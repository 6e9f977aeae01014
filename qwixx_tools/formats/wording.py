"""Findings and rules in a player's words."""

from dataclasses import replace

from qwixx_tools.formats.templates.editions import pad_title
from qwixx_tools.formats.templates.locales import DEFAULT_LANGUAGE, Locale, capital, load_locale
from qwixx_tools.layout.reminders import OWN, changes, reminders
from qwixx_tools.rules.edition import COLORS, Edition
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game


def explain(finding: Finding, lang: str = DEFAULT_LANGUAGE) -> str:
    """Whose row it is, the rule, and what would mend it."""
    return _explained(finding, load_locale(lang))


def _explained(finding: Finding, say: Locale) -> str:
    text = say(f"findings.{finding.code}.{finding.case}", **finding.values)
    if finding.legal_if_casual:
        text += " " + say("findings.casual")
    subject = [finding.player, finding.row and say.row(finding.row)]
    if any(subject):
        return f"{', '.join(filter(None, subject))}: {text}"
    # A sentence that opens with a name keeps the name's own spelling.
    opens_with_name = say.phrases["findings"][finding.code][finding.case].startswith("{")
    return text if opens_with_name and "rows" not in finding.values else capital(text)


def explain_beside(finding: Finding, say: Locale) -> str:
    """For a place beside the sheet, which already says whose it is."""
    return capital(_explained(replace(finding, player=None), say))


def reminder_lines(edition: Edition, say: Locale, only_changes: bool = False) -> list[str]:
    keys = changes(edition) if only_changes else reminders(edition)
    return [edition.reminder if key == OWN else say(f"reminders.{key}") for key in keys]


def game_title(game: Game, say: Locale) -> str:
    """A game's name, where a bare number reads better as "Game 2"."""
    name = game.name or ""
    return say("sheet.game", number=name) if name.isdigit() else name


def pad_label(pad: str, rules: Rules, say: Locale) -> str:
    return f"{say.title(pad_title(pad))} · {say(f'rules.{rules}')}"


def outcome(result: GameResult, lang: str = DEFAULT_LANGUAGE) -> str:
    """How a game of several sheets ended, and who won it."""
    say, ending, winners = load_locale(lang), result.ending, result.winners
    if not winners:
        return say("results.no_winner")
    won = say("results.winners" if winners[1:] else "results.winner", names=winners)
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
        if bonus.symbol:
            lines.append(say(f"rewards.{bonus.name}", points=bonus.points))
        else:
            lines.append(line(say("sums.steps"), bonus.crosses, bonus.points))
    return [*lines, line(say("sums.penalties"), sheet.sheet.penalties, sheet.penalty_points)]
