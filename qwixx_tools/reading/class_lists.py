"""Class lists: one name a line, or a table with a column of names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from qwixx_tools.files import MEGABYTE
from qwixx_tools.league.seating import Seat, names_in
from qwixx_tools.named_bytes import Input
from qwixx_tools.preview import Group, Outcome
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.labels import label_of
from qwixx_tools.reading.options import LONGEST_NAME, Guidance, ReadOptions, Setting
from qwixx_tools.reading.reader import read_source
from qwixx_tools.reading.settling import Account, Doubt, settle
from qwixx_tools.reading.sources import Content
from qwixx_tools.reading.tables.cells import clean, has_digit
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Grid, Line, read_delimited
from qwixx_tools.reading.tables.reader import worksheets_to_read
from qwixx_tools.reading.tables.table import NAME_ROLES, Column, Table
from qwixx_tools.reading.vocabulary import is_word, says
from qwixx_tools.text import counted, tidy

LARGEST_LIST = 10 * MEGABYTE

_LARGEST_READ_TWICE = 20_000  # bytes
_BULLET = re.compile(r"^(?:[-*•·–]\s+|[0-9]{1,3}(?:[.)]\s*|\s+)(?=[^\W\d]))")
# Emoji, without the blocks that lines are drawn with, and without the heavy dashes.
_PICTOGRAPH = re.compile("[\u2600-\u2795\u2b00-\u2bff\U0001f000-\U0001faff]")
_BETWEEN_NAMES = "[,;]| (?:and|und|en|et) "
_NUMBERED = re.compile(r"(\D*?) ?([0-9]{1,4})(?:[.,]0+)?")  # "Table 3", "3.0"


def read_list(source: Content, options: ReadOptions) -> list[Seat]:
    return settle(_read, _outcome, source, options)


def is_a_list_of_players(file: Input, options: ReadOptions) -> bool:
    """It gives no game however it is read, and is plain as a list of names."""
    guidance = Guidance(encoding=options.guidance.encoding)
    try:
        source = Content.of(file, ReadOptions(guidance=guidance), _LARGEST_READ_TWICE)
        read_source(source, ReadOptions(guidance=guidance._replace(accept=True)))
    except InputError as error:
        if error.found.code in ("no_table", "no_sheet_typed"):
            with suppress(InputError):
                listed = read_list(source, ReadOptions(guidance=guidance))
                return not any(re.search("[0-9]{2}", one.player) for one in listed)
    return False


def _outcome(listed: list[Seat]) -> Outcome:
    tables: dict[str, list[tuple[str, int | None]]] = {}
    for one in listed:
        tables.setdefault(f"table {one.table}" if one.table else "", []).append((one.player, None))
    groups = [Group(title, names) for title, names in tables.items()]
    return Outcome(counted(len(names_in(listed)), "name"), groups[:4])


def _read(source: Content, account: Account) -> list[Seat]:
    worksheets = worksheets_to_read(source.worksheets or [_grid_of(source, account)], account)
    tables = [Table(area, account, _find_header) for areas in worksheets for area in areas]
    listed: list[Seat] = []
    for table in sorted(tables, key=lambda table: not table.head):
        item = f"worksheet {table.tab}"
        if (
            listed
            and not table.grid.area
            and not account.settings.keeps(None, item, table.tab or "")
        ):
            account.ask_to_ignore(item, Problem("second_list", tab=table.tab))
            account.leave_out(item, "", "another list")
        else:
            listed += _seats(table)
    if not listed:
        raise InputError(Problem("no_names"))
    if any("\0" in one.player for one in listed):
        raise InputError(Problem("name_is_formula"))
    if any(len(one.player) > LONGEST_NAME for one in listed):
        raise InputError(Problem("long_text", most=LONGEST_NAME))
    return listed


def _grid_of(source: Content, account: Account) -> Grid:
    """In a plain list, a comma is part of a name: "Lee, Ann"."""
    lines = ["" if line.startswith("# ") else line for line in source.lines]
    plain = Grid([Line(number, [clean(line)]) for number, line in enumerate(lines, 1)])
    if not source.is_delimited:
        if "".join(lines).count('"') % 2:
            return plain
        lines = [re.sub(r"(?<=\S) {3,}(?=\S)", "\t", line) for line in lines]
    table = read_delimited(lines, source.file)
    if _find_header(table.lines) or account.settings.value("header"):
        return table
    if _runs_on(lines) and not source.is_delimited:
        parts = (re.split(_BETWEEN_NAMES, re.sub("^([^,]*:)", r"\1,", line)) for line in lines)
        return Grid([Line(n, [clean(text)]) for n, row in enumerate(parts, 1) for text in row])
    # A spreadsheet would have put quotes around "Lee, Ann", and never a space after a separator.
    is_typed = not any(re.search(r'"|,(?! \D| ?$)', line) for line in lines if "," in line)
    return plain if table.separator == "," and is_typed else table


def _runs_on(lines: Sequence[str]) -> bool:
    """Whether a line holds several names. No name has two commas."""
    filled = [line.rpartition(":")[2].strip(", ") for line in lines if line.strip()]
    commas = [line.count(",") for line in filled if "," in line]
    if any(re.search("[0-9@\t]", line) for line in filled):
        return False
    return len(filled) == 1 or (bool(commas) and min(commas[:-1] or commas) > 1)


def _find_header(lines: Sequence[Line]) -> range:
    """The line that names the most parts of a name. Further down a plain list, "Child" is one."""
    best, most, names_above = range(0), 0, 0
    for index, line in enumerate(lines[:HEADER_WITHIN]):
        count = len({_name_role(text) for text in line.cells} - {""})
        is_lone = len(line.filled) == 1
        if count > most and not (is_lone and names_above):
            best, most = range(index, index + 1), count
        names_above += is_lone and not _is_a_title(line.text)
    return best


def _name_role(header: str) -> str:
    """Of "Student's first name", but not of "Parent name"."""
    kind, owner, _ = label_of(header)
    if kind == "last" and owner.isdigit():
        return kind  # "Apellido 2"
    is_own = all(is_word(word, "person", "player", "ordinal") for word in owner.split())
    return kind if kind in NAME_ROLES and is_own and not has_digit(header) else ""


def _is_a_title(text: str) -> bool:
    return (
        says(text, "class", "list_title") or text.endswith(":") or bool(re.search("[0-9]{4}", text))
    )


def _role(column: Column) -> str:
    if column.said:
        return "" if column.said.option == "ignore" else column.said.role or "player"
    kind = column.label.kind
    if _name_role(column.header):
        return kind if column.content == "text" or kind == "infix" else ""
    if says(column.header, "class"):
        return ""
    if kind == "game":
        # A column of scores, or of favorite games, would not count from 1.
        numbers = set(map(_number, column.sample))
        counts_on = numbers == set(range(1, len(numbers) + 1))
        return kind if counts_on and len(numbers) < len(column.sample) else ""
    return kind if kind in ("table", "level") else ""


def _give_roles(table: Table) -> None:
    for column in table.columns:
        column.role = _role(column)
    named = table.having(*NAME_ROLES)
    is_said = any(column.said for column in named)
    if is_said or len(table.having("player")) > 1:
        for column in named:
            column.role = column.role if column.said else ""
    if not table.having(*NAME_ROLES):
        _guess_names(table, named)


def _guess_names(table: Table, named: list[Column]) -> None:
    """Where no header says which column holds them, or two do."""
    used = [column for column in table.columns if column.content and not column.said]
    texts = named or [one for one in used if one.content == "text" and "@" not in one.sample[0]]
    if not texts:
        return
    numbers = [one for one in used if one.content != "text" and one.index > texts[0].index]
    texts[0].role = "player"
    if len(texts) == 2 and not named:
        texts[0].role, texts[1].role = "first", "last"
    if numbers and set(numbers[0].sample) <= {"1", "2", "3"} and not table.head:
        numbers[0].role = "level"
    if len(texts) > 1 or numbers:
        problem = Problem("which_names", places=[one.place for one in (*texts, *numbers)])
        answers = [Setting("columns", texts[0].item, texts[0].role)]
        answers += (Setting("columns", one.item, "player") for one in texts)
        table.ask(problem, *dict.fromkeys(answers))


def _seats(table: Table) -> Iterator[Seat]:
    table.shape = "class list"
    _give_roles(table)
    lines = of_wanted_classes(table, table.lines_to_read())
    table.account_for(lines)
    lists = [[column] for column in table.having("player")]  # side by side
    for columns in [table.name_columns()] if table.having("first", "last") else lists:
        names = [tidy(" ".join(line.cells[one.index] for one in columns)) for line in lines]
        game = ""
        for line, name in _pupils(table, lines, names):
            cells = {column.role: line.cells[column.index] for column in table.columns}
            game, place = cells.get("game") or game, cells.get("table", "")
            place = str(_number(place) or tidy(place))
            yield Seat(name, _number(game), place or None, _level(cells.get("level", "")))


def of_wanted_classes(table: Table, lines: list[Line]) -> list[Line]:
    """`--keep "class 4a"` takes one class of several."""
    settings, tab = table.account.settings, table.tab
    for column in table.having(""):
        classes = list(dict.fromkeys(table.cells_of(column)))
        if len(classes) < 2 or not says(column.header, "class"):
            continue
        kept = [name for name in classes if settings.keeps(tab, f"class {name}")]
        # A class that is asked for now takes the place of a remembered one.
        kept = [name for name in kept if settings.fresh().keeps(tab, f"class {name}")] or kept
        others = [name for name in classes if not settings.ignores(tab, f"class {name}")]
        if kept or others != classes:
            lines = [line for line in lines if line.cells[column.index] in (kept or others)]
            continue
        answers = [Setting("ignore", column.item)]
        if column.label.kind == "table":
            answers.append(Setting("columns", column.item, "table"))
        answers += (Setting("keep", f"class {name}") for name in classes)
        table.ask(Problem("several_classes", header=column.header, classes=classes[:6]), *answers)
    return lines


def _pupils(
    table: Table, lines: Sequence[Line], names: Sequence[str]
) -> Iterator[tuple[Line, str]]:
    """Without titles, headings and counts. A line that is unlike the others is a question."""
    filled = [name for name in names if _may_be_a_name(name)]
    habits = Counter(habit for name in filled for habit in _habits(name))
    usual = {habit for habit, times in habits.items() if 2 * times > len(filled)}
    has_few_gaps = 2 * len(filled) > len(lines) + 1 > 3
    texts, count = ["", *(line.text for line in lines), ""], 0
    for at, (line, written) in enumerate(zip(lines, names, strict=True)):
        name, place = _BULLET.sub("", written).rstrip(","), table.place(line)
        if not _may_be_a_name(name):
            continue
        is_odd = _habits(written) != usual
        is_title = (is_odd and has_digit(name)) or (_is_a_title(name) and "digits" not in usual)
        is_their_number = re.findall("[0-9]+", name) == [str(count)] and written == filled[-1]
        has_gone = any(says(text, "gone") for text in line.cells)
        # Between empty lines it may be a heading.
        is_alone = has_few_gaps and len(line.filled) == 1 and not (texts[at] or texts[at + 2])
        problem, doubt = table.problem(line, "not_a_pupil", name=name), None
        if is_word(name, "no_pupil") or (is_title and (is_their_number or not count)):
            doubt = Doubt(None, "no name")
        elif is_title or has_gone or "teacher" in _habits(written) - usual:
            doubt = Doubt(problem, "no name")
        elif is_odd or is_alone:
            doubt = Doubt(problem, "" if count or "," in name else "no name")
        if table.account.admits(place, place, name, doubt, table.tab):
            count += 1
            yield line, name


def _may_be_a_name(text: str) -> bool:
    """An emoji may stand for a pupil. A line of dashes does not."""
    return any(map(str.isalnum, text)) or bool(_PICTOGRAPH.search(text))


def _habits(name: str) -> set[str]:
    """How a line is written. "Lena (2)" and "Lena 2" are namesakes, and like any other name."""
    habits = {"bullet"} if _BULLET.match(name) else set()
    if has_digit(re.sub(r"(?<=\w) \(?[1-3]\)?$", "", _BULLET.sub("", name))):
        habits.add("digits")
    if "," in name.rstrip(","):
        habits.add("commas" if name.rstrip(",").count(",") > 1 else "comma")
    words = re.findall(r"[^\W\d_]+", name)
    if any(is_word(word, "teacher") for word in words[:1]):
        habits.add("teacher")
    if sum(word.islower() and not is_word(word, "particle") for word in words) > 1:
        habits.add("prose")
    return habits


def _number(text: str) -> int | None:
    match = _NUMBERED.fullmatch(tidy(text))
    is_plain = match and (not match[1] or label_of(match[1]).kind in ("game", "table", "level"))
    return int(match[2]) if match and is_plain else None


def _level(text: str) -> int | str | None:
    """A text is kept where it names no level, to be reported."""
    number = _number(text.lstrip("Ll") if len(text) < 3 else text)
    return number if number in (1, 2, 3) else text.strip("-–—\0") or None
