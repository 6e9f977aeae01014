-- A data file of schema version 1. Every later release must open it.
PRAGMA user_version = 1;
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

INSERT INTO games VALUES (1, '2026-03-06', 'double-a', 'official', 1, 0, 'a', 0, 0, 6);
INSERT INTO games VALUES (2, '2026-03-06', 'classic', 'casual', 0, 1, 'a', 1, 0, 1);
INSERT INTO sheets VALUES
    (1, 1, 'Ann', 'double-a', '[]', 'a', '[["red", 2, false], ["red", 2, true], ["red", 5, false]]'),
    (1, 2, 'Zoë', 'double-a', '[]', 'b', '[["penalties", 1, false]]'),
    (2, 1, 'Cy', 'classic', '[]', 'a', '[["blue", 9, false], ["blue", 11, false]]');
