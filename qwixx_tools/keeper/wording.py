"""Problems in the visitor's language and in the page's own terms."""

import re

from qwixx_tools.catalog.editions import pad_title
from qwixx_tools.keeper.protocol import Refusal
from qwixx_tools.problems import Problem, Terms
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale, languages, load_locale

LANGUAGES = languages()

_MOST_PARTS = 8
_PLACE = re.compile(r"(line|column) ([0-9]+|[A-Z]+)\b")


def page_words(*wanted: str) -> Locale:
    """In the first of these languages that we have."""
    language = next((code for code in wanted if code in LANGUAGES), DEFAULT_LANGUAGE)
    return load_locale(language, "web")


def refusal(problem: Problem, language: str) -> Refusal:
    return Refusal(problem.code, in_words(problem, page_words(language)))


def in_words(problem: Problem, say: Locale) -> str:
    """With its line, and with no word of the command line's options."""
    inner = problem.values.get("problem")
    if problem.code in ("in_cell", "unread_sheet") and isinstance(inner, Problem):
        words = _cause(inner, say)
    elif problem.code == "sentence" and say.language != DEFAULT_LANGUAGE:
        words = _cause(Problem("unreadable_text"), say)
    else:
        words = _cause(problem, say)
    if problem.line:
        return _cause(Problem("on_line", line=problem.line, problem=words), say)
    return words


def _cause(problem: Problem, say: Locale) -> str:
    code, values = problem.code, dict(problem.values)
    if code == "barred":
        return say(f"state.{values['state']}", **values)
    if code not in say.phrases["problems"]:
        return _cause(Problem("in_english", problem=problem.cause(Terms.WORDS)), say)
    # Some values are English themselves.
    for key in values.keys() & {"place", "column"}:
        values[key] = place_in_words(str(values[key]), say)
    if isinstance(inner := values.get("problem"), Problem):
        values["problem"] = in_words(inner, say)
    if code == "passed_over" and isinstance(parts := values["left_out"], list):
        named = [place_in_words(str(part), say) for part in parts[:_MOST_PARTS]]
        values["parts"] = ", ".join([*named, "…"] if len(parts) > _MOST_PARTS else named)
    if code == "results_incomplete" and isinstance(games := values["games"], list):
        values["games"] = [in_words(game, say) for game in games]
    if code == "other_edition":
        values["title"] = say.title(str(values["title"]))
    if code == "other_sheets_before":
        values["edition"] = say.title(pad_title(str(values["edition"])))
        values["rules"] = say(f"rules.{values['rules']}")
    return say(f"problems.{code}", **values)


def place_in_words(text: str, say: Locale) -> str:
    """Translates the readers' "line 3" or "column B", but not the user's text after it."""
    match = _PLACE.match(text)
    return say(f"reading.{match[1]}", name=match[2]) + text[match.end() :] if match else text
