"""A sheet's geometry for the page to draw, with each box's look and its spoken name."""

from collections.abc import Iterator
from functools import lru_cache

from qwixx_tools.formats.reports.json_report import Json
from qwixx_tools.formats.templates.locales import Locale, capital
from qwixx_tools.formats.templates.themes import DEFAULT_THEME, load_theme
from qwixx_tools.formats.wording import reminder_lines
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.rect import Rect
from qwixx_tools.layout.theme import SHAPES
from qwixx_tools.rules.edition import Edition, Place
from qwixx_tools.rules.specials.chains import Chains
from qwixx_tools.rules.specials.rewards import Rewards
from qwixx_tools.rules.specials.steps import Steps
from qwixx_tools.rules.specials.tracks import Bar, Swaps
from qwixx_tools.rules.spots import LOCK, PENALTIES, Spot
from qwixx_tools.rules.triangular import points_for
from qwixx_tools.web.asking import spot_id


@lru_cache(maxsize=128)
def layout_view(edition: Edition, size: str, say: Locale) -> Json:
    geometry, theme = geometry_of(edition, size), load_theme(DEFAULT_THEME)
    bands, spots = list(geometry.bands.values()), geometry.spots
    chains, rewards = edition.special(Chains), edition.special(Rewards)
    links = [
        Rect.around(*spots[Spot(*one)].union(spots[Spot(*other)]).center, 3, 5)
        for one, other in (chains.pairs if chains else ())
    ]
    legend = [
        (reward.symbol, say(f"rewards.{reward.gives}", points=reward.points))
        for reward in (rewards.rewards if rewards else ())
    ]
    return {
        "area": bands[0].area.union(geometry.penalties[-1]),
        "colors": {name: palette._asdict() for name, palette in theme.rows.items()},
        "bands": [
            {
                "row": name,
                "name": say("sheet.bonus")
                if edition.rows[name].counts_for
                else capital(say.row(name)),
                "shape": SHAPES.get(name),
                "area": band.area,
                "label": band.label,
            }
            for name, band in geometry.bands.items()
        ],
        "links": links,
        "spots": [_spot(edition, spot, area, say) for spot, area in spots.items()],
        "tables": [
            {"area": area, "cells": [(count, points_for(count)) for count in counts]}
            for area, counts in geometry.tables
        ],
        "penalties": {
            "area": geometry.penalty_caption,
            "text": say("sheet.penalties", points=edition.penalty_points),
        },
        "crosses_to_lock": edition.crosses_to_lock,
        "reminders": reminder_lines(edition, say, only_changes=True),
        "legend": legend,
        "legend_area": geometry.legend,
    }


def _spot(edition: Edition, spot: Spot, area: Rect, say: Locale) -> Json:
    view: Json = {"id": spot_id(spot), "row": spot.row, "area": area, "text": "", "badges": []}
    if spot.row == PENALTIES:
        return view | {"kind": "penalty", "name": say("spot.penalty", number=spot.number)}
    row = edition.rows[spot.row]
    names = {"row": spot.row, "number": spot.number}
    if spot.number == LOCK:
        return view | {"kind": "lock", "color": spot.row, "name": say("spot.lock", **names)}
    box, swaps = row.box(spot.number), edition.special(Swaps)
    view |= {"kind": "number", "color": box.color, "name": say("spot.box", **names)}
    if spot.second:
        return view | {"kind": "second", "name": say("spot.second", **names)}
    if row.has_lock or row.counts_for:
        view |= {"text": str(spot.number), "kind": "number" if row.has_lock else "bonus"}
        view["badges"] = list(_badges(edition, Place(spot.row, spot.number)))
    elif swaps and not box.color:
        view |= {"kind": "swap", "text": "↔".join(map(str, swaps.pairs[spot.number - 1]))}
        view["name"] += f": {view['text']}"
    if box.color and (edition.mixes_colors or not row.has_lock):
        view["badges"].insert(0, SHAPES[box.color])
        view["name"] += f" ({say.row(box.color)})"
    spoken = (say(f"spot.{badge}") for badge in view["badges"] if badge in say.phrases["spot"])
    return view | {"name": ", ".join([view["name"], *spoken])}


def _badges(edition: Edition, place: Place) -> Iterator[str]:
    steps, bar = edition.special(Steps), edition.special(Bar)
    chains, rewards = edition.special(Chains), edition.special(Rewards)
    if steps and place in steps.boxes:
        yield "step"
    if bar and place in bar.boxes:
        yield "arrow"
    if chains and any(place in pair for pair in chains.pairs):
        yield "chain"
    if edition.rows[place.row].box(place.number).worth > 1:
        yield "double"
    yield from (
        f"reward-{r.symbol}" for r in (rewards.rewards if rewards else ()) if place in r.boxes
    )
