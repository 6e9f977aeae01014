"""Printing from Python."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, Unpack

from qwixx_tools.catalog.editions import DEFAULT_EDITION
from qwixx_tools.catalog.themes import DEFAULT_THEME
from qwixx_tools.files import Paths, StrPath
from qwixx_tools.jobs.choices import check_names, read_options
from qwixx_tools.jobs.handout_kinds import HandoutKind, Topic
from qwixx_tools.jobs.printing import Printed, SheetOrder, write_sheets
from qwixx_tools.league.seating import Seat
from qwixx_tools.library.guidance import Layout, guidance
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
    kind: HandoutKind,
    output: StrPath | None = None,
    *,
    paper: str | None = None,
    edition: Edition | StrPath = DEFAULT_EDITION,
    rules: str = "official",
    theme: StrPath | None = None,
    lang: str = DEFAULT_LANGUAGE,
    seed: int | None = None,
    level: int | None = None,
    topic: Topic | None = None,
    versions: int | None = None,
    players: Sequence[str] = (),
    players_file: StrPath | None = None,
    tallies: StrPath | None = None,
    group: str | None = None,
    font: Paths = None,
    on_note: OnNote = unheard,
    on_progress: Callable[[int, int], None] | None = None,
    **layout: Unpack[Layout],
) -> list[Path]:
    """Write a handout, and any key and slides. Gives the files written.

    The arguments are those of `qwixx-tools handout`.
    """
    from qwixx_tools.jobs.handouts import HandoutOrder, with_files, write_handout

    check_names(players)
    order = HandoutOrder(
        kind=kind,
        paper=paper,
        edition=edition,
        rules=rules,
        theme=theme,
        lang=lang,
        seed=seed,
        level=level,
        topic=topic,
        versions=versions,
        players=[Seat(name) for name in players],
        group=group,
        font=font,
    )
    reading = read_options(note=as_text(on_note), guidance=guidance(layout, on_note))
    order = with_files(order, players_file, tallies, reading)
    files = write_handout(order, output, as_text(on_note), (players_file, tallies))
    if on_progress:
        on_progress(1, 1)  # no handout takes long enough for steps
    return files
