"""Record what this version does, as the fixtures of a release.

Put the users' files to freeze under VERSION/files/ (only those that it reads right), with their
options in VERSION/files.json, and run `python -m tests.released.freeze`. A release's folder never
changes after that.
"""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import qwixx_tools
from qwixx_tools.catalog.themes import load_theme
from qwixx_tools.layout.fit import choose_grid
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.paper import PAPERS
from qwixx_tools.layout.rect import Rect
from tests.helpers import read_players, run
from tests.released.records import exercises_of, outcome_of, send, tasks_of, write_lines
from tests.released.stored import stored
from tests.web.conftest import Served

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


def worksheets():
    for n, edition in enumerate(KINDS):
        ask = {
            "edition": edition,
            "rules": RULES[n % 2],
            "level": 1 + n % 3,
            "seed": 7,
            "version": 0,
        }
        yield {"ask": ask, "exercises": exercises_of(**ask)}


def tasks():
    for level in (1, 2, 3):
        for what in ("unit", "scoring", "rules", "chance", "decisions"):
            for seed in (1,) if what == "unit" else (1, 2, 3):
                ask = {"what": what, "edition": "classic", "level": level, "seed": seed}
                yield {"ask": ask, "tasks": tasks_of(**ask)}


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


class Evening:
    """Two phones that use every route, with each answer written down."""

    def __init__(self, served):
        self.phones = {"ann": served.phone(), "bo": served.phone()}
        self.exchanges = []

    def ask(self, path, body=None, phone="ann", keep=True):
        if body is not None and path not in ("paper", "ping", "print"):
            body = {"request": f"request-{len(self.exchanges)}", **body}
        exchange = {"phone": phone, "path": path, "body": body}
        status, answer = send(self.phones[phone], path, body)
        self.exchanges.append(exchange | {"status": status} | ({"answer": answer} if keep else {}))
        return answer

    def play(self, edition, rules, chance):
        start = {"edition": edition, "rules": rules, "players": ["Ann"]}
        path = f"games/{self.ask('games', start, keep=False)['id']}"
        game = self.ask(f"{path}/players", {"name": "Zoë"}, "bo", keep=False)
        game = self.ask(path, keep=False)
        for tap in range(200):
            forced = [seat for seat in game["seats"] if "forced" in seat["states"].values()]
            if game["can_end"] and not forced:
                break
            seat = (forced or [chance.choice(game["seats"])])[0]
            spot = self._choose(seat["states"], "forced" if forced else "open", chance)
            move = {"seat": seat["id"], "action": "cross", "spot": spot}
            game = self.ask(f"{path}/moves", move, keep=tap == 24)
        self.ask(f"{path}/end", {"ended": True})

    def _choose(self, states, wanted, chance):
        spots = [spot for spot, state in states.items() if state == wanted]
        row = chance.choice(spots).split(":")[0]
        return chance.choice([spot for spot in spots if spot.split(":")[0] == row][:2])

    def untidy(self):
        """Refusals, undo, mending, a game left open with a cross owed, and paper sheets."""
        start = {"edition": "bonus-a", "rules": "official", "players": ["Ann", "Cy", "Di"]}
        path = f"games/{self.ask('games', start | {'hide_totals': True})['id']}"
        self.ask(f"{path}/players", {"name": "ann"}, "bo")
        for action, seat, spot in (
            *(("cross", 1, spot) for spot in ("red:2", "red:7", "red:5", "red:12", "pink:1")),
            *(("mend", 1, "red:5"), ("mend", 1, "red:2"), ("cross", 2, "blue:12")),
            *(("undo", 2, ""), ("leave", 1, ""), ("leave", 3, ""), ("cross", 9, "red:2")),
            *(("cross", 2, "yellow:5"), ("cross", 2, "bar:1")),
        ):
            move = {"seat": seat, "action": action, "spot": spot}
            self.ask(f"{path}/moves", move, keep=False)
        self.ask(f"{path}/moves", {"seat": 1, "action": "undo"}, "bo")
        self.ask(f"{path}/end", {"ended": True}, "bo")
        self.ask(path, phone="bo")
        dropped = self.ask("games", start | {"edition": "steps"}, keep=False)["id"]
        self.ask(f"games/{dropped}/discard", {"discarded": True}, keep=False)
        paper = [
            {"name": "Ann", "edition": "double-a", "crossed": ["red:2", "red:2+", "blue:12"]},
            {"name": "Bo", "edition": "double-b", "crossed": ["red:3", "red:12", "penalties:1"]},
        ]
        self.ask("paper", {"rules": "official", "sheets": paper})
        self.ask("paper/keep", {"rules": "casual", "sheets": paper})
        self.ask("paper", {"rules": "none", "sheets": []})
        for form in ({"what": "sheets"}, {"what": "sheets", "per_page": 3}, {"what": "class-pack"}):
            self.ask("print", form | {"part": "pdf"})
        for path in ("ping", "setup", "games", "games/999", "history", "layout?edition=pink"):
            self.ask(path)


def routes(folder):
    with tempfile.TemporaryDirectory() as data:
        served = Served(Path(data))
        evening = Evening(served)
        for n, edition in enumerate(KINDS):
            evening.ask(f"layout?edition={edition}{'&size=large' * (n == 4)}")
            evening.play(edition, RULES[n % 3 == 2], Random(edition))
        evening.untidy()
        host = served.phone()
        host.get(served.host_link)
        (folder / "files/evening.txt").write_bytes(host.get("/api/history.txt").content)
        saved = [host.get(f"/api/games/{n}").json() for n in range(1, len(KINDS) + 4)]
        served.kill()
        with closing(sqlite3.connect(Path(data, "games.sqlite3"))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copy(Path(data, "games.sqlite3"), folder)
    write_lines(folder / "games.jsonl", saved)


def second_store(folder):
    """The columns that one game leaves empty: evenings, counts, the coach and changed seats."""
    with tempfile.TemporaryDirectory() as data:
        served = Served(Path(data))
        ask = Evening(served).ask
        start = {"edition": "classic", "rules": "official", "players": ["Ann", "Cy", "Di"]}
        ask("games", start)
        ask("games/1/moves", {"seat": 1, "action": "cross", "spot": "red:4"})
        ask("games/1/moves", {"seat": 3, "action": "leave"})
        ask("games/1/end", {"ended": True})
        ask("games/1/again", {})
        ask("games/2/coach", {"allowed": True})
        ask("games/2/claim", {"seat": 2}, "bo")
        sheets = [
            {"name": "Ann", "edition": "classic", "counts": [4, 3, 8, 7, 2]},
            {"name": "Bo", "edition": "classic", "counts": [7, 2, 3, 5, 0]},
        ]
        ask("paper/keep", {"rules": "official", "sheets": sheets})
        ask("games/3/date", {"date": "2026-03-06"})
        host = served.phone()
        host.get(served.host_link)
        saved = [host.get(f"/api/games/{number}").json() for number in (1, 2, 3)]
        served.kill()
        with closing(sqlite3.connect(Path(data, "games.sqlite3"))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copy(Path(data, "games.sqlite3"), folder / "evening.sqlite3")
    write_lines(folder / "evening.jsonl", saved)


def freeze(folder):
    if (folder / "commands.jsonl").exists():
        raise SystemExit(f"{folder.name} is frozen already. Raise the version first.")
    os.chdir(folder)
    os.environ["LC_ALL"] = "de_DE.UTF-8"
    files = json.loads((folder / "files.json").read_text(encoding="utf-8"))
    routes(folder)
    lists = [
        {"file": name, "names": read_players(f"files/{name}")} for name in files["class lists"]
    ]
    write_lines(folder / "class-lists.jsonl", lists)
    write_lines(folder / "sheets.jsonl", sheets(folder / "sheets"))
    write_lines(folder / "worksheets.jsonl", worksheets())
    write_lines(folder / "tasks.jsonl", tasks())
    write_lines(folder / "events.jsonl", event())
    write_lines(folder / "commands.jsonl", commands(files))
    write_lines(folder / "stored.jsonl", stored(folder / "stored"))
    second_store(folder)


if __name__ == "__main__":
    freeze(Path(__file__).resolve().with_name(qwixx_tools.__version__))
