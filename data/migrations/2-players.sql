-- Files that players were given by another copy of this calendar, such as the one that a restore
-- replaced. While `releases` lacks one of them, nothing is released.
CREATE TABLE sightings (
    date       TEXT NOT NULL,
    game       TEXT NOT NULL CHECK (game IN ('pipstep', 'pipfold')),
    revision   INTEGER NOT NULL,
    day_sha256 TEXT,            -- null if its bytes are not known
    place      TEXT NOT NULL    -- where it was seen
) STRICT;

-- Seeds that another copy of this calendar replaced. Nothing is released while one is in force.
CREATE TABLE retired_seeds (
    sha256 TEXT PRIMARY KEY
) STRICT;

-- The distant day that the last search found no board for, so that each night need not search again.
CREATE TABLE unmet (
    only_row  INTEGER PRIMARY KEY CHECK (only_row = 1),
    date      TEXT NOT NULL,
    generator INTEGER NOT NULL,
    seed      INTEGER NOT NULL,
    schedule  INTEGER NOT NULL,
    message   TEXT NOT NULL
) STRICT;

-- The boards that players had from another program, before the launch. They are never exported.
CREATE TABLE past_boards (
    id          INTEGER PRIMARY KEY,
    date        TEXT UNIQUE,
    number      INTEGER UNIQUE,
    code        TEXT NOT NULL,
    twin_key    TEXT NOT NULL,    -- not unique, since old repeats happened
    claimed_par INTEGER,          -- what players were told
    par         INTEGER NOT NULL, -- what was proved
    title       TEXT,
    entry       INTEGER NOT NULL  -- the import in `history`, with which the row is undone
) STRICT;

CREATE INDEX past_twins ON past_boards (twin_key);

-- Models fitted to players' results. Old ones are kept, as old schedules are.
CREATE TABLE models (
    version INTEGER PRIMARY KEY,
    model   TEXT NOT NULL         -- JSON, in whole numbers
) STRICT;

-- The model that gives a schedule's par rates their meaning. Adopting one makes a new version of the
-- schedule, so a board is audited by the model that it was made under.
ALTER TABLE schedules ADD COLUMN model INTEGER REFERENCES models;
