"""What somebody types for one player: a name, and then a total, counts, points or keyed rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from qwixx_tools.jobs.one_sheet import game_of_one
from qwixx_tools.jobs.scoring import games_in_text
from qwixx_tools.problems import InputError, Problem, Remedy, ignore_note, sentence
from qwixx_tools.reading.labels import label_of
from qwixx_tools.reading.options import Cells, Guidance, ReadOptions
from qwixx_tools.reading.single_numbers import marks_of, single_in
from qwixx_tools.reading.values import as_penalty_points
from qwixx_tools.reading.vocabulary import key_of
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import Game, Marks, Sheet, Source
from qwixx_tools.rules.triangular import are_counts, are_points
from qwixx_tools.text import fold, tidy


def starts_a_game(line: str) -> bool:
    return bool(re.fullmatch(r"(?:(?:new|next) )?(?:game|round) ?[0-9]{0,2}:?", fold(tidy(line))))


def lines_of_players(text: str) -> list[str]:
    """One for each in "Ann 70, Bo 62". In "Ann red 5, blue 3" they are her rows."""
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
    totals = [re.fullmatch(r"([^\W\d][^\d:]*):? -?[0-9]{1,3}", part) for part in parts]
    are_players = all(one and not key_of(one[1].split()[-1]) for one in totals)
    return parts if parts and are_players else [text]


def sheets_in_line(line: str, options: ReadOptions) -> dict[Cells, Sheet]:
    """Each way to read it, the likeliest first."""
    name, rest = _name_and_rest(line)
    if fold(tidy(name)) in ("game", "round", "total", "sum"):
        raise InputError(Problem("no_player"))
    rest = _without_last_word(rest)
    only_numbers = not any(map(str.isalpha, rest))
    numbers = [int(number) for number in re.findall("[0-9]{1,4}", rest)][: len(COLORS)]
    # From the foot of the sheet: as a sum, or with a number that no row has so many crosses for.
    is_a_sum = "+" in rest or not are_counts(numbers)
    kind: Cells = "points" if is_a_sum and are_points(numbers) else "counts"
    kind = options.cells or (kind if only_numbers else "numbers")

    def read(cells: Cells) -> Sheet:
        given = options._replace(cells=cells, note=ignore_note, guidance=Guidance(accept=True))
        (game,) = games_in_text(f"Somebody: {rest.strip()}", given)
        (sheet,) = game.sheets
        return replace(sheet, player=tidy(name) or None, source=Source())

    try:
        sheets: dict[Cells, Sheet] = {kind: read(kind)}
    except ValueError as error:
        if only_numbers and len(numbers) == len(COLORS) and not are_counts(numbers):
            raise InputError(Problem("many_crosses", number=max(numbers))) from None
        is_specific = isinstance(error, InputError) and not only_numbers and ":" in line
        raise (error if is_specific else InputError(Problem("not_a_sheet"))) from None
    if only_numbers and kind != "counts":
        return sheets
    singles = numbers if only_numbers else _single_boxes(sheets[kind])
    if len(singles) > 2 and not options.cells:
        with suppress(InputError):
            sheets = {"counts": read("counts"), **sheets}
            sheets |= {"points": read("points")} if are_points(singles) else {}
    return sheets


def _name_and_rest(line: str) -> tuple[str, str]:
    name, colon, rest = line.partition(":")
    if colon:
        return name, rest
    name = re.split(r"-?[0-9]", line, maxsplit=1)[0]
    # In "Ann red 5 blue 3" the name ends a word earlier.
    *first, last = name.split() or [""]
    if first and label_of(last).kind in COLORS and any(map(str.isalpha, line[len(name) :])):
        name = name[: name.rindex(last)]
    return name.rstrip(" -–—="), line[len(name) :]


def _without_last_word(rest: str) -> str:
    """In "4 3 8 7 2 penalties" it only says what the place says."""
    match = re.fullmatch(r"((?:[\s,]*[0-9]+\b){4})[\s,]+(no|[0-9]+) (\w+)", rest[:80])
    is_penalties = match and label_of(match[3]).kind == "penalties"
    return f"{match[1]} {match[2].replace('no', '0')}" if match and is_penalties else rest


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
