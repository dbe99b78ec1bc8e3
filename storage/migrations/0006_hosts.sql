-- From here on each migration runs on PostgreSQL too; see storage/postgres/schema.cc.

-- The host whose MTA the mail came through, and may hold it. Empty in earlier rows.
ALTER TABLE gates ADD COLUMN host TEXT NOT NULL DEFAULT '';

-- The two kinds of past answer.
CREATE INDEX messages_of_the_team ON messages (mailbox, written_at) WHERE ours = 1;
CREATE INDEX replies_worth_quoting ON proposals (created_at)
  WHERE kind = 'reply' AND state = 'done' AND substr(author, 1, 18) <> 'the built-in model';
