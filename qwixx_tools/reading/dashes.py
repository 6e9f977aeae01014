"""A row such as 4-9: a run of boxes, or two boxes where the writer lists with dashes."""

import re
from collections.abc import Iterator

from qwixx_tools.problems import Problem
from qwixx_tools.reading.drafts import Draft
from qwixx_tools.reading.plans import Plan
from qwixx_tools.reading.values import plain
from qwixx_tools.rules.boxes import COLORS

_DASHED = re.compile(r"[0-9]+(?: ?- ?[0-9]+)+(?=\D*$)")
_SPACED = re.compile(r"[0-9][ ,;+]+[0-9]")


def settle_dashes(plan: Plan) -> None:
    dashed = [row for game in plan.games for sheet in game.sheets for row in _dashed(sheet)]
    listing = [sheet for sheet, _, numbers in dashed if numbers[2:]]
    pairs = [row for row in dashed if not row[2][2:] and abs(row[2][0] - row[2][1]) > 1]
    if not listing or not pairs:
        return
    rows = (s.values.get(color, "") for game in plan.games for s in game.sheets for color in COLORS)
    if len(listing) > len(pairs) and not any(map(_SPACED.search, rows)):
        for sheet, color, _ in pairs:
            sheet.values[color] = plain(sheet.values[color]).replace("-", " ")
        return
    unclear = {sheet: (color, numbers) for sheet, color, numbers in pairs}
    for game in plan.games:
        for sheet in filter(unclear.__contains__, game.sheets):
            if any(numbers[2:] for _, _, numbers in _dashed(sheet)):
                color, (first, last) = unclear[sheet]
                line = sheet.lines.get(color, sheet.line)
                game.doubts += (Problem("doubt_run", line=line, first=first, last=last),)


def _dashed(sheet: Draft) -> Iterator[tuple[Draft, str, list[int]]]:
    """The rows whose numbers have nothing but dashes between them."""
    for color in COLORS:
        text = sheet.values.get(color, "")
        if ("-" in text or not text.isascii()) and (match := _DASHED.match(plain(text[:200]))):
            yield sheet, color, [int(number) for number in match[0].split("-")]
