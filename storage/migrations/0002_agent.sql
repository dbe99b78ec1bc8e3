-- The customer's address in lower case: the requester, or the one recipient of the team's own mail.
ALTER TABLE messages ADD COLUMN correspondent TEXT NOT NULL DEFAULT '';
-- 1 for mail that is known to be the team's. A From field alone does not show that.
ALTER TABLE messages ADD COLUMN ours INTEGER NOT NULL DEFAULT 0;
ALTER TABLE messages ADD COLUMN flagged_as_spam INTEGER NOT NULL DEFAULT 0;
-- 'rejected' or 'closed' for a message that is finished whatever its proposals say.
ALTER TABLE messages ADD COLUMN resolution TEXT NOT NULL DEFAULT '';
-- When it was received; for old mail that was imported, its Date field.
ALTER TABLE messages ADD COLUMN written_at INTEGER NOT NULL DEFAULT 0;
UPDATE messages SET correspondent = lower(requester), written_at = received_at;
UPDATE messages SET resolution = 'rejected'
  WHERE id IN (SELECT message_id FROM decisions WHERE decision = 'reject');
CREATE INDEX messages_by_correspondent ON messages (correspondent, mailbox, seq);

-- Of the work that is due, the lowest priority goes first.
ALTER TABLE jobs ADD COLUMN priority INTEGER NOT NULL DEFAULT 1;
ALTER TABLE outbox ADD COLUMN priority INTEGER NOT NULL DEFAULT 1;
CREATE INDEX jobs_by_priority ON jobs (priority, due_at);
ALTER TABLE jobs ADD COLUMN kind TEXT NOT NULL DEFAULT 'triage';
ALTER TABLE jobs ADD COLUMN hint TEXT NOT NULL DEFAULT '';

ALTER TABLE triages ADD COLUMN author TEXT NOT NULL DEFAULT 'the built-in model';
ALTER TABLE triages ADD COLUMN evidence TEXT NOT NULL DEFAULT '';

-- The name and arguments of a proposal of the kind 'action', as JSON.
ALTER TABLE proposals ADD COLUMN call TEXT NOT NULL DEFAULT '';
ALTER TABLE proposals ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
-- How the last attempt to carry it out ended.
ALTER TABLE proposals ADD COLUMN outcome TEXT NOT NULL DEFAULT '';

-- The start of what a sender newly wrote, so that threads and training need not open reports.
CREATE TABLE excerpts (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  text TEXT NOT NULL
) STRICT;
INSERT INTO excerpts (message_id, text)
  SELECT message_id, substr(coalesce(nullif(json_extract(report, '$.new_text'), ''),
                                     json_extract(report, '$.text'), ''), 1, 16384) FROM reports;

-- A reviewer's word on the category.
CREATE TABLE corrections (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  category TEXT NOT NULL,
  actor TEXT NOT NULL,
  corrected_at INTEGER NOT NULL
) STRICT;

CREATE TABLE model_usage (
  day INTEGER PRIMARY KEY,  -- since 1970, in UTC
  tokens INTEGER NOT NULL
) STRICT;

-- Each rises when something changes that a process keeps a copy of.
CREATE TABLE counters (
  name TEXT NOT NULL PRIMARY KEY,
  value INTEGER NOT NULL
) STRICT;
INSERT INTO counters (name, value) VALUES ('past_answers', 0);
