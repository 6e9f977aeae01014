"""XLSX and ODS workbooks as grids.

A workbook is surveyed before calamine opens it. Calamine holds each worksheet as one full
rectangle, so a tiny file with one far-off cell would exhaust memory. It also shows a failed or
never calculated formula as an empty cell, which would pass for a row without crosses, and it does
not show what is hidden, struck through or merged.
"""

import datetime
import posixpath
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from qwixx_tools.files import MEGABYTE
from qwixx_tools.problems import InputError
from qwixx_tools.reading.options import MOST_CELLS, MOST_TABLE_LINES, too_many_sheets
from qwixx_tools.reading.tables.cells import FAILED, NO_RESULT, clean
from qwixx_tools.reading.tables.grid import MOST_COLUMNS, Grid, Line, column_of, letters_of

Tags = Iterator[tuple[str, dict[str, str], str]]  # name, attributes, and the text up to the next

_LARGEST_UNPACKED = 200 * MEGABYTE
_LONGEST_TEXT = 32_767  # Excel's own limit for a cell
_MOST_TEXT = 500 * MEGABYTE
_ODS_SPANS = ("table:number-columns-spanned", "table:number-rows-spanned")


def read_workbook(data: bytes, file: str | None) -> list[Grid]:
    """One grid for each worksheet that is not empty."""
    try:
        grids = list(_grids(data))
    except InputError as problem:
        raise problem.at(file) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # A damaged archive fails in many ways, and a panic in calamine is no Exception.
        message = "This is not a workbook that can be read. Save it again as XLSX, ODS or CSV."
        raise InputError(message, file) from None
    return [grids[0]._replace(tab=None, is_hidden=False)] if len(grids) == 1 else grids


def _grids(data: bytes) -> Iterator[Grid]:
    with ZipFile(BytesIO(data)) as archive:
        survey = _Survey(archive)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    for sheet in workbook.sheets_metadata:
        # The list of merged ranges changes no cell, and asking for it fails on ODS.
        cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
        rows = [list(map(_text, row)) for row in cells.to_python(skip_empty_area=False)]
        for (row, column), cause in survey.gaps[sheet.name].items():
            if row <= len(rows):
                rows[row - 1] += [""] * (column - len(rows[row - 1]))
                rows[row - 1][column - 1] = cause
        if lines := [Line(number, row) for number, row in enumerate(rows, 1)]:
            is_hidden = sheet.visible != SheetVisibleEnum.Visible
            yield Grid(
                lines,
                sheet.name,
                None,
                is_hidden,
                survey.unseen[sheet.name],
                survey.merged[sheet.name],
            )


def _text(cell: object) -> str:
    if isinstance(cell, str):
        if len(cell) > _LONGEST_TEXT:
            raise InputError(f"A cell holds more than {_LONGEST_TEXT:,} characters.")
        return clean(cell)
    if isinstance(cell, float):
        return f"{cell:.12g}"
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(cell)


class _Survey:
    """Refuses a workbook that is too large, and finds by worksheet what calamine would not show."""

    def __init__(self, archive: ZipFile) -> None:
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
            limit = _LARGEST_UNPACKED // MEGABYTE
            raise InputError(f"The workbook unpacks to more than the limit of {limit} MB.")
        # Reading proves the stated sizes, as zipfile stops there and compares checksums.
        if damaged := archive.testzip():
            raise ValueError(damaged)
        self.gaps = defaultdict[str, dict[tuple[int, int], str]](dict)  # by row and column
        self.unseen = defaultdict[str, dict[str, str]](dict)  # as a `Grid` has it
        self.merged = defaultdict[str, set[tuple[int, int]]](set)  # likewise
        self.sheet = ""
        self.row = self.column = 0  # of the latest cell, from 1
        self.cells = self.rows = self.columns = self.text = 0
        if "content.xml" in archive.namelist():
            self._read_ods(_tags(archive, "content.xml"))
        else:
            self._read_xlsx(archive)

    def _open_sheet(self, name: str) -> None:
        self.cells += self.rows * self.columns
        self.sheet = name
        self.row = self.column = self.rows = self.columns = 0

    def _fill(self, length: int, is_struck: bool = False) -> None:
        """The latest cell is not empty, so its worksheet reaches at least that far."""
        self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
        self.text += length
        if self.cells + self.rows * self.columns > MOST_CELLS or self.text > _MOST_TEXT:
            raise InputError(
                f"The workbook spans more than the limit of {MOST_CELLS:,} cells, or holds too much"
                " text. Delete stray cells far from the table, or save the table as CSV."
            )
        if self.rows > MOST_TABLE_LINES:
            raise too_many_sheets(None)
        if is_struck:
            self.unseen[self.sheet][f"line {self.row}"] = "struck through"

    def _hide(self, first: int, last: int, are_columns: bool = False) -> None:
        for n in range(first, min(last, first + MOST_COLUMNS) + 1):
            place = f"column {letters_of(n - 1)}" if are_columns else f"line {n}"
            self.unseen[self.sheet][place] = "hidden"

    def _read_xlsx(self, archive: ZipFile) -> None:
        parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        if len(parts) < len(archive.namelist()):
            raise ValueError("Two parts share a name")
        lengths = _shared_lengths(_tags(archive, parts.get("xl/sharedstrings.xml")))
        struck = _struck_styles(_tags(archive, parts.get("xl/styles.xml")))
        links = _tags(archive, parts["xl/_rels/workbook.xml.rels"])
        targets = {link["Id"]: link["Target"] for tag, link, _ in links if tag == "Relationship"}
        for tag, attributes, _ in _tags(archive, parts["xl/workbook.xml"]):
            if tag == "sheet":
                link = next(value for key, value in attributes.items() if key.endswith(":id"))
                target = targets[link].lower().removeprefix("/").removeprefix("xl/")
                self._open_sheet(attributes["name"])
                part = parts[posixpath.normpath(f"xl/{target}")]
                self._read_xlsx_sheet(_tags(archive, part), lengths, struck)

    def _read_xlsx_sheet(self, tags: Tags, lengths: list[int], struck: set[str]) -> None:
        gaps, kind, style = self.gaps[self.sheet], "", ""
        for tag, attributes, text in tags:
            if tag == "c":
                self.column += 1
                if reference := attributes.get("r"):
                    self.row, self.column = _row_and_column(reference)
                kind, style = attributes.get("t", ""), attributes.get("s", "0")
                if kind:
                    self._fill(0)
                if kind == "e":
                    gaps[self.row, self.column] = FAILED
            elif tag == "f" and kind not in ("str", "e"):
                self._fill(0)
                gaps[self.row, self.column] = NO_RESULT  # until a value follows
            elif tag in ("v", "t") and text.strip() and kind != "e":
                self._fill(lengths[int(text)] if kind == "s" else 0, style in struck)
                gaps.pop((self.row, self.column), None)
            elif tag == "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
                if attributes.get("hidden") in ("1", "true"):
                    self._hide(self.row, self.row)
            elif tag == "col" and attributes.get("hidden") in ("1", "true"):
                self._hide(int(attributes["min"]), int(attributes["max"]), are_columns=True)
            elif tag == "mergeCell":
                self.merged[self.sheet].add(_row_and_column(attributes["ref"].partition(":")[0]))

    def _read_ods(self, tags: Tags) -> None:
        style, struck = "", set[str]()
        height = copies = 0  # how often the latest row is repeated, and its latest filled cell
        for tag, attributes, text in tags:
            gaps = self.gaps[self.sheet]
            width = max(int(attributes.get("table:number-columns-repeated", 1)), 1)
            is_hidden = attributes.get("table:visibility", "visible") != "visible"
            if tag == "table":
                self._open_sheet(attributes.get("table:name", ""))
            elif tag == "table-row":
                height = max(int(attributes.get("table:number-rows-repeated", 1)), 1)
                self.row, self.column = self.row + height, 0
                if is_hidden:
                    self._hide(self.row - height + 1, self.row)
            elif tag == "table-column":
                self.column += width
                if is_hidden:
                    self._hide(self.column - width + 1, self.column, are_columns=True)
            elif tag in ("table-cell", "covered-table-cell"):
                self.column += width
                has_value = any(key.startswith("office:") for key in attributes)
                copies = width * height if has_value or "table:formula" in attributes else 0
                if copies:
                    length = len(text + attributes.get("office:string-value", ""))
                    self._fill(copies * length, attributes.get("table:style-name") in struck)
                if any(attributes.get(span, "1") != "1" for span in _ODS_SPANS):
                    self.merged[self.sheet].add((self.row, self.column))
                if attributes.get("calcext:value-type") == "error":
                    gaps[self.row, self.column] = FAILED
                elif copies and not has_value:
                    gaps[self.row, self.column] = NO_RESULT
            elif tag == "style":
                style = attributes.get("style:name", "")
            elif attributes.get("style:text-line-through-style", "none") != "none":
                struck.add(style)
            elif copies:
                self._fill(copies * (len(text) + max(int(attributes.get("text:c", 1)), 1)))
                # Even an empty paragraph is a result: LibreOffice stores "" that way.
                if tag == "p" and gaps.get((self.row, self.column)) == NO_RESULT:
                    del gaps[self.row, self.column]


def _row_and_column(reference: str) -> tuple[int, int]:
    """Of a cell such as C4, both from 1."""
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), column_of(letters.replace("$", "")) + 1


def _shared_lengths(tags: Tags) -> list[int]:
    """Of the texts that cells name by their number."""
    lengths: list[int] = []
    for tag, attributes, text in tags:
        if tag == "si":
            lengths.append(0)
        elif tag == "t":
            lengths[-1] += len(text)
        elif int(attributes.get("uniqueCount", 0)) > MOST_CELLS:
            raise ValueError("Calamine would make room for them all")
    return lengths


def _struck_styles(tags: Tags) -> set[str]:
    """A cell's style is an entry in the list cellXfs, which names an entry in the list of fonts."""
    fonts, struck_fonts, font_of_style = 0, set[str](), list[str]()
    for tag, attributes, _ in tags:
        if tag == "font":
            fonts += 1
        elif tag == "strike" and attributes.get("val") not in ("0", "false"):
            struck_fonts.add(str(fonts - 1))
        elif tag == "cellXfs":
            font_of_style.clear()
        elif tag == "xf":
            font_of_style.append(attributes.get("fontId", ""))
    return {str(style) for style, font in enumerate(font_of_style) if font in struck_fonts}


def _tags(archive: ZipFile, name: str | None) -> Tags:
    """Each tag as it passes, so that no part is ever in memory whole."""
    if name is None:
        return
    passed: list[tuple[str, dict[str, str], list[str]]] = []
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: passed.append((tag, attributes, []))
    parser.CharacterDataHandler = lambda text: passed[-1][2].append(text)
    parser.StartDoctypeDeclHandler = _no_doctype
    with archive.open(name) as part:
        is_last = False
        while not is_last:
            chunk = part.read(1 << 16)
            is_last = not chunk
            parser.Parse(chunk, is_last)
            # The text of the latest tag may go on in the next chunk.
            whole = len(passed) if is_last else max(len(passed) - 1, 0)
            for tag, attributes, texts in passed[:whole]:
                yield tag.rpartition(":")[2], attributes, "".join(texts)
            del passed[:whole]


def _no_doctype(*declaration: object) -> None:
    raise ValueError("No workbook declares entities")
