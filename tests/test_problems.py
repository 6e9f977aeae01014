"""A problem is a code with values, which each front end words in its own terms."""

import ast
import pickle
from string import Formatter

import pytest

from qwixx_tools import InputError, bundled, explain, parse_games, print_sheets, score_sheet
from qwixx_tools.problems import Problem, Terms
from tests.helpers import ROOT, refusal, run

PHRASES = bundled.toml_of("problems.toml")
ON_THE_PAGE = bundled.toml_of("web", "en.toml")["problems"]
NODES = [
    node
    for file in (ROOT / "qwixx_tools").rglob("*.py")
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
]


def fields(phrase):
    texts = [phrase] if isinstance(phrase, str) else phrase.values()
    return {field for text in texts for _, field, _, _ in Formatter().parse(text) if field}


def test_every_problem_has_words_that_its_values_fill():
    for node in NODES:
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Problem":
            given = {keyword.arg for keyword in node.keywords}
            if isinstance(code := getattr(node.args[0], "value", None), str):
                phrases = [table[code] for table in (PHRASES, ON_THE_PAGE) if code in table]
                assert phrases, code
                assert None in given or all(fields(phrase) <= given for phrase in phrases), code


def test_no_phrase_is_left_over():
    words = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert {*PHRASES, *ON_THE_PAGE} <= words


@pytest.mark.parametrize("terms", [Terms.ARGUMENTS, Terms.WORDS])
def test_no_flag_leaks(terms):
    phrases = (p if isinstance(p, str) else p["default"] for p in PHRASES.values())
    assert [phrase for phrase in phrases if "--" in terms.apply(phrase)] == []


def test_python_hears_of_arguments_and_the_command_line_of_flags():
    assert refusal(print_sheets, sheets=0) == "sheets must be at least 1, not 0."
    assert "--sheets must be at least 1" in run("print-sheets --sheets 0").stderr
    options = {"theme": "large-print", "paper": "a6", "per_page": 4}
    assert refusal(print_sheets, **options).endswith('Use paper="a4" per_page=1.')
    result = run("print-sheets --theme large-print --paper a6 --per-page 4")
    assert result.stderr.endswith("Use --paper a4 --per-page 1.\n")


def test_so_do_notes_and_findings():
    notes = []
    parse_games("rules: casual\nred: 2", rules="official", on_note=notes.append)
    assert notes == ['line 1: "rules: casual" overrules rules="official".']
    (finding,) = score_sheet(red=[2, 3, 4, 5, 12]).findings
    assert explain(finding).endswith('(rules="casual").')
    assert "(--rules casual)" in run("score --red 2-5,12").stdout


def test_users_text_is_never_taken_for_an_option():
    problem = Problem("unknown_encoding", name="`--x {y}`")
    assert '"`--x {y}`"' in problem.describe(Terms.ARGUMENTS)


def test_the_error_keeps_its_place():
    for error in (InputError("Bad.", "a.txt", 3), InputError("Bad.").at("a.txt", 3)):
        error = pickle.loads(pickle.dumps(error))
        assert (str(error), error.args) == ("a.txt:3: Bad.", ("Bad.",))
        assert (error.problem, error.file, error.line) == ("Bad.", "a.txt", 3)
