import os
from pathlib import Path

import pytest

from qwixx_tools.cli.console import open_file
from tests import paper
from tests.helpers import run, write


def test_with_no_options_it_says_what_it_wrote_and_where():
    result = run("print-sheets")
    place = Path("output/qwixx-sheets.pdf")
    assert result.stdout == f"Wrote 4 sheets (classic) on 1 page of A4: {place}\n"
    assert paper.texts(place)[0].count("Qwixx") == 4


@pytest.mark.parametrize(
    ("locale", "name"),
    [("en_US.UTF-8", "Letter"), ("es_MX", "Letter"), ("en_GB.UTF-8", "A4"), ("C.UTF-8", "A4")],
)
def test_the_paper_comes_from_the_locale(monkeypatch, locale, name):
    monkeypatch.setenv("LC_ALL", locale)
    assert f"of {name}:" in run("print-sheets").stdout


def test_names_from_an_option_or_a_file():
    run(["print-sheets", "--players", "Ann, Bo,", "-o", "a.pdf"])
    write("class.csv", "name\nAnn\nBo")
    run("print-sheets --players-file class.csv -o b.pdf")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert paper.texts("a.pdf")[0].count("Qwixx") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o notes.txt", "none of our reports"),
        ("-o notes.pdf", "none of our reports"),
        ("-o notes.txt --players-file notes.txt", "also an input"),
        ("-o notes.txt/sheets.pdf", "cannot be written"),
    ],
)
def test_no_file_is_harmed(options, message):
    for name in ("notes.txt", "notes.pdf"):
        write(name, "mine")
    result = run(f"print-sheets {options}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert [path.read_text() for path in Path().iterdir()] == ["mine", "mine"]


@pytest.mark.parametrize(("failure", "code"), [(KeyboardInterrupt, 130), (OSError(28, "Full"), 2)])
def test_a_failure_leaves_the_old_file_whole(monkeypatch, failure, code):
    write("a.pdf", "%PDF-old")

    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    assert run("print-sheets -o a.pdf").exit_code == code
    assert [path.read_text() for path in Path().iterdir()] == ["%PDF-old"]


@pytest.mark.skipif(os.name == "nt", reason="Windows starts no program by its name")
def test_open_starts_the_viewer(monkeypatch):
    monkeypatch.setenv("PATH", str(Path.cwd()))
    assert "No program opened" in run("print-sheets -o a.pdf --open").stderr
    os.mkfifo("opened")
    for name in ("open", "xdg-open"):
        Path(write(name, '#!/bin/sh\nprintf %s "$1" > opened &\n')).chmod(0o755)
    assert run("print-sheets -o a.pdf --open").stderr == ""
    assert Path("opened").read_text() == str(Path("a.pdf").resolve())


def test_open_on_windows_starts_no_program(monkeypatch):
    """Windows has no `start` program, so whatever tries to run one fails."""
    opened = []
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        windows.setattr("subprocess.Popen", None)
        windows.setattr(os, "startfile", opened.append, raising=False)
        open_file(Path("a.pdf"))
    assert opened == [Path("a.pdf").resolve()]
