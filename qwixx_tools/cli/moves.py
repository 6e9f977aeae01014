"""qwixx-tools moves"""

import re
from typing import Annotated

import typer
from typer import Argument, Option

from qwixx_tools.cli import console, options
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.jobs.advising import last_game, situation
from qwixx_tools.jobs.choices import Reading
from qwixx_tools.play.moves import Roll
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import json_report
from qwixx_tools.reports.moves_report import advice_text, moves_json, moves_text
from qwixx_tools.reports.text_report import validation_report
from qwixx_tools.rules.basics import COLORS

EXAMPLES = """
    qwixx-tools moves ann.txt --white 4,1
    qwixx-tools moves ann.txt --white 4,1 --red 3 --yellow 2 --green 6 --blue 6
    qwixx-tools moves friday.txt --player Bo --white 6,6 --red 2 --closed green
    qwixx-tools moves friday.txt --player Ann --white 4,1 --advise
    qwixx-tools moves ann.txt --edition longo --white 7,1 --lucky 5,8
"""
GROUPS = {
    "Options": "--white --red --yellow --green --blue --closed --lucky --player",
    "Advice": "--advise --all --opponents",
    **options.IF_UNCLEAR,
    **options.FOR_SCRIPTS,
}

_Die = Annotated[int | None, Option(min=1, metavar="N", help="What this die shows.")]


@options.takes("given", Reading, **options.READING)
def command(
    given: Reading,
    file: Annotated[str, Argument(metavar="FILE", help="The sheet so far, as a transcript.")],
    white: Annotated[str, Option(metavar="N,N", help="What the two white dice show.")],
    red: _Die = None,
    yellow: _Die = None,
    green: _Die = None,
    blue: _Die = None,
    closed: Annotated[
        list[str] | None, Option(metavar="COLORS", help="Colors that others have locked.")
    ] = None,
    lucky: Annotated[
        str | None, Option(metavar="N,N", help="The lucky numbers printed on the sheet.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Whose sheet, if the file has several.")
    ] = None,
    advise: Annotated[bool, Option("--advise", help="Rank the ways to play this roll.")] = False,
    shows_all: Annotated[
        bool, Option("--all", help="With --advise, every play and not the best five.")
    ] = False,
    opponents: Annotated[
        int | None, Option(metavar="N", help="For advice on a lone sheet. 0 is solitaire.")
    ] = None,
    form: options.Format = "text",
) -> None:
    """Show what a sheet may cross on a roll, and with --advise what is best."""
    if opponents is not None and not advise:
        raise InputError(Problem("opponents_alone"))
    faces = zip(COLORS, (red, yellow, green, blue), strict=True)
    roll = Roll(_pair(white, "bad_white"), {color: face for color, face in faces if face})
    lucky_numbers = () if lucky is None else _pair(lucky, "bad_lucky")
    shut = re.findall(r"[^\s,;]+", " ".join(closed or ()))
    result = last_game(input_at(file), console.read_options(given, form))
    if not result.legal:
        if form == "json":
            console.show_data(json_report([result]))
        else:
            console.show(validation_report([result], console.terminal()))
        raise typer.Exit(console.RULE_BROKEN)

    now = situation(result, player, roll, shut, lucky_numbers, console.note)
    with console.progress_bar("Solving") as advance:
        ranked = now.advice(opponents, console.note, advance) if advise else None
    if form == "json":
        console.show_data([moves_json(now.sheet, roll, now.is_over, ranked)])
    elif ranked:
        rivals = [other.name for other in now.others]
        lines = advice_text(ranked, now.name, rivals, opponents == 0, shows_all)
        console.show(f"{line}\n" for line in lines)
    else:
        console.show(f"{line}\n" for line in moves_text(now.sheet, roll, now.is_over))


def _pair(text: str, if_not: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9]{1,2})[\s,;+/]+([0-9]{1,2})\s*", text)):
        raise InputError(Problem(if_not, text=text))
    return int(match[1]), int(match[2])
