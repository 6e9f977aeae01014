"""qwixx-tools scan"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import takes_guidance
from qwixx_tools.cli.refereeing import complain_of, leave, report, tell_written
from qwixx_tools.cli.report_file import ReportFile
from qwixx_tools.extras import require
from qwixx_tools.files import SCORE_HEADS, STDIN, check_ours, check_output
from qwixx_tools.jobs.choices import NO_GUIDANCE, Guidance, read_options
from qwixx_tools.jobs.names import gather_list
from qwixx_tools.jobs.scoring import Batch
from qwixx_tools.problems import Terms
from qwixx_tools.reports.json_report import Json, doubts_json, json_report
from qwixx_tools.text import counted, visible
from qwixx_tools.words.doubts import doubt_name, doubts_text

if TYPE_CHECKING:
    from qwixx_tools.jobs.scanning import Scan, ScannedSheet

EXAMPLES = """
    qwixx-tools scan table.jpg
    qwixx-tools scan table.jpg --players "Ann,Bo,Cy" --overlay read.png
    qwixx-tools scan stack.pdf --players-file class.csv --save event.txt --pdf marking.pdf
    qwixx-tools scan pads.jpg --edition big-points
    qwixx-tools scan ann.heic bo.heic --one-game --players "Ann,Bo" --save season.txt
"""
GROUPS = {
    "Options": "--players --players-file --edition --rules --one-game --overlay --save -o",
    **options.DRAWING,
    **options.IF_UNCLEAR,
    **options.FOR_SCRIPTS,
}

_PICTURES = (".png", ".jpg", ".jpeg")


@takes_guidance
def command(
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
            help="What pads without markers are (default: classic), or your own template.",
        ),
    ] = None,
    rules: options.ReadRules = None,
    one_game: options.OneGame = False,
    overlay: Annotated[
        str | None, Option(metavar="FILE", help="Draw what was read, as a .png or .jpg.")
    ] = None,
    save: Annotated[
        str | None, Option(metavar="FILE", help="Add the games to this transcript (.txt).")
    ] = None,
    guidance: Guidance = NO_GUIDANCE,
    strict: options.Strict = False,
    form: options.TableFormat = None,
    output: options.Report = None,
    pdf: options.Pdf = None,
    paper: options.PaperName = None,
    theme: options.ThemeName = "color",
    lang: options.Lang = "en",
    font: options.FontFile = None,
) -> None:
    """Read sheets and shop pads from photos, and score them: a game a photo, or a game a table.

    Names go to the sheets from left to right, and then down. A scribble counts as a cross, so rub
    out a slip, or mend it in the file from --save.
    """
    require("scan")
    from qwixx_tools.jobs.logbook import Logbook
    from qwixx_tools.jobs.scanning import Scan

    out = ReportFile(output, form, pdf, [*photos, *filter(None, (players_file, save))], SCORE_HEADS)
    reading = read_options(edition, rules, note=console.note, guidance=guidance)
    listed = gather_list(players, players_file, save, reading)
    logbook = poster = None
    if overlay is not None:
        check_output(Path(overlay), _PICTURES, photos)
        check_ours(Path(overlay))
    if save is not None:
        logbook = Logbook(save, photos, reading)
    if out.pdf is not None:
        from qwixx_tools.jobs.posters import Poster

        poster = Poster(
            out.pdf, "qwixx-results.pdf", photos, paper, theme, lang, font, console.note
        )
        check_ours(poster.output.path)

    with console.progress_bar("Photos", worth=2) as advance:
        scan = Scan(photos, listed, one_game, reading, advance, is_typed=players is not None)
    complain_of(scan.refused)
    if console.can_ask() and STDIN not in photos:
        if scan.has_doubts:
            _draw(scan, overlay)
        _ask(scan)
    batch = scan.score()
    _report(scan, batch, out)
    _draw(scan, overlay)
    if logbook and any(problem.code == "names_do_not_fit" for problem in scan.refused):
        console.tell(f"Added nothing, as the games have no names: {logbook.path}")
    elif logbook:
        games = scan.transcripts(batch)
        added = logbook.add(games)
        known = f" ({len(games) - added} already there)" if added < len(games) else ""
        console.tell(f"Added {counted(added, 'game')}{known}: {logbook.path}")
    if batch.results:
        out.write()
    if poster and batch.results:
        tell_written(poster.results(batch.results, scan.clippings(batch)))
    if scan.refused or scan.is_unsure:
        raise Exit(console.BAD_INPUT if scan.refused else console.IN_DOUBT)
    leave(batch, strict)


def _ask(scan: "Scan") -> None:
    for sheet in scan.sheets:
        for spot in list(sheet.guess.doubts):
            if spot in sheet.guess.doubts:
                question = visible(f"{sheet.place}, {sheet.name}: is {doubt_name(spot)} crossed?")
                if (answer := console.ask(question)) is not None:
                    sheet.guess = sheet.guess.settled(spot, answer)


def _report(scan: "Scan", batch: Batch, out: ReportFile) -> None:
    if out.form == "json" and batch.results:
        out.show(json_report(batch.results, map(_as_scanned, scan.sheets)))
    elif batch.results:
        report(batch.results, out)
    say = out.remark
    for assumption in scan.assumptions():
        say(assumption.describe(Terms.FLAGS))
    for mix_up in scan.mix_ups:
        say(f"doubt: {mix_up.describe(Terms.FLAGS)}")
    for sheet in scan.sheets:
        if sheet.guess.doubts:
            say(f"{sheet.place}: doubt: {sheet.name}: {doubts_text(sheet.guess)}")
    if scan.has_doubts:
        say("Until those are settled, this is a best guess. Run it on a terminal to be asked.")


def _as_scanned(sheet: "ScannedSheet") -> Json:
    facts = doubts_json(sheet.guess) | {"file": sheet.file, "page": sheet.page or 1}
    if tag := sheet.seen.tag:
        facts |= {"game": tag.game or None, "table": tag.table or None}
    return facts | ({"has_markers": False} if sheet.is_a_pad else {})


def _draw(scan: "Scan", overlay: str | None) -> None:
    if overlay is not None and (drawn := scan.write_overlay(Path(overlay))):
        console.tell(f"Drew {counted(drawn, 'sheet')} as read: {Path(overlay)}")
