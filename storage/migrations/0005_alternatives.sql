-- Above 1 for a resolution that waits beside the first. Such a proposal is never approved: picking
-- it proposes it anew, under a new revision.
ALTER TABLE proposals ADD COLUMN alternative INTEGER NOT NULL DEFAULT 1;
