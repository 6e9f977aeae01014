"""The rules for a first game, each as one sentence at the moment when it first matters."""

from collections.abc import Collection, Iterable, Iterator

from qwixx_tools.jobs.practicing import Asked
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.words.locales import Locale


def next_lesson(asked: Asked, told: Collection[str], say: Locale) -> tuple[str, str] | None:
    """Its name, and its sentence."""
    sheet, edition = asked.choices.sheet, asked.choices.sheet.edition
    changes = {f"change {n}": say.words(change.text) for n, change in enumerate(edition.changes)}
    for name in _lessons_for(asked, changes):
        if name not in told:
            return name, changes.get(name) or say(
                f"guide.{name}",
                needed=edition.crosses_before_lock(sheet.rules),
                locks=sheet.rules.locks_to_end,
                penalties=edition.penalties,
                points=edition.penalty_points,
            )
    return None


def _lessons_for(asked: Asked, changes: Iterable[str]) -> Iterator[str]:
    """The most pressing first. `changes` are the edition's own rules."""
    choices, sheet = asked.choices, asked.choices.sheet
    if asked.step == "white" and asked.offered:
        yield "white"
    if asked.step == "colored":
        yield "colored"
    if asked.is_penalty_to_pass:
        yield "penalty"
    if not choices.is_roller:
        yield "others"
    if any(move and move.locks for play in choices for move in play):
        yield "locking"
    if sheet.closed:
        yield "closed"
    yield from changes
    if asked.offered:
        yield "skipping"
    yield "points"
    if max(map(sheet.crosses_in, COLORS)) > 2:
        yield "last_number"
    yield "end"
