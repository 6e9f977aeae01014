"""One rule for every file that is written."""

import os
import stat
from pathlib import Path

import pytest

from qwixx_tools.desktop.writing import Writer
from qwixx_tools.problems import InputError, ignore_note
from tests.helpers import replaced, run, write

GAMES = "game,player,total\n1,Zoë,70\n1,Bo,62\n2,Zoë,51\n2,Bo,80\n"
EVENT = "print-sheets --players Ann,Bo,Cy,Di --table-size 2"
WRITERS = {
    "table.csv": "standings games.csv -o",
    "table.txt": "standings games.csv -o",
    "table.json": "standings games.csv -o",
    "log.csv": "score games.csv -o",
    "wall.pdf": "standings games.csv --pdf",
    "sheet.png": "print-sheets --dpi 40 -o",
    "rules.pdf": "handout rules -o",
}


@pytest.fixture(autouse=True)
def _games():
    write("games.csv", GAMES)


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_that_differs_moves_aside_with_its_permissions(name):
    run(f"{WRITERS[name]} {name}")
    assert (run(f"{WRITERS[name]} {name}").exit_code, replaced()) == (0, {})
    old = Path(write(name, Path(name).read_bytes() + b"\n"))
    before = old.read_bytes()
    old.chmod(0o600)
    result = run(f"{WRITERS[name]} {name}")
    (copy,) = Path(".qwixx-replaced").glob(f"*/{name}")
    assert (copy.read_bytes(), str(copy.parent) in result.stderr) == (before, True)
    if os.name != "nt":
        assert {stat.S_IMODE(path.stat().st_mode) for path in (old, copy)} == {0o600}


@pytest.mark.parametrize("name", WRITERS)
def test_somebodys_text_and_a_protected_file_are_refused(name):
    write(name, GAMES)
    before = files()
    assert "none of our reports" in run(f"{WRITERS[name]} {name}").stderr
    assert files() == before
    Path(write(name, "")).chmod(0o444)
    result = run(f"{WRITERS[name]} {name}")
    assert (result.exit_code, "write-protected" in result.stderr) == (2, True)
    assert Path(name).read_bytes() == b""


def test_a_report_that_is_read_from_its_folder_is_an_input():
    Path("club").mkdir()
    run("score games.csv -o club/log.csv")
    assert run("standings club -o club/log.csv").exit_code == 2


def test_a_filled_in_results_file_is_no_report():
    run(f"{EVENT} -o cup.pdf")
    filled = Path("cup-results.csv").read_bytes().replace(b",\r\n", b",55\r\n")
    write("cup-results.csv", filled)
    assert run("score games.csv -o cup-results.csv").exit_code == 2
    assert Path("cup-results.csv").read_bytes() == filled


def test_one_jobs_files_move_together():
    run("handout worksheet --seed 1 -o w.pdf")
    old = {name: Path(name).read_bytes() for name in ("w.pdf", "w-key.pdf")}
    run("handout odds -o w.pdf")
    (folder,) = Path(".qwixx-replaced").iterdir()
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == old


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace"])
@pytest.mark.parametrize("failing", [1, 2, 3])
def test_a_failure_midway_changes_nothing(step, failing, monkeypatch):
    run(f"{EVENT} -o cup.pdf")
    Path("cup-seating.pdf").unlink()
    before, calls = files(), []
    real = os.fsync if step == "os.fsync" else Path.replace

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(step, fail_once)
    result = run(f"{EVENT.replace('Di', 'Ed')} -o cup.pdf")
    assert (result.exit_code, "no space left" in result.stderr) == (2, True)
    assert files() == before


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_stays_a_link():
    run("standings games.csv -o real.txt")
    Path("link.txt").symlink_to("real.txt")
    run("score games.csv -o link.txt")
    assert (Path("link.txt").is_symlink(), list(replaced())) == (True, ["real.txt"])


def test_the_same_file_again_needs_no_room_in_its_folder(monkeypatch):
    run("standings games.csv -o table.csv")

    def no_room(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", no_room)
    assert run("standings games.csv -o table.csv").exit_code == 0


def test_a_job_that_fails_while_it_is_written_keeps_its_own_error():
    def pieces():
        yield b"game"
        raise InputError("Ann's move is not one of the ways.")

    before = files()
    with pytest.raises(InputError, match=r"^Ann's move"):
        Writer((), ignore_note).write_as_it_comes("log.csv", pieces())
    assert files() == before
