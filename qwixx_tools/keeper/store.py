"""The games, in SQLite. What is committed survives a power cut."""

import datetime
import json
import secrets
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from qwixx_tools.catalog.editions import load_edition
from qwixx_tools.files import reason
from qwixx_tools.keeper.games import Imported, KeptGame, KeptRoll, KeptSeat, Written
from qwixx_tools.layout.geometry import geometry_of
from qwixx_tools.problems import InputError, Problem
from qwixx_tools.rules.basics import Rules, Spot
from qwixx_tools.rules.edition import Edition
from qwixx_tools.rules.sheet import Marks
from qwixx_tools.words.doubts import doubt_data, doubt_of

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

# A column holds the field of its name.
_AS_JSON = {"imported", "rolls", "lucky_numbers", "crosses", "written", "former_names"}
_EMPTY = {"null": None, "[]": ()}  # most are, and parsing them all would slow the start
_FLAGS = ("hide_totals", "on_paper", "ended", "discarded", "has_coach")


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
        self._columns: dict[str, list[str]] = {}  # by table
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
        (value,) = self._db.execute("SELECT value FROM secrets WHERE name = ?", [name]).fetchone()
        return str(value)

    def all_games(self) -> list[KeptGame]:
        """A copy, as a server adds games while another thread goes through them."""
        return list(self.games.values())

    def game(self, number: int, key: str | None = None) -> KeptGame:
        """With `key`, only if it is the game that the visitor saw."""
        game = self.games.get(number)
        if not game or key not in (None, game.key):
            raise InputError(Problem("gone" if key is None else "other_game"))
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

    def version_seen(self, game: KeptGame) -> int:
        """It grows with any change to the game's evening, as a game shows the others too."""
        return sum(self.games[number].version for number in self._evenings[game.evening])

    def save(self, games: Sequence[KeptGame], request: str = "") -> None:
        """In memory, until `commit`. A repeat of `request` is answered with the first game."""
        if any(game.id > MOST_GAMES for game in games):
            raise InputError(Problem("too_many_games", most=MOST_GAMES))
        for game in games:
            self._before.setdefault(game.id, self.games.get(game.id))
            self._hold(replace(game, version=game.version + 1))
        if request:
            self._requests[request] = games[0].id

    def commit(self) -> list[KeptGame]:
        """Writes and returns the saved games. If that fails, memory goes back to what it was."""
        before, self._before = self._before, {}
        requests, self._requests = self._requests, {}
        try:
            with self._db:
                for number, old in before.items():
                    self._write(self.games[number], old.all_seats if old else ())
                for request, number in requests.items():
                    self._db.execute("REPLACE INTO requests VALUES (?, ?)", (request, number))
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
        self._put("games", _game_row(game))
        for seat in game.all_seats:
            if seat not in written:
                self._put("sheets", _seat_row(seat) | {"game": game.id})

    def _put(self, table: str, row: Mapping[str, object]) -> None:
        columns = self._columns[table]
        values = [json.dumps(row[name]) if name in _AS_JSON else row[name] for name in columns]
        self._db.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})", values)

    def _rows(self, table: str, order: str) -> Iterator[dict[str, Any]]:
        rows = self._db.execute(f"SELECT * FROM {table} ORDER BY {order}")
        columns = self._columns[table] = [name for name, *_ in rows.description]
        as_json = _AS_JSON.intersection(columns)
        for values in rows:
            row = dict(zip(columns, values, strict=True))
            for name in as_json:
                row[name] = _EMPTY[row[name]] if row[name] in _EMPTY else json.loads(row[name])
            yield row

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
        for row in self._rows("sheets", "game, id"):
            seats.setdefault(row.pop("game"), []).append(_seat_in(row))
        for row in self._rows("games", "id"):
            self._hold(_game_in(row, seats.get(row["id"], ())))
        # Fails if one of these tables is missing.
        self._db.execute("SELECT * FROM secrets, requests LIMIT 1").fetchall()


def _game_row(game: KeptGame) -> dict[str, object]:
    row = vars(game) | {"date": str(game.date or ""), "rules": game.rules.value}
    if game.imported:
        doubts = [doubt_data(doubt) for doubt in game.imported.doubts]
        row["imported"] = _stated(game.imported) | {"doubts": doubts}
    return row


def _game_in(row: dict[str, Any], seats: Sequence[KeptSeat]) -> KeptGame:
    row |= {flag: bool(row[flag]) for flag in _FLAGS}
    row["date"] = datetime.date.fromisoformat(row["date"]) if row["date"] else None
    row["rules"] = Rules(row["rules"])
    if row["rolls"] is not None:
        row["rolls"] = tuple(KeptRoll(*roll) for roll in _as_tuples(row["rolls"]))
    if imported := row["imported"]:
        imported["doubts"] = tuple(map(doubt_of, imported["doubts"]))
        row["imported"] = Imported(**imported)
    return KeptGame(**row, all_seats=tuple(seats))


def _seat_row(seat: KeptSeat) -> dict[str, object]:
    row = seat._asdict() | {"edition": seat.edition.name}
    if seat.written:
        written = row["written"] = _stated(seat.written)
        if seat.written.rows:
            written["rows"] = {name: _stated(marks) for name, marks in seat.written.rows.items()}
    return row


def _seat_in(row: dict[str, Any]) -> KeptSeat:
    row["edition"], spots = _edition_with_spots(row["edition"])
    row["lucky_numbers"] = tuple(row["lucky_numbers"])
    row["crosses"] = tuple([spots[name, number, second] for name, number, second in row["crosses"]])
    row["removed"] = bool(row["removed"])
    row["former_names"] = tuple([(time, name) for time, name in row["former_names"]])
    if row["written"] is not None:
        written = _as_tuples(row["written"])
        rows = written["rows"] and {name: Marks(**one) for name, one in written["rows"].items()}
        unsure = tuple(Spot(*spot) for spot in written.get("unsure", ()))
        row["written"] = Written(rows, written.get("penalties"), written.get("total"), unsure)
    return KeptSeat(**row)


def _as_tuples(data: Any) -> Any:
    """JSON gives lists."""
    if isinstance(data, dict):
        return {key: _as_tuples(one) for key, one in data.items()}
    return tuple(map(_as_tuples, data)) if isinstance(data, list) else data


def _stated(values: NamedTuple) -> dict[str, object]:
    """By name, and without what is as usual."""
    usual = values._field_defaults
    return {key: one for key, one in values._asdict().items() if one != usual.get(key, ...)}


@lru_cache(maxsize=256)
def _edition_with_spots(name: str) -> tuple[Edition, dict[tuple[object, ...], Spot]]:
    """Sheets share these spots to save memory. A stored cross that is not one is damage."""
    edition = load_edition(name, None)
    return edition, {spot: spot for spot in geometry_of(edition).spots}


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
