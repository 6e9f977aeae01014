"""Each job runs from a request to named bytes, where no thread starts and no file is written."""

import builtins
import io
import os
import threading

import pytest

from qwixx_tools import advise, parse_games
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.handouts import print_handout, with_files
from qwixx_tools.jobs.orders import HANDOUTS, HandoutOrder, ScanOrder, SheetOrder
from qwixx_tools.jobs.printing import print_sheets
from qwixx_tools.jobs.ranking import RankOrder, rank
from qwixx_tools.jobs.reporting import ReportOrder
from qwixx_tools.jobs.scanning import scan
from qwixx_tools.jobs.scoring import score
from qwixx_tools.named_bytes import Input
from qwixx_tools.problems import ignore_note
from tests.helpers import ROOT

GAMES = Input.of("games.csv", b"game,Ann,Bo\n1,70,62\n2,55,81\n3,40,38\n")
NAMES = ["Ann", "Bo", "Cy", "Di"]
ROLLS = b"group,2,3,4,5,6,7,8,9,10,11,12\nFoxes,2,1,3,4,5,6,5,4,3,2,1\n"


@pytest.fixture(autouse=True)
def _no_threads_and_no_writing(monkeypatch):
    real_open = io.open

    def refuse(*arguments, **options):
        pytest.fail(f"a job started a thread or wrote a file: {arguments}")

    def open_to_read(file, mode="r", *arguments, **options):
        return (refuse if set(mode) & set("wxa+") else real_open)(file, mode, *arguments, **options)

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    for name in ("mkdir", "rename", "replace"):
        monkeypatch.setattr(os, name, refuse)
    for module in (io, builtins):
        monkeypatch.setattr(module, "open", open_to_read)


def names(files):
    return [file.name for file in files]


def test_printing_an_event():
    order = SheetOrder("cup.pdf", players=NAMES, table_size=2, games=3)
    printed, files = print_sheets(order, ignore_note)
    assert names(files) == ["cup.pdf", "cup-seating.pdf", "cup-results.csv"]
    assert names(printed.seating) == ["cup-seating.pdf", "cup-results.csv"]
    assert printed.sheets == files[2].data.count(b"\n") - 1 == 12


@pytest.mark.parametrize("kind", HANDOUTS)
def test_a_handout(kind):
    order = HandoutOrder(kind, "a.pdf", players=NAMES, seed=1)
    order = with_files(order, None, Input.of("rolls.csv", ROLLS), ReadOptions())
    files = print_handout(order, ignore_note)
    assert names(files) == ["a.pdf", *(f"a-{part}.pdf" for part in HANDOUTS[kind].parts)]
    assert all(file.data.startswith(b"%PDF") for file in files)


def test_scoring_and_ranking():
    scored = score([GAMES], ReportOrder(output="a.json", pdf="a.png"), ReadOptions())
    assert [result.winners for result in scored.results] == [["Ann"], ["Bo"], ["Ann"]]
    assert names(scored.files()) == ["a.json", "a.png"]
    ranked = rank(scored.results, RankOrder(by="total", output="a.csv", pdf="a.pdf"), ReadOptions())
    (league,) = ranked.standings.leagues
    assert [(line.player, line.total) for line in league.players] == [("Bo", 181), ("Ann", 165)]
    assert names(ranked.files()) == ["a.csv", "a.pdf"]


def test_scanning():
    photo = Input.of("a.jpg", (ROOT / "tests/photo/fixtures/one-doubt.jpg").read_bytes())
    order = ScanOrder(players=["Ann"], output="a.csv", pdf="a.pdf", overlay="a.png")
    scanned = scan([photo], order, ReadOptions())
    assert [sheet.name for result in scanned.results for sheet in result.sheets] == ["Ann"]
    assert names(scanned.files()) == ["a.csv", "a.pdf", "a.png"]


def test_advice_at_a_table():
    (game,) = parse_games("Ann: red 2 3 4 5 6\nBo: blue 12")
    assert advise(game, "Ann", white=(6, 6))[0].white[1] == 12
