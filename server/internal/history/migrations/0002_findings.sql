-- What ruff found in a run's solutions. Its messages are left out, since they quote the code.
CREATE TABLE findings (
    run_id   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    task     TEXT NOT NULL,
    solution TEXT NOT NULL,
    code     TEXT NOT NULL,
    line     INTEGER NOT NULL
) STRICT;
CREATE INDEX findings_by_run ON findings (run_id);

-- Whether a run's findings have been copied too. Those of the runs copied so far have not.
ALTER TABLE carried ADD COLUMN linted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX runs_by_time ON runs (at);
