"""Results go to standard output; notes, questions, progress and errors go to standard error."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

import typer

from qwixx_tools.jobs.choices import OPTIONS, ROLES, Answer, Layout, ReadOptions, settings_of
from qwixx_tools.problems import InputError, Problem, Terms
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.text import visible

RULE_BROKEN = 1
BAD_INPUT = 2
IN_DOUBT = 3

_HOW_TO_CHANGE = f"""\
  C=total, Name=player   gives a column a role: {", ".join(ROLES[:5])}, table, date, red, ...
  ignore C, keep line 7  leaves out a column or a line, or counts it
  header 3, shape column-a-game, cells counts, dates mdy, range A3:D"""


def terminal() -> Terminal:
    # The old Windows console shows color codes as text.
    modern = os.name != "nt" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    able = sys.stdout.isatty() and modern and os.environ.get("TERM") != "dumb"
    wanted = not os.environ.get("NO_COLOR") and (able or bool(os.environ.get("FORCE_COLOR")))
    return Terminal(wanted, wanted and (sys.stdout.encoding or "").lower().startswith("utf"))


def show(pieces: Iterable[str]) -> None:
    """Write a result. A letter that the console lacks is spelled out instead of failing."""
    for piece in pieces:
        _write(sys.stdout, piece)
    sys.stdout.flush()


def show_line(*lines: str) -> None:
    show(visible(line) + "\n" for line in lines)


def show_data(pieces: Iterable[str]) -> None:
    """Write what is meant for a file: UTF-8, whatever the console uses."""
    if sys.stdout.isatty():
        show(pieces)
        return
    sys.stdout.buffer.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
    sys.stdout.buffer.flush()


def note(problem: Problem) -> None:
    tell(f"note: {problem.describe(Terms.FLAGS)}")


def complain(*problems: Problem) -> None:
    for problem in problems:
        # A template's mistakes stand on indented lines of their own.
        tell(*re.split("\n(?=  )", f"error: {problem.describe(Terms.FLAGS)}"))
        tell(*problem.details(Terms.FLAGS), *problem.tries(Terms.FLAGS))


def tell(*lines: str) -> None:
    for line in lines:
        _write(sys.stderr, visible(line) + "\n")


def can_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def read_line(question: str) -> str:
    _write(sys.stderr, question)
    sys.stderr.flush()
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.strip()


def prompt(question: str) -> str:
    """The answer, which is empty at the end of the input."""
    try:
        return read_line(question)
    except EOFError:
        return ""


def read_options(given: Layout, form: str | None = None) -> ReadOptions:
    """`form` is that of standard output. Data there must stay data, whatever is explained."""
    options = given.read_options()
    explain_by = show_line if form in (None, "text") else tell
    explain, ask = explain_by if given.explain else None, _ask_about if can_ask() else None
    guidance = options.guidance._replace(explain=explain, ask=ask)
    return options._replace(note=note, guidance=guidance)


def _ask_about(problem: Problem) -> Answer:
    can_accept = bool(problem.preview and problem.preview.outcome)
    others = problem.remedies[1:] if can_accept else problem.remedies
    choices = {str(number): remedy for number, remedy in enumerate(others, 1)}
    tell("", problem.describe(Terms.FLAGS), *problem.details(Terms.FLAGS))
    for number, remedy in choices.items():
        tell(f"{number}. {remedy.meaning.cause(Terms.FLAGS).rstrip(':')}")
    keys = ["y", "r = yes and remember"] if can_accept else []
    question = f"Read it so? [{', '.join([*keys, *choices, 'c = change', 'n'])}] "
    while (answer := prompt(question)).lower() not in ("", "n", "no"):
        if can_accept and answer.lower() in ("y", "yes", "r"):
            return "remember" if answer.lower() == "r" else "accept"
        options = choices[answer].options if answer in choices else _as_options(answer)
        try:
            if options:
                return settings_of(options)
        except InputError as error:
            complain(error.found)
        tell(*_HOW_TO_CHANGE.splitlines())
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


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
    except UnicodeEncodeError:
        stream.write(text.encode(stream.encoding, "backslashreplace").decode(stream.encoding))


@contextmanager
def progress_bar(label: str, worth: int = 100) -> Iterator[Callable[[int, int], None]]:
    """A callback for steps done and steps in all. It draws from `worth` steps up, on a terminal."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and total >= worth and sys.stderr.isatty():
                bar = stack.enter_context(
                    typer.progressbar(length=total, label=label, file=sys.stderr)
                )
            if bar is not None and (done % max(total // 100, 1) == 0 or done == total):
                bar.update(done - bar.pos)

        yield advance


def open_file(path: Path) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            # Typer would run `start`, which is no program but a word of the shell's.
            os.startfile(path.resolve())
            return
        if typer.launch(str(path.resolve())) == 0:
            return
    note(Problem("not_opened", path=path))
