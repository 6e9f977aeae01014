"""Lucky numbers: on these white sums a player may cross the next box of their shortest row."""

from dataclasses import dataclass

from qwixx_tools.rules.special import Special


@dataclass(frozen=True)
class LuckyNumbers(Special):
    """They leave no trace on a sheet, so they only loosen what the table can be held to."""

    key = "lucky_numbers"

    pairs: tuple[tuple[int, int], ...]  # dealt to the players in turn

    @property
    def closes_any_row(self) -> bool:
        return True
