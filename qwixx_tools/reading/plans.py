"""A plan is one way to read a file. It gives every line or filled cell a role."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from qwixx_tools.problems import Problem, Remedy, sentence
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.editions_named import edition_in_title
from qwixx_tools.reading.options import ReadOptions
from qwixx_tools.text import listing, quote

Role = Literal["header", "name", "score", "setting", "title", "sum of others", "unused", "ignored"]

_MOST_NAMED = 8


class Part(NamedTuple):
    """A cell, a line, a column or a worksheet, and what it is taken for."""

    place: str
    text: str
    role: Role
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.place} {quote(self.text)}" if self.text else self.place


@dataclass
class Plan:
    games: list[Draft] = field(default_factory=list)
    head: Draft = field(default_factory=Draft)
    left_out: list[Part] = field(default_factory=list)
    is_inferred: bool = False  # no keys said who played in which game
    asks_for_counts: bool = False  # it is a form of ours
    has_unkeyed_rows: bool = False  # as in "Ann 4 3 8 7 2", which nobody writes for four boxes
    has_packed_cells: bool = False  # each with a name and its total
    # These list all the parts, which only --explain needs.
    listers: list[Callable[[], Iterable[Part]]] = field(default_factory=list)

    def doubt(self, problem: Problem) -> None:
        for game in self.games:
            game.doubts += (problem,)


def remedy(meaning: str = "", /, **options: str) -> Remedy:
    """A question shows the `meaning` of each remedy. A doubt only lists their options."""
    return Remedy(sentence(meaning), options)


def doubt_about(place: str, item: str, taken_for: str | None) -> Problem:
    """Whether a line or a column counts. `item` is how an option names it."""
    doubt = (
        Problem("doubt_kept", place=place, what=taken_for)
        if taken_for
        else Problem("doubt_dropped", place=place)
    )
    return doubt.offering([remedy(keep=item), remedy(ignore=item)])


def doubt_edition_in(titles: Iterable[str], plan: Plan, options: ReadOptions) -> None:
    """A title is no setting, but rows that are read as the wrong edition may score wrongly."""
    if options.edition or plan.head.values.get("edition"):
        return
    for title in titles:
        if name := edition_in_title(title):
            remedies = [remedy(edition=edition) for edition in (name, "classic")]
            doubt = Problem("doubt_edition", title=title).offering(remedies)
            for game in plan.games:
                if not any(part.values.get("edition") for part in (game, *game.sheets)):
                    game.doubts += (doubt,)
            return


def account_for(plan: Plan, file: str | None, options: ReadOptions) -> None:
    """The one place that says what a reading leaves out."""
    by_reason: dict[tuple[Role, str], list[Part]] = {}
    for part in plan.left_out:
        by_reason.setdefault((part.role, part.detail), []).append(part)
    for (role, detail), parts in by_reason.items():
        more = [f"{len(parts) - _MOST_NAMED:,} more"] if parts[_MOST_NAMED:] else []
        named, why = (
            listing([*parts[:_MOST_NAMED], *more]),
            f"{role} ({detail})" if detail and role != "unused" else detail or role,
        )
        options.note(Problem("passed_over", parts=named, why=why).at(file))
    if options.explain:
        options.explain(f"How {file or 'the text'} was read:")
        for lister in plan.listers:
            for part in lister():
                options.explain(f"  {part}: {part.role}{f' ({part.detail})' * bool(part.detail)}")
