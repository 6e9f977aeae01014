"""Words as data, for rules to hand to whoever knows the reader's language."""

from typing import NamedTuple


class Phrase(NamedTuple):
    """A key in the locales, with the values that fill it in."""

    key: str
    values: tuple[tuple[str, object], ...] = ()


Words = Phrase | str  # plain text stands as it is in every language


def phrase(key: str, /, **values: object) -> Phrase:
    return Phrase(key, tuple(values.items()))
