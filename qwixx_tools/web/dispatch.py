"""Where and when each command runs, so that no tap waits for slow work."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from qwixx_tools.keeper.commands import COMMANDS, Call, Keeper
from qwixx_tools.keeper.games import KeptGame
from qwixx_tools.keeper.protocol import Answer
from qwixx_tools.keeper.store import Store
from qwixx_tools.problems import InputError, Problem

_LONGEST_WAIT = 20  # seconds; phones and routers drop a request that stays silent much longer
_MOST_PICTURES_WAITING = 6


class Dispatcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Threads share the interpreter evenly, so History would halve the speed of every tap.
        self._no_change_waits = threading.Event()
        self._no_change_waits.set()
        self._keeper = Keeper(store, self._wake_watchers, self._no_change_waits.wait)
        self._changes: list[tuple[Call, asyncio.Future[Answer]]] = []
        self._watched: dict[int, asyncio.Event] = {}  # by evening, as each game shows the others
        self._picture_worker = ThreadPoolExecutor(1)
        self._picture_queue = asyncio.Semaphore(_MOST_PICTURES_WAITING)

    async def answer(self, call: Call) -> Answer:
        kind = COMMANDS[call.name].kind
        if kind == "change":
            return await self._queue_change(call)
        if kind == "slow":
            return await asyncio.to_thread(self._keeper.answer, call)
        if kind == "picture":
            return await self._queue_picture(call)
        return self._keeper.answer(call)

    async def wait_for_change(self, game_id: int, seen_version: str) -> None:
        game = self._store.game(game_id)
        if str(self._store.version_seen(game)) == seen_version:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._watched.setdefault(game.evening, asyncio.Event()).wait()

    def _wake_watchers(self, game: KeptGame) -> None:
        if event := self._watched.pop(game.evening, None):
            event.set()

    def _queue_change(self, call: Call) -> asyncio.Future[Answer]:
        """Changes that arrive together, as during the last commit, share the next one."""
        loop = asyncio.get_running_loop()
        if not self._changes:
            self._no_change_waits.clear()
            loop.call_soon(self._make_changes)
        future: asyncio.Future[Answer] = loop.create_future()
        self._changes.append((call, future))
        return future

    def _make_changes(self) -> None:
        """This blocks the event loop, so that no watcher sees a change before its commit."""
        changes, self._changes = self._changes, []
        try:
            answers = self._keeper.answer_together([call for call, _ in changes])
        finally:
            self._no_change_waits.set()
        for (_, future), answer in zip(changes, answers, strict=True):
            if not future.cancelled():
                future.set_result(answer)

    async def _queue_picture(self, call: Call) -> Answer:
        if self._picture_queue.locked():
            raise InputError(Problem("busy"))
        async with self._picture_queue:
            job = self._picture_worker.submit(self._keeper.answer, call)
            return await asyncio.wrap_future(job)
