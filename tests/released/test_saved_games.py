"""The score keeper opens what each release saved."""

import shutil

import pytest

from tests.released.records import FREE, differences, read_lines
from tests.released.test_releases import RELEASES, frozen
from tests.web.conftest import Served


@pytest.fixture
def serve(tmp_path):
    servers = []
    yield lambda: servers.append(Served(tmp_path)) or servers[0]
    servers[0].kill()


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_saved_games(release, serve):
    shutil.copy(release / "games.sqlite3", ".")
    served = serve()
    host = served.phone()
    host.get(served.host_link)
    for game in read_lines(release / "games.jsonl"):
        now = host.get(f"/api/games/{game['id']}").json()
        # A game stays live for a while after its end.
        assert list(differences(game, now, {*FREE, "is_live"})) == []
    transcript = (release / "files/evening.txt").read_text(encoding="utf-8")
    assert host.get("/api/history.txt").text == transcript


@frozen("evening", "id")
def test_a_saved_evening(release, record, serve):
    shutil.copy(release / "evening.sqlite3", "games.sqlite3")
    served = serve()
    host = served.phone()
    host.get(served.host_link)
    now = host.get(f"/api/games/{record['id']}").json()
    assert list(differences(record, now, {*FREE, "is_live"})) == []
