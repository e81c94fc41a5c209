ALTER TABLE checks ADD COLUMN stale_since TEXT;
-- The first check of each period with one verdict, so that the periods are found without reading every check.
CREATE INDEX periods_by_publication ON checks (id, url, number) WHERE since = checked_at;
-- What the page looked like when it last matched each version of its source.
CREATE TABLE versions (
    id TEXT NOT NULL,
    url TEXT NOT NULL,
    view TEXT NOT NULL,
    source_sha256 TEXT NOT NULL,
    block_hashes TEXT NOT NULL, -- With spaces between them
    finding_ids TEXT NOT NULL, -- Likewise
    PRIMARY KEY (id, url, view, source_sha256)
);
ALTER TABLE outbox ADD COLUMN type TEXT NOT NULL DEFAULT 'info';
-- Short hashes of the addresses that already have the line, with spaces between them.
ALTER TABLE outbox ADD COLUMN sent_to TEXT NOT NULL DEFAULT '';
