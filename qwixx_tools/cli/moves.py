"""qwixx-tools moves"""

import re
from typing import Annotated

import typer
from typer import Argument, Option

from qwixx_tools.api.scoring import read_options
from qwixx_tools.cli import console, options
from qwixx_tools.errors import InputError, listing, quote, unknown
from qwixx_tools.formats.reading.reader import read_file
from qwixx_tools.formats.reading.vocabulary import key_of
from qwixx_tools.formats.reports.moves_report import moves_json, moves_text
from qwixx_tools.formats.reports.text_report import validation_report
from qwixx_tools.rules.edition import COLORS
from qwixx_tools.rules.moves import Hand, Roll, check_playable
from qwixx_tools.rules.referee import GameResult, SheetResult, score_game
from qwixx_tools.rules.sheet import same_player

EXAMPLES = """
    qwixx-tools moves ann.txt --white 4,1
    qwixx-tools moves ann.txt --white 4,1 --red 3 --yellow 2 --green 6 --blue 6
    qwixx-tools moves friday.txt --player Bo --white 6,6 --red 2 --closed green
"""

_Die = Annotated[int | None, Option(min=1, max=6, metavar="N", help="What this die shows.")]


def command(
    file: Annotated[str, Argument(metavar="FILE", help="The sheet so far, as a transcript.")],
    white: Annotated[str, Option(metavar="N,N", help="What the two white dice show.")],
    red: _Die = None,
    yellow: _Die = None,
    green: _Die = None,
    blue: _Die = None,
    closed: Annotated[
        list[str] | None, Option(metavar="COLORS", help="Colors that others have locked.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Whose sheet, if the file has several.")
    ] = None,
    edition: options.ReadEdition = None,
    rules: options.ReadRules = None,
    any_order: options.AnyOrder = False,
    encoding: options.Encoding = None,
    form: options.Format = "text",
) -> None:
    """Show what a sheet may cross on a roll, and why not the rest."""
    faces = zip(COLORS, (red, yellow, green, blue), strict=True)
    roll = Roll(_white_dice(white), {color: face for color, face in faces if face})
    shut = _colors(closed or [])
    reading = read_options(edition, rules, any_order, encoding=encoding, note=console.note)
    *earlier, game = read_file(file, reading)
    if earlier:
        console.note(f"{file}: took the last of its games.")
    result = score_game(game)
    sheet = _sheet_of(result, player)
    check_playable(sheet.sheet.edition)
    if not result.legal:
        _show_findings(result, form)
        raise typer.Exit(console.RULE_BROKEN)
    if sheet.sheet.detail != "boxes":
        raise InputError("Moves depend on where the crosses are. List each row's numbers.", file)

    shut |= {color for other in result.sheets for color in COLORS if other.rows[color].locked}
    rows = {color: sheet.rows[color].marked or () for color in COLORS}
    # Anyone's last penalty ends the game for all.
    penalties = max(other.penalties or 0 for other in game.sheets)
    hand = Hand(sheet.sheet.edition, game.rules, rows, frozenset(), penalties)
    if form == "json":
        console.show_data([moves_json(hand, roll, shut)])
    else:
        console.show(f"{line}\n" for line in moves_text(hand, roll, shut))


def _white_dice(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([1-6])[\s,;+]+([1-6])\s*", text)):
        raise InputError(f"--white takes two dice from 1 to 6, such as 4,1, not {quote(text)}.")
    return int(match[1]), int(match[2])


def _colors(texts: list[str]) -> set[str]:
    colors = set()
    for word in re.findall(r"[^\s,;]+", " ".join(texts)):
        key = key_of(word)
        if not key or key.name not in COLORS:
            raise InputError(unknown("color", word, COLORS))
        colors.add(key.name)
    return colors


def _sheet_of(result: GameResult, player: str | None) -> SheetResult:
    sheets = [s for s in result.sheets if not player or same_player(s.name) == same_player(player)]
    if len(sheets) != 1:
        names = listing((sheet.name for sheet in result.sheets[:10]), "or")
        raise InputError(f"Say whose sheet it is with --player: {names}.")
    return sheets[0]


def _show_findings(result: GameResult, form: str) -> None:
    if form == "json":
        from qwixx_tools.formats.reports.json_report import json_report

        console.show_data(json_report([result]))
    else:
        console.show(validation_report([result], console.terminal()))
