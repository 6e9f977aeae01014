"""On a terminal, a file that is not plain is shown, and its reading accepted or changed."""

import re

from qwixx_tools.cli import console
from qwixx_tools.jobs.choices import OPTIONS, ROLES, Answer, make_guidance
from qwixx_tools.problems import InputError, Problem, Terms

_HOW_TO_CHANGE = f"""\
  C=total, Name=player   gives a column a role: {", ".join(ROLES[:5])}, table, date, red, ...
  ignore C, keep line 7  leaves out a column or a line, or counts it
  header 3, shape column-a-game, cells counts, dates mdy, range A3:D"""


def ask_about(problem: Problem) -> Answer:
    can_accept = bool(problem.preview and problem.preview.outcome)
    others = problem.remedies[1:] if can_accept else problem.remedies
    choices = {str(number): remedy for number, remedy in enumerate(others, 1)}
    console.tell("", problem.describe(Terms.FLAGS), *problem.details(Terms.FLAGS))
    for number, remedy in choices.items():
        console.tell(f"{number}. {remedy.meaning.cause(Terms.FLAGS).rstrip(':')}")
    keys = ["y", "r = yes and remember"] if can_accept else []
    question = f"Read it so? [{', '.join([*keys, *choices, 'c = change', 'n'])}] "
    while (answer := console.prompt(question)).lower() not in ("", "n", "no"):
        if can_accept and answer.lower() in ("y", "yes", "r"):
            return "remember" if answer.lower() == "r" else "accept"
        options = choices[answer].options if answer in choices else _as_options(answer)
        try:
            if options:
                return make_guidance(options).settings
        except InputError as error:
            console.complain(error.found)
        console.tell(*_HOW_TO_CHANGE.splitlines())
    return None


def _as_options(answer: str) -> dict[str, str]:
    option, _, value = answer.removeprefix("--").partition(" ")
    if option.lower() in OPTIONS and value:
        return {option.lower(): value.strip('" ')}
    if match := re.fullmatch(r"(.+?) ?= ?([\w-]+)", answer):
        if match[2].lower() in ("ignore", "keep"):
            return {match[2].lower(): match[1]}
        return {"columns": f"{match[2]}={match[1]}"}
    return {}
