"""The Print screen: one of a job's files, or a picture of a page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, repeat
from pathlib import PurePath
from typing import Any

from qwixx_tools.files import MEGABYTE
from qwixx_tools.jobs.drawings import page_png
from qwixx_tools.jobs.going_on import EventSoFar, event_in
from qwixx_tools.jobs.handout_kinds import HANDOUTS
from qwixx_tools.jobs.handouts import print_handout, with_pasted_tallies
from qwixx_tools.jobs.orders import HandoutOrder, SheetOrder
from qwixx_tools.jobs.pasting import answering
from qwixx_tools.jobs.printing import print_sheets
from qwixx_tools.keeper.answers import Context, Download, Refusal
from qwixx_tools.keeper.bodies import MOST_PRINTED, PrintForm
from qwixx_tools.keeper.wording import printing_in_words
from qwixx_tools.league.seating import Seat
from qwixx_tools.named_bytes import Input, NamedBytes
from qwixx_tools.problems import InputError, Note, Problem

LARGEST_UPLOAD = 30 * MEGABYTE

_PREVIEW_DPI, _PREVIEW_PIXELS = 110, 1_500_000
_MOST_PIXELS = 45_000_000  # Legal paper at 600 dpi
# The form shows only the options that apply, and says the rest of this itself.
_PLAIN_FROM_THE_FORM = ("idle_option", "idle_seed", "no_level_given")
_FOR_SHEETS = {
    *("sheets", "games", "per_page", "title", "table_size", "seat_by", "final", "by"),
    *("duplex", "side", "print_shop", "markers", "gap"),
}


def print_form(context: Context, form: PrintForm) -> Download | Refusal:
    try:
        files, notes = _printed(
            form.model_dump_json(exclude={"file", "page", "dpi"}), context.upload
        )
    except InputError as error:
        return Refusal(error.found.code, printing_in_words(error.found, context.say))
    if form.file >= len(files):
        raise InputError(Problem("gone"))
    parts = ("seating", "results") if form.what == "sheets" else HANDOUTS[form.what].parts
    details = {
        "files": [
            {"name": file.name, "part": part, "pages": file.pages}
            for file, part in zip(files, ("main", *parts), strict=False)
        ],
        "notes": [printing_in_words(note, context.say) for note in notes],
    }
    file = files[form.file]
    if not (form.page and file.pages):
        return Download(file.name, file.data, details)
    # The page that was being looked at may be gone after a change to the form.
    page = min(form.page, file.pages)
    size = (form.dpi, _MOST_PIXELS) if form.dpi else (_PREVIEW_DPI, _PREVIEW_PIXELS)
    name = f"{PurePath(file.name).stem}-{page}.png"
    return Download(name, page_png(file.data, page - 1, *size), details)


# Cached, as every page of the preview and then the download ask for the same job.
@lru_cache(maxsize=3)
def _printed(form_json: str, upload: bytes) -> tuple[list[NamedBytes], list[Problem]]:
    form, notes = PrintForm.model_validate_json(form_json), list[Problem]()
    shared = form.model_dump(include={"edition", "rules", "theme", "lang", "paper", "seed"})
    shared |= {"players": _players(form), "font": _uploaded(form, upload, "font")}
    if form.what == "sheets":
        files = _sheets(form, shared, _uploaded(form, upload, "results"), notes.append)
    else:
        own = form.model_dump(include={"level", "topic", "versions", "group"})
        order = HandoutOrder(form.what, _file_name(form), **own, **shared)
        if form.what == "tallies" and form.tallies.strip():
            options = answering(form.answers, form.accept, notes.append)
            order = with_pasted_tallies(order, form.tallies, options)
        files = print_handout(order, notes.append)
    return files, [note for note in notes if note.code not in _PLAIN_FROM_THE_FORM]


def _sheets(
    form: PrintForm, shared: dict[str, Any], results: Sequence[NamedBytes], note: Note
) -> list[NamedBytes]:
    # How many fill a page is known only later, when the count is checked again.
    if (sheets := (form.sheets or len(shared["players"])) * (form.games or 1)) > MOST_PRINTED:
        raise InputError(Problem("too_many_sheets", sheets=sheets, most=MOST_PRINTED))
    inputs = [Input.of(file.name, file.data) for file in results]
    event = event_in(inputs, answering([], False, note)) if inputs else None
    if event:
        event = event._replace(is_accepted=form.names_differ)
    order = SheetOrder(_file_name(form, event), **form.model_dump(include=_FOR_SHEETS), **shared)
    if form.back:
        order = replace(order, back="rules")
    printed = print_sheets(order, note, most=MOST_PRINTED, after=event)
    return [*printed.sheet_files, *printed.seating_files]


def _players(form: PrintForm) -> tuple[Seat, ...]:
    levels, tables = chain(form.levels, repeat(None)), chain(form.tables, repeat(None))
    return tuple(
        Seat(name, table=table or None, level=level)
        for name, level, table in zip(form.players, levels, tables, strict=False)
        if name
    )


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
