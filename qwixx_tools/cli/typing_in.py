"""Bare `qwixx-tools score` on a terminal: a line a player, with each total shown at once."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from qwixx_tools.api.choices import ReadOptions
from qwixx_tools.api.logbook import Logbook
from qwixx_tools.api.typed_lines import sheets_in_line, starts_a_game
from qwixx_tools.cli import console
from qwixx_tools.problems import InputError
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Sheet, same_player
from qwixx_tools.text import counted, listing
from qwixx_tools.words.findings import explain

_HELP = """One line a player, then an empty line:
  Ann 4 3 8 7 2          the crosses in red, yellow, green and blue, locks included, and penalties
  Ann 70                 or just the total
  Ann: red 2 3 6, b 12   or the crossed numbers
To mend a slip, type that name's line again. "undo" takes back a line.
For another game, type "game"."""
_ENDS = ("", "done", "end", "quit", "exit")
_MEANINGS = {"counts": "counts of crosses", "points": "points", "numbers": "the boxes crossed"}


class _Line(NamedTuple):
    player: str
    sheet: Sheet
    starts_game: bool
    replaces: bool


def type_in_games(options: ReadOptions) -> list[Game]:
    for text in _HELP.splitlines():
        console.tell(text)
    rules = options.rules or Rules.OFFICIAL
    lines, starts_game = list[_Line](), True
    while (text := console.prompt("> ")).lower() not in _ENDS:
        if text.lower() == "undo":
            lines, starts_game = lines[: len(lines) - (not starts_game)], False
            now = [sheet.player or "?" for game in _games(lines)[-1:] for sheet in game.values()]
            console.tell(f"  Now: {', '.join(now) or 'nobody'}.")
        elif starts_a_game(text):
            starts_game = True
            console.tell(f"  Game {len(_games(lines)) + 1}.")
        else:
            try:
                lines = _with_sheet(lines, _sheet_meant(text, options, rules), starts_game, rules)
                starts_game = False
            except InputError as error:
                console.complain(error.found.at(None))
    return [Game(tuple(game.values()), rules, date=datetime.date.today()) for game in _games(lines)]


def _games(lines: Sequence[_Line]) -> list[dict[str, Sheet]]:
    games: list[dict[str, Sheet]] = []
    for line in lines:
        games += [{}] * (line.starts_game or not games)
        games[-1][line.player] = line.sheet
    return games


def _with_sheet(lines: list[_Line], sheet: Sheet, starts_game: bool, rules: Rules) -> list[_Line]:
    player = same_player(sheet.player or f"\0{len(lines)}")
    old = _games(lines)[-1].get(player) if lines and not starts_game else None
    # One name again mends a slip, but two in a row are more likely the next game.
    if old and lines[-1].replaces and lines[-1].player != player and _is_the_next_game():
        lines, old = [*lines[:-1], lines[-1]._replace(starts_game=True, replaces=False)], None
        console.tell(f"  Game {len(_games(lines))}. The one before stands as it was.")
    result = scored(sheet, rules)
    was = f" (replaces {scored(old, rules).total})" if old else ""
    console.tell(f"  {sheet.player or 'Total'}: {result.total}{was}")
    for finding in result.findings:
        console.tell(f"  {finding.severity}: {explain(replace(finding, player=None))}")
    return [*lines, _Line(player, sheet, starts_game, old is not None)]


def _is_the_next_game() -> bool:
    answer = console.prompt("  Are these two lines the start of another game? [Y/n] ")
    return not answer.lower().startswith("n")


def _sheet_meant(text: str, options: ReadOptions, rules: Rules) -> Sheet:
    """It asks where the line can be read in ways that give different totals."""
    sheets = sheets_in_line(text, options)
    results = {kind: scored(sheet, rules) for kind, sheet in sheets.items()}
    legal = [kind for kind in sheets if results[kind].legal] or list(sheets)[:1]
    if len({results[kind].total for kind in legal}) == 1:
        return sheets[legal[0]]
    choices = {str(n): kind for n, kind in enumerate(legal, 1)}
    shown = [f"({n}) {_MEANINGS[kind]}, for {results[kind].total}" for n, kind in choices.items()]
    question = f"  Are these {listing(shown, 'or')}? [Enter for 1] "
    while (answer := console.prompt(question) or "1") not in choices:
        console.tell(f"  Type {listing(choices, 'or')}.")
    return sheets[choices[answer]]


def offer_to_save(games: Sequence[Game], options: ReadOptions) -> None:
    what = "these games" if games[1:] else "this game"
    question = f"Add {what} to a file? [its name, or Enter for no] "
    while name := console.prompt(question):
        answer = "" if "." in name else name.lower().split()[0].rstrip(",!")
        if answer in ("n", "no", "nope"):
            return
        if answer in ("y", "yes", "ok"):
            name = console.prompt("Which file? [Enter for games.txt] ") or "games.txt"
        name += ".txt" * ("." not in name)
        try:
            Logbook(name, (), options).add(map(game_transcript, games), again=True)
        except InputError as error:
            console.complain(error.found)
        else:
            console.tell(f"Added {counted(len(games), 'game')}: {name}")
            return
