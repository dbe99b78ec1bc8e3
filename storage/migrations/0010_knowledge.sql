-- What people have promoted from replies. It outlasts its message, so nothing refers to that.
CREATE TABLE knowledge (
  id TEXT NOT NULL PRIMARY KEY,
  mailbox TEXT NOT NULL,
  heading TEXT NOT NULL,
  text TEXT NOT NULL,
  promoted_by TEXT NOT NULL,
  promoted_at INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  -- Salted digests of that message's customer, one a line, by which a purge finds the entry.
  customer TEXT NOT NULL
) STRICT;
CREATE INDEX knowledge_by_mailbox ON knowledge (mailbox, promoted_at);

-- Of a reply that drew on something which drafts may no longer use: what that was, and those of its
-- sentences that the reply has, one a line. WithdrawPastAnswers finishes this step.
ALTER TABLE proposals ADD COLUMN withdrawn_source TEXT NOT NULL DEFAULT '';
ALTER TABLE proposals ADD COLUMN withdrawn_sentences TEXT NOT NULL DEFAULT '';
