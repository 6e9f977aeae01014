"""An edition says which boxes a sheet has, what they show and how they score."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from qwixx_tools.rules.basics import COLORS, Row, RowsByName, Rules, Spot
from qwixx_tools.rules.phrase import phrase
from qwixx_tools.rules.special import Face, Reminder, Special, joined


@dataclass(frozen=True)
class Edition:
    """One pad: its rows, its limits and its special rules."""

    name: str
    rows: RowsByName = field(repr=False)  # side rows included
    crosses_to_lock: int
    most_counted: int
    penalties: int  # this many end the game
    penalty_points: int
    specials: tuple[Special, ...] = field(repr=False)
    family: str  # editions of one family may sit at one table
    scores_as: str  # standings compare the totals of editions that share this
    title: str = field(repr=False)
    reminder: str = field(repr=False)  # a house rule in its author's words, for the sheet
    summary: str = field(repr=False)
    unconfirmed: tuple[str, ...] = field(repr=False)
    file: str | None = None  # a user's own template

    def __hash__(self) -> int:
        return hash(self.name)

    def crosses_before_lock(self, rules: Rules) -> int:
        """The crosses that must precede a last number for it to bring the lock."""
        # Casual players count the last number itself toward the threshold.
        return self.crosses_to_lock - 1 if rules is Rules.CASUAL else self.crosses_to_lock

    @cached_property
    def needs_boxes(self) -> bool:
        """Whether counts are too little to score it."""
        return any(special.needs_boxes for special in self.specials)

    @cached_property
    def is_plain(self) -> bool:
        """Whether it plays as the base game does, whatever its boxes show."""
        return not self.specials and all(len(row.last_numbers) == 1 for row in self.color_rows)

    @cached_property
    def color_rows(self) -> tuple[Row, ...]:
        return tuple(self.rows[color] for color in COLORS)

    @cached_property
    def side_rows(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows.values() if not row.has_lock)

    @cached_property
    def row_index(self) -> Mapping[str, int]:
        return {name: index for index, name in enumerate(self.rows)}

    @cached_property
    def boxes_for(self) -> Mapping[tuple[int, str | None], list[Spot]]:
        """The boxes that a sum can cross, by its number and its colored die or None."""
        found: dict[tuple[int, str | None], list[Spot]] = {}
        for row in self.color_rows:
            for box in row.boxes:
                for die in (None, box.color):
                    found.setdefault((box.number, die), []).append(Spot(row.name, box.number))
        return found

    @cached_property
    def mixes_colors(self) -> bool:
        return any(box.color != row.name for row in self.color_rows for box in row.boxes)

    @cached_property
    def die_sides(self) -> int:
        """Six, or as many as it takes for two dice to reach the highest number."""
        return max(6, *(-(-number // 2) for row in self.color_rows for number in row.numbers))

    @cached_property
    def face(self) -> Face:
        return joined(special.face() for special in self.specials)

    @cached_property
    def changes(self) -> tuple[Reminder, ...]:
        """How its play differs from the base game's."""
        changes = list(self.face.reminders)
        if self.mixes_colors:
            mixed = Reminder(phrase("reminders.mixed_colors"), phrase("changes.mixed_colors"))
            changes.insert(0, mixed)
        if len(self.color_rows[0].last_numbers) > 1:
            changes.append(Reminder(phrase("reminders.last_numbers")))
        if self.reminder:
            changes.append(Reminder(self.reminder))
        return tuple(changes)

    @cached_property
    def reminders(self) -> tuple[Reminder, ...]:
        """For the foot of the sheet: the changes, or else the rule that is most often broken."""
        in_order = all(
            sorted(row.numbers) in (list(row.numbers), list(row.numbers[::-1]))
            for row in self.color_rows
        )
        key = "reminders.left_to_right" if in_order else "reminders.mixed_numbers"
        return self.changes or (Reminder(phrase(key)),)

    def figures(self, rules: Rules) -> dict[str, int]:
        """What printed rules are filled in with."""
        return {
            "needed": self.crosses_to_lock,
            "to_end": rules.locks_to_end,
            "penalties": self.penalties,
            "points": self.penalty_points,
        }
