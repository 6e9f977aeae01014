"""How files are read on a terminal, where somebody can be asked about one that is unclear."""

import re

from qwixx_tools.cli import console
from qwixx_tools.jobs.choices import OPTIONS, ROLES, Answer, Layout, ReadOptions, settings_of
from qwixx_tools.problems import InputError, Problem, Terms

_HOW_TO_CHANGE = f"""\
  C=total, Name=player   gives a column a role: {", ".join(ROLES[:5])}, table, date, red, ...
  ignore C, keep line 7  leaves out a column or a line, or counts it
  header 3, shape column-a-game, cells counts, dates mdy, range A3:D"""


def on_terminal(given: Layout, form: str | None = None) -> ReadOptions:
    """`form` is that of standard output. Data there must stay data, whatever is explained."""
    options = given.read_options()
    show = console.show_line if form in (None, "text") else console.tell
    explain, ask = show if given.explain else None, _ask_about if console.can_ask() else None
    guidance = options.guidance._replace(explain=explain, ask=ask)
    return options._replace(note=console.note, guidance=guidance)


def _ask_about(problem: Problem) -> Answer:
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
                return settings_of(options)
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
