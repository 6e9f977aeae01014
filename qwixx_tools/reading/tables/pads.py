"""Tables with the rows down the side, as on a score pad. They are turned, and read as usual."""

from collections.abc import Iterator
from itertools import islice, pairwise

from qwixx_tools.reading.labels import label_of, names_a_game
from qwixx_tools.reading.tables.blocks import Block, filled, has_scores
from qwixx_tools.reading.tables.cells import is_worded, number_in
from qwixx_tools.reading.tables.grid import Grid, Line
from qwixx_tools.reading.vocabulary import ROW_KEYS, SCORE_KEYS, SETTING_KEYS
from qwixx_tools.rules.boxes import COLORS


def _key_of(line: Line, side: int) -> str:
    return label.key if (label := label_of(line.cells[side])).is_sure else ""


def side_with_keys(lines: list[Line]) -> int | None:
    """The column that names the rows, as on a score pad."""
    head = list(islice((line for line in lines if any(line.cells)), 30))
    for line in head:
        if len({label_of(text).key for text in line.cells}.intersection(COLORS)) > 2:
            return None
    for side in range(min(len(head[0].cells), 5) if head else 0):
        keys = [_key_of(line, side) for line in head]
        if len(colors := set(keys).intersection(COLORS)) > 1:
            first = min(map(keys.index, colors))
            above = head[first - 1].cells[side + 1 :] if first else []
            # Teams may be called Red and Blue.
            heads_scores = any(
                label_of(text).key == "total" or names_a_game(text) for text in above
            )
            others = sum(has_scores(line) for line, key in zip(head, keys, strict=True) if not key)
            if "penalties" in keys or not (heads_scores or others > len(colors)):
                return side
    return None


def is_drawn(lines: list[Line], side: int) -> bool:
    """A whole sheet with all its boxes, of which no cell says what was crossed."""
    row = next(line for line in lines if _key_of(line, side) in COLORS)
    numbers = [number_in(text) or 0 for text in row.cells[side + 1 : side + 10]]
    return len(numbers) > 8 and {abs(b - a) for a, b in pairwise(numbers)} == {1}


def pads(lines: list[Line], side: int) -> Iterator[list[Line]]:
    """The next one starts above a color that comes again."""
    top, seen = 0, set[str]()
    for index, line in enumerate(lines):
        if (key := _key_of(line, side)) in COLORS:
            if key in seen:
                start = index
                while _key_of(above := lines[start - 1], side) not in SCORE_KEYS and (
                    not has_scores(above) or _key_of(above, side) in ("game", "player", "date")
                ):
                    start -= 1
                yield lines[top:start]
                top, seen = start, set()
            seen.add(key)
    yield lines[top:]


def turned(grid: Grid, columns: list[int], pad: list[Line], side: int, lines: list[Line]) -> Block:
    pad = [line for line in pad if any(line.cells)]
    keys = [_key_of(line, side) for line in pad]
    first = next(index for index, key in enumerate(keys) if key in ROW_KEYS)
    labels = {n: line.cells[side] for n, line in enumerate(pad) if n >= first}
    labels |= {
        n: pad[n].cells[side] for n in range(first) if keys[n] in ("game", "player", *SETTING_KEYS)
    }
    # The names may stand over the scores with anything in the corner, or nothing.
    over = [n for n in range(first) if any(map(is_worded, pad[n].cells[side + 1 :]))]
    # Or they stand to the left, where a list has a line for each row of each sheet.
    top = next(line for line in lines if filled(line)[1:])
    left = {n: text for n in range(side) if (text := pad[first].cells[n])}
    if over and "player" not in keys[:first] and not left:
        # Or the games stand there, and the corner says whose they are.
        corner, heads = pad[over[-1]].cells[side], filter(None, pad[over[-1]].cells[side + 1 :])
        of_games = all(map(names_a_game, heads))
        labels[over[-1]] = "game" if of_games else "player"
        left = {side: corner} if of_games and corner and not keys[over[-1]] else {}
    rows = [pad[n] for n in sorted(labels)]
    titles = [line for n, line in enumerate(pad) if n not in labels]
    lengths = {len(filled(line)) for line, key in zip(pad, keys, strict=True) if key in COLORS}
    if "player" not in (*labels.values(), *keys) and len(lengths) > 1 and max(lengths) > 3:
        # One player's sheet, with a cell for each cross.
        rows = [
            Line(
                row.number, [*row.cells[: side + 1], " ".join(filter(None, row.cells[side + 1 :]))]
            )
            for row in rows
        ]
        columns = columns[: side + 2]
    block = Block(grid, [line.number for line in rows], titles, turned=True)
    block.header = Line(columns[side], [labels[n] for n in sorted(labels)])
    block.lines = [
        Line(columns[n], [row.cells[n] for row in rows]) for n in range(side + 1, len(columns))
    ]
    for n, text in left.items():
        block.columns.append(pad[first].number)
        block.header.cells.append("player" if n == side else top.cells[n] * (top is not pad[first]))
        for line in block.lines:
            line.cells.append(text)
    return block
