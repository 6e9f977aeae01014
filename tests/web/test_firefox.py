"""One game and one download in Firefox."""

import os
import shutil
from contextlib import closing

import pytest

from tests import paper
from tests.effort import thorough
from tests.web.firefox import Firefox, wait_for


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("QWIXX_REQUIRE_BROWSER") else pytest.skip)("No Firefox.")
    with closing(Firefox(program, tmp_path)) as firefox:
        firefox.connect()
        yield firefox


@thorough
@pytest.mark.parametrize("transport", ["server", "site"])
def test_a_game_and_a_download(firefox, home):
    firefox.go(f"{home}/")
    firefox.click('[href="#/new"]')
    firefox.type("[name=players]", "Ann, Bo")
    firefox.click(".actions .primary")
    for spot in ("red:2", "red:3", "red:4", "blue:9"):
        firefox.click(f'[data-spot="{spot}"]')
    firefox.click(".undo")
    firefox.click(".tab:nth-child(2)")
    for number in range(1, 5):
        firefox.click(f'[data-spot="penalties:{number}"][data-state=open]')
    firefox.click(".notice.good .primary")
    assert (firefox.text(".outcome h2"), firefox.text(".winning-total")) == ("Ann", "6 points")

    firefox.click(".back")
    firefox.click('[href="#/print"]')
    firefox.click('[href="#/print/sheets"]')
    firefox.type("[name=players]", "Zoë")
    firefox.text(".preview:not(.stale) .page")
    firefox.click(".actions .primary")
    file = firefox.downloads / "qwixx-sheets-classic.pdf"
    wait_for(lambda: file.exists() and b"%%EOF" in file.read_bytes())
    assert "Zoë" in paper.texts(file)[0]
