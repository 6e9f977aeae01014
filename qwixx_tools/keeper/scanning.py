"""The sheets in a photo, for the page to show and to correct."""

from base64 import b64encode

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.extras import require
from qwixx_tools.files import MEGABYTE
from qwixx_tools.keeper.answers import Context
from qwixx_tools.keeper.bodies import Scan
from qwixx_tools.keeper.people import MOST_PLAYERS
from qwixx_tools.keeper.spot_ids import spot_id
from qwixx_tools.keeper.wording import in_words
from qwixx_tools.problems import Problem
from qwixx_tools.reports.json_report import Json

LARGEST_PHOTO = 25 * MEGABYTE


def scan_photo(context: Context, body: Scan) -> list[Json]:
    require("scan")
    from qwixx_tools.jobs.scanning import sheet_photos

    pads = load_edition(body.edition, None) if body.edition else None
    return [
        {"problem": in_words(sheet, context.say)}
        if isinstance(sheet, Problem)
        else {
            "edition": sheet.guess.edition.name,
            "rules": sheet.guess.rules,
            "has_markers": sheet.size is not None,
            "crossed": sorted(map(spot_id, sheet.guess.crossed)),
            "doubts": [spot_id(spot) for spot in sheet.guess.doubts],
            "picture": f"data:image/jpeg;base64,{b64encode(sheet.jpeg).decode()}",
            "picture_area": sheet.area,
            "boxes": {spot_id(spot): box for spot, box in sheet.boxes.items()},
        }
        for sheet in sheet_photos(context.upload, pads, MOST_PLAYERS)
    ]
