"""Which one-line reminders a sheet carries. The locales hold their words."""

from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.ruleset import Rules

OWN = "own"  # the template's `reminder`


def reminders(edition: Edition) -> list[str]:
    in_order = all(
        sorted(row.numbers) in (list(row.numbers), list(row.numbers[::-1]))
        for row in edition.color_rows
    )
    return changes(edition) or ["left_to_right" if in_order else "mixed_numbers"]


def changes(edition: Edition) -> list[str]:
    """How an edition's play differs from the base game's."""
    keys = ["mixed_colors"] if edition.mixes_colors else []
    keys += [special.key for special in edition.specials]
    if len(edition.color_rows[0].last_numbers) > 1:
        keys.append("last_numbers")
    if edition.reminder:
        keys.append(OWN)
    return keys


def rule_values(edition: Edition, rules: Rules) -> dict[str, int]:
    """The figures that printed rules are filled in with."""
    return {
        "needed": edition.crosses_to_lock,
        "to_end": rules.locks_to_end,
        "penalties": edition.penalties,
        "points": edition.penalty_points,
    }
