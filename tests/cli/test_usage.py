import re

import pytest

from qwixx_tools.cli.app import COMMANDS
from tests.helpers import run, write


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("handout worksheet --level 1,2,3", '--level takes one whole number, not "1,2,3".'),
        ("handout unti", 'Unknown kind "unti". Did you mean "unit"?'),
        ("handout", "Say which one: rules, teach,"),
        ("print-sheets --gap wide", "--gap takes a number such as 2.5"),
        ("print-sheets --side left", 'of --side "left". Choose from both, fronts or backs.'),
        ("moves a.txt --white 1,1 --red 0", "--red must be at least 1, not 0."),
        ("serve --port 70000", "--port must be at most 65535"),
    ],
)
def test_a_wrong_value_is_told_in_plain_words(command, words):
    result = run(command)
    assert (result.exit_code, words in result.stderr, result.stderr.count("\n")) == (2, True, 1)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_no_python_and_no_long_list(command):
    text = run(f"{command} --help").stdout
    assert not re.search(r"<\w|\[str\]|None", text)
    sections = text.split("Examples:")[0].split("\n\n")
    assert max(len(re.findall(r"(?m)^  -", section)) for section in sections) <= 13


def test_the_everyday_options_come_first():
    flags = re.findall(r"(?m)^  (-[-\w]+)", run("print-sheets --help").stdout.split("Messages")[0])
    assert (flags[:3], flags[-1]) == (["--sheets", "--players", "--games"], "--explain")


def test_a_file_after_a_handouts_name_is_the_one_to_read():
    write("rolls.csv", "group,2,3,4,5,6,7,8,9,10,11,12\nOwls,0,3,2,5,4,5,7,3,4,1,2\n")
    assert "Owls (36)" in run("handout tallies rolls.csv").stderr
    assert "put -o before" in run("handout tallies out.pdf --tallies rolls.csv").stderr
