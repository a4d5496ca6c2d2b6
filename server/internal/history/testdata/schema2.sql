-- A history on schema 2, as sqlite3's .dump printed it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE runs (
    id   INTEGER PRIMARY KEY,
    at   INTEGER NOT NULL, -- Unix milliseconds
    mode INTEGER NOT NULL
) STRICT;
INSERT INTO runs VALUES(1,1788256800000,1);
INSERT INTO runs VALUES(2,1798891970159,1);
INSERT INTO runs VALUES(3,1798891971404,1);
CREATE TABLE cases (
    run_id   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    task     TEXT NOT NULL,
    solution TEXT NOT NULL,
    name     TEXT NOT NULL,
    status   TEXT NOT NULL,
    time_ms  REAL NOT NULL,
    failure  TEXT NOT NULL -- the kind of mistake, or ''
) STRICT;
INSERT INTO cases VALUES(1,'old','task.py','1','AC',12.0,'');
INSERT INTO cases VALUES(2,'sum','task.py','1','RE',1.6200000000000001065,'runtime-error:ZeroDivisionError');
INSERT INTO cases VALUES(3,'sum','task.py','1','AC',0.59999999999999997779,'');
CREATE TABLE carried (
    id INTEGER NOT NULL,
    at TEXT NOT NULL, linted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (id, at)
) STRICT;
INSERT INTO carried VALUES(7,'2026-09-01T10:00:00Z',1);
CREATE TABLE findings (
    run_id   INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    task     TEXT NOT NULL,
    solution TEXT NOT NULL,
    code     TEXT NOT NULL,
    line     INTEGER NOT NULL
) STRICT;
INSERT INTO findings VALUES(2,'sum','task.py','F401',1);
INSERT INTO findings VALUES(3,'sum','task.py','F401',1);
CREATE INDEX cases_by_run ON cases (run_id, task, solution);
CREATE INDEX findings_by_run ON findings (run_id);
CREATE INDEX runs_by_time ON runs (at);
COMMIT;
PRAGMA user_version = 2;
