-- What SQLite has built in, or needs no help with because it has one writer.

CREATE FUNCTION instr(text, text) RETURNS int IMMUTABLE LANGUAGE sql RETURN strpos($1, $2);

-- The messages that have each line of `wanted`: its words in a row, the last as the start of one.
CREATE FUNCTION search_for(wanted text) RETURNS SETOF bigint STABLE ROWS 20
LANGUAGE plpgsql SET enable_bitmapscan = on AS $$
BEGIN
  IF wanted = '' THEN RETURN; END IF;
  RETURN QUERY SELECT rowid FROM search
    WHERE array_to_tsvector(string_to_array(words, ' '))
          @@ (replace(replace(wanted, ' ', '&'), E'\n', ':*&') || ':*')::tsquery
      AND (strpos(wanted, ' ') = 0 OR NOT EXISTS (
        SELECT FROM unnest(string_to_array(wanted, E'\n')) AS phrase
        WHERE strpos(' ' || words, ' ' || phrase) = 0));
END $$;

-- One part of DigestOfParts.
CREATE FUNCTION part(text) RETURNS text IMMUTABLE LANGUAGE sql
  RETURN octet_length($1)::text || ':' || $1;

-- The one way into the audit log.
CREATE FUNCTION append_audit(message text, event text, actor text, detail text, salt text)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = mailcell_queue, pg_temp AS $$
DECLARE
  digest text := encode(sha256(convert_to(part(salt) || part(detail), 'UTF8')), 'hex');
  texts text := concat(message, event, actor, detail, salt);
  last record;
  at bigint;
BEGIN
  IF actor NOT IN ('mailcell', '(cell)')
      OR event IN ('approved', 'approved_by_one', 'rejected', 'edited', 'picked', 'confirmed', 'retried',
                   'redrafted') THEN
    -- Releasing and importing are also done on a host that only takes mail.
    IF NOT has_table_privilege(session_user, 'decisions', 'INSERT')
        AND NOT (event IN ('imported', 'released', 'discarded', 'hold_lost')
                 AND has_table_privilege(session_user, 'mail', 'INSERT')) THEN
      PERFORM refuse('act as a person');
    END IF;
  ELSIF event IN ('sending', 'sent', 'acting', 'action_done') THEN
    IF NOT has_column_privilege(session_user, 'outbox', 'attempts', 'UPDATE') THEN
      PERFORM refuse('dispatch');
    END IF;
  -- A reviewer is not told of what colleagues did before one of these.
  ELSIF event IN ('triaged', 'proposed', 'reopened', 'bounced') THEN
    IF NOT has_table_privilege(session_user, 'decisions', 'INSERT') AND NOT (CASE event
        WHEN 'triaged' THEN just_triaged(message)
        WHEN 'proposed' THEN EXISTS (SELECT FROM jobs WHERE id = message AND due_at IS NOT NULL)
        ELSE just_bounced(message) END) THEN
      PERFORM refuse('log what has not happened');
    END IF;
  END IF;
  -- A reader would take these for escapes, and so see other bytes than were hashed.
  IF octet_length(texts) > length(texts) THEN
    IF texts ~ E'[\\uFDD0-\\uFDEF]' THEN PERFORM refuse('log a noncharacter'); END IF;
  END IF;
  -- The counter's row would do as the lock on the chain's head, but to wait for a row costs more.
  PERFORM pg_advisory_xact_lock(hashtextextended('mailcell audit', 0));
  UPDATE counters SET value = value + 1 WHERE name = 'audit';
  SELECT a.seq, a.hash INTO last FROM audit a ORDER BY a.seq DESC LIMIT 1;
  -- An older snapshot would not have passed the update.
  last.seq := coalesce(last.seq, 0) + 1;
  at := date_part('epoch', clock_timestamp()) * 1000;
  INSERT INTO audit VALUES (last.seq, at, message, event, actor, detail, salt, digest, encode(sha256(
    convert_to(part(coalesce(last.hash, '')) || part(last.seq::text) || part(at::text)
               || part(message) || part(event) || part(actor) || part(digest), 'UTF8')), 'hex'));
END $$;

-- The planner's statistics have samples of each column, which any login can read in pg_stats.
CREATE FUNCTION renew_statistics() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = mailcell_queue, pg_temp AS $$
DECLARE
  one regclass;
BEGIN
  FOR one IN SELECT oid FROM pg_class
    WHERE relnamespace = 'mailcell_queue'::regnamespace AND relkind = 'r' ORDER BY oid
  LOOP
    -- To wait would cancel a running autovacuum, which may then never finish.
    EXECUTE format('ANALYZE (SKIP_LOCKED) %s', one);
  END LOOP;
END $$;

-- These keep spool_use. They run at the commit, under the lock that most writers hold by then anyway.
CREATE FUNCTION job_enters_spool() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = mailcell_queue, pg_temp AS $$
DECLARE
  newcomer bigint;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('mailcell audit', 0));
  newcomer := (NOT EXISTS (SELECT FROM spool_use WHERE holder = new.sender))::int;
  INSERT INTO spool_use AS use (holder, messages, bytes, senders)
    SELECT holder, 1, new.bytes, senders
    FROM (VALUES ('', 0), (new.domain, newcomer), (new.sender, 0), (nullif(new.client, ''), 0))
      AS holders (holder, senders)
    WHERE holder IS NOT NULL
  ON CONFLICT (holder) DO UPDATE SET messages = use.messages + 1, bytes = use.bytes + excluded.bytes,
    senders = use.senders + excluded.senders;
  RETURN NULL;
END $$;
CREATE FUNCTION job_leaves_spool() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = mailcell_queue, pg_temp AS $$
DECLARE
  holders text[] := ARRAY['', old.domain, old.sender, old.client];
  emptied text;
  gone bigint := 0;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('mailcell audit', 0));
  FOR emptied IN DELETE FROM spool_use WHERE holder = ANY (holders) AND messages = 1 RETURNING holder LOOP
    IF emptied = old.sender THEN gone := 1; END IF;
  END LOOP;
  UPDATE spool_use SET messages = messages - 1, bytes = bytes - old.bytes,
      senders = senders - CASE WHEN holder = old.domain THEN gone ELSE 0 END
    WHERE holder = ANY (holders);
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER job_enters_spool AFTER INSERT ON jobs INITIALLY DEFERRED
  FOR EACH ROW WHEN (new.domain <> '') EXECUTE FUNCTION job_enters_spool();
CREATE CONSTRAINT TRIGGER job_leaves_spool AFTER DELETE ON jobs INITIALLY DEFERRED
  FOR EACH ROW WHEN (old.domain <> '') EXECUTE FUNCTION job_leaves_spool();
