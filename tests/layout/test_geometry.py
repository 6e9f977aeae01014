from hashlib import sha256
from itertools import combinations

import pytest

from qwixx_tools import load_edition
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.layout.fit import paginate
from qwixx_tools.layout.geometry import SIZES, geometry_of
from qwixx_tools.layout.rect import Rect


def overlap(one, other):
    wide = min(one.right, other.right) - max(one.x, other.x)
    tall = min(one.bottom, other.bottom) - max(one.y, other.y)
    return wide > 0.001 and tall > 0.001


def corners(geometry):
    """Each marker with the room that is kept free beside it."""
    side = geometry.metrics.marker + 0.9
    right, bottom = geometry.width - side, geometry.height - side
    return [Rect(x, y, side, side) for x, y in ((0, 0), (right, 0), (right, bottom), (0, bottom))]


def parts(geometry):
    g = geometry
    found = [*corners(g), g.head, g.strip, g.tag]
    found += [g.bracket, g.legend, g.penalty_caption, *g.penalties, *g.sums.values(), g.footer]
    found += [area for area, _ in g.tables]
    for band in g.bands.values():
        found += [band.label, band.lock, *band.boxes.values(), *band.seconds.values()]
    return [part for part in found if part]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", edition_names())
def test_parts_lie_on_the_sheet_and_clear_of_each_other(name, size):
    geometry = geometry_of(load_edition(name), size)
    for part in parts(geometry):
        assert 0 <= part.x < part.right <= geometry.width + 0.001
        assert 0 <= part.y < part.bottom <= geometry.height + 0.001
    assert [pair for pair in combinations(parts(geometry), 2) if overlap(*pair)] == []


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_the_piles_of_a_cut_stack_follow_each_other(per_page):
    for count in range(1, 30):
        pages = paginate(range(count), per_page, stacked=True)
        piles = [page[slot] for slot in range(per_page) for page in pages if slot < len(page)]
        assert piles == list(range(count))
        assert all(len(page) == per_page for page in pages[:-1])


@pytest.mark.parametrize(
    ("version", "size", "digest"),
    [
        (1, "standard", "4f91e0d083b23a40"),
        (1, "large", "7ee736987faaf4c6"),
        (2, "standard", "942d76b3148bf8c8"),
        (2, "large", "f406e955429883e4"),
    ],
)
def test_no_version_ever_moves_a_box(version, size, digest):
    """Sheets already on paper depend on it. A new design needs a new version."""
    geometries = [geometry_of(load_edition(name), size, version) for name in edition_names()[:20]]
    areas = (
        (*corners(geometry), *geometry.spots.values(), geometry.tag or ())
        for geometry in geometries
    )
    places = [[round(float(value), 2) for area in sheet for value in area] for sheet in areas]
    assert sha256(repr(places).encode()).hexdigest()[:16] == digest
