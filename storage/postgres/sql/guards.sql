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
  IF new.state <> 'pending' OR new.kind NOT IN ('reply', 'action') OR NOT EXISTS (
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

CREATE FUNCTION guard_state() RETURNS trigger
LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  IF new.state NOT IN ('void', 'rejected') THEN
    IF NOT (may_approve() OR may_dispatch() AND old.state IN ('approved', 'executing')) THEN
      PERFORM refuse('approve or dispatch');
    END IF;
  -- Or a refund could be made twice.
  ELSIF old.state = 'executing' OR old.kind = 'action' AND old.state IN ('done', 'unknown') THEN
    IF NOT may_approve() THEN PERFORM refuse('withdraw what may have happened'); END IF;
  END IF;
  RETURN new;
END $$;
CREATE TRIGGER guard_state BEFORE UPDATE OF state ON proposals
  FOR EACH ROW EXECUTE FUNCTION guard_state();

-- The reply may announce the action, and would no longer wait for it.
CREATE FUNCTION guard_lone_reply() RETURNS trigger
LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  IF NOT may_approve() AND EXISTS (
      SELECT FROM proposals WHERE message_id = new.message_id AND revision = new.revision
        AND alternative = new.alternative AND kind <> 'action' AND state IN ('pending', 'approved', 'failed')) THEN
    PERFORM refuse('withdraw an action and leave its reply');
  END IF;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER guard_lone_reply AFTER UPDATE OF state ON proposals INITIALLY DEFERRED
  FOR EACH ROW WHEN (new.kind = 'action' AND new.state = 'void') EXECUTE FUNCTION guard_lone_reply();

CREATE FUNCTION guard_outbox() RETURNS trigger
LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  IF NOT may_dispatch() AND num_nonnulls(new.due_at, new.token, old.token) > 0 THEN
    PERFORM refuse('dispatch');
  END IF;
  RETURN new;
END $$;
CREATE TRIGGER guard_outbox BEFORE UPDATE ON outbox FOR EACH ROW EXECUTE FUNCTION guard_outbox();

-- Or it could have mail erased before its time.
CREATE FUNCTION guard_retention() RETURNS trigger
LANGUAGE plpgsql SET search_path = mailcell_queue, pg_temp AS $$
BEGIN
  IF new.finished_at < date_part('epoch', now()) * 1000 - 1000
      AND new.finished_at <> 0 AND NOT may_approve() THEN
    PERFORM refuse('date a message back');
  END IF;
  RETURN new;
END $$;
CREATE TRIGGER guard_retention BEFORE UPDATE OF finished_at ON messages
  FOR EACH ROW WHEN (new.finished_at <> old.finished_at) EXECUTE FUNCTION guard_retention();
