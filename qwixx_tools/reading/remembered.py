"""A reading that is kept beside its file, so that a club is asked once."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence

from qwixx_tools.files import decode
from qwixx_tools.problems import InputError, Note, Problem, unknown_name
from qwixx_tools.reading.options import OPTIONS, Setting, Settings, lines_named, settings_in
from qwixx_tools.reading.sources import Content
from qwixx_tools.text import fold

_HEAD = """\
# How qwixx-tools reads the file beside this one, in the words of its options.
# Edit it, or delete it to be asked again.
"""
_SEEN = "\n# If one of these lines changes, you are asked again.\n[seen]\n"
_MOST_SEEN = 1000  # lines of one setting


def keep(source: Content, settings: Sequence[Setting], note: Note) -> None:
    if source.memo is None:
        note(Problem("nothing_to_remember_by"))
        return
    # Of two that name the same thing, the later one holds.
    latest = {_subject(setting): setting for setting in settings}.values()
    text = _HEAD
    for option in OPTIONS:
        if items := [_toml(one.text) for one in latest if one.option == option]:
            text += f"{option} = [{', '.join(items)}]\n"
    seen = {place: line for one in latest for place, line in _lines_for(one, source)}
    text += _SEEN + "".join(f"{_toml(place)} = {_toml(line)}\n" for place, line in seen.items())
    source.memo.write(text.encode())
    note(Problem("remembered", memo=source.memo.name))


def recall(source: Content) -> tuple[list[Setting], Problem | None]:
    """The settings that still hold, and what has changed if not all do."""
    if source.memo is None or (data := source.memo.read()) is None:
        return [], None
    name = source.memo.name
    try:
        memo = tomllib.loads(decode(data, name).text)
        seen = dict(memo.pop("seen", {}))
        for option in memo.keys() - OPTIONS:
            raise InputError(unknown_name("key", option, OPTIONS))
        texts = {key: [given] if isinstance(given, str) else given for key, given in memo.items()}
        settings = [one for option, items in texts.items() for one in settings_in(option, items)]
    except InputError as error:
        raise error.at(name) from None
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(Problem("bad_memo", reason=error), name) from None
    holding, change = [], None
    for setting in settings:
        lines = _lines_for(setting, source)
        changed = next((place for place, line in lines if seen.get(place, line) != line), None)
        if changed is None:
            holding.append(setting)
        elif moved := _moved(setting, seen[changed], source):
            holding.append(moved)
        else:
            change = Problem("memo_outdated", place=changed, memo=name)
    return holding, change


def _moved(setting: Setting, text: str, source: Content) -> Setting | None:
    """For the line that it named, if just one line still reads so."""
    if source.worksheets or not re.fullmatch("line [0-9]+", setting.item):
        return None
    numbers = [n for n in range(1, len(source.lines) + 1) if _line(source, None, n) == text]
    return setting._replace(item=f"line {numbers[0]}") if len(numbers) == 1 else None


def _subject(setting: Setting) -> tuple[str, str]:
    if setting.names_a_part or setting.option == "range":
        return "part", fold(setting.item)
    return setting.option, setting.item.rpartition(":")[0]


def _toml(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "")


def _lines_for(setting: Setting, source: Content) -> Iterator[tuple[str, str]]:
    """The lines whose numbers a setting relies on, as they read now."""
    named, settings = lines_named(setting.item), Settings([setting])
    for tab in [grid.tab for grid in source.worksheets] if source.worksheets else [None]:
        numbers = [int(n) for text in settings.values("header", tab) for n in _numbers(text)]
        for text in settings.values("range", tab):
            # Its header, and the line under it, where the table may have grown.
            first, *last = map(int, _numbers(text) or ["1"])
            numbers += [first, *(number + 1 for number in last)]
        if named and settings.about(tab, f"line {named[1].start}"):
            numbers += named[1][:_MOST_SEEN]
        for number in numbers:
            yield f"{f'{tab}:' if tab else ''}line {number}", _line(source, tab, number)


def _numbers(text: str) -> list[str]:
    return re.findall("[0-9]{1,7}", text)


def _line(source: Content, tab: str | None, number: int) -> str:
    if source.worksheets is None:
        cells = re.split("[,;\t|]", "".join(source.lines[number - 1 : number]))
    else:
        (grid,) = (grid for grid in source.worksheets if grid.tab == tab)
        cells = [cell for line in grid.lines[number - 1 : number] for cell in line.cells]
    return ", ".join(cell.strip(' "') for cell in cells).rstrip(", ")
