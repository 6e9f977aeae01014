"""Pasted text, read by a front end that cannot wait for an answer and so asks in rounds."""

from collections.abc import Mapping, Sequence

from qwixx_tools.jobs.choices import Answer, Guidance, ReadOptions, make_guidance
from qwixx_tools.jobs.names import players_of, typed_names
from qwixx_tools.league.seating import Seat
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.reading.sources import Content


def answering(answers: Sequence[Mapping[str, str]], accept: bool, note: Note) -> ReadOptions:
    """Replays the answers so far, each a few layout options. A plain text needs none of them.

    Until it is accepted, any other text raises its question, with the answers in its preview.
    """
    waiting = [setting for answer in answers for setting in make_guidance(answer).settings]

    def ask(problem: Problem) -> Answer:
        if waiting:
            settings = waiting.copy()
            waiting.clear()
            return settings
        if accept:
            return "accept"
        raise InputError(problem)

    return ReadOptions(note=note, guidance=Guidance(ask=ask))


def pasted_list(text: str, options: ReadOptions) -> list[Seat]:
    """One typed line is names between commas, as `--players` is. All else is a class list."""
    from qwixx_tools.reading.class_lists import read_list

    if not text.strip(",; \t\r\n"):
        return []
    if "\n" in text.strip() or "\t" in text.strip():
        return read_list(Content(text), options)
    return players_of(typed_names(text), None, options)
