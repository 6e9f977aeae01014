"""Import on the page: what a file holds or the question that it raises, and then its games."""

from functools import lru_cache

from qwixx_tools.files import MEGABYTE
from qwixx_tools.jobs.choices import choose_edition
from qwixx_tools.jobs.pasting import answering
from qwixx_tools.jobs.scoring import games_in_file, referee
from qwixx_tools.keeper import bodies
from qwixx_tools.keeper.answers import Context, Refusal
from qwixx_tools.keeper.imports import plan_import, taken_back
from qwixx_tools.keeper.questions import question_or_refusal
from qwixx_tools.keeper.wording import reading_in_words
from qwixx_tools.league.standings import reasons_to_leave_out
from qwixx_tools.named_bytes import Input
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.referee import GameResult

LARGEST = 25 * MEGABYTE

_GAMES_SHOWN = 4
_PLAYERS_SHOWN = 12


def check_file(context: Context, body: bodies.FileOfGames) -> Json | Refusal:
    def contents(answered: bodies.FileOfGames) -> Json:
        return _contents(_read(context.upload, _as_key(answered))[0])

    try:
        results, notes = _read(context.upload, _as_key(body))
    except InputError as error:
        return question_or_refusal(error, body, contents, context.say)
    plan = plan_import(context.store, results, body.name, context.visitor.device)
    return _contents(results) | {
        "added": len(plan.added),
        "absent": plan.absent,
        "differing": plan.differing,
        "known": plan.known,
        "corrected": len(plan.corrected),
        "left_out": sum(bool(reasons_to_leave_out(result)) for result in results),
        "notes": [reading_in_words(note, context.say) for note in notes],
    }


def import_file(context: Context, body: bodies.ImportFile) -> Json:
    results, _ = _read(context.upload, _as_key(body))
    plan = plan_import(context.store, results, body.name, context.visitor.device)
    if plan.added:
        context.store.save(plan.changes, context.request_id(body.request))
    return {"added": len(plan.added)}


def undo_import(context: Context, body: bodies.TakeBack) -> Json:
    if games := taken_back(context.store, body.time, context.visitor):
        context.store.save(games, context.request_id(body.request))
    return {"changed": len(games)}


def _as_key(body: bodies.FileOfGames) -> str:
    return body.model_dump_json(include=set(bodies.FileOfGames.model_fields))


# Cached, because importing asks for the same games as the check before it.
@lru_cache(maxsize=1)
def _read(data: bytes, request: str) -> tuple[list[GameResult], list[Problem]]:
    body, notes = bodies.parse(bodies.FileOfGames, request), list[Problem]()
    edition = choose_edition(body.edition) if body.edition else None
    options = answering(body.answers, body.accept, notes.append)
    games = games_in_file(
        Input.of(body.name, data), options._replace(edition=edition, rules=body.rules)
    )
    return [referee(game) for game in games], notes


def _contents(results: list[GameResult]) -> Json:
    players = dict.fromkeys(s.player for one in results for s in one.game.sheets if s.player)
    return {
        "games": len(results),
        "players": list(players)[:_PLAYERS_SHOWN],
        "player_count": len(players),
        "first": [
            {
                "date": str(result.game.date or ""),
                "scores": [(sheet.name, sheet.total) for sheet in result.sheets[:_PLAYERS_SHOWN]],
            }
            for result in results[:_GAMES_SHOWN]
        ],
    }
