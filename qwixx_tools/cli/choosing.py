"""Questions about a typed line. Nothing but a number answers one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from qwixx_tools.cli import console
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.open_book import sheet_in
from qwixx_tools.jobs.typed_lines import sheets_in_line
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.sheet import Game, Sheet, same_player
from qwixx_tools.text import listing, nearest, quote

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


def with_player_settled(sheet: Sheet, game: Game, known: Collection[str]) -> Sheet:
    """A new name may be a known one with a slip, or with words around it: "Tom got"."""
    name, names = sheet.player or "", {same_player(player): player for player in known}
    if not name or same_player(name) in names:
        return sheet
    words = set(re.findall(r"\w+", same_player(name)))
    has_other_words = not all(word[0].isupper() for word in name.split())
    within = (one for key, one in names.items() if has_other_words and set(key.split()) < words)
    absent = (one for one in known if not sheet_in(game.sheets, one))
    player = next(within, None) or nearest(name, absent, 0.65)
    if player and choose("Whose line is this?", [player, f"a new player, {name}"], None) == 0:
        return replace(sheet, player=player)
    return sheet


def _with_sign_settled(text: str) -> str:
    """The dash in "Ann - 5" may be a minus, down to the -20 of four penalties."""
    if not (match := re.fullmatch(r"([^\d:]+?) [-–—] ([1-9]|1[0-9]|20)", text)):
        return text
    totals = [f"-{match[2]}", match[2]]
    return f"{match[1]} {totals[choose('Which total is this?', totals)]}"
