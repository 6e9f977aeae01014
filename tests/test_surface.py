"""What programs may rely on. Names may be added here, but none may go or change."""

import inspect
import os
import subprocess
import sys
from contextlib import suppress

import pytest
import typer

import qwixx_tools
from qwixx_tools.cli.app import app
from tests.helpers import RULEBOOK, run

GUIDANCE = "encoding columns ignore keep shape explain accept remember header range on_note"
READING = f"edition rules any_order cells dates {GUIDANCE}"
FUNCTIONS = {
    "advise": "game player * white colored opponents on_note on_progress",
    "explain": "finding lang",
    "load_edition": "name folder",
    "parse_games": f"text * {READING} on_note",
    "read_games": f"path * {READING} on_note",
    "scan": f"paths * players players_file edition rules one_game overlay save pdf {GUIDANCE}",
    "standings": f"results * by min_games best title output pdf {READING}",
    "score_game": "game",
    "score_sheet": "red yellow green blue * penalties side_rows player edition rules any_order",
    "simulate": "players * games seed edition rules on_note on_progress",
    "verdict": "result lang",
    "print_sheets": "output * sheets per_page paper edition seed rules theme lang players games"
    " title font back duplex side print_shop markers gap table_size dpi on_note on_progress",
    "print_handout": "kind output * paper edition rules theme lang seed level topic versions"
    " players players_file tallies group font"
    " on_note on_progress",
}
ATTRIBUTES = {
    "Advice": "white colored penalty expected_total win_chance cost is_best",
    "Turn": "sheet others",
    "Way": "white colored penalty skips locks crosses",
    "Edition": "name title summary unconfirmed",
    "Finding": "code severity row player file line",
    "Game": "name date rules sheets id event round table",
    "GameResult": "game sheets legal winners leaders ranking findings all_findings",
    "Printed": "files sheets pages per_page paper editions seating",
    "Standings": "leagues counted left_out warnings champions",
    "SheetResult": "name total marked_total legal findings penalty_points bonuses rows",
}

LAYOUT = "--encoding --columns --ignore --keep --shape --explain --accept --remember"
LAYOUT += " --header --range"
READS = f"--edition --rules --any-order --one-game --cells --dates {LAYOUT} --strict --format"
LOOK = "-o --output --paper --theme --lang --font"
PRINTS = f"{LOOK} --edition --rules --seed --players --players-file {LAYOUT} --open"
DICE = "--red --yellow --green --blue"
COMMANDS = {
    "print-sheets": f"{PRINTS} --sheets --per-page --games --title --back --duplex --side"
    " --print-shop --markers --no-markers --dpi --gap --table-size --after --seat-by --final --by",
    "validate": f"{READS} {DICE} --counts --penalties",
    "score": f"{READS} {DICE} --counts --penalties --pdf --save {LOOK}",
    "standings": f"{READS} --by --min-games --best --title --pdf {LOOK}"
    " --since --until --year --player --data",
    "editions": "--template --blank --example --format",
    "moves": f"--white {DICE} --closed --lucky --player --edition --rules --any-order"
    f" --advise --all --opponents {LAYOUT} --format",
    "handout": f"{PRINTS} --level --versions --topic --tallies --group",
    "scan": f"--players --players-file --edition --rules --one-game --overlay --save {LAYOUT}"
    f" --strict --format --pdf {LOOK}",
    "import": f"--data --undo --edition --rules --any-order --cells --dates {LAYOUT} --format",
    "simulate": "--players --games --seed --edition --rules -o --output",
    "serve": "--port --data --lan --new-link",
}


def test_the_public_names():
    assert sorted(qwixx_tools.__all__) == sorted([*FUNCTIONS, *ATTRIBUTES, "InputError"])
    assert issubclass(qwixx_tools.InputError, ValueError)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_arguments(name):
    parameters = inspect.signature(getattr(qwixx_tools, name)).parameters.values()
    positional, _, by_keyword = FUNCTIONS[name].partition("*")
    assert [p.name for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD] == positional.split()
    assert {p.name for p in parameters if p.kind == p.KEYWORD_ONLY} >= set(by_keyword.split())


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_attributes(name):
    kind = getattr(qwixx_tools, name)
    assert set(ATTRIBUTES[name].split()) <= {*dir(kind), *kind.__annotations__}


@pytest.mark.parametrize(
    ("function", "command"),
    [("print_sheets",) * 2, ("print_handout", "handout"), ("scan",) * 2, ("standings",) * 2],
)
def test_python_can_ask_what_the_command_line_can(function, command):
    options = COMMANDS[command.replace("_", "-")].replace("--", "").replace("-", "_").split()
    arguments = inspect.signature(getattr(qwixx_tools, function)).parameters
    assert set(options) - set(arguments) <= {"_o", "open", "no_markers", "format", "strict"}


def test_the_commands_and_their_options():
    commands = typer.main.get_command(app).commands
    options = {
        name: {o for p in command.params for o in (*p.opts, *p.secondary_opts) if o[0] == "-"}
        for name, command in commands.items()
    }
    assert options == {name: set(words.split()) for name, words in COMMANDS.items()}


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_each_help_ends_with_examples_of_real_options(name):
    examples = run(f"{name} --help").stdout.partition("Examples:\n")[2].splitlines()
    assert examples
    for line in examples:
        program, command, *words = line.split()
        assert program == "qwixx-tools"
        assert {word for word in words if word[0] == "-"} <= set(COMMANDS[command].split())


def test_the_version():
    assert run("--version").stdout == f"qwixx-tools {qwixx_tools.__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sco", "score"), ("score --one", "--one-game"), ("print-sheets --edition big", "big-points")],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"qwixx-tools {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = os.environ | words | {"_QWIXX_TOOLS_COMPLETE": "complete_bash"}
    command = [sys.executable, "-m", "qwixx_tools"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.stdout.split() == [offered]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_color_and_a_progress_bar():
    def on_terminal(arguments, typed=""):
        ours, theirs = os.openpty()
        command = [sys.executable, "-m", "qwixx_tools", *arguments.split()]
        environment = os.environ | {"TERM": "xterm"}
        streams = {"stdin": subprocess.PIPE, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen(command, env=environment, **streams) as process:
            os.close(theirs)
            process.stdin.write(typed.encode())
            process.stdin.close()
            shown = b""
            with open(ours, "rb", buffering=0) as screen, suppress(OSError):  # noqa: PTH123
                while chunk := screen.read(4096):
                    shown += chunk
        return shown

    assert b"\x1b[31;7m[2]" in on_terminal("score -", RULEBOOK)
    assert b"100%" in on_terminal("print-sheets --sheets 400")
