-- Each view as it last passed. A later run replaces the row, so the table does not grow with the runs.
CREATE TABLE earlier_pages (
    id TEXT NOT NULL,
    url TEXT NOT NULL,
    view TEXT NOT NULL,
    via TEXT NOT NULL,
    page TEXT NOT NULL, -- JSON: checksums, counts and thumbnails, and no words
    PRIMARY KEY (id, url, view, via)
);
