"""A practice game, rebuilt from what its browser has kept of it."""

from random import Random
from typing import NamedTuple

from qwixx_tools.jobs.advising import check_dice
from qwixx_tools.jobs.simulating import computer_player, pad_for
from qwixx_tools.keeper.bodies import Practice
from qwixx_tools.keeper.spot_ids import spot_id, spot_named
from qwixx_tools.play.game import PlayedRoll, Player, Position, roll_dice
from qwixx_tools.play.moves import Roll
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.reports.json_report import Json
from qwixx_tools.words.locales import Locale

_OPPONENTS = ("Ada", "Bo", "Cy", "Di")


class PracticeGame(NamedTuple):
    """The others' crosses are kept too, so a game opens the same when the coach has changed."""

    kept: Practice
    start: Position
    rolls: tuple[PlayedRoll, ...] = ()

    @classmethod
    def of(cls, kept: Practice) -> "PracticeGame":
        pad = pad_for(kept.edition, kept.seed)
        game = cls(kept, Position.at_start(pad, kept.rules, 1 + kept.opponents, kept.seed))
        for past in kept.rolls:
            roll, sheets = Roll.of_faces(past.dice), game.position.sheets
            check_dice(pad[0], roll)
            if len(past.crosses) != len(sheets):
                raise InputError(Problem("bad_request", detail="a roll lacks a player"))
            crosses = tuple(
                tuple(spot_named(sheet.edition, name) for name in names)
                for sheet, names in zip(sheets, past.crosses, strict=True)
            )
            game = game.after(PlayedRoll(game.roller, roll, crosses, game.position.after(crosses)))
        return game

    def after(self, played: PlayedRoll) -> "PracticeGame":
        return self._replace(rolls=(*self.rolls, played))

    @property
    def position(self) -> Position:
        return self.rolls[-1].after if self.rolls else self.start

    @property
    def roller(self) -> int:
        return (self.kept.first + len(self.rolls)) % len(self.start.sheets)

    @property
    def roll(self) -> Roll:
        """A reload cannot change it."""
        dice = Random(f"{self.kept.seed}:{len(self.rolls)}")
        return roll_dice(dice, self.position.closed, self.start.sheets[0].edition.die_sides)

    def opponents(self) -> list[Player]:
        pad = [sheet.edition for sheet in self.start.sheets]
        return [computer_player(self.kept.strength, pad, Random())] * self.kept.opponents

    def names(self, say: Locale) -> list[str]:
        return [say("practice.you"), *_OPPONENTS[: self.kept.opponents]]

    def rolls_to_keep(self) -> list[Json]:
        return [
            {"dice": one.roll.faces, "crosses": [[*map(spot_id, spots)] for spots in one.crosses]}
            for one in self.rolls
        ]
