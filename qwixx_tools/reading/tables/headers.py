"""Where a table of games has its header, and where another table begins."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

from qwixx_tools.reading.labels import label_of
from qwixx_tools.reading.tables.cells import content_of, is_score
from qwixx_tools.reading.tables.grid import HEADER_WITHIN, Line, letters_of
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.rules.boxes import COLORS


def find_header(lines: Sequence[Line]) -> range:
    """Of the lines above the first score, the one that stands over most of its cells."""
    head = lines[:HEADER_WITHIN]
    first = next((n for n, line in enumerate(head) if _holds_scores(line)), None)
    if first is None:
        wordiest = max(range(len(head)), key=lambda n: _known_words(head[n]), default=0)
        return range(wordiest, wordiest + 1)
    used = {n for line in head[first : first + 5] for n, text in enumerate(line.cells) if text}

    def fit(line: Line) -> tuple[int, int]:
        is_data = content_of(line.cells[min(used)]) == "date" and not _known_words(line)
        return 0 if is_data else sum(bool(line.cells[n]) for n in used), _known_words(line)

    best = max(range(first), key=lambda n: (*fit(head[n]), n), default=None)
    if best is None or (fit(head[best])[0] < min(2, len(used)) and not _known_words(head[best])):
        return range(0)
    if fit(head[best])[0] < 2 < len(used):
        return range(0)
    headers = [head[best].cells[n] for n in sorted(used)]
    if len(set(headers)) < len(headers) or not all(headers[1:]):
        # Blanks or repeats in it may be told apart by the line above or below.
        for other in (best - 1, best + 1):
            if 0 <= other < first and any(head[other].cells[min(used) + 1 :]):
                return range(min(best, other), max(best, other) + 1)
    return range(best, best + 1)


def first_column(lines: Sequence[Line]) -> range:
    """The header of a turned table."""
    ranks = [(_colors_in(line.cells) > 1, any(line.cells)) for line in lines]
    start = ranks.index(max(ranks)) if ranks else 0
    return range(start, start + 1)


def has_keys_down_the_side(lines: Sequence[Line]) -> bool:
    head = lines[:HEADER_WITHIN]
    if any(_colors_in(line.cells) > 1 for line in head):
        return False
    sides = [[line.cell(column) for line in head] for column in range(3)]
    if any(_colors_in(side) > 2 for side in sides):
        return True
    keys = [[key for text in side if (key := key_of(text))] for side in sides]
    return any(len(names) == len(head) and {"player", "total"} <= set(names) for names in keys)


def _colors_in(cells: Sequence[str]) -> int:
    return len({label_of(text).kind for text in cells[:HEADER_WITHIN]} & set(COLORS))


def _known_words(line: Line) -> int:
    return sum(bool(label_of(text).kind) for text in line.filled if content_of(text) == "text")


def _holds_scores(line: Line) -> bool:
    """A header may count its games from 1, and a title may have a year."""
    scores = [text for text in line.cells if is_score(text) and text != "-5"]
    scores = [text for text in scores if not re.fullmatch("(19|20)[0-9]{2}", text)]
    counts_up = len(scores) > 1 and scores == [str(n) for n in range(1, len(scores) + 1)]
    counts_up = counts_up and not is_score(line.cells[0])
    has_packed = any(re.search(r"\w [0-9]+[,;] \w+ [0-9]+", text) for text in line.cells)
    return has_packed or (bool(scores) and not counts_up)


def several_ranges(lines: Sequence[Line], is_turned: bool) -> list[str]:
    """Where tables that open alike stand under or beside each other, the range of each."""
    if is_turned:
        openings = [n for n, line in enumerate(lines) if _opening(line) == "red"]
        tops = [n - 1 for n in openings]  # the names stand above it
    else:
        openings = tops = _headers(lines)
    if not tops:
        return []
    cells, first = lines[openings[0]].cells, lines[openings[0]].filled[0]
    again = [n for n in range(cells.index(first) + 1, len(cells)) if cells[n] == first]
    lefts = [n for n in again if not any(line.cells[n - 1] for line in lines[tops[0] :])]
    if len(tops) == 1 and not lefts:
        return []
    starts = [lines[top].number for top in tops[1:]]
    down = zip([1, *starts], [*(start - 1 for start in starts), ""], strict=True)
    return [
        f"{letters_of(left)}{top}:{letters_of(beyond - 1)}{bottom}"
        for (top, bottom), (left, beyond) in product(down, pairwise([0, *lefts, len(cells)]))
    ]


def _headers(lines: Sequence[Line]) -> list[int]:
    """The first, and each later one that opens as it does but names other columns."""
    tops = [n for n in find_header(lines)[-1:] if lines and lines[n].filled]
    for n in range(tops[0] + 1, len(lines)) if tops else ():
        line, above = lines[n], lines[tops[-1]]
        opens_alike = line.cells[0] == above.cells[0] and line.filled[:1] == above.filled[:1]
        is_new = opens_alike and len(line.filled) > 1 and line.cells != above.cells
        if is_new and not any(map(is_score, line.cells)):
            tops.append(n)
    return tops


def _opening(line: Line) -> str:
    return next((label_of(text).kind for text in line.filled), "")
