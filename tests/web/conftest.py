import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import httpx
import pytest

from qwixx_tools.keeper.protocol import Download
from tests.effort import thorough
from tests.keeper.devices import Commands
from tests.web.pages import SIDEWAYS, UNHURRIED
from tests.web.site import TOLD_OF_THE_STORE, built_site
from tools.site.hosting import Host

# Each window would otherwise render its own toolbar, which takes longer than our page.
_UNSEEN = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI"
)
_PLAIN_BROWSER = ["--disable-gpu", f"--disable-features={_UNSEEN},SpareRendererForSitePerProcess"]


LAN_ON_LOOPBACK = """
from qwixx_tools.cli.app import main
from qwixx_tools.web import server
listen = server._listen
server._listen = lambda address, port: listen("127.0.0.1", port)
server._addresses = lambda: ["127.0.0.1"]
main()
"""


class Served:
    """A real `qwixx-tools serve`, on loopback."""

    def __init__(self, data, lan=False):
        self.data, self.port, self.lan = data, 0, lan
        self.start()

    def start(self):
        program = ["-c", LAN_ON_LOOPBACK] if self.lan else ["-m", "qwixx_tools"]
        command = [sys.executable, *program, "serve", "--data", self.data]
        if self.lan:
            command.append("--lan")
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)], stdout=subprocess.PIPE, text=True
        )
        said = "".join(self.process.stdout.readline() for _ in range(4))
        self.host_link, self.url, self.port = re.search(
            r"((http://[\d.]+:(\d+))\S+)", said
        ).groups()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def phone(self):
        # Plain HTTP has no use for certificates, and loading them is slow.
        return Phone(base_url=self.url, trust_env=False, timeout=30, verify=False)


class Phone(httpx.Client, Commands):
    def ask(self, command, **body):
        response = self.post(f"/api/{command}", json=body)
        if "x-file" not in response.headers:
            return response.json()
        details = json.loads(unquote(response.headers["x-file"]))
        return Download(details.pop("name"), response.content, details)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("data"))
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    program = os.environ.get("QWIXX_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        (pytest.fail if os.environ.get("QWIXX_REQUIRE_BROWSER") else pytest.skip)(
            "No Chromium was found. Install it, or set QWIXX_BROWSER to its path."
        )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_PLAIN_BROWSER)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def own_server(tmp_path):
    server = Served(tmp_path / "data")
    yield server
    server.kill()


@pytest.fixture
def host(site_folder):
    with Host(site_folder) as host:
        yield host


def pytest_generate_tests(metafunc):
    """A test of the page runs on the server and on the site, unless it is about one of them."""
    if "phone" not in metafunc.fixturenames:
        return
    used = set(metafunc.fixturenames)
    if used & {"served", "own_server"} or metafunc.definition.get_closest_marker("networked"):
        transports = ["server"]
    elif "host" in used:
        transports = ["site"]
    else:
        transports = ["server", pytest.param("site", marks=thorough)]
    metafunc.parametrize("transport", transports)


@pytest.fixture
def home(request, transport):
    """The page's address."""
    return request.getfixturevalue("host" if transport == "site" else "served").url.rstrip("/")


@pytest.fixture
def phone(browser, home):
    contexts, errors = [], []

    def new(viewport=SIDEWAYS, locale="en-US", url=f"{home}/", script="", **more):
        context = browser.new_context(viewport=viewport, locale=locale, has_touch=True, **more)
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(error.error.message))
        context.add_init_script(UNHURRIED)
        context.add_init_script(TOLD_OF_THE_STORE)
        context.add_init_script(script or "0")
        page = context.new_page()
        page.goto(url)
        return page

    yield new
    for context in contexts:
        context.close()
    assert errors == []
