"""Shorthand that the tests share."""

import json
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from qwixx_tools import InputError, parse_games, read_games, score_game
from qwixx_tools.cli.app import app
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.jobs.choices import Reading
from qwixx_tools.reading.class_lists import read_list
from qwixx_tools.reading.sources import Content

ROOT = Path(__file__).parent.parent
EVERYTHING = str(ROOT / "tests/released/0.1.0/files/everything.toml")  # many special rules at once
COLORS = ("red", "yellow", "green", "blue")

RULEBOOK = """\
player: Ann
red: 2 3 6 8
yellow: 3 5 8
green: 11 10 8 7 6 3 2 lock
blue: 12 10 9 8 7 5 3
penalties: 2
"""


def triangle(crosses):
    return sum(range(crosses + 1))


def run(command, stdin=None):
    words = shlex.split(command) if isinstance(command, str) else command
    return CliRunner().invoke(app, words, input=stdin, catch_exceptions=False)


def report(command, stdin=None):
    return json.loads(run(f"{command} --format json", stdin).stdout)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def replaced(folder="."):
    """The latest of each file that was moved aside."""
    paths = sorted(Path(folder).glob(".qwixx-replaced/*/*"))
    return {path.name: path.read_bytes() for path in paths}


def game(text, **options):
    """The result of a transcript that holds one game."""
    (only,) = parse_games(text, **options)
    return score_game(only)


def table(*sheets, **options):
    """The result of a game whose sheets are each given as `red: 2 3; penalties: 1`."""
    lines = [f"player: P{n}\n" + text.replace("; ", "\n") for n, text in enumerate(sheets, 1)]
    return game("\n".join(lines), **options)


def sheet(text, **options):
    return table(text, **options).sheets[0]


def codes(result):
    return [finding.code for finding in result.findings]


def totals(path, **options):
    """Each game of a file as {player: total}."""
    results = map(score_game, read_games(path, **options))
    return [{sheet.name: sheet.total for sheet in result.sheets} for result in results]


def refusal(function, *arguments, **options):
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    return str(caught.value)


def questions(function, *arguments, **options):
    """The code of each reason to show a reading."""
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    found = caught.value.found
    assert found.preview
    return [one.values.get("problem", one).code for one in (found, *found.others)]


def options_of(note=lambda note: None, **arguments):
    return Reading(**arguments).read_options()._replace(note=note)


def read_players(path, **layout):
    options = options_of(**layout)
    return [seat.player for seat in read_list(Content.of(input_at(path), options), options)]
