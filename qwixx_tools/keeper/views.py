"""Games and results as the page shows them. The page itself knows no rule."""

from collections.abc import Sequence
from functools import lru_cache

from qwixx_tools.catalog.editions import pad_label
from qwixx_tools.keeper.games import KeptGame, Seat, Visitor
from qwixx_tools.keeper.spot_ids import spot_id, spots_by_id
from qwixx_tools.league.lookalikes import similar_names
from qwixx_tools.league.standings import standings
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.problems import Problem, Terms
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, scored
from qwixx_tools.words.findings import explain_beside
from qwixx_tools.words.locales import Locale
from qwixx_tools.words.results import outcome, working_lines

_MOST_LISTED = 200


def in_words(problem: Problem, say: Locale) -> str:
    """In the visitor's language, and with no word of the command line's options."""
    if problem.code == "barred":
        return say(f"state.{problem.values['state']}", **problem.values)
    if problem.code in say.phrases["problems"]:
        return say(f"problems.{problem.code}", **problem.values)
    return problem.cause(Terms.WORDS)


def game_view(game: KeptGame, visitor: Visitor, say: Locale) -> Json:
    is_host, position = game.is_hosted_by(visitor), game.position()
    seats = []
    for seat, sheet in zip(game.seats, position.sheets, strict=True):
        mine = seat.device == visitor.device
        view = {"id": seat.id, "name": seat.name, "edition": seat.edition.name, "mine": mine}
        view |= {"lucky_numbers": seat.lucky_numbers, "locked": sorted(sheet.locked)}
        view["penalties"] = sheet.penalties
        # Each cross that is owed, as the boxes that it may go in.
        view["owed"] = [] if game.on_paper else _owed(sheet)
        if game.ended or not game.hide_totals:
            view |= _points(sheet)
        if mine or is_host or game.ended:
            view["states"] = _as_on_paper(seat) if game.on_paper else _states(sheet)
        seats.append(view)
    return {
        **summary(game, say),
        "version": game.version,
        "is_host": is_host,
        "discarded": game.discarded,
        "on_paper": game.on_paper,
        "can_end": position.is_over and not any(sheet.forced for sheet in position.sheets),
        "seats": seats,
        "result": result_view(game.result(), say) if game.ended else None,
    }


@lru_cache(maxsize=4096)
def _states(sheet: SheetInPlay) -> dict[str, str]:
    return {name: sheet.state(spot) for name, spot in spots_by_id(sheet.edition).items()}


@lru_cache(maxsize=4096)
def _points(sheet: SheetInPlay) -> Json:
    result = scored(sheet.sheet(), sheet.rules)
    return {"total": result.total, "points": {color: result.rows[color].points for color in COLORS}}


def _owed(sheet: SheetInPlay) -> list[list[str]]:
    return [boxes for owed in sheet.owed if (boxes := list(map(spot_id, owed.spots(sheet))))]


def _as_on_paper(seat: Seat) -> dict[str, str]:
    return dict.fromkeys(map(spot_id, seat.crosses), "crossed")


def summary(game: KeptGame, say: Locale) -> Json:
    return {
        "id": game.id,
        "date": str(game.date),
        "title": pad_label(game.pad, game.rules, say),
        "players": [seat.name for seat in game.seats],
        "ended": game.ended,
    }


def result_view(result: GameResult, say: Locale) -> Json:
    def findings(found: Sequence[Finding]) -> list[Json]:
        return [
            {"severity": f.severity, "message": explain_beside(f, say, Terms.WORDS)} for f in found
        ]

    places = {id(sheet): place for place, sheet in result.ranking}
    return {
        "outcome": outcome(result, say.language) if result.sheets[1:] else None,
        "findings": findings(result.findings),
        "sheets": [
            {
                "name": sheet.sheet.player or say("results.sheet", number=number),
                "place": places[id(sheet)],
                "total": sheet.total,
                "working": working_lines(sheet, say),
                "findings": findings(sheet.findings),
            }
            for number, sheet in enumerate(result.sheets, 1)
        ],
    }


def history_view(games: Sequence[KeptGame], say: Locale) -> Json:
    results = [game.result() for game in games]
    ranked = standings(results)
    left_out = {id(result) for result, _ in ranked.left_out}
    listed = [
        summary(game, say)
        | {"left_out": id(result) in left_out}
        | {"ranking": [(sheet.name, sheet.total) for _, sheet in result.ranking]}
        for game, result in zip(games[-_MOST_LISTED:], results[-_MOST_LISTED:], strict=True)
    ]
    leagues = [
        {
            "title": pad_label(league.edition, league.rules, say),
            "lines": [
                (p.rank, p.player, p.games, p.wins, say.format_field(p.average, "decimal"), p.best)
                for p in league.players
            ],
        }
        for league in ranked.leagues
    ]
    return {"games": listed[::-1], "leagues": leagues, "similar": similar_names(ranked)}
