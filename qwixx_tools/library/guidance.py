"""What a program says about a file's layout."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from qwixx_tools.jobs.choices import Guidance, make_guidance
from qwixx_tools.library.notes import OnNote


class Layout(TypedDict, total=False):
    """The options of the same names on the command line."""

    accept: bool
    remember: bool
    explain: bool
    encoding: str | None
    columns: str | Mapping[str, str]
    ignore: str | Iterable[str]
    keep: str | Iterable[str]
    shape: str | None
    header: str | int | None
    range: str | Iterable[str]


def guidance(layout: Layout, on_note: OnNote) -> Guidance:
    for name in layout.keys() - Layout.__annotations__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    columns = layout.get("columns", "")
    given = {
        "columns": columns if isinstance(columns, str) else map("=".join, columns.items()),
        "ignore": layout.get("ignore", ""),
        "keep": layout.get("keep", ""),
        "shape": layout.get("shape") or "",
        "header": str(layout.get("header") or ""),
        "range": layout.get("range", ""),
    }
    return make_guidance(
        {name: [texts] if isinstance(texts, str) else list(texts) for name, texts in given.items()},
        layout.get("encoding"),
        layout.get("accept", False),
        layout.get("remember", False),
        on_note if layout.get("explain") else None,
    )
