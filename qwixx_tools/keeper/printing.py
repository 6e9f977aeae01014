"""The Print screen: one of a job's files, or a picture of a page."""

import re
from dataclasses import fields
from functools import lru_cache
from itertools import zip_longest
from pathlib import PurePath
from typing import Annotated, Any, Literal

from pydantic import Field

from qwixx_tools.catalog.themes import theme_names
from qwixx_tools.jobs.choices import answering
from qwixx_tools.jobs.drawings import page_png
from qwixx_tools.jobs.events import EventSoFar
from qwixx_tools.jobs.going_on import event_in
from qwixx_tools.jobs.handouts import print_handout, with_tallies
from qwixx_tools.jobs.orders import (
    HANDOUTS,
    Back,
    HandoutKind,
    HandoutOrder,
    SeatBy,
    SheetOrder,
    Topic,
)
from qwixx_tools.jobs.printing import print_sheets
from qwixx_tools.keeper.protocol import (
    MOST_NAMES,
    Context,
    Download,
    FileName,
    Form,
    Index,
    Name,
    Pad,
    Refusal,
    one_of,
)
from qwixx_tools.keeper.readings import Answered, Pasted
from qwixx_tools.keeper.wording import in_words
from qwixx_tools.layout.paper import Edge, Side
from qwixx_tools.league.seating import Seat
from qwixx_tools.league.standings import Figure
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.problems import InputError, Note, Problem
from qwixx_tools.rules.basics import Rules
from qwixx_tools.words.locales import DEFAULT_LANGUAGE, Locale

_MOST_PRINTED = 200  # sheets
_PREVIEW_DPI, _PREVIEW_PIXELS = 110, 1_500_000
_MOST_PIXELS = 45_000_000  # Legal paper at 600 dpi
# The form shows only the options that apply, and says the rest of this itself.
_PLAIN_FROM_THE_FORM = ("idle_option", "idle_seed", "no_level_given")


class UploadedFile(Form):
    """The files lie end to end in the command's upload, in the order of this list."""

    role: Literal["font", "results"]
    name: FileName
    size: Index


class PrintForm(Answered):
    """The options of the orders, under their names, as far as a visitor may set them."""

    what: Literal["sheets", HandoutKind]
    uploads: Annotated[tuple[UploadedFile, ...], Field(max_length=30)] = ()
    edition: Pad = "classic"
    rules: Rules = Rules.OFFICIAL
    theme: Annotated[str, one_of(theme_names())] = "color"
    lang: Annotated[str, Field(max_length=5)] = DEFAULT_LANGUAGE
    paper: Annotated[str, Field(max_length=20)] | None = None
    seed: Annotated[int, Field(ge=1, le=9999)] = 1
    players: Annotated[tuple[Name, ...], Field(max_length=MOST_NAMES)] = ()
    title: Annotated[str, Field(max_length=80)] = ""
    sheets: Annotated[int, Field(ge=1, le=_MOST_PRINTED)] | None = None
    games: Annotated[int, Field(ge=1, le=_MOST_PRINTED)] | None = None
    per_page: int | None = None
    table_size: int | None = None
    seat_by: SeatBy = "lot"
    final: int | None = None
    by: Figure = "wins"
    names_differ: bool = False  # though they look alike
    back: Back | None = None
    duplex: Edge = "long-edge"
    side: Side = "both"
    print_shop: bool = False
    markers: bool = True
    gap: float = 0
    level: int = 2
    # By player.
    levels: Annotated[tuple[Literal[1, 2, 3] | None, ...], Field(max_length=MOST_NAMES)] = ()
    tables: Annotated[tuple[Name | None, ...], Field(max_length=MOST_NAMES)] = ()
    topic: Topic | None = None
    tallies: Pasted = ""
    group: Name = ""
    versions: int | None = None


def print_form(
    context: Context,
    form: PrintForm,
    file: Index = 0,  # among those that the job makes
    page: Annotated[int, Field(ge=1)] | None = None,  # for a picture of it
    dpi: Annotated[int, Field(ge=36, le=600)] | None = None,  # of a picture that is no preview
) -> Download | Refusal:
    try:
        files, notes = _printed(form, context.upload)
    except InputError as error:
        return Refusal(error.found.code, _with_its_file(error.found, context.say))
    if file >= len(files):
        raise InputError(Problem("gone"))
    parts = ("seating", "results") if form.what == "sheets" else HANDOUTS[form.what].parts
    details = {
        "files": [
            {"name": one.name, "part": part, "pages": one.pages}
            for one, part in zip(files, ("main", *parts), strict=False)
        ],
        "notes": [_with_its_file(note, context.say) for note in notes],
    }
    name, data, pages, _ = files[file]
    if not (page and pages):
        return Download(name, data, details)
    page = min(page, pages)  # the one that was being looked at may be gone after a change
    size = (dpi, _MOST_PIXELS) if dpi else (_PREVIEW_DPI, _PREVIEW_PIXELS)
    return Download(f"{PurePath(name).stem}-{page}.png", page_png(data, page - 1, *size), details)


def _with_its_file(problem: Problem, say: Locale) -> str:
    return f"{problem.file}: {in_words(problem, say)}" if problem.file else in_words(problem, say)


# Cached, as every page of the preview and then the download ask for the same job.
@lru_cache(maxsize=3)
def _printed(form: PrintForm, upload: bytes) -> tuple[list[NamedBytes], list[Problem]]:
    notes: list[Problem] = []
    if form.what == "sheets":
        files = _sheets(form, upload, notes.append)
    else:
        order = HandoutOrder(form.what, _file_name(form), **_options(HandoutOrder, form, upload))
        if form.what == "tallies" and form.tallies.strip():
            options = answering(form.answers, form.accept, notes.append)
            order = with_tallies(order, form.tallies, options)
        files = print_handout(order, notes.append)
    return files, [note for note in notes if note.code not in _PLAIN_FROM_THE_FORM]


def _sheets(form: PrintForm, upload: bytes, note: Note) -> list[NamedBytes]:
    options = _options(SheetOrder, form, upload)
    # How many fill a page is known only later, when the count is checked again.
    if (sheets := (form.sheets or len(options["players"])) * (form.games or 1)) > _MOST_PRINTED:
        raise InputError(Problem("too_many_sheets", sheets=sheets, most=_MOST_PRINTED))
    event = None
    if results := [Input.of(file.name, file.data) for file in _uploaded(form, upload, "results")]:
        event = event_in(results, answering([], False, note))
        event = event._replace(is_accepted=form.names_differ)
    order = SheetOrder(_file_name(form, event), **options)
    _, files = print_sheets(order, note, most=_MOST_PRINTED, after=event)
    return files


def _options(order: type, form: PrintForm, upload: bytes) -> dict[str, Any]:
    """Those of the form that this kind of order has."""
    listed = zip_longest(form.players, form.levels, form.tables)
    players = [Seat(name, None, table or None, level) for name, level, table in listed if name]
    options = form.model_dump(include={field.name for field in fields(order)})
    return options | {"players": players, "font": _uploaded(form, upload, "font")}


def _uploaded(form: PrintForm, upload: bytes, role: str) -> tuple[NamedBytes, ...]:
    files, start = [], 0
    for file in form.uploads:
        if file.role == role:
            files.append(NamedBytes(file.name, upload[start : start + file.size]))
        start += file.size
    return tuple(files)


def _file_name(form: PrintForm, event: EventSoFar | None = None) -> str:
    """It says what the file holds, as all downloads end up in one folder."""
    uses = HANDOUTS[form.what].uses if form.what != "sheets" else ("edition",)
    words = ["qwixx", form.what, form.title]
    if "edition" in uses:
        words.append(form.edition)
    if form.theme == "large-print":
        words.append(form.theme)
    if "topic" in uses:
        words.append(form.topic or "")
    if "level" in uses and not any(form.levels):
        words.append(f"level {form.level}")
    if "seed" in uses or (form.edition.startswith("shuffled") and "edition" in uses):
        words.append(f"set {form.seed}")
    if event:
        words.append("final" if form.final else f"from game {event.last_game + 1}")
    if form.back and form.side != "both":
        words.append(form.side)
    return "-".join(re.findall(r"[^\W_]+", " ".join(words).lower())) + ".pdf"
