-- Accounts that were deleted, so that a restore does not bring them back. Each is known by its
-- alias, or by its id if it went before this table was made.
CREATE TABLE deleted (account TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
WITH RECURSIVE given (id) AS (
    SELECT seq FROM sqlite_sequence WHERE name = 'accounts'
    UNION ALL SELECT id - 1 FROM given WHERE id > 1)
INSERT INTO deleted SELECT id FROM given WHERE id NOT IN (SELECT id FROM accounts);

-- How often the password has been changed, so that a restore can tell which of two is the later.
ALTER TABLE accounts ADD password_changes INTEGER NOT NULL DEFAULT 0;

-- A leaderboard runs by `place`: the score downwards, and then the id. A play takes the next id
-- whenever its score changes, so of equal scores the first to be made is listed first.
ALTER TABLE plays ADD place INTEGER AS ((-score << 40) + id);
DROP INDEX plays_by_score;
CREATE INDEX plays_by_place ON plays (puzzle, listed, place);

-- The tokens with which guests' pages have reported first tries, and the day on which each came.
CREATE TABLE reports (
    came  TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE
) STRICT;
CREATE INDEX reports_by_day ON reports (came);

-- 0 if the play stays out of the logs: it was reported while a guest's, or its player wants no reports.
ALTER TABLE plays ADD logged INTEGER NOT NULL DEFAULT 1;
