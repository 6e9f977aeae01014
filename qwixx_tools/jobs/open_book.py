"""The games of a book while they are typed in: those that are kept, and the one in hand."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace

from qwixx_tools.rules.basics import Rules
from qwixx_tools.rules.sheet import Game, Sheet, same_player

# Gets a game as it was kept, and as it is now. Either may be None.
Save = Callable[[Game | None, Game | None], None]


class OpenBook:
    def __init__(self, rules: Rules, date: datetime.date) -> None:
        self.date, self._rules = date, rules
        self.save: Save = lambda old, new: None
        self.games: list[Game] = []
        self.changed: list[Game] = []  # those of `games` that were typed or corrected
        self.original: Game | None = None  # of the game in hand, if it is an earlier one
        self._versions: list[tuple[Sheet, ...]] = [()]

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """Of the game in hand."""
        return self._versions[-1]

    @property
    def in_hand(self) -> Game:
        return replace(self.original or Game((), self._rules, date=self.date), sheets=self.sheets)

    @property
    def number(self) -> int:
        """Of the game in hand, among those of its day."""
        return self.number_of(self.original) if self.original else len(self.of_day(self.date)) + 1

    @property
    def players(self) -> set[str]:
        games = (*self.games, self.in_hand)
        return {sheet.player for game in games for sheet in game.sheets if sheet.player}

    def number_of(self, game: Game) -> int:
        return _place(game, self.of_day(game.date)) + 1

    def of_day(self, date: datetime.date | None) -> list[Game]:
        return [game for game in self.games if game.date == date]

    def sheet_of(self, player: str | None) -> Sheet | None:
        return sheet_in(self.sheets, player)

    def put(self, sheet: Sheet) -> None:
        """In the place of that player's sheet, if there is one."""
        if old := self.sheet_of(sheet.player):
            self._versions.append(tuple(sheet if one is old else one for one in self.sheets))
        else:
            self._versions.append((*self.sheets, sheet))

    def take_out(self, sheet: Sheet) -> None:
        self._versions.append(tuple(one for one in self.sheets if one is not sheet))

    def undo(self) -> bool:
        """Says whether there was anything to take back."""
        if len(self._versions) == 1:
            return False
        self._versions.pop()
        return True

    def open(self, game: Game | None) -> None:
        """An earlier game, or a new one. What was in hand is dropped."""
        self.original, self._versions = game, [game.sheets if game else ()]

    def close(self) -> Game | None:
        """Keeps the game in hand, and gives it if it is new or has changed."""
        old, new = self.original, self.in_hand if self.sheets else None
        if old != new:
            self._keep(old, new)
        self.open(None)
        return new if old != new else None

    def move_to(self, date: datetime.date, games: Sequence[Game]) -> None:
        for game in games:
            self._keep(game, replace(game, date=date))

    def _keep(self, old: Game | None, new: Game | None) -> None:
        self.save(old, new)
        place = _place(old, self.games) if old else len(self.games)
        self.games[place : place + 1] = [new] if new else []
        self.changed = [game for game in self.changed if game is not old]
        if new:
            self.changed.append(new)


def sheet_in(sheets: Sequence[Sheet], player: str | None) -> Sheet | None:
    key = same_player(player or "")
    return next((one for one in sheets if key and same_player(one.player or "") == key), None)


def _place(game: Game, games: Sequence[Game]) -> int:
    """Two games may be alike."""
    return next(place for place, other in enumerate(games) if other is game)
