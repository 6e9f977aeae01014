"""Bare `qwixx-tools score` on a terminal: a line a player, with each total shown at once."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from qwixx_tools.cli import console
from qwixx_tools.desktop.book import BookFile
from qwixx_tools.desktop.writing import Writer
from qwixx_tools.files import is_file
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.typed_lines import sheets_in_line, starts_a_game
from qwixx_tools.problems import InputError
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Sheet, same_player
from qwixx_tools.text import counted, listing, quote
from qwixx_tools.words.findings import explain

_HELP = """One line a player, then an empty line:
  Ann 4 3 8 7 2          the crosses in red, yellow, green and blue, locks included, and penalties
  Ann 70                 or just the total
  Ann: red 2 3 6, b 12   or the crossed numbers
To mend a slip, type that name's line again. "game" starts the next game, and "game 1" goes back.
"undo" takes back the last line, and "undo Ann" takes Ann out."""
_ENDS = ("", "done", "end", "quit", "exit")
_MEANINGS = {"counts": "counts of crosses", "points": "points", "numbers": "the boxes crossed"}


class _Line(NamedTuple):
    game: int
    player: str = ""  # none where the line only turns to this game
    sheet: Sheet | None = None  # None takes the player out
    may_start_game: bool = False  # it replaced a sheet that broke no rule


def type_in_games(options: ReadOptions) -> Iterator[list[Game]]:
    """The games to report, and again if a line at the question about saving has changed them."""
    for text in _HELP.splitlines():
        console.tell(text)
    rules, lines = options.rules or Rules.OFFICIAL, list[_Line]()
    first = _next_line(lines)
    while first:
        lines = _settled(_typed(first, lines, options, rules))
        games = {
            number: Game(tuple(sheets.values()), rules, date=datetime.date.today())
            for number, sheets in _games(lines).items()
        }
        if not games:
            return
        # A file gets no numbers, as it may have a game 1 of that day already.
        yield [replace(g, name=f"Game {n}" if len(games) > 1 else None) for n, g in games.items()]
        first = _offer_to_save(list(games.values()), options)


def _typed(text: str, lines: list[_Line], options: ReadOptions, rules: Rules) -> list[_Line]:
    while text.lower() not in _ENDS:
        word, _, name = text.partition(" ")
        if word.lower() == "undo" and name and same_player(name) not in _seated(lines):
            console.tell(f"  Nothing changed: {quote(name)} is not in game {_current(lines)}.")
        elif word.lower() == "undo":
            lines = [*lines, _Line(_current(lines), same_player(name))] if name else lines[:-1]
            console.tell(f"  Game {_current(lines)} now: {_totals(lines, rules) or 'nobody'}.")
        elif starts_a_game(text):
            number = re.sub("[^0-9]", "", text)
            lines = [*lines, _Line(int(number) if number else _next_game(lines))]
            totals = _totals(lines, rules)
            console.tell(f"  Game {_current(lines)}{f' again: {totals}' * bool(totals)}.")
        else:
            try:
                seated = list(_seated(lines).values())
                sheet = _whose(_sheet_meant(_signed(text), seated, options, rules), seated)
                lines = _with_sheet(lines, sheet, rules)
            except InputError as error:
                console.complain(error.found.at(None))
        text = _next_line(lines)
    return lines


def _settled(lines: list[_Line]) -> list[_Line]:
    """Once the ranking has shown a correction it is one, and a game with no line is none."""
    while lines and not lines[-1].player:
        lines = lines[:-1]
    return [line._replace(may_start_game=False) for line in lines]


def _next_line(lines: Sequence[_Line]) -> str:
    """Ctrl-C ends the typing, but what was typed is still scored and offered for saving."""
    try:
        return console.prompt("> ")
    except KeyboardInterrupt:
        if not lines:
            raise
        return ""


def _games(lines: Sequence[_Line]) -> dict[int, dict[str, Sheet]]:
    games: dict[int, dict[str, Sheet]] = {}
    for line in lines:
        sheets = games.setdefault(line.game, {})
        if line.sheet:
            sheets[line.player] = line.sheet
        else:
            sheets.pop(line.player, None)
    return {number: games[number] for number in sorted(games) if games[number]}


def _current(lines: Sequence[_Line]) -> int:
    return lines[-1].game if lines else 1


def _next_game(lines: Sequence[_Line]) -> int:
    return max(_games(lines), default=0) + 1


def _seated(lines: Sequence[_Line]) -> dict[str, Sheet]:
    return _games(lines).get(_current(lines), {})


def _totals(lines: Sequence[_Line], rules: Rules) -> str:
    sheets = _seated(lines).values()
    return ", ".join(f"{sheet.player or '?'} {scored(sheet, rules).total}" for sheet in sheets)


def _with_sheet(lines: list[_Line], sheet: Sheet, rules: Rules) -> list[_Line]:
    player = same_player(sheet.player or f"\0{len(lines)}")
    # One name again mends a slip, but two in a row are more likely the next game.
    if (old := _seated(lines).get(player)) and lines[-1].player != player:
        lines = _parted(lines, sheet, mends_an_error=not scored(old, rules).legal)
    old, game, result = _seated(lines).get(player), _current(lines), scored(sheet, rules)
    place = f" in game {game}" * (len(_games(lines)) > 1)
    was = f" (replaces {scored(old, rules).total}{place})" if old else ""
    kind = ", from the rows' points" * (sheet.detail == "points")
    console.tell(f"  {sheet.player or 'Total'}: {result.total}{was}{kind}")
    may_start_game = bool(old and scored(old, rules).legal) and game + 1 == _next_game(lines)
    if may_start_game and not any(line.may_start_game for line in lines):
        console.tell('  If that was another game, type "undo" and then "game".')
    for finding in result.findings:
        console.tell(f"  {finding.severity}: {explain(replace(finding, player=None))}")
    return [*lines, _Line(game, player, sheet, may_start_game)]


def _parted(lines: list[_Line], sheet: Sheet, mends_an_error: bool) -> list[_Line]:
    """With the start of the next game, if the user says that it was left out."""
    last, game = lines[-1], _next_game(lines)
    if not (last.may_start_game and last.sheet):
        return lines
    starts = [f"a new game that starts with {s.player}'s line" for s in (last.sheet, sheet)]
    choice = _choose("Is this", [*starts, "two corrections"], usual=3 if mends_an_error else 1)
    if choice == len(starts):
        return lines
    console.tell(f"  Game {game}.")
    if choice == 0:
        return [*lines[:-1], _Line(game, last.player, last.sheet)]
    return [*lines, _Line(game)]


def _choose(opening: str, choices: Sequence[str], usual: int = 1) -> int:
    """Nothing else will do for an answer, or a line that was typed ahead would vanish into it."""
    numbers = [str(n) for n in range(1, len(choices) + 1)]
    shown = listing((f"({n}) {choice}" for n, choice in zip(numbers, choices, strict=True)), "or")
    question = f"  {opening} {shown}? [Enter for {usual}] "
    while (answer := console.prompt(question) or str(usual)) not in numbers:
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


def _signed(text: str) -> str:
    """The dash in "Ann - 5" may be a minus, down to the -20 of four penalties."""
    if not (match := re.fullmatch(r"([^\d:]+?) [-–—] ([1-9]|1[0-9]|20)", text)):
        return text
    totals = [f"-{match[2]}", match[2]]
    return f"{match[1]} {totals[_choose('Is this', totals)]}"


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
    while name := _file_for(len(games)):
        answer = "" if "." in name else name.lower().split()[0].rstrip(",!")
        if answer in ("n", "no", "nope"):
            break
        if answer == "undo" or starts_a_game(name) or _is_a_players_line(name, games):
            return name
        if answer in ("y", "yes", "ok"):
            name = console.prompt("Which file? [Enter for games.txt] ") or "games.txt"
        name += ".txt" * ("." not in name)
        try:
            BookFile(name, Writer((), console.note), options).add(games, again=True)
        except InputError as error:
            console.complain(error.found)
        else:
            console.tell(f"Added {counted(len(games), 'game')}: {name}")
            break
    return ""


def _file_for(games: int) -> str:
    """Enter has just ended the typing, and one too many must not cost a whole evening."""
    what = "this game" if games == 1 else "these games"
    name = console.prompt(f"Add {what} to a file? [its name, or Enter for no] ")
    if name or games == 1:
        return name
    return console.prompt(f"Keep none of the {games} games? [a file's name, or Enter for none] ")


def _is_a_players_line(text: str, games: Sequence[Game]) -> bool:
    """As "Di 4 3 8 7" is, and "Tom 61" if Tom plays. "Friday 12" looks just like "Gran 90"."""
    if not (match := re.fullmatch(r"([^\d:.]+):?(\s[^.]*[0-9][^.]*)", text)):
        return False
    players = {same_player(sheet.player or "") for game in games for sheet in game.sheets}
    if same_player(match[1]) in players or match[2].split()[3:]:
        return True
    if is_file(file := f"{text}.txt") or not re.fullmatch(r"-?[0-9]{1,3}", match[2].strip()):
        return False
    return _choose("Is this", ["another player", f"the file {quote(file)}"]) == 0
