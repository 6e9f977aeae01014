"""Printing blank sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from qwixx_tools.api.choices import check_choice, check_names, choose_rules
from qwixx_tools.errors import InputError
from qwixx_tools.formats.files import Note, StrPath, ignore_note
from qwixx_tools.formats.region import choose_paper
from qwixx_tools.formats.templates.editions import DEFAULT_EDITION, load_pad
from qwixx_tools.formats.templates.locales import DEFAULT_LANGUAGE
from qwixx_tools.formats.templates.themes import DEFAULT_THEME
from qwixx_tools.layout.deal import deal
from qwixx_tools.layout.fit import choose_grid, smallest_paper
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.layout.imposition import Edge
from qwixx_tools.pdf.document import load_look
from qwixx_tools.pdf.output import Output
from qwixx_tools.pdf.sheet_pages import Progress, SheetRun, Side, draw_sheets
from qwixx_tools.rules.edition import Edition


@dataclass(frozen=True)
class Printed:
    """What `print_sheets` wrote."""

    files: tuple[Path, ...]
    sheets: int
    pages: int
    per_page: int
    paper: str
    editions: tuple[str, ...]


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
    font: StrPath | None = None,
    back: Literal["rules"] | None = None,
    duplex: Edge = "long-edge",
    side: Side = "both",
    print_shop: bool = False,
    markers: bool = True,
    dpi: int | None = None,
    on_note: Note = ignore_note,
    on_progress: Progress | None = None,
) -> Printed:
    """Write blank scoresheets as a PDF or as PNG images, by default one page of them.

    The arguments are those of `qwixx-tools print-sheets`. `on_note` hears of text that had to be
    left blank or shortened, and `on_progress` of pages done and pages in all.
    """
    pad = (edition,) if isinstance(edition, Edition) else load_pad(edition, seed)
    look = load_look(theme, lang, font, on_note)
    target = Output(output, "qwixx-sheets.pdf", (pad[0].file, look.theme.file, font), dpi)
    check_names(players, title)

    geometry = geometry_of(pad[0], look.theme.geometry)
    # An image or a print shop's page is one sheet, on no more paper than it needs.
    alone = print_shop or (target.is_image and per_page in (None, 1))
    if print_shop and per_page not in (None, 1):
        raise InputError("--print-shop puts one sheet on each page. Leave out --per-page.")
    chosen = smallest_paper(geometry, look.theme) if alone and not paper else choose_paper(paper)
    grid = choose_grid(chosen, 1 if alone else per_page, geometry, look.theme)

    slips = deal(pad, players, (len(players) or grid.per_page) if sheets is None else sheets, games)
    check_choice("duplex edge", duplex, ("long-edge", "short-edge"))
    run = SheetRun(
        slips, grid, choose_rules(rules), title, _sides(back, side), duplex, print_shop, markers
    )
    pages = -(-len(slips) // grid.per_page) * (2 if run.side == "both" else 1)
    target.files(pages)
    files = target.write(draw_sheets(run, look, on_progress).finish(), pages)
    editions = tuple(dict.fromkeys(slip.edition.name for slip in slips))
    return Printed(tuple(files), len(slips), pages, grid.per_page, chosen.name, editions)


def _sides(back: str | None, side: Side) -> Side:
    check_choice("side", side, ("both", "fronts", "backs"))
    if back is not None:
        check_choice("back", back, ("rules",))
        return side
    if side == "backs":
        raise InputError("There is nothing on the backs. Add --back rules.")
    return "fronts"
