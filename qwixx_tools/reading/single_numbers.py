"""A row that is one bare number: the box of that number, a count of crosses, or points."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.options import Cells
from qwixx_tools.reading.questions import Account, about_counted, asking
from qwixx_tools.reading.values import LOCK_WORDS, as_penalty_points, parse_integer, plain
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.rules.basics import COLORS, are_counts, are_points, points_for
from qwixx_tools.rules.sheet import Marks

_SINGLE = re.compile(r"([0-9]{1,4})(?:[.,]0{1,2})?(\D*)")
_SEVERAL = re.compile(r"[0-9]\D+[0-9]")
_MOST_COMPARED = 200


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


def settle_single_numbers(
    sheets: Sequence[Draft], account: Account, usual: str | None = None
) -> None:
    """By --cells, or by what the numbers prove. Otherwise it is a question."""
    texts = (text for sheet in sheets for color in COLORS if (text := sheet.values.get(color)))
    if kind := cast(Cells | None, account.settings.value("cells") or usual):
        different = set(texts)
        # One odd cell must not change what the option said of all the others.
        if sum(map(_is_list, different)) > sum(bool(single_in(text)) for text in different):
            if kind not in ("numbers", usual):
                account.notes.append(Problem("cells_overruled", given=kind).at(account.file))
            return
    elif any(map(_is_list, texts)):
        return
    else:
        kind = _proposed_kind(sheets, account)
    for sheet in sheets:
        for key in ROW_KEYS:
            if key in sheet.values:
                sheet.give(key, marks_of(sheet.values.pop(key), kind, key))
        if kind == "points" and "penalties" in sheet.values:
            sheet.give("penalties", as_penalty_points(sheet.values.pop("penalties")))


def _is_list(text: str) -> bool:
    return bool(_SEVERAL.search(text)) and not single_in(text) and "=" not in text


def singles_of(sheet: Draft) -> list[int]:
    return [single[0] for color in COLORS if (single := single_in(sheet.values.get(color, "")))]


def _proposed_kind(sheets: Sequence[Draft], account: Account) -> Cells:
    # Whoever types "red: 5" means that box, unless most rows look like that. Our own
    # transcripts, which state each sheet's edition, always mean it.
    telling = [
        sheet
        for sheet in sheets
        if sheet.place or (len(singles_of(sheet)) > 2 and "edition" not in sheet.values)
    ]
    numbers = {number for sheet in telling for number in singles_of(sheet)}
    if numbers <= {0}:
        return "numbers"
    kinds: list[Cells] = ["points"] if are_points(numbers) or not are_counts(numbers) else []
    if are_counts(numbers):
        kinds += ["counts", "numbers"]
    adding_up = [kind for kind in kinds if _adds_up(telling[:_MOST_COMPARED], kind)]
    if len(adding_up) == 1 and are_counts(numbers):
        return adding_up[0]
    if kinds != ["points"] or not are_points(numbers):
        problem = Problem("unclear_cells", number=max(numbers))
        account.ask([asking("cells", kinds, problem)])
    return kinds[0]


def _adds_up(sheets: Sequence[Draft], kind: Cells) -> bool:
    """Whether most written totals are what the rows come to, give or take penalties."""
    agree = []
    for sheet in sheets:
        total = sheet.typed.get("total", parse_integer(sheet.values.get("total", "")))
        if isinstance(total, int) and (rows := singles_of(sheet)):
            crosses = rows if kind == "counts" else [min(number, 1) for number in rows]
            points = sum(rows if kind == "points" else map(points_for, crosses))
            agree.append(points - total in (0, 5, 10, 15, 20))
    return 2 * sum(agree) > len(agree)


def settle_dashes(sheets: Sequence[Draft], account: Account) -> None:
    """4-9 is a run of boxes, unless the writer lists numbers with dashes, as in 2-4-6."""
    rows = [
        (sheet, color, plain(text))
        for sheet in sheets
        for color in COLORS
        if (text := sheet.values.get(color)) and ("-" in text or not text.isascii())
    ]
    lists = [row for row in rows if re.fullmatch(r"[0-9]+(?: ?- ?[0-9]+){2,}\D*", row[2])]
    pairs = [row for row in rows if re.fullmatch(r"[0-9]+ ?- ?[0-9]+\D*", row[2])]
    if not lists or not pairs:
        return
    texts = (sheet.values.get(color, "") for sheet in sheets for color in COLORS)
    if len(lists) <= len(pairs) or any(re.search("[0-9][ ,;+]+[0-9]", text) for text in texts):
        sheet, color, text = pairs[0]
        problem = Problem("run_or_list", text=text).at(None, sheet.lines.get(color, sheet.line))
        account.ask([about_counted("runs", problem)])
        if not account.settings.ignores(None, "runs"):
            return
    for sheet, color, text in pairs:
        sheet.values[color] = text.replace("-", " ")
