"""Photos from files, read side by side, with their reports written and their games saved."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event

from qwixx_tools.desktop.book import BookFile
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.desktop.requests import ScanRequest
from qwixx_tools.desktop.writing import with_writer
from qwixx_tools.files import paths_in
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.orders import players_of
from qwixx_tools.jobs.scanning import Photo, Scan, read_photo_file
from qwixx_tools.named_bytes import NamedBytes

_MOST_THREADS = 4  # each may hold a large photo


class ScanOfFiles(Scan):
    """Checks every file that is to be written before any photo is read."""

    def __init__(self, request: ScanRequest, options: ReadOptions) -> None:
        inputs = (*paths_in(request.paths), request.players_file)
        order, self.writer = with_writer(request, inputs, options.note)
        if order.overlay is not None:
            self.writer.check(order.overlay)
        if order.class_list:
            order = replace(order, players=players_of(order.players, order.class_list, options))
        self._book = None if order.save is None else BookFile(order.save, self.writer, options)
        saved = self._book.read().games if self._book else ()
        super().__init__(_side_by_side(order, options), order, options, saved)

    def write(self) -> tuple[list[NamedBytes], int | None]:
        """The files, and how many games were added to the transcript, if they could be."""
        files = self.files()
        if self._book is None or any(one.code == "names_do_not_fit" for one in self.refused):
            self.writer.write(files)
            return files, None
        return files, self._book.add([result.game for result in self.results], also=files)


def _side_by_side(request: ScanRequest, options: ReadOptions) -> Iterator[Photo]:
    photos, stopped = list(map(input_at, paths_in(request.paths))), Event()
    read = partial(read_photo_file, pads=options.edition, is_stopped=stopped.is_set)
    # OpenCV and NumPy let other threads run while they work.
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        for done, photo in enumerate(pool.map(read, photos), 1):
            if request.on_progress:
                request.on_progress(done, len(photos))
            yield photo
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
