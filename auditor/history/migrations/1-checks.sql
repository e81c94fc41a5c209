-- A later version is a further script in this folder, never an edit of an earlier one.
CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    finished_at TEXT NOT NULL,
    exit_code INTEGER NOT NULL
);
CREATE TABLE checks (
    number INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    id TEXT NOT NULL,
    url TEXT NOT NULL,
    verdict TEXT NOT NULL,
    ok INTEGER NOT NULL,
    checked_at TEXT NOT NULL,
    since TEXT NOT NULL,
    last_whole TEXT,
    source_sha256 TEXT,
    views TEXT NOT NULL -- JSON: each view's state, reason, coverage, text_sha256 and findings
);
CREATE INDEX checks_by_publication ON checks (id, url, number);
CREATE TABLE repairs (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    url TEXT NOT NULL,
    receipt TEXT NOT NULL -- JSON
);
-- What the user was last told of each publication, and what still waits to be delivered.
CREATE TABLE announced (
    id TEXT NOT NULL,
    url TEXT NOT NULL,
    standing TEXT NOT NULL,
    PRIMARY KEY (id, url)
);
CREATE TABLE outbox (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    line TEXT NOT NULL
);
