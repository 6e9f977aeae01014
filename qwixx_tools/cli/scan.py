"""qwixx-tools scan"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.reading import beside, takes_guidance
from qwixx_tools.cli.refereeing import (
    complain_of,
    leave,
    show_report,
    shown_form,
    tell_findings,
    tell_written,
)
from qwixx_tools.cli.taking import takes
from qwixx_tools.extras import require
from qwixx_tools.files import STDIN
from qwixx_tools.jobs.choices import Guidance, read_options
from qwixx_tools.jobs.names import typed_names
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.text import counted, visible
from qwixx_tools.words.doubts import doubt_name

if TYPE_CHECKING:
    from qwixx_tools.jobs.scanned_sheets import Question, ScannedSheet
    from qwixx_tools.jobs.scanning import Scan

EXAMPLES = """
    qwixx-tools scan table.jpg
    qwixx-tools scan table.jpg --players "Ann,Bo,Cy" --overlay read.png
    qwixx-tools scan stack.pdf --players-file class.csv --save event.txt --pdf marking.pdf
    qwixx-tools scan pads.jpg --edition shuffled-7
    qwixx-tools scan ann.heic bo.heic --one-game --players "Ann,Bo" --save season.txt
"""
GROUPS = {
    "Options": "--players --players-file --edition --rules --one-game --overlay --save -o",
    **options.DRAWING,
    **options.IF_UNCLEAR,
    **options.FOR_SCRIPTS,
}


@takes_guidance
@takes(
    "order",
    ScanOrder,
    overlay=Annotated[
        str | None, Option(metavar="FILE", help="Draw what was read, as a .png or .jpg.")
    ],
    **options.REPORTS,
)
def command(
    order: ScanOrder,
    guidance: Guidance,
    photos: Annotated[
        list[str],
        Argument(metavar="PHOTO", help="JPEG, PNG, WebP, HEIC, or a scanner's PDF or TIFF."),
    ],
    players: options.Players = None,
    players_file: options.PlayersFile = None,
    edition: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="What pads are, if the photo cannot show it: a shuffle, or your own template.",
        ),
    ] = None,
    rules: options.ReadRules = None,
    save: Annotated[
        str | None, Option(metavar="FILE", help="Add the games to this transcript (.txt).")
    ] = None,
    strict: options.Strict = False,
    form: options.TableFormat = None,
) -> None:
    """Read sheets and shop pads from photos, and score them: a game a photo, or a game a table.

    Names go to the sheets from left to right, and then down. A scribble counts as a cross, so rub
    out a slip, or mend it in the file from --save.
    """
    require("scan")
    from qwixx_tools.desktop.scanning import PhotoFiles

    reading = read_options(edition, rules, note=console.note, guidance=beside(form, guidance))
    order = replace(order, players=typed_names(players))
    files = PhotoFiles(photos, order, players_file, save, reading)
    shown = shown_form(files.order, form)
    with console.progress_bar("Photos", worth=2) as progress:
        scan = files.scan(progress)
    complain_of(scan.refused)
    if console.can_ask() and STDIN not in photos and scan.has_questions:
        if order.overlay:
            files.writer.write([scan.overlay(order.overlay)])
            _tell_drawn(scan, order.overlay)
        for sheet in scan.sheets:
            _ask_about(sheet)
    results = scan.results
    if not shown:
        tell_findings(results)
    elif results:
        show_report(scan.report, shown)
    if shown != "text" or not results:
        for remark in scan.remarks():
            console.tell(remark)
    written, added = files.write(scan)
    if order.overlay and scan.in_overlay:
        _tell_drawn(scan, order.overlay)
    if save:
        _tell_added(added, len(results), save)
    tell_written([file for file in written if file.name != order.overlay])
    if scan.is_unsure and not scan.refused:
        raise Exit(console.IN_DOUBT)
    leave(results, scan.refused, strict)


def _ask_about(sheet: "ScannedSheet") -> None:
    left_open: list[Question] = []
    while question := next((one for one in sheet.questions if one not in left_open), None):
        answer = _answer_to(question, visible(f"{sheet.place}, {sheet.name}"))
        if answer is None:
            left_open.append(question)
        else:
            sheet.answer(question, answer)


def _answer_to(question: "Question", whose: str) -> str | int | None:
    if question.about == "box":
        return console.ask(f"{whose}: is {doubt_name(question.spots[0])} crossed?")
    words = "which edition is it?" if question.about == "edition" else "how many penalties?"
    choices = {str(choice): choice for choice in question.choices}
    while True:
        answer = console.prompt(f"{whose}: {words} [{'/'.join(choices)}, Enter to leave it open] ")
        if not answer or answer.lower() in choices:
            return choices.get(answer.lower())


def _tell_drawn(scan: "Scan", overlay: object) -> None:
    console.tell(f"Drew {counted(len(scan.in_overlay), 'sheet')} as read: {overlay}")


def _tell_added(added: int | None, games: int, file: str) -> None:
    if added is None:
        console.tell(f"Added nothing, as the games have no names: {file}")
    else:
        known = f" ({games - added} already there)" if added < games else ""
        console.tell(f"Added {counted(added, 'game')}{known}: {file}")
