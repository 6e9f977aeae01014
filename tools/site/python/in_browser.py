"""The keeper as a browser's worker calls it."""

import json
import sys
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any

from pyodide.ffi import to_js

from qwixx_tools import bundled
from qwixx_tools.keeper.commands import Call, Keeper
from qwixx_tools.keeper.games import Visitor
from qwixx_tools.keeper.protocol import Download, Refusal
from qwixx_tools.keeper.store import Store
from qwixx_tools.keeper.wording import page_words, refusal
from qwixx_tools.problems import InputError

_FILE = Path("/data/games.sqlite3")
_VISITOR = Visitor("this-browser", is_host=True)
_TYPES = {".pdf": "application/pdf", ".png": "image/png", ".csv": "text/csv", ".txt": "text/plain"}


class PartNeeded(BaseException):
    """No Exception, so that it passes every handler between an import and `answer`."""


class _PartFinder(MetaPathFinder, Loader):
    """The last to be asked. A part that is not here yet can be found, but not imported."""

    def __init__(self, parts: dict[str, str]) -> None:
        self._parts = parts

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return spec_from_loader(name, self) if name in self._parts else None

    def exec_module(self, module: ModuleType) -> None:
        raise PartNeeded(self._parts[module.__name__])


class BrowserKeeper:
    def __init__(self, parts: str) -> None:
        sys.meta_path.append(_PartFinder(json.loads(parts)))
        self._store: Store | None = None
        self._unread: InputError | None = None

    def open(self, stored: Any = None) -> None:
        """With the bytes that the browser has stored, or with no games."""
        if self._store:
            self._store.close()
        _FILE.parent.mkdir(exist_ok=True)
        for file in _FILE.parent.iterdir():
            file.unlink()
        _FILE.write_bytes(stored.to_bytes() if stored else b"")
        try:
            self._store, self._unread = Store(_FILE), None
        except InputError as error:
            self._store, self._unread = None, error

    def answer(self, name: str, body: str, language: str, upload: Any = None) -> Any:
        _use_site_words(language)
        if not self._store:
            assert self._unread
            problem = refusal(self._unread.found, language)
            return to_js({"json": json.dumps({"refusal": problem._asdict()})})
        changes: list[object] = []
        try:
            call = Call(name, body, _VISITOR, language, upload.to_bytes() if upload else b"")
            answer = Keeper(self._store, changes.append, _go_on).answer(call)
        except PartNeeded as needed:
            return to_js({"needs": str(needed)})
        result: dict[str, object] = {
            "games": sum(game.is_in_history for game in self._store.games.values()),
            "changed": self._store.as_bytes() if changes else None,
        }
        if isinstance(answer, Refusal):
            reply: object = (
                {"delay": answer.message} if answer.is_temporary else {"refusal": answer._asdict()}
            )
        elif isinstance(answer, Download):
            reply = {"data": {"name": answer.name, **answer.details}}
            result |= {"content": answer.content, "type": _TYPES.get(Path(answer.name).suffix, "")}
        else:
            reply = {"data": answer}
        return to_js(result | {"json": json.dumps(reply)})


def _go_on() -> None:
    """With one thread, nothing can go first."""


@cache
def _use_site_words(language: str) -> None:
    say = page_words(language)
    say.phrases = bundled.merge(say.phrases, bundled.toml_of("site", f"{say.language}.toml"))
