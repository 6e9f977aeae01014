"""Every request here goes to a server on loopback, or to the application without any socket."""

import asyncio
import mimetypes
import re
import socket
from base64 import b64decode
from pathlib import Path

import httpx
import pytest

from qwixx_tools.web import server as serving
from qwixx_tools.web.server import qr_lines
from tests.helpers import ROOT

TEMPLATE = str(ROOT / "templates/editions/longo.toml")
PRINT = {"what": "sheets"}


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "evil.example"},
        {"host": "127.0.0.1.evil.example"},
        {"host": "evil.example@localhost"},
        {"origin": "http://evil.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_foreign_hosts_and_origins(served, headers):
    assert served.phone().post("/api/history", json={}, headers=headers).status_code == 403
    assert served.phone().post("/api/print", json=PRINT, headers=headers).status_code == 403


def test_its_own_origin_gets_a_page_that_loads_nothing_else(served):
    page = served.phone().get("/", headers={"origin": served.url})
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "HttpOnly" in page.headers["set-cookie"]


def test_no_request_can_name_a_file(served):
    phone = served.phone()
    theme = str(ROOT / "templates/themes/mono.toml")
    for named in ({"edition": TEMPLATE}, {"theme": theme}, {"font": theme}, {"lang": "../en"}):
        assert phone.post("/api/print", json=PRINT | named).status_code == 400
    assert "code" in phone.start(edition=TEMPLATE)
    assert "code" in phone.ask("layout", edition=TEMPLATE)
    assert phone.get("/static/%2e%2e/store.py").status_code == 404


def test_limits(served):
    phone = served.phone()
    assert (
        phone.post("/api/scan?json_bytes=0", content=bytes(25_000_001)).json()["code"]
        == "too_large"
    )
    assert (
        phone.post("/api/print", content=iter([b" " * 150_000] * 2)).json()["code"] == "too_large"
    )
    assert phone.post("/api/print", json=PRINT | {"sheets": 201}).status_code == 400
    assert phone.ask("print", **PRINT, sheets=50, games=5)["code"] == "too_many_sheets"
    assert (
        "no photo or PDF"
        in phone.post("/api/scan?json_bytes=2", content=b"{}text").json()["problems"][0]
    )
    assert phone.post("/api/start", content=b"{").status_code == 400
    game = phone.start(*map(str, range(40)))
    assert phone.change("join", game, name="One more")["code"] == "full"


@pytest.fixture
def bound(monkeypatch):
    """The addresses that servers ask for. Each gets a socket on loopback all the same."""
    asked = []

    def listen(address, port):
        asked.append(address)
        return socket.create_server(("127.0.0.1", 0))

    monkeypatch.setattr(serving, "_listen", listen)
    monkeypatch.setattr(serving, "_addresses", lambda: ["127.0.0.1"])
    return asked


def statuses(server, *paths):
    async def visit():
        transport = httpx.ASGITransport(server.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as phone:
            return [(await phone.get(path)).status_code for path in paths]

    return asyncio.run(visit())


def test_it_listens_on_loopback_unless_told_otherwise(bound):
    with serving.Server(0, Path("data"), lan=False) as server:
        assert (bound, server.join_links) == (["127.0.0.1"], [])


def test_on_a_network_it_takes_the_key(bound):
    with serving.Server(0, Path("data"), lan=True) as server:
        key = server.join_links[0].partition("key=")[2]
        assert len(key) >= 22
        assert key not in server.host_link
        assert statuses(server, "/", "/api/ping", "/static/main.js", "/?key=wrong") == [403] * 4
        assert statuses(server, f"/?key={key}", "/", "/api/ping") == [303, 200, 200]
    with serving.Server(0, Path("data"), lan=True) as server:
        assert statuses(server, f"/?key={key}") == [303]
    with serving.Server(0, Path("data"), lan=True, new_link=True) as server:
        assert statuses(server, f"/?key={key}") == [403]


def test_the_invitation_leads_into_the_game(bound):
    import cv2
    import numpy as np

    async def invite(server):
        transport = httpx.ASGITransport(server.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as phone:
            await phone.get(server.host_link)
            await phone.post(
                "/api/start", json={"request": "12345678", "edition": "classic", "rules": "casual"}
            )
            return b64decode((await phone.get("/api/invitation/1")).json()["picture"].split(",")[1])

    with serving.Server(0, Path("data"), lan=True) as server:
        picture = cv2.imdecode(np.frombuffer(asyncio.run(invite(server)), np.uint8), 0)
        assert (
            cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]
            == f"{server.join_links[0]}#/game/1"
        )


@pytest.mark.parametrize("blocks", [True, False])
def test_the_terminals_qr_code_sets_its_own_colors(blocks):
    import cv2
    import numpy as np

    link, rows = "http://192.168.1.7:8765/?key=abc", []
    for line in qr_lines(link, color=True, blocks=blocks):
        if blocks:
            cells = re.fullmatch("\x1b\\[97;40m(.*)\x1b\\[0m\n", line)[1]
            rows += ([cell in lit for cell in cells] for lit in ("█▀", "█▄"))
        else:
            rows.append([code == "107" for code in re.findall(r"\[(40|107)m  ", line)])
    picture = np.pad(np.kron(rows, np.full((8, 8), 255)), 20, constant_values=255).astype(np.uint8)
    assert all(rows[0])
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == link


def test_scripts_are_scripts_whatever_the_system_calls_them(bound):
    async def kind(server):
        transport = httpx.ASGITransport(server.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as phone:
            return (await phone.get("/static/main.js")).headers["content-type"]

    mimetypes.add_type("text/plain", ".js")
    with serving.Server(0, Path("data"), lan=False) as server:
        assert asyncio.run(kind(server)).startswith("text/javascript")
