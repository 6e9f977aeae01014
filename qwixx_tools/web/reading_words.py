"""The readers name lines and columns in English, as options do. The page names them anew."""

import re

from qwixx_tools.keeper.views import in_words
from qwixx_tools.problems import Problem
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale

_PLACE = re.compile(r"(line|column) ([0-9]+|[A-Z]+)\b")
# One of the parts in a `passed_over` note: line 1 "Class 4a" (no name)
_PASSED_OVER = re.compile(r'((?:line|column) \w+(?: ".*?")?) \([a-z ]+\)(?=, | and |$)')


def place_in_words(text: str, say: Locale) -> str:
    """Whatever follows the place is the user's text, and stays."""
    match = _PLACE.match(text)
    return say(f"reading.{match[1]}", name=match[2]) + text[match.end() :] if match else text


def reading_in_words(problem: Problem, say: Locale) -> str:
    """Like `in_words`, for what a reader may have said."""
    if problem.code == "sentence" and say.language != DEFAULT_LANGUAGE:
        return in_words(Problem("unreadable_text").at(None, problem.line), say)
    values = dict(problem.values)
    for key in values.keys() & {"place", "column"}:
        values[key] = place_in_words(str(values[key]), say)
    if problem.code == "passed_over":
        parts = str(values["parts"])
        named = [place_in_words(part, say) for part in _PASSED_OVER.findall(parts)]
        values["parts"] = ", ".join(named if parts.endswith(")") else [*named, "…"])
    if problem.code == "tables_not_used" and isinstance(cause := values["problem"], Problem):
        values["problem"] = in_words(cause, say)
    return in_words(Problem(problem.code, **values).at(problem.file, problem.line), say)
