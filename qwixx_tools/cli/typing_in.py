"""Bare `qwixx-tools score` on a terminal: a line a player, with each total shown at once."""

import datetime
from dataclasses import replace

from qwixx_tools.api.choices import ReadOptions
from qwixx_tools.api.logbook import Logbook
from qwixx_tools.api.scoring import sheet_in_line
from qwixx_tools.cli import console
from qwixx_tools.problems import InputError
from qwixx_tools.reports.transcripts import game_transcript
from qwixx_tools.rules.referee import scored
from qwixx_tools.rules.ruleset import Rules
from qwixx_tools.rules.sheet import Game, Sheet, same_player
from qwixx_tools.words.findings import explain

_HELP = """One line a player, then an empty line:
  Ann 4 3 8 7 2          the crosses in red, yellow, green and blue, locks included, and penalties
  Ann 70                 or just the total
  Ann: red 2 3 6, b 12   or the crossed numbers
To mend a slip, type that name's line again. "undo" takes back the last line."""


def type_in_game(options: ReadOptions) -> Game | None:
    for line in _HELP.splitlines():
        console.tell(line)
    rules = options.rules or Rules.OFFICIAL
    history: list[dict[str, Sheet]] = [{}]
    while line := console.prompt("> "):
        if line.lower() == "undo":
            history = history[:-1] or [{}]
            console.tell(
                f"  Now: {', '.join(s.player or '?' for s in history[-1].values()) or 'nobody'}."
            )
            continue
        try:
            sheet = sheet_in_line(line, options)
            result = scored(sheet, rules)
        except InputError as error:
            console.complain(error.found.at(None))
            continue
        key = same_player(sheet.player or f"\0{len(history)}")
        was = f" (replaces {scored(old, rules).total})" if (old := history[-1].get(key)) else ""
        console.tell(f"  {sheet.player or 'Total'}: {result.total}{was}")
        for finding in result.findings:
            console.tell(f"  {finding.severity}: {explain(replace(finding, player=None))}")
        history.append(history[-1] | {key: sheet})
    sheets = tuple(history[-1].values())
    return Game(sheets, rules, date=datetime.date.today()) if sheets else None


def offer_to_save(game: Game, options: ReadOptions) -> None:
    while name := console.prompt("Add this game to a file? [its name, or Enter for no] "):
        answer = "" if "." in name else name.lower().split()[0].rstrip(",!")
        if answer in ("n", "no", "nope"):
            return
        if answer in ("y", "yes", "ok"):
            continue
        name += ".txt" * ("." not in name)
        try:
            Logbook(name, (), options).add([game_transcript(game)], again=True)
        except InputError as error:
            console.complain(error.found)
        else:
            console.tell(f"Added 1 game: {name}")
            return
