from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from qwixx_tools import parse_games
from qwixx_tools.desktop.book import BookFile
from qwixx_tools.desktop.writing import Writer
from qwixx_tools.problems import ignore_note
from tests.helpers import options_of, refusal, totals, write

HELD = "player: Łukasz\r\nred: 2 3\r\n"


def book_at(path, note=ignore_note, encoding=None):
    return BookFile(path, Writer((), note), options_of(note, encoding=encoding))


def add(path, name, encoding=None):
    return book_at(path, encoding=encoding).add(parse_games(f"player: {name}\nred: 2\n"))


@pytest.mark.parametrize(
    ("codec", "mark", "named"),
    [
        ("cp1250", "", "cp1250"),
        ("cp1250", "", None),
        ("utf-8", "\ufeff", None),
        ("utf-16-le", "\ufeff", None),
        ("utf-16-be", "\ufeff", None),
    ],
)
def test_earlier_bytes_stay_as_they_are(codec, mark, named):
    before = (mark + HELD).encode(codec)
    add(write("a.txt", before), "Zoë", named)
    assert Path("a.txt").read_bytes().startswith(before)
    assert totals("a.txt", encoding=codec) == [{"Łukasz": 3}, {"Zoë": 1}]


def test_a_name_that_the_file_cannot_hold():
    write("a.txt", HELD.encode("cp1250"))
    assert "cannot hold" in refusal(add, "a.txt", "美咲", "cp1250")
    assert Path("a.txt").read_bytes() == HELD.encode("cp1250")


def test_programs_that_save_at_once_lose_nothing():
    names = [f"P{number}" for number in range(24)]
    with ProcessPoolExecutor(4) as pool:
        assert sum(pool.map(add, [Path("a.txt").resolve()] * len(names), names)) == len(names)
    assert sorted(name for game in totals("a.txt") for name in game) == sorted(names)
