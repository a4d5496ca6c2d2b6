-- Finished submissions of the Judge0 API. owner is a user's id, or a guest's address.
CREATE TABLE judge0_submissions (
    id               INTEGER PRIMARY KEY,
    token            TEXT NOT NULL UNIQUE,
    owner            TEXT NOT NULL,
    finished_at      INTEGER NOT NULL,
    size             INTEGER NOT NULL,
    body             TEXT NOT NULL,
    source_code      BLOB,
    stdout           BLOB,
    stderr           BLOB,
    stdin            BLOB,
    expected_output  BLOB,
    additional_files BLOB
) STRICT;
CREATE INDEX judge0_submissions_by_owner ON judge0_submissions (owner, finished_at, size);
CREATE INDEX judge0_submissions_by_age ON judge0_submissions (finished_at);

-- Callbacks that have not been delivered or given up yet.
CREATE TABLE judge0_callbacks (
    token   TEXT PRIMARY KEY,
    address TEXT NOT NULL
) STRICT;
