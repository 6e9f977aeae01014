"""Printing and scanning as the command line and Python ask for them: with their files' paths."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from qwixx_tools.desktop.inputs import each_once, input_at
from qwixx_tools.desktop.writing import Writer, output_at
from qwixx_tools.files import Paths, StrPath, is_file, is_folder, paths_in
from qwixx_tools.jobs.choices import LARGEST_FILE, Layout, Progress, ReadOptions, with_fallbacks
from qwixx_tools.jobs.orders import HandoutOrder, Printed, ScanOrder, SheetOrder, players_of
from qwixx_tools.jobs.results_file import results_name
from qwixx_tools.named_bytes import Input
from qwixx_tools.our_files import holds_scanned_tables
from qwixx_tools.rules.edition import Edition


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Request(Layout):
    players_file: StrPath | None = None
    on_progress: Progress | None = None

    @property
    def class_list(self) -> Input | None:
        return None if self.players_file is None else input_at(self.players_file)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SheetRequest(_Request, SheetOrder):
    after: Paths = None

    def write(self, options: ReadOptions) -> Printed:
        from qwixx_tools.jobs.printing import print_sheets, usual_name

        event, named = None, list(map(Path, paths_in(self.after)))
        after = [file for path in named for file in _results_in(path) or [path]]
        if after:
            from qwixx_tools.jobs.going_on import event_in

            beside = [input_at(file) for path in named for file in _results_in(path.parent)]
            event = event_in(each_once(map(input_at, after)), options, beside)
        output = output_at(self.output, usual_name(self, event))
        inputs = (self.edition, self.theme, *self.fonts, self.players_file, *after)
        writer = Writer(inputs, options.note)
        if event:
            writer.check_is_no_input(results_name(output))
        writer.check(output)
        players = players_of(self.players, self.class_list, options)
        order = replace(self, output=output, players=players)
        results = input_at(results_name(output)) if is_file(results_name(output)) else None
        printed, files = print_sheets(order, options.note, self.on_progress, results, after=event)
        writer.write(files)
        return printed


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class HandoutRequest(_Request, HandoutOrder):
    tallies: StrPath | None = None

    def write(self, options: ReadOptions) -> list[Path]:
        from qwixx_tools.jobs.handouts import print_handout, with_files

        inputs = (self.edition, self.theme, *self.fonts, self.players_file, self.tallies)
        output, writer = output_at(self.output, self.usual_name), Writer(inputs, options.note)
        writer.check(output)
        tallies = None if self.tallies is None else input_at(self.tallies)
        order = with_files(replace(self, output=output), self.class_list, tallies, options)
        files = print_handout(order, options.note)
        writer.write(files)
        if self.on_progress:
            self.on_progress(1, 1)  # no handout takes long enough for steps
        return [Path(file.name) for file in files]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ScanRequest(_Request, ScanOrder):
    paths: Paths = field(kw_only=False)
    edition: Edition | StrPath | None = None
    rules: str | None = None
    save: StrPath | None = None

    def read_options(self) -> ReadOptions:
        return with_fallbacks(super().read_options(), self.edition, self.rules)


def _results_in(folder: StrPath) -> list[Path]:
    """An event's results files, and its scanned games."""
    if not is_folder(folder):
        return []
    texts = (path for path in Path(folder).glob("*.txt") if _is_a_scan(path))
    return sorted([*Path(folder).glob(results_name("*")), *texts])


def _is_a_scan(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return holds_scanned_tables(file.read(LARGEST_FILE))
    return False
