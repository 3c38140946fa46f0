-- The game server's file. Dates are YYYY-MM-DD, and moments are seconds since 1970.

CREATE TABLE accounts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    alias    TEXT NOT NULL UNIQUE, -- Random. It stands for the player in logs of plays.
    password TEXT NOT NULL,        -- Argon2id.
    recovery TEXT NOT NULL,        -- SHA-256.
    joined   TEXT NOT NULL,
    hidden   INTEGER NOT NULL DEFAULT 0,
    banned   INTEGER NOT NULL DEFAULT 0,
    stored   INTEGER NOT NULL DEFAULT 0 -- The bytes of its progress.
) STRICT;

-- Each name that an account has had. A former one still signs in, and nobody else can take it.
CREATE TABLE names (
    folded   TEXT PRIMARY KEY,
    likeness TEXT NOT NULL,
    account  INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX names_by_likeness ON names (likeness);
CREATE INDEX names_by_account ON names (account);

CREATE TABLE sessions (
    token   TEXT NOT NULL UNIQUE, -- SHA-256.
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_account ON sessions (account);
CREATE INDEX sessions_by_expiry ON sessions (expires);

-- What a leaderboard is for. A correction that changes the dice or the board starts a new one.
CREATE TABLE puzzles (
    id      INTEGER PRIMARY KEY,
    date    TEXT NOT NULL,
    game    TEXT NOT NULL,
    content TEXT NOT NULL, -- The tray's dice, or the board's code.
    UNIQUE (date, game, content)
) STRICT;
INSERT INTO puzzles VALUES (0, '', 'solo', '');

-- Each player's first try at a day's puzzle, and their best solo game.
CREATE TABLE plays (
    id       INTEGER PRIMARY KEY,
    puzzle   INTEGER NOT NULL REFERENCES puzzles,
    account  INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    score    INTEGER NOT NULL, -- Points or rolls, or -1 while unfinished.
    luck     REAL,             -- Only for a game that was held.
    verdict  TEXT NOT NULL CHECK (verdict IN ('fair', 'held', 'approved', 'rejected')),
    hidden   INTEGER NOT NULL, -- Its account is hidden or banned.
    listed   INTEGER AS (verdict IN ('fair', 'approved') AND NOT hidden),
    moves    TEXT NOT NULL,    -- The game as JSON, or the route.
    UNIQUE (account, puzzle)
) STRICT;
CREATE INDEX plays_by_score ON plays (puzzle, listed, score, account);
CREATE INDEX plays_held ON plays (puzzle) WHERE verdict = 'held';

CREATE TRIGGER hide_plays AFTER UPDATE OF hidden, banned ON accounts BEGIN
    UPDATE plays SET hidden = new.hidden OR new.banned WHERE account = new.id;
END;

-- How many listed plays have each score. A rank is a sum of these, however many have played.
CREATE TABLE tallies (
    puzzle  INTEGER NOT NULL,
    score   INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (puzzle, score)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER tally_insert AFTER INSERT ON plays WHEN new.listed BEGIN
    INSERT INTO tallies VALUES (new.puzzle, new.score, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER tally_update AFTER UPDATE ON plays BEGIN
    UPDATE tallies SET players = players - old.listed
    WHERE puzzle = old.puzzle AND score = old.score;
    INSERT INTO tallies VALUES (new.puzzle, new.score, new.listed)
    ON CONFLICT DO UPDATE SET players = players + new.listed;
END;
CREATE TRIGGER tally_delete AFTER DELETE ON plays WHEN old.listed BEGIN
    UPDATE tallies SET players = players - 1 WHERE puzzle = old.puzzle AND score = old.score;
END;

-- Solo games in hand. The tray is secret, and is shown one roll at a time.
CREATE TABLE solos (
    id      TEXT NOT NULL UNIQUE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    tray    TEXT NOT NULL,
    moves   TEXT NOT NULL
) STRICT;
CREATE INDEX solos_by_account ON solos (account);

-- Rooms for two. A seat has an account only if its holder is signed in.
CREATE TABLE rooms (
    code    TEXT NOT NULL UNIQUE,
    host    INTEGER REFERENCES accounts ON DELETE SET NULL,
    friend  INTEGER REFERENCES accounts ON DELETE SET NULL,
    expires INTEGER NOT NULL,
    state   TEXT NOT NULL -- The seats and the game, as JSON. Seats' keys are SHA-256.
) STRICT;

-- What a player's devices store, as JSON. A row gets a new version whenever it changes.
CREATE TABLE progress (
    version INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    key     TEXT NOT NULL,
    value   TEXT NOT NULL,
    UNIQUE (account, key)
) STRICT;
CREATE INDEX progress_by_version ON progress (account, version);

-- Each start of the server, and the last version of progress that it gave out. A device that has
-- seen a later one, or another start, was synced with a file that a backup has since replaced.
CREATE TABLE starts (
    tag          TEXT NOT NULL UNIQUE,
    last_version INTEGER,
    checks       INTEGER NOT NULL DEFAULT 0 -- The health route counts, to prove that it can write.
) STRICT;
