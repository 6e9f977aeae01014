"""Games and results as the page shows them. The page itself knows no rule."""

import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, cast

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.keeper.coaching import may_be_reviewed, may_have_coach
from qwixx_tools.keeper.dice import dice_view
from qwixx_tools.keeper.games import KeptGame, KeptSeat, Visitor
from qwixx_tools.keeper.people import claim_id, may_confirm_host
from qwixx_tools.keeper.protocol import Context, spot_id, spots_by_id
from qwixx_tools.league.evenings import evening_table
from qwixx_tools.league.standings import reasons_to_leave_out
from qwixx_tools.play.sheet import MAY_CROSS, SheetInPlay
from qwixx_tools.problems import Terms
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import COLORS, LOCK, PENALTIES, Rules, Spot
from qwixx_tools.rules.finding import Finding, errors_among
from qwixx_tools.rules.referee import GameResult, SheetResult, scored
from qwixx_tools.rules.sheet import NO_MARKS, Sheet
from qwixx_tools.words.findings import explain_beside
from qwixx_tools.words.locales import Locale
from qwixx_tools.words.results import outcome, sheet_name, verdict, working_lines

_AFTER_THE_END = 30 * 60  # seconds in which phones wait for a late tap or for the next game
_LOOK_AHEAD = 4  # crosses
_FOR_ITS_PLAYER = ("states", "may_cross", "crosses", "just_closed", "mistakes", "wrong", "void")


def game_view(context: Context, game: KeptGame) -> Json:
    visitor, say = context.visitor, context.say
    position, evening = game.position(), context.store.evening_of(game)
    later = [other.id for other in evening if other.id > game.id]
    is_recent = time.time() < game.ended_at + _AFTER_THE_END and not later
    seats = [
        _seat_view(game, seat, sheet, visitor, say)
        for seat, sheet in zip(game.seats, position.sheets, strict=True)
    ]
    return {
        **summary(game, say),
        "ended": game.ended,
        "key": game.key,
        "version": context.store.version_seen(game),
        "is_host": game.is_hosted_by(visitor),
        "host_claim": claim_id(game.host_claimed_by) if may_confirm_host(game, visitor) else "",
        "is_asking_to_host": game.host_claimed_by == visitor.device,
        "is_live": is_recent or not game.is_closed,
        "discarded": game.discarded,
        "on_paper": game.on_paper,
        "pad": game.pad,
        "rules": game.rules,
        "can_end": position.is_over and not any(sheet.forced for sheet in position.sheets),
        "seats": seats,
        "set_aside": [(seat.id, seat.name) for seat in game.all_seats if seat.removed],
        "result": result_view(game.result, say) if game.ended else None,
        "may_have_coach": may_have_coach(game),
        "has_coach": game.has_coach,
        "dice": dice_view(game, say),
        "has_review": may_be_reviewed(game),
        "round": game.round,
        "next": later[-1] if later else None,
        "evening": _evening_view(evening),
        "standing_results": [_totals_view(other) for other in evening if other.ended],
    }


def _totals_view(game: KeptGame) -> Json:
    totals = [(sheet.name, sheet.total) for _, sheet in game.result.ranking]
    return {"key": game.key, "round": game.round, "totals": totals}


def _seat_view(
    game: KeptGame, seat: KeptSeat, sheet: SheetInPlay, visitor: Visitor, say: Locale
) -> Json:
    may_change = game.may_change(seat, visitor)
    view: Json = {
        "id": seat.id,
        "name": seat.name,
        "edition": seat.edition.name,
        "mine": seat.device == visitor.device,
        "lucky_numbers": seat.lucky_numbers,
        "crosses": _ids(seat.crosses),
        "cross_count": len(seat.crosses),
        "claim": claim_id(seat.claimed_by) if may_change else "",
        "is_asked_for": seat.claimed_by == visitor.device,
    }
    view |= _on_paper(seat, game.rules, say) if game.is_on_paper(seat) else _in_play(sheet, say)
    if not game.ended and game.hide_totals:
        del view["total"], view["points"]
    if not game.ended and not may_change:
        for key in _FOR_ITS_PLAYER:
            del view[key]
    return view


@lru_cache(maxsize=4096)
def _ids(crosses: tuple[Spot, ...]) -> list[str]:
    return list(map(spot_id, crosses))


@lru_cache(maxsize=4096)
def _in_play(sheet: SheetInPlay, say: Locale) -> Json:
    spots, result = spots_by_id(sheet.edition), scored(sheet.sheet(), sheet.rules)
    states = {name: sheet.state(spot) for name, spot in spots.items()}
    before_the_locks = sheet.with_closed(())
    closed = (name for name, state in states.items() if state == "closed")
    owed = _owed(sheet)
    may_cross = [name for name, state in states.items() if state in MAY_CROSS]
    return _scores(result, say, is_settled=not owed) | {
        "states": states,
        "may_cross": may_cross,
        "owed": owed,
        "owing_after": _owing_after(sheet, [spots[name] for name in may_cross], _LOOK_AHEAD),
        "locked": sorted(sheet.locked),
        # Boxes of a closed color that could be crossed until another player locked it.
        "just_closed": [n for n in closed if before_the_locks.state(spots[n]) in MAY_CROSS],
    }


def _owed(sheet: SheetInPlay) -> list[list[str]]:
    """Each forced cross, as the boxes that it may go in."""
    return [boxes for owed in sheet.owed if (boxes := list(map(spot_id, owed.spots(sheet))))]


def _owing_after(sheet: SheetInPlay, spots: Iterable[Spot], depth: int) -> Json:
    """What is owed after each cross that bears on it, for a phone that has no connection."""
    if not sheet.edition.specials or depth == 0:
        return {}
    view = {}
    for spot in spots:
        then = sheet.after(spot)
        if sheet.owed or then.owed:
            further = _owing_after(then, then.forced, depth - 1)
            view[spot_id(spot)] = {"owed": _owed(then), "owing_after": further}
    return view


def _on_paper(seat: KeptSeat, rules: Rules, say: Locale) -> Json:
    result, counts = scored(seat.on_paper(), rules), None
    if not seat.has_boxes and result.sheet.rows is not None:
        counts = [*(result.rows[color].counted for color in COLORS), result.sheet.penalties or 0]
    return _scores(result, say, is_settled=True) | {
        "states": dict.fromkeys(_ids(seat.crosses), "crossed"),
        "may_cross": [],
        "owed": [],
        "owing_after": {},
        "locked": sorted(color for color in COLORS if result.rows[color].locked),
        "just_closed": [],
        "has_boxes": seat.has_boxes,
        "counts": counts,
    }


def _scores(result: SheetResult, say: Locale, is_settled: bool) -> Json:
    mistakes = list(errors_among(result.findings)) if is_settled else []
    # While the other end of a chain is owed, the first is not yet void.
    score = result if is_settled else result.as_marked
    return {
        "total": score.total,
        "points": {color: score.rows[color].points for color in COLORS},
        "mistakes": _findings(mistakes, say),
        "wrong": _wrong_spots(result.sheet, mistakes),
        "void": sorted(map(spot_id, result.void_spots)) if is_settled else [],
    }


def _evening_view(games: Sequence[KeptGame]) -> Json | None:
    if len(games) < 2:
        return None
    results = [game.result for game in games if game.ended]
    return {
        "lines": [
            {
                "name": line.player,
                "wins": line.wins,
                "total": line.total,
                "totals": [played.total if played else None for played in line.games],
            }
            for line in evening_table(results)
        ],
        "left_out": sum(bool(reasons_to_leave_out(result)) for result in results),
    }


def summary(game: KeptGame, say: Locale) -> Json:
    return {
        "id": game.id,
        "date": str(game.date or ""),
        "title": pad_label(game.pad, game.rules, say),
        "players": [seat.name for seat in game.seats],
    }


def result_view(result: GameResult, say: Locale) -> Json:
    places = {id(sheet): place for place, sheet in result.ranking}
    return {
        "outcome": outcome(result, say.language) if len(result.sheets) > 1 else None,
        "winners": result.winners,
        "verdict": verdict(result, say),
        "findings": _findings(result.findings, say),
        "sheets": [
            {
                "name": sheet_name(result, sheet, say),
                "place": places[id(sheet)],
                "total": sheet.total,
                "working": working_lines(sheet, say),
                "findings": _findings(sheet.findings, say),
                "wrong": _wrong_spots(sheet.sheet, sheet.findings),
                "void": sorted(map(spot_id, sheet.void_spots)),
            }
            for sheet in result.sheets
        ],
    }


def _findings(found: Sequence[Finding], say: Locale) -> list[Json]:
    return [{"severity": f.severity, "message": explain_beside(f, say, Terms.WORDS)} for f in found]


def _wrong_spots(sheet: Sheet, findings: Iterable[Finding]) -> list[str]:
    """The boxes that the mistakes among these findings point at."""
    spots = (spot for mistake in errors_among(findings) for spot in _pointed_at(sheet, mistake))
    return [name for name in map(spot_id, spots) if name in spots_by_id(sheet.edition)]


def _pointed_at(sheet: Sheet, finding: Finding) -> list[Spot]:
    values, row = finding.values, finding.row
    if row and isinstance(number := values.get("number"), int):
        return [Spot(row, number, finding.code == "second-without-first")]
    if row in COLORS:
        return [Spot(row, LOCK)]
    if row:
        return [Spot(row, number) for number in (sheet.rows or {}).get(row, NO_MARKS).numbers]
    # Then it is about the end of the game.
    locks = [Spot(color, LOCK) for color in COLORS if color in cast(Any, values.get("rows", ()))]
    return locks or [Spot(PENALTIES, sheet.penalties or 0)]
