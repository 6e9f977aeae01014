"""Reading users' files: within limits, and in any usual encoding."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from qwixx_tools.problems import InputError, Note, Problem, ignore_note

StrPath = str | os.PathLike[str]
Paths = StrPath | Sequence[StrPath] | None

STDIN = "-"
MAKER = "qwixx-tools"  # stands in every PDF and picture that is written
MEGABYTE = 1_000_000

# Left to guess among all encodings, the library misreads half of short Western files.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a rich-text document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def shown_name(path: StrPath) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


def paths_in(given: Paths) -> list[StrPath]:
    return [] if not given else [given] if isinstance(given, str | os.PathLike) else list(given)


def is_file(path: StrPath) -> bool:
    """False for a name that is too long or malformed, where pathlib would raise."""
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: StrPath) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def read_bytes(path: StrPath, limit: int) -> bytes:
    name = shown_name(path)
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(Problem("no_file"), name) from None
    except (OSError, ValueError) as problem:
        raise InputError(Problem("unreadable", reason=reason(problem)), name) from None
    return check_size(data, limit, name)


def check_size(data: bytes, limit: int, name: str) -> bytes:
    if len(data) > limit:
        raise InputError(Problem("large_file", megabytes=limit / MEGABYTE), name)
    return data


def reason(problem: Exception) -> str:
    if isinstance(problem, IsADirectoryError):
        return "it is a folder"
    if isinstance(problem, FileExistsError | NotADirectoryError):
        return "part of its path is a file, not a folder"
    return (getattr(problem, "strerror", None) or str(problem)).lower()


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(
    data: bytes, name: str, encoding: str | None = None, note: Note = ignore_note
) -> Decoded:
    """As Unicode or cp1252, or as `encoding` where the file has no byte-order mark."""
    from charset_normalizer import from_bytes

    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(Problem("not_text", kind=kind), name)
    # Scores are mostly digits and symbols, which the library's own threshold takes for noise.
    matches = from_bytes(data, threshold=1e9, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    readings = [
        Decoded(str(match), codec)
        for codec in _ENCODINGS
        for match in matches
        if codec in match.could_be_from_charset and (match.bom or not encoding)
    ]
    if encoding and not readings:
        try:
            readings = [Decoded(data.decode(encoding), encoding)]
        except LookupError:
            raise InputError(Problem("unknown_encoding", name=encoding)) from None
        except ValueError:
            pass
    for text, codec in filter(_is_text, readings):
        if codec == "cp1252" and not encoding:
            note(Problem("western_text").at(name))
        # Old DOS programs end a file with Ctrl-Z.
        return Decoded(text.lstrip("\ufeff").rstrip("\x1a"), codec)
    raise InputError(Problem("undecodable", kind=f"{encoding} text" if encoding else "text"), name)


def _is_text(reading: Decoded) -> bool:
    """Nearly any bytes pass for UTF-16, as a string of Chinese with hardly a space or line end."""
    start = reading.text[:4000]
    if (
        reading.encoding.startswith("utf_16_")
        and len(re.findall("[\n -~]", start)) < len(start) / 8
    ):
        return False
    return "\0" not in reading.text and len(_CONTROLS.findall(start)) <= 3 + len(start) / 50


def write_atomically(path: Path, data: bytes) -> None:
    """For a cache of our own. Users' files go through `desktop/writing.py`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".qwixx-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
