"""Which handouts there are, and which options each of them uses. Cheap to import."""

from typing import Literal, NamedTuple

HandoutKind = Literal[
    "rules", "teach", "strategy", "odds", "worksheet", "class-pack", "unit", "tallies"
]
Topic = Literal["scoring", "rules", "chance", "decisions"]


class Needs(NamedTuple):
    uses: tuple[str, ...]  # beside the paper, the theme and the language
    parts: tuple[str, ...] = ()  # the files beside the first


_WORKSHEET = Needs(("edition", "rules", "seed", "level", "players", "topic", "versions"), ("key",))

HANDOUTS: dict[HandoutKind, Needs] = {
    "rules": Needs(("edition", "rules")),
    "teach": Needs(("edition", "rules", "seed")),
    "strategy": Needs(("edition", "rules")),
    "odds": Needs(("seed", "level", "players"), ("key",)),
    "worksheet": _WORKSHEET,
    "class-pack": _WORKSHEET,
    "unit": Needs(("rules", "seed", "level", "players"), ("key", "slides")),
    "tallies": Needs(("edition", "tallies", "group")),
}
