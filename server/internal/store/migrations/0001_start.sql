-- Times are Unix milliseconds.

CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    username      TEXT UNIQUE,              -- NULL for a guest, who gets a row on first submitting
    name          TEXT NOT NULL DEFAULT '',
    role          TEXT NOT NULL,
    password_hash TEXT NOT NULL DEFAULT '', -- empty matches no password
    banned        INTEGER NOT NULL DEFAULT 0,
    parallel      INTEGER NOT NULL DEFAULT 0,
    created_by    TEXT REFERENCES users,
    created_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX superusers ON users (id) WHERE role = 'superuser';

-- Sessions and API keys. Their tokens are signed, so no row holds a secret.
CREATE TABLE credentials (
    id         TEXT PRIMARY KEY,
    user_id    TEXT NOT NULL REFERENCES users,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL DEFAULT '',
    generation INTEGER NOT NULL DEFAULT 0, -- of the refresh token
    rotated_at INTEGER NOT NULL DEFAULT 0,
    revoked    INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    expires_at INTEGER                     -- NULL for a key that is in force
) STRICT;
CREATE INDEX credentials_by_user ON credentials (user_id);
CREATE INDEX credentials_by_expiry ON credentials (expires_at);

CREATE TABLE join_codes (
    code       TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users,
    label      TEXT NOT NULL,
    seats      INTEGER NOT NULL,
    used       INTEGER NOT NULL DEFAULT 0,
    expires_at INTEGER NOT NULL
) STRICT;

-- Only what a superuser added or changed, so that the shipped languages follow each release.
CREATE TABLE languages (
    id         TEXT PRIMARY KEY,
    definition TEXT NOT NULL
) STRICT;

CREATE TABLE problems (
    id          TEXT PRIMARY KEY,
    title       TEXT NOT NULL,
    state       TEXT NOT NULL,
    rules       TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    owner_id    TEXT REFERENCES users,
    teachers    TEXT NOT NULL,             -- JSON: the IDs of the co-teachers
    path        TEXT NOT NULL,             -- in the checkout; empty for an upload
    fingerprint TEXT NOT NULL,             -- of its files there
    missing     INTEGER NOT NULL DEFAULT 0 -- it has left the checkout
) STRICT;

CREATE TABLE revisions (
    problem_id TEXT NOT NULL REFERENCES problems,
    number     INTEGER NOT NULL,
    author_id  TEXT REFERENCES users,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (problem_id, number)
) STRICT;

-- Narrow rows keep listing fast: sources and whole verdicts have their own tables.
CREATE TABLE submissions (
    seq          INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    problem_id   TEXT NOT NULL REFERENCES problems,
    user_id      TEXT NOT NULL REFERENCES users,
    unlisted     INTEGER NOT NULL,           -- came with no token, so its ID is the key to it
    language     TEXT NOT NULL,
    created_at   INTEGER NOT NULL,
    starts       INTEGER NOT NULL DEFAULT 0, -- judgings that began and never ended
    rejudge      INTEGER NOT NULL DEFAULT 0, -- requests not yet served
    judgement_id INTEGER,                    -- the one in force; NULL until judged
    revision     INTEGER NOT NULL,
    status       TEXT NOT NULL DEFAULT '',
    score        REAL NOT NULL DEFAULT 0,
    max_score    REAL NOT NULL DEFAULT 0,
    passed       INTEGER NOT NULL DEFAULT 0,
    total        INTEGER NOT NULL DEFAULT 0,
    time_ms      REAL NOT NULL DEFAULT 0,
    memory_kb    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE INDEX submissions_by_user ON submissions (user_id, problem_id);
CREATE INDEX submissions_by_status ON submissions (status, problem_id);
CREATE INDEX submissions_to_rejudge ON submissions (seq) WHERE rejudge > 0;

CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    source     TEXT NOT NULL
) STRICT;

CREATE TABLE judgements (
    id         INTEGER PRIMARY KEY,
    submission INTEGER NOT NULL REFERENCES submissions,
    revision   INTEGER NOT NULL,
    judged_at  INTEGER NOT NULL,
    verdict    TEXT NOT NULL
) STRICT;
CREATE INDEX judgements_by_submission ON judgements (submission);
