"""Printing from Python."""

from dataclasses import dataclass
from pathlib import Path

from qwixx_tools.desktop.printing import Printed, write_handout, write_sheets
from qwixx_tools.files import Paths, StrPath, paths_in
from qwixx_tools.jobs.orders import HandoutOrder, SheetOrder
from qwixx_tools.library.arguments import Layout, OnProgress, called_with


@dataclass(frozen=True, kw_only=True)
class _Sheets(Layout, SheetOrder):
    players_file: StrPath | None = None
    after: Paths = None
    on_progress: OnProgress | None = None


@dataclass(frozen=True, kw_only=True)
class _Handout(Layout, HandoutOrder):
    players_file: StrPath | None = None
    tallies: StrPath | None = None
    on_progress: OnProgress | None = None


@called_with(_Sheets)
def print_sheets(given: _Sheets) -> Printed:
    """Write blank scoresheets as a PDF or as PNG images, by default one page of them.

    The arguments are those of `qwixx-tools print-sheets`. `on_note` hears of text that had to be
    left blank or shortened, and `on_progress` of pages done and pages in all.
    """
    after = paths_in(given.after)
    return write_sheets(given, given.players_file, after, given.read_options(), given.on_progress)


@called_with(_Handout)
def print_handout(given: _Handout) -> list[Path]:
    """Write a handout, and any key and slides. Gives the files written.

    The arguments are those of `qwixx-tools handout`.
    """
    files = write_handout(given, given.players_file, given.tallies, given.read_options())
    if given.on_progress:
        given.on_progress(1, 1)  # no handout takes long enough for steps
    return files
