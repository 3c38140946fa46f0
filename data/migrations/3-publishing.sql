-- What must hold for every release, whichever command makes it and wherever the file goes.
ALTER TABLE calendar ADD COLUMN require_approval INTEGER NOT NULL DEFAULT 0;
-- 1 once an export has run by the real clock. Null until an export has noted it either way.
ALTER TABLE calendar ADD COLUMN real_clock INTEGER;
-- A backup has both of these set. Nothing is released until its days have been compared with what
-- players have, and its seed is known not to have been replaced.
ALTER TABLE calendar ADD COLUMN unchecked_days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calendar ADD COLUMN unchecked_seed INTEGER NOT NULL DEFAULT 0;

-- The day since which every export has had the pages report plays.
ALTER TABLE calendar ADD COLUMN reporting_since TEXT;

-- What the last night did, and what a night usually does. They differ while one has dropped something.
-- A folder under the database's own is named from there, so that the two can move together.
CREATE TABLE routines (
    night     TEXT PRIMARY KEY CHECK (night IN ('last', 'usual')),
    folder    TEXT NOT NULL,
    bucket    TEXT,
    pages     INTEGER NOT NULL,
    keep_days INTEGER,
    backups   TEXT,
    copied    INTEGER NOT NULL -- whether a command took the backups off the machine
) STRICT;

-- In a backup, the settings and the files of site/.
CREATE TABLE backed_up_files (
    path  TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

-- The files of site/ that were last published, and [site] under the path 'settings'. A night falls
-- back on them if the folder has a mistake.
CREATE TABLE site_files (
    path  TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

-- Collections as editors have them, which may be ahead of what players have.
CREATE TABLE collections (
    name     TEXT PRIMARY KEY,
    title    TEXT NOT NULL,
    revision INTEGER NOT NULL, -- the one that players have of it as it stands, or will get
    released INTEGER NOT NULL,
    chapters TEXT NOT NULL     -- JSON: each one's title, text, trick, tier and count
) STRICT;

CREATE TABLE collection_boards (
    collection TEXT NOT NULL,
    number     INTEGER NOT NULL,
    code       TEXT NOT NULL,
    twin_key   TEXT NOT NULL,
    par        INTEGER NOT NULL,
    difficulty REAL NOT NULL,
    generator  INTEGER,          -- this and the next are null unless it was made for its chapter
    seed       INTEGER REFERENCES seeds,
    listed     INTEGER NOT NULL, -- whether the collection's file lists it
    banked     TEXT,             -- JSON: its row in the bank, if it came from there
    PRIMARY KEY (collection, number)
) STRICT;
CREATE INDEX collection_twins ON collection_boards (twin_key);

-- The exact bytes that players got, for every revision.
CREATE TABLE collection_files (
    name        TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    exported_on TEXT NOT NULL,
    sha256      TEXT NOT NULL,
    file        TEXT NOT NULL,
    PRIMARY KEY (name, revision)
) STRICT;

-- The puzzles in those files. Their solutions are out, so no day may have one, even once it is replaced.
CREATE TABLE exported_twins (
    twin_key   TEXT NOT NULL,
    collection TEXT NOT NULL,
    PRIMARY KEY (twin_key, collection)
) STRICT, WITHOUT ROWID;

-- 1 if an editor sketched the board's walls, which are then decoration.
ALTER TABLE boards ADD COLUMN sketched INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bank ADD COLUMN sketched INTEGER NOT NULL DEFAULT 0;
UPDATE boards SET sketched = 1 WHERE twin_key IN (SELECT twin_key FROM sketched);
UPDATE bank SET sketched = 1 WHERE twin_key IN (SELECT twin_key FROM sketched);

-- What was last said of the board in the bank, if it has been there.
ALTER TABLE boards ADD COLUMN author TEXT;
ALTER TABLE boards ADD COLUMN bank_note TEXT;
UPDATE boards SET author = credits.author, bank_note = credits.note
FROM credits WHERE credits.twin_key = boards.twin_key;

-- Who gave the day's approval, and when.
ALTER TABLE marks ADD COLUMN approved_by TEXT;
ALTER TABLE marks ADD COLUMN approved_at TEXT;
UPDATE marks SET (approved_by, approved_at) = (
    SELECT who, at FROM approvals JOIN history ON id = entry
    WHERE approvals.date = marks.date AND state != 'undone' ORDER BY entry DESC
) WHERE approved;

-- 1 if the name is only claimed: its owner was not signed in to the desk.
ALTER TABLE history ADD COLUMN claimed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE marks ADD COLUMN approval_claimed INTEGER;
UPDATE marks SET approval_claimed = 1 WHERE approved_by IS NOT NULL;

-- JSON: each note's tester, time, board and text, and whether an editor has read it.
ALTER TABLE marks ADD COLUMN tester_notes TEXT;

DROP VIEW pipstep_boards;
DROP VIEW day_headings;
DROP TABLE sketched;
DROP TABLE credits;
DROP TABLE approvals;

-- What the two games' views share.
CREATE VIEW day_headings AS
SELECT
    date,
    first_number + CAST(julianday(date) - julianday(launch) AS INTEGER) AS number,
    trim(substr('Sunday   Monday   Tuesday  WednesdayThursday Friday   Saturday',
        1 + 9 * strftime('%w', date), 9)) AS weekday,
    iif(date <= (SELECT max(date) FROM releases WHERE date(date) IS date), 'released', 'draft') AS state,
    title,
    note,
    ifnull(locked, 0) AS locked,
    ifnull(approved, 0) AS approved,
    approved_by
FROM (SELECT date FROM boards UNION SELECT date FROM trays) AS days
LEFT JOIN marks USING (date), calendar
WHERE date(date) IS date AND date >= launch;

CREATE VIEW pipstep_boards AS
SELECT
    date, number, weekday, state, bank_id, tier,
    instr(code, '/') - 1 AS size,
    length(replace(replace(replace(code, '.', ''), '#', ''), '/', '')) - length('SF:123') AS chips,
    length(code) - length(replace(code, '#', '')) AS walls,
    par, difficulty, code, revision, origin, title, route, note, author, locked, approved, approved_by
FROM (
    SELECT
        date, number, weekday, state, NULL AS bank_id,
        ifnull((
            SELECT tier FROM special_days AS special
            WHERE special.schedule = ifnull(boards.schedule, (SELECT schedule FROM calendar))
                AND day IN (date, substr(date, 6)) AND special.weekday = day_headings.weekday
            ORDER BY length(day) DESC
        ), lower(weekday)) AS tier,
        par, difficulty, code, revision, origin, title, route, note, author, locked, approved, approved_by
    FROM day_headings JOIN boards USING (date)
    UNION ALL
    SELECT
        date, number,
        trim(substr('Sunday   Monday   Tuesday  WednesdayThursday Friday   Saturday',
            1 + 9 * strftime('%w', date), 9)),
        'history', NULL, NULL, par, difficulty, code, 1, 'imported', title, route, NULL, NULL, 0, 0, NULL
    FROM past_boards
    UNION ALL
    SELECT
        NULL, NULL, NULL, 'bank', id, tier, par, difficulty, code, 1,
        iif(seed IS NULL, 'handmade', 'generated'), NULL, route, note, author, 0, 0, NULL
    FROM bank
);
