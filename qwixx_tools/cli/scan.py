"""qwixx-tools scan"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from qwixx_tools.api.scoring import read_options
from qwixx_tools.cli import console, options
from qwixx_tools.cli.names import names_to_print
from qwixx_tools.extras import require
from qwixx_tools.formats.files import STDIN, check_output

EXAMPLES = """
    qwixx-tools scan table.jpg
    qwixx-tools scan table.jpg --players "Ann,Bo,Cy" --overlay read.png
    qwixx-tools scan ann.heic bo.heic --one-game --players "Ann,Bo" --save season.txt
"""

_PICTURES = (".png", ".jpg", ".jpeg")


def command(
    photos: Annotated[
        list[str], Argument(metavar="PHOTO", help="JPEG, PNG, WebP, HEIC, or a scanner's PDF.")
    ],
    players: options.Players = None,
    players_file: options.PlayersFile = None,
    edition: Annotated[
        str | None, Option(metavar="FILE", help="Your own template, if the sheets came from one.")
    ] = None,
    rules: options.ReadRules = None,
    one_game: options.OneGame = False,
    overlay: Annotated[
        str | None, Option(metavar="FILE", help="Draw what was read, as a .png or .jpg.")
    ] = None,
    save: Annotated[
        str | None, Option(metavar="FILE", help="Add the games to this transcript (.txt).")
    ] = None,
    encoding: options.Encoding = None,
    strict: options.Strict = False,
    form: options.TableFormat = "text",
    pdf: options.Pdf = None,
    paper: options.Paper = None,
    theme: options.Theme = "color",
    lang: options.Lang = "en",
    font: options.FontFile = None,
) -> None:
    """Read marked sheets from photos, and score them. Each photo counts as a game."""
    require("scan")
    from qwixx_tools.cli.scanning import Scan
    from qwixx_tools.formats.saving import Logbook

    reading = read_options(edition, rules, encoding=encoding, note=console.note)
    names = names_to_print(players, players_file, encoding, save)
    logbook = poster = None
    if overlay is not None:
        check_output(Path(overlay), _PICTURES, photos)
    if save is not None:
        logbook = Logbook(save, photos, reading)
    if pdf is not None:
        from qwixx_tools.cli.poster import Poster

        poster = Poster(pdf, "qwixx-results.pdf", photos, paper, theme, lang, font)

    scan = Scan(reading)
    scan.look_at(photos, names, one_game)
    if _can_ask(photos):
        if overlay is not None and scan.has_doubts:
            scan.draw(Path(overlay))
        scan.ask()
    scan.report(form)
    if overlay is not None:
        scan.draw(Path(overlay))
    if logbook:
        scan.save(logbook)
    if poster and scan.results:
        poster.results(scan.results)
    scan.close(strict)


def _can_ask(photos: Sequence[str]) -> bool:
    return STDIN not in photos and bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()
