"""The score keeper's History, in its data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from qwixx_tools.files import StrPath, is_file, reason
from qwixx_tools.keeper.store import Store
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.sheet import Game, Source


def store_file(data: StrPath | None) -> Path:
    folder = platformdirs.user_data_path("qwixx-tools", False) if data is None else Path(data)
    return folder / "games.sqlite3"


@contextmanager
def store_to_write(file: Path) -> Iterator[Store]:
    try:
        lock = FileLock(file.with_suffix(".lock")).acquire(timeout=0)
    except Timeout:
        raise InputError(Problem("store_busy"), str(file)) from None
    except OSError as problem:
        raise InputError(Problem("store_unopened", reason=reason(problem)), str(file)) from None
    with lock, closing(Store(file)) as store:
        yield store


def games_in_history(data: StrPath | None) -> list[Game]:
    """Also while the server runs."""
    file = store_file(data)
    kept = []
    if is_file(file):
        with closing(Store(file, as_copy=True)) as store:
            kept = [game for game in store.games.values() if game.is_in_history]
    kept.sort(key=lambda game: game.place)
    if not kept:
        raise InputError(Problem("empty_history"), str(file.parent))
    return [replace(game.as_played(), source=Source(f"History, game {game.id}")) for game in kept]
