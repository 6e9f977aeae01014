"""A look through a workbook before calamine opens it.

Calamine holds each worksheet as one full rectangle, so a tiny file with one far-off cell would
exhaust memory. It also shows a failed or never calculated formula as an empty cell, which would
pass for a row without crosses, and it does not show what is hidden or struck through.
"""

import posixpath
import re
from collections import defaultdict
from io import BytesIO
from xml.parsers import expat
from zipfile import ZipFile

from qwixx_tools.files import MEGABYTE
from qwixx_tools.problems import InputError
from qwixx_tools.reading.options import MOST_CELLS, MOST_TABLE_LINES, too_many_sheets
from qwixx_tools.reading.tables.grid import FAILED, MOST_COLUMNS, NO_RESULT, column_of, letters_of

Gaps = dict[tuple[int, int], str]  # by row and column, from 0

LARGEST_UNPACKED = 200 * MEGABYTE

_LONGEST_TEXT = 32_767  # Excel's own limit for a cell
_TRUE = ("1", "true")
_MOST_TEXT = 500 * MEGABYTE
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")


def survey(data: bytes) -> "Survey":
    """Refuse a workbook that is too large, and find what calamine would not show."""
    with ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            limit = LARGEST_UNPACKED // MEGABYTE
            raise InputError(f"The workbook unpacks to more than the limit of {limit} MB.")
        # Reading proves the stated sizes, as zipfile stops there and compares checksums.
        if damaged := archive.testzip():
            raise ValueError(damaged)
        return _Ods(archive) if "content.xml" in archive.namelist() else _Xlsx(archive)


class _XmlReader:
    """Hears of each tag as it passes, so that no part is ever in memory whole."""

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...
    def end(self, tag: str) -> None: ...
    def characters(self, text: str) -> None: ...

    def parse(self, archive: ZipFile, name: str) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, more: self.start(tag.rpartition(":")[2], more)
        parser.EndElementHandler = lambda tag: self.end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = self.characters
        parser.StartDoctypeDeclHandler = _no_doctype
        with archive.open(name) as part:
            parser.ParseFile(part)


class Survey(_XmlReader):
    """What calamine would not tell, by worksheet."""

    def __init__(self) -> None:
        self.gaps = defaultdict[str, Gaps](dict)
        self.unseen = defaultdict[str, dict[str, str]](dict)  # as a `Grid` has it
        self.struck_styles: set[str] = set()
        self.sheet = self.style = ""
        self.row = self.column = 0  # of the latest cell, from 1
        self.cells = self.rows = self.columns = self.text = 0

    def open_sheet(self, name: str) -> None:
        self.cells += self.rows * self.columns
        self.sheet = name
        self.row = self.column = self.rows = self.columns = 0

    def fill(self, rows: int, columns: int, text: int) -> None:
        """Count a filled cell that makes the worksheet at least this large."""
        self.rows, self.columns = max(self.rows, rows), max(self.columns, columns)
        self.text += text
        if self.cells + self.rows * self.columns > MOST_CELLS or self.text > _MOST_TEXT:
            raise InputError(
                f"The workbook spans more than the limit of {MOST_CELLS:,} cells, or holds too much"
                " text. Delete stray cells far from the table, or save the table as CSV."
            )
        if self.rows > MOST_TABLE_LINES:
            raise too_many_sheets(None)

    def strike(self, style: str) -> None:
        if style in self.struck_styles:
            self.unseen[self.sheet][f"line {self.row}"] = "struck through"

    def hide(self, first: int, last: int, are_columns: bool = False) -> None:
        for n in range(first, min(last, first + MOST_COLUMNS) + 1):
            place = f"column {letters_of(n - 1)}" if are_columns else f"line {n}"
            self.unseen[self.sheet][place] = "hidden"

    def gap(self, cause: str) -> None:
        self.gaps[self.sheet][self.row - 1, self.column - 1] = cause


def _no_doctype(*declaration: object) -> None:
    raise ValueError("No workbook declares entities")


class _Xlsx(Survey):
    def __init__(self, archive: ZipFile) -> None:
        super().__init__()
        self.tabs: list[tuple[str, str]] = []
        self.targets: dict[str, str] = {}
        self.strings: list[int] = []  # the length of each shared string
        self.kind, self.value, self.tag, self.formula = "", "", "", False
        parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        if len(parts) < len(archive.namelist()):
            raise ValueError("Two parts share a name")
        for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
            self.parse(archive, parts[name])
        if "xl/styles.xml" in parts:
            _XlsxStyles(self.struck_styles).parse(archive, parts["xl/styles.xml"])
        if "xl/sharedstrings.xml" in parts:
            self.parse(archive, parts["xl/sharedstrings.xml"])
        for tab, link in list(self.tabs):
            target = self.targets[link].lower().removeprefix("/").removeprefix("xl/")
            self.open_sheet(tab)
            self.parse(archive, parts[posixpath.normpath(f"xl/{target}")])

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag = tag
        if tag == "c":
            self.column += 1
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
            self.kind, self.value, self.formula = attributes.get("t", ""), "", False
            self.style = attributes.get("s", "0")
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            if attributes.get("hidden") in _TRUE:
                self.hide(self.row, self.row)
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            self.hide(int(attributes["min"]), int(attributes["max"]), are_columns=True)
        elif tag == "f":
            self.formula = True
        elif tag == "si":
            self.value = ""
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_CELLS:
            self.fill(MOST_CELLS, MOST_CELLS, 0)
        elif tag == "sheet":
            link = next(value for key, value in attributes.items() if key.endswith(":id"))
            self.tabs.append((attributes["name"], link))
        elif tag == "Relationship":
            self.targets[attributes["Id"]] = attributes["Target"]

    def characters(self, text: str) -> None:
        if self.tag in ("v", "t"):
            self.value += text
            if len(self.value) > _LONGEST_TEXT:
                raise InputError(f"A cell holds more than {_LONGEST_TEXT:,} characters.")

    def end(self, tag: str) -> None:
        self.tag = ""
        if tag == "si":
            self.strings.append(len(self.value))
        elif tag == "c" and (self.value or self.formula or self.kind):
            shared = self.kind == "s" and self.value
            self.fill(self.row, self.column, self.strings[int(self.value)] if shared else 0)
            if self.value:
                self.strike(self.style)
            if self.kind == "e":
                self.gap(FAILED)
            elif self.formula and not self.value and self.kind != "str":
                self.gap(NO_RESULT)


class _XlsxStyles(_XmlReader):
    """A cell's style is an entry in the list cellXfs, which names an entry in the list of fonts."""

    def __init__(self, struck_styles: set[str]) -> None:
        self.struck_styles, self.struck_fonts = struck_styles, set[str]()
        self.within, self.entry = "", -1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("fonts", "cellXfs"):
            self.within, self.entry = tag, -1
        elif (self.within, tag) in (("fonts", "font"), ("cellXfs", "xf")):
            self.entry += 1
        is_strike = tag == "strike" and attributes.get("val") not in ("0", "false")
        if self.within == "fonts" and is_strike:
            self.struck_fonts.add(str(self.entry))
        elif self.within == "cellXfs" and attributes.get("fontId") in self.struck_fonts:
            self.struck_styles.add(str(self.entry))

    def end(self, tag: str) -> None:
        if tag == self.within:
            self.within = ""


def _position(reference: str) -> tuple[int, int]:
    match = _REFERENCE.fullmatch(reference)
    if not match:
        raise ValueError(reference)
    return int(match[2]), column_of(match[1]) + 1


class _Ods(Survey):
    def __init__(self, archive: ZipFile) -> None:
        super().__init__()
        self.length = 0
        self.height = self.width = 1  # how often the row and the cell are repeated
        self.cell: dict[str, str] = {}
        self.has_text = False
        self.parse(archive, "content.xml")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table":
            self.open_sheet(attributes.get("table:name", ""))
        elif tag == "table-row":
            self.height = _repeats(attributes, "table:number-rows-repeated")
            self.row, self.column = self.row + self.height, 0
            if attributes.get("table:visibility", "visible") != "visible":
                self.hide(self.row - self.height + 1, self.row)
        elif tag == "table-column":
            first = self.column + 1
            self.column += _repeats(attributes, "table:number-columns-repeated")
            if attributes.get("table:visibility", "visible") != "visible":
                self.hide(first, self.column, are_columns=True)
        elif tag in ("table-cell", "covered-table-cell"):
            self.width = _repeats(attributes, "table:number-columns-repeated")
            self.column, self.cell, self.length = self.column + self.width, attributes, 0
            self.has_text = False
        elif tag == "style":
            self.style = attributes.get("style:name", "")
        elif attributes.get("style:text-line-through-style", "none") != "none":
            self.struck_styles.add(self.style)
        elif tag == "p":
            self.has_text = True  # even an empty one, which is how LibreOffice stores ""
        elif tag == "s":
            self.length += _repeats(attributes, "text:c")

    def characters(self, text: str) -> None:
        self.length += len(text)

    def end(self, tag: str) -> None:
        if tag not in ("table-cell", "covered-table-cell"):
            return
        valued = any(key.startswith("office:") for key in self.cell)
        if valued or self.length or "table:formula" in self.cell:
            length = self.length + len(self.cell.get("office:string-value", ""))
            self.fill(self.row, self.column, length * self.width * self.height)
            self.strike(self.cell.get("table:style-name", ""))
        if self.cell.get("calcext:value-type") == "error":
            self.gap(FAILED)
        elif "table:formula" in self.cell and not (valued or self.length or self.has_text):
            self.gap(NO_RESULT)


def _repeats(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)
