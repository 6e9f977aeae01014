"""qwixx-tools scan"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from qwixx_tools.cli import console, options
from qwixx_tools.cli.refereeing import first_findings, leave, show_report, shown_form, tell_written
from qwixx_tools.desktop.requests import ScanRequest
from qwixx_tools.extras import require
from qwixx_tools.files import STDIN, paths_in
from qwixx_tools.text import counted, visible
from qwixx_tools.words.doubts import doubt_name

if TYPE_CHECKING:
    from qwixx_tools.jobs.scanned_sheets import Question, ScannedSheet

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

_QUESTIONS = {"edition": "which edition is it?", "penalties": "how many penalties?"}
_YES_OR_NO: dict[str, str | int] = {"y": True, "yes": True, "n": False, "no": False}


@options.takes(
    "request",
    ScanRequest,
    paths=Annotated[
        list[str],
        Argument(metavar="PHOTO", help="JPEG, PNG, WebP, HEIC, or a scanner's PDF or TIFF."),
    ],
    edition=options.text(
        "NAME", "What pads are, if the photo cannot show it: a shuffle, or your own template."
    ),
    rules=options.READING["rules"],
    overlay=options.text("FILE", "Draw what was read, as a .png or .jpg."),
    save=options.text("FILE", "Add the games to this transcript (.txt)."),
    **options.LAYOUT,
    **options.PLAYERS,
    **options.REPORTS,
)
def command(
    request: ScanRequest, strict: options.Strict = False, form: options.TableFormat = None
) -> None:
    """Read sheets and shop pads from photos, and score them: a game a photo, or a game a table.

    Names go to the sheets from left to right, and then down. A scribble counts as a cross, so rub
    out a slip, or mend it in the file from --save.
    """
    require("scan")
    from qwixx_tools.desktop.scanning import ScanOfFiles

    reading, shown = console.read_options(request, form), shown_form(request, form)
    with console.progress_bar("Photos", worth=2) as advance:
        scan = ScanOfFiles(replace(request, on_progress=advance), reading)
    console.complain(*scan.refused)
    drawn = f"Drew {counted(len(scan.in_overlay), 'sheet')} as read: {request.overlay}"
    if console.can_ask() and STDIN not in paths_in(request.paths) and scan.has_questions:
        if request.overlay:
            scan.writer.write(scan.overlay())
            console.tell(drawn)
        scan.ask(_answer_to)
    show_report(scan, shown)
    if not shown:
        console.tell(*first_findings(scan))
    if shown != "text" or not scan.results:
        console.tell(*scan.remarks())
    written, added = scan.write()
    if scan.in_overlay:
        console.tell(drawn)
    if request.save:
        _tell_added(added, len(scan.results), str(request.save))
    tell_written([file for file in written if file.name != request.overlay])
    if scan.is_unsure and not scan.refused:
        raise Exit(console.IN_DOUBT)
    leave(scan, strict)


def _answer_to(sheet: "ScannedSheet", question: "Question") -> str | int | None:
    choices = {str(choice): choice for choice in question.choices}
    words, keys = _QUESTIONS.get(question.about), "/".join(choices)
    if question.about == "box":
        words, keys, choices = f"is {doubt_name(question.spots[0])} crossed?", "y/n", _YES_OR_NO
    whose = visible(f"{sheet.place}, {sheet.name}")
    while answer := console.prompt(f"{whose}: {words} [{keys}, Enter to leave it open] ").lower():
        if answer in choices:
            return choices[answer]
    return None


def _tell_added(added: int | None, games: int, file: str) -> None:
    if added is None:
        console.tell(f"Added nothing, as the games have no names: {file}")
    else:
        known = f" ({games - added} already there)" if added < games else ""
        console.tell(f"Added {counted(added, 'game')}{known}: {file}")
