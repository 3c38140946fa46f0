-- The moment of play, in milliseconds since 1970. A row with none has that of the row before it.
ALTER TABLE plays ADD COLUMN time INTEGER;
-- JSON: the player's tries in order, if an earlier one that comes late could make another count.
ALTER TABLE plays ADD COLUMN tries TEXT;

-- The day on which a play was last stored.
ALTER TABLE about ADD COLUMN last_play TEXT;

-- A hash of the plays in each file that has been imported, so that they change nothing a second time.
CREATE TABLE imported (
    digest INTEGER PRIMARY KEY
) STRICT;
