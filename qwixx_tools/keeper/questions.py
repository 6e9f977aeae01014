"""A reading that has to be shown first, as the page's grid needs it."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from qwixx_tools.keeper.answers import Refusal
from qwixx_tools.keeper.bodies import Answered
from qwixx_tools.keeper.wording import place_in_words, reading_in_words
from qwixx_tools.preview import Preview
from qwixx_tools.problems import InputError
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale

_Answered = TypeVar("_Answered", bound=Answered)


def question_or_refusal(
    error: InputError, body: _Answered, read: Callable[[_Answered], Json], say: Locale
) -> Json | Refusal:
    """`read` reads it in full, with any further answer: a preview's outcome is in English."""
    problem, preview = error.found, error.preview
    if preview is None:
        return Refusal(problem.code, reading_in_words(problem, say))

    def contents(*more: Mapping[str, str]) -> Json:
        return read(body.model_copy(update={"answers": [*body.answers, *more], "accept": True}))

    question = {
        "causes": [reading_in_words(cause, say) for cause in (problem, *problem.others)],
        **_preview_view(preview, say),
        "result": contents() if preview.outcome else None,
        "other_readings": [
            {"answer": dict(options), "class": _class_kept(options), "result": contents(options)}
            for meaning, options in problem.remedies
            if meaning.code == "would_give"
        ],
    }
    return {"question": question}


def _class_kept(options: Mapping[str, str]) -> str | None:
    match = re.match("class ([^,]+)", options.get("keep", ""))
    return match[1] if match else None


def _preview_view(preview: Preview, say: Locale) -> Json:
    """`place` is what options call a column, and `label` what the visitor does."""
    left_out = {part.place for part in preview.left_out}
    tables = [
        {
            "title": table.title,
            "shape": table.shape,
            "columns": [
                {
                    "place": column.place,
                    "label": place_in_words(column.place, say),
                    "header": column.text,
                    "role": column.role,
                }
                for column in table.columns
            ],
            "lines": [
                {"cells": line.cells, "is_counted": line.is_counted and line.place not in left_out}
                for line in table.lines
            ],
        }
        for table in preview.tables
    ]
    parts = [part._replace(place=place_in_words(part.place, say)) for part in preview.left_out]
    return {"tables": tables, "left_out": [str(part) for part in parts]}
