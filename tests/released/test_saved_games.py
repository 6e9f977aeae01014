"""The score keeper opens what each release saved."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from qwixx_tools import parse_games
from qwixx_tools.keeper.commands import Keeper
from qwixx_tools.keeper.store import Store
from tests.keeper.devices import Device
from tests.released.test_releases import frozen

FILES = sorted(Path(__file__).parent.glob("*/*.sqlite3"))
OF_A_GAME = (
    "date",
    "players",
    "pad",
    "rules",
    "on_paper",
    "ended",
    "discarded",
    "has_coach",
    "dice",
)
OF_AN_EVENING = ("round", "next", "evening")
OF_A_SEAT = ("name", "edition", "lucky_numbers", "crosses", "counts", "total")


def name_of(file):
    return f"{file.parent.name} {file.stem}"


@pytest.fixture
def host(file):
    with closing(Store(Path(shutil.copy(file, ".")))) as store:
        yield Device(Keeper(store), is_host=True)


def crossed(seat):
    return {spot for spot, state in seat["states"].items() if state == "crossed"}


def assert_same(recorded, now, keys):
    """An early release did not yet store all of these."""
    stored = {key: recorded[key] for key in keys if key in recorded}
    assert {key: now[key] for key in stored} == stored


@pytest.mark.parametrize("file", FILES, ids=name_of)
def test_saved_games(file, host):
    lines = file.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    assert sum(host.ask("history")["counts"].values()) == len(lines)
    for recorded in map(json.loads, lines):
        now = host.view(recorded)
        assert_same(recorded, now, OF_A_GAME + OF_AN_EVENING)
        for recorded_seat, seat in zip(recorded["seats"], now["seats"], strict=True):
            assert_same(recorded_seat, seat, OF_A_SEAT)
            assert crossed(seat) == crossed(recorded_seat)


@pytest.mark.parametrize("file", [file for file in FILES if file.stem == "games"], ids=name_of)
def test_history_downloads_the_same_games(file, host):
    recorded = (file.parent / "files/evening.txt").read_text(encoding="utf-8")
    assert parse_games(host.ask("download-history").content.decode()) == parse_games(recorded)


@frozen("practice", "edition")
def test_practice_games(release, record):
    with closing(Store(Path("games.sqlite3"))) as store:
        view = Device(Keeper(store)).ask("practice", **record["game"])
    assert [seat["total"] for seat in view["seats"]] == record["totals"]
