"""What a user says about a file's layout: as options, or in answer to a question."""

from collections.abc import Sequence

from qwixx_tools.api.choices import Guidance
from qwixx_tools.cli import console
from qwixx_tools.problems import Problem, Remedy, Terms


def guidance(
    columns: Sequence[str] | None,
    ignore: Sequence[str] | None,
    keep: Sequence[str] | None,
    shapes: Sequence[str] | None,
    explain: bool,
    form: str = "text",
) -> Guidance:
    # Data on standard output must stay data.
    show = console.show_line if form == "text" else console.tell
    return Guidance(
        tuple(columns or ()),
        tuple(ignore or ()),
        tuple(keep or ()),
        tuple(shapes or ()),
        show if explain else None,
        _choose if console.can_ask() else None,
    )


def _choose(problem: Problem) -> Remedy | None:
    console.tell(problem.describe(Terms.FLAGS))
    choices = {str(number): remedy for number, remedy in enumerate(problem.remedies, 1)}
    for number, (meaning, options) in choices.items():
        console.tell(f"  {number}. {meaning.cause(Terms.FLAGS)} ({Terms.FLAGS.options(options)})")
    while answer := console.prompt(f"Which is it? [{'/'.join(choices)}, Enter for none] "):
        if answer in choices:
            return choices[answer]
    return None
