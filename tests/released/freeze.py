"""Record what this version does, as the fixtures of a release.

Put the users' files to freeze under VERSION/files/ (only those that it reads right), with their
options in VERSION/files.json, and run `python -m tests.released.freeze`. A release's folder never
changes after that.
"""

import json
import os
import shutil
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random

import qwixx_tools
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.keeper.commands import Keeper
from qwixx_tools.keeper.store import Store
from qwixx_tools.layout.fit import choose_grid
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import PAPERS
from qwixx_tools.layout.rect import Rect
from tests.helpers import read_players, run
from tests.keeper.devices import Device
from tests.keeper.test_practice import eagerly, game_of, views_of
from tests.released.records import outcome_of, write_lines
from tests.released.stored import stored

KINDS = ("classic", "mixed-colors", "big-points", "longo", "bonus-b", "double-a")
THEMES = ("color", "mono", "low-ink", "large-print")
LANGUAGES = ("en", "de", "nl", "fr", "es")
RULES = ("official", "casual")


def commands(files):
    lines = ["editions --format json", "score --counts 4,3,8,7 --penalties 2 --format json"]
    for name, options in files["scores"].items():
        lines += [f"score files/{name} {options} --format {form}" for form in ("json", "csv")]
    for name in ("evening.txt", "mistakes.txt"):
        lines += [f"standings files/{name} --format {form}" for form in ("json", "csv")]
    for ranking in ("--by places --best 3", "--by total --min-games 4"):
        lines += [
            f"standings files/cup-results.csv {ranking} --format {f}" for f in ("json", "csv")
        ]
    for edition in ("classic", "big-points", "x-change", "double-a"):
        for dice in ("6,1 --red 6 --yellow 2", "2,2"):
            options = f"--edition {edition} --white {dice}"
            lines.append(f"moves files/so-far.txt --player Ann {options} --format json")
    return [{"command": line, **outcome_of(line)} for line in lines]


def sheets(folder):
    folder.mkdir()
    for n, name in enumerate(KINDS):
        edition, theme = qwixx_tools.load_edition(name), load_theme(THEMES[n % 4])
        rules, file = RULES[n % 3 == 2], folder / f"{edition.name}-{theme.name}.pdf"
        options = {"theme": theme.name, "lang": LANGUAGES[n % 5], "rules": rules, "paper": "a4"}
        qwixx_tools.print_sheets(file, edition=edition, sheets=1, per_page=1, **options)
        geometry = geometry_of(edition, theme.geometry)
        grid = choose_grid(PAPERS["a4"], 1, geometry, theme)
        place, scale = grid.place(0, geometry), grid.scale(geometry)
        boxes = [
            [*spot, *(round(v, 2) for v in Rect(*(v * scale for v in area)).moved(*place[:2]))]
            for spot, area in geometry.spots.items()
        ]
        yield {"file": file.name, "edition": name, "rules": rules, "boxes": boxes}


def event():
    """Named sheets, and the results file as it is written and as it is filled in."""
    command = "print-sheets --players-file files/club.txt --games 4 --table-size 3 --paper a4"
    run(f"{command} -o files/cup.pdf")
    Path("files/cup-seating.pdf").unlink()
    results = Path("files/cup-results.csv")
    header, *lines = results.read_text(encoding="utf-8-sig").splitlines()
    chance = Random(1)
    filled = [header, *(f"{line}{chance.randint(30, 110)}" for line in lines), ""]
    results.write_bytes("\r\n".join(filled).encode("utf-8-sig"))
    run("score files/mistakes.txt -o files/report.csv")
    yield {"command": command, "seats": [line.split(",")[:3] for line in lines]}


def saved_games(folder):
    """A store whose games fill every column, with the host's view of each."""
    with tempfile.TemporaryDirectory() as data:
        file = Path(data, "games.sqlite3")
        with closing(Store(file)) as store:
            keeper = Keeper(store)
            host = Device(keeper, is_host=True)
            for edition in KINDS:
                _play(host, edition, Random(edition))
            _untidy_games(host, Device(keeper))
            (folder / "files/evening.txt").write_bytes(host.ask("download-history").content)
            views = [host.ask("game", game=number) for number in store.games]
        shutil.copy(file, folder)
    write_lines(folder / "games.jsonl", views)


def _play(host, edition, chance):
    game = host.start("Ann", "Zoë", edition=edition)
    while not game["can_end"]:
        forced = [seat for seat in game["seats"] if "forced" in seat["states"].values()]
        seat, wanted = (forced[0], "forced") if forced else (chance.choice(game["seats"]), "open")
        spots = [spot for spot, state in seat["states"].items() if state == wanted]
        row = chance.choice(spots).split(":")[0]
        near = [spot for spot in spots if spot.split(":")[0] == row][:2]
        game = host.tap(game, seat["id"], chance.choice(near))
    host.change("end", game, ended=True)


def _untidy_games(host, guest):
    first = host.start("Ann", "Cy", "Di", hide_totals=True)
    host.tap(first, 1, "red:4")
    host.change("leave", first, seat=3)
    host.change("end", first, ended=True)
    second = host.change("again", first)
    host.change("coach", second, allowed=True)
    guest.change("claim", second, seat=2)
    host.change("discard", host.start("Ann", edition="steps"), discarded=True)
    on_paper = host.keep_paper(
        {"name": "Ann", "edition": "classic", "counts": [4, 3, 8, 7, 2]},
        {"name": "Bo", "edition": "classic", "crossed": ["red:3", "red:12", "penalties:1"]},
    )
    host.change("date", on_paper, date="2026-03-06")
    with_dice = host.start("Ann", "Bo")
    host.change("dice", with_dice, on_screen=True)
    host.change("roll", with_dice, seen=0)
    host.change("import", upload=b"Date,Ann,Jo\n2025-05-02,70,62\n", name="old.csv")
    host.change("rename-everywhere", old="Jo", new="Joanna")


def practice_games():
    """As a browser keeps them: one finished, and one in the middle of a roll."""
    with tempfile.TemporaryDirectory() as data, closing(Store(Path(data, "g.sqlite3"))) as store:
        for edition, taps in (("classic", 999), ("bonus-a", 14)):
            game = game_of(edition=edition, first=0, has_tutor=False, is_guided=True, told=[])
            views = views_of(Device(Keeper(store)), game, eagerly(Random(1)))
            *_, view = islice(views, taps)
            yield {"edition": edition, "game": game, "totals": [s["total"] for s in view["seats"]]}


def freeze(folder):
    if (folder / "commands.jsonl").exists():
        raise SystemExit(f"{folder.name} is frozen already. Raise the version first.")
    os.chdir(folder)
    os.environ["LC_ALL"] = "de_DE.UTF-8"
    files = json.loads((folder / "files.json").read_text(encoding="utf-8"))
    saved_games(folder)
    lists = [
        {"file": name, "names": read_players(f"files/{name}")} for name in files["class lists"]
    ]
    write_lines(folder / "class-lists.jsonl", lists)
    write_lines(folder / "sheets.jsonl", sheets(folder / "sheets"))
    write_lines(folder / "practice.jsonl", practice_games())
    write_lines(folder / "events.jsonl", event())
    write_lines(folder / "commands.jsonl", commands(files))
    write_lines(folder / "stored.jsonl", stored(folder / "stored"))


if __name__ == "__main__":
    freeze(Path(__file__).resolve().with_name(qwixx_tools.__version__))
