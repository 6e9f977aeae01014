"""The games, in SQLite. What is committed survives a power cut."""

import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from qwixx_tools.files import reason
from qwixx_tools.keeper.games import KeptGame, KeptSeat
from qwixx_tools.keeper.rows import game_in, game_row, seat_in, seat_row
from qwixx_tools.problems import InputError, Problem

MOST_GAMES = 30_000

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
    """
    ALTER TABLE games ADD evening INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD round INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE games ADD ended_at REAL NOT NULL DEFAULT 0;
    ALTER TABLE games ADD key TEXT NOT NULL DEFAULT '';
    UPDATE games SET evening = id, key = lower(hex(randomblob(8)));
    ALTER TABLE sheets ADD counts TEXT NOT NULL DEFAULT 'null';
    ALTER TABLE sheets ADD removed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE sheets ADD claimed_by TEXT NOT NULL DEFAULT '';
    """,
    "ALTER TABLE games ADD has_coach INTEGER NOT NULL DEFAULT 0;",
    """
    ALTER TABLE games ADD imported TEXT NOT NULL DEFAULT 'null';
    ALTER TABLE sheets ADD former_names TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE sheets RENAME counts TO written;
    UPDATE sheets SET written = json_object(
        'rows', json_object(
            'red', json_object('crosses', json_extract(written, '$[0]')),
            'yellow', json_object('crosses', json_extract(written, '$[1]')),
            'green', json_object('crosses', json_extract(written, '$[2]')),
            'blue', json_object('crosses', json_extract(written, '$[3]'))
        ),
        'penalties', json_extract(written, '$[4]')
    ) WHERE written != 'null';
    """,
    "ALTER TABLE games ADD rolls TEXT NOT NULL DEFAULT 'null';",
)


class Store:
    """Holds every game in memory as well, so only one process at a time may open it to write."""

    def __init__(self, file: Path, as_copy: bool = False) -> None:
        """A copy lies in memory, and can be taken while another process writes."""
        try:
            self._db = _copy_of(file) if as_copy else _connection_to(file)
        except (OSError, sqlite3.Error) as problem:
            raise InputError(Problem("store_unopened", reason=reason(problem)), str(file)) from None
        self.games: dict[int, KeptGame] = {}
        self._evenings: dict[int, list[int]] = {}
        # Since the last commit: each saved game as the file has it, and the game of each request.
        self._before: dict[int, KeptGame | None] = {}
        self._requests: dict[str, int] = {}
        try:
            self._open()
        except (sqlite3.Error, ValueError, TypeError, LookupError) as problem:
            self._db.close()
            raise InputError(_why_unread(problem), str(file)) from None

    def close(self) -> None:
        self._db.close()

    def as_bytes(self) -> bytes:
        """The whole file, as far as it is committed."""
        return self._db.serialize()

    def secret(self, name: str, renew: bool = False) -> str:
        """Kept in the file, so that the phones stay let in over a restart."""
        with self._db:
            how = "REPLACE" if renew else "IGNORE"
            fresh = (name, secrets.token_urlsafe(16))
            self._db.execute(f"INSERT OR {how} INTO secrets VALUES (?, ?)", fresh)
        return str(
            self._db.execute("SELECT value FROM secrets WHERE name = ?", [name]).fetchone()[0]
        )

    def game(self, number: int, key: str | None = None) -> KeptGame:
        """With `key`, only if it is the game that the visitor saw."""
        game = self.games.get(number)
        if key is not None and (not game or game.key != key):
            raise InputError(Problem("other_game"))
        if not game:
            raise InputError(Problem("gone"))
        return game

    def answered(self, request: str) -> KeptGame | None:
        """The game that this request already changed, if it is a repeat."""
        if request in self._requests:
            return self.games[self._requests[request]]
        row = self._db.execute("SELECT game FROM requests WHERE id = ?", [request]).fetchone()
        return self.games[row[0]] if row else None

    def next_id(self) -> int:
        return next(reversed(self.games), 0) + 1

    def evening_of(self, game: KeptGame) -> list[KeptGame]:
        """In the order of play, without those that were discarded."""
        games = (self.games[number] for number in self._evenings.get(game.evening, ()))
        return [game for game in games if not game.discarded]

    def discarded_after(self, game: KeptGame) -> list[KeptGame]:
        later = (self.games[n] for n in self._evenings.get(game.evening, ()) if n > game.id)
        return [other for other in later if other.discarded]

    def save(self, games: Sequence[KeptGame], request: str) -> None:
        """In memory, until `commit`. A repeat of `request` is answered with the first game."""
        if max(game.id for game in games) > MOST_GAMES:
            raise InputError(Problem("too_many_games", most=MOST_GAMES))
        for game in games:
            self._before.setdefault(game.id, self.games.get(game.id))
            self._hold(replace(game, version=game.version + 1))
        self._requests[request] = games[0].id

    def commit(self) -> list[KeptGame]:
        """Writes and returns the saved games. If that fails, memory goes back to what it was."""
        before, self._before = self._before, {}
        requests, self._requests = self._requests, {}
        try:
            with self._db:
                for number, old in before.items():
                    self._write(self.games[number], old.all_seats if old else ())
                for row in requests.items():
                    self._put("requests", row)
        except BaseException:
            for number, old in before.items():
                if old:
                    self.games[number] = old
                else:
                    self._evenings[self.games.pop(number).evening].remove(number)
            raise
        return [self.games[number] for number in before]

    def _hold(self, game: KeptGame) -> None:
        if game.id not in self.games:
            self._evenings.setdefault(game.evening, []).append(game.id)
        self.games[game.id] = game

    def _write(self, game: KeptGame, written: Sequence[KeptSeat]) -> None:
        self._put("games", game_row(game))
        for seat in game.all_seats:
            if seat not in written:
                self._put("sheets", (game.id, *seat_row(seat)))

    def _put(self, table: str, row: Sequence[object]) -> None:
        places = ", ".join("?" * len(row))
        self._db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({places})", row)

    def _open(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise InputError(Problem("newer_store"))
        if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise InputError(Problem("damaged_store"))
        # On macOS only fullfsync makes the drive empty its own cache. Other systems ignore it.
        self._db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        self._db.execute("PRAGMA journal_mode = WAL")
        # A file is upgraded only once all of it has been read.
        upgrade = "".join(MIGRATIONS[version:])
        self._db.executescript(f"BEGIN; {upgrade} PRAGMA user_version = {len(MIGRATIONS)}")
        self._load()
        self._db.commit()

    def _load(self) -> None:
        seats: dict[int, list[KeptSeat]] = {}
        for game, *row in self._db.execute("SELECT * FROM sheets ORDER BY game, id"):
            seats.setdefault(game, []).append(seat_in(*row))
        for row in self._db.execute("SELECT * FROM games ORDER BY id"):
            self._hold(game_in(row, seats.get(row[0], ())))
        # Fails if one of these tables is missing.
        self._db.execute("SELECT * FROM secrets, requests LIMIT 1").fetchall()


def _connection_to(file: Path) -> sqlite3.Connection:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o600)  # it holds the keys of the links
    return sqlite3.connect(file, timeout=0.5)


def _copy_of(file: Path) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:")
    with closing(sqlite3.connect(file, timeout=0.5)) as original:
        original.execute("PRAGMA user_version")  # fails on a lock, where a backup would wait
        original.backup(copy)
    return copy


def _why_unread(problem: Exception) -> Problem:
    if getattr(problem, "sqlite_errorname", "") == "SQLITE_BUSY":
        return Problem("store_busy")
    if not isinstance(problem, sqlite3.Error | InputError):
        problem = InputError(Problem("damaged_store"))
    return Problem("store_unread", reason=str(problem).rstrip("."))
