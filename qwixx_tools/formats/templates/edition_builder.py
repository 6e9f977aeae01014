"""Turning a checked template into an edition."""

import re
from collections.abc import Callable
from typing import Any

from qwixx_tools.errors import quote
from qwixx_tools.formats.templates.bundled import Table
from qwixx_tools.rules.edition import COLORS, Box, Edition, Place, Row
from qwixx_tools.rules.row import most_crosses
from qwixx_tools.rules.special import Special
from qwixx_tools.rules.specials.bonus_rows import BonusRows
from qwixx_tools.rules.specials.chains import Chains
from qwixx_tools.rules.specials.doubles import DoubleBoxes, SecondCrosses
from qwixx_tools.rules.specials.lucky_numbers import LuckyNumbers
from qwixx_tools.rules.specials.rewards import Reward, Rewards
from qwixx_tools.rules.specials.steps import Steps
from qwixx_tools.rules.specials.tracks import Bar, Swaps

_COLOR_WORDS = {word: color for color in COLORS for word in (color, color[0])}


def parse_colors(text: str) -> tuple[str, ...]:
    words = text.lower().replace(",", " ").split()
    if strange := [word for word in words if word not in _COLOR_WORDS]:
        raise ValueError(f"{quote(strange[0])} is no color. Write r, y, g or b, with spaces")
    return tuple(_COLOR_WORDS[word] for word in words)


def parse_place(text: str) -> Place:
    match = re.fullmatch(r"\s*([a-z]+)\s*([0-9]{1,2})\s*", text.lower())
    if not match or match[1] not in _COLOR_WORDS:
        raise ValueError(f'{quote(text)} is no box. Write a row and a number, such as "red 6"')
    return Place(_COLOR_WORDS[match[1]], int(match[2]))


def places(boxes: Table) -> tuple[Place, ...]:
    return tuple(Place(row, number) for row in COLORS for number in boxes.get(row, ()))


def _pairs(pairs: list[list[int]]) -> tuple[tuple[int, int], ...]:
    return tuple((one, other) for one, other in pairs)


def _bonus_rows(names: list[str]) -> BonusRows:
    return BonusRows(tuple(name.partition("-")[::2] for name in names))


def _chains(table: Table) -> Chains:
    pairs = tuple((parse_place(one), parse_place(other)) for one, other in table["pairs"])
    return Chains(pairs, table.get("confirmed", True))


def _rewards(table: dict[Any, Table]) -> Rewards:
    return Rewards(
        tuple(
            Reward(
                symbol,
                tuple(map(parse_place, reward["boxes"])),
                reward["gives"],
                reward["points"] if reward["gives"] == "points" else 0,
            )
            for symbol, reward in table.items()
            if reward
        )
    )


_SPECIALS: dict[str, Callable[[Any], Special]] = {
    BonusRows.key: _bonus_rows,
    Steps.key: lambda table: Steps(places(table)),
    Chains.key: _chains,
    SecondCrosses.key: lambda _: SecondCrosses(),
    DoubleBoxes.key: lambda table: DoubleBoxes(places(table), places(table.get("rival") or {})),
    Rewards.key: _rewards,
    Bar.key: lambda table: Bar(places(table["boxes"]), parse_colors(table["colors"])),
    Swaps.key: lambda pairs: Swaps(_pairs(pairs)),
    LuckyNumbers.key: lambda pairs: LuckyNumbers(_pairs(pairs)),
}


def build_edition(name: str, template: Table, file: str | None = None) -> Edition:
    rows = {color: _row(color, template) for color in COLORS}
    specials = tuple(build(template[key]) for key, build in _SPECIALS.items() if template.get(key))
    for special in specials:
        rows = special.fit(rows)
    most = max(most_crosses(rows, color) for color in COLORS)
    return Edition(
        name=name,
        rows=rows,
        crosses_to_lock=template["crosses_to_lock"],
        most_counted=min(template.get("most_counted", most), most),
        penalties=template["penalties"],
        penalty_points=template["penalty_points"],
        specials=specials,
        family=template.get("family", name),
        scores_as=template.get("scores_as", name),
        title=template.get("title") or name,
        reminder=template.get("reminder", ""),
        summary=template.get("summary", ""),
        unconfirmed=tuple(template.get("unconfirmed", ())),
        file=file,
    )


def _row(name: str, template: Table) -> Row:
    numbers = template["rows"][name]
    colors = parse_colors((template.get("colors") or {}).get(name, "")) or [name] * len(numbers)
    lasts = numbers[-template["last_numbers"] :]
    boxes = (Box(n, color, closes=n in lasts) for n, color in zip(numbers, colors, strict=True))
    return Row(name, tuple(boxes))
