"""Plays a game between two, and reviews it for the first."""

from random import Random

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.jobs.advising import review_for
from qwixx_tools.jobs.simulating import computer_player
from qwixx_tools.play.advice import Reviewed
from qwixx_tools.play.game import Position, play_rolls
from qwixx_tools.rules.basics import Rules


def reviewed_game(style: str, players: int, seed: int) -> tuple[list[Reviewed], bool]:
    """Against yardsticks. Also says whether it was won outright."""
    pad, styles = [load_edition("classic")], [style, *["yardstick"] * (players - 1)]
    seats = [computer_player(one, pad, Random(f"{seed} moves")) for one in styles]
    start = Position.at_start(pad, Rules.OFFICIAL, players)
    rolls = list(play_rolls(start, seats, Random(f"{seed} {style}"), seed % players))
    mine, *others = (sheet.total for sheet in rolls[-1].after.sheets)
    return review_for(0, start, rolls), mine > max(others)


if __name__ == "__main__":
    reviewed_game("simple", 2, 1)
