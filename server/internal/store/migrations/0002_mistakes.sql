-- The kinds of mistake in a submission, noted when someone first asks for insights.
CREATE TABLE mistakes (
    submission   INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    judgement_id INTEGER NOT NULL, -- the one that was read; after a rejudge it is read again
    kinds        TEXT NOT NULL     -- JSON: kinds of failure, and the codes of lint rules
) STRICT;
