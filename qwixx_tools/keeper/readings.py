"""Pasted names and tallies, and files of games: what they hold, or the question they raise."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from qwixx_tools.jobs.choices import OPTIONS, answering, with_fallbacks
from qwixx_tools.jobs.handouts import one_each, pupils_on, with_tallies
from qwixx_tools.jobs.orders import HandoutOrder, pasted_list
from qwixx_tools.jobs.scoring import games_in_file, referee
from qwixx_tools.keeper.imports import plan_import
from qwixx_tools.keeper.protocol import Context, FileName, Form, Pad, one_of
from qwixx_tools.keeper.wording import in_words, place_in_words
from qwixx_tools.league.standings import reasons_to_leave_out
from qwixx_tools.named_bytes import Input
from qwixx_tools.preview import Preview, ShownTable
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.referee import GameResult
from qwixx_tools.words.locales import Locale

# Notes on tallies come with their print job. Those on one pupil's level are plain from the form.
_NOTES_ON_NAMES = ("passed_over", "not_levels", "odd_levels")
_NO_LEVEL = 0
_GAMES_SHOWN = 4
_PLAYERS_SHOWN = 12

Pasted = Annotated[str, Field(max_length=20_000)]
# To a question about a text: {"keep": "class 4a"}
LayoutAnswer = dict[Annotated[str, one_of(OPTIONS)], Annotated[str, Field(max_length=1000)]]
_Answered = TypeVar("_Answered", bound="Answered")


class Answered(Form):
    """Comes with a text whose reading may raise questions."""

    answers: Annotated[tuple[LayoutAnswer, ...], Field(max_length=100)] = ()  # in the order given
    accept: bool = False


class PastedText(Answered):
    kind: Literal["names", "tallies"]
    text: Pasted
    edition: Pad = "classic"  # its dice decide which sums there are


class FileOfGames(Answered):
    """The file itself is the upload."""

    name: FileName
    edition: Pad | None = None  # of sheets that state none, like `rules`
    rules: Rules | None = None


def read_pasted(context: Context, form: PastedText) -> Json:
    read = partial(_pasted, say=context.say)
    try:
        return read(form)
    except InputError as error:
        return _question_in(error, form, read, context.say)


def _pasted(form: PastedText, say: Locale) -> Json:
    notes: list[Problem] = []
    options = answering(form.answers, form.accept, notes.append)
    if form.kind == "tallies":
        order = HandoutOrder(kind="tallies", edition=form.edition, seed=1)
        tallies = with_tallies(order, form.text, options).rolls or {}
        groups = [{"name": name, "rolls": sum(sums.values())} for name, sums in tallies.items()]
        return {"groups": groups}
    listed = one_each(pasted_list(form.text, options))
    pupils = [
        {"name": seat.player, "level": pupil.level or None, "table": seat.table}
        for seat, pupil in zip(listed, pupils_on(listed, _NO_LEVEL, notes.append), strict=True)
    ]
    said = [in_words(note, say) for note in notes if note.code in _NOTES_ON_NAMES]
    return {"pupils": pupils, "notes": said}


def check_file(context: Context, form: FileOfGames) -> Json:
    """What it holds and what importing it would do, or the question that it raises."""
    data, say = context.upload, context.say
    try:
        results, notes = _read(data, form)
    except InputError as error:
        return _question_in(error, form, lambda answered: _contents(_read(data, answered)[0]), say)
    _, counts = plan_import(context.store, results, form.name, context.visitor.device)
    left_out = sum(bool(reasons_to_leave_out(result)) for result in results)
    said = [in_words(note, say) for note in notes]
    return {**_contents(results), **counts._asdict(), "left_out": left_out, "notes": said}


def import_file(context: Context, form: FileOfGames) -> Json:
    results, _ = _read(context.upload, form)
    changes, counts = plan_import(context.store, results, form.name, context.visitor.device)
    context.store.save(changes)
    return {"added": counts.added}


# Cached, because importing asks for the same games as the check before it.
@lru_cache(maxsize=1)
def _read(data: bytes, form: FileOfGames) -> tuple[list[GameResult], list[Problem]]:
    notes: list[Problem] = []
    options = answering(form.answers, form.accept, notes.append)
    options = with_fallbacks(options, form.edition, form.rules)
    return [referee(game) for game in games_in_file(Input.of(form.name, data), options)], notes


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


def _question_in(
    error: InputError, form: _Answered, read: Callable[[_Answered], Json], say: Locale
) -> Json:
    """`read` reads the text in full, with any further answer: a preview's outcome is in English."""
    problem, preview = error.found, error.preview
    if preview is None:
        raise error

    def result(*more: Mapping[str, str]) -> Json:
        return read(form.model_copy(update={"answers": (*form.answers, *more), "accept": True}))

    question = {
        "causes": [in_words(cause, say) for cause in (problem, *problem.others)],
        "tables": [_grid(table, preview, say) for table in preview.tables],
        "left_out": [place_in_words(str(part), say) for part in preview.left_out],
        "result": result() if preview.outcome else None,
        "other_readings": [
            {"answer": dict(options), "class": _class_kept(options), "result": result(options)}
            for meaning, options in problem.remedies
            if meaning.code == "would_give"
        ],
    }
    return {"question": question}


def _class_kept(options: Mapping[str, str]) -> str | None:
    match = re.match("class ([^,]+)", options.get("keep", ""))
    return match[1] if match else None


def _grid(table: ShownTable, preview: Preview, say: Locale) -> Json:
    """`place` is what options call a column, and `label` what the visitor does."""
    left_out = {part.place for part in preview.left_out}
    columns = [
        {"place": place, "label": place_in_words(place, say), "header": header, "role": role}
        for place, header, role in table.columns
    ]
    lines = [
        {"cells": line.cells, "is_counted": line.is_counted and line.place not in left_out}
        for line in table.lines
    ]
    return {"title": table.title, "columns": columns, "lines": lines}
