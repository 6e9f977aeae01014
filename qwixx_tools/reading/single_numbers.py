"""A row that is one bare number: the box of that number, a count of crosses, or points."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.options import Cells, ReadOptions
from qwixx_tools.reading.plans import Plan, remedy
from qwixx_tools.reading.values import as_penalty_points, parse_integer, plain
from qwixx_tools.reading.vocabulary import LOCK_WORDS, ROW_KEYS
from qwixx_tools.rules.boxes import COLORS
from qwixx_tools.rules.sheet import Marks
from qwixx_tools.rules.triangular import are_counts, are_points, points_for

_SINGLE = re.compile(r"([0-9]{1,4})(?:[.,]0{1,2})?(\D*)")
_SEVERAL = re.compile(r"[0-9]\D+[0-9]")
_MEANINGS: dict[Cells, str] = {
    "counts": "each is a count of crosses, the lock included",
    "points": "each is a row's points",
    "numbers": "each is the one box that is crossed",
}


@lru_cache(maxsize=4096)
def single_in(text: str) -> tuple[int, bool] | None:
    """One number, and whether a lock follows it."""
    if not (match := _SINGLE.fullmatch(text)):
        return None
    rest = plain(match[2]).strip(" ()+")
    return (int(match[1]), bool(rest)) if not rest or rest in LOCK_WORDS else None


def marks_of(text: str, kind: Cells, key: str) -> Marks | str:
    """As `kind` says where it is a single number, and else as it is."""
    if not (single := single_in(text)):
        return text
    number, lock = single
    if kind == "numbers":
        return Marks((number,) if number else (), lock)
    # Side rows have no points of their own.
    in_points = kind == "points" and key in COLORS
    return Marks(lock=lock, points=number) if in_points else Marks(lock=lock, crosses=number)


def settle_single_numbers(plan: Plan, file: str | None, options: ReadOptions, typed: bool) -> None:
    """By --cells, or by the evidence. Without enough it asks, or for `typed` text warns."""
    sheets = [sheet for game in plan.games for sheet in game.sheets]
    texts = (text for sheet in sheets for color in COLORS if (text := sheet.values.get(color)))
    kind = options.cells
    if kind:
        different = set(texts)
        # One odd cell must not change what the option said of all the others.
        if sum(map(_is_list, different)) > sum(bool(single_in(text)) for text in different):
            if kind != "numbers":
                options.note(Problem("cells_overruled", given=kind).at(file))
            kind = "numbers"
    elif not any(map(_is_list, texts)):
        kind = _kind_shown(plan, sheets, file, typed)
    if typed and kind in (None, "numbers"):
        return
    for sheet in sheets:
        for key in ROW_KEYS:
            if key in sheet.values:
                sheet.give(key, marks_of(sheet.values.pop(key), kind or "numbers", key))
        if kind == "points" and "penalties" in sheet.values:
            sheet.give("penalties", as_penalty_points(sheet.values.pop("penalties")))


def _is_list(text: str) -> bool:
    return bool(_SEVERAL.search(text)) and not single_in(text)


def _singles(sheet: Draft) -> list[int]:
    return [single[0] for color in COLORS if (single := single_in(sheet.values.get(color, "")))]


def _kind_shown(plan: Plan, sheets: list[Draft], file: str | None, typed: bool) -> Cells | None:
    # Whoever types "red: 5" means that box, unless most rows look like that.
    telling = [sheet for sheet in sheets if len(_singles(sheet)) > 2 * typed]
    numbers = {number for sheet in sheets for number in _singles(sheet)}
    if not telling or numbers == {0}:
        return None
    kinds = list(_possible_kinds(numbers))
    adding_up = [kind for kind in _MEANINGS if _adds_up(telling[:200], kind)]
    if plan.asks_for_counts:
        # One line with a slip must not change what all the others mean.
        counts, points = (
            sum(fits(_singles(s)) for s in telling) for fits in (are_counts, are_points)
        )
        if counts > points:
            return "counts"
        with_totals = sum("total" in sheet.typed for sheet in telling)
        adding_up *= 2 * with_totals > len(telling)
    if len(adding_up) == 1 or kinds == ["points"]:
        return (adding_up or kinds)[0]
    kinds = kinds or ["points"]
    # A game that ended on four penalties may well leave one cross in a row.
    ended_early = all(
        any(sheet.values.get("penalties") in ("4", "xxxx", "-20") for sheet in game.sheets)
        for game in plan.games
        if any(map(_singles, game.sheets))
    )
    fill_a_table = not ended_early and not typed and all(_singles(sheet)[3:] for sheet in sheets)
    if (fill_a_table or plan.has_unkeyed_rows) and kinds[1:]:
        kinds = [kind for kind in kinds if kind != "numbers"]
    remedies = [remedy(_MEANINGS[kind], cells=kind) for kind in kinds]
    if typed and "numbers" in kinds and (ended_early or not telling[1:]):
        plan.doubt(Problem("doubt_singles", line=telling[0].line).offering(remedies))
        return None
    problem = Problem("unclear_cells", number=max(numbers)).offering(remedies)
    raise InputError(problem, file)


def _possible_kinds(numbers: set[int]) -> Iterator[Cells]:
    """The likeliest first."""
    if are_points(numbers):
        yield "points"
    if are_counts(numbers):
        yield "counts"
        if 1 not in numbers:
            yield "numbers"


def _adds_up(sheets: Sequence[Draft], kind: Cells) -> bool:
    """Whether most written totals are what the rows come to, give or take penalties."""
    agree = []
    for sheet in sheets:
        total = sheet.typed.get("total", parse_integer(sheet.values.get("total", "")))
        if isinstance(total, int):
            rows = _singles(sheet)
            crosses = rows if kind == "counts" else [min(number, 1) for number in rows]
            points = sum(rows if kind == "points" else map(points_for, crosses))
            agree.append(points - total in (0, 5, 10, 15, 20))
    return 2 * sum(agree) > len(agree)
