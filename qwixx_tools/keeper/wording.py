"""Problems in the visitor's language and in the page's own terms."""

import re

from qwixx_tools.catalog.editions import pad_title
from qwixx_tools.keeper.answers import Refusal
from qwixx_tools.problems import Problem, Terms
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale, languages, load_locale

LANGUAGES = languages()

_PLACE = re.compile(r"(line|column) ([0-9]+|[A-Z]+)\b")
# One of the parts in a `passed_over` note: line 1 "Class 4a" (no name)
_PASSED_OVER = re.compile(r'((?:line|column) \w+(?: ".*?")?) \([a-z ]+\)(?=, | and |$)')
_TABLE_OF_GAME = re.compile(r"(?:game|round) (\d+),? table (.+)", re.IGNORECASE)


def page_words(language: str) -> Locale:
    return load_locale(language if language in LANGUAGES else DEFAULT_LANGUAGE, "web")


def refusal(problem: Problem, language: str) -> Refusal:
    return Refusal(problem.code, in_words(problem, page_words(language)))


def in_words(problem: Problem, say: Locale) -> str:
    """In the visitor's language, and with no word of the command line's options."""
    if problem.code == "barred":
        return say(f"state.{problem.values['state']}", **problem.values)
    if problem.code == "in_cell" and isinstance(cause := problem.values["problem"], Problem):
        return in_words(cause.at(None, problem.line), say)
    if problem.code == "unread_sheet" and isinstance(cause := problem.values["problem"], Problem):
        return in_words(cause, say)
    if problem.line and not problem.file:
        problem = Problem("on_line", line=problem.line, problem=in_words(problem.at(None), say))
    if problem.code == "other_edition":
        return say("problems.other_edition", title=say.title(str(problem.values["title"])))
    if problem.code in say.phrases["problems"]:
        return say(f"problems.{problem.code}", **problem.values)
    return in_words(Problem("in_english", problem=problem.cause(Terms.WORDS)), say)


def place_in_words(text: str, say: Locale) -> str:
    """Translates the readers' "line 3" or "column B", but not the user's text after it."""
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


def printing_in_words(problem: Problem, say: Locale) -> str:
    """Like `reading_in_words`, for a print job, which puts some English into its values."""
    values = dict(problem.values)
    if problem.code == "print_both_sides":
        return say("print.flip_short" if "short" in str(values["edge"]) else "print.flip_long")
    if problem.code in ("newcomers", "leavers"):
        values["names"] = re.sub(r" and ([\d,]+) more$", r" +\1", str(values["names"]))
    if problem.code == "meet_again":
        values["pairs"] = str(values["pairs"]).split()[0]
    if problem.code == "results_incomplete" and isinstance(games := values["games"], list):
        values["games"] = [_table_in_words(label, say) for label in games]
    if problem.code == "other_sheets_before":
        values["edition"] = say.title(pad_title(str(values["edition"])))
        values["rules"] = say(f"rules.{values['rules']}")
    words = reading_in_words(Problem(problem.code, **values).at(None, problem.line), say)
    return f"{problem.file}: {words}" if problem.file else words


def _table_in_words(label: str, say: Locale) -> str:
    match = _TABLE_OF_GAME.fullmatch(label)
    return say("print.table_of_game", game=match[1], table=match[2]) if match else label
