"""Pasted names and tallies, and the question that the reading of any text may raise."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from qwixx_tools.jobs.choices import OPTIONS
from qwixx_tools.jobs.classes import one_each, pupils_on
from qwixx_tools.jobs.handouts import with_pasted_tallies
from qwixx_tools.jobs.orders import HandoutOrder
from qwixx_tools.jobs.pasting import answering, pasted_list
from qwixx_tools.keeper.protocol import Context, Form, Pad, one_of
from qwixx_tools.keeper.wording import in_words, place_in_words
from qwixx_tools.preview import Preview, ShownTable
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale

# Notes on tallies come with their print job. Those on one pupil's level are plain from the form.
_NOTES_ON_NAMES = ("passed_over", "not_levels", "odd_levels")
_NO_LEVEL = 0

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


def read_pasted(context: Context, form: PastedText) -> Json:
    try:
        return _contents(form, context.say)
    except InputError as error:
        return question_in(error, form, partial(_contents, say=context.say), context.say)


def _contents(form: PastedText, say: Locale) -> Json:
    notes: list[Problem] = []
    options = answering(form.answers, form.accept, notes.append)
    if form.kind == "tallies":
        order = HandoutOrder(kind="tallies", edition=form.edition, seed=1)
        tallies = with_pasted_tallies(order, form.text, options).rolls or {}
        groups = [{"name": name, "rolls": sum(sums.values())} for name, sums in tallies.items()]
        return {"groups": groups}
    listed = one_each(pasted_list(form.text, options))
    pupils = [
        {"name": seat.player, "level": pupil.level or None, "table": seat.table}
        for seat, pupil in zip(listed, pupils_on(listed, _NO_LEVEL, notes.append), strict=True)
    ]
    said = [in_words(note, say) for note in notes if note.code in _NOTES_ON_NAMES]
    return {"pupils": pupils, "notes": said}


def question_in(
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
