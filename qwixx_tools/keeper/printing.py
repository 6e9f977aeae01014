"""The Print form: a PDF, or a picture of one of its pages."""

from functools import lru_cache
from itertools import chain, repeat

from qwixx_tools.jobs.handouts import HandoutOrder, handout_pdfs, with_pasted_tallies
from qwixx_tools.jobs.output import page_png, pages_in
from qwixx_tools.jobs.pasting import answering
from qwixx_tools.jobs.printing import SheetOrder, sheets_pdf
from qwixx_tools.keeper.answers import Context, NamedBytes
from qwixx_tools.keeper.bodies import MOST_PRINTED, PrintForm
from qwixx_tools.keeper.wording import reading_in_words
from qwixx_tools.league.seating import Seat
from qwixx_tools.problems import InputError, Problem

_PREVIEW_DPI = 110
_LONGEST_NOTES = 600  # characters
_PLACE_AMONG_THE_PDFS = {"key": 1, "slides": 2}


def print_form(context: Context, form: PrintForm) -> NamedBytes:
    answers = tuple(tuple(answer.items()) for answer in form.answers)
    pdfs, notes = _pdfs(_order(form), form.tallies, answers, form.accept)
    pdf = pdfs[min(_PLACE_AMONG_THE_PDFS.get(form.part, 0), len(pdfs) - 1)]
    pages = pages_in(pdf)
    told = "\n".join(reading_in_words(note, context.say) for note in notes)
    details = {"pages": pages, "notes": told[:_LONGEST_NOTES].splitlines()}
    name = f"qwixx-{form.what}" if form.part == "pdf" else f"qwixx-{form.what}-{form.part}"
    if form.part in ("preview", "back"):
        page = 1 if form.part == "back" and pages > 1 else 0
        return NamedBytes(f"{name}.png", page_png(pdf, page, _PREVIEW_DPI), details)
    return NamedBytes(f"{name}.pdf", pdf, details)


def _order(form: PrintForm) -> SheetOrder | HandoutOrder:
    names = tuple(name for name in form.players if name)
    # How many fill a page is known only later, when the count is checked again.
    if (sheets := (form.sheets or len(names)) * (form.games or 1)) > MOST_PRINTED:
        raise InputError(Problem("too_many_sheets", sheets=sheets, most=MOST_PRINTED))
    shared = form.model_dump(include={"edition", "rules", "theme", "lang", "paper", "seed"})
    if form.what == "sheets":
        counts = form.model_dump(include={"sheets", "games", "per_page", "title"})
        return SheetOrder(players=names, back="rules" if form.back else None, **counts, **shared)
    levels, tables = chain(form.levels, repeat(None)), chain(form.tables, repeat(None))
    players = (
        Seat(name, table=table or None, level=level)
        for name, level, table in zip(form.players, levels, tables, strict=False)
        if name
    )
    return HandoutOrder(
        kind=form.what,
        players=tuple(players),
        **form.model_dump(include={"level", "topic", "versions", "group"}),
        **shared,
    )


# Cached, because a download asks for the same PDFs as the preview before it.
@lru_cache(maxsize=4)
def _pdfs(
    order: SheetOrder | HandoutOrder,
    tallies: str,
    answers: tuple[tuple[tuple[str, str], ...], ...],
    accept: bool,
) -> tuple[list[bytes], list[Problem]]:
    notes: list[Problem] = []
    if isinstance(order, SheetOrder):
        return [sheets_pdf(order, notes.append, MOST_PRINTED)], notes
    if order.kind == "tallies" and tallies.strip():
        options = answering([dict(answer) for answer in answers], accept, notes.append)
        order = with_pasted_tallies(order, tallies, options)
    pdfs = handout_pdfs(order, notes.append)
    # The form shows only what a handout uses, and the level of a pupil who has none.
    return pdfs, [note for note in notes if note.code not in ("idle_option", "no_level_given")]
