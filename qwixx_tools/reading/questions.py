"""Refusals that options can settle. Each remedy is tried out before it is offered."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from qwixx_tools.problems import InputError, Problem, Remedy, ignore_note
from qwixx_tools.reading.options import ReadOptions

_T = TypeVar("_T")
_MOST_OFFERED = 3
_DEEPEST = 3  # one answer may bring up the next question


def read_or_ask(
    read: Callable[[ReadOptions], _T], outcome: Callable[[_T], str | None], options: ReadOptions
) -> _T:
    """`outcome` says in a few words what a reading comes to, or None if that is nonsense."""
    try:
        return read(options)
    except InputError as error:
        if not error.found.remedies:
            raise
        problem = error.found
    quiet = options._replace(note=ignore_note, explain=None)
    tried = (next(_tried(r, read, outcome, quiet, _DEEPEST), None) for r in problem.remedies)
    problem = problem.offering(islice(filter(None, tried), _MOST_OFFERED))
    if problem.remedies and options.choose and (chosen := options.choose(problem)):
        return read(options.adding(chosen.options))
    raise InputError(problem)


def _tried(
    remedy: Remedy,
    read: Callable[[ReadOptions], _T],
    outcome: Callable[[_T], str | None],
    options: ReadOptions,
    depth: int,
) -> Iterator[Remedy]:
    try:
        result = outcome(read(options.adding(remedy.options)))
    except InputError as error:
        for further in error.found.remedies if depth else ():
            yield from _tried(_both(remedy, further), read, outcome, options, depth - 1)
        return
    if result:
        yield Remedy(Problem("would_give", meaning=remedy.meaning, result=result), remedy.options)


def _both(one: Remedy, other: Remedy) -> Remedy:
    options = dict(one.options)
    for name, value in other.options.items():
        is_list = name in ("columns", "ignore", "keep") and name in options
        options[name] = f"{options[name]},{value}" if is_list else value
    return Remedy(Problem("both_meanings", one=one.meaning, other=other.meaning), options)
