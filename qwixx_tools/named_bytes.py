"""Files as a job gets and gives them. Where they lie is the front end's business."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from qwixx_tools.files import check_size


class NamedBytes(NamedTuple):
    """What a job has made."""

    name: str
    data: bytes
    pages: int = 0  # of a drawing
    paper: str = ""


class Memo(NamedTuple):
    """Where the reading of a file is remembered."""

    name: str
    read: Callable[[], bytes | None]
    write: Callable[[bytes], None]


class Input(NamedTuple):
    """Read only when its turn comes, so that a stack of photos need not fit in memory."""

    name: str
    read: Callable[[int], bytes]  # refuses more than so many bytes
    folder: Path | None = None  # where the templates that it names lie. None forbids them
    memo: Memo | None = None
    is_from_folder: bool = False  # nobody named it, so it may hold no games

    @classmethod
    def of(cls, name: str, data: bytes) -> "Input":
        return cls(name, lambda limit: check_size(data, limit, name))
