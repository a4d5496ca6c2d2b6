-- A run is one command. Its mode is stepik-grader's: 1 a file, 2 a folder, 3 and 4 comparisons.
CREATE TABLE runs (
    id   INTEGER PRIMARY KEY,
    at   INTEGER NOT NULL, -- Unix milliseconds
    mode INTEGER NOT NULL
) STRICT;

-- A comparison, and a solution that did not compile, have one row for the whole solution.
CREATE TABLE cases (
    run_id   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    task     TEXT NOT NULL,
    solution TEXT NOT NULL,
    name     TEXT NOT NULL,
    status   TEXT NOT NULL,
    time_ms  REAL NOT NULL,
    failure  TEXT NOT NULL -- the kind of mistake, or ''
) STRICT;
CREATE INDEX cases_by_run ON cases (run_id, task, solution);

-- The runs of stepik-grader's own history that have been copied. They stay here when their copies are deleted.
CREATE TABLE carried (
    id INTEGER NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (id, at)
) STRICT;
