"""Questions about a typed line. Nothing but a number answers one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qwixx_tools.cli import console
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.typed_lines import sheets_in_line
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import Game, Sheet, same_player
from qwixx_tools.text import listing, quote

_MEANINGS = {"counts": "counts of crosses", "points": "points", "numbers": "the boxes crossed"}


def choose(question: str, choices: Sequence[str], usual: int | None = 0) -> int:
    """Enter takes the `usual` one, if there is one. A line that was typed ahead is no answer."""
    numbers = [str(n) for n in range(1, len(choices) + 1)]
    console.tell(f"  {question}")
    for number, choice in zip(numbers, choices, strict=True):
        console.tell(f"    {number}  {choice}")
    hint = listing(numbers, "or") if usual is None else f"Enter for {usual + 1}"
    while (answer := console.read_line(f"  [{hint}] ")) not in numbers:
        if answer:
            console.tell(f"  {quote(answer)} was not counted. Type {listing(numbers, 'or')} first.")
        elif usual is not None:
            return usual
    return numbers.index(answer)


def sheet_meant(text: str, game: Game, options: ReadOptions) -> Sheet:
    """For a player of `game`. It asks where the line can be read in ways that differ."""
    sheets = sheets_in_line(_with_sign_settled(text), options)
    results = {kind: scored(sheet, game.rules) for kind, sheet in sheets.items()}
    kinds = [kind for kind in sheets if results[kind].legal] or list(sheets)[:1]
    choice = 0
    if len({results[kind].total for kind in kinds}) > 1:
        # People type one table's lines alike.
        kinds.sort(key=lambda kind: not game.sheets or game.sheets[-1].detail != kind)
        meanings = [f"{_MEANINGS[kind]}, for {results[kind].total}" for kind in kinds]
        choice = choose("What are these numbers?", meanings)
    return sheets[kinds[choice]]


def with_player_settled(sheet: Sheet, seated: Sequence[Sheet]) -> tuple[Sheet, bool]:
    """And whether it was said to be a correction, as "oops Tom" or "Tom should be" may be."""
    name = sheet.player or ""
    known = {same_player(other.player): other.player for other in seated if other.player}
    if same_player(name) in known or all(w.isalpha() and w[0].isupper() for w in name.split()):
        return sheet, False
    words = set(re.findall(r"\w+", same_player(name)))
    player = next((player for key, player in known.items() if set(key.split()) < words), None)
    if player and choose("What is this?", [f"a correction for {player}", "another player"]) == 0:
        return replace(sheet, player=player), True
    return sheet, False


def _with_sign_settled(text: str) -> str:
    """The dash in "Ann - 5" may be a minus, down to the -20 of four penalties."""
    if not (match := re.fullmatch(r"([^\d:]+?) [-–—] ([1-9]|1[0-9]|20)", text)):
        return text
    totals = [f"-{match[2]}", match[2]]
    return f"{match[1]} {totals[choose('Which total is this?', totals)]}"
