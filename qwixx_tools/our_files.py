"""Knowing our own reports by their content."""

import re
from typing import Literal

from qwixx_tools.files import MAKER

Kind = Literal["text report", "standings", "games", "results file"]

REPORT_END = f"Written by {MAKER}."  # the last line of a text report in a file

_OPENINGS: dict[str, Kind] = {
    "edition,rules,rank,player,games,": "standings",
    '{\n  "format": 1,\n  "games": ': "standings",
    "game,date,player,total,rank,winner,legal,": "games",
    '{"format": 1, "games": [': "games",
    "game,table,player,": "results file",
}


def holds_scanned_tables(data: bytes) -> bool:
    """Whether `scan --save` has put an event's games into this transcript."""
    return bool(re.search(rb'(?m)^(round: [0-9]|game: "?Game [0-9]+, table)', data))


def kind_of(data: bytes) -> Kind | None:
    if data[-200:].rstrip().endswith(REPORT_END.encode()):
        return "text report"
    start = re.sub("[;\t|]", ",", data[:200].decode("utf_8_sig", "replace")).replace("\r", "")
    return next((kind for opening, kind in _OPENINGS.items() if start.startswith(opening)), None)
