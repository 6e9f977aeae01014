"""Photos from files, read side by side, with their reports written and their games saved."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event

from qwixx_tools.desktop.book import BookFile
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.desktop.reporting import with_writer
from qwixx_tools.files import StrPath
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.names import players_of
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.jobs.scanning import Photo, Scan, Scanned, read_photo_file, scan
from qwixx_tools.named_bytes import Input

_MOST_THREADS = 4  # each may hold a large photo


class PhotoFiles:
    """Checks every file that is to be written before any photo is read."""

    def __init__(
        self,
        paths: Sequence[StrPath],
        order: ScanOrder,
        players_file: StrPath | None,
        save: StrPath | None,
        options: ReadOptions,
    ) -> None:
        self._photos, self._options = [input_at(path) for path in paths], options
        order, self.writer = with_writer(order, (*paths, players_file), options.note)
        if order.overlay is not None:
            self.writer.check(order.overlay)
        class_list = None if players_file is None else input_at(players_file)
        players = players_of(order.players, class_list, options) if class_list else order.players
        self.order = replace(order, players=players)
        self._book = None if save is None else BookFile(save, self.writer, options)

    def scan(
        self, progress: Callable[[int, int], None], settle: Callable[[Scan], None] | None = None
    ) -> Scanned:
        read_all = partial(self._side_by_side, progress)
        return scan(self._photos, self.order, self._options, settle, read_all)

    def write(self, scanned: Scanned) -> int | None:
        """How many games were added to the transcript, if they could be."""
        if self._book is None or scanned.scan.lacks_names:
            self.writer.write(scanned.files)
            return None
        return self._book.add([result.game for result in scanned.results], also=scanned.files)

    def _side_by_side(
        self, progress: Callable[[int, int], None], photos: Sequence[Input]
    ) -> list[Photo]:
        stopped, found = Event(), list[Photo]()

        def read_one(photo: Input) -> Photo:
            return read_photo_file(photo, self._options.edition, stopped.is_set)

        # OpenCV and NumPy let other threads run while they work.
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
        try:
            for photo in pool.map(read_one, photos):
                found.append(photo)
                progress(len(found), len(photos))
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
        return found
