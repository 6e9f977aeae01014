"""Printing from Python."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from qwixx_tools.api.printing import Printed, SheetOrder, write_sheets
from qwixx_tools.catalog.editions import DEFAULT_EDITION
from qwixx_tools.catalog.themes import DEFAULT_THEME
from qwixx_tools.files import Paths, StrPath
from qwixx_tools.library.notes import OnNote, as_text, unheard
from qwixx_tools.rules.edition import Edition
from qwixx_tools.words.locales import DEFAULT_LANGUAGE


def print_sheets(
    output: StrPath | None = None,
    *,
    sheets: int | None = None,
    per_page: int | None = None,
    paper: str | None = None,
    edition: Edition | StrPath = DEFAULT_EDITION,
    seed: int | None = None,
    rules: str = "official",
    theme: StrPath = DEFAULT_THEME,
    lang: str = DEFAULT_LANGUAGE,
    players: Sequence[str] = (),
    games: int | None = None,
    title: str | None = None,
    font: Paths = None,
    back: Literal["rules"] | None = None,
    duplex: Literal["long-edge", "short-edge"] = "long-edge",
    side: Literal["both", "fronts", "backs"] = "both",
    print_shop: bool = False,
    markers: bool = True,
    gap: float = 0,
    table_size: int | None = None,
    dpi: int | None = None,
    on_note: OnNote = unheard,
    on_progress: Callable[[int, int], None] | None = None,
) -> Printed:
    """Write blank scoresheets as a PDF or as PNG images, by default one page of them.

    The arguments are those of `qwixx-tools print-sheets`. `on_note` hears of text that had to be
    left blank or shortened, and `on_progress` of pages done and pages in all.
    """
    order = SheetOrder(
        sheets=sheets,
        per_page=per_page,
        paper=paper,
        edition=edition,
        seed=seed,
        rules=rules,
        theme=theme,
        lang=lang,
        players=players,
        games=games,
        title=title,
        font=font,
        back=back,
        duplex=duplex,
        side=side,
        print_shop=print_shop,
        markers=markers,
        gap=gap,
        table_size=table_size,
    )
    return write_sheets(order, output, dpi, as_text(on_note), on_progress)


def print_handout(
    kind: Literal["rules", "teach", "strategy", "odds", "worksheet", "class-pack"],
    output: StrPath | None = None,
    *,
    paper: str | None = None,
    edition: Edition | StrPath = DEFAULT_EDITION,
    rules: str = "official",
    theme: StrPath | None = None,
    lang: str = DEFAULT_LANGUAGE,
    seed: int | None = None,
    level: int = 2,
    versions: int | None = None,
    players: Sequence[str] = (),
    font: Paths = None,
    on_note: OnNote = unheard,
    on_progress: Callable[[int, int], None] | None = None,
) -> list[Path]:
    """Write a handout, and its answer key if it has one. Gives the files written.

    The arguments are those of `qwixx-tools handout`.
    """
    from qwixx_tools.api.handouts import HandoutOrder, write_handout

    order = HandoutOrder(
        kind=kind,
        paper=paper,
        edition=edition,
        rules=rules,
        theme=theme,
        lang=lang,
        seed=seed,
        level=level,
        versions=versions,
        players=players,
        font=font,
    )
    files = write_handout(order, output, as_text(on_note))
    if on_progress:
        on_progress(1, 1)  # no handout takes long enough for steps
    return files
