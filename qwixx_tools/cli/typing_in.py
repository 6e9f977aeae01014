"""Bare `qwixx-tools score` on a terminal: a line a player, with each total shown at once."""

import datetime
import re
from collections.abc import Iterator, Sequence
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
from qwixx_tools.text import counted, listing, quote
from qwixx_tools.words.findings import explain

_HELP = """One line a player, then an empty line:
  Ann 4 3 8 7 2          the crosses in red, yellow, green and blue, locks included, and penalties
  Ann 70                 or just the total
  Ann: red 2 3 6, b 12   or the crossed numbers
To mend a slip, type that name's line again. For another game, type "game".
"undo" takes back the last line, and "undo Ann" takes Ann out."""
_ENDS = ("", "done", "end", "quit", "exit")
_MEANINGS = {"counts": "counts of crosses", "points": "points", "numbers": "the boxes crossed"}


class _Line(NamedTuple):
    player: str
    sheet: Sheet | None  # None takes the player out
    starts_game: bool = False
    replaces: bool = False


def type_in_games(options: ReadOptions) -> Iterator[list[Game]]:
    """The games to report, and again if a line at the question about saving has changed them."""
    for text in _HELP.splitlines():
        console.tell(text)
    rules, lines = options.rules or Rules.OFFICIAL, list[_Line]()
    first = _next_line(lines)
    while first:
        lines = _typed(first, lines, options, rules)
        seated = filter(None, _games(lines))
        games = [Game(tuple(game.values()), rules, date=datetime.date.today()) for game in seated]
        if not games:
            return
        yield games
        first = _offer_to_save(games, options)


def _typed(text: str, lines: list[_Line], options: ReadOptions, rules: Rules) -> list[_Line]:
    starts_game = not lines
    while text.lower() not in _ENDS:
        word, _, name = text.partition(" ")
        if word.lower() == "undo":
            kept = lines[: len(lines) - (not starts_game)]
            lines, starts_game = [*lines, _Line(same_player(name), None)] if name else kept, False
            now = [sheet.player or "?" for game in _games(lines)[-1:] for sheet in game.values()]
            console.tell(f"  Now: {', '.join(now) or 'nobody'}.")
        elif starts_a_game(text):
            starts_game = True
            console.tell(f"  Game {len(_games(lines)) + 1}.")
        else:
            try:
                seated = [] if starts_game or not lines else list(_games(lines)[-1].values())
                sheet = _whose(_sheet_meant(text, seated, options, rules), seated)
                lines = _with_sheet(lines, sheet, starts_game, rules)
                starts_game = False
            except InputError as error:
                console.complain(error.found.at(None))
        text = _next_line(lines)
    return lines


def _next_line(lines: Sequence[_Line]) -> str:
    """Ctrl-C ends the typing, but what was typed is still scored and offered for saving."""
    try:
        return console.prompt("> ")
    except KeyboardInterrupt:
        if not lines:
            raise
        return ""


def _games(lines: Sequence[_Line]) -> list[dict[str, Sheet]]:
    games: list[dict[str, Sheet]] = []
    for line in lines:
        games += [{}] * (line.starts_game or not games)
        if line.sheet:
            games[-1][line.player] = line.sheet
        else:
            games[-1].pop(line.player, None)
    return games


def _with_sheet(lines: list[_Line], sheet: Sheet, starts_game: bool, rules: Rules) -> list[_Line]:
    player = same_player(sheet.player or f"\0{len(lines)}")
    old = _games(lines)[-1].get(player) if lines and not starts_game else None
    # One name again mends a slip, but two in a row are more likely the next game.
    if old and (last := lines[-1]).replaces and last.sheet and last.player != player:
        starts = [f"a new game that starts with {s.player}'s line" for s in (last.sheet, sheet)]
        choice = _choose("Is this", [*starts, "two corrections"])
        if choice == 0:
            lines = [*lines[:-1], last._replace(starts_game=True, replaces=False)]
        old, starts_game = old if choice == 2 else None, choice == 1
    result = scored(sheet, rules)
    was = f" (replaces {scored(old, rules).total})" if old else ""
    console.tell(f"  {sheet.player or 'Total'}: {result.total}{was}")
    if old and not any(line.replaces for line in lines):
        console.tell('  If that was another game, type "undo" and then "game".')
    for finding in result.findings:
        console.tell(f"  {finding.severity}: {explain(replace(finding, player=None))}")
    return [*lines, _Line(player, sheet, starts_game, old is not None)]


def _choose(opening: str, choices: Sequence[str]) -> int:
    """Nothing else will do for an answer, or a line that was typed ahead would vanish into it."""
    numbers = [str(n) for n in range(1, len(choices) + 1)]
    shown = listing((f"({n}) {choice}" for n, choice in zip(numbers, choices, strict=True)), "or")
    while (answer := console.prompt(f"  {opening} {shown}? [Enter for 1] ") or "1") not in numbers:
        console.tell(f"  {quote(answer)} was not counted. Type {listing(numbers, 'or')} first.")
    return numbers.index(answer)


def _whose(sheet: Sheet, seated: Sequence[Sheet]) -> Sheet:
    """In "oops Tom" or "Tom should be", words that are no name stand beside one that is known."""
    name = sheet.player or ""
    known = {same_player(other.player): other.player for other in seated if other.player}
    if same_player(name) in known or all(w.isalpha() and w[0].isupper() for w in name.split()):
        return sheet
    words = set(re.findall(r"\w+", same_player(name)))
    player = next((player for key, player in known.items() if set(key.split()) < words), None)
    if player and _choose("Is this", [f"a correction for {player}", "another player"]) == 0:
        return replace(sheet, player=player)
    return sheet


def _sheet_meant(text: str, seated: Sequence[Sheet], options: ReadOptions, rules: Rules) -> Sheet:
    """It asks where the line can be read in ways that give different totals."""
    sheets = sheets_in_line(text, options)
    results = {kind: scored(sheet, rules) for kind, sheet in sheets.items()}
    legal = [kind for kind in sheets if results[kind].legal] or list(sheets)[:1]
    if len({results[kind].total for kind in legal}) == 1:
        return sheets[legal[0]]
    legal.sort(key=lambda kind: not any(other.detail == kind for other in seated[-1:]))
    choices = [f"{_MEANINGS[kind]}, for {results[kind].total}" for kind in legal]
    return sheets[legal[_choose("Are these", choices)]]


def _offer_to_save(games: Sequence[Game], options: ReadOptions) -> str:
    """The ranking shows up slips, so the answer may be one more line. That is returned."""
    what = "these games" if games[1:] else "this game"
    while name := console.prompt(f"Add {what} to a file? [its name, or Enter for no] "):
        answer = "" if "." in name else name.lower().split()[0].rstrip(",!")
        if answer in ("n", "no", "nope"):
            break
        if answer == "undo" or starts_a_game(name) or _is_a_players_line(name, games[-1]):
            return name
        if answer in ("y", "yes", "ok"):
            name = console.prompt("Which file? [Enter for games.txt] ") or "games.txt"
        name += ".txt" * ("." not in name)
        try:
            Logbook(name, (), options).add(map(game_transcript, games), again=True)
        except InputError as error:
            console.complain(error.found)
        else:
            console.tell(f"Added {counted(len(games), 'game')}: {name}")
            break
    return ""


def _is_a_players_line(text: str, game: Game) -> bool:
    """Where "Friday 12" is a file, "Tom 61" mends Tom's total and "Di 4 3 8 7" adds a player."""
    match = re.fullmatch(r"([^\d:.]+):?(\s[^.]*[0-9][^.]*)", text)
    players = {same_player(sheet.player or "") for sheet in game.sheets}
    return bool(match and (same_player(match[1]) in players or match[2].split()[3:]))
