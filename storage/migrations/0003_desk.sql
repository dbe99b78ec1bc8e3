-- 1 if the site's own border saw the requester's domain pass DMARC.
ALTER TABLE messages ADD COLUMN verified INTEGER NOT NULL DEFAULT 0;
-- For a person: why it was closed, or has come back.
ALTER TABLE messages ADD COLUMN notice TEXT NOT NULL DEFAULT '';
-- A mail that the same customer sent after this one's draft was due.
ALTER TABLE messages ADD COLUMN newer_id TEXT NOT NULL DEFAULT '';
-- Derived like `state`, so that a page of the queue is a short walk along an index.
ALTER TABLE messages ADD COLUMN open INTEGER NOT NULL DEFAULT 1;
ALTER TABLE messages ADD COLUMN rank INTEGER NOT NULL DEFAULT 1;  -- 0 if urgent and open
ALTER TABLE messages ADD COLUMN category TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN verdict TEXT NOT NULL DEFAULT 'unchecked';
UPDATE messages SET
  open = state NOT IN ('done', 'rejected', 'closed'),
  verdict = coalesce((SELECT verdict FROM reports WHERE message_id = id), 'unchecked'),
  category = coalesce((SELECT category FROM corrections WHERE message_id = id),
                      (SELECT triage ->> 'category' FROM triages WHERE message_id = id), '');
UPDATE messages SET rank = 0
  WHERE open = 1 AND id IN (SELECT message_id FROM triages WHERE triage ->> 'urgency' = 'high');
CREATE INDEX messages_in_queue ON messages (open, rank, seq, mailbox, state, category, verdict);
CREATE INDEX messages_by_header_id ON messages (header_id);
CREATE INDEX messages_not_stale ON messages (correspondent, mailbox) WHERE open = 1 AND newer_id = '';

-- Its rowid is a message's seq.
CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO search (rowid, words)
  SELECT seq, substr(subject || ' ' || from_name || ' ' || from_address || ' ' || requester || ' ' ||
      coalesce((SELECT group_concat(atom, ' ') FROM json_tree(report)
                WHERE key IN ('text', 'filename')), ''), 1, 131072)
  FROM messages LEFT JOIN reports ON message_id = id;

-- What an action needs before it may run, as it was declared when it was proposed.
ALTER TABLE proposals ADD COLUMN approvals_needed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE proposals ADD COLUMN needs_verified INTEGER NOT NULL DEFAULT 0;
ALTER TABLE proposals ADD COLUMN once_key TEXT NOT NULL DEFAULT '';
ALTER TABLE proposals ADD COLUMN destination TEXT NOT NULL DEFAULT '';
CREATE INDEX proposals_by_once_key ON proposals (once_key) WHERE once_key <> '';
CREATE INDEX proposals_running ON proposals (recipient) WHERE state = 'executing';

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

-- So that a log which was cut short does not pass for a whole one.
INSERT INTO counters (name, value) SELECT 'audit', coalesce(max(seq), 0) FROM audit;

-- How far each recurring chore has got.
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
INSERT INTO mentions (message_id, kind, value, sender, domain)
  SELECT id, 'invoice', replace(replace(replace(lower(number), ' ', ''), '-', ''), '/', ''),
         address, substr(address, instr(address, '@') + 1)
  FROM (SELECT id, triage ->> '$.fields.invoice' AS number,
               lower(coalesce(nullif(requester, ''), from_address)) AS address
        FROM messages JOIN triages ON message_id = id)
  WHERE number <> '';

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
