"""Reading and writing users' files: within limits, in any usual encoding, and never by halves."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from qwixx_tools.problems import InputError, Note, Problem, ignore_note

StrPath = str | os.PathLike[str]
Paths = StrPath | Sequence[StrPath] | None

STDIN = "-"
MAKER = "qwixx-tools"  # stands in every PDF and picture that is written
STANDINGS_HEAD = "edition,rules,rank,player,games,"  # how a table of standings begins
SCORE_HEADS = {
    "csv": "game,date,player,total,rank,winner,legal,",
    "json": '{"format": 1, "games": [',
}
REPORT_END = f"Written by {MAKER}."  # the last line of a text report in a file
MEGABYTE = 1_000_000

_LARGEST_COPY = 2000 * MEGABYTE
# Left to guess among all encodings, the library misreads half of short Western files.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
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


def check_not_input(path: Path, inputs: Iterable[StrPath]) -> None:
    if any(_same_file(path, other) for other in inputs):
        raise InputError(Problem("also_input"), str(path))


def _same_file(one: Path, other: StrPath) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        # Neither need exist yet.
        return os.path.abspath(one) == os.path.abspath(other)  # noqa: PTH100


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


def check_ours(path: Path) -> None:
    """Where photos and scans are read, a forgotten name must not cost one of them."""
    if is_foreign(path):
        raise InputError(Problem("not_our_output"), str(path))


def is_foreign(path: Path) -> bool:
    """Whether it holds something that another program wrote."""
    data = read_bytes(path, _LARGEST_COPY) if is_file(path) else b""
    return bool(data) and MAKER.encode() not in data


def keep_a_copy(path: Path, note: Note) -> None:
    """Of a file that is about to be replaced, under a name that is still free."""
    names = (f"{path.name}{f'.{n}' * (n > 1)}.bak" for n in count(1))
    copy = next(other for other in map(path.with_name, names) if not other.exists())
    write_atomically(copy, read_bytes(path, _LARGEST_COPY))
    note(Problem("copy_kept", copy=copy).at(str(path)))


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
