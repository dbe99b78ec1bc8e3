-- From here on each migration runs on PostgreSQL too; see storage/postgres/schema.cc.

-- The host whose MTA the mail came through, and may hold it. Empty in earlier rows.
ALTER TABLE gates ADD COLUMN host TEXT NOT NULL DEFAULT '';
