"""Thirty players tapping at once, against an empty route under the same load, on loopback."""

import asyncio
import json
import re
import subprocess
import time
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from benchmarks.harness import show, tool

PLAYERS, AT_A_TABLE, ROUNDS = 30, 5, 7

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
        sent = json.dumps({"request": str(next(_REQUESTS)), **body}) if body else ""
        writer.write(
            f"{'POST' if body else 'GET'} /api/{path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: qwixx_device={self.device:020}\r\n"
            f"Content-Length: {len(sent)}\r\n\r\n{sent}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if b" 200 " not in head[:13]:
            raise RuntimeError(answer)
        return answer


def _taps(player: int) -> list[str]:
    """Each player skips other boxes, so that no two sheets are alike."""
    boxes = [f"{row}:{numbers[n]}" for n in range(10) for row, numbers in _ROWS.items()]
    return [box for n, box in enumerate(boxes) if (n * 7 + player) % 31 > 4]


async def _round(port: int, empty: bool) -> tuple[float, int]:
    """The 95th-percentile reply in seconds, and the taps that were lost."""
    phones, seats, times = [Phone(port, n) for n in range(PLAYERS)], [], []
    for n, phone in enumerate(phones):
        if n % AT_A_TABLE == 0:
            game = json.loads(await phone.ask("games", {"edition": "classic", "rules": "official"}))
        await phone.ask(f"games/{game['id']}/players", {"name": f"Player {n}"})
        seats.append((game["id"], n % AT_A_TABLE + 1))

    async def tap_away(n: int) -> None:
        game, seat = seats[n]
        for spot in _taps(n):
            start = time.perf_counter()
            path = "ping" if empty else f"games/{game}/moves"
            await phones[n].ask(path, {"seat": seat, "action": "cross", "spot": spot})
            times.append(time.perf_counter() - start)

    await asyncio.gather(*map(tap_away, range(PLAYERS)))
    lost = 0
    for n, (game, seat) in enumerate(seats):
        states = json.loads(await phones[n].ask(f"games/{game}"))["seats"][seat - 1]["states"]
        lost += 0 if empty else sum(states[spot] != "crossed" for spot in _taps(n))
        phones[n].streams[1].close()
    return quantiles(times, n=20)[-1], lost


def run(folder: Path) -> None:
    rounds = []
    for number in range(ROUNDS):
        # A new server each round, so that no sheet is answered from the last round's cache.
        command = tool(f"serve --port 0 --data round-{number}")
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                said = server.stdout.readline() + server.stdout.readline()
                port = int(re.search(r"127.0.0.1:(\d+)", said)[1])
                rounds.append([asyncio.run(_round(port, empty)) for empty in (True, False)])
            finally:
                server.kill()
    ping, tap = (median(both[side][0] for both in rounds) for side in (0, 1))
    detail = f"{tap * 1000:.1f} ms against {ping * 1000:.1f} ms"
    show("30 players, 95th-percentile reply / empty route", tap / ping, 5, "x", detail)
    show("30 players, taps lost", sum(both[1][1] for both in rounds), 0, "")
