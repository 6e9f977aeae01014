"""Thirty players tapping at once, against an empty route under the same load, on loopback.

The server holds 20,000 games. Each phone watches its table, and History is opened without pause.
"""

import asyncio
import datetime
import json
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.request import urlopen

from benchmarks.harness import run_once, show, tool
from qwixx_tools import load_edition
from qwixx_tools.keeper.games import KeptGame, KeptSeat
from qwixx_tools.keeper.store import Store
from qwixx_tools.rules.basics import Rules, Spot

PLAYERS, AT_A_TABLE, ROUNDS, STORED = 30, 5, 5, 20_000

_ROWS = {"red": range(2, 12), "yellow": range(2, 12)}
_ROWS |= {"green": range(12, 2, -1), "blue": range(12, 2, -1)}
_REQUESTS = count(10**8)


class Phone:
    """Bare HTTP on a kept connection, so that the client's own time hides as little as can be."""

    def __init__(self, port: int, device: int) -> None:
        self.port, self.device, self.streams = port, device, None

    async def ask(self, path: str, body: dict | None = None) -> bytes:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        sent = "" if body is None else json.dumps(body)
        writer.write(
            f"{'GET' if body is None else 'POST'} /api/{path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: qwixx_device={self.device:020}\r\n"
            f"Content-Length: {len(sent)}\r\n\r\n{sent}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if b" 200 " not in head[:13]:
            raise RuntimeError(answer)
        return answer

    async def change(self, command: str, body: dict) -> bytes:
        return await self.ask(command, {"request": str(next(_REQUESTS)), **body})


def _taps(player: int) -> list[str]:
    """Each player skips other boxes, so that no two sheets are alike."""
    boxes = [f"{row}:{numbers[n]}" for n in range(10) for row, numbers in _ROWS.items()]
    return [box for n, box in enumerate(boxes) if (n * 7 + player) % 31 > 4]


def _store_games(file: Path) -> None:
    """Four players each, and no two sheets alike."""
    chance, games, edition = Random(1), [], load_edition("classic")
    for number in range(1, STORED + 1):
        seats = []
        for seat, player in enumerate(chance.sample(range(40), 4), 1):
            spots = [
                Spot(row, n) for row, all_ in _ROWS.items() for n in all_ if chance.random() < 0.5
            ]
            seats.append(KeptSeat(seat, f"Player {player}", edition, (), "", tuple(spots)))
        settings = ("classic", Rules.OFFICIAL, "", number)
        day = datetime.date(2026, 1, 1)
        games.append(KeptGame(number, day, *settings, ended=True, all_seats=tuple(seats)))
    with closing(Store(file)) as store:
        store.save(games, "stored")
        store.commit()


async def _watch(phone: Phone, game: int) -> None:
    """As the page does."""
    version = ""
    while True:
        version = re.search(rb'"version":(\d+)', await phone.ask(f"watch/{game}?after={version}"))
        version = version[1].decode()
        await asyncio.sleep(0.15)


async def _open_history(phone: Phone) -> None:
    while True:
        await phone.ask("history", {})


async def _round(port: int, empty: bool) -> tuple[float, int]:
    """The 95th-percentile reply in seconds, and the taps that were lost."""
    phones, seats, times = [Phone(port, n) for n in range(PLAYERS)], [], []
    for n, phone in enumerate(phones):
        if n % AT_A_TABLE == 0:
            view = json.loads(
                await phone.change("start", {"edition": "classic", "rules": "official"})
            )
        game = {"game": view["id"], "game_key": view["key"]}
        await phone.change("join", game | {"name": f"Player {n}"})
        seats.append(game | {"seat": n % AT_A_TABLE + 1})

    async def tap_away(n: int) -> None:
        for spot in _taps(n):
            start = time.perf_counter()
            tap = seats[n] | {"spot": spot, "seen_locks": []}
            await phones[n].change("ping" if empty else "cross", tap)
            times.append(time.perf_counter() - start)

    others = [Phone(port, n) for n in range(PLAYERS + 1)]
    jobs = [_watch(phone, seat["game"]) for phone, seat in zip(others, seats, strict=False)]
    tasks = list(map(asyncio.create_task, [*jobs, _open_history(others[-1])]))
    await asyncio.sleep(0.3)
    await asyncio.gather(*map(tap_away, range(PLAYERS)))
    for task, phone in zip(tasks, others, strict=True):
        if task.done():
            task.result()
        task.cancel()
        phone.streams[1].close()
    lost = 0
    for n, seat in enumerate(seats):
        view = json.loads(await phones[n].ask("game", {"game": seat["game"]}))
        states = view["seats"][seat["seat"] - 1]["states"]
        lost += 0 if empty else sum(states[spot] != "crossed" for spot in _taps(n))
        phones[n].streams[1].close()
    return quantiles(times, n=20)[-1], lost


@contextmanager
def _server(folder: Path, name: str) -> Iterator[int]:
    """A new one each time, so that nothing is answered from an earlier one's cache."""
    (folder / name).mkdir()
    shutil.copy(folder / "stored.sqlite3", folder / name / "games.sqlite3")
    command = tool(f"serve --port 0 --data {name}")
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            said = server.stdout.readline() + server.stdout.readline()
            yield int(re.search(r"127.0.0.1:(\d+)", said)[1])
        finally:
            server.kill()


def run(folder: Path) -> None:
    _store_games(folder / "stored.sqlite3")
    rounds = []
    for number in range(ROUNDS):
        with _server(folder, f"round-{number}") as port:
            rounds.append([asyncio.run(_round(port, empty)) for empty in (True, False)])
    ping, tap = (median(both[side][0] for both in rounds) for side in (0, 1))
    detail = f"{tap * 1000:.1f} ms against {ping * 1000:.1f} ms"
    show("30 players, 95th-percentile reply / empty route", tap / ping, 5, "x", detail)
    show("30 players, taps lost", sum(both[1][1] for both in rounds), 0, "")
    _first_history(folder)


def _first_history(folder: Path) -> None:
    with _server(folder, "history") as port:
        first, again = (asyncio.run(_history_time(port)) for _ in range(2))
        with urlopen(f"http://127.0.0.1:{port}/api/download-history", b"{}") as download:
            (folder / "games.txt").write_bytes(download.read())
    ranking = run_once(tool("standings games.txt"), folder).seconds
    detail = f"{first:.1f} s against {ranking:.1f} s, and then {again:.2f} s"
    show("History of 20,000 games, first opened / standings", first / ranking, 3, "x", detail)


async def _history_time(port: int) -> float:
    phone, start = Phone(port, 0), time.perf_counter()
    await phone.ask("history", {})
    phone.streams[1].close()
    return time.perf_counter() - start
