"""Photos from files, read side by side, with their reports written and their games saved."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event

from qwixx_tools.desktop.book import BookFile
from qwixx_tools.desktop.inputs import input_at
from qwixx_tools.desktop.writing import with_writer
from qwixx_tools.files import StrPath
from qwixx_tools.jobs.choices import ReadOptions
from qwixx_tools.jobs.names import players_of
from qwixx_tools.jobs.orders import ScanOrder
from qwixx_tools.jobs.scanning import Photo, Scan, read_photo_file
from qwixx_tools.named_bytes import NamedBytes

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

    def scan(self, progress: Callable[[int, int], None]) -> Scan:
        saved = self._book.read().games if self._book else ()
        return Scan(self._side_by_side(progress), self.order, self._options, saved)

    def write(self, scan: Scan) -> tuple[list[NamedBytes], int | None]:
        """The files, and how many games were added to the transcript, if they could be."""
        files = scan.files()
        if self._book is None or any(one.code == "names_do_not_fit" for one in scan.refused):
            self.writer.write(files)
            return files, None
        return files, self._book.add([result.game for result in scan.results], also=files)

    def _side_by_side(self, progress: Callable[[int, int], None]) -> Iterator[Photo]:
        stopped = Event()
        read = partial(read_photo_file, pads=self._options.edition, is_stopped=stopped.is_set)
        # OpenCV and NumPy let other threads run while they work.
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
        try:
            for done, photo in enumerate(pool.map(read, self._photos), 1):
                progress(done, len(self._photos))
                yield photo
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
