-- What SQLite has built in, or needs no help with because it has one writer.

CREATE FUNCTION instr(text, text) RETURNS int IMMUTABLE LANGUAGE sql RETURN strpos($1, $2);

-- The messages that have each line of `wanted`: its words in a row, the last as the start of one.
CREATE FUNCTION search_for(wanted text) RETURNS SETOF bigint STABLE ROWS 20 LANGUAGE plpgsql AS $$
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
      OR event IN ('approved', 'approved_by_one', 'rejected', 'edited', 'picked', 'confirmed', 'retried') THEN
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

-- Keeps spool_use. It runs at the commit and begins with the row for all, so that writers take its
-- locks briefly and in one order.
CREATE FUNCTION count_job() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = mailcell_queue, pg_temp AS $$
DECLARE
  job jobs := coalesce(new, old);
  step bigint := CASE WHEN tg_op = 'INSERT' THEN 1 ELSE -1 END;
  own bigint;
  least_left bigint;
BEGIN
  WITH counted AS (
    INSERT INTO spool_use AS use (holder, messages, bytes)
      SELECT holder, step, step * job.bytes
      FROM (VALUES (''), (job.sender), (nullif(job.client, ''))) AS holders (holder)
      WHERE holder IS NOT NULL
    ON CONFLICT (holder) DO UPDATE SET messages = use.messages + step, bytes = use.bytes + excluded.bytes
    RETURNING holder, messages)
  SELECT min(messages) FILTER (WHERE holder = job.sender), min(messages) INTO own, least_left FROM counted;
  INSERT INTO spool_use AS use VALUES (job.domain, step, step * job.bytes, 1)
    ON CONFLICT (holder) DO UPDATE SET messages = use.messages + step, bytes = use.bytes + excluded.bytes,
      senders = use.senders + CASE WHEN own = greatest(step, 0) THEN step ELSE 0 END;
  IF least_left = 0 THEN
    DELETE FROM spool_use WHERE holder IN ('', job.domain, job.sender, job.client) AND messages = 0;
  END IF;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER job_enters_spool AFTER INSERT ON jobs INITIALLY DEFERRED
  FOR EACH ROW WHEN (new.domain <> '') EXECUTE FUNCTION count_job();
CREATE CONSTRAINT TRIGGER job_leaves_spool AFTER DELETE ON jobs INITIALLY DEFERRED
  FOR EACH ROW WHEN (old.domain <> '') EXECUTE FUNCTION count_job();
