"""Where the reports of `score`, `scan` and `standings` go."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from qwixx_tools.desktop.writing import Writer, output_at
from qwixx_tools.files import StrPath, is_file, is_folder
from qwixx_tools.jobs.reporting import ReportOrder, form_of
from qwixx_tools.our_files import kind_of
from qwixx_tools.problems import InputError, Note, Problem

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
    if output and any(folder and _lies_in(output, folder) for folder in read):
        if order.reports_games and form_of(output) in ("csv", "json"):
            raise InputError(Problem("in_read_folder"), output)
        if is_file(output) and kind_of(Path(output).read_bytes()) in ("games", "results file"):
            raise InputError(Problem("also_input"), output)
    return replace(order, output=output, pdf=pdf), writer


def _lies_in(file: str, folder: StrPath) -> bool:
    return is_folder(folder) and Path(os.path.realpath(file)).is_relative_to(
        os.path.realpath(folder)
    )
