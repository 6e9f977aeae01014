"""Games and results as the page shows them. The page itself knows no rule."""

from collections.abc import Sequence
from functools import lru_cache

from qwixx_tools.errors import Message
from qwixx_tools.formats.reports.json_report import Json
from qwixx_tools.formats.reports.lookalikes import similar_names
from qwixx_tools.formats.templates.locales import Locale
from qwixx_tools.formats.wording import explain_beside, outcome, pad_label, working_lines
from qwixx_tools.rules.edition import COLORS
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.live import LiveSheet, has_met_its_end
from qwixx_tools.rules.referee import GameResult, scored
from qwixx_tools.rules.standings import standings
from qwixx_tools.web.asking import spot_id, spots_by_id
from qwixx_tools.web.tables import Seat, Table, Visitor

_MOST_LISTED = 200


def in_words(problem: str, say: Locale) -> str:
    """A problem in the visitor's language, and with no word of the command line's options."""
    if isinstance(problem, Message):
        return say(f"problems.{problem.key}", **problem.values)
    return problem


def table_view(table: Table, visitor: Visitor, say: Locale) -> Json:
    is_host, lives = table.is_hosted_by(visitor), [table.live(seat) for seat in table.seats]
    seats = []
    for seat, live in zip(table.seats, lives, strict=True):
        mine = seat.device == visitor.device
        view = {"id": seat.id, "name": seat.name, "edition": seat.edition.name, "mine": mine}
        view |= {"lucky_numbers": seat.lucky_numbers, "locked": sorted(live.locked)}
        view["penalties"] = live.penalties
        if table.ended or not table.hide_totals:
            view |= _points(live)
        if mine or is_host or table.ended:
            view["states"] = _as_on_paper(seat) if table.on_paper else _states(live)
        seats.append(view)
    return {
        **summary(table, say),
        "version": table.version,
        "is_host": is_host,
        "discarded": table.discarded,
        "on_paper": table.on_paper,
        "can_end": has_met_its_end(lives),
        "seats": seats,
        "result": result_view(table.result(), say) if table.ended else None,
    }


@lru_cache(maxsize=4096)
def _states(live: LiveSheet) -> dict[str, str]:
    return {name: live.state(spot) for name, spot in spots_by_id(live.edition).items()}


@lru_cache(maxsize=4096)
def _points(live: LiveSheet) -> Json:
    result = scored(live.sheet(), live.rules)
    return {"total": result.total, "points": {color: result.rows[color].points for color in COLORS}}


def _as_on_paper(seat: Seat) -> dict[str, str]:
    return dict.fromkeys(map(spot_id, seat.crosses), "crossed")


def summary(table: Table, say: Locale) -> Json:
    return {
        "id": table.id,
        "date": str(table.date),
        "title": pad_label(table.pad, table.rules, say),
        "players": [seat.name for seat in table.seats],
        "ended": table.ended,
    }


def result_view(result: GameResult, say: Locale) -> Json:
    def findings(found: Sequence[Finding]) -> list[Json]:
        return [{"severity": f.severity, "message": explain_beside(f, say)} for f in found]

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


def history_view(tables: Sequence[Table], say: Locale) -> Json:
    results = [table.result() for table in tables]
    league_table = standings(results)
    left_out = {id(result) for result, _ in league_table.left_out}
    games = [
        summary(table, say)
        | {"left_out": id(result) in left_out}
        | {"ranking": [(sheet.name, sheet.total) for _, sheet in result.ranking]}
        for table, result in zip(tables[-_MOST_LISTED:], results[-_MOST_LISTED:], strict=True)
    ]
    leagues = [
        {
            "title": pad_label(league.edition, league.rules, say),
            "lines": [
                (p.rank, p.player, p.games, p.wins, say.format_field(p.average, "decimal"), p.best)
                for p in league.players
            ],
        }
        for league in league_table.leagues
    ]
    return {"games": games[::-1], "leagues": leagues, "similar": similar_names(league_table)}
