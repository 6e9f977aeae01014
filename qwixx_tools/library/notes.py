"""Notes for programs, which hear them as text."""

from collections.abc import Callable

from qwixx_tools.problems import Note, Terms

OnNote = Callable[[str], None]


def unheard(note: str) -> None:
    """For callers that do not want to hear how their input was taken."""


def as_text(on_note: OnNote) -> Note:
    return lambda note: on_note(note.describe(Terms.ARGUMENTS))
