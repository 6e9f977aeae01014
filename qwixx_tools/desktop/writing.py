"""The one rule for writing files.

An input, a write-protected file, and a text or table that is not one of our reports are never
replaced. Any other file whose bytes differ moves into a hidden folder beside it. One job's files
are written all or not at all.
"""

import datetime
import filecmp
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from qwixx_tools.files import StrPath, is_file, is_folder, reason
from qwixx_tools.jobs.reporting import ReportOrder, form_of
from qwixx_tools.jobs.results_file import holds_results
from qwixx_tools.named_bytes import NamedBytes
from qwixx_tools.our_files import kind_of
from qwixx_tools.problems import InputError, Note, Problem

REPLACED = ".qwixx-replaced"

_DRAWINGS = (b"%PDF-", b"\x89PNG", b"\xff\xd8")


def output_at(path: StrPath | None, default_name: str) -> str:
    """A folder gets the usual name, and no path at all the usual folder."""
    name = "output/" if path is None else os.fspath(path)
    is_a_folder = name.endswith(("/", os.sep)) or is_folder(name)
    return str(Path(name, default_name) if is_a_folder else Path(name))


class Writer:
    def __init__(self, inputs: Iterable[object], note: Note) -> None:
        """Of `inputs`, only the paths matter. An option may hold a path or something else."""
        self._inputs = [one for one in inputs if isinstance(one, str | os.PathLike)]
        self._note = note
        self._written: set[Path] = set()  # by this writer, which may replace them freely

    def check_is_no_input(self, name: StrPath) -> None:
        if any(_is_same_file(Path(name), other) for other in self._inputs):
            raise InputError(Problem("also_input"), str(name))

    def check(self, name: StrPath, is_update: bool = False) -> None:
        """Called early too, so that a bad name is refused before any work is done."""
        path = Path(name)
        self.check_is_no_input(name)
        with _as_input_error(path):
            if not path.exists():
                return
            if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                raise InputError(Problem("write_protected"), str(path))
            if not (path.is_file() and (is_update or _may_be_replaced(path.read_bytes()))):
                raise InputError(Problem("no_report"), str(path))

    def write(
        self,
        files: Sequence[NamedBytes],
        edited: Sequence[NamedBytes] = (),
        only_added: bool = True,
    ) -> None:
        """`edited` files were read and changed. If `only_added` to, they need leave no copy."""
        contents = {Path(file.name): [file.data] for file in (*files, *edited)}
        if len(contents) < len(files) + len(edited):
            raise InputError(Problem("written_twice"))
        updated = {Path(file.name) for file in edited}
        for path, (data,) in list(contents.items()):
            self.check(path, is_update=path in updated)
            with _as_input_error(path):
                if path.exists() and path.read_bytes() == data:
                    del contents[path]
        self._put(contents, self._written | updated if only_added else self._written)
        self._written.update(Path(file.name) for file in files)

    def write_as_it_comes(self, name: str, pieces: Iterable[bytes]) -> None:
        """For a file that need not fit in memory."""
        self.check(name)
        self._put({Path(name): pieces}, self._written)

    def _put(self, contents: Mapping[Path, Iterable[bytes]], without_copy: set[Path]) -> None:
        """All are drafted beside their places before any is renamed. A failure undoes each step."""
        moved: dict[Path, list[str]] = {}
        with ExitStack() as undo:
            drafts = {path: _draft(path, pieces, undo) for path, pieces in contents.items()}
            folder_in = cache(partial(_folder_for_replaced, undo))
            # What leaves no copy cannot be put back, so it comes last.
            for path in sorted(drafts, key=lambda path: path in without_copy):
                draft, target = drafts[path], _resolved(path)
                with _as_input_error(path):
                    if not target.exists():
                        undo.callback(target.unlink, missing_ok=True)
                    elif filecmp.cmp(draft, target, shallow=False):
                        draft.unlink()
                        continue
                    elif path not in without_copy and target.stat().st_size:
                        folder = folder_in(target.parent)
                        undo.callback(target.rename(folder / target.name).replace, target)
                        moved.setdefault(folder, []).append(target.name)
                    draft.replace(target)
            undo.pop_all()
        for folder, names in moved.items():
            self._note(Problem("moved_aside", names=names[:10], folder=folder))


def _may_be_replaced(data: bytes) -> bool:
    kind = kind_of(data)
    if kind == "results file":
        return not holds_results(data)
    return kind is not None or data.startswith(_DRAWINGS) or not data.strip()


def _is_same_file(one: Path, other: StrPath) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        # Neither need exist yet.
        return os.path.abspath(one) == os.path.abspath(other)  # noqa: PTH100


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as problem:
        code = "write_denied" if isinstance(problem, PermissionError) else "unwritable"
        raise InputError(Problem(code, reason=reason(problem)), str(path)) from None


def _draft(path: Path, pieces: Iterable[bytes], undo: ExitStack) -> Path:
    with _as_input_error(path):
        target = _resolved(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".qwixx-{os.urandom(6).hex()}.tmp")
        undo.callback(draft.unlink, missing_ok=True)
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
    return draft


def _folder_for_replaced(undo: ExitStack, parent: Path) -> Path:
    hidden, now = parent / REPLACED, f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}"
    hidden.mkdir(exist_ok=True)
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(hidden), stat.FILE_ATTRIBUTE_HIDDEN)
    for number in count(1):
        folder = hidden / (f"{now}-{number}" if number > 1 else now)
        with suppress(FileExistsError):
            folder.mkdir()
            break
    undo.callback(folder.rmdir)
    return folder


def _resolved(path: Path) -> Path:
    """A link stays a link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


Order = TypeVar("Order", bound=ReportOrder)


def with_writer(order: Order, read: Sequence[StrPath | None], note: Note) -> tuple[Order, Writer]:
    """The order with its files' full names, and a writer that has checked them."""
    output, pdf = (
        None if path is None else output_at(path, order.usual_name)
        for path in (order.output, order.pdf)
    )
    writer = Writer((*read, order.theme, *order.fonts), note)
    for name in filter(None, (output, pdf)):
        writer.check(name)
    folders = [os.path.realpath(path) for path in read if path and is_folder(path)]
    if output and any(map(Path(os.path.realpath(output)).is_relative_to, folders)):
        if order.reports_games and form_of(output) in ("csv", "json"):
            raise InputError(Problem("in_read_folder"), output)
        if is_file(output) and kind_of(Path(output).read_bytes()) in ("games", "results file"):
            raise InputError(Problem("also_input"), output)
    return replace(order, output=output, pdf=pdf), writer
