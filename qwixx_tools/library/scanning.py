"""Scoring photos from Python."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from qwixx_tools.extras import require
from qwixx_tools.files import StrPath, paths_in
from qwixx_tools.jobs.choices import read_options
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.library.arguments import Layout, OnProgress, called_with
from qwixx_tools.problems import InputError
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.referee import GameResult


@dataclass(frozen=True, kw_only=True)
class _Photos(Layout, ScanOrder):
    paths: StrPath | Sequence[StrPath] = field(kw_only=False)
    edition: Edition | StrPath | None = None
    rules: str | None = None
    players_file: StrPath | None = None
    save: StrPath | None = None
    on_progress: OnProgress = lambda done, total: None


@called_with(_Photos)
def scan(given: _Photos) -> list[GameResult]:
    """The games in photos. A box that is in doubt gives its sheet an `unsure-boxes` finding.

    The arguments are those of `qwixx-tools scan`.
    """
    require("scan")
    from qwixx_tools.desktop.scanning import PhotoFiles

    layout = given.read_options()
    options = read_options(given.edition, given.rules, note=layout.note, guidance=layout.guidance)
    photos = PhotoFiles(paths_in(given.paths), given, given.players_file, given.save, options)
    scanned = photos.scan(given.on_progress)
    if scanned.refused:
        raise InputError(scanned.refused[0])
    for remark in scanned.remarks():
        given.on_note(remark)
    photos.write(scanned)
    return scanned.results
