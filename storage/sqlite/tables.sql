-- Schema 6, the first that was released, so this file never changes. storage/migrations/ has the
-- later steps. Times are milliseconds since 1970, by the database's clock.

-- Raw mail, byte for byte. Mail to two mailboxes is stored once.
CREATE TABLE mail (
  digest TEXT NOT NULL PRIMARY KEY,
  raw BLOB NOT NULL
) STRICT;

-- One mail in one mailbox.
CREATE TABLE messages (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  mailbox TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  mail_digest TEXT NOT NULL REFERENCES mail (digest),
  size INTEGER NOT NULL,
  received_at INTEGER NOT NULL,
  sender TEXT NOT NULL,
  recipients TEXT NOT NULL,  -- one a line
  client_address TEXT NOT NULL,
  helo TEXT NOT NULL,
  tls_version TEXT NOT NULL,
  authenticated_as TEXT NOT NULL,
  queue_id TEXT NOT NULL,
  from_name TEXT NOT NULL,
  from_address TEXT NOT NULL,
  reply_to TEXT NOT NULL,
  subject TEXT NOT NULL,
  header_id TEXT NOT NULL,
  ancestors TEXT NOT NULL,  -- one a line
  origin TEXT NOT NULL,
  requester TEXT NOT NULL,
  reply_from TEXT NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0,
  problem TEXT NOT NULL DEFAULT '',
  -- Derived from the tables below by every change, and kept here to be indexed.
  state TEXT NOT NULL DEFAULT 'spooled',
  -- The customer's address in lower case: the requester, or the one recipient of the team's own mail.
  correspondent TEXT NOT NULL DEFAULT '',
  -- 1 for mail that is known to be the team's. A From field alone does not show that.
  ours INTEGER NOT NULL DEFAULT 0,
  flagged_as_spam INTEGER NOT NULL DEFAULT 0,
  -- 'rejected' or 'closed' for a message that is finished whatever its proposals say.
  resolution TEXT NOT NULL DEFAULT '',
  -- When it was received; for old mail that was imported, its Date field.
  written_at INTEGER NOT NULL DEFAULT 0,
  -- 1 if the site's own border saw the requester's domain pass DMARC.
  verified INTEGER NOT NULL DEFAULT 0,
  -- For a person: why it was closed, or has come back.
  notice TEXT NOT NULL DEFAULT '',
  -- A mail that the same customer sent after this one's draft was due.
  newer_id TEXT NOT NULL DEFAULT '',
  -- Derived like `state`, so that a page of the queue is a short walk along an index.
  open INTEGER NOT NULL DEFAULT 1,
  rank INTEGER NOT NULL DEFAULT 1,  -- 0 if urgent and open
  category TEXT NOT NULL DEFAULT '',
  verdict TEXT NOT NULL DEFAULT 'unchecked',
  -- 0 while only the gate has seen it, and has not let it in.
  admitted INTEGER NOT NULL DEFAULT 1,
  -- 0 while it is open.
  finished_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX messages_by_fingerprint ON messages (fingerprint);
CREATE INDEX messages_by_state ON messages (state, seq);
CREATE INDEX messages_by_mail ON messages (mail_digest);
CREATE INDEX messages_by_correspondent ON messages (correspondent, mailbox, seq);
CREATE INDEX messages_in_queue ON messages (open, rank, seq, mailbox, state, category, verdict);
CREATE INDEX messages_by_header_id ON messages (header_id);
CREATE INDEX messages_not_stale ON messages (correspondent, mailbox) WHERE open = 1 AND newer_id = '';
CREATE INDEX messages_by_finish ON messages (finished_at) WHERE finished_at > 0;
CREATE INDEX messages_by_newer ON messages (newer_id) WHERE newer_id <> '';
CREATE INDEX messages_of_the_team ON messages (mailbox, written_at) WHERE ours = 1;

-- Triage that is still to do, or that failed for good (due_at is NULL). While a worker holds a
-- job, `token` is set and due_at is the end of its lease.
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT,
  -- Of the work that is due, the lowest priority goes first.
  priority INTEGER NOT NULL DEFAULT 1,
  kind TEXT NOT NULL DEFAULT 'triage',
  hint TEXT NOT NULL DEFAULT '',
  -- Within one priority the lowest turn goes first. See storage/queue/fair_share.cc.
  turn INTEGER NOT NULL DEFAULT 0,
  queued_at INTEGER NOT NULL DEFAULT 0,
  sender TEXT NOT NULL DEFAULT '',
  -- Empty for a job that does not count against the spool's limits.
  domain TEXT NOT NULL DEFAULT '',
  client TEXT NOT NULL DEFAULT '',
  bytes INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX jobs_by_due ON jobs (due_at);
CREATE INDEX jobs_in_order ON jobs (priority, turn, due_at);
CREATE INDEX jobs_by_turn ON jobs (turn) WHERE turn > 0;
CREATE INDEX jobs_by_sender ON jobs (sender, turn);
CREATE INDEX jobs_by_client ON jobs (client, turn) WHERE client <> '';

CREATE TABLE reports (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  verdict TEXT NOT NULL,
  cell TEXT NOT NULL,
  report TEXT NOT NULL
) STRICT;

CREATE TABLE previews (
  message_id TEXT NOT NULL REFERENCES messages (id),
  position INTEGER NOT NULL,
  place TEXT NOT NULL,
  page INTEGER NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  png BLOB NOT NULL,
  PRIMARY KEY (message_id, position)
) STRICT;

CREATE TABLE triages (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  cell TEXT NOT NULL,
  triage TEXT NOT NULL,
  author TEXT NOT NULL DEFAULT 'the built-in model',
  evidence TEXT NOT NULL DEFAULT ''
) STRICT;

-- What would be sent or run never changes. An edit is a new row under a new revision.
CREATE TABLE proposals (
  id TEXT NOT NULL PRIMARY KEY,
  message_id TEXT NOT NULL REFERENCES messages (id),
  revision INTEGER NOT NULL,
  kind TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  state TEXT NOT NULL,
  sender TEXT NOT NULL,
  recipient TEXT NOT NULL,
  subject TEXT NOT NULL,
  body TEXT NOT NULL,
  -- The name and arguments of a proposal of the kind 'action', as JSON.
  call TEXT NOT NULL DEFAULT '',
  position INTEGER NOT NULL DEFAULT 0,
  -- How the last attempt to carry it out ended.
  outcome TEXT NOT NULL DEFAULT '',
  -- What an action needs before it may run, as it was declared when it was proposed.
  approvals_needed INTEGER NOT NULL DEFAULT 1,
  needs_verified INTEGER NOT NULL DEFAULT 0,
  once_key TEXT NOT NULL DEFAULT '',
  destination TEXT NOT NULL DEFAULT '',
  -- Above 1 for a resolution that waits beside the first. Such a proposal is never approved: picking
  -- it proposes it anew, under a new revision.
  alternative INTEGER NOT NULL DEFAULT 1
) STRICT;
CREATE INDEX proposals_by_message ON proposals (message_id, revision);
CREATE INDEX proposals_by_once_key ON proposals (once_key) WHERE once_key <> '';
CREATE INDEX proposals_running ON proposals (recipient) WHERE state = 'executing';
CREATE INDEX proposals_in_doubt ON proposals (message_id) WHERE state = 'unknown';
CREATE INDEX replies_worth_quoting ON proposals (created_at)
  WHERE kind = 'reply' AND state = 'done' AND substr(author, 1, 18) <> 'the built-in model';

CREATE TABLE decisions (
  seq INTEGER PRIMARY KEY,
  message_id TEXT NOT NULL REFERENCES messages (id),
  proposal_id TEXT REFERENCES proposals (id),
  revision INTEGER NOT NULL,
  decision TEXT NOT NULL,
  actor TEXT NOT NULL,
  reason TEXT NOT NULL,
  decided_at INTEGER NOT NULL
) STRICT;
CREATE INDEX decisions_by_message ON decisions (message_id);
CREATE INDEX decisions_by_proposal ON decisions (proposal_id);

-- Approved proposals. due_at and token work as in `jobs`; due_at is NULL when no attempt is planned.
CREATE TABLE outbox (
  id TEXT NOT NULL PRIMARY KEY REFERENCES proposals (id),
  header_id TEXT NOT NULL UNIQUE,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT,
  priority INTEGER NOT NULL DEFAULT 1,
  turn INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX outbox_in_order ON outbox (priority, turn, due_at) WHERE due_at IS NOT NULL;

-- `hash` chains over `digest`, a salted digest of `detail`, so that a detail and its salt can be
-- erased and the chain still be checked.
CREATE TABLE audit (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  event TEXT NOT NULL,
  actor TEXT NOT NULL,
  detail TEXT,
  salt TEXT,
  digest TEXT NOT NULL,
  hash TEXT NOT NULL
) STRICT;
CREATE INDEX audit_by_message ON audit (message_id, seq);

-- The start of what a sender newly wrote, so that threads and training need not open reports.
CREATE TABLE excerpts (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  text TEXT NOT NULL
) STRICT;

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
-- The second counts the audit log, so that one which was cut short does not pass for a whole one.
INSERT INTO counters (name, value) VALUES ('past_answers', 0), ('audit', 0);

-- Its rowid is a message's seq.
CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = 'unicode61 remove_diacritics 2');

-- Files that a reviewer attached. Revisions share their content.
CREATE TABLE files (
  digest TEXT NOT NULL PRIMARY KEY,
  content BLOB NOT NULL
) STRICT;

CREATE TABLE reply_files (
  proposal_id TEXT NOT NULL REFERENCES proposals (id),
  name TEXT NOT NULL,
  size INTEGER NOT NULL,
  digest TEXT NOT NULL REFERENCES files (digest),
  PRIMARY KEY (proposal_id, name)
) STRICT;
CREATE INDEX reply_files_by_digest ON reply_files (digest);

-- How far each periodic task has got.
CREATE TABLE bookmarks (
  name TEXT NOT NULL PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

-- The bank accounts and the invoice number that a mail names, to compare with its sender's later mail.
CREATE TABLE mentions (
  message_id TEXT NOT NULL REFERENCES messages (id),
  kind TEXT NOT NULL,  -- 'account' or 'invoice'
  value TEXT NOT NULL,
  sender TEXT NOT NULL,
  domain TEXT NOT NULL,
  PRIMARY KEY (message_id, kind, value)
) STRICT;
CREATE INDEX mentions_by_domain ON mentions (domain, kind, value, sender);

-- Who may log in to the web desk.
CREATE TABLE accounts (
  name TEXT NOT NULL PRIMARY KEY,
  password_hash TEXT NOT NULL,
  mailboxes TEXT NOT NULL,  -- one a line; empty for all
  created_at INTEGER NOT NULL
) STRICT;

-- Only a token's digest is kept, so that a copy of the database logs nobody in.
CREATE TABLE sessions (
  digest TEXT NOT NULL PRIMARY KEY,
  account TEXT NOT NULL REFERENCES accounts (name),
  expires_at INTEGER NOT NULL
) STRICT;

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
  hold TEXT NOT NULL DEFAULT 'none',
  -- The host whose MTA the mail came through, and may hold it.
  host TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX gates_by_visit ON gates (visit);
CREATE INDEX gates_by_message ON gates (message_id, seq);
CREATE INDEX gates_holding ON gates (visit) WHERE hold = 'held';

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
