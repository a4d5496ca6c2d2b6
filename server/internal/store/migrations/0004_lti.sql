-- One registration with a learning platform. Institutions may share an issuer, so people belong to this row.
CREATE TABLE lti_platforms (
    id                 TEXT PRIMARY KEY,
    issuer             TEXT NOT NULL,
    client_id          TEXT NOT NULL,
    settings           TEXT NOT NULL,            -- JSON
    unknown_deployment TEXT NOT NULL DEFAULT '', -- of the last launch that was refused for it
    UNIQUE (issuer, client_id)
) STRICT;

CREATE TABLE lti_invitations (
    id         TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT;

-- Those that a launch has used, for as long as their logins last.
CREATE TABLE lti_nonces (
    nonce      TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX lti_nonces_by_expiry ON lti_nonces (expires_at);

CREATE TABLE lti_people (
    user_id     TEXT PRIMARY KEY REFERENCES users,
    platform_id TEXT NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    subject     TEXT NOT NULL,
    UNIQUE (platform_id, subject)
) STRICT;

CREATE TABLE lti_courses (
    id          TEXT PRIMARY KEY,
    platform_id TEXT NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    deployment  TEXT NOT NULL,
    context     TEXT NOT NULL,
    title       TEXT NOT NULL,
    UNIQUE (platform_id, deployment, context)
) STRICT;

CREATE TABLE lti_activities (
    id         INTEGER PRIMARY KEY,
    course_id  TEXT NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    link       TEXT NOT NULL,
    problem_id TEXT NOT NULL REFERENCES problems,
    line_item  TEXT NOT NULL, -- the address of its column in the platform's gradebook, or empty
    UNIQUE (course_id, link)
) STRICT;

-- What a course session was opened for: an activity, or choosing a problem.
CREATE TABLE lti_launches (
    credential_id TEXT PRIMARY KEY REFERENCES credentials ON DELETE CASCADE,
    activity_id   INTEGER,
    picker        TEXT -- JSON
) STRICT;

-- The outbox. A row says that a grade needs looking at; the score is worked out when it is sent.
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
CREATE INDEX lti_grades_by_user ON lti_grades (user_id);
CREATE INDEX lti_grades_due ON lti_grades (due_at) WHERE due_at IS NOT NULL;

-- Empty for all that has nothing to do with a platform.
ALTER TABLE credentials ADD COLUMN course_id TEXT NOT NULL DEFAULT '';
ALTER TABLE credentials ADD COLUMN problem_id TEXT NOT NULL DEFAULT '';
ALTER TABLE credentials ADD COLUMN instructor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN course_id TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN course_id TEXT NOT NULL DEFAULT '';

-- Whatever stores a verdict fills the outbox in the same transaction.
CREATE TRIGGER lti_grade_changed AFTER UPDATE OF judgement_id ON submissions
WHEN new.course_id != '' AND new.status != 'SE'
BEGIN
    UPDATE lti_grades SET due_at = 0, changes = changes + 1 WHERE user_id = new.user_id AND activity_id IN (
        SELECT id FROM lti_activities WHERE course_id = new.course_id AND problem_id = new.problem_id);
END;
