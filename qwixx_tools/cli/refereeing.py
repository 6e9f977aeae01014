"""What the commands that read sheets share: every file is tried, and the worst sets the exit."""

import sys
from collections.abc import Iterable, Sequence
from typing import NoReturn

import typer

from qwixx_tools.cli import console
from qwixx_tools.errors import InputError
from qwixx_tools.formats.files import STDIN
from qwixx_tools.formats.reading.folders import files_in
from qwixx_tools.formats.reading.options import MOST_SHEETS, ReadOptions, too_many_sheets
from qwixx_tools.formats.reading.reader import one_game, read_file
from qwixx_tools.rules.referee import GameResult, score_game
from qwixx_tools.rules.sheet import Game


class Sitting:
    """One call's results, and whether any of its input was refused."""

    def __init__(self) -> None:
        self.results: list[GameResult] = []
        self.refused = False

    def read(self, files: Sequence[str], options: ReadOptions, together: bool = False) -> None:
        games: list[Game] = []
        sheets = 0
        for file in files:
            try:
                found = read_file(file, options)
            except InputError as problem:
                self.refuse(problem)
                continue
            games += found
            sheets += sum(len(game.sheets) for game in found)
            if sheets > MOST_SHEETS:
                raise too_many_sheets(None)
        self.score([one_game(games)] if together and games else games)

    def score(self, games: Iterable[Game]) -> None:
        for game in games:
            try:
                self.results.append(score_game(game))
            except InputError as problem:
                self.refuse(problem)

    def refuse(self, problem: InputError) -> None:
        console.complain(problem)
        self.refused = True

    def close(self, strict: bool) -> NoReturn:
        if self.refused:
            raise typer.Exit(console.BAD_INPUT)
        broken = any(r.all_findings if strict else not r.legal for r in self.results)
        raise typer.Exit(console.RULE_BROKEN if broken else 0)


def files_to_read(files: Sequence[str] | None, alternative: str = "") -> Sequence[str]:
    if files:
        return files_in(files, console.note)
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(f'Name a file, or "-" for standard input{alternative}.')
    return [STDIN]


def report(results: Sequence[GameResult], form: str) -> None:
    if form == "json":
        from qwixx_tools.formats.reports.json_report import json_report

        console.show_data(json_report(results))
    elif form == "csv":
        from qwixx_tools.formats.reports.csv_report import csv_report

        console.show_data(csv_report(results))
    else:
        from qwixx_tools.formats.reports.text_report import score_report

        console.show(score_report(results, console.terminal()))
