"""The number by which a sheet's markers name its edition. None of these may ever change."""

from hashlib import sha256

from qwixx_tools.catalog.editions import SEEDS, SHUFFLES, built_in_numbers, load_edition
from qwixx_tools.layout.markers import EDITIONS
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.edition import Edition

_FIRST_SHUFFLE = 200
_FIRST_OWN = _FIRST_SHUFFLE + len(SHUFFLES) * len(SEEDS)


def number_of(edition: Edition) -> int:
    kind, _, seed = edition.name.rpartition("-")
    if not edition.file and edition.name in built_in_numbers():
        return built_in_numbers()[edition.name]
    if not edition.file and kind in SHUFFLES:
        return _FIRST_SHUFFLE + SHUFFLES.index(kind) * len(SEEDS) + SEEDS.index(int(seed))
    # A user's own edition gets a fingerprint, so that the wrong template is noticed.
    rows = [f"{row.name}:{','.join(map(str, row.numbers))}" for row in edition.rows.values()]
    limits = (edition.crosses_to_lock, edition.most_counted, edition.penalties)
    parts = [*rows, *(special.key for special in edition.specials), *map(str, limits)]
    digest = sha256(" ".join(parts).encode()).digest()
    return _FIRST_OWN + int.from_bytes(digest) % (EDITIONS - _FIRST_OWN)


def edition_numbered(number: int, own: Edition | None) -> Edition:
    if number >= _FIRST_OWN:
        if own and number_of(own) == number:
            return own
        which = f"another template than {own.name}" if own and own.file else "a template"
        raise InputError(Problem("own_edition", template=which))
    if number >= _FIRST_SHUFFLE:
        kind, seed = divmod(number - _FIRST_SHUFFLE, len(SEEDS))
        return load_edition(f"{SHUFFLES[kind]}-{SEEDS[seed]}", None)
    names = [name for name, known in built_in_numbers().items() if known == number]
    if not names:
        raise InputError(Problem("newer", part="edition"))
    return load_edition(names[0], None)
