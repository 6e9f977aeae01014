"""The Print form: one of its files, or a picture of a page."""

from functools import lru_cache
from itertools import chain, repeat
from typing import Literal

from qwixx_tools.jobs.drawings import page_png
from qwixx_tools.jobs.handouts import print_handout, with_pasted_tallies
from qwixx_tools.jobs.orders import HandoutOrder, SheetOrder
from qwixx_tools.jobs.pasting import answering
from qwixx_tools.jobs.printing import print_sheets
from qwixx_tools.keeper.answers import Context, Download
from qwixx_tools.keeper.bodies import MOST_PRINTED, PrintForm
from qwixx_tools.keeper.wording import reading_in_words
from qwixx_tools.league.seating import Seat
from qwixx_tools.named_bytes import NamedBytes
from qwixx_tools.problems import InputError, Problem

_PREVIEW_DPI = 110
# The form shows only the options that apply, and says the rest of this itself.
_PLAIN_FROM_THE_FORM = ("idle_option", "idle_seed", "no_level_given", "print_both_sides")


def print_form(context: Context, form: PrintForm) -> Download:
    answers = tuple(tuple(answer.items()) for answer in form.answers)
    files, notes = _printed(_order(form), form.tallies, answers, form.accept)
    if form.file >= len(files) or (form.page or 0) > files[form.file].pages:
        raise InputError(Problem("gone"))
    details = {
        "files": [{"name": file.name, "pages": file.pages} for file in files],
        "notes": [
            reading_in_words(note, context.say)
            for note in notes
            if note.code not in _PLAIN_FROM_THE_FORM
        ],
    }
    file = files[form.file]
    if form.page:
        return Download("preview.png", page_png(file.data, form.page - 1, _PREVIEW_DPI), details)
    return Download(file.name, file.data, details)


def _order(form: PrintForm) -> SheetOrder | HandoutOrder:
    names = tuple(name for name in form.players if name)
    # How many fill a page is known only later, when the count is checked again.
    if (sheets := (form.sheets or len(names)) * (form.games or 1)) > MOST_PRINTED:
        raise InputError(Problem("too_many_sheets", sheets=sheets, most=MOST_PRINTED))
    shared = form.model_dump(include={"edition", "rules", "theme", "lang", "paper", "seed"})
    levels, tables = chain(form.levels, repeat(None)), chain(form.tables, repeat(None))
    players = (
        Seat(name, table=table or None, level=level)
        for name, level, table in zip(form.players, levels, tables, strict=False)
        if name
    )
    if form.what == "sheets":
        own = form.model_dump(include={"sheets", "games", "per_page", "title", "table_size"})
        back: Literal["rules"] | None = "rules" if form.back else None
        return SheetOrder(players=tuple(players), back=back, **own, **shared)
    return HandoutOrder(
        kind=form.what,
        players=tuple(players),
        **form.model_dump(include={"level", "topic", "versions", "group"}),
        **shared,
    )


# Cached, because a download asks for the same PDFs as the preview before it.
@lru_cache(maxsize=4)
def _printed(
    order: SheetOrder | HandoutOrder,
    tallies: str,
    answers: tuple[tuple[tuple[str, str], ...], ...],
    accept: bool,
) -> tuple[list[NamedBytes], list[Problem]]:
    notes: list[Problem] = []
    if isinstance(order, SheetOrder):
        printed = print_sheets(order, notes.append, most=MOST_PRINTED)
        return [*printed.sheet_files, *printed.seating_files], notes
    if order.kind == "tallies" and tallies.strip():
        options = answering([dict(answer) for answer in answers], accept, notes.append)
        order = with_pasted_tallies(order, tallies, options)
    return print_handout(order, notes.append), notes
