-- Players' results, in a file of their own beside the calendar. A player is a keyed hash of their
-- name. A day is a date as the number YYYYMMDD, or minus the number of a past board with no date.

CREATE TABLE about (
    only_row  INTEGER PRIMARY KEY CHECK (only_row = 1),
    calendar  TEXT NOT NULL,    -- the id of the calendar whose days these are
    key_check INTEGER NOT NULL, -- tells the right key from another
    changes   INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What the plays were replayed on. Revisions that differ only in title go by the first of them.
CREATE TABLE puzzles (
    day      INTEGER NOT NULL,
    game     TEXT NOT NULL,
    revision INTEGER NOT NULL,
    date     TEXT,
    number   INTEGER,
    content  TEXT NOT NULL,     -- the board's code, or the tray's dice
    par      INTEGER NOT NULL,  -- as players were told it; for a tray, Otis's score
    PRIMARY KEY (day, game, revision)
) STRICT;

-- Each player's first try at each day and game. Keyed by day, so that a night only appends.
CREATE TABLE plays (
    day      INTEGER NOT NULL,
    game     TEXT NOT NULL,
    player   INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    over_par INTEGER,           -- rolls or points above par; null if the player gave up
    seconds  INTEGER,
    -- The rolls that counted. For a tray, each hold's dice and a full stop, and each box as a letter
    -- from a to m: 33.333.c holds two threes, then three, and scores them.
    moves    TEXT NOT NULL,
    PRIMARY KEY (day, game, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX under_par ON plays (day, revision) WHERE game = 'pipstep' AND over_par < 0;

-- Players whose rows every import passes over.
CREATE TABLE forgotten (
    player INTEGER PRIMARY KEY
) STRICT;

-- The logs that the last night found, each as a hash of its path, size and time of change.
CREATE TABLE logs (
    fingerprint INTEGER PRIMARY KEY
) STRICT;

-- The ratings as last worked out, and a hash of all that they depend on.
CREATE TABLE ratings (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    basis    TEXT NOT NULL,
    ratings  TEXT NOT NULL      -- JSON
) STRICT;
