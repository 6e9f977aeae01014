"""A user's file, or pasted text, as lines or as worksheets."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from qwixx_tools.files import decode
from qwixx_tools.named_bytes import Input, Memo
from qwixx_tools.reading.options import LARGEST_FILE, ReadOptions, split_lines

if TYPE_CHECKING:
    from qwixx_tools.reading.tables.grid import Grid

_SMALL = 1_000_000  # characters or cells


class Content:
    def __init__(self, text: str, file: str | None = None, folder: Path | None = None) -> None:
        self.text, self.file = text, file
        self.folder = folder  # where templates that it names lie. None forbids them
        self.worksheets: list[Grid] | None = None  # of a workbook
        self.memo: Memo | None = None

    @classmethod
    def of(cls, file: Input, options: ReadOptions, limit: int = LARGEST_FILE) -> "Content":
        name, data = file.name, file.read(limit)
        source = cls("", name, file.folder)
        source.memo = file.memo
        if data.startswith(b"PK\x03\x04"):  # a ZIP archive, as every workbook is
            from qwixx_tools.reading.tables.workbooks import read_workbook

            source.worksheets = read_workbook(data, name)
        else:
            source.text = decode(data, name, options.guidance.encoding, options.note).text
        return source

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text, self.file or "")

    @property
    def is_delimited(self) -> bool:
        return Path(self.file or "").suffix.lower() in (".csv", ".tsv")

    @cached_property
    def grids(self) -> list["Grid"]:
        """Its worksheets, or its text taken as one table."""
        from qwixx_tools.reading.tables.grid import read_delimited, read_typed

        if self.worksheets is not None:
            return self.worksheets
        return [(read_delimited if self.is_delimited else read_typed)(self.lines, self.file)]

    @property
    def is_small(self) -> bool:
        """Enough to be read a few times over."""
        cells = sum(len(line.cells) for grid in self.worksheets or () for line in grid.lines)
        return len(self.text) + cells < _SMALL
