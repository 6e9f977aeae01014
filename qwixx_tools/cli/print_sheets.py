"""qwixx-tools print-sheets"""

from typing import Annotated, Literal

from typer import Option

from qwixx_tools.cli import console, options
from qwixx_tools.cli.guidance import takes_guidance
from qwixx_tools.jobs.choices import NO_GUIDANCE, Guidance, read_options
from qwixx_tools.jobs.names import gather_list
from qwixx_tools.text import counted, file_range, listing

EXAMPLES = """
    qwixx-tools print-sheets
    qwixx-tools print-sheets --players "Ann,Bo,Cy" --games 4 --title "Friday night"
    qwixx-tools print-sheets --players-file class.xlsx --theme mono --back rules
    qwixx-tools print-sheets --players-file club.txt --games 4 --table-size 4
    qwixx-tools print-sheets --theme large-print --lang de --paper a4
    qwixx-tools print-sheets --edition shuffled --sheets 20 -o shuffled.pdf
"""
GROUPS = {
    "Options": "--sheets --players --games --edition --theme --lang --paper --open -o",
    "Classes and events": "--players-file --table-size --title --seed --font",
    "On the page": "--rules --per-page --gap --back --duplex --side --print-shop --markers --dpi",
    **options.IF_UNCLEAR,
}


@takes_guidance
def command(
    output: Annotated[
        str | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="A .pdf or .png file.  [default: output/qwixx-sheets.pdf]",
        ),
    ] = None,
    sheets: Annotated[
        int | None,
        Option(metavar="N", help="Sheets for each game.  [default: a page, or one a player]"),
    ] = None,
    per_page: Annotated[
        int | None,
        Option(metavar="1|2|4|6", help="[default: the most, up to 4, that leaves roomy boxes]"),
    ] = None,
    gap: Annotated[
        float, Option(metavar="MM", help="Room between the sheets, for laminating.")
    ] = 0,
    paper: options.PaperName = None,
    edition: options.PrintEdition = "classic",
    seed: Annotated[
        int | None,
        Option(
            metavar="N",
            help="From 1 to 9999. A shuffle is new each time without it. The same names get the"
            " same seating until you change it.",
        ),
    ] = None,
    rules: options.PrintRules = "official",
    theme: options.ThemeName = "color",
    lang: options.Lang = "en",
    players: options.Players = None,
    players_file: options.PlayersFile = None,
    guidance: Guidance = NO_GUIDANCE,
    games: Annotated[
        int | None, Option(metavar="N", help="Repeat the sheets, numbered, for this many games.")
    ] = None,
    table_size: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Seat the players anew for each game. Also writes a chart and a results file.",
        ),
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The event, on every sheet.")] = None,
    font: options.FontFile = None,
    back: Annotated[
        Literal["rules"] | None,
        Option(metavar="rules", help="Put the rules in brief behind each sheet."),
    ] = None,
    duplex: Annotated[
        Literal["long-edge", "short-edge"],
        Option(metavar="long-edge|short-edge", help="The edge that the paper turns on."),
    ] = "long-edge",
    side: Annotated[
        Literal["both", "fronts", "backs"],
        Option(metavar="both|fronts|backs", help="One side alone, to turn paper by hand."),
    ] = "both",
    print_shop: Annotated[
        bool, Option("--print-shop", help="One sheet a page, with bleed and crop marks.")
    ] = False,
    markers: Annotated[bool, Option(help='Corner markers, which "scan" needs.')] = True,
    dpi: Annotated[
        int | None, Option(metavar="N", help="The resolution of a .png.  [default: 200]")
    ] = None,
    show: options.Open = False,
) -> None:
    """Write blank scoresheets."""
    from qwixx_tools.jobs.printing import SheetOrder, write_sheets

    reading = read_options(note=console.note, guidance=guidance)
    listed = gather_list(players, players_file, output, reading)
    order = SheetOrder(
        sheets=sheets,
        per_page=per_page,
        paper=paper,
        edition=edition,
        seed=seed,
        rules=rules,
        theme=theme,
        lang=lang,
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
        listed=listed,
    )
    with console.progress_bar("Pages") as advance:
        printed = write_sheets(order, output, dpi, console.note, advance)
    sheet_files = [file for file in printed.files if file not in printed.seating]
    what = f"{counted(printed.sheets, 'sheet')} ({listing(printed.editions)})"
    pages = f"{counted(printed.pages, 'page')} of {printed.paper}"
    console.show_line(f"Wrote {what} on {pages}: {file_range(sheet_files)}")
    if printed.seating:
        console.show_line(f"Beside them: {listing(printed.seating)}")
    if show:
        console.open_file(printed.files[0])
