"""Listening: on this computer alone, or on its network behind a key."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from io import StringIO
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import segno
import uvicorn

from qwixx_tools.desktop.history import store_file, store_to_write
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.web.app import create_app
from qwixx_tools.web.guard import Guard, Keys

_DARK, _LIGHT, _WHITE_ON_BLACK, _RESET = "\x1b[40m", "\x1b[107m", "\x1b[97;40m", "\x1b[0m"


class Server(ExitStack):
    """Takes its port and its file when made, so that a clash is reported before any link is."""

    def __init__(self, port: int, data: Path | None, lan: bool, new_link: bool = False) -> None:
        super().__init__()
        with ExitStack() as opened:
            self._socket = opened.enter_context(_listen("0.0.0.0" if lan else "127.0.0.1", port))
            self.file = store_file(data)
            store = opened.enter_context(store_to_write(self.file))
            self.enter_context(opened.pop_all())
        host, guest = (store.secret(name, new_link) for name in ("host", "guest"))
        port = self._socket.getsockname()[1]
        self.host_link = f"http://127.0.0.1:{port}/?key={host}"
        addresses = _addresses() if lan else []
        self.join_links = [f"http://{ip}:{port}/?key={guest}" for ip in addresses]
        name = socket.gethostname().lower()
        names = (name, f"{name}.local") if lan else ()
        self.app = Guard(
            create_app(store, self.join_links), Keys(host, guest if lan else None), names
        )

    def run(self) -> None:
        # Or the collector would stop every tap now and then, to look through all stored games.
        gc.freeze()
        # A tap needs the interpreter back from a worker thread many times, by default 5 ms each.
        sys.setswitchinterval(0.0001)
        settings = uvicorn.Config(
            self.app,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_level="critical",  # or every waiting phone is logged as an error on Ctrl-C
            limit_concurrency=1000,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([self._socket])


def qr_lines(link: str, color: bool, blocks: bool) -> Iterator[str]:
    """For a terminal. With `color`, it is dark on light whatever the terminal's own colors are."""
    code, drawn = segno.make(link), StringIO()
    if blocks:
        code.terminal(drawn, border=2, compact=True)
        for line in drawn.getvalue().splitlines():
            yield f"{_WHITE_ON_BLACK}{line}{_RESET}\n" if color else f"{line}\n"
    elif color:
        for row in code.matrix_iter(border=2):
            yield "".join(f"{_DARK if dark else _LIGHT}  " for dark in row) + f"{_RESET}\n"


def _listen(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # On Windows this option would let two servers share a port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
        listener.bind((address, port))
        listener.listen(256)
    except OSError as problem:
        listener.close()
        code = "port_in_use" if problem.errno == errno.EADDRINUSE else "port_refused"
        raise InputError(Problem(code, port=port, reason=problem.strerror)) from None
    return listener


def _addresses() -> list[str]:
    """This computer's IPv4 addresses, those of a home network first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = (ip for ip in found if isinstance(ip, str) and not ip_address(ip).is_loopback)
    return sorted(
        (ip for ip in usable if not ip_address(ip).is_link_local),
        key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")),
    )
