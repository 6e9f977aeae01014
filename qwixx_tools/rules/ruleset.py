"""The two ways in which the game is played."""

from enum import StrEnum

from qwixx_tools.rules.edition import Edition


class Rules(StrEnum):
    """`official` is the publisher's rulebook; `casual` is the game as it is widely taught."""

    OFFICIAL = "official"
    CASUAL = "casual"

    @property
    def locks_to_end(self) -> int:
        """The game ends when this many colors are locked."""
        return 2 if self is Rules.OFFICIAL else 4

    def crosses_before_lock(self, edition: Edition) -> int:
        """The crosses that must precede a last number for it to bring the lock."""
        # Casual players count the last number itself toward the threshold.
        return edition.crosses_to_lock - (self is Rules.CASUAL)

    def ends_at(self, edition: Edition, locks: int, penalties: int) -> bool:
        """Whether so many locked colors, or so many penalties on one sheet, end the game."""
        return locks >= self.locks_to_end or penalties >= edition.penalties
