"""Which boxes are asked about, given what the judge says of them."""

import numpy as np

from qwixx_tools import load_edition
from qwixx_tools.photo.guesses import best_guess
from qwixx_tools.photo.judge import NUMBERS, BoxChances
from qwixx_tools.photo.pad_editions import spots_in_order
from qwixx_tools.rules.basics import LOCK, Rules, Spot

CLASSIC = load_edition("classic")
RED_2, RED_5, BLUE_9, GREEN_7 = Spot("red", 2), Spot("red", 5), Spot("blue", 9), Spot("green", 7)


def doubts(*given, **more):
    return set(guess(*given, **more).doubts)


def guess(crossed, hidden=None, is_a_pad=True, in_penalties=0):
    """Red 2 is plainly crossed, and any box that is not named is plainly empty."""
    spots = list(spots_in_order(CLASSIC))
    chances = np.array([({RED_2: 0.99999} | crossed).get(spot, 0.00001) for spot in spots])
    covered = np.array([(hidden or {}).get(spot, 0.0) for spot in spots])
    unread = np.full((len(spots), NUMBERS), 1 / NUMBERS)
    unread[-4:] = np.eye(NUMBERS)[in_penalties]
    verdicts = BoxChances(chances, chances, covered, 0 * chances, unread, unread[:, :4])
    return best_guess(CLASSIC, Rules.OFFICIAL, spots, verdicts, is_a_pad)


def test_a_poor_picture_of_a_pad_is_trusted_less_all_over():
    assert doubts({RED_5: 0.995}) == set()
    assert doubts({RED_5: 0.995, BLUE_9: 0.6, GREEN_7: 0.3}) == {RED_5, BLUE_9, GREEN_7}


def test_a_lock_casts_doubt_on_a_faint_last_number_and_a_plainly_empty_one_settles_the_lock():
    lock, last = Spot("red", LOCK), Spot("red", 12)
    assert doubts({lock: 0.9999, last: 0.005}, is_a_pad=False) == {last}
    assert doubts({lock: 0.6}) == set()
    assert lock not in guess({lock: 0.6}).crossed
    assert lock in guess({lock: 0.9999}).crossed


def test_a_pencil_that_lies_across_one_box_puts_those_that_it_grazes_in_doubt():
    assert doubts({}, {RED_5: 0.01}) == set()
    assert doubts({}, {RED_5: 0.01, BLUE_9: 0.15}) == {RED_5, BLUE_9}


def test_penalty_boxes_that_show_numbers_are_something_else():
    assert doubts({}, in_penalties=10) == {Spot("penalties", number) for number in (1, 2, 3, 4)}
