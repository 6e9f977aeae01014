"""A reading that has to be shown first, as the page's grid needs it."""

import re
from collections.abc import Callable, Mapping

from qwixx_tools.keeper.wording import place_in_words, reading_in_words
from qwixx_tools.preview import Preview
from qwixx_tools.problems import Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale


def question_view(
    problem: Problem, preview: Preview, contents: Callable[..., Json], say: Locale
) -> Json:
    """`contents` reads it in full, with any further answer: a preview's outcome is in English."""
    return {
        "causes": [reading_in_words(cause, say) for cause in (problem, *problem.others)],
        **_preview_view(preview, say),
        "result": contents() if preview.outcome else None,
        "other_readings": [
            {"answer": dict(options), "class": _class_kept(options), "result": contents(options)}
            for meaning, options in problem.remedies
            if meaning.code == "would_give"
        ],
    }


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
