-- Times are milliseconds since 1970, by the database's clock.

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
  state TEXT NOT NULL DEFAULT 'spooled'
) STRICT;
CREATE INDEX messages_by_fingerprint ON messages (fingerprint);
CREATE INDEX messages_by_state ON messages (state, seq);
CREATE INDEX messages_by_mail ON messages (mail_digest);

-- Triage that is still to do, or that failed for good (due_at is NULL). While a worker holds a
-- job, `token` is set and due_at is the end of its lease.
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
) STRICT;
CREATE INDEX jobs_by_due ON jobs (due_at);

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
  triage TEXT NOT NULL
) STRICT;

-- Only `state` ever changes. An edit is a new row under a new revision.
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
  body TEXT NOT NULL
) STRICT;
CREATE INDEX proposals_by_message ON proposals (message_id, revision);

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
  token TEXT
) STRICT;
CREATE INDEX outbox_by_due ON outbox (due_at);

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
