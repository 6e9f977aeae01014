"""The editions and themes, described."""

import json
from collections.abc import Iterator
from typing import Any

from qwixx_tools.catalog.editions import SHUFFLES, edition_names, load_edition
from qwixx_tools.catalog.themes import load_theme, theme_names
from qwixx_tools.reports.terminal import Terminal
from qwixx_tools.reports.text_report import draw_rows
from qwixx_tools.rules.basics import Place, Symbol, points_for
from qwixx_tools.rules.edition import Edition
from qwixx_tools.text import listing, table, visible
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, load_locale

_SHUFFLED = ("numbers", "colors", "numbers and colors")


def overview() -> Iterator[str]:
    editions = [
        (
            f"  {edition.name}",
            f"{edition.summary} (partly unconfirmed)" if edition.unconfirmed else edition.summary,
        )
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
    yield terminal.heading(f"{edition.name}: {edition.summary or edition.title}")
    yield ""
    yield from draw_rows(edition, terminal)
    yield ""
    most = edition.most_counted
    yield f"A lock needs {edition.crosses_to_lock} crosses before the last number."
    yield f"A row counts at most {most} crosses, for {points_for(most)} points."
    yield f"Penalties cost {edition.penalty_points} points, and {edition.penalties} end the game."
    say = load_locale()
    yield from (visible(say.words(change.text)) for change in edition.changes)
    yield from edition.face.descriptions
    for symbol, text in (entry for legend in edition.face.legends for entry in legend):
        drawn = load_locale(DEFAULT_LANGUAGE, "handouts")(f"symbols.{symbol}").lower()
        name = symbol if drawn == symbol else f"{symbol}, drawn as a {drawn}"
        yield f"  {name} ({listing(_showing(symbol, edition))}): {say.words(text).lower()}"
    yield from (visible(f"Unconfirmed: {point}") for point in edition.unconfirmed)


def _showing(symbol: Symbol, edition: Edition) -> Iterator[Place]:
    for row in edition.color_rows:
        for box in row.boxes:
            if any(badge.icon == symbol for badge in box.badges):
                yield Place(row.name, box.number)


def as_json(one: Edition | None) -> str:
    editions = [one] if one else [load_edition(name) for name in edition_names()]
    themes = [{"name": name, "summary": load_theme(name).summary} for name in theme_names()]
    report = {"format": 1, "editions": list(map(_json, editions)), "themes": themes}
    return json.dumps(report) + "\n"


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
