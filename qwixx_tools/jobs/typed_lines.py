"""Sheets that come from no file: from a program's values, from options, or from a typed line."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from typing import SupportsIndex

from qwixx_tools.catalog.editions import DEFAULT_EDITION
from qwixx_tools.jobs.choices import choose_edition
from qwixx_tools.jobs.scoring import games_in_text
from qwixx_tools.problems import InputError, Problem, Remedy, ignore_note, sentence, unknown_name
from qwixx_tools.reading.drafts import Draft, finish
from qwixx_tools.reading.options import Cells, Guidance, ReadOptions
from qwixx_tools.reading.sources import Content
from qwixx_tools.reading.transcripts.lines import sheet_in, totals_in
from qwixx_tools.reading.values import as_penalty_points, marks_of, single_in
from qwixx_tools.reading.vocabulary import ROW_KEYS, key_of
from qwixx_tools.rules.basics import COLORS, are_counts, are_points
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import Game, Marks, Sheet, Source
from qwixx_tools.text import fold, tidy

RowInput = str | Iterable[int]


def game_of_one(
    rows: Sequence[RowInput | Marks | None],
    penalties: int | str | None,
    options: ReadOptions,
    side_rows: Mapping[str, RowInput] | None = None,
    player: str | None = None,
) -> Game:
    """`rows` are red, yellow, green and blue."""
    named = dict(zip(COLORS, rows, strict=True))
    for name, row in (side_rows or {}).items():
        if name not in ROW_KEYS[len(COLORS) :]:
            raise InputError(unknown_name("side row", name, ROW_KEYS[len(COLORS) :]))
        named[name] = row
    edition = options.edition or choose_edition(DEFAULT_EDITION)
    sheet = Draft(values={"player": player})
    for name, given in named.items():
        sheet.values[name] = None if given is None else _marks(given, name, edition)
    is_as_typed = isinstance(penalties, str | None)
    sheet.values["penalties"] = penalties if is_as_typed else _whole(penalties, "penalties")
    return finish([Draft(sheets=[sheet])], Draft(), Content(""), options)[0]


def _marks(given: RowInput | Marks, name: str, edition: Edition) -> str | Marks:
    if isinstance(given, str | Marks):
        return given
    numbers = [_whole(number, name) for number in given]
    if isinstance(given, Set) and (row := edition.rows.get(name)):
        numbers.sort(key=lambda number: row.column.get(number, -1))
    return Marks(tuple(numbers)) if numbers else ""


def _whole(value: object, key: str) -> int:
    if isinstance(value, SupportsIndex) or (isinstance(value, str) and value.strip().isdecimal()):
        return int(value)
    raise InputError(Problem("not_a_number", key=key, value=value))


_MEANINGS = {"counts": "counts of crosses", "points": "points", "numbers": "the boxes crossed"}


def lines_of_players(text: str) -> list[str]:
    """One for each in "Ann 70, Bo 62". In "Ann red 5, blue 3" they are her rows."""
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
    names = [totals[0].name for totals in map(totals_in, parts) if totals]
    are_players = len(names) == len(parts) and not any(key_of(n.split()[-1]) for n in names)
    return parts if parts and are_players else [text]


def sheets_in_line(line: str, options: ReadOptions) -> dict[str, Sheet]:
    """Each way to read it, by what its numbers would be, the likeliest first."""
    name, rest = _name_and_rest(line)
    if fold(name) in ("game", "round", "total", "sum"):
        raise InputError(Problem("no_player"))

    def read(text: str, cells: Cells | None = options.cells) -> Sheet:
        given = options._replace(cells=cells, note=ignore_note, guidance=Guidance(accept=True))
        try:
            ((sheet,),) = (game.sheets for game in games_in_text(f"Somebody: {text}", given))
        except ValueError as error:
            is_specific = isinstance(error, InputError) and re.search(r":.*[^\W\d]", line)
            raise (error if is_specific else InputError(Problem("not_a_sheet"))) from None
        return replace(sheet, player=name or None, source=Source())

    # The dash in "Ann - 5" may be a minus, down to the -20 of four penalties.
    if re.fullmatch(r"[^\d:]+ [-–—] (?:[1-9]|1[0-9]|20)", line):
        return {"a total with a minus": read(f"-{rest}"), "a total after a dash": read(rest)}
    if options.cells:
        return {_MEANINGS[options.cells]: read(rest)}
    if values := sheet_in(rest):
        kinds = _kinds_of([int(values[color]) for color in COLORS], is_a_sum="+" in rest)
        return {_MEANINGS[kind]: read(rest, kind) for kind in kinds}
    boxes = read(rest, "numbers")
    sheets, singles = {_MEANINGS["numbers"]: boxes}, _single_boxes(boxes)
    if len(singles) > 2:
        with suppress(InputError):
            others = {_MEANINGS[kind]: read(rest, kind) for kind in _kinds_of(singles, False)}
            sheets = others | sheets
    return sheets


def _kinds_of(numbers: Sequence[int], is_a_sum: bool) -> list[Cells]:
    """From the foot of the sheet, they are a sum, or have a number that is too high for a count."""
    if are_points(numbers):
        return ["counts", "points"] if are_counts(numbers) and not is_a_sum else ["points"]
    if not are_counts(numbers):
        raise InputError(Problem("many_crosses", number=max(numbers)))
    return ["counts"]


def _name_and_rest(line: str) -> tuple[str, str]:
    """Any name will do here, even one that a file would take for a key."""
    name, colon, rest = line.partition(":")
    if not colon:
        name = re.split("[-−–]?[0-9]", line, maxsplit=1)[0]
        # In "Ann red 5 blue 3" the name ends a word earlier.
        *first, last = name.split() or [""]
        if first and key_of(last) in COLORS and any(map(str.isalpha, line[len(name) :])):
            name = name[: name.rindex(last)]
        name, rest = name.rstrip(" -–—="), line[len(name) :]
    return tidy(name), rest.strip()


def game_of_rows(
    rows: Sequence[str | Marks | None], penalties: str | None, options: ReadOptions
) -> Game:
    """`--red 5 --yellow 3 --green 8` may well mean counts, so it takes --cells."""
    kind = options.cells
    if kind and all(single_in(row) for row in rows if isinstance(row, str)):
        rows = [marks_of(row, kind, COLORS[0]) if isinstance(row, str) else row for row in rows]
        if kind == "points" and penalties:
            penalties = str(as_penalty_points(penalties))
    game = game_of_one(rows, penalties, options)
    (sheet,) = game.sheets
    if options.cells or options.guidance.accept or len(_single_boxes(sheet)) < 3:
        return game
    meanings = {"numbers": "For boxes:", "counts": "For counts:", "points": "For points:"}
    remedies = (Remedy(sentence(text), {"cells": kind}) for kind, text in meanings.items())
    raise InputError(Problem("single_options").offering(remedies))


def _single_boxes(sheet: Sheet) -> list[int]:
    """The one crossed number of each row, unless some row has more."""
    rows = [marks.numbers for marks in (sheet.rows or {}).values() if marks.numbers]
    return [] if any(len(row) > 1 for row in rows) else [row[0] for row in rows]
