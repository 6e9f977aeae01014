"""A stock Firefox, driven by its own Marionette protocol, as Playwright needs a patched one."""

import json
import socket
import subprocess
import time

PATIENCE = 60  # seconds


def wait_for(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "Firefox did not get there"
        time.sleep(0.1)
    return found


class Firefox:
    def __init__(self, program, folder):
        profile, self.downloads = folder / "profile", folder / "downloads"
        profile.mkdir()
        self.downloads.mkdir()
        preferences = {
            "marionette.port": 0,
            "intl.accept_languages": "en-US",
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "pdfjs.disabled": True,
        }
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in preferences.items())
        (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        self._port_file = profile / "MarionetteActivePort"
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )

    def connect(self):
        port = wait_for(lambda: self._port_file.exists() and self._port_file.read_text("ascii"))
        with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection:
            self._stream = connection.makefile("rwb")
        self._receive()  # its greeting
        self._ask("NewSession", timeouts={"implicit": PATIENCE * 500})

    def close(self):
        self._process.terminate()
        self._process.wait()

    def go(self, url):
        self._ask("Navigate", url=url)

    def click(self, selector):
        element = self._find(selector)
        time.sleep(0.7)  # the page ignores what comes sooner than a person would
        self._ask("ElementClick", id=element)

    def type(self, selector, text):
        self._ask("ElementSendKeys", id=self._find(selector), text=text)

    def text(self, selector):
        return self._ask("GetElementText", id=self._find(selector))

    def _find(self, selector):
        (element,) = self._ask("FindElement", using="css selector", value=selector).values()
        return element

    def _ask(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error["message"]
        return result.get("value")

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))
