"""Positions that come up when people play at random, or nearly so."""

from random import Random

from qwixx_tools import load_edition
from qwixx_tools.play.game import play_game
from qwixx_tools.play.styles import SkippingStyle
from qwixx_tools.rules.referee import scored

CLASSIC = load_edition("classic")


def positions(rules, games, players=(2, 3, 5)):
    for seed in range(games):
        chance = Random(seed)
        styles = [
            SkippingStyle(chance.choice([0, 1, 1, 2]), chance.randrange(2, 9))
            for _ in range(chance.choice(players))
        ]
        *going, _ = play_game(CLASSIC, rules, styles, chance)
        yield from ((position, chance) for position in going[::3] + going[-4:])


def total_of(sheet):
    return scored(sheet.sheet(), sheet.rules).total


def outcome(choices, way):
    after = choices.sheet.after(*(move.spot for move in way if move))
    return after.penalized() if choices.is_roller and not any(way) else after
