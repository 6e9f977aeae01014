"""The JSON report. Scripts rely on its shape, so keys may be added but never changed."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from qwixx_tools.reports.transcripts import marks_text
from qwixx_tools.rules.basics import LOCK, Spot
from qwixx_tools.rules.doubts import BestGuess
from qwixx_tools.rules.finding import Finding
from qwixx_tools.rules.referee import GameResult, SheetResult
from qwixx_tools.rules.scoring import RowScore
from qwixx_tools.rules.sheet import NO_MARKS, Detail, Marks
from qwixx_tools.words.doubts import doubt_data
from qwixx_tools.words.findings import explain
from qwixx_tools.words.locales import load_locale
from qwixx_tools.words.results import verdict

FORMAT = 1

Json = dict[str, Any]


def json_report(results: Iterable[GameResult], extras: Iterable[Json] = ()) -> Iterator[str]:
    """The report in pieces, a game a line. `extras` holds further keys for each sheet in turn."""
    extras = iter(extras)
    yield f'{{"format": {FORMAT}, "games": ['
    for index, result in enumerate(results):
        game = game_json(result)
        for sheet, extra in zip(game["sheets"], extras, strict=False):
            sheet.update(extra)
        yield (",\n" if index else "\n") + json.dumps(game, check_circular=False)
    yield "\n]}\n"


def game_json(result: GameResult) -> Json:
    game = result.game
    optional = {
        "id": game.id,
        "event": game.event,
        "round": game.round,
        "table": game.table,
        "missing_sheets": game.missing or None,
        "doubts": [doubt_data(doubt) for doubt in game.doubts] or None,
        "verdict": None if result.legal else verdict(result, load_locale()),
    }
    return {
        "name": game.name,
        "date": game.date.isoformat() if game.date else None,
        "rules": game.rules.value,
        "legal": result.legal,
        "winners": result.winners,
        "leaders": result.leaders,
        "findings": [finding_json(finding) for finding in result.findings],
        "sheets": [_sheet(sheet) for sheet in result.sheets],
        **{key: value for key, value in optional.items() if value is not None},
    }


def finding_json(finding: Finding) -> Json:
    optional = {
        "row": finding.row,
        "file": finding.file,
        "line": finding.line,
        "slip": finding.slip,
        "legal_in": list(finding.legal_in),
    }
    return {
        "code": finding.code,
        "severity": finding.severity,
        "message": explain(finding),
        **{key: value for key, value in optional.items() if value},
    }


def _sheet(result: SheetResult) -> Json:
    sheet, detail = result.sheet, result.sheet.detail
    marks = sheet.rows or {}
    data = {
        "player": sheet.player,
        "edition": sheet.edition.name,
        "detail": detail,
        "legal": result.legal,
        "rows": {
            name: _row(row, marks.get(name, NO_MARKS), detail) for name, row in result.rows.items()
        },
        "penalties": sheet.penalties,
        "penalty_points": result.penalty_points,
        "total": result.total,
        "marked_total": result.marked_total,
        "written_total": sheet.written_total,
        "findings": [finding_json(finding) for finding in result.findings],
    }
    if result.bonuses:
        data["bonuses"] = [
            {"name": bonus.name, "points": bonus.points}
            | ({"symbol": bonus.symbol} if bonus.symbol else {"crosses": bonus.crosses})
            for bonus in result.bonuses
        ]
    if sheet.unsure:
        data["doubts"] = [spot_json(spot) for spot in sheet.unsure]
    if sheet.edition.file:
        data["edition_file"] = sheet.edition.file
    return data


def _row(row: RowScore, marks: Marks, detail: Detail) -> Json:
    data: Json = {
        "marked": None if row.marked is None else list(row.marked),
        "void": list(row.void),
        "locked": row.locked,
        "crosses": row.crosses,
        "points": row.points,
    }
    if row.counted not in (None, row.crosses) or row.bonus_crosses:
        data |= {"bonus_crosses": row.bonus_crosses, "counted": row.counted}
    if row.void_lock:
        data["void_lock"] = True
    if marks.written_points is not None:
        data["written_points"] = marks.written_points
    if not _shows(row, marks, detail):
        data["written"] = marks_text(marks)
    return data


def _shows(row: RowScore, marks: Marks, detail: Detail) -> bool:
    """Whether the usual keys are enough to read the row back as it was written."""
    if marks.written_points is not None or marks.lone_seconds or (marks.lock and not row.locked):
        return False
    if marks.points is not None:
        return marks.points == row.points
    return marks.crosses is None or (marks.crosses == row.crosses and detail == "counts")


def spot_json(spot: Spot) -> Json:
    box = "lock" if spot.number == LOCK else spot.number
    return {"row": spot.row, "box": box, **({"second": True} if spot.second else {})}


def doubts_json(guess: BestGuess) -> Json:
    doubts = [
        spot_json(spot)
        | {"crossed": spot in guess.crossed, "chance": min(max(round(chance, 2), 0.01), 0.99)}
        for spot, chance in guess.doubts.items()
    ]
    return {"doubts": doubts, "total_range": guess.total_range()}
