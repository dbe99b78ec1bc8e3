-- 0 while only the gate has seen it, and has not let it in.
ALTER TABLE messages ADD COLUMN admitted INTEGER NOT NULL DEFAULT 1;
-- 0 while it is open. What was finished before there was a retention counts from now.
ALTER TABLE messages ADD COLUMN finished_at INTEGER NOT NULL DEFAULT 0;
UPDATE messages SET finished_at = strftime('%s') * 1000 WHERE open = 0;
CREATE INDEX messages_by_finish ON messages (finished_at) WHERE finished_at > 0;
CREATE INDEX messages_by_newer ON messages (newer_id) WHERE newer_id <> '';
CREATE INDEX proposals_in_doubt ON proposals (message_id) WHERE state = 'unknown';
CREATE INDEX reply_files_by_digest ON reply_files (digest);

-- One row for each time that a message came to the gate. The rows of one SMTP transaction share
-- their `visit`.
CREATE TABLE gates (
  seq INTEGER PRIMARY KEY,
  visit TEXT NOT NULL,
  message_id TEXT NOT NULL REFERENCES messages (id),
  queue_id TEXT NOT NULL,
  arrived_at INTEGER NOT NULL,
  refuses TEXT NOT NULL,  -- the verdicts that would be rejected, one a line
  action TEXT NOT NULL DEFAULT '',  -- empty while the milter waits
  verdict TEXT NOT NULL DEFAULT 'unchecked',
  late INTEGER NOT NULL DEFAULT 0,
  hold TEXT NOT NULL DEFAULT 'none'
) STRICT;
CREATE INDEX gates_by_visit ON gates (visit);
CREATE INDEX gates_by_message ON gates (message_id, seq);
CREATE INDEX gates_holding ON gates (visit) WHERE hold = 'held';

-- Within one priority the lowest turn goes first. See storage/queue/fair_share.cc.
ALTER TABLE jobs ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN queued_at INTEGER NOT NULL DEFAULT 0;
UPDATE jobs SET queued_at = strftime('%s') * 1000;
ALTER TABLE jobs ADD COLUMN sender TEXT NOT NULL DEFAULT '';
-- Empty for a job that does not count against the spool's limits.
ALTER TABLE jobs ADD COLUMN domain TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN client TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
DROP INDEX jobs_by_priority;
CREATE INDEX jobs_in_order ON jobs (priority, turn, due_at);
CREATE INDEX outbox_in_order ON outbox (priority, turn, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX jobs_by_turn ON jobs (turn) WHERE turn > 0;
CREATE INDEX jobs_by_sender ON jobs (sender, turn);
CREATE INDEX jobs_by_client ON jobs (client, turn) WHERE client <> '';

-- The sums of those jobs, so that no arrival has to count a flood.
CREATE TABLE spool_use (
  holder TEXT NOT NULL PRIMARY KEY,  -- a job's sender, its domain, its client, or '' for all
  messages INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  senders INTEGER NOT NULL DEFAULT 0  -- of a domain
) STRICT, WITHOUT ROWID;
CREATE TRIGGER job_enters_spool AFTER INSERT ON jobs WHEN new.domain <> '' BEGIN
  INSERT INTO spool_use (holder, messages, bytes)
    SELECT column1, 1, new.bytes
    FROM (VALUES (''), (new.domain), (new.sender), (nullif(new.client, ''))) WHERE column1 NOTNULL
    ON CONFLICT (holder) DO UPDATE SET messages = messages + 1, bytes = bytes + excluded.bytes;
  UPDATE spool_use SET senders = senders + 1
    WHERE holder = new.domain AND (SELECT messages FROM spool_use WHERE holder = new.sender) = 1;
END;
CREATE TRIGGER job_leaves_spool AFTER DELETE ON jobs WHEN old.domain <> '' BEGIN
  UPDATE spool_use SET senders = senders - 1
    WHERE holder = old.domain AND (SELECT messages FROM spool_use WHERE holder = old.sender) = 1;
  UPDATE spool_use SET messages = messages - 1, bytes = bytes - old.bytes
    WHERE holder IN ('', old.domain, old.sender, old.client);
  DELETE FROM spool_use
    WHERE holder IN ('', old.domain, old.sender, old.client) AND messages = 0;
END;

-- What is left of an erased message: enough to keep an import from bringing it back.
CREATE TABLE erased_messages (
  id TEXT NOT NULL PRIMARY KEY,
  mailbox TEXT NOT NULL,
  fingerprint TEXT NOT NULL
) STRICT;
CREATE INDEX erased_by_fingerprint ON erased_messages (fingerprint);

-- The digests of the once_keys of actions that did happen, or may have, and whose messages
-- were erased or lost in a restore.
CREATE TABLE erased_effects (
  digest TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Counts that only rise, whatever is erased.
CREATE TABLE tallies (
  name TEXT NOT NULL,
  label TEXT NOT NULL,
  value INTEGER NOT NULL,
  PRIMARY KEY (name, label)
) STRICT, WITHOUT ROWID;
INSERT INTO tallies SELECT 'received', mailbox, count(*) FROM messages GROUP BY mailbox;
INSERT INTO tallies SELECT 'verdicts', verdict, count(*) FROM reports GROUP BY verdict;

-- The latest few thousand measurements.
CREATE TABLE timings (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  stage TEXT NOT NULL,
  ms INTEGER NOT NULL
) STRICT;

-- The roles that run, each as it last described itself.
CREATE TABLE roles (
  host TEXT NOT NULL,
  role TEXT NOT NULL,
  pid INTEGER NOT NULL,
  seen_at INTEGER NOT NULL,
  figures TEXT NOT NULL,  -- a name and a number on each line
  PRIMARY KEY (host, role)
) STRICT;
