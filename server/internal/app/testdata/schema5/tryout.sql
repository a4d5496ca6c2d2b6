-- The database of a server on schema 5, as sqlite3's .dump printed it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO users VALUES('YKFMXSMFUZF7Q5LDQA4QODZQ4U','root','','superuser','$2a$10$VYFawKRs63TNugqBXeLLsuHB/5e.phNRRexx2iCGM6bktwkPgsAmG',0,0,NULL,1798892161167);
INSERT INTO users VALUES('7VLIYDA3WUGJDS7HCYYGGQOIQR','student','','user','$2a$04$ehFTgNUfCM.eSxOSlLf36Opdcu9eyEVEo/6OAfgJhRPJEpdljRH/S',0,0,'YKFMXSMFUZF7Q5LDQA4QODZQ4U',1798892161484);
INSERT INTO users VALUES('ZWU2QFCZ4EMIDK2P6FBGBEF6MM','lti:zwu2qfcz4emi','learner','user','',0,0,NULL,1798892164329);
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
, course_id TEXT NOT NULL DEFAULT '', problem_id TEXT NOT NULL DEFAULT '', instructor INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO credentials VALUES('HDTZANLOFPVWIO7JO3LYTDW2LN','YKFMXSMFUZF7Q5LDQA4QODZQ4U','site','',0,0,0,1798892161298,1799496961298,'','',0);
INSERT INTO credentials VALUES('JZK4N4DNSG3ELEX5Q6ZCV6GUYM','7VLIYDA3WUGJDS7HCYYGGQOIQR','site','',0,0,0,1798892161555,1799496961555,'','',0);
INSERT INTO credentials VALUES('FSQN6PB4O3YUJWTX7FEOJ6642K','7VLIYDA3WUGJDS7HCYYGGQOIQR','key','script',0,0,0,1798892161561,NULL,'','',0);
INSERT INTO credentials VALUES('6XIB72IYGIWWXTDR7Z6O56KM37','ZWU2QFCZ4EMIDK2P6FBGBEF6MM','course','',0,0,0,1798892164329,1798935364329,'HHYTQFDFN5BP5T7FRCJPXHKHYM','sum',0);
CREATE TABLE join_codes (
    code       TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users,
    label      TEXT NOT NULL,
    seats      INTEGER NOT NULL,
    used       INTEGER NOT NULL DEFAULT 0,
    expires_at INTEGER NOT NULL
) STRICT;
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
, course_id TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO problems VALUES('sum','sum','published','{}',1,'YKFMXSMFUZF7Q5LDQA4QODZQ4U','null','','',0,'');
CREATE TABLE revisions (
    problem_id TEXT NOT NULL REFERENCES problems,
    number     INTEGER NOT NULL,
    author_id  TEXT REFERENCES users,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (problem_id, number)
) STRICT;
INSERT INTO revisions VALUES('sum',1,'YKFMXSMFUZF7Q5LDQA4QODZQ4U',1798892161409);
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
, rejected INTEGER NOT NULL DEFAULT 0, course_id TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO submissions VALUES(1,'XOSL6KWG7BEC2OIXATWVR2UGV6','sum','7VLIYDA3WUGJDS7HCYYGGQOIQR',0,'python',1798892161600,0,0,1,1,'RE',0.0,100.0,0,2,2.7900000000000000355,15872,0,'');
INSERT INTO submissions VALUES(2,'XWDUDEPWMEM7F6MS2G35FZPPIA','sum','7VLIYDA3WUGJDS7HCYYGGQOIQR',0,'python',1798892163608,0,0,2,1,'SANDBOX_VIOLATION',0.0,0.0,0,0,0.0,0,1,'');
INSERT INTO submissions VALUES(3,'LZYEYNXM6ZDUXTWVIGZZI7IXPB','sum','ZWU2QFCZ4EMIDK2P6FBGBEF6MM',0,'python',1798892164385,0,0,3,1,'WA',50.0,100.0,1,2,0.39000000000000001332,15872,0,'HHYTQFDFN5BP5T7FRCJPXHKHYM');
CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    source     TEXT NOT NULL
) STRICT;
INSERT INTO sources VALUES(1,'{"language":"python","code":"print(1 // 0)"}');
INSERT INTO sources VALUES(2,'{"language":"python","code":"print(sum(map(int, input().split()))) # HARM"}');
INSERT INTO sources VALUES(3,'{"language":"python","code":"print(1)"}');
CREATE TABLE judgements (
    id         INTEGER PRIMARY KEY,
    submission INTEGER NOT NULL REFERENCES submissions,
    revision   INTEGER NOT NULL,
    judged_at  INTEGER NOT NULL,
    verdict    TEXT NOT NULL
) STRICT;
INSERT INTO judgements VALUES(1,1,1,1798892163465,'{"status":"RE","score":0,"max_score":100,"passed":0,"total":2,"time_ms":2.79,"memory_kb":15872,"compile_output":"","message":"","groups":[],"cases":[{"name":"sample/1","status":"RE","engine":"wasm","max_score":50,"time_ms":1.74,"memory_kb":15872,"exit_code":1,"stdout":"","stderr":"Traceback (most recent call last):\n  File \"main.py\", line 1, in \u003cmodule\u003e\n    print(1 // 0)\n          ~~^^~~\nZeroDivisionError: integer division or modulo by zero\n","message":"The program ended with exit code 1.","input":"0 1\n","expected":"1\n"},{"name":"1","status":"RE","engine":"wasm","max_score":50,"time_ms":2.79,"memory_kb":15872,"exit_code":1,"stdout":"","stderr":"Traceback (most recent call last):\n  File \"main.py\", line 1, in \u003cmodule\u003e\n    print(1 // 0)\n          ~~^^~~\nZeroDivisionError: integer division or modulo by zero\n","message":"The program ended with exit code 1.","input":"1 1\n","expected":"2\n","hidden":true}]}');
INSERT INTO judgements VALUES(2,2,1,1798892163636,'{"status":"SANDBOX_VIOLATION","score":0,"max_score":0,"passed":0,"total":0,"time_ms":0,"memory_kb":0,"compile_output":"","message":"AI review rejected this program, so it was not run: It does harm.","groups":[],"cases":[],"review":{"rejected":true,"reason":"It does harm."}}');
INSERT INTO judgements VALUES(3,3,1,1798892164965,'{"status":"WA","score":50,"max_score":100,"passed":1,"total":2,"time_ms":0.39,"memory_kb":15872,"compile_output":"","message":"","groups":[],"cases":[{"name":"sample/1","status":"AC","engine":"wasm","score":50,"max_score":50,"time_ms":0.13,"memory_kb":15872,"exit_code":0,"stdout":"1\n","stderr":"","message":""},{"name":"1","status":"WA","engine":"wasm","max_score":50,"time_ms":0.39,"memory_kb":15872,"exit_code":0,"stdout":"1\n","stderr":"","message":"line 1, column 1: expected \"2\", got \"1\"","input":"1 1\n","expected":"2\n","hidden":true}]}');
CREATE TABLE mistakes (
    submission   INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    judgement_id INTEGER NOT NULL, -- the one that was read; after a rejudge it is read again
    kinds        TEXT NOT NULL     -- JSON: kinds of failure, and the codes of lint rules
) STRICT;
INSERT INTO mistakes VALUES(1,1,'["runtime-error:ZeroDivisionError"]');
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
INSERT INTO reviews VALUES(1,1798892161600,'7VLIYDA3WUGJDS7HCYYGGQOIQR','127.0.0.1',1,X'eb6ee235a851742e96d3f57db5bdd9e1c569f8f2f016cf9576f77aae5dac9d3b','[]','passed','An exercise.','',0,NULL,NULL,'');
INSERT INTO reviews VALUES(2,1798892163608,'7VLIYDA3WUGJDS7HCYYGGQOIQR','127.0.0.1',2,X'f61f0aba6ac93a69746c1c285a1f46dbef0a327bee91c0bbf4d4285cfeefcde1','[]','rejected','It does harm.','high',0,NULL,NULL,replace('==> python <==\nprint(sum(map(int, input().split()))) # HARM\n','\n',char(10)));
INSERT INTO reviews VALUES(3,1798892164385,'ZWU2QFCZ4EMIDK2P6FBGBEF6MM','127.0.0.1',3,X'38577af2a9dbd43a3a7cee03a5d1ab3dd681c6c8ddef45e3907be8db28cb7ae1','[]','passed','An exercise.','',0,NULL,NULL,'');
INSERT INTO reviews VALUES(4,1798892165363,'7VLIYDA3WUGJDS7HCYYGGQOIQR','127.0.0.1',NULL,X'cecc44e6160cac16a89a1d75e121e1728f21824ff74b2400e547743949db9121','[]','passed','An exercise.','',0,NULL,NULL,'');
CREATE TABLE lti_platforms (
    id                 TEXT PRIMARY KEY,
    issuer             TEXT NOT NULL,
    client_id          TEXT NOT NULL,
    settings           TEXT NOT NULL,            -- JSON
    unknown_deployment TEXT NOT NULL DEFAULT '', -- of the last launch that was refused for it
    UNIQUE (issuer, client_id)
) STRICT;
INSERT INTO lti_platforms VALUES('BSXWFAGXTABMVKJQ5XJASP7YSD','http://localhost:39619','tryout-client','{"name":"http://localhost:39619","issuer":"http://localhost:39619","client_id":"tryout-client","deployments":["deployment-1"],"auth_url":"http://localhost:39619/auth","token_url":"http://localhost:39619/token","keys_url":"http://localhost:39619/keys"}','');
CREATE TABLE lti_invitations (
    id         TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO lti_invitations VALUES('KC3BVNSDFISVY7O6TSXC5O7P2E',1799496964251);
CREATE TABLE lti_nonces (
    nonce      TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO lti_nonces VALUES('R5YNZK5FUQPZNLSXAD3WRQ2VUA',1798892764000);
CREATE TABLE lti_people (
    user_id     TEXT PRIMARY KEY REFERENCES users,
    platform_id TEXT NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    subject     TEXT NOT NULL,
    UNIQUE (platform_id, subject)
) STRICT;
INSERT INTO lti_people VALUES('ZWU2QFCZ4EMIDK2P6FBGBEF6MM','BSXWFAGXTABMVKJQ5XJASP7YSD','learner');
CREATE TABLE lti_courses (
    id          TEXT PRIMARY KEY,
    platform_id TEXT NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    deployment  TEXT NOT NULL,
    context     TEXT NOT NULL,
    title       TEXT NOT NULL,
    UNIQUE (platform_id, deployment, context)
) STRICT;
INSERT INTO lti_courses VALUES('HHYTQFDFN5BP5T7FRCJPXHKHYM','BSXWFAGXTABMVKJQ5XJASP7YSD','deployment-1','context Algorithms','Algorithms');
CREATE TABLE lti_activities (
    id         INTEGER PRIMARY KEY,
    course_id  TEXT NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    link       TEXT NOT NULL,
    problem_id TEXT NOT NULL REFERENCES problems,
    line_item  TEXT NOT NULL, -- the address of its column in the platform's gradebook, or empty
    UNIQUE (course_id, link)
) STRICT;
INSERT INTO lti_activities VALUES(1,'HHYTQFDFN5BP5T7FRCJPXHKHYM','week1','sum','http://localhost:39619/items/week1?type_id=1');
CREATE TABLE lti_launches (
    credential_id TEXT PRIMARY KEY REFERENCES credentials ON DELETE CASCADE,
    activity_id   INTEGER,
    picker        TEXT -- JSON
) STRICT;
INSERT INTO lti_launches VALUES('6XIB72IYGIWWXTDR7Z6O56KM37',1,NULL);
CREATE TABLE lti_grades (
    id          INTEGER PRIMARY KEY,
    activity_id INTEGER NOT NULL REFERENCES lti_activities ON DELETE CASCADE,
    user_id     TEXT NOT NULL REFERENCES users,
    changes     INTEGER NOT NULL DEFAULT 0, -- tells a sender that a verdict came while it was sending
    due_at      INTEGER,                    -- NULL while the platform is up to date
    accepted    REAL,                       -- the percentage that the platform is known to hold
    stamped_at  INTEGER NOT NULL DEFAULT 0, -- the timestamp last sent
    failures    INTEGER NOT NULL DEFAULT 0,
    error       TEXT NOT NULL DEFAULT '',
    UNIQUE (activity_id, user_id)
) STRICT;
INSERT INTO lti_grades VALUES(1,1,'ZWU2QFCZ4EMIDK2P6FBGBEF6MM',1,1798892167322,NULL,1798892165152,1,'asking for an access token: the platform answered 503: Down for maintenance');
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
INSERT INTO judge0_submissions VALUES(2,'b1588387-c0c9-437c-a5d5-d0eed4a257f2','7VLIYDA3WUGJDS7HCYYGGQOIQR',1798892165379,817,'{"Token":"b1588387-c0c9-437c-a5d5-d0eed4a257f2","Owner":"7VLIYDA3WUGJDS7HCYYGGQOIQR","CreatedAt":"2027-01-02T12:16:05.357515846Z","FinishedAt":"2027-01-02T12:16:05.379656727Z","Language":{"id":71,"name":"Python (Tryout, id 71)"},"Interpreted":true,"Options":"","Arguments":"","CallbackURL":"http://127.0.0.1:33619/done","MergeStderr":false,"Limits":{"CPU":5,"Wall":10,"MemoryKB":262144,"OutputKB":1024,"Processes":32},"Status":3,"CompileOutput":"","Message":"","Ran":{"TimeMS":0.51,"WallMS":4.69,"MemoryKB":15872,"ExitCode":0,"Signal":0}}',X'7072696e7428696e707574282929',X'6b6570740a',NULL,X'6b657074',NULL,NULL);
CREATE TABLE judge0_callbacks (
    token   TEXT PRIMARY KEY,
    address TEXT NOT NULL
) STRICT;
INSERT INTO judge0_callbacks VALUES('b1588387-c0c9-437c-a5d5-d0eed4a257f2','http://127.0.0.1:33619/done');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('reviews',4);
CREATE INDEX superusers ON users (id) WHERE role = 'superuser';
CREATE INDEX credentials_by_user ON credentials (user_id);
CREATE INDEX credentials_by_expiry ON credentials (expires_at);
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE INDEX submissions_by_user ON submissions (user_id, problem_id);
CREATE INDEX submissions_by_status ON submissions (status, problem_id);
CREATE INDEX submissions_to_rejudge ON submissions (seq) WHERE rejudge > 0;
CREATE INDEX judgements_by_submission ON judgements (submission);
CREATE INDEX reviews_by_digest ON reviews (digest);
CREATE INDEX reviews_by_outcome ON reviews (outcome);
CREATE INDEX reviews_with_bans ON reviews (id) WHERE banned;
CREATE INDEX reviews_to_forget ON reviews (created_at) WHERE NOT banned AND (submission IS NULL OR outcome = 'passed');
CREATE INDEX lti_nonces_by_expiry ON lti_nonces (expires_at);
CREATE INDEX lti_grades_by_user ON lti_grades (user_id);
CREATE INDEX lti_grades_due ON lti_grades (due_at) WHERE due_at IS NOT NULL;
CREATE TRIGGER lti_grade_changed AFTER UPDATE OF judgement_id ON submissions
WHEN new.course_id != '' AND new.status != 'SE'
BEGIN
    UPDATE lti_grades SET due_at = 0, changes = changes + 1 WHERE user_id = new.user_id AND activity_id IN (
        SELECT id FROM lti_activities WHERE course_id = new.course_id AND problem_id = new.problem_id);
END;
CREATE INDEX judge0_submissions_by_owner ON judge0_submissions (owner, finished_at, size);
CREATE INDEX judge0_submissions_by_age ON judge0_submissions (finished_at);
COMMIT;
PRAGMA user_version = 5;
