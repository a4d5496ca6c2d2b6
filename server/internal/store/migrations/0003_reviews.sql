-- AI review kept it from running, so it is neither a grade nor an attempt.
ALTER TABLE submissions ADD COLUMN rejected INTEGER NOT NULL DEFAULT 0;

-- The log of AI review. A submission's row is also what holds it back.
CREATE TABLE reviews (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at  INTEGER NOT NULL,
    user_id     TEXT NOT NULL,                         -- a guest may have no row in users
    address     TEXT NOT NULL,
    submission  INTEGER UNIQUE REFERENCES submissions, -- NULL for a run
    digest      BLOB NOT NULL,                         -- of the text
    injections  TEXT NOT NULL DEFAULT '[]',            -- JSON: the kinds found
    outcome     TEXT NOT NULL DEFAULT 'held',
    reason      TEXT NOT NULL DEFAULT '',
    threat      TEXT NOT NULL DEFAULT '',
    banned      INTEGER NOT NULL DEFAULT 0,
    released_by TEXT REFERENCES users,
    unbanned_by TEXT REFERENCES users,
    text        TEXT NOT NULL                          -- emptied once it has passed; last, so that lists skip it
) STRICT;
CREATE INDEX reviews_by_digest ON reviews (digest);
CREATE INDEX reviews_by_outcome ON reviews (outcome);
CREATE INDEX reviews_with_bans ON reviews (id) WHERE banned;
CREATE INDEX reviews_to_forget ON reviews (created_at) WHERE NOT banned AND (submission IS NULL OR outcome = 'passed');
