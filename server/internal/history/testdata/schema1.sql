-- A history on schema 1, as sqlite3's .dump printed it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE runs (
    id   INTEGER PRIMARY KEY,
    at   INTEGER NOT NULL, -- Unix milliseconds
    mode INTEGER NOT NULL
) STRICT;
INSERT INTO runs VALUES(1,1798880119814,1);
INSERT INTO runs VALUES(2,1798880119996,1);
CREATE TABLE cases (
    run_id   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    task     TEXT NOT NULL,
    solution TEXT NOT NULL,
    name     TEXT NOT NULL,
    status   TEXT NOT NULL,
    time_ms  REAL NOT NULL,
    failure  TEXT NOT NULL -- the kind of mistake, or ''
) STRICT;
INSERT INTO cases VALUES(1,'sum','task.py','1','RE',3.0699999999999998401,'runtime-error:ZeroDivisionError');
INSERT INTO cases VALUES(2,'sum','task.py','1','AC',0.23000000000000000999,'');
CREATE TABLE carried (
    id INTEGER NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (id, at)
) STRICT;
CREATE INDEX cases_by_run ON cases (run_id, task, solution);
COMMIT;
PRAGMA user_version = 1;
