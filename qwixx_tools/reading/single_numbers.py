"""What a file's rows mean where they could mean two things.

One bare number may be a box, a count of crosses or points, and 4-9 a run of boxes or just two.
"""

import re
from collections.abc import Sequence
from typing import cast

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.options import Cells, Setting
from qwixx_tools.reading.settling import Account
from qwixx_tools.reading.values import as_penalty_points, marks_of, parse_integer, plain, single_in
from qwixx_tools.reading.vocabulary import ROW_KEYS
from qwixx_tools.rules.basics import COLORS, are_counts, are_points, points_for

_SEVERAL = re.compile(r"[0-9]\D+[0-9]")
_MOST_COMPARED = 200


def settle_rows(games: Sequence[Draft], account: Account) -> None:
    sheets = [sheet for game in games for sheet in game.sheets]
    _settle_dashes(sheets, account)
    # "Ann 4 3 8 7" is counts or points, even in a file whose other sheets list their boxes.
    short_lines = [sheet for sheet in sheets if sheet.is_unkeyed and sheet.place]
    others = [sheet for sheet in sheets if not (sheet.is_unkeyed and sheet.place)]
    for alike in (short_lines, others):
        settle_single_numbers(alike, account)


def settle_single_numbers(
    sheets: Sequence[Draft], account: Account, usual: str | None = None
) -> None:
    """By --cells, or by what the numbers prove. Otherwise it is a question."""
    kind = cast(Cells | None, account.settings.value("cells") or usual)
    texts = {sheet.text(color) for sheet in sheets for color in COLORS}
    # One odd cell must not change what the option said of all the others.
    tolerated = sum(bool(single_in(text)) for text in texts) if kind else 0
    if sum(map(_is_list, texts)) > tolerated:
        if kind not in (None, "numbers", usual):
            account.notes.append(Problem("cells_overruled", given=kind).at(account.file))
        return
    kind = kind or _proposed_kind(sheets, account)
    for sheet in sheets:
        for key in ROW_KEYS:
            if text := sheet.text(key):
                sheet.values[key] = marks_of(text, kind, key)
        if kind == "points" and sheet.text("penalties"):
            sheet.values["penalties"] = as_penalty_points(sheet.text("penalties"))


def _is_list(text: str) -> bool:
    return bool(_SEVERAL.search(text)) and not single_in(text) and "=" not in text


def singles_of(sheet: Draft) -> list[int]:
    return [single[0] for color in COLORS if (single := single_in(sheet.text(color)))]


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
        answers = (Setting("cells", kind) for kind in kinds)
        account.ask(Problem("unclear_cells", number=max(numbers)), *answers)
    return kinds[0]


def _adds_up(sheets: Sequence[Draft], kind: Cells) -> bool:
    """Whether most written totals are what the rows come to, give or take penalties."""
    agree = []
    for sheet in sheets:
        total = parse_integer(sheet.text("total")) if sheet.number is None else sheet.number
        if total is not None and (rows := singles_of(sheet)):
            crosses = rows if kind == "counts" else [min(number, 1) for number in rows]
            points = sum(rows if kind == "points" else map(points_for, crosses))
            agree.append(points - total in (0, 5, 10, 15, 20))
    return 2 * sum(agree) > len(agree)


def _settle_dashes(sheets: Sequence[Draft], account: Account) -> None:
    """4-9 is a run of boxes, unless the writer lists numbers with dashes, as in 2-4-6."""
    rows = [
        (sheet, color, plain(text))
        for sheet in sheets
        for color in COLORS
        if (text := sheet.text(color)) and ("-" in text or not text.isascii())
    ]
    lists = [row for row in rows if re.fullmatch(r"[0-9]+(?: ?- ?[0-9]+){2,}\D*", row[2])]
    pairs = [row for row in rows if re.fullmatch(r"[0-9]+ ?- ?[0-9]+\D*", row[2])]
    if not lists or not pairs:
        return
    texts = (sheet.text(color) for sheet in sheets for color in COLORS)
    if len(lists) <= len(pairs) or any(re.search("[0-9][ ,;+]+[0-9]", text) for text in texts):
        sheet, color, text = pairs[0]
        problem = Problem("run_or_list", text=text).at(None, sheet.lines.get(color, sheet.line))
        account.ask_to_keep("runs", problem)
        if not account.settings.ignores(None, "runs"):
            return
    for sheet, color, text in pairs:
        sheet.values[color] = text.replace("-", " ")
