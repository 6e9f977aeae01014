"""What only the static site has to get right."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from qwixx_tools.keeper.commands import Keeper
from qwixx_tools.keeper.store import Store
from tests.effort import thorough
from tests.helpers import ROOT, report, run
from tests.keeper.devices import Device
from tests.web.pages import UPRIGHT, box, cross, end_early, expect_crosses, look, press, start
from tests.web.site import ask

pytestmark = thorough

FIXTURES = ROOT / "tests/photo/fixtures"


@pytest.fixture
def page(phone, host):
    page = phone(UPRIGHT, url=host.url)
    page.context.on("request", lambda request: page.asked.append(request.url))
    page.asked = []
    expect(page.locator(".tiles")).to_be_visible()
    yield page
    assert all(url.startswith((host.url, "blob:", "data:")) for url in page.asked)


def test_the_first_screen_needs_no_script(phone, host):
    page = phone(UPRIGHT, url=host.url, java_script_enabled=False)
    look(page, "site-plain")
    assert "Qwixx scoresheets" in page.title()
    link = page.locator("[lang=de] li", has_text="Großdruck").get_by_role("link", name="A4")
    run("print-sheets --theme large-print --lang de --paper a4 -o a.pdf")
    assert (host.folder / link.get_attribute("href")).read_bytes() == Path("a.pdf").read_bytes()
    assert (host.folder / page.locator("[property='og:image']").get_attribute("content")).exists()


def test_the_first_screen_needs_no_python_and_is_small(phone, host):
    page = phone(UPRIGHT, "nl-NL", host.url, "window.Worker = class { postMessage() {} }")
    expect(page.get_by_text("Scorebladen, klaar om te printen")).to_be_visible()
    expect(page.locator(".tiles")).to_be_visible()
    page.wait_for_load_state("networkidle")
    look(page, "site-home", whole=True)
    assert sum(size for _, size in host.sent) < 300_000
    expect(page.locator("#starting")).to_have_count(0)
    page.locator("[href='#/history']").click()
    expect(page.locator("#starting")).to_be_visible()


def test_an_old_browser_is_told_so_and_gets_the_pdfs(phone, host):
    page = phone(UPRIGHT, url=host.url, script="delete window.DecompressionStream")
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.locator(".ready-made a").first).to_be_visible()


def test_pdfs_have_the_command_lines_bytes(page):
    names = ["Zoë", "Bo", "Cy", "Di"]
    shared = {"players": names, "paper": "a4", "lang": "de", "seed": 7}
    options = f"--players {','.join(names)} --paper a4 --lang de --seed 7 -o a.pdf"
    for command, form in {
        "print-sheets --edition shuffled --table-size 2 --back rules": {
            "what": "sheets",
            "edition": "shuffled",
            "table_size": 2,
            "back": "rules",
        },
        **{f"handout {kind}": {"what": kind} for kind in ("rules", "teach", "strategy", "odds")},
        **{f"handout {kind}": {"what": kind} for kind in ("worksheet", "class-pack", "unit")},
    }.items():
        run(f"{command} {options} --theme mono")
        pdf = ask(page, "print", **shared, **form, theme="mono")
        assert pdf == Path("a.pdf").read_bytes(), command
    assert ask(page, "print", what="sheets", page=1).startswith(b"\x89PNG")


def test_photos_give_the_command_lines_readings(page):
    device = Device(Keeper(Store(Path("games.sqlite3"))))
    keys = ("name", "edition", "rules", "crossed", "doubts")
    for photo in sorted([*FIXTURES.glob("*.jpg"), *FIXTURES.glob("*.png")]):
        given = {"upload": photo.read_bytes(), "players": ["Ann", "Bo", "Cy", "Di"]}
        here, there = (
            [[sheet[key] for key in keys] for sheet in found["sheets"]]
            for found in (device.ask("scan", **given), ask(page, "scan", **given))
        )
        assert here == there != [], photo.name
    assert "no photo or PDF" in ask(page, "scan", b"Dear all")["problems"][0]
    run("print-sheets --sheets 1 --per-page 1 -o blank.pdf")
    assert ask(page, "scan", Path("blank.pdf").read_bytes())["sheets"][0]["crossed"] == []


def test_workbooks_and_the_coach_come_when_they_are_used(page, host):
    book = openpyxl.Workbook()
    for line in (["date", "Ann", "Bo"], ["2026-03-06", 70, 62]):
        book.active.append(line)
    book.save("a.xlsx")
    game = ask(
        page, "start", request="request-1", edition="classic", rules="official", players=["Ann"]
    )
    assert not any(path.startswith(("workbooks", "coach", "photos")) for path, _ in host.sent)
    assert ask(page, "check-import", Path("a.xlsx").read_bytes(), name="a.xlsx")["added"] == 1
    named = {"game": game["id"], "game_key": game["key"]}
    dice = {
        "seat": 1,
        "white": [1, 1],
        "colored": dict.fromkeys(("red", "yellow", "green", "blue"), 3),
    }
    ask(page, "coach", request="request-2", allowed=True, **named)
    assert ask(page, "advice", **dice, **named)["code"] == "no_solver"
    ask(page, "join", request="request-3", name="Bo", **named)
    assert ask(page, "advice", **dice, **named)["ways"][0]["spots"][0].endswith(":2")


def begin(page):
    page.evaluate("localStorage.removeItem('told of the store')")
    start(page, "Ann")
    expect(page.locator("#news")).to_contain_text("A private window forgets them")
    press(page, "OK")


def test_a_toast_appears_beside_unread_news(page, host):
    page.evaluate("localStorage.removeItem('told of the store')")
    page.locator("[href='#/new']").click()
    expect(page.get_by_text("this device keeps all the sheets")).to_be_visible()
    page.locator(".back").click()
    expect(page.locator("#offline")).to_be_visible()
    host.is_reachable = False
    press(page, "Fetch those too")
    expect(page.locator("#toast")).to_contain_text("the network does not answer")
    expect(page.locator("#news")).to_contain_text("A private window forgets them")


def test_two_tabs_lose_nothing(page):
    begin(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect(box(other, "red:2")).to_be_visible()
    cross(page, "red:2")
    cross(other, "blue:12")
    cross(page, "red:3")
    page.close()
    expect_crosses(other, "red:2", "red:3", "blue:12")


def test_a_full_store_keeps_the_tap_waiting_and_says_so(page):
    begin(page)
    (worker,) = page.workers
    worker.evaluate("""() => {
      self.realPut = IDBObjectStore.prototype.put;
      // As a browser does once it has run out of room.
      IDBObjectStore.prototype.put = function (bytes, key) {
        if (key === "version") this.transaction.abort();
      };
    }""")
    box(page, "red:2").tap()
    expect(page.get_by_text("Is this device full?")).to_be_visible()
    expect(box(page, "red:2")).to_have_attribute("data-state", "pending")
    assert ask(page, "game", game=1)["seats"][0]["crosses"] == []
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.realPut; }")
    expect_crosses(page, "red:2")


def test_it_plays_offline_across_a_reload_and_an_update(page, host):
    expect(page.locator("#offline")).to_contain_text("without a network now, but")
    press(page, "Fetch those too")
    expect(page.locator("#offline")).to_contain_text("Everything works")
    host.is_reachable = False
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    begin(page)
    cross(page, "red:2", "red:3")
    page.reload()
    expect_crosses(page, "red:2", "red:3")

    host.folder, host.is_reachable = next_version(host.folder), True
    page.evaluate("navigator.serviceWorker.getRegistration().then((one) => one.update())")
    page.wait_for_function("navigator.serviceWorker.getRegistration().then((one) => !!one.waiting)")
    page.reload()
    cross(page, "red:4")
    assert "/app-next/" not in page.content()
    page.locator(".back").click()
    press(page, "Update")
    expect(page.locator("script[src*='/app-next/']")).to_be_attached()

    host.is_reachable = False
    page.locator(".open-games a").click()
    expect_crosses(page, "red:2", "red:3", "red:4")
    assert ask(page, "scan", (FIXTURES / "classic.jpg").read_bytes())["sheets"]
    end_early(page)
    look(page, "site-backup", whole=True)
    with page.expect_download() as download:
        press(page, "Save a backup")
    expect(page.get_by_text("Games not in a backup")).to_have_count(0)
    run(["import", str(download.value.path()), "--data", "home"])
    assert report("standings --data home")["editions"][0]["players"][0]["best"] == 6


def next_version(folder):
    """The same site, with its page at another address."""
    new = Path(shutil.copytree(folder, "next")).resolve()
    (app,) = new.glob("app-*")
    app.rename(new / "app-next")
    for name in ("index.html", "service_worker.js"):
        text = (new / name).read_text(encoding="utf-8").replace(app.name, "app-next")
        (new / name).write_text(text.replace('"version": "', '"version": "next'), encoding="utf-8")
    return new


def test_it_opens_games_of_an_earlier_schema(page):
    stored = list((ROOT / "tests/released/0.2.0/evening.sqlite3").read_bytes())
    ask(page, "open-games")
    # The store's names are spelled out here, as people's games lie under them.
    page.evaluate(
        """(bytes) => new Promise((resolve) => {
          indexedDB.open("qwixx-tools").onsuccess = ({ target }) => {
            const writing = target.result.transaction("files", "readwrite");
            writing.objectStore("files").put(Uint8Array.from(bytes), "games.sqlite3");
            writing.objectStore("files").put("1-2-3", "version");
            writing.oncomplete = resolve;
          };
        })""",
        stored,
    )
    assert [seat["total"] for seat in ask(page, "game", game=3)["seats"]] == [70, 52]


def test_it_can_be_installed_and_carries_its_licenses(site_folder):
    manifest = json.loads((site_folder / "manifest.json").read_bytes())
    assert all((site_folder / icon["src"]).exists() for icon in manifest["icons"])
    licenses = (site_folder / "licenses.txt").read_text(encoding="utf-8")
    for words in (
        "Mozilla Public License",
        "SIL OPEN FONT",
        "ReportLab",
        "Apache License",
        "NumPy",
    ):
        assert words.lower() in licenses.lower()
