-- Dates are text, YYYY-MM-DD. A difficulty is a score from 0 to 100 with one decimal.

-- Old seeds are kept, so that the trays they gave can still be checked.
CREATE TABLE seeds (
    id     INTEGER PRIMARY KEY,
    secret TEXT NOT NULL
) STRICT;

-- Old schedules are kept, so that a board is audited by the tier it was made for.
CREATE TABLE schedules (
    version INTEGER PRIMARY KEY,
    toml    TEXT NOT NULL
) STRICT;

CREATE TABLE calendar (
    only_row          INTEGER PRIMARY KEY CHECK (only_row = 1),
    id                TEXT NOT NULL,
    launch            TEXT NOT NULL,
    first_number      INTEGER NOT NULL,
    held_from         TEXT,     -- set if the days before it were lost with an earlier database
    created_on        TEXT NOT NULL,
    exported_on       TEXT,     -- this and the next never go back, whatever the clock does
    solutions_through TEXT,
    seed              INTEGER NOT NULL REFERENCES seeds,
    schedule          INTEGER NOT NULL REFERENCES schedules
) STRICT;

CREATE TABLE boards (
    date       TEXT PRIMARY KEY,
    revision   INTEGER NOT NULL,
    code       TEXT NOT NULL,
    twin_key   TEXT NOT NULL UNIQUE,
    par        INTEGER NOT NULL,
    routes     INTEGER NOT NULL,
    route      TEXT NOT NULL,
    walk       INTEGER NOT NULL,
    difficulty REAL NOT NULL,
    parts      TEXT NOT NULL,   -- JSON: what the difficulty is made of
    themes     TEXT NOT NULL,   -- JSON
    origin     TEXT NOT NULL CHECK (origin IN ('generated', 'picked', 'handmade', 'adopted')),
    generator  INTEGER,
    seed       INTEGER REFERENCES seeds,
    attempt    INTEGER,
    schedule   INTEGER REFERENCES schedules,
    waiver     TEXT,            -- JSON: the gates excused, and why
    seal       TEXT             -- a hash of the row as it was proved
) STRICT;

CREATE TABLE trays (
    date       TEXT PRIMARY KEY,
    revision   INTEGER NOT NULL,
    dice       TEXT NOT NULL,
    par        INTEGER NOT NULL, -- Otis's score
    ceiling    INTEGER NOT NULL,
    pim        INTEGER NOT NULL,
    hazel      INTEGER NOT NULL,
    bram       INTEGER NOT NULL,
    juno       INTEGER NOT NULL,
    difficulty REAL NOT NULL,
    games      TEXT NOT NULL,   -- JSON: the five house games and the ceiling's
    generator  INTEGER,
    seed       INTEGER REFERENCES seeds,
    seal       TEXT
) STRICT;

-- What curators have said of a day. A day with nothing said has no row.
CREATE TABLE marks (
    date     TEXT PRIMARY KEY,
    title    TEXT,
    note     TEXT,
    locked   INTEGER NOT NULL CHECK (locked IN (0, 1)),
    approved INTEGER NOT NULL CHECK (approved IN (0, 1))
) STRICT;

-- The exact bytes that players get, for every revision.
CREATE TABLE releases (
    date            TEXT NOT NULL,
    game            TEXT NOT NULL CHECK (game IN ('pipstep', 'pipfold')),
    revision        INTEGER NOT NULL,
    released_on     TEXT,       -- null while a correction waits for the next export
    day_sha256      TEXT NOT NULL,
    solution_sha256 TEXT NOT NULL,
    day             TEXT NOT NULL,
    solution        TEXT NOT NULL,
    PRIMARY KEY (date, game, revision)
) STRICT;

CREATE INDEX releases_waiting ON releases (date) WHERE released_on IS NULL;

CREATE TABLE corrections (
    date     TEXT NOT NULL,
    game     TEXT NOT NULL CHECK (game IN ('pipstep', 'pipfold')),
    revision INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    PRIMARY KEY (date, game, revision)
) STRICT;

CREATE TABLE history (
    id     INTEGER PRIMARY KEY,
    at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    who    TEXT NOT NULL,
    action TEXT NOT NULL,
    reason TEXT,
    state  TEXT NOT NULL CHECK (state IN ('done', 'undone', 'undo', 'final')),
    before TEXT NOT NULL,       -- JSON: the parts of the calendar that changed
    after  TEXT NOT NULL
) STRICT;

-- Boards that a curator replaced. The generator never offers them again.
CREATE TABLE rejected (
    twin_key TEXT NOT NULL,
    entry    INTEGER NOT NULL REFERENCES history,
    PRIMARY KEY (twin_key, entry)
) STRICT;
