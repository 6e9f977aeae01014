"""Printed sheets outlive releases, so what the markers say may never change."""

from itertools import combinations, product

import cv2
import numpy as np
import pytest

from qwixx_tools import load_edition, print_sheets
from qwixx_tools.catalog.edition_numbers import edition_numbered, number_of
from qwixx_tools.catalog.editions import edition_names
from qwixx_tools.layout.markers import KINDS, SIZES, Code, decode
from qwixx_tools.rules.basics import Rules
from tests import paper
from tests.helpers import write


def printed_ids(**options):
    print_sheets("a.pdf", sheets=1, **options)
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000))
    _, ids, _ = detector.detectMarkers(np.asarray(paper.render("a.pdf", 150)))
    return [] if ids is None else sorted(ids.ravel())


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ({}, (0, 0, 0, 1)),
        ({"edition": "x-change", "theme": "mono", "rules": "casual"}, (0, 1, 0, 20)),
        ({"edition": "shuffled-colors-42", "players": ["Ann"]}, (0, 0, 1, 200 + 9999 + 41)),
        ({"edition": "longo", "theme": "large-print"}, (1, 0, 0, 5)),
    ],
)
def test_the_markers_follow_the_documented_recipe(options, fields):
    size, rules, kind, edition = fields
    value = ((((2 + size) * 2 + rules) * 4 + kind) * 32768 + edition) * 7 * 9656783 % 250**3
    digits = [value % 250, value // 250 % 250, value // 250**2]
    digits.append(-sum(digits) % 250)
    assert printed_ids(**options) == [250 * corner + digit for corner, digit in enumerate(digits)]


def test_markers_can_be_left_off():
    assert printed_ids(markers=False) == []


def test_any_three_corners_spell_the_code_and_a_wrong_fourth_spells_none():
    for fields in product([1, 4], SIZES, Rules, KINDS, [1, 777, 32767]):
        corners = dict(enumerate((code := Code(*fields)).ids))
        for three in combinations(corners, 3):
            assert decode({corner: corners[corner] for corner in three}) == code
        assert decode(corners | {3: 750 + (corners[3] + 1) % 250}) is None


def test_every_edition_has_its_own_number():
    names = [*edition_names(), "shuffled-1", "shuffled-9999", "shuffled-both-9999"]
    numbers = [number_of(load_edition(name)) for name in names]
    assert numbers == [*range(1, 21), 200, 10198, 30196]
    assert [edition_numbered(number, None).name for number in numbers] == names


def test_a_templates_fingerprint_ignores_its_name_and_wording():
    one = number_of(load_edition(write("a.toml", "penalties = 3")))
    assert one == number_of(load_edition(write("b.toml", 'penalties = 3\ntitle = "New"'))) == 31366
    assert one != number_of(load_edition(write("c.toml", "penalties = 5")))
