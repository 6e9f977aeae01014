"""A game's result in a player's words: its winner, its working, and the referee's verdict."""

from collections.abc import Iterator

from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.rules.basics import COLORS, COUNTED, LOCK, PENALTIES, Spot
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.sheet import Game
from qwixx_tools.rules.verdict import Void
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


def verdict(result: GameResult, say: Locale) -> list[str]:
    """A paragraph for each sheet that has a void cross. The last one says who leads."""
    judged = [sheet for sheet in result.sheets if sheet.void]
    paragraphs = []
    for sheet in judged:
        name = sheet_name(result, sheet, say)
        sentences = []
        if (written := sheet.sheet.written_total) is not None:
            key = "verdict.wrote" if _is_named(result, sheet) else "verdict.written"
            sentences.append(say(key, name=name, total=written))
        elif len(result.sheets) > 1:
            sentences.append(f"{name}:")
        sentences += _rulings(sheet, say)
        sentences.append(_what_stands(result, sheet, say, with_lead=sheet is judged[-1]))
        paragraphs.append(" ".join(sentences))
    return paragraphs


def _is_named(result: GameResult, sheet: SheetResult) -> bool:
    return bool(sheet.sheet.player) or len(result.sheets) > 1


def _what_stands(result: GameResult, sheet: SheetResult, say: Locale, with_lead: bool) -> str:
    leading = [other for place, other in result.ranking if place == 1]
    is_impossible = any(f.code == "impossible-total" for other in leading for f in other.findings)
    if not _is_named(result, sheet):
        key = "leaves"
    elif len(result.sheets) == 1 or not with_lead or is_impossible:
        key = "has"
    elif any(other is sheet for other in leading):
        key = "has_the_lead" if len(leading) == 1 else "shares_the_lead"
    else:
        key = "other_leads" if len(leading) == 1 else "others_lead"
    return say(
        f"verdict.{key}",
        name=sheet_name(result, sheet, say),
        total=sheet.total,
        leaders=[sheet_name(result, other, say) for other in leading if other is not sheet],
        best=leading[0].total,
    )


def _rulings(sheet: SheetResult, say: Locale) -> Iterator[str]:
    by_ruling: dict[tuple[str, Spot | None], list[Void]] = {}
    for void in sheet.void:
        key = _ruling_for(void)
        speaks_of_one = key.startswith("early-lock") or key == "beyond-the-table"
        by_ruling.setdefault((key, void.spot if speaks_of_one else None), []).append(void)
    for (key, _), voids in by_ruling.items():
        boxes = list(dict.fromkeys(_void_name(void, say) for void in voids))
        values = {**voids[0].reason.values, "row": voids[0].spot.row, "boxes": boxes}
        yield capital(say(f"verdict.{key}", **values))
    for bonus in sheet.void_bonuses:
        yield say("verdict.reward", reward=say.words(bonus.label))
    for bonus, marked in zip(sheet.bonuses, sheet.as_marked.bonuses, strict=False):
        if bonus.crosses is not None and bonus.points < marked.points:
            label = say.words(bonus.label)
            yield say("verdict.bonus", bonus=label, points=bonus.points, marked=marked.points)
    if _earned_free_crosses(sheet):
        yield say("verdict.free_crosses")


def _ruling_for(void: Void) -> str:
    code, case = void.reason.code, void.reason.case
    if void.is_stray:
        return code
    if void.spot.number == COUNTED and code in ("not-on-sheet", "not-in-table"):
        return "beyond-the-table"
    if code == "early-lock" and void.spot.number == LOCK:
        return "early-lock-alone" if case == "casual" else "early-lock-counted"
    if code == "play-after-end":
        return "penalty-after-end" if void.spot.row == PENALTIES else "cross-after-end"
    return code


def _void_name(void: Void, say: Locale) -> str:
    spot = void.spot
    box = f"{say.row(spot.row)} {spot.number}"
    if void.is_stray:
        return box
    if spot.row == PENALTIES:
        return say("sums.penalties")
    if void.reason.code == "play-after-end" and spot.row in COLORS:
        # A count does not show which last number it was.
        last = say("verdict.last_number", row=spot.row) if spot.number == LOCK else box
        return say("verdict.with_lock", box=last)
    if spot.number == COUNTED:
        return say("verdict.some_crosses", row=spot.row)
    # The ruling for "second-without-first" already says that it is a second cross.
    if spot.second and void.reason.code == "second-without-first":
        return box
    return say.spot(spot)


def _earned_free_crosses(sheet: SheetResult) -> bool:
    """Paper does not show which crosses those were, so the players have to say."""
    if sheet.sheet.detail != "boxes":
        return False
    played = SheetInPlay.as_written(sheet.sheet, sheet.rules)
    # A box that is only listed twice has earned what it earned, and is not among these.
    spots = (spot for spot in sheet.void_spots if spot.row != PENALTIES)
    boxes = [spot for spot in spots if spot.number != LOCK and not spot.second]
    specials = sheet.sheet.edition.specials
    owed = (cross for box in boxes for special in specials for cross in special.owes(played, box))
    return any(not cross.out_of_turn for cross in owed)
