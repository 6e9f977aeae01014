"""The editions and themes, described."""

import json
from collections.abc import Iterator
from typing import Any

from qwixx_tools.errors import listing
from qwixx_tools.formats.reports.terminal import Terminal, table
from qwixx_tools.formats.reports.text_sheet import draw_rows
from qwixx_tools.formats.templates.editions import SHUFFLES, edition_names, load_edition
from qwixx_tools.formats.templates.locales import load_locale
from qwixx_tools.formats.templates.themes import load_theme, theme_names
from qwixx_tools.formats.text import visible
from qwixx_tools.formats.wording import reminder_lines
from qwixx_tools.rules.edition import Edition, Place
from qwixx_tools.rules.specials.chains import Chains
from qwixx_tools.rules.specials.lucky_numbers import LuckyNumbers
from qwixx_tools.rules.specials.rewards import Rewards
from qwixx_tools.rules.specials.steps import Steps
from qwixx_tools.rules.specials.tracks import Bar, Swaps
from qwixx_tools.rules.triangular import points_for

_SHUFFLED = ("numbers", "colors", "numbers and colors")


def overview() -> Iterator[str]:
    editions = [
        (f"  {edition.name}", edition.summary + " (partly unconfirmed)" * bool(edition.unconfirmed))
        for edition in map(load_edition, edition_names())
    ]
    editions += [
        (f"  {name}-N", f"Shuffled {what}, from a seed N of 1 to 9999")
        for name, what in zip(SHUFFLES, _SHUFFLED, strict=True)
    ]
    themes = [(f"  {name}", load_theme(name).summary) for name in theme_names()]
    yield from table([("Editions", ""), *editions, ("", ""), ("Themes", ""), *themes], "<<")
    yield ""
    yield 'When printing, "steps" and "chains" deal their letters, and "shuffled" picks a seed.'
    yield '"qwixx-tools editions NAME" shows an edition, and what about it is unconfirmed.'


def describe(edition: Edition, terminal: Terminal) -> Iterator[str]:
    yield terminal.paint(visible(f"{edition.name}: {edition.summary or edition.title}"), "bold")
    yield ""
    yield from draw_rows(edition, terminal)
    yield ""
    most = edition.most_counted
    yield f"A lock needs {edition.crosses_to_lock} crosses before the last number."
    yield f"A row counts at most {most} crosses, for {points_for(most)} points."
    yield f"Penalties cost {edition.penalty_points} points, and {edition.penalties} end the game."
    yield from map(visible, reminder_lines(edition, load_locale(), only_changes=True))
    yield from _special_boxes(edition)
    yield from (visible(f"Unconfirmed: {point}") for point in edition.unconfirmed)


def _special_boxes(edition: Edition) -> Iterator[str]:
    if steps := edition.special(Steps):
        yield f"Steps: {_names(steps.boxes)}."
    if chains := edition.special(Chains):
        yield f"Chains: {'; '.join(map(_names, chains.pairs))}."
    if bar := edition.special(Bar):
        yield f"Marked boxes: {_names(bar.boxes)}."
        yield f"Bar: {', '.join(bar.colors)}."
    if swaps := edition.special(Swaps):
        yield f"Swaps: {', '.join(f'{one}/{other}' for one, other in swaps.pairs)}."
    if lucky := edition.special(LuckyNumbers):
        yield f"Lucky numbers: {', '.join(f'{one}/{other}' for one, other in lucky.pairs)}."
    if rewards := edition.special(Rewards):
        for reward in rewards.rewards:
            gives = load_locale()(f"rewards.{reward.gives}", points=reward.points)
            yield f"  {reward.symbol} ({_names(reward.boxes)}): {gives.lower()}"


def _names(places: tuple[Place, ...]) -> str:
    return listing(f"{row} {number}" for row, number in places)


def as_json(one: Edition | None) -> str:
    editions = [one] if one else [load_edition(name) for name in edition_names()]
    themes = [{"name": name, "summary": load_theme(name).summary} for name in theme_names()]
    return (
        json.dumps({"format": 1, "editions": list(map(_json, editions)), "themes": themes}) + "\n"
    )


def _json(edition: Edition) -> dict[str, Any]:
    return {
        "name": edition.name,
        "title": edition.title,
        "summary": edition.summary,
        "rows": {name: row.numbers for name, row in edition.rows.items()},
        "crosses_to_lock": edition.crosses_to_lock,
        "most_counted": edition.most_counted,
        "penalties": edition.penalties,
        "unconfirmed": edition.unconfirmed,
    }
