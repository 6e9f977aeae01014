"""The sheets in a photo, for the page to show and to correct."""

from base64 import b64encode
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.extras import require
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.keeper.protocol import MOST_NAMES, MOST_PLAYERS, Context, Name, Pad, spot_id
from qwixx_tools.keeper.wording import in_words
from qwixx_tools.layout.tags import number_for
from qwixx_tools.named_bytes import Input
from qwixx_tools.reports.json_report import Json
from qwixx_tools.rules.doubts import BestGuess

if TYPE_CHECKING:
    from qwixx_tools.jobs.scanned_sheets import ScannedSheet

Names = Annotated[tuple[Name, ...], Field(max_length=MOST_PLAYERS + MOST_NAMES)]


def scan_photo(context: Context, edition: Pad | None = None, players: Names = ()) -> Json:
    """`edition` is that of sheets without markers, and `players` may be named by tags."""
    require("scan")
    from qwixx_tools.jobs.scanning import scan

    options = ReadOptions(edition=load_edition(edition, None) if edition else None)
    scanned = scan([Input.of("photo", context.upload)], ScanOrder(one_game=True), options)
    known = {seat.name for game in context.store.all_games() for seat in game.seats}
    names = {number_for(name): name for name in (*sorted(known), *players)}
    lying = [sheet.seen for sheet in scanned.all_sheets]
    return {
        # With its place among all, so that the others do not move up to the wrong players.
        "unread": [
            (n, in_words(seen.problem, context.say)) for n, seen in enumerate(lying) if seen.problem
        ],
        "sheets": [_sheet_view(sheet, names) for sheet in scanned.sheets],
        "problems": [in_words(problem, context.say) for problem in scanned.refused],
    }


def _sheet_view(sheet: "ScannedSheet", names: dict[int, str]) -> Json:
    """Only a name tag says whose a sheet is."""
    guess, picture, tag = sheet.guess, sheet.seen.picture, sheet.seen.tag
    assert picture, "a sheet that was read has its picture"
    readings = sheet.seen.readings if sheet.open_editions else ()
    return {
        "name": names.get(tag.player) if tag else None,
        "has_tag": tag is not None,
        "rules": guess.rules,
        "has_markers": not sheet.is_a_pad,
        **_reading_view(guess),
        "readings": [_reading_view(reading) for reading in readings],
        "picture": f"data:image/jpeg;base64,{b64encode(picture.jpeg()).decode()}",
        "picture_area": picture.area,
        "boxes": {spot_id(spot): box for spot, box in picture.boxes.items()},
    }


def _reading_view(guess: BestGuess) -> Json:
    return {
        "edition": guess.edition.name,
        "crossed": sorted(map(spot_id, guess.crossed)),
        "doubts": [spot_id(spot) for spot in guess.doubts],
    }
