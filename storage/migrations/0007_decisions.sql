-- 1 if the host had to guess the charset of the subject or the name. Earlier rows do not say.
ALTER TABLE messages ADD COLUMN guessed INTEGER NOT NULL DEFAULT 1;
-- The cell's reading of what the host could not read.
ALTER TABLE messages ADD COLUMN cell_subject TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN cell_name TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN cell_address TEXT NOT NULL DEFAULT '';
-- Schema 6 put that in the place of the host's own. Of an address, the report still tells.
UPDATE messages SET cell_subject = subject, cell_name = from_name, cell_address = from_address,
    subject = '', from_name = '', from_address = ''
  WHERE '' IN (header_id, requester) AND from_address <> '' AND EXISTS (
    SELECT 1 FROM reports WHERE message_id = id
      AND replace(report, '"from_address":"' || from_address || '"', '') <> report);
UPDATE mentions SET sender = '', domain = ''
  WHERE message_id IN (SELECT id FROM messages WHERE cell_address <> '' AND requester = '');

ALTER TABLE proposals ADD COLUMN author_kind TEXT NOT NULL DEFAULT 'builtin';
UPDATE proposals
  SET author_kind = CASE WHEN author LIKE 'the language model%' THEN 'language_model' ELSE 'person' END
  WHERE author NOT LIKE 'the built-in model%';
DROP INDEX replies_worth_quoting;
CREATE INDEX replies_worth_quoting ON proposals (created_at)
  WHERE kind = 'reply' AND state = 'done' AND author_kind <> 'builtin';
-- Of an action: the sentences of the draft that announce it, one a line, and the draft without it.
ALTER TABLE proposals ADD COLUMN announcement TEXT NOT NULL DEFAULT '';
ALTER TABLE proposals ADD COLUMN draft_without TEXT NOT NULL DEFAULT '';
-- Schema 6 forgot at the next edit that an action was rejected or had failed.
UPDATE proposals SET state = 'rejected' WHERE kind = 'action' AND state = 'void'
  AND EXISTS (SELECT 1 FROM messages m WHERE m.id = message_id AND m.open = 1 AND m.revision > proposals.revision)
  AND (outcome <> '' OR id IN (SELECT proposal_id FROM decisions WHERE decision = 'reject'))
  AND call NOT IN (SELECT call FROM proposals p WHERE p.message_id = proposals.message_id AND p.state <> 'void');

-- The login or the account in lower case, and where they decided. `actor` is only for showing.
ALTER TABLE decisions ADD COLUMN person TEXT NOT NULL DEFAULT '';
ALTER TABLE decisions ADD COLUMN channel TEXT NOT NULL DEFAULT 'terminal';
-- The inner rtrim leaves all up to the last bracket, in either engine.
UPDATE decisions SET channel = CASE WHEN actor LIKE '% (web)' THEN 'web' ELSE 'terminal' END,
  person = lower(CASE WHEN actor LIKE '% (%)'
    THEN rtrim(rtrim(actor, replace(actor, '(', '')), ' (') ELSE actor END);
-- 1 for an approval that no longer counts.
ALTER TABLE decisions ADD COLUMN lapsed INTEGER NOT NULL DEFAULT 0;

-- Its owner's Unix login, in lower case.
ALTER TABLE accounts ADD COLUMN login TEXT NOT NULL DEFAULT '';
UPDATE accounts SET login = name;
