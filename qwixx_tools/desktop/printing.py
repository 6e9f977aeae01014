"""Sheets and handouts, from files and to files."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from qwixx_tools.desktop.inputs import each_once, input_at
from qwixx_tools.desktop.writing import Writer, output_at
from qwixx_tools.files import StrPath, is_file, is_folder
from qwixx_tools.jobs.choices import LARGEST_FILE, Guidance, ReadOptions
from qwixx_tools.jobs.names import players_of
from qwixx_tools.jobs.orders import HandoutOrder, SheetOrder
from qwixx_tools.jobs.results_file import results_name
from qwixx_tools.our_files import holds_scanned_tables


@dataclass(frozen=True)
class Printed:
    """What `print_sheets` wrote."""

    files: tuple[Path, ...]
    sheets: int
    pages: int
    per_page: int
    paper: str
    editions: tuple[str, ...]
    seating: tuple[Path, ...] = ()  # those of the files that are the chart and the results file


def write_sheets(
    order: SheetOrder,
    players_file: StrPath | None,
    after: Sequence[StrPath],
    options: ReadOptions,
    progress: Callable[[int, int], None] | None,
) -> Printed:
    from qwixx_tools.jobs.printing import print_sheets, usual_name

    event = None
    if after:
        from qwixx_tools.jobs.going_on import event_in

        # What is said about a file's layout is about the list of players.
        guidance = Guidance(accept=options.guidance.accept, ask=options.guidance.ask)
        beside = [file for path in after for file in _results_in(Path(path).parent)]
        after = [file for path in after for file in _results_in(path) or [Path(path)]]
        files, others = each_once(map(input_at, after)), list(map(input_at, beside))
        event = event_in(files, options._replace(guidance=guidance), others)
    output = output_at(order.output, usual_name(order, event))
    inputs = (order.edition, order.theme, *order.fonts, players_file, *after)
    writer = Writer(inputs, options.note)
    if event:
        writer.check_is_no_input(results_name(output))
    writer.check(output)
    class_list = None if players_file is None else input_at(players_file)
    order = replace(order, output=output, players=players_of(order.players, class_list, options))
    results = input_at(results_name(output)) if is_file(results_name(output)) else None
    made = print_sheets(order, options.note, progress, results, after=event)
    writer.write([*made.sheet_files, *made.seating_files])
    sheet_files = [Path(file.name) for file in made.sheet_files]
    seating = tuple(Path(file.name) for file in made.seating_files)
    figures = made.sheets, made.pages, made.per_page, made.paper, made.editions
    return Printed((*sheet_files, *seating), *figures, seating)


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


def write_handout(
    order: HandoutOrder, players_file: StrPath | None, tallies: StrPath | None, options: ReadOptions
) -> list[Path]:
    from qwixx_tools.jobs.handouts import print_handout, with_files

    inputs = (order.edition, order.theme, *order.fonts, players_file, tallies)
    output, writer = output_at(order.output, order.usual_name), Writer(inputs, options.note)
    writer.check(output)
    class_list, rolls = (
        None if path is None else input_at(path) for path in (players_file, tallies)
    )
    order = with_files(replace(order, output=output), class_list, rolls, options)
    files = print_handout(order, options.note)
    writer.write(files)
    return [Path(file.name) for file in files]
