"""What a program says about a file's layout."""

from collections.abc import Iterable, Mapping

from qwixx_tools.api.choices import Guidance
from qwixx_tools.library.notes import OnNote


def guidance(
    columns: str | Mapping[str, str],
    ignore: str | Iterable[str],
    keep: str | Iterable[str],
    shape: str | None,
    explain: OnNote | None,
) -> Guidance:
    def items(given: str | Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, [given] if isinstance(given, str) else given))

    pairs = columns if isinstance(columns, str) else map("=".join, columns.items())
    return Guidance(items(pairs), items(ignore), items(keep), items(shape or ""), explain)
