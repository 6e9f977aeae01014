"""The two ways in which the game is played."""

from enum import StrEnum
from functools import cached_property


class Rules(StrEnum):
    """`official` is the publisher's rulebook; `casual` is the game as it is widely taught."""

    OFFICIAL = "official"
    CASUAL = "casual"

    @cached_property
    def locks_to_end(self) -> int:
        """The game ends when this many colors are locked."""
        return 2 if self is Rules.OFFICIAL else 4
