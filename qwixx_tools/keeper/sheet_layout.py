"""A sheet for the page to draw: its rows and columns, and each box's look and spoken name."""

from functools import lru_cache

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.catalog.themes import DEFAULT_THEME, load_theme
from qwixx_tools.keeper.protocol import Context, Pad, spot_id, spots_by_id
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.theme import SHAPES
from qwixx_tools.play.sheet import SheetInPlay
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.basics import LOCK, PENALTIES, Rules, Spot, points_for
from qwixx_tools.rules.edition import Edition
from qwixx_tools.words.locales import Locale


def show_layout(context: Context, edition: Pad) -> Json:
    return layout_view(load_edition(edition, None), context.say)


@lru_cache(maxsize=128)
def layout_view(edition: Edition, say: Locale) -> Json:
    geometry, theme = geometry_of(edition), load_theme(DEFAULT_THEME)
    legend = [(symbol, say.words(text)) for strip in edition.face.legends for symbol, text in strip]
    counts = [count for _, counts in geometry.tables for count in counts]
    return {
        "colors": {name: palette._asdict() for name, palette in theme.rows.items()},
        "bands": [
            {"row": name, "name": say.row_label(edition.rows[name]), "shape": SHAPES.get(name)}
            for name in geometry.bands
        ],
        "spots": [_spot_view(edition, spot, say) for spot in geometry.spots],
        "points": [(count, points_for(count)) for count in counts],
        "penalties": say("sheet.penalties", points=edition.penalty_points),
        "can_count": not edition.needs_boxes,
        "crosses_to_lock": edition.crosses_to_lock,
        "reminders": [say.words(change.text) for change in edition.changes],
        "legend": legend,
    }


def _skipped_by(edition: Edition, spot: Spot) -> list[str]:
    """For the page to strike out while the cross has not got through."""
    sheet = SheetInPlay.blank(edition, Rules.OFFICIAL).after(spot)
    in_row = (other for other in spots_by_id(edition).values() if other.row == spot.row)
    return [spot_id(other) for other in in_row if sheet.state(other) == "passed"]


def _spot_view(edition: Edition, spot: Spot, say: Locale) -> Json:
    view: Json = {"id": spot_id(spot), "row": spot.row, "skips": _skipped_by(edition, spot)}
    view |= {"text": "", "pictures": [], "frame": None}
    if spot.row == PENALTIES:
        name = say("spot.penalty", number=spot.number)
        return view | {"kind": "penalty", "name": name, "column": spot.number - 1}
    row, names = edition.rows[spot.row], spot._asdict()
    view["column"] = len(row.numbers) if spot.number == LOCK else row.column[spot.number]
    if spot.number == LOCK:
        return view | {"kind": "lock", "color": spot.row, "name": say("spot.lock", **names)}
    box = row.box(spot.number)
    view |= {"kind": "number", "color": box.color, "name": say("spot.box", **names)}
    if spot.second:
        return view | {"kind": "second", "name": say("spot.second", **names)}
    if row.has_lock or row.counts_for:
        view |= {"text": str(spot.number), "kind": "number" if row.has_lock else "bonus"}
    elif not box.color:
        view |= {"kind": "swap", "text": box.label or str(spot.number)}
        view["name"] += f": {view['text']}"
    if box.color and (edition.mixes_colors or not row.has_lock):
        view["pictures"].append({"icon": SHAPES[box.color]})
        view["name"] += f" ({say.row(box.color)})"
    for badge in box.badges:
        view["name"] += f", {say.words(badge.spoken)}"
        if badge.icon or badge.text:
            view["pictures"].append({"badge": badge.icon} if badge.icon else {"text": badge.text})
    # Where rows are folded, a link cannot be drawn between its ends.
    ends = [*edition.face.links, *((other, one) for one, other in edition.face.links)]
    linked = next((other.row for one, other in ends if Spot(*one) == spot), None)
    if linked:
        is_down = edition.row_index[linked] > edition.row_index[spot.row]
        view |= {"linked": SHAPES[linked], "is_linked_down": is_down}
    return view | {"frame": box.frame}
