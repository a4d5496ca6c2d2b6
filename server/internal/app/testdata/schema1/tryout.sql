-- The database of a server on schema 1, as sqlite3's .dump printed it.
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
INSERT INTO users VALUES('ADPLLJQUJ5GDJLTM4YYFZQF3TB','root','','superuser','$2a$10$l/t16j0iS437xZNfh7a6mu8spl4wQi1LUrkpr7ydMKz8X67mxHmvW',0,0,NULL,1798880091608);
INSERT INTO users VALUES('X6I5USVUCE7RJZWGCSJ3B2GQGW','student','','user','$2a$10$xXs0xp2r8legxAGYflPXp.nGCKTHeMF1kKntERl8Mm1wA8uobKD5u',0,0,'ADPLLJQUJ5GDJLTM4YYFZQF3TB',1798880091764);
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
INSERT INTO credentials VALUES('KS42LIXSXCJE44IG4QRIGV6TSB','ADPLLJQUJ5GDJLTM4YYFZQF3TB','site','',0,0,0,1798880091742,1799484891742);
INSERT INTO credentials VALUES('YGKPE3BROIVXWKPPK57J2WSPHV','X6I5USVUCE7RJZWGCSJ3B2GQGW','site','',0,0,0,1798880092190,1799484892190);
INSERT INTO credentials VALUES('M6G455OE66HVL7VAXN6HEDVGPV','X6I5USVUCE7RJZWGCSJ3B2GQGW','key','script',0,0,0,1798880092989,NULL);
CREATE TABLE join_codes (
    code       TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users,
    label      TEXT NOT NULL,
    seats      INTEGER NOT NULL,
    used       INTEGER NOT NULL DEFAULT 0,
    expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO join_codes VALUES('7WJEUEACL5','ADPLLJQUJ5GDJLTM4YYFZQF3TB','autumn',500,0,1800089692012);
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
INSERT INTO problems VALUES('sum','sum','published','{"max_attempts":5}',1,'ADPLLJQUJ5GDJLTM4YYFZQF3TB','null','','',0);
CREATE TABLE revisions (
    problem_id TEXT NOT NULL REFERENCES problems,
    number     INTEGER NOT NULL,
    author_id  TEXT REFERENCES users,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (problem_id, number)
) STRICT;
INSERT INTO revisions VALUES('sum',1,'ADPLLJQUJ5GDJLTM4YYFZQF3TB',1798880091948);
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
INSERT INTO submissions VALUES(1,'46XMMJSAS7EWXIHHC7TUOZ75B5','sum','X6I5USVUCE7RJZWGCSJ3B2GQGW',0,'python',1798880092219,0,0,1,1,'WA',50.0,100.0,1,2,0.58999999999999996891,15936);
INSERT INTO submissions VALUES(2,'3OYNPJA3T3MJNKKGEISPXTMRA6','sum','X6I5USVUCE7RJZWGCSJ3B2GQGW',0,'python',1798880092948,0,0,2,1,'AC',100.0,100.0,2,2,0.25,15936);
CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    source     TEXT NOT NULL
) STRICT;
INSERT INTO sources VALUES(1,'{"language":"python","code":"print(2)"}');
INSERT INTO sources VALUES(2,'{"language":"python","code":"print(sum(map(int, input().split())))"}');
CREATE TABLE judgements (
    id         INTEGER PRIMARY KEY,
    submission INTEGER NOT NULL REFERENCES submissions,
    revision   INTEGER NOT NULL,
    judged_at  INTEGER NOT NULL,
    verdict    TEXT NOT NULL
) STRICT;
INSERT INTO judgements VALUES(1,1,1,1798880092931,'{"status":"WA","score":50,"max_score":100,"passed":1,"total":2,"time_ms":0.59,"memory_kb":15936,"compile_output":"","message":"","groups":[],"cases":[{"name":"sample/1","status":"AC","engine":"wasm","score":50,"max_score":50,"time_ms":0.54,"memory_kb":15936,"exit_code":0,"stdout":"2\n","stderr":"","message":""},{"name":"1","status":"WA","engine":"wasm","max_score":50,"time_ms":0.59,"memory_kb":15936,"exit_code":0,"stdout":"2\n","stderr":"","message":"line 1, column 1: expected \"5\", got \"2\"","input":"2 3\n","expected":"5\n","hidden":true}]}');
INSERT INTO judgements VALUES(2,2,1,1798880092960,'{"status":"AC","score":100,"max_score":100,"passed":2,"total":2,"time_ms":0.25,"memory_kb":15936,"compile_output":"","message":"","groups":[],"cases":[{"name":"sample/1","status":"AC","engine":"wasm","score":50,"max_score":50,"time_ms":0.23,"memory_kb":15936,"exit_code":0,"stdout":"2\n","stderr":"","message":""},{"name":"1","status":"AC","engine":"wasm","score":50,"max_score":50,"time_ms":0.25,"memory_kb":15936,"exit_code":0,"stdout":"5\n","stderr":"","message":"","hidden":true}]}');
CREATE INDEX superusers ON users (id) WHERE role = 'superuser';
CREATE INDEX credentials_by_user ON credentials (user_id);
CREATE INDEX credentials_by_expiry ON credentials (expires_at);
CREATE INDEX submissions_by_problem ON submissions (problem_id);
CREATE INDEX submissions_by_user ON submissions (user_id, problem_id);
CREATE INDEX submissions_by_status ON submissions (status, problem_id);
CREATE INDEX submissions_to_rejudge ON submissions (seq) WHERE rejudge > 0;
CREATE INDEX judgements_by_submission ON judgements (submission);
COMMIT;
PRAGMA user_version = 1;
