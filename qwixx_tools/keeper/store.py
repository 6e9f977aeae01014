"""The games, in SQLite. Nothing is acknowledged before it is committed."""

import datetime
import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.files import reason
from qwixx_tools.keeper.games import KeptGame, Seat
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.boxes import Spot
from qwixx_tools.rules.ruleset import Rules

# Each entry takes the file one version on. Released ones never change: add another.
MIGRATIONS = (
    """
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, date TEXT NOT NULL, pad TEXT NOT NULL, rules TEXT NOT NULL,
        hide_totals INTEGER NOT NULL, on_paper INTEGER NOT NULL, device TEXT NOT NULL,
        ended INTEGER NOT NULL, discarded INTEGER NOT NULL, version INTEGER NOT NULL
    );
    CREATE TABLE sheets (
        game INTEGER NOT NULL REFERENCES games, id INTEGER NOT NULL, name TEXT NOT NULL,
        edition TEXT NOT NULL, lucky_numbers TEXT NOT NULL, device TEXT NOT NULL,
        crosses TEXT NOT NULL, PRIMARY KEY (game, id)
    ) WITHOUT ROWID;
    CREATE TABLE requests (id TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
    """,
)


class Store:
    """Holds every game in memory as well, which is safe as no other process may open the file."""

    def __init__(self, file: Path) -> None:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(0o600)  # it holds the keys of the links
            self._db = sqlite3.connect(file, timeout=0.5, check_same_thread=False)
        except (OSError, sqlite3.Error) as problem:
            raise InputError(Problem("store_unopened", reason=reason(problem)), str(file)) from None
        try:
            self._migrate()
            self.games = self._load()
        except (sqlite3.Error, InputError) as problem:
            self._db.close()
            busy = getattr(problem, "sqlite_errorname", "") == "SQLITE_BUSY"
            unread = Problem("store_unread", reason=str(problem).rstrip("."))
            raise InputError(Problem("store_busy") if busy else unread, str(file)) from None

    def close(self) -> None:
        self._db.close()

    def secret(self, name: str, renew: bool = False) -> str:
        """Kept in the file, so that the phones stay let in over a restart."""
        with self._db:
            how = "REPLACE" if renew else "IGNORE"
            fresh = (name, secrets.token_urlsafe(16))
            self._db.execute(f"INSERT OR {how} INTO secrets VALUES (?, ?)", fresh)
        return str(
            self._db.execute("SELECT value FROM secrets WHERE name = ?", [name]).fetchone()[0]
        )

    def answered(self, request: str) -> KeptGame | None:
        """The game that this request already changed, if it is a repeat."""
        row = self._db.execute("SELECT game FROM requests WHERE id = ?", [request]).fetchone()
        return self.games[row[0]] if row else None

    @contextmanager
    def changing(self, game: KeptGame, request: str) -> Iterator[None]:
        """Commit what is done to `game`. If that fails, memory goes back to what the file has."""
        before = {seat.id: seat.crosses for seat in game.seats if game.id in self.games}
        try:
            with self._db:
                yield
                game.version += 1
                self._write(game, before)
                self._db.execute("INSERT INTO requests VALUES (?, ?)", (request, game.id))
        except sqlite3.Error:
            self.games = self._load()
            raise
        self.games[game.id] = game

    def _write(self, game: KeptGame, before: dict[int, tuple[Spot, ...]]) -> None:
        settings = (game.pad, game.rules.value, game.hide_totals, game.on_paper, game.device)
        self._db.execute(
            "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (game.id, str(game.date), *settings, game.ended, game.discarded, game.version),
        )
        for seat in game.seats:
            if before.pop(seat.id, None) != seat.crosses:
                lucky, crosses = json.dumps(seat.lucky_numbers), json.dumps(seat.crosses)
                self._db.execute(
                    "INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (game.id, seat.id, seat.name, seat.edition.name, lucky, seat.device, crosses),
                )
        for gone in before:
            self._db.execute("DELETE FROM sheets WHERE game = ? AND id = ?", (game.id, gone))

    def _migrate(self) -> None:
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise InputError(Problem("newer_store"))
        # A commit is then in the system's hands, which is enough to survive any crash of ours.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT")

    def _load(self) -> dict[int, KeptGame]:
        games = {}
        for row in self._db.execute("SELECT * FROM games ORDER BY id"):
            number, date, pad, rules, hide, on_paper, device, ended, discarded, version = row
            day, settings = datetime.date.fromisoformat(date), (bool(hide), bool(on_paper))
            games[number] = KeptGame(
                number,
                day,
                pad,
                Rules(rules),
                *settings,
                device,
                bool(ended),
                bool(discarded),
                version,
            )
        for game_id, number, name, edition, lucky, device, crosses in self._db.execute(
            "SELECT * FROM sheets ORDER BY game, id"
        ):
            seat = Seat(number, name, load_edition(edition, None), tuple(json.loads(lucky)), device)
            seat.crosses = tuple(Spot(*spot) for spot in json.loads(crosses))
            games[game_id].seats.append(seat)
        return games
