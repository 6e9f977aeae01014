"""qwixx-tools print-sheets"""

from dataclasses import replace

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.desktop.requests import SheetRequest
from qwixx_tools.files import is_folder, paths_in
from qwixx_tools.text import counted, file_range, listing

EXAMPLES = """
    qwixx-tools print-sheets
    qwixx-tools print-sheets --players "Ann,Bo,Cy" --games 4 --title "Friday night"
    qwixx-tools print-sheets --players-file class.xlsx --theme mono --back rules
    qwixx-tools print-sheets --players-file club.txt --games 4 --table-size 4
    qwixx-tools print-sheets --after cup-results.csv --final 4 -o final.pdf
    qwixx-tools print-sheets --theme large-print --lang de --paper a4
    qwixx-tools print-sheets --edition shuffled --sheets 20 -o shuffled.pdf
"""
GROUPS = {
    "Options": "--sheets --players --games --edition --theme --lang --paper --open -o",
    "Classes and events": "--players-file --table-size --title --seed --font",
    "Going on with an event": "--after --seat-by --final --by",
    "On the page": "--rules --per-page --gap --back --duplex --side --print-shop --markers --dpi",
    **options.IF_UNCLEAR,
}


@options.takes(
    "request",
    SheetRequest,
    output=options.output("A .pdf or .png file.  [default: output/qwixx-sheets.pdf]"),
    sheets=Option(metavar="N", help="Sheets for each game.  [default: a page, or one a player]"),
    per_page=Option(
        metavar="1|2|4|6", help="[default: the most, up to 4, that leaves roomy boxes]"
    ),
    gap=Option(metavar="MM", help="Room between the sheets, for laminating."),
    seed=Option(
        metavar="N",
        help="From 1 to 9999. A shuffle is new each time without it. The same names get the"
        " same seating until you change it.",
    ),
    games=Option(metavar="N", help="Repeat the sheets, numbered, for this many games."),
    table_size=Option(
        metavar="N",
        help="Seat the players anew for each game. Also writes a chart and a results file.",
    ),
    seat_by=Option(metavar="lot|standings", help="By the standings, the leaders sit at table 1."),
    final=Option(metavar="N", help="Seat only the N best, at one table."),
    by=options.BY,
    title=Option(metavar="TEXT", help="The event, on every sheet."),
    back=Option(metavar="rules", help="Put the rules in brief behind each sheet."),
    duplex=Option(metavar="long-edge|short-edge", help="The edge that the paper turns on."),
    side=Option(metavar="both|fronts|backs", help="One side alone, to turn paper by hand."),
    print_shop=Option("--print-shop", help="One sheet a page, with bleed and crop marks."),
    markers=Option(help='Corner markers, which tell "scan" the edition.'),
    dpi=Option(metavar="N", help="The resolution of a .png.  [default: 200]"),
    after=options.texts(
        "RESULTS", "Go on with the event in this results file or folder. Repeat it for each file."
    ),
    **options.PRINTING,
)
def command(request: SheetRequest, show: options.Open = False) -> None:
    """Write blank scoresheets."""
    with console.progress_bar("Pages") as advance:
        printed = replace(request, on_progress=advance).write(console.read_options(request))
    sheet_files = [file for file in printed.files if file not in printed.seating]
    what = f"{counted(printed.sheets, 'sheet')} ({listing(printed.editions)})"
    pages = f"{counted(printed.pages, 'page')} of {printed.paper}"
    console.show_line(f"Wrote {what} on {pages}: {file_range(sheet_files)}")
    if printed.seating:
        console.show_line(f"Beside them: {listing(printed.seating)}")
    after = paths_in(request.after)
    if after and not any(map(is_folder, after)):
        files = [*after, str(printed.seating[-1])]
        console.show_line(f"The event's standings and any later --after need {listing(files)}.")
    if show:
        console.open_file(printed.files[0])
