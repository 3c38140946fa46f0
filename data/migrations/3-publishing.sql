-- What must hold for every release, whichever command makes it and wherever the file goes.
ALTER TABLE calendar ADD COLUMN require_approval INTEGER NOT NULL DEFAULT 0;
-- 1 once an export has run by the real clock. Null until an export has noted it either way.
ALTER TABLE calendar ADD COLUMN real_clock INTEGER;
-- A backup has both of these set. Nothing is released until its days have been compared with what
-- players have, and its seed is known not to have been replaced.
ALTER TABLE calendar ADD COLUMN unchecked_days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calendar ADD COLUMN unchecked_seed INTEGER NOT NULL DEFAULT 0;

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
