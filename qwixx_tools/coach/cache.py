"""The solved solitaire, kept in the user's cache folder after it is first needed."""

import zlib
from collections.abc import Callable
from pathlib import Path
from threading import Lock

import numpy as np
import platformdirs

from qwixx_tools.coach.rows import Array, RowModel
from qwixx_tools.coach.solitaire import solve
from qwixx_tools.files import MAKER, reason, write_atomically
from qwixx_tools.problems import Note, Problem

_loaded: dict[Path, Array] = {}
_one_at_a_time = Lock()


def file_for(model: RowModel) -> Path:
    """Named for the rules as the engine gave them, so that a change in those is a new file."""
    arrays = model.by_column, model.points, model.locked, model.numbers
    limits = model.rules.locks_to_end, model.edition.penalties, model.edition.penalty_points
    fingerprint = zlib.crc32(repr(([values.tolist() for values in arrays], limits)).encode())
    folder = platformdirs.user_cache_path(MAKER, appauthor=False)
    return folder / f"solitaire-1-{model.rules}-{fingerprint:08x}.bin"


def solved(model: RowModel, note: Note, progress: Callable[[int, int], None] | None) -> Array:
    with _one_at_a_time:
        if (file := file_for(model)) not in _loaded:
            if (numbers := _stored(file)) is None:
                note(Problem("solving"))
                numbers = solve(model, progress).astype("<f4").tobytes()
                try:
                    write_atomically(file, numbers + _checksum(numbers))
                except OSError as error:
                    problem = Problem("unwritable", reason=reason(error)).at(str(file))
                    note(Problem("not_cached", problem=problem))
            _loaded[file] = np.frombuffer(numbers, "<f4").reshape(-1, model.edition.penalties)
        return _loaded[file]


def _stored(file: Path) -> bytes | memoryview | None:
    try:
        data = memoryview(file.read_bytes())
    except OSError:
        return None
    numbers, checksum = data[:-4], data[-4:]
    return numbers if numbers and checksum == _checksum(numbers) else None


def _checksum(numbers: bytes | memoryview) -> bytes:
    return zlib.crc32(numbers).to_bytes(4)
