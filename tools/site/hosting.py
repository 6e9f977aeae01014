"""A plain file host on loopback, for trying the site. Like most hosts, it compresses."""

import gzip
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

SUBFOLDER = "/some/folder/"

_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_COMPRESSED = (".html", ".css", ".json", ".svg", *_TYPES)


class Host(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.is_reachable = folder, True
        self.sent: list[tuple[str, int]] = []  # each path, with its bytes
        self.url = f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


@lru_cache(maxsize=512)
def _compressed(data: bytes) -> bytes:
    return gzip.compress(data, 6)


class _Handler(BaseHTTPRequestHandler):
    server: Host

    def do_GET(self) -> None:
        if not self.server.is_reachable:
            return
        path = urlsplit(self.path).path.removeprefix(SUBFOLDER) or "index.html"
        file = self.server.folder / path
        if path.startswith("/") or ".." in path or not file.is_file():
            self.send_error(404)
            return
        data = file.read_bytes()
        self.send_response(200)
        self.send_header("content-type", _TYPES.get(file.suffix) or guess_type(file)[0] or "")
        self.send_header("cache-control", "max-age=600" if "/" in path else "no-cache")
        if file.suffix in _COMPRESSED:
            data = _compressed(data)
            self.send_header("content-encoding", "gzip")
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.server.sent.append((path, len(data)))
        with suppress(ConnectionError):
            self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass
