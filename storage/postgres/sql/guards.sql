-- The limits on a login that grants cannot express (G6, G8). Each function names its search path,
-- or a temporary table could stand in for ours.

CREATE FUNCTION refuse(what text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE insufficient_privilege USING MESSAGE = 'permission denied to ' || what;
END $$;

-- With its time, since a restored dump meets the same numbers again.
CREATE FUNCTION this_transaction() RETURNS text LANGUAGE sql
  RETURN pg_current_xact_id()::text || ' ' || extract(epoch FROM now())::text;

CREATE FUNCTION may_approve() RETURNS boolean STABLE LANGUAGE sql
  RETURN has_table_privilege('decisions'::regclass, 'INSERT');
CREATE FUNCTION may_dispatch() RETURNS boolean STABLE LANGUAGE sql
  RETURN has_column_privilege('outbox'::regclass, 'attempts', 'UPDATE');

-- A revision is whole when the transaction that began it ends, and its number is never used again.
-- So what a person approves is what they have read.
CREATE FUNCTION guard_revision() RETURNS trigger
LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  IF new.revision <> old.revision + 1 THEN PERFORM refuse('begin any but the next revision'); END IF;
  new.revised_in := this_transaction();
  RETURN new;
END $$;
CREATE TRIGGER guard_revision BEFORE UPDATE OF revision ON messages
  FOR EACH ROW EXECUTE FUNCTION guard_revision();

CREATE FUNCTION guard_new_proposal() RETURNS trigger
LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  IF new.state <> 'pending' OR NOT EXISTS (
      SELECT FROM messages WHERE id = new.message_id AND revision = new.revision
        AND revised_in = this_transaction() AND requester = new.recipient AND reply_from = new.sender) THEN
    PERFORM refuse('propose other than for approval, to the requester, in a new revision');
  END IF;
  RETURN new;
END $$;
CREATE TRIGGER guard_new_proposal BEFORE INSERT ON proposals
  FOR EACH ROW EXECUTE FUNCTION guard_new_proposal();

-- A bounce makes a triage host propose a reply again, with the files that a person gave it.
CREATE FUNCTION guard_new_file() RETURNS trigger
LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  IF NOT EXISTS (
      SELECT FROM proposals p JOIN messages m ON m.id = p.message_id AND m.revision = p.revision
      WHERE p.id = new.proposal_id AND m.revised_in = this_transaction() AND (may_approve() OR EXISTS (
        SELECT FROM reply_files f JOIN proposals earlier ON earlier.id = f.proposal_id
        WHERE f.digest = new.digest AND earlier.message_id = m.id))) THEN
    PERFORM refuse('attach this file');
  END IF;
  RETURN new;
END $$;
CREATE TRIGGER guard_new_file BEFORE INSERT ON reply_files
  FOR EACH ROW EXECUTE FUNCTION guard_new_file();

CREATE FUNCTION guard() RETURNS trigger LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  PERFORM refuse(tg_argv[0]);
END $$;

-- The others may only withdraw, and not what has happened: a refund could then be made twice.
CREATE TRIGGER guard_state BEFORE UPDATE OF state ON proposals FOR EACH ROW
  WHEN (NOT may_dispatch() AND (new.state NOT IN ('void', 'rejected') OR old.state = 'executing'
                                OR old.kind = 'action' AND old.state IN ('done', 'unknown')))
  EXECUTE FUNCTION guard('do more to a proposal than withdraw it');
CREATE TRIGGER guard_approval BEFORE UPDATE OF state ON proposals FOR EACH ROW
  WHEN (new.state NOT IN ('void', 'rejected') AND old.state NOT IN ('approved', 'executing')
        AND NOT may_approve())
  EXECUTE FUNCTION guard('approve');
CREATE TRIGGER guard_outbox BEFORE UPDATE ON outbox FOR EACH ROW
  WHEN (NOT may_dispatch() AND (new.due_at IS NOT NULL OR new.token IS NOT NULL OR old.token IS NOT NULL))
  EXECUTE FUNCTION guard('dispatch');

-- Or it could have mail erased before its time.
CREATE TRIGGER guard_retention BEFORE UPDATE OF finished_at ON messages FOR EACH ROW
  WHEN (new.finished_at NOT IN (0, old.finished_at)
        AND new.finished_at < date_part('epoch', now()) * 1000 - 1000 AND NOT may_approve())
  EXECUTE FUNCTION guard('date a message back');

-- append_audit runs as the owner, to whom this does not apply.
ALTER TABLE counters ENABLE ROW LEVEL SECURITY;
CREATE POLICY all_are_seen ON counters FOR SELECT USING (true);
CREATE POLICY all_but_the_audit ON counters FOR UPDATE USING (name <> 'audit');
