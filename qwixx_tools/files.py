"""Reading and writing users' files: within limits, in any usual encoding, and never by halves."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from qwixx_tools.problems import InputError, Note, Problem, ignore_note

StrPath = str | os.PathLike[str]

STDIN = "-"
MEGABYTE = 1_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = {".pdf": b"%PDF-", ".png": b"\x89PNG", ".jpg": b"\xff\xd8", ".jpeg": b"\xff\xd8"}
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
    if len(data) > limit:
        raise InputError(Problem("large_file", megabytes=limit / MEGABYTE), name)
    return data


def reason(problem: Exception) -> str:
    if isinstance(problem, IsADirectoryError):
        return "it is a folder"
    if isinstance(problem, FileExistsError | NotADirectoryError):
        return "part of its path is a file, not a folder"
    return (getattr(problem, "strerror", None) or str(problem)).lower()


def decode(data: bytes, name: str, encoding: str | None = None, note: Note = ignore_note) -> str:
    """Text by its byte-order mark, or else as `encoding`, or else as UTF-8 or cp1252."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(Problem("not_text", kind=kind), name)
    marked = next((codec for mark, codec in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    certain = marked or encoding or _unmarked_utf16(data)
    for codec in [certain] if certain else ["utf-8", "cp1252"]:
        try:
            text = data.decode(codec)
        except LookupError:
            raise InputError(Problem("unknown_encoding", name=codec)) from None
        except ValueError:
            continue
        if "\0" in text or len(_CONTROLS.findall(text, 0, 4000)) > 3 + min(len(text), 4000) / 50:
            break
        if codec == "cp1252" and not certain:
            note(Problem("western_text").at(name))
        # Old DOS programs end a file with Ctrl-Z.
        return text.lstrip("\ufeff").rstrip("\x1a")
    kind = f"{certain} text" if marked or encoding else "a text file"
    raise InputError(Problem("undecodable", kind=kind), name)


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:400:2], data[1:400:2]
    for zeros, others, codec in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and others.count(0) <= len(others) / 20:
            return codec
    return None


def check_not_input(path: Path, inputs: Iterable[StrPath]) -> None:
    if any(_same_file(path, other) for other in inputs):
        raise InputError(Problem("also_input"), str(path))


def _same_file(one: Path, other: StrPath) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def check_output(path: Path, suffixes: Sequence[str], inputs: Iterable[StrPath] = ()) -> None:
    """Allow only a new file, or one of the kind to be written that is not being read."""
    check_not_input(path, inputs)
    if (suffix := path.suffix.lower()) not in suffixes:
        raise InputError(Problem("wrong_suffix", suffixes=suffixes), str(path))
    try:
        foreign = path.exists() and not _is_of_kind(path, _SIGNATURES[suffix])
    except (OSError, ValueError) as problem:
        raise _unwritable(path, problem) from None
    if foreign:
        raise InputError(Problem("other_kind", kind=suffix[1:].upper()), str(path))


def _is_of_kind(path: Path, signature: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(signature)) in (signature, b"")


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file and rename, so that a failure leaves the old file whole."""
    try:
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".qwixx-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as problem:
        raise _unwritable(path, problem) from None


def _unwritable(path: Path, problem: Exception) -> InputError:
    if isinstance(problem, PermissionError):
        return InputError(Problem("write_denied", reason=reason(problem)), str(path))
    return InputError(Problem("unwritable", reason=reason(problem)), str(path))
