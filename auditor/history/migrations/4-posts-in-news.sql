-- How many posts a line of the outbox counts for. A line about a whole site counts none.
ALTER TABLE outbox ADD COLUMN posts INTEGER NOT NULL DEFAULT 1;
