"""The names to print: typed after --players, or a class list as people save it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from qwixx_tools.files import MEGABYTE, StrPath, decode, read_bytes, shown_name
from qwixx_tools.league.seating import Seat, names_in
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.class_columns import may_be_tables, names_a_level, seats_on
from qwixx_tools.reading.hints import Hints
from qwixx_tools.reading.labels import heads_a_summary, label_of, names_a_game, says_summary
from qwixx_tools.reading.names import is_like_a_name, name_in, name_words
from qwixx_tools.reading.options import ReadOptions, is_workbook, split_lines
from qwixx_tools.reading.plans import Part, Plan, Role, account_for, remedy
from qwixx_tools.reading.questions import read_or_ask
from qwixx_tools.reading.tables.accounting import head_parts, line_part, without_ignored
from qwixx_tools.reading.tables.blocks import SAMPLE, Block, filled
from qwixx_tools.reading.tables.cells import has_digit
from qwixx_tools.reading.tables.columns import Column, Columns
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line, clean, read_delimited
from qwixx_tools.reading.vocabulary import spelling
from qwixx_tools.text import counted, quote, tidy

_LARGEST_FILE = 10 * MEGABYTE
_NAME_KEYS = ("player", "first", "infix", "last")
_NUMBERED = re.compile(r"^[0-9]{1,3}\s+(?=[^\W\d])")
_GAP = re.compile(r"(?<=[^\W\d]) {3,}(?=[^\W\d])")  # between columns that are lined up
_OF_A_CLASS = re.compile(
    r"\b(?:class|grade|year|period|room|club|list|roster|group|klas|groep|classe|clase)\b|klasse|liste"
    r"|\b(?:qwixx|players|cup|league|tournament|tournoi|torneo)\b|turnier|toernooi"
)
_NO_PUPILS = ("student test", "test student", "points possible")  # Canvas adds them to a course


def gather_players(typed: str | None, file: StrPath | None, options: ReadOptions) -> list[Seat]:
    if typed is not None and file is not None:
        raise InputError(Problem("players_twice"))
    if file is not None:
        return read_list(file, options)
    if names := [name for part in re.split(r"[,;\n]", typed or "") if (name := tidy(part))]:
        return [Seat(name) for name in names]
    raise InputError(Problem("no_players"))


def read_list(path: StrPath, options: ReadOptions) -> list[Seat]:
    file, data = shown_name(path), read_bytes(path, _LARGEST_FILE)
    if is_workbook(data):
        from qwixx_tools.reading.tables.workbooks import read_workbook

        grids = read_workbook(data, file, options.note) or [Grid([])]
    else:
        lines = split_lines(decode(data, file, options.encoding, options.note).text, file)
        grids = [_grid_of(lines, file, Path(file).suffix.lower() in (".csv", ".tsv"))]

    def outcome(listed: list[Seat]) -> str:
        names = names_in(listed)
        return f"{counted(len(names), 'name')}, from {names[0]} to {names[-1]}"

    return read_or_ask(lambda given: _read(grids, file, given), outcome, options)


def _read(grids: Sequence[Grid], file: str, options: ReadOptions) -> list[Seat]:
    hints, plan = Hints(options, file), Plan()
    blocks = [_block(*without_ignored(grid, hints, plan), hints) for grid in grids]
    blocks = [block for block in blocks if block.lines] or blocks
    block = next((block for block in blocks if block.header), blocks[0])
    for other in blocks:
        if other is not block:
            plan.left_out.append(Part("the worksheet", other.grid.tab or "", "unused"))
    listed = _listed(block, hints, plan, file)
    if not listed:
        raise InputError(Problem("no_names"), file)
    if any("\0" in one.player for one in listed):
        raise InputError(Problem("name_is_formula"), file)
    hints.check_all_used()
    account_for(plan, file, options)
    return listed


def _grid_of(lines: list[str], file: str, delimited: bool) -> Grid:
    """In a plain list, a comma is part of a name: "Lee, Ann"."""
    if not delimited and 2 * sum(bool(_GAP.search(line.strip())) for line in lines) > len(lines):
        lines = [_GAP.sub("\t", line.strip()) for line in lines]
    plain = Grid([Line(n, [clean(line)]) for n, line in enumerate(lines, 1)])
    try:
        table = read_delimited(lines, file)
    except InputError:
        if delimited:
            raise
        return plain
    header = _header(table.lines)
    if (header is not None and table.lines[header].cells[1:]) or sum(
        map(bool, map(str.strip, lines))
    ) == 1:
        return table
    # No name has two commas, so these lines hold several names each.
    if not delimited and header is None and _is_running_list(lines):
        parts = (
            (number, name)
            for number, line in enumerate(lines, 1)
            for name in re.split(",| and | und ", re.sub("^([^,]*:)", r"\1,", line))
        )
        return Grid([Line(number, [clean(name)]) for number, name in parts])
    # A spreadsheet would have put quotes around "Lee, Ann", and never a space after a separator.
    by_hand = all(", " in line and '"' not in line for line in lines if "," in line)
    if table.separator == "," and by_hand and any("," in line for line in lines):
        return plain
    return table if delimited or any(re.search("[\t|]", line.strip()) for line in lines) else plain


def _is_running_list(lines: list[str]) -> bool:
    commas = [line.strip(", ").count(",") for line in lines if "," in line]
    has_data = any(re.search("[0-9@\t]", line.rpartition(":")[2]) for line in lines if "," in line)
    return bool(commas) and not has_data and min(commas[:-1] or commas) > 1


def _header(lines: Sequence[Line]) -> int | None:
    """The line that names the most parts of a name. In a plain list, "Child" is a pupil."""
    best, most = None, 0
    for index, line in enumerate(lines[:HEADER_WITHIN]):
        parts = {label.key for text in line.cells if (label := label_of(text)).is_sure and text[1:]}
        count = len(parts.intersection(_NAME_KEYS))
        after_names = (
            index and not filled(line)[1:] and all(_is_plain_name(above) for above in lines[:index])
        )
        if count > most and not after_names:
            best, most = index, count
    return best


def _is_plain_name(line: Line) -> bool:
    return (
        len(filled(line)) == 1
        and not _OF_A_CLASS.search(spelling(filled(line)[0]))
        and not has_digit(filled(line)[0])
    )


def _block(grid: Grid, columns: list[int], hints: Hints) -> Block:
    lines = [Line(line.number, [line.cell(n) for n in columns]) for line in grid.lines]
    given = (
        n
        for n, line in enumerate(lines[:HEADER_WITHIN])
        if any(hints.key_for(grid.tab, text) for text in line.cells if text[1:])
    )
    if (at := next(given, _header(lines))) is not None:
        titles = [line for line in lines[:at] if any(line.cells)]
        return Block(grid, columns, titles, header=lines[at], lines=lines[at + 1 :])
    used = [line for line in lines if any(line.cells)]
    if len(used) == 1:  # all the names on one line
        return Block(grid, [0], lines=[Line(used[0].number, [text]) for text in used[0].cells])
    return Block(grid, columns, lines=lines)


def _listed(block: Block, hints: Hints, plan: Plan, file: str) -> list[Seat]:
    used = [line for line in block.lines if any(line.cells)]
    wide = [line for line in used if filled(line)[1:]]
    columns = Columns(block, hints, (wide if 2 * len(wide) > len(used) else used)[:SAMPLE])
    lists = _name_columns(columns, file)
    parts = [*head_parts(block, "a class list")]
    plan.left_out += (part for part in parts if part.role == "title")
    plan.listers.append(lambda: parts)
    found = []
    for names in lists:
        for line, name, role in _roles(block, columns, names):
            is_kept = hints.keeps(block.grid.tab, block.line_place(line), name)
            role = "ignored" if hints.ignores(block.grid.tab, name) else "name" if is_kept else role
            parts.append(line_part(block, line, role, name if role == "name" else ""))
            if role == "name":
                found.append((name, line))
            elif role not in ("ignored", "header"):
                plan.left_out.append(parts[-1])
    # Beside several lists, nothing says which of them a column is about.
    listed, settings = seats_on(found, columns.all * (len(lists) == 1))
    for column in filter(may_be_tables, columns.all * (not any(one.table for one in listed))):
        advice = f"to seat them by it, add --columns table={quote(columns.item(column))}"
        plan.left_out.append(
            Part(block.column_place(column.index), column.header, "unused", advice)
        )
    parts += (
        Part(block.column_place(c.index), c.header, "setting" if c in settings else "unused")
        for c in columns.all
        if not any(c in names for names in lists)
    )
    return listed


def _name_columns(columns: Columns, file: str) -> list[list[Column]]:
    """For each list that stands in the block, the columns of a name's parts."""
    if names := columns.names:
        if all(column.is_given and column.has_key("player") for column in names):
            return [[column] for column in names]
        step = [
            [c for c in columns.all if c.header == part.header and not part.is_given] or [part]
            for part in names
        ]
        return [list(parts) for parts in zip(*step, strict=False)]
    worded = [
        c
        for c in columns.all
        if c.is_worded and 2 * sum(map(is_like_a_name, c.texts)) > len(c.texts)
    ]
    # A class or a sex is the same for many.
    worded = [
        c
        for c in worded
        if 2 * len(set(c.texts)) > len(c.texts)
        and max(map(len, c.texts)) > 1
        and not all(map(has_digit, c.texts))
    ] or worded[:1]
    if not worded[1:]:
        return [worded or columns.all[:1]] if columns.all else []
    one, other = map(columns.item, worded[:2])
    first, second = map(columns.describe, worded[:2])
    remedies = [
        remedy(
            f"{first} has first names and {second} last names", columns=f"first={one},last={other}"
        ),
        remedy(
            f"{first} has last names and {second} first names", columns=f"last={one},first={other}"
        ),
        remedy(f"{first} has the names", columns=f"player={one}"),
    ]
    lines = [line for line in columns.block.lines if any(line.cells)]
    tops = [lines[0].cells[column.index] for column in worded]
    are_full = all(2 * sum(" " in text for text in c.texts) > len(c.texts) for c in worded)
    is_ragged = not all(lines[-1].cells[column.index] for column in worded)
    if are_full or is_ragged or names_a_game(tops[0]):
        each = ",".join(f"player={columns.item(column)}" for column in worded)
        lists = [remedy("each column is a list", columns=each)]
        if not are_full and all(top.replace(" ", "").isalnum() for top in tops):
            each = ",".join(f"player={top}" for top in tops)
            lists.insert(0, remedy("each column is a list under a heading", columns=each))
        remedies = [*lists, remedies[-1]]
    elif 2 * sum(" " in text for text in worded[0].texts) > len(worded[0].texts):
        remedies.insert(0, remedies.pop())
    problem = Problem("which_names", places=list(map(columns.describe, worded[:5])))
    raise InputError(problem.offering(remedies), file)


def _roles(block: Block, columns: Columns, names: list[Column]) -> Iterator[tuple[Line, str, Role]]:
    typed = [name_in(" ".join(line.cells[c.index] for c in names).strip()) for line in block.lines]
    texts = [tidy(name_in(_NUMBERED.sub("", text)).rstrip(",;")) for text in typed]
    named = [n for n, text in enumerate(texts) if any(map(str.isalnum, text))]
    # What every pupil has, such as a number or an address, and the lines of an export's own lack.
    usual = [
        c
        for c in columns.all
        if all(block.lines[n].cells[c.index] for n in named[2:] or named[-1:])
    ]
    marks = Counter(_form(block.lines[n].cells[names[0].index]) for n in named)
    is_first = True
    for n in named:
        line, name = block.lines[n], texts[n]
        role: Role = "name"
        lacks = sum(not line.cells[column.index] for column in usual)
        if block.header and line.cells == block.header.cells:
            role = "header"
        elif line.cells[0].startswith("#") or spelling(name) in _NO_PUPILS:
            role = "unused"
        elif len(named) > 1 and (
            name.endswith(":")
            or names_a_level(name)
            or (names_a_game(name) and not name.isdigit() and label_of(name).key)
        ):
            role = "title"
        elif len(named) > 1 and (_counts_the_list(name) or (n == named[-1] and _is_a_count(typed))):
            role = "sum of others"
        elif (
            is_first
            and block.header
            and lacks > 1
            and any(line.cells[c.index] for c in columns.all if c not in names)
        ):
            role = "unused"
        elif len(named) > 2 and _stands_out(block, n, named, name, marks, names[0]):
            role = "title"
        is_first = is_first and role != "name"
        yield line, name, role


def _form(text: str) -> str:
    """How a list marks its items."""
    return "numbered" if re.match(r"[0-9]", text) else "bullet" if re.match("[-*•–]", text) else ""


def _counts_the_list(text: str) -> bool:
    """As "Total: 28" and "28 pupils" do."""
    words = re.sub(r"[\W0-9]+", " ", text).strip()
    is_plural = " " not in words and words.lower().endswith(("s", "er", "en"))
    counts_pupils = is_plural and label_of(words)[:2] == ("player", True)
    return says_summary(words) > 8 or counts_pupils or (heads_a_summary(words) and has_digit(text))


def _is_a_count(texts: Sequence[str]) -> bool:
    """Whatever its words, the last line has the number of the names above, and they have none."""
    *above, last = (text for text in texts if text)
    names = sum(not has_digit(text) for text in above)
    numbers = re.findall("[0-9]{1,4}", last)
    if re.sub(r"[\W0-9]", "", last) in {re.sub(r"[\W0-9]", "", text) for text in above[1:]}:
        return False  # the second of two with one name
    # Titles and headings stand among the names.
    return (
        names > 2 and 3 * names > 2 * len(above) and any(0 <= names - int(n) < 4 for n in numbers)
    )


def _stands_out(
    block: Block, n: int, named: list[int], name: str, marks: Counter[str], column: Column
) -> bool:
    """A title or a footer: unlike the names, and not just set off from them."""
    before, after = (
        0 <= m < len(block.lines) and any(block.lines[m].cells) for m in (n - 1, n + 1)
    )
    if before and after and n not in (named[0], named[-1]):
        return False
    form, (usual, count) = _form(block.lines[n].cells[column.index]), marks.most_common(1)[0]
    if usual and not form and 3 * count > 2 * len(named) and not (before and after):
        return True
    at_an_end = n in (named[0], named[-1]) or not before
    if not at_an_end or (block.header and filled(block.lines[n])[1:]):
        return False
    of_a_class = bool(_OF_A_CLASS.search(spelling(name))) and " " in name
    is_prose = (
        ":" in name or len(name_words(name)) > 5 or (has_digit(name) and not (before or after))
    )
    is_prose |= not before and not re.fullmatch(r"[\w\s.,'’()-]+", name)  # a legend
    return of_a_class or is_prose or bool(re.search("['’]s ", name))
