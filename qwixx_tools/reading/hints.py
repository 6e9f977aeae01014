"""What the user has said about one file with --columns, --ignore, --keep and --shape."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

from qwixx_tools.problems import InputError, Problem, unknown_name
from qwixx_tools.reading.options import MOST_TABLE_LINES, ReadOptions, Shape
from qwixx_tools.reading.vocabulary import SCORE_KEYS, SETTING_KEYS, key_of
from qwixx_tools.text import fold, tidy

COLUMN_KEYS = (
    "player",
    "first",
    "last",
    "game",
    "table",
    "group",
    "level",
    *SETTING_KEYS,
    *SCORE_KEYS,
)

_LINES = re.compile(r"(.*:)?(?:line|row)s? ?([0-9]{1,7})(?: ?- ?([0-9]{1,7}))?")
_FILE = re.compile(r"([^:]+\.(?:txt|csv|tsv|xlsx|ods|json|qwixx|md)):(.*)", re.IGNORECASE)


class Hints:
    """An item names a header, a column, a line or a worksheet, perhaps after `FILE:` or `TAB:`."""

    def __init__(self, options: ReadOptions, file: str | None) -> None:
        self._file, self._several = file, options.several_files
        self._unused: dict[str, tuple[str, str]] = {}  # each with its option, and as it was typed
        self._ignore = set(self._items("ignore", _split(options.ignore)))
        self._keep = set(self._items("keep", _split(options.keep)))
        self._columns = [
            (key, item)
            for key, text in _pairs(options.columns)
            for item in self._items("columns", [text])
        ]
        self.shape: str | None = None
        for shape in filter(None, map(self._for_this_file, options.shapes)):
            if (shape := shape.strip().lower()) not in get_args(Shape):
                raise InputError(unknown_name("shape", shape, get_args(Shape)))
            self.shape = shape

    @property
    def ignores_any(self) -> bool:
        return bool(self._ignore)

    def ignores(self, tab: str | None, *names: str) -> bool:
        return bool(self._ignore and self._match(self._ignore, tab, names))

    def keeps(self, tab: str | None, *names: str) -> bool:
        return bool(self._keep and self._match(self._keep, tab, names))

    def key_for(self, tab: str | None, *names: str) -> str | None:
        return next((key for key, item in self._columns if self._match({item}, tab, names)), None)

    def check_all_used(self) -> None:
        """With several files, an item need not fit each of them."""
        for option, text in () if self._several else self._unused.values():
            raise InputError(Problem("no_such_part", option=option, text=text), self._file)

    def item(self, name: str, tab: str | None = None) -> str:
        """How to name something of this file, so that no other file or worksheet is touched."""
        file = Path(self._file).name if self._several and self._file else ""
        return ":".join(filter(None, (file if _FILE.match(f"{file}:") else "", tab, name)))

    def _match(self, items: set[str], tab: str | None, names: Iterable[str]) -> bool:
        forms = {_form(f"{prefix}{name}") for name in names if name for prefix in ("", f"{tab}:")}
        for item in (found := forms & items):
            self._unused.pop(item, None)
        return bool(found)

    def _for_this_file(self, text: str) -> str:
        if not (match := _FILE.fullmatch(text.strip())):
            return text
        return match[2] if Path(match[1]).name == Path(self._file or "").name else ""

    def _items(self, option: str, texts: Iterable[str]) -> Iterator[str]:
        for text in filter(str.strip, map(self._for_this_file, texts)):
            items = [_form(text)]
            if match := _LINES.fullmatch(items[0]):
                first = int(match[2])
                last = min(int(match[3] or first), first + MOST_TABLE_LINES)
                items = [f"{match[1] or ''}line {n}" for n in range(first, last + 1)] or items
            self._unused[items[0]] = option, text.strip()
            yield from items


def _form(text: str) -> str:
    return re.sub(" ?: ?", ":", fold(tidy(text))).rstrip(":")


def _split(texts: Iterable[str]) -> Iterator[str]:
    return (item for text in texts for item in text.split(","))


def _pairs(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    for text in texts:
        for item in re.split(r",(?=[^,=]+=)", text):
            word, equals, column = (part.strip() for part in item.partition("="))
            if not (equals and column):
                raise InputError(Problem("bad_columns", text=item))
            key = known.name if (known := key_of(word)) else word.lower()
            if key not in COLUMN_KEYS:
                raise InputError(unknown_name("kind of column", word, COLUMN_KEYS))
            yield key, column
