-- How long before `due_at` that was planned. More than is left shows a clock that was set back.
ALTER TABLE jobs ADD COLUMN wait INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN wait INTEGER NOT NULL DEFAULT 0;

-- The stretches in which the clock was seen to keep time. Between them it may have jumped.
CREATE TABLE clock_spans (
  since INTEGER NOT NULL PRIMARY KEY,
  until INTEGER NOT NULL
) STRICT;

-- Of a reply whose copy has not reached the Sent folder: its Date, and when to try next.
ALTER TABLE outbox ADD COLUMN dated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN copy_at INTEGER;
ALTER TABLE outbox ADD COLUMN copy_attempts INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outbox_uncopied ON outbox (copy_at) WHERE copy_at IS NOT NULL;

-- What was done in a time that the queue lost by going back. See storage/queue/hindsight.h.
CREATE TABLE lost_effects (
  message_id TEXT NOT NULL,
  proposal_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  mailbox TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  PRIMARY KEY (message_id, proposal_id, kind)
) STRICT;
CREATE INDEX lost_by_fingerprint ON lost_effects (fingerprint);
