--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: mailcell_queue; Type: SCHEMA; Schema: -; Owner: mailcell_owner
--

CREATE SCHEMA mailcell_queue;


ALTER SCHEMA mailcell_queue OWNER TO mailcell_owner;

--
-- Name: append_audit(text, text, text, text, text); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.append_audit(message text, event text, actor text, detail text, salt text) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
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


ALTER FUNCTION mailcell_queue.append_audit(message text, event text, actor text, detail text, salt text) OWNER TO mailcell_owner;

--
-- Name: guard_lone_reply(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.guard_lone_reply() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
BEGIN
  IF NOT may_approve() AND EXISTS (
      SELECT FROM proposals WHERE message_id = new.message_id AND revision = new.revision
        AND alternative = new.alternative AND kind <> 'action' AND state IN ('pending', 'approved', 'failed')) THEN
    PERFORM refuse('withdraw an action and leave its reply');
  END IF;
  RETURN NULL;
END $$;


ALTER FUNCTION mailcell_queue.guard_lone_reply() OWNER TO mailcell_owner;

--
-- Name: guard_new_file(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.guard_new_file() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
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


ALTER FUNCTION mailcell_queue.guard_new_file() OWNER TO mailcell_owner;

--
-- Name: guard_new_proposal(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.guard_new_proposal() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
BEGIN
  IF new.state <> 'pending' OR new.kind NOT IN ('reply', 'action') OR NOT EXISTS (
      SELECT FROM messages WHERE id = new.message_id AND revision = new.revision
        AND revised_in = this_transaction() AND requester = new.recipient AND reply_from = new.sender) THEN
    PERFORM refuse('propose other than for approval, to the requester, in a new revision');
  END IF;
  RETURN new;
END $$;


ALTER FUNCTION mailcell_queue.guard_new_proposal() OWNER TO mailcell_owner;

--
-- Name: guard_outbox(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.guard_outbox() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
BEGIN
  IF NOT may_dispatch() AND num_nonnulls(new.due_at, new.token, old.token) > 0 THEN
    PERFORM refuse('dispatch');
  END IF;
  RETURN new;
END $$;


ALTER FUNCTION mailcell_queue.guard_outbox() OWNER TO mailcell_owner;

--
-- Name: guard_retention(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.guard_retention() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
BEGIN
  IF new.finished_at < date_part('epoch', now()) * 1000 - 1000
      AND new.finished_at <> 0 AND NOT may_approve() THEN
    PERFORM refuse('date a message back');
  END IF;
  RETURN new;
END $$;


ALTER FUNCTION mailcell_queue.guard_retention() OWNER TO mailcell_owner;

--
-- Name: guard_revision(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.guard_revision() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
BEGIN
  IF new.revision <> old.revision + 1 THEN PERFORM refuse('begin any but the next revision'); END IF;
  new.revised_in := this_transaction();
  RETURN new;
END $$;


ALTER FUNCTION mailcell_queue.guard_revision() OWNER TO mailcell_owner;

--
-- Name: guard_state(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.guard_state() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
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


ALTER FUNCTION mailcell_queue.guard_state() OWNER TO mailcell_owner;

--
-- Name: instr(text, text); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.instr(text, text) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN strpos($1, $2);


ALTER FUNCTION mailcell_queue.instr(text, text) OWNER TO mailcell_owner;

--
-- Name: job_enters_spool(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.job_enters_spool() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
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


ALTER FUNCTION mailcell_queue.job_enters_spool() OWNER TO mailcell_owner;

--
-- Name: job_leaves_spool(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.job_leaves_spool() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'mailcell_queue', 'pg_temp'
    AS $$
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


ALTER FUNCTION mailcell_queue.job_leaves_spool() OWNER TO mailcell_owner;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: decisions; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.decisions (
    seq bigint NOT NULL,
    message_id text NOT NULL COLLATE pg_catalog."C",
    proposal_id text COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    decision text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    decided_at bigint NOT NULL
);


ALTER TABLE mailcell_queue.decisions OWNER TO mailcell_owner;

--
-- Name: may_approve(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.may_approve() RETURNS boolean
    LANGUAGE sql STABLE
    RETURN has_table_privilege(('mailcell_queue.decisions'::regclass)::oid, 'INSERT'::text);


ALTER FUNCTION mailcell_queue.may_approve() OWNER TO mailcell_owner;

--
-- Name: outbox; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.outbox (
    id text NOT NULL COLLATE pg_catalog."C",
    header_id text NOT NULL COLLATE pg_catalog."C",
    attempts bigint DEFAULT 0 NOT NULL,
    due_at bigint,
    token text COLLATE pg_catalog."C",
    priority bigint DEFAULT 1 NOT NULL,
    turn bigint DEFAULT 0 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000', vacuum_index_cleanup='on');


ALTER TABLE mailcell_queue.outbox OWNER TO mailcell_owner;

--
-- Name: may_dispatch(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.may_dispatch() RETURNS boolean
    LANGUAGE sql STABLE
    RETURN has_column_privilege(('mailcell_queue.outbox'::regclass)::oid, 'attempts'::text, 'UPDATE'::text);


ALTER FUNCTION mailcell_queue.may_dispatch() OWNER TO mailcell_owner;

--
-- Name: part(text); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.part(text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN (((octet_length($1))::text || ':'::text) || $1);


ALTER FUNCTION mailcell_queue.part(text) OWNER TO mailcell_owner;

--
-- Name: refuse(text); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.refuse(what text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE insufficient_privilege USING MESSAGE = 'permission denied to ' || what;
END $$;


ALTER FUNCTION mailcell_queue.refuse(what text) OWNER TO mailcell_owner;

--
-- Name: search_for(text); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.search_for(wanted text) RETURNS SETOF bigint
    LANGUAGE plpgsql STABLE ROWS 20
    SET enable_bitmapscan TO 'on'
    AS $$
BEGIN
  IF wanted = '' THEN RETURN; END IF;
  RETURN QUERY SELECT rowid FROM search
    WHERE array_to_tsvector(string_to_array(words, ' '))
          @@ (replace(replace(wanted, ' ', '&'), E'\n', ':*&') || ':*')::tsquery
      AND (strpos(wanted, ' ') = 0 OR NOT EXISTS (
        SELECT FROM unnest(string_to_array(wanted, E'\n')) AS phrase
        WHERE strpos(' ' || words, ' ' || phrase) = 0));
END $$;


ALTER FUNCTION mailcell_queue.search_for(wanted text) OWNER TO mailcell_owner;

--
-- Name: this_transaction(); Type: FUNCTION; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE FUNCTION mailcell_queue.this_transaction() RETURNS text
    LANGUAGE sql
    RETURN (((pg_current_xact_id())::text || ' '::text) || (EXTRACT(epoch FROM now()))::text);


ALTER FUNCTION mailcell_queue.this_transaction() OWNER TO mailcell_owner;

--
-- Name: accounts; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.accounts (
    name text NOT NULL COLLATE pg_catalog."C",
    password_hash text NOT NULL COLLATE pg_catalog."C",
    mailboxes text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL
);


ALTER TABLE mailcell_queue.accounts OWNER TO mailcell_owner;

--
-- Name: audit; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.audit (
    seq bigint NOT NULL,
    at bigint NOT NULL,
    message_id text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    detail text COLLATE pg_catalog."C",
    salt text COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.audit OWNER TO mailcell_owner;

--
-- Name: bookmarks; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.bookmarks (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.bookmarks OWNER TO mailcell_owner;

--
-- Name: corrections; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.corrections (
    message_id text NOT NULL COLLATE pg_catalog."C",
    category text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    corrected_at bigint NOT NULL
);


ALTER TABLE mailcell_queue.corrections OWNER TO mailcell_owner;

--
-- Name: counters; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.counters (
    name text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL
);


ALTER TABLE mailcell_queue.counters OWNER TO mailcell_owner;

--
-- Name: decisions_seq_seq; Type: SEQUENCE; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE mailcell_queue.decisions ALTER COLUMN seq ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME mailcell_queue.decisions_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: erased_effects; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.erased_effects (
    digest text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.erased_effects OWNER TO mailcell_owner;

--
-- Name: erased_messages; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.erased_messages (
    id text NOT NULL COLLATE pg_catalog."C",
    mailbox text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.erased_messages OWNER TO mailcell_owner;

--
-- Name: excerpts; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.excerpts (
    message_id text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.excerpts OWNER TO mailcell_owner;

--
-- Name: files; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.files (
    digest text NOT NULL COLLATE pg_catalog."C",
    content bytea NOT NULL
);


ALTER TABLE mailcell_queue.files OWNER TO mailcell_owner;

--
-- Name: gates; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.gates (
    seq bigint NOT NULL,
    visit text NOT NULL COLLATE pg_catalog."C",
    message_id text NOT NULL COLLATE pg_catalog."C",
    queue_id text NOT NULL COLLATE pg_catalog."C",
    arrived_at bigint NOT NULL,
    refuses text NOT NULL COLLATE pg_catalog."C",
    action text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    verdict text DEFAULT 'unchecked'::text NOT NULL COLLATE pg_catalog."C",
    late bigint DEFAULT 0 NOT NULL,
    hold text DEFAULT 'none'::text NOT NULL COLLATE pg_catalog."C",
    host text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.gates OWNER TO mailcell_owner;

--
-- Name: gates_seq_seq; Type: SEQUENCE; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE mailcell_queue.gates ALTER COLUMN seq ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME mailcell_queue.gates_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: jobs; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.jobs (
    id text NOT NULL COLLATE pg_catalog."C",
    attempts bigint DEFAULT 0 NOT NULL,
    due_at bigint,
    token text COLLATE pg_catalog."C",
    priority bigint DEFAULT 1 NOT NULL,
    kind text DEFAULT 'triage'::text NOT NULL COLLATE pg_catalog."C",
    hint text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    turn bigint DEFAULT 0 NOT NULL,
    queued_at bigint DEFAULT 0 NOT NULL,
    sender text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    domain text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    client text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    bytes bigint DEFAULT 0 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000', vacuum_index_cleanup='on', vacuum_truncate=off);


ALTER TABLE mailcell_queue.jobs OWNER TO mailcell_owner;

--
-- Name: mail; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.mail (
    digest text NOT NULL COLLATE pg_catalog."C",
    raw bytea NOT NULL
);


ALTER TABLE mailcell_queue.mail OWNER TO mailcell_owner;

--
-- Name: mentions; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.mentions (
    message_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C",
    domain text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.mentions OWNER TO mailcell_owner;

--
-- Name: messages; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.messages (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    mailbox text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    mail_digest text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    received_at bigint NOT NULL,
    sender text NOT NULL COLLATE pg_catalog."C",
    recipients text NOT NULL COLLATE pg_catalog."C",
    client_address text NOT NULL COLLATE pg_catalog."C",
    helo text NOT NULL COLLATE pg_catalog."C",
    tls_version text NOT NULL COLLATE pg_catalog."C",
    authenticated_as text NOT NULL COLLATE pg_catalog."C",
    queue_id text NOT NULL COLLATE pg_catalog."C",
    from_name text NOT NULL COLLATE pg_catalog."C",
    from_address text NOT NULL COLLATE pg_catalog."C",
    reply_to text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    header_id text NOT NULL COLLATE pg_catalog."C",
    ancestors text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    requester text NOT NULL COLLATE pg_catalog."C",
    reply_from text NOT NULL COLLATE pg_catalog."C",
    revision bigint DEFAULT 0 NOT NULL,
    problem text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    state text DEFAULT 'spooled'::text NOT NULL COLLATE pg_catalog."C",
    correspondent text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    ours bigint DEFAULT 0 NOT NULL,
    flagged_as_spam bigint DEFAULT 0 NOT NULL,
    resolution text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    written_at bigint DEFAULT 0 NOT NULL,
    verified bigint DEFAULT 0 NOT NULL,
    notice text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    newer_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    open bigint DEFAULT 1 NOT NULL,
    rank bigint DEFAULT 1 NOT NULL,
    category text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    verdict text DEFAULT 'unchecked'::text NOT NULL COLLATE pg_catalog."C",
    admitted bigint DEFAULT 1 NOT NULL,
    finished_at bigint DEFAULT 0 NOT NULL,
    revised_in text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70');


ALTER TABLE mailcell_queue.messages OWNER TO mailcell_owner;

--
-- Name: messages_seq_seq; Type: SEQUENCE; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE mailcell_queue.messages ALTER COLUMN seq ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME mailcell_queue.messages_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: model_usage; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.model_usage (
    day bigint NOT NULL,
    tokens bigint NOT NULL
);


ALTER TABLE mailcell_queue.model_usage OWNER TO mailcell_owner;

--
-- Name: previews; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.previews (
    message_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    place text NOT NULL COLLATE pg_catalog."C",
    page bigint NOT NULL,
    width bigint NOT NULL,
    height bigint NOT NULL,
    png bytea NOT NULL
);
ALTER TABLE ONLY mailcell_queue.previews ALTER COLUMN png SET STORAGE EXTERNAL;


ALTER TABLE mailcell_queue.previews OWNER TO mailcell_owner;

--
-- Name: proposals; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.proposals (
    id text NOT NULL COLLATE pg_catalog."C",
    message_id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C",
    recipient text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    call text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    "position" bigint DEFAULT 0 NOT NULL,
    outcome text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    approvals_needed bigint DEFAULT 1 NOT NULL,
    needs_verified bigint DEFAULT 0 NOT NULL,
    once_key text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    destination text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    alternative bigint DEFAULT 1 NOT NULL
);


ALTER TABLE mailcell_queue.proposals OWNER TO mailcell_owner;

--
-- Name: reply_files; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.reply_files (
    proposal_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.reply_files OWNER TO mailcell_owner;

--
-- Name: reports; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.reports (
    message_id text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    cell text NOT NULL COLLATE pg_catalog."C",
    report text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.reports OWNER TO mailcell_owner;

--
-- Name: roles; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.roles (
    host text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    pid bigint NOT NULL,
    seen_at bigint NOT NULL,
    figures text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.roles OWNER TO mailcell_owner;

--
-- Name: schema_version; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.schema_version (
    version bigint NOT NULL
);


ALTER TABLE mailcell_queue.schema_version OWNER TO mailcell_owner;

--
-- Name: search; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.search (
    rowid bigint NOT NULL,
    words text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.search OWNER TO mailcell_owner;

--
-- Name: sessions; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.sessions (
    digest text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    expires_at bigint NOT NULL
);


ALTER TABLE mailcell_queue.sessions OWNER TO mailcell_owner;

--
-- Name: spool_use; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.spool_use (
    holder text NOT NULL COLLATE pg_catalog."C",
    messages bigint NOT NULL,
    bytes bigint NOT NULL,
    senders bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='50');


ALTER TABLE mailcell_queue.spool_use OWNER TO mailcell_owner;

--
-- Name: syncs; Type: SEQUENCE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE SEQUENCE mailcell_queue.syncs
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE mailcell_queue.syncs OWNER TO mailcell_owner;

--
-- Name: tallies; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.tallies (
    name text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL
);


ALTER TABLE mailcell_queue.tallies OWNER TO mailcell_owner;

--
-- Name: timings; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.timings (
    seq bigint NOT NULL,
    at bigint NOT NULL,
    stage text NOT NULL COLLATE pg_catalog."C",
    ms bigint NOT NULL
);


ALTER TABLE mailcell_queue.timings OWNER TO mailcell_owner;

--
-- Name: timings_seq_seq; Type: SEQUENCE; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE mailcell_queue.timings ALTER COLUMN seq ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME mailcell_queue.timings_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: triages; Type: TABLE; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TABLE mailcell_queue.triages (
    message_id text NOT NULL COLLATE pg_catalog."C",
    cell text NOT NULL COLLATE pg_catalog."C",
    triage text NOT NULL COLLATE pg_catalog."C",
    author text DEFAULT 'the built-in model'::text NOT NULL COLLATE pg_catalog."C",
    evidence text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE mailcell_queue.triages OWNER TO mailcell_owner;

--
-- Data for Name: accounts; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.accounts (name, password_hash, mailboxes, created_at) FROM stdin;
ann.reed	$argon2id$v=19$m=65536,t=3,p=1$MOlTlLTCX6GZXmocfBzRyw$6mZ5C4VQFUD95fNo0R7ufxV599eikJCWOcMODfwMt9c		1798699952436
bob.hale	$argon2id$v=19$m=65536,t=3,p=1$FEHynxVqYdRIHokGye/NGw$uLfg2FaM/uRg5m2W/xikIwM8loN5lZAHTTFBj+ehLos	support@shop.example.com\ninvoices@shop.example.com	1798699952868
cy	$argon2id$v=19$m=65536,t=3,p=1$iEEBQjmEc7mq6DvnQI5p/g$62CwIE9OlqSzM2rA2pSsgQojUeTAdTxOUVnJuMv6CZI	invoices@shop.example.com	1798699953067
\.


--
-- Data for Name: audit; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.audit (seq, at, message_id, event, actor, detail, salt, digest, hash) FROM stdin;
1	1798699952092	5c08990707e3fedd	spooled	mailcell	\N	\N	cf7e2df418413f33b871a2e808edaec0a51e118576adbe2be8310a71c9838e60	ea382e1220a481c2146930c69382bf8b7b7c12f8853f0e5ab7aceefd3c8972cb
2	1798699952116	5c08990707e3fedd	detonated	mailcell	\N	\N	97318393bd91175ebfd81d34619dc47699f64f1ec77c2bac1d9b9403ee7178ac	5e13a389c2b82de94064d76cd0ef4fead800bac18312d15b7ab30e49c05e43cf
3	1798699952125	5c08990707e3fedd	triaged	mailcell	\N	\N	772a175dbf4c12fe06bc1cd5a031e728c44093ac31f6edc5c247b3b63916aca3	c584defb91c7b4b10d9f4f25687622b1bf6b427c5af9c56cd49008482fc7768c
4	1798699952144	5c08990707e3fedd	closed	ann.reed (as mailcell)	\N	\N	a89b414d897f18d22e42c97ec14a914359739bc9b09d59f90d11fc90af352c39	e295a0b074c7a6f64e8c8a04a465fb43f5ec8bee7cbc51a09bfc4c7c171d25b7
5	1798699952155	5c08990707e3fedd	erased	mailcell	{"reason":"retention"}	5fe6950f43fcf9c2e29fa46ccf5e7f92	10a87ff73537175e0d55910d25528e0277faaa13906d9a5788c8ed36726685d5	7ee943ecf5093ca40f111f524b33a340e22c5919dd45befb6cfd697c12264905
6	1798699952158	1e222264e320d46f	spooled	mailcell	\N	\N	8f5dfa371e7d6dec8a326863677f8bde3da9b86f01ab4c6f6b32d00e3082834a	1730eee0997e45be0b506f5311dfb1ad9fc19741ff7a7587a91374b8a4cfcac6
7	1798699952160	1e222264e320d46f	detonated	mailcell	\N	\N	b97533378a55054455c518702315dd6ac45a5e1732de757643c60ee55769aa98	cff635b8f23ced2dd6bea13552e04109a406478fabcd3b116ea8854b8f216423
8	1798699952163	1e222264e320d46f	triaged	mailcell	\N	\N	d36c3305ec13d3b0f9ee2fbe7b7fca5243b2ec888d41a0d113c0483663fdc17a	a14c46c99271b84b59957abf2fdaf6e56dfba2d1b9df4acc1b6d971ad7fe76ba
9	1798699952176	1e222264e320d46f	approved	ann.reed (as mailcell)	\N	\N	e194196c0896fef261f8dcafead09bd1863f809b939fda922ab622ac432a31e8	146a0d110313caf4f9ce2b555dcd35e6172e447961382387f3493c9a1c125d14
10	1798699952179	1e222264e320d46f	approved	ann.reed (as mailcell)	\N	\N	bd76de36af308563cc967d8479cbbebfb832787fcfae3d36c690bb61ba9d7da5	6b464831a351cf452db191c3b2c904f5eb48d1315a97d8d10639cf5861ccaf34
11	1798699952187	1e222264e320d46f	acting	mailcell	\N	\N	4428f6fb023f9a640bab3d8c8a5fe305cb2b60bbf026c65a07786ecfacd4251a	3c565fa38db5d23d2851daacdabb90d7dd5fe33d00aa19d1dd860fb01a315992
12	1798699952191	1e222264e320d46f	action_done	mailcell	\N	\N	c776795f923d5b50a8b27558ce722c1e97717d3129bd065bd7549c82fdc43977	3891750891da9da19daa2b6de1675109332705669521b509dbe6fd0b20d81fb1
13	1798699952192	1e222264e320d46f	sending	mailcell	\N	\N	9776e467bca78b8d9c18494100731aeb5761fccf7db9fcb3142fb2205c808c30	7ececb9e8381dada7c0298d85d7c2949173310108aa18fe0c1a8ea8da27c0c58
14	1798699952194	1e222264e320d46f	sent	mailcell	\N	\N	dd6202f45c5ad95dc2162370090a3f18eec150d80147f91c90cbe1ef0d718bc7	75ac7cb8af3cc70f131e88f86afe72b60317a54972c26d0a756875d352e1fae3
15	1798699952243	1e222264e320d46f	erased	root	{"reason":"request"}	ed41b3410f6b009c8aaea9bfb5ec2ad4	0f918c2bf07cf21c79490e7646a3708383fe4e395a69b7ef3c117605d8ccc11c	725fe49d2ab5e9dfcd5568bfde7bffca8a2ff5ca19d16480fffaf9e45d49fffc
16	1798699952440		account_added	root	{"account":"ann.reed","mailboxes":"all"}	ea8c3894a1c23df7a4804ec5895e0f68	9776b254d83b7c36d617453f050849a3b6e959528aa8e408737f3a3d642e4035	b030d5d3f1650d716c88143bf1cf919104dddbd6053a2cd67c222c1395e2c5bd
17	1798699952663		password_changed	root	{"account":"ann.reed"}	e4429d67ca18f5fb679bc80275e176aa	9ca1e5110cca8145a8ad53df681dad37174930240d93e41315bbad6c11087c6a	b665ceb43388e26ec04dd5d74102e5c7d23cd4560b58abb52d34ea04420cbc79
18	1798699952872		account_added	root	{"account":"bob.hale","mailboxes":"support@shop.example.com, invoices@shop.example.com"}	94caad1382e7284f7c2ae478f12ee274	892a23e79682cb4034a9be4ecd3d186180471c8cb9c42858532edfaa489e7683	a64886844e7d399d1164b6eeb233268fd891059b10dc9f78a4239363b40175f4
19	1798699953073		account_added	root	{"account":"cy","mailboxes":"all"}	de39222407c9f9f8aac98489a5542bed	6369ee7f230bc270639c7881c8c934d5e09f57240134d981ec665630ec3b7d6f	51cf3566708ba9ca338766a754b8e7ebf1421a471a558f7da4949c6e5ea912d1
20	1798699953127		rights_changed	root	{"account":"cy","mailboxes":"invoices@shop.example.com"}	7e4d6af067fe25bfdaaaa888e758f3a1	5b6af762a8396df72e71e8feca9deea26eb175df39c5923f03b39506fbb647ea	ce672fba10ca37b91d47f4a064bc14f666fc53feb6e543acb9cf8fedeafa324a
21	1798699953369		account_added	root	{"account":"dee","mailboxes":"all"}	268c24a8c1c67475661038c6226a4cb0	41301c2cf7cc02333c67b4b94bd1ce99c690b8fd5d825bd6c130801d1d5bbb2a	1f0b42d1709cf0a5132f15778d21a56fef6ff043a11e86826d5fef3d7bb9326a
22	1798699953417		account_removed	root	{"account":"dee"}	e8bbc5f9e76d4925eae8c29645d66ccb	0f77c81f02b68521b3ea2450cf8bbb471ffae7352f1833208972ddcad5d072ff	aa0bf8cf9b21853c332d4dcad9c9d1a44144d1fe767473dfff5499cd5b7ee723
23	1798699953445		logged_in	ann.reed (web)	{"client":"192.0.2.20"}	29b6c3cc398fa55292a267e618028d36	b254f2536fb0d278bb67aacc85d579811761302af7a130fde464bc5ed5cf3d67	1172df3410d092d0d6436f711c27e1634d11fb7c2fe67b4b3c9496e0f9c81f94
24	1798699953451		logged_in	bob.hale (web)	{"client":"192.0.2.21"}	6880a4697fef1bcf40cce34fb0951f62	a6f7b93701f8ab4abe447eeb36ab38296082f6cd9d3c8689fd3f8575cd8c4b88	9b0d3eb611206201eabfc0ee2d2d1536cc5e7b6d3f65c0bedf7a40f296d22797
25	1798699953452	ae2fa39cf4a04a55	imported	ann.reed (as mailcell)	{"mailbox":"support@shop.example.com","sender":"old@example.org","sha256":"a8ab90b711c7c171b74f44b8ab06de04545220326a1412e6ac3850d2b0c58b72"}	ddd69577c2d79e58a96a2d85082aac42	a63d582ee9a1065054f3e8367bb253abf5b73b41592c46b72f8d93d44b3aa6a8	50ed20d6a0986e5eda3295f932ca1872da1c0e4a5cd38878bef87bec8c2b7f1a
26	1798699953454	ae2fa39cf4a04a55	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	ab4d2c06c92ef101960b910466e1dc0a	b8230fe20638db76d7a657788ab3bfa10cf990e4a37e6e6175a79534a57e310a	91bedf2337134b8f084919f42ab9af93596e2274834976135becd131f4dbd9a7
27	1798699953459	ae2fa39cf4a04a55	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"no","revision":"1"}	435819374ade3f6ad90ceff0d0ad6140	4ce7b2c3a62dd271292a2db99beda44b4d92643e1cd6fb3299dff797eab4ee6b	a918266b90fc942878d16479147b60b469a5bab123536102897169cd0be7ecee
28	1798699953460	28e55e4d92c8fb9a	imported	ann.reed (as mailcell)	{"mailbox":"support@shop.example.com","sender":"support@shop.example.com","sha256":"7aa8d0f208a8d4e7847a2ad846fc6b21c8f984c8b83f6a3ad8298cb27f7e6270"}	ac2501f03be8f3987172bd0df9997e1f	86ebba4b57e974f0ba033ee212b2d2ed16dc7918950193a72366fbc393a91c76	96e816c48d4ead5bd1ae0b8dfda91bdfcebb3043ff48b037371104b09b91ae80
29	1798699953462	28e55e4d92c8fb9a	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	d23bdb6997909be0cdfe5899c20eb65e	96a13bc15611b8843948955959232d4df773f452f3663006bf087871426dd22a	e5a79c9430e5c799baef24fee7efd573db1248b28675e63df355538e5baa56fa
30	1798699953462	28e55e4d92c8fb9a	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"no","revision":"1"}	b660bf5ccf6a063b6f7f12005f1452e2	6a7d37d474caf46fc617064ba1e13d9c21464099409ad9f0f07c12ff2de7181a	d1d33c53715d81dcf201ac6f5f721aec14815ec09569bd8f59b7ba9a577f64ad
31	1798699953467	14bce87983415bd3	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0005","sender":"files@example.org","sha256":"aa4d4c63c78811d41218ba0b20d6e9450a09f23bf4d63023604114fe452510c0"}	b93864d5e15cf1f63c34aa4469e9fdec	c78198a6bf5db18cbca3a17c551296613f7890d18e09df59cbbd9df499495735	73bba7e80cc3bc6ecbd54499453826387eef5b98daad9401a926f7fc22148593
32	1798699953472	14bce87983415bd3	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"suspicious"}	ab265624f05a845231896bf92f7e6902	1b46216e60b698f65094e52f96523f348ec32bb2ee9e2383b74187f0697fc132	604ade1ee770bb5b61d770d12119fdaf9b7058cce40b0e0cef701da334f0dbff
33	1798699953473	14bce87983415bd3	fetch	mailcell	{"address":"192.0.2.80","host":"example.org"}	789cfad3021ba45bdfa08936e612645a	d4d0dc0f1500fb01c954f4f574857a9128be67284e07097dbf7483578ecfb56f	8d08566aeeda79e90d73a6675343b84fb54d6dfe48a7c0341fbf90ad5d2e78a3
34	1798699953481	14bce87983415bd3	lookup	mailcell	{"call":"orders()","rows":"1"}	e854daccce1178ef0f91221fd02c29b6	3b5b9d3aef42bee70646cd4693caed39c78cb2ae356beac9e61f2d28b2eb76bf	1a4d0aa4031add77cc963de6d94ac2c119b32976cbc4d58829e2fb3ba05546e8
35	1798699953481	14bce87983415bd3	search	mailcell	{"found":"returns.md: Return window","query":"return"}	27c299540dcf1a69837943df121f0dbf	57379b75838d27e7336e6ecf74aa5af10183695b52a969269a8e4928347f46bc	da8081eb40a42ab04c71e51e68c34fac39afd840ccb11656c67697cdd98fa6bf
36	1798699953481	14bce87983415bd3	refused	mailcell	{"reason":"not the requester's","request":"action"}	6a710e24acd1f11acb6fdb260822004e	499216b0d299d22704786497b0e09e0215029c43ca2e9c1ad718608c9518726d	934c764ba3bb1256168ff793d688489b0df35c55f5c51b8ffc74701f6e090ba8
37	1798699953482	14bce87983415bd3	triaged	mailcell	{"by":"the built-in model","category":"damaged_item","cell":"c1a2b3","draft":"yes","revision":"1"}	5d2c0a5be45176908f0d559b1031fe65	c9294b8a91ea4b5f58f9c47601c4259f656710d14d501aa984641c3cfffce178	cb0a094ee1364523cf44cffa6b0dd52153bd8cfae869827bf7cf23e81cc9393c
38	1798699953483	df4e8eca8208197c	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0006","sender":"koi8@example.org","sha256":"dc5714add39fca3d0dc6d20521e1c94c382379cf8343b5ef654dc683f4560a08"}	047218264822b1311fdf7218db549944	5c222f17292a8b69d7dae7184a27997378389552eabd3f879d53d747e1b64465	462935584e0651880a129fcf98f459b6ea4f92f98a007cb59977b57f6ab32f0b
39	1798699953485	df4e8eca8208197c	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	9343320500e90813c4b5e64b8e81aff6	4282a6b0a190fd7b660f970a59d6a60e67aaae578480d2799df36403ab577ec1	a97303d87a427d51f5902c58d5075533364827673da8db70a62956dd9bc2ca31
40	1798699953486	df4e8eca8208197c	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	ac12cca6f74f96028e56507c29589810	b7cf711580ea671a237f56ba81a60223651aa387475ba81e22fe1aefa6fd134c	239904a059568014231fdf265a1244da6e84b40f19c14822e1a74f15f40f3b86
41	1798699953491	1118d3c766922884	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0007","sender":"jis@example.org","sha256":"dd748932231a6151f83b10ae4910373baa893046ec73a2d98f0bd9fef28d9a34"}	cabc00a3208d2dc7d8bbdac4e26062c9	da3a5a4acd28dadaeb27e30e35631f8122d8475289d79acf8d4999206639336e	74070b8b782fa98d67cee3fc153ea9cd30bd440a11817f2834163c789a6a4208
42	1798699953492	1118d3c766922884	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	6c1d389cd985d6508bb5853f109e9ed8	666ecac62ca2d66b8af778714f5bf2433633bb12921b8a2e12228ff6c5d56247	58437b3deea6ffcf2acdf8df8f9170b183a49dad7f777515c52691092e18423b
43	1798699953493	1118d3c766922884	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	6cc19406ac7c959c89bec9e1786e3368	f9c6ee9299241043dbadb6276f4cd4bcdd9cc44b044e4ffa782d9586c5561413	d516ddc51a200138fab2aeedbf6d8df81d9ce294e7bf545d0f317461c8cd4ed5
44	1798699953498	1118d3c766922884	approved	bob.hale (web)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"jis@example.org"}	2603c946479a5bfc3abe45bea6dc0a9c	d7205e974e1fbc9882fbe6183c936f9697ee7579d1b943fb4f3b87aa0f7dbaf2	2c700ee4252b5094dd33bfa6333b19ee03aab69b1f0903fba09abf6df4870012
45	1798699953499	1118d3c766922884	sending	mailcell	{"attempt":"1"}	d69ad042f29ab132e2757f758c144199	acda8dc7aa34ae50cbec03ee68da914e642c6e280496938308a019150b11c56a	0dabd843d4d367df15991a476a05724b90de60ed66c9d883c7db503b509bade0
46	1798699953503	1118d3c766922884	sent	mailcell	{"detail":"250 queued","message_id":"<mailcell.ebda7cc74dc438d8239c0fb059ae856f@shop.example.com>","to":"jis@example.org"}	6dfb0d26f9d3849f23a5b9a5a6da0435	6dbea4d391db1bb2ff76302c69bc1647d24501d965df8d029416f22f62c8ff6b	21a75766d6708150d384de16d9f2bbcc778a4e8b76f379e398db3a667e35fd6d
47	1798699953504	7c3271e1ce33c8fe	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0008","sender":"nofrom@example.org","sha256":"85422661b75d80e161485cea5f83b9f65484e70a49f7ad32f4b3752286549b03"}	cee12c0eae5d5c6c16f7ed8af43ed9d3	b3d9e93079ceaeff9433f3f3cb5cc7eff821a970042a7c404a0bd12db112f89a	5b7646a59198d7c2189b01769749912d5f9b007a04ebd0b2936bc452a35de15d
48	1798699953506	7c3271e1ce33c8fe	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	274cf905c635a9c3d02119e30623d846	a8990832c47040b84278d2be3ab86224c5f2cd71c2a4bf765357df0600546521	31b05df480bf9d98fa255d00a3838a490c2759f4527c9972e01027413471631e
49	1798699953510	7c3271e1ce33c8fe	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"no","revision":"1"}	908a5fc3d3a7ec997f64b605df88de4b	0fc9585a5cdc57a2f4fd4202ea1ba3fda06311b52266f4118197c7c6dc1d24ab	a1e6cba6ccf523ed77d0d3e09e506c42490c5f54212f5e8d7c551c3c1e961d9d
50	1798699953511	f2229025a66f99fb	imported	ann.reed (as mailcell)	{"mailbox":"support@shop.example.com","sender":"unknown","sha256":"0549aa1cd7a699eb4cfafd3c34f322efcfdb0805f894b07113d505a65a0bea6f"}	dc00f6c1cfe04bb7639115169440a316	937488a4b1f9044964d376fc7d0bb63b66fd249ed0125635d7c63b198a359a0d	3d1e9c8ac898385b4f6489b5100d3070b76f561c2e33f36fe1d5c346ec186521
51	1798699953512	f2229025a66f99fb	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	26560ee65562bdb32940d6e942023f28	d428ee76dad541328951442ff2a294f6adef7e9c64505d25cc18ae5a6c010eaa	ebfdfd3302318453df684f2e3c9878ee46814aefed3d3885e36b9ecdcbbadb46
52	1798699953513	f2229025a66f99fb	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"no","revision":"1"}	e42ad83934b64233f3f6a975a541bc18	453317aae923d3b05de1fb0a99e2f7cd87484daffe96a7194296597593a38d09	17748c142833723165f4ad87e0c79c37456074deb5ae8a2ce3e2000644d98111
53	1798699953514	720a521cf886971a	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0009","sender":"forwarder@example.org","sha256":"54c1e1893e6df94fcccc20525aad23eb7726b0beb5917f72923a362408a47826"}	d654e9f86e05d441811fe750fca92955	b489367543a7ad252d583aa48bc18f338689e076d7dc61ad5b4fb0fe134076c2	4fc3feabe06530f0338da7e86fef2a8cb18a3f6bc24ddbdffeac8942a85db12b
54	1798699953520	720a521cf886971a	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	758b04d7463da0dcfdf34dd47626b9cf	b6e054cff99af9bd5360e459ae9b8c5a8e920809d80915ade03c74651c604950	8416836201fa3a4d25d6794ed8484e8f441b7decf20b5bf2bcbad8c3a930c749
55	1798699953520	720a521cf886971a	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	a63ffbc1c0629253f53379c63da0d597	6986b8672a22fb3d487b344b52255bc7b1b79d320d6e0c0c8ebe842e9bdef159	8f5123fc876559e440b702c6d077395ae25d6d733f1cd48d7320c383c625f22e
56	1798699953527	720a521cf886971a	requester_changed	bob.hale (web)	{"from":"forwarder@example.org","to":"Real@example.org"}	9c817d5810d126d0074739291dd050c0	708dbb6dbaf873f7afec12bbc922e19adf85680f8f1779b3d3a9c40743e49d7b	29e3b9336a49a74917dc9869628d525c62d65b3eb3a1834c30ad63db68ec1a27
57	1798699953528	720a521cf886971a	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"3"}	822802d17a0179d6ff339127be1d8d7d	ebb77241a2acfba31a78682b74b2769c0fcd87339a8e5a85de61180f937cacb5	1633013d0eeb07a41556fa5604811bc5c36f3c84153bc48b802e09052819178c
58	1798699953529	78acdf3a49c715af	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A000A","sender":"edited@example.org","sha256":"2dd6a123ee324c9a6e4bc3ae012c634aa7b0345593997973fd5ae79d2db8e730"}	2002197339d46b5b22104c4cd2ed4709	076bf7634376c4deed2f7d14ca93e44521850ec46c347d1220c5fbd76b81cf87	bba445424f29650c5a2432d3c002a79c24d29818e1ad53441c7ce03ff10db7d6
59	1798699953530	78acdf3a49c715af	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	5653f1b12f8c0a4afa809f63e096b457	24b95ec409545cc048764512cd2b5b5dc5175e5c545336a849a24028fc63faae	2c1e3c5eeed3cba3b26e01675d8fdd74066c07552a4a7a1d45ceb6a212f001ef
60	1798699953535	78acdf3a49c715af	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	e56caeb08384ee25712abab8b7da0f5c	d36fd899844f12bababb966e54d05ef79cb50c76c99efdc668100737b3bf44b3	d1fabbe82b33cdfd28ffd906d8abb3863f0e2cfbad15a1f248026865d09c7de0
61	1798699953538	78acdf3a49c715af	edited	bob.hale (web)	{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (5e9052b1c6338440), wrong.txt (d13f2eadd4ed5b02)","revision":"2"}	3adf6bd6145bc6ff6e8758004d731504	4837ba97f06cc800564a9570359d12ab9572964006637cd9e2383bf06146e462	01c6890c1f57b6d86909d8c2f15fd2e303d0dfd80510b4a60d79f6585cc0197a
62	1798699953543	78acdf3a49c715af	approved	ann.reed (as mailcell)	{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (5e9052b1c6338440), wrong.txt (d13f2eadd4ed5b02)","revision":"2","to":"edited@example.org"}	b411fe23fe869bb5ef27d90dd097201c	e6295438ea63efbdc2d6b8c759109fd86ce4e3579d07ff1bba1104fca426e740	f458498ed34eccb60e99e6763b451521b77ac9bc39d3c429b811d74cf8592211
63	1798699953544	78acdf3a49c715af	edited	ann.reed (as mailcell)	{"body_sha256":"f2ac144d5e4e7bbfefb0a199fc342632f71b48db1f57fabf493fb434b7dc34f5","files":"label.pdf (5e9052b1c6338440)","revision":"3"}	220bf1681537b9d4f79cebbdae93f450	67f4b62b7deacd254ca22ff3de7f4cf7a71d688bb77e41c45e1a2f847b9a385d	bddd811288cf09b48f046cb82fdc0b7945e25ed958b1c20f3e9ae0fd6c773d4f
64	1798699953547	14062b67b9052a8a	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A000B","sender":"rejected@example.org","sha256":"4c0ce4fc404df80b536d3622a39eae906a21f6fb3c8c6b8e82b95ad88911c4ad"}	911f204056dc43bddca22e58745cf1d3	a577ccf95ad2e72e1ad9bddbd411e6fe5fd1397cd5c3666358791df4dbba5354	e7ee5211629f763738a229ae18cd26ca5263abfffbbe8d589f635fe80bc1d03f
65	1798699953548	14062b67b9052a8a	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	4b6dd65f6c83d3f67777f7e05c26745d	9eb28713f7a4e82bac764c928b28a09c12d4b572cac2632cabde408e6696f2fb	cc6f984fce9d3e0d45ac0b9851e7dfe310d73b6acc199597d5e9ba8ef5a61497
66	1798699953551	14062b67b9052a8a	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	7e12c27b0b70cde6253cbbfe98bfbae1	e9283a28948272e5cba02a4a43c8e6e2f9926338e551901801fe60c51c7ca91f	2ae73887d57a394374b9cf3d723e5e36313466144f0e7603cb37c7053a46df70
67	1798699953554	14062b67b9052a8a	rejected	bob.hale (as mailcell)	{"reason":"a duplicate","revision":"1"}	1d0666bdc53c696cb7fad2d43d1184d8	4be5af9faafd3537fc2706bab7e508dddbb2062917b6a08939e419c09f1e811e	dc9e32914d69442de34565a17df16dce9eeeed6ef94eecd5e367ab61f70c53d0
68	1798699953559	41401b8e99f6f13c	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A000C","sender":"thread@example.org","sha256":"e34684ab59d4476ccfde6ea3db487766508f97caf81fd3374c19d123c33a9f43"}	77e6014c1218c800e49c47b5c965bec0	c6161f89d6c25f609ca8847c8d822f58d84abee3adf357282a77b432b919d91f	04e0e4968f3e4d055dd968aee78b7309722911310606e9dae0fa6f4d748d992d
69	1798699953561	41401b8e99f6f13c	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	b772aa0d6235c92c653774b1d2cc77a1	8263a8832348177f3636ab542ecccb78b366e8c12dab02a8cdf65f7e53f30111	cc4d6d35e57f3066b9f80a3ae7248acc9e19a131ad2598aa3083972ab352c5b0
70	1798699953561	41401b8e99f6f13c	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	0895469f47ebcef1bcfec6bb3f2e859c	6d073a367bfa3bd4a0258481af66b9607eb1ea8b7d037428ff85321564bb12ef	37347b6ef0fd72426532f7e806060bffe291c7ee5971075210ed3273923acbef
71	1798699953565	41401b8e99f6f13c	edited	ann.reed (web)	{"body_sha256":"270c3dfffc5f5a1ace12d62bdc9dea45b81ef698d626484ed7e8f72d33cb2bca","revision":"2"}	5b730e8c8bb955a1271846d89412fe2a	7ad9c45b3bf7fc58e6ab704fec67463228d4b04c0adfd5b56dd4079031fac729	7920f61a6c1602fba513838822c98215da67c3d33ca64a7b2921465d1fa7c8c6
72	1798699953568	41401b8e99f6f13c	approved	ann.reed (web)	{"body_sha256":"270c3dfffc5f5a1ace12d62bdc9dea45b81ef698d626484ed7e8f72d33cb2bca","revision":"2","to":"thread@example.org"}	93e73e4df30402ef0504737807351714	c5b370d69ebce88ac1a4ba7ca43b6ed40e73fb0a71b83d932dbaf701c372821c	1d07ce03758cf376844540f9ed1a4680934bddfca76dc4c144a3e6e0955c6620
73	1798699953571	41401b8e99f6f13c	sending	mailcell	{"attempt":"1"}	e962034aa0d251266186b7eae2623c2a	797cfb825d7a446c7c927756a4d2211953de33d49073230bec22a9e56a4072f8	ac278a2a7d66b735a18609b14c2ca9d9602b4d780f6611051ff124de1393a582
74	1798699953573	41401b8e99f6f13c	sent	mailcell	{"detail":"250 queued","message_id":"<mailcell.a06f0d1205b4fee1c7774f4442034e46@shop.example.com>","to":"thread@example.org"}	93f81ce87b23f70ce88e074cd5ff1ff2	cc91d16e2fdf2c489fb11f313c32296ea41265513540fece571dc4529d458ad6	cb62ab65d7415093f911edab05200e3391d8cb8f47e97af3028e1f809f28e731
75	1798699953573	41401b8e99f6f13c	copied	mailcell	{"folder":"Sent"}	4892d09a009554320f7b375407eb7798	19e86aa3f12b74f54c7c7c7d437b9831084bd9ffdd252324710d47850bf61767	0dbef8698c62e641ac54116978ce3d810a5eb42bf84e2d62f8c66f095ec530d4
76	1798699953574	a0777d16b123c9e3	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A000D","sender":"thread@example.org","sha256":"67bcc69ac0d403422ab30b2014cb1c145a780dd977dde5aa724629b376567af7"}	54e56e51f0c5d1b64dca1fc6793a81e2	b144a71d29bd319de2d23a65064fcca139c65206a9f4fcd19be9f3f64f98d8ef	8d6d52746c576810c4ce34025cb556417d83282f74b70826e72a4f2cefed2476
77	1798699953588	a0777d16b123c9e3	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	12422372a56eccff335fba8b60e24574	b0ca78b912bf53ff49d638f2cb5e99fd4e465301452b85e65b9a48b5afe33b2f	85f51c0d14d9e523f0768e879ffd3bd88b7bafdb82ca4a417e8785f8a251eee2
78	1798699953589	a0777d16b123c9e3	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	6f8ee03df4974b8185c04987db9a95c2	0af6270d8b5d7e9f57e39e8ab0e0cd9a779aa16b8dc2f50866137117a75dfad7	8def976130210a2a1674d11d4b4df1cefbc5e2463df7ebb165e61aeb77db13d1
79	1798699953594	027b01fc483a7f4d	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A000E","sender":"thread@example.org","sha256":"8e1e2706c5ebd9aaccc3985d9c97ac66c94920788705040c4611ce9a1ee2ba3b"}	f5d64d45d72b7315f6bb3fa64e89d2b2	6c2def775f5623dbfda2e9fd0eff704651a2fdec174b99e07ed5ca645d9ddc60	56152495c130015f366fce9ab56f34d10b0738c245907c80dffcc7df1106d7d3
80	1798699953596	027b01fc483a7f4d	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	3e511881eb4a8d3a13f1531c8330acd6	5db1bdf3012b631b24c4498bd92beee845169372edcb6a67ffaa576d21af79f9	d40510b39f2bed26f7db7778348831a8beffcceb51e41ca55b18da8b8af8e44f
81	1798699953597	027b01fc483a7f4d	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	ba9a798d6a759cd4482f7b180aadcb90	19a55eefec5bc1090efddc14897b4f5667e504fdd4e654329bfb8de0b9040a82	84ba014d09bd144c2c3323cc1b30e6c470551a894b3157e7ffaad8fd6c6d560a
82	1798699953598	2c213d9800f90312	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A000F","sender":"refused@example.org","sha256":"86ed9edb936e0893ace3980e1c087a1e7750988b3f652de5bcbfb3099e5d30fd"}	0553cfa1c825023a6fc69f2d9da1d93c	d44079d329cc5128626e1a725f2956b9f020228cb0ceb246cfb9320284e9518d	655fabd877693f73f20aefe3056792e48b1846ef7d983be9ec65f3574c057e69
83	1798699953608	2c213d9800f90312	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	d8a47f14cdc635fbbe5663b8db323481	11d3895032d1ae9b06857e4c30c27fc75db120bf0ab76a16b01dba1c927e718c	31f32b6c4e76bc3923eb123ed068f6917ccc521e0237ed3b50d2f0a86213d59e
84	1798699953609	2c213d9800f90312	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	ad1af87c6a3c5f625b94c95c7f40a479	ec21779826114d694ae3806b18a85ac46d99bb30c77e2ed97164dde4039226cf	4681b5367ec60a532dae853eeaccff2c0586bae9f3eb417157065dee88533089
85	1798699953612	2c213d9800f90312	approved	root	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"refused@example.org"}	b987db5f9b64ad3716de6cf42ddff230	f8db34a2ff395d8b5a86db6007c20928c4978d476c115f78f2c638e6ac5913c1	49770b1cb442c6ae3c5d400d33550bd3dbec6bed7ee1cc7e2da5a518e6c00a9f
86	1798699953613	2c213d9800f90312	sending	mailcell	{"attempt":"1"}	6867fc94beff7ceffa1698849122acdf	440a311b7795e6a9c3048818ba51daf224d82ffbd070f27e4c0b1ee68b031335	03a6562ff51cc981df18ecef4ee7a15f882a3bcb730f848251368177e8a37782
87	1798699953615	2c213d9800f90312	send_failed	mailcell	{"detail":"550 no such user","message_id":"<mailcell.df5b28006bcafd1bfe996dafbea3a393@shop.example.com>","to":"refused@example.org"}	eee087672f73882c316d2ec181f20be1	c23298d9bdaaa7e527462f67b44bed5c8bb396bbb44816327083a59585e0339b	d3368f2b10e88422519802b1e57b5fa62183534684762e29d1ffa4f69436c7c1
88	1798699953620	2c213d9800f90312	retried	ann.reed (as mailcell)	{"step":"send"}	2fc06bfb462ead8ba1ad6aefec2f96d1	0a6526d68dbe4f61c1dc627c97f0083c3f0dcd670df5d946ce7a27b8bcdc4fc5	066d75c070235a536fa8315384f6e40c64fde78dc77dfda826e77621f06fc357
89	1798699953621	2c213d9800f90312	sending	mailcell	{"attempt":"1"}	67f09214a7e1aeb6719f103d94972f09	69c0aa67daa8347e33fba032775820d763e051fc93cbaef21a42339296c28ea0	0615a991a31f63d1d7a88ba4c0c42e7190fd7904423a7ebc3b58932d1f00f21d
90	1798699953622	2c213d9800f90312	send_failed	mailcell	{"detail":"550 no such user","message_id":"<mailcell.df5b28006bcafd1bfe996dafbea3a393@shop.example.com>","to":"refused@example.org"}	9071e5d3bd112f375d016019944d3f07	13bf26ce1170597463de17bd7deb6ba854997526bd341e9434311716db10658b	e1daf6ca8bfbbd24bec643ef37900839ecd54fab7cf8efacb5bb73f24853c36b
91	1798699953623	6a0ff2692456f695	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0010","sender":"unknown@example.org","sha256":"3f2b3500f8f0fb81d55cfb0afa6d290d1a6c52ea0f805cd53070c06c560b9c23"}	808cdc78eb9c84a31e8099d4d23118ae	9482731a056632f0fb73a3d64a3bf5bd993be315c4ccb6ae017fd55c851103b7	b1463565b14a5fbaa36d94447543f2220c567fda157f360beec164693d04b07d
92	1798699953635	6a0ff2692456f695	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	72fb35a1c5e8a44bfe5fd29deaba32cb	ec164dede6acf21513218d0f3a6ec123b502c57a97908d3c87c96fa8ba0f7ef3	ba2b69c7e2c55f5b2bf47926dbef85a75dc751f98753db03764bfd592235c43b
93	1798699953636	6a0ff2692456f695	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	d3ef6d4bf69f9f32cc9d61d3e19238bb	cbc6a3f5ce36101597a93b8cf944c35ba9432bc7395823db33a65dc6e7c2fe3f	8c68cdb611aa128f3a3fbefb294b81c801c3767520764fa34b35f04b2423810f
94	1798699953642	6a0ff2692456f695	approved	ann.reed (as mailcell)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"unknown@example.org"}	da89139070dc98b5e991e453502d717c	f1b06b34bb30ae3a3ad3e65b8a217de035e81c0247e97d91570e7498bec6e636	92e3cb2460050871d2dd17667814e8ee3264d2fd5f242c8f09a06f90c3a40e4a
95	1798699953643	6a0ff2692456f695	sending	mailcell	{"attempt":"1"}	262919cb43cebbdb2763acb2878e04a8	44d6cb1a9492a629957e0d3772a5bb64d7aca7fd2081578d3215dc49b65aafa8	e153a2fb8b6d56f4b9ac0714a60d7f7500accfe6b486fa1d674c0a1eaf541960
96	1798699953645	6a0ff2692456f695	send_unknown	mailcell	{"detail":"the connection was lost","message_id":"<mailcell.32f91327743a843520e303855f41a1b7@shop.example.com>","to":"unknown@example.org"}	b1412255d303f5c2d77570c4d1a52647	4736a7712b6f14411203e19a61c30ecd5ebbf425ce134cd951e1fcb0e74488c0	3127511dbdad543e2d77273b4e2c574093d566b959c278d4f1048fc42f8338eb
97	1798699953646	42c45f14999444c1	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0011","sender":"confirmed@example.org","sha256":"efbef906524bd36ad63438517c6b6e30246cc7c29c2ede121c8acc24c9018886"}	1c310078bcbda668069d3b7986a351d6	77572afea54106f2667061982abccbb84e092a3fad7057f2e18d40e9cffcbe9b	c7bd4240abe87f6bc2f98a0c41c90b4cb17bcc96adc7e8b7c3169d7aa5457d20
98	1798699953655	42c45f14999444c1	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	91fc46747dda385d074ac272cc395b5f	cd45cd92aeb12ed8822e9fc4917d3994d3353b0114dae8364aa1dfae0a01c1fe	a0d88238420d7a1285c5c0c73679bebaa2730a3d03a1915c80985ca2fc037a5c
99	1798699953656	42c45f14999444c1	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	6367ed57114026070073c124f24fa75f	80781d8fc999eff76b2f5b29266a892952be04cd62747526f252c9d45cfd8dd1	f5f1a3d2a1c9eeac0c8b567c194e4158eaa724415e68ab9c8006116cc855b1f8
100	1798699953659	42c45f14999444c1	approved	ann.reed (as mailcell)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}	dbe4d998b2f7c8151380b81932967c5f	f58efd7ea1541175a6af8d8a8597843b39f2f5f6eee8a8499aa7f089a2351c4f	f8a6e8d839d2178323c497f1c36cff87e6d4c85c0c34c691645ecfc351353c64
101	1798699953660	42c45f14999444c1	sending	mailcell	{"attempt":"1"}	36160a341ba1d8d758935690dd85a2a9	2ce4ccc153f5bd40b95f0307fb83ce77cd8b7b5262884136cdb0a5cce5c8e3fd	92a8e15622b13b02a919ccad6a34f0a38736a8616923928b354a7e2f966b29db
102	1798699953663	42c45f14999444c1	send_unknown	mailcell	{"detail":"the connection was lost","message_id":"<mailcell.eb53946c49dbc137402d9684aae68fff@shop.example.com>","to":"confirmed@example.org"}	e26ca61a3521368c5949a14611cfb94e	5365b9f5f08766aca69873de47c5e9b78aa4c770ec9f9effb19d1f8cd9415318	0bc59ac1e230bdf2fddcbe5320744bba005289d77b73b438689e34522d145b5b
103	1798699953665	42c45f14999444c1	confirmed	bob.hale (web)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}	f6fd2f42c654832a674e578ac0c20e77	a3cef2efada30486a1f205ee78bf12164b729f33eb66d76af35c449286a9b453	97b47cdfc55e5080865f8a4fe99aed3fcf2cf587bab72948c412752022ef8723
104	1798699953666	365d70b5cd62023c	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0012","sender":"www-data@shop.example.com","sha256":"03b524475dc307a5589de98fec89d068b13a3a1f424d09466de8dcc37571d04d"}	94d032e066f80fe2d9e11a9345684d8e	74fe0d0c8052f9c62abeddc0cd3d7ebc6bfc20abc38517948b69050bf3c3397f	71a0bebd25cfb757b41f7a46a4f630d0555b4216c6101ee5643e2fda6952754d
105	1798699953668	365d70b5cd62023c	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	baba85ea7e4fb54fbd4ddfa5d6886ac9	2a5d2cbcb831d8452d3a6450598aaef87621603bf705b1c561d43ddcffdb95f4	ae1fa01eb7c63c121bff94d6060b6405d805b6ca072d664795e67e9b53c587bc
106	1798699953671	365d70b5cd62023c	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	461a8e8c9ec971bc0551362a58b1a14e	bc6ffaec7d6bbbe72bb607131038f8a2123d1b21dfbe267ccd3cc61facaf587f	1774cd699d4ae44f10642f2228a4b2ee815185009fc19b8fa21882fce20683ba
107	1798699953681	365d70b5cd62023c	approved	ann.reed (as mailcell)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"form@example.org"}	e57052ed8d4695f39d24bbe2ab9e7fc1	7bd0a2d8069b1b2910841476708b15176f3aa8ce11c04312c9f12a584fa4b95a	a3fbb83577ce074a91b3b01145cd2bf079058b8a5f1a20c3bec2e42c21b7b099
108	1798699953683	365d70b5cd62023c	sending	mailcell	{"attempt":"1"}	ba577dbcb6fd623ecd7de18c4cf3bc89	c081887b5330e4919b140e991fa32f8fd174e8729033fc9ab2580d2c73484424	20d9a94de475b96b082ef1e2faac446957ac59efe70986205b0e98ba80f4f322
109	1798699953687	365d70b5cd62023c	filed_in_drafts	mailcell	{"detail":"filed in Drafts","message_id":"<mailcell.e63c1bf9ded7c16d6be389e27d04c564@shop.example.com>","to":"form@example.org"}	234e467eb237c8c74e6adaebefe828f2	c59cb05a38c4a56e8edb9fd1abf6b1644ebbf07b30c2bb03105f7b88b41bca3e	18e0308fe1e9907b9ae77908ebebe894ab2f636a74116b780c85c948adf2d1ff
110	1798699953688	c0cba2d4aae52540	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0013","sender":"bounced@example.org","sha256":"64e77a22c9ec1546758d5ae3ebb80636941c008670082c2c25c65324ac2136a9"}	47d090173f3c6b90ac25990f6e5643d0	fe4f8dfeb8453c683dcb7dd9ca219a20af7faa482a40254c33c7a4c698c69fa0	715862eaf536765f61a72b9230f317095f52b6437317e937d1d82d7db4e34446
111	1798699953690	c0cba2d4aae52540	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	d6bad456eb1fd846a7ddcf537e987ab5	e7f7f41f7653aa05d6ddd1d1f09602baeff489c1f9678213e15898e78d399a15	2d86298fa37d096835ad29647042bbd96bad9a117a2bd5d0dc9b876e92c04498
112	1798699953691	c0cba2d4aae52540	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	193e7f071f071b69343342e20b932a8e	f0327a104fb67f7f936caa39d9e641813e731cae59f5a230b10164eaaba7e272	9a59972ad491c8ade25ee14d71208ac5148bdf533f564c226f009a7bc1b9bc52
113	1798699953700	c0cba2d4aae52540	approved	ann.reed (as mailcell)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"bounced@example.org"}	4add1ff01a4d7be1ad4873492cb6a42b	bda1ea35a32bdfc7ed80d865c547875fa965b83d660b1c7dae60d63afd826333	567b0f592079d8a2374131bcb3f709d8b56c219dc1241169529ca4a36a51f74c
114	1798699953701	c0cba2d4aae52540	sending	mailcell	{"attempt":"1"}	b9a37c588b7b831798f6366f9644adfc	56640311937a83ec85144983d0e2591f85e28dca69c4f42cb028ebaf2c5cbe30	f8225cebf02cb57b28a54a3ad3986846a590aad71d6f22f841d681acf1efd8c0
115	1798699953706	c0cba2d4aae52540	sent	mailcell	{"detail":"250 queued","message_id":"<mailcell.211eef8303548324e2c69367ef54b1d2@shop.example.com>","to":"bounced@example.org"}	4527308e17af42fb40f4ac85a02fa120	0b5f2401f1cacf74fa11ee1f316543e0cbee05e06dd3ef51834edf9018270d52	69991aae78d1d4c3c5f9f0ea417f6ae9d465335cef5e908fdd4710750837ba45
116	1798699953707	4399a507f20305b9	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0014","sha256":"6e78472c907cab24afa893a29e5babc158c27e799cdcf5020fd2499136efa161"}	b061777b7ac229e63f797c951094a699	6d38f2d4eb3fe963a283b6361c044b0e2b78a4846b7ae412bb75581d296e031a	d2fd7781e3ba460ec852f91ec177cc1c819d5d97525357fd0138f19695458077
117	1798699953710	4399a507f20305b9	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	6fb4919d2c95f980ec14aef77b9177b7	0ba3d23201894b4038617c0b256f2e0bc7ca7664502d985ee40e64bf97747440	a83d4775dcd7293d1277d143dc57a9f5d2970123cf8cef28e85dcbad64475ae2
118	1798699953710	c0cba2d4aae52540	bounced	mailcell	{"bounce":"4399a507f20305b9","message_id":"<mailcell.211eef8303548324e2c69367ef54b1d2@shop.example.com>"}	3db0146b93aba9cb04ed5984f45b48c5	9b65ba7fef3f5990da49f1b79c85e3d20738236985e8c8cfdd430bc7524aa18c	b39dcf104cb6ab043961771e43129529078f42a68412cc62efda673ce3a5f32c
119	1798699953711	4399a507f20305b9	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"no","revision":"1"}	76d280bc593062ec61ebc7d797bbbbb1	7b4658962ed3fd8676864cfebbc38b4e00cf20feaf697d0185367e4ae8a8a084	74773122d772d4b1ca7858dfb141b75ca88022a37658154fb85a5fd5e9a8fc52
120	1798699953712	aba94d18831f6427	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0015","sender":"colleague@example.org","sha256":"914b498357ca4b190b83f2bee3d84637d03eeb2f39c80695760d2d19ea2d18d4"}	72a2daaf6c29d50426e0fe9210687d1d	32a3cef7f089194d7f26a97ab75c6de6bf11c4d4613e603d0e3c49f1a7e0cbc4	033a45f887282b5a844fa47ac1e5c15ec39b1d2c1d86df23b7c343be37c5ae59
121	1798699953716	aba94d18831f6427	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	98f860a72c155fe3a33cb0a23714d4e1	30bc73ec65f507eb353ba6d537e145c7adab0322de2032aaf170281e0d4a32d1	9840c14723d66a521121405adc6eeda8f0f006509a8c8d34b57efa16ca55239e
122	1798699953717	aba94d18831f6427	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	a871fa4331b210396fb33207cc295f35	37a7ea980d3a3a1adf879b2959e13ae54711c08b65f3fa146dfb31c141764fc0	b79dc475553d12ec353aa015a60233960e1edc34c716ce086faa36d957296252
123	1798699953724	ed41e9481b4c98fe	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4B0001","sender":"bob@shop.example.com","sha256":"8c2da8e2eba17ab89618a585042a41b0a5e5e664a0cf8795171f23de7d5a082f"}	018187b976187be052bf777d11db262b	b1ecd6ab93092cd34a1dabaa698d1a7afb331dba52e00bfec6d6e5c0b71db91d	046f1b5ccceb3662c88d27b1fe31931225146c4b0d49c44f2a1015a8c29f6c6c
124	1798699953724	aba94d18831f6427	answered_elsewhere	mailcell	{"by":"bob@shop.example.com"}	9ec15868ae75ed1889190af4316c6be8	2b8407426c5eb56958f869a0c27f6d99271cc9d5e04bce3b334ccba1494633f7	1c6dbd01cd7eac35b348bf546bc02d39f5459bfbc30eb78e969938f609458d02
125	1798699953724	aba94d18831f6427	closed	mailcell	{"reason":"bob@shop.example.com answered from their own mail program."}	68148903baa0d90a9f03f2dab99850b8	5ebb6b3984a4d1e29630f8326c9be529783f0a78a40993ca6cfa0531315a770f	e3ae8541a14689f9967a87495c7f93d5ab00b55cd9bb267f788b9d390826479b
126	1798699953726	ed41e9481b4c98fe	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	cb389665aff3fbf815bee0a2c5b52ccc	1c25d4e924d360b91f552412beb9e17b49ca7d15a06a0c8f34f33b40fc7b1c1e	70555a6ee182884e469e09cb46a001e317fd38c9f57a81468726dc6aa0cdedd7
127	1798699953727	ed41e9481b4c98fe	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"no","revision":"1"}	541edfd7eba36e733950942efdaf8a30	65547f952919ce5724a53568a8b8a78bd54d9423ff1fd09346c728d39f3c09aa	704356441299c94d90917e00cd9e53f58415dcca136d33a1a05823f6fe680655
128	1798699953730	1e1f0269547616a2	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0017","sender":"away@example.org","sha256":"20dd95d242712f846f14a76314b4ce4dd209d83e529012d63f4ee3c492ed40f3"}	0f048245e29aa5167f084f022b4abe43	e05dc0441e161d6b5b10708f720ed18c161560bf880e3e1c6d41ff81845d1aac	10a9193f462507731e2d8bfd1211f7845e3f6d6cea29f54727246c50e0db1704
129	1798699953732	1e1f0269547616a2	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	9858f9ff9b4473f3ddf4e6985491f09d	1ba6bf8cb507f3f1cb67d09d59e592bd1c41944182740d83e21352e1a541cb13	00ea8a539622fc27b9718c7d462cd71029368c0a8dfde7abc41578b5ecbd0e3c
130	1798699953733	1e1f0269547616a2	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"no","revision":"1"}	9ef226d7ab1e0eecfb043d05719ba18a	17125e73652486b0f486195c36746fbab43dc683d27e9cbb3c78054b63c58908	6665d57ab5b4fc65005d6716b802f3796bb9cde2d1548f2fc3f10f0633d62f94
131	1798699953734	1e1f0269547616a2	closed	ann.reed (web)	{"reason":"solved by phone �"}	30f7f5a199b070ffde377cc99759c0d4	63f0668fc8387a8e975850d858084cd5ca54c55dbc0d44a613a69b136952021b	d7d09b67266479873b9cb6707671d93adc4a6b92f4fa7edb9e9d39c851855eba
132	1798699953735	308cf71a8ddacaa4	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0018","sender":"list@example.org","sha256":"902526fea3eb324b0c7680438922e30451e24312e3922039db4ae755c93ac45d"}	3b14c9786817c604393b41dc2486eda6	809f4eb5125cb75de0026a4181ac994cc7f8a578ccd0f7066ce23d036ff04e4a	5c356396534a58b3e762b16cdfeeb4041fd08da9de9949b94efb1e55ed7aae80
133	1798699953739	308cf71a8ddacaa4	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	954450335b8fdeaf905e41897fb6308d	21b99175e67f213f06bdb13e97552e2584ffdfc19d9d88fb95c09e8c8a7f8cc9	a4128ea998eff7609b225f093645c30bd9fd7325d7d0dd49621e3e86907493f5
134	1798699953741	308cf71a8ddacaa4	triaged	mailcell	{"by":"the built-in model","category":"spam","cell":"c1a2b3","draft":"no","revision":"1"}	5fb4a6e1338d770dcf967152c8096590	eb7fb5315aeb890dc8973aa88dd808e4286ae4021b06d85c70e156033c86ade4	f2c652886d414c175dc80e07be12671495a271d44423e8e87a25e4e0ad268bc7
135	1798699953741	308cf71a8ddacaa4	closed	mailcell	{"reason":"Filed as spam by the mailbox's rule."}	5b26a98b3b2bf68248e5b335ea54b465	39da877d6a933bc84b3760dfa8a0e362ff172842d938391f0a6f03fb88085a26	9518a861562a8dc0acd0a34c22f651df393455c1191d1ad30717e04bd3f4a54c
136	1798699953742	e2cb5a93e20da17a	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0019","sender":"corrected@example.org","sha256":"bbeda52110604c2f6defbde617cc874af7b6b174c3c5f1fcb39b1a73959ccde4"}	7f79af0789ea47e366e0e7a43fb97c1b	1bb83545f2a5c91e8e6264cb65b948872910f2f85309a48a9fa2b69301e8f13c	d00f2d7a2c69c0aea4524ba3b0ad236f5b1c42f393226b4a5d33d350ce3b52f1
137	1798699953746	e2cb5a93e20da17a	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	935865e0cdc2e4d0958a79575b6b4bf6	9c7b6c0b9c018b1471a0e8002fbe007445e79016d6c51e53f7060fe725ee2a78	bc7a9f662a451abce238e6a03222f8f12d4e7d6e916f7cadb64da3fe71b2716e
138	1798699953747	e2cb5a93e20da17a	triaged	mailcell	{"by":"the built-in model, since the language model failed","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	f74b33afba0c129c28ba604acd6f3777	74c32bda9f02b8a2e910ecb8a550036c242025f5b83b372d29d113ff2405483a	6463b5c639bcd4268afe0a63706640321ad8298376c3ca031a683fbdf5fe0377
139	1798699953749	e2cb5a93e20da17a	rejected	ann.reed (as mailcell)	{"reason":"spam","revision":"1"}	7db1c941156b7cd35cd3e351df729a4d	eb9b41b0365d76a8f0a3a437547179b9fb1298db184ff7f561892875d7a4f208	b50f7b4ab9e595a96d1d0364c0f6e6b10d0720ef468e1e0088a5720a2e0fa5e2
140	1798699953753	e2cb5a93e20da17a	reopened	bob.hale (web)	{}	9cc526eab21cbfe52a26384f5b493519	9a745841b9e0492478897b78a11f6cb75c93c1c113fb2000dee96abff26984c3	8dd19311be4f96ceb0383e60114a034df4cc479e8f17084fdef165bd9753f0c1
141	1798699953755	e2cb5a93e20da17a	recategorised	bob.hale (as mailcell)	{"from":"order_status","to":"invoice"}	8443f31735030b043f378ca73a6da043	45667738cb91b59a7a61a9ed75804e4c1a815c89ea2b4882c7355976ed2c2a91	e9a1a5684e13c00f02f3870c9ac8bb693da2a40ffed4728cdbe655fa12f959b6
142	1798699953756	e2cb5a93e20da17a	triaged	mailcell	{"by":"the language model example-7b","category":"invoice","cell":"c1a2b3","draft":"yes","revision":"3"}	74017aabbfc03cb8fe339a1193c01bac	74d5802fc2f2d880bc46588d388d00282f6b9813a819364fd86e7e5ff9464bbc	311c59f417b178406ef199ae862d11f3e12c35348b7a3a2a5f54e30848af5990
143	1798699953759	c989c4aa77ce499c	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A001A","sender":"noreply@example.org","sha256":"92417636c4c8e6f6f04a45e783a6bb0183de462baa3b3feb704c095f9b213d69"}	4066b360af1150b070c64082da4eaea5	87941d613b44a4ba374cbf47b5edd0db26f7f33eab892c487b3584d3e79fc2c3	f906ee1b44987fb7cd513dc50ec921e07548a7df9db50f87413eabf2d366bfb5
144	1798699953762	c989c4aa77ce499c	triage_failed	mailcell	{"reason":"the cell died"}	24b1cbd65831ff002c221c61a4bbb54e	e0dcd7ed1f5f5937443d9e16166027cccb0e952748ad6aea39b095edf5f5ca3b	c6b9f8905ac4bc9ee8dec15aeaa08d70e32f0198bfcdbaadff24a4f89b6edfe6
145	1798699953764	dfc1d0051d5c7330	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A001B","sender":"refunded@example.org","sha256":"492e704aa0ed9f2dff15e447c64a138636a076a700f509e31ebb9da6aa55af90"}	ed05b70dfa65c9272e9bbd14992c45fb	b2cbde82fc64170394ebaa84441383aea05a53682d1839dfc2c2940cfaed58ae	96d6400dd17c467bd9b183800832a069f5a90a616c301a87ced047d8284a42cc
146	1798699953765	dfc1d0051d5c7330	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	8b68f80314d1270986ffa3084c925368	4dc61c0dc8ed9ebb47c4652f0a91093b592ca92d56d41fc19865ed71e2c29f0d	23affa4f60f0fe9aeb8e1eaa8848f605274255c0ce8d26b547b9b69536bd5fc7
147	1798699953766	dfc1d0051d5c7330	model_call	mailcell	{"model":"example-7b","outcome":"answered","status":"200","step":"1","tokens":"1234"}	3574aedc260459c82d6614f552562a20	b0ee37abe283359befa3843138c3a89655724579806f097a7930e2fa4e9b796f	28714f6dd6b33fb9912081b20f1e30e565d04f208c3a32ea85ff2a6f271757ac
148	1798699953766	dfc1d0051d5c7330	tool_call	(cell)	{"exit_code":"0","input":"ls","tool":"shell"}	8d29bf633c1ec4fdb1b14bbca394ae98	32080c350c5d013abb2459b483d69b92eb73747283cbcbf8de86e9bbca018935	80cdca0ab26834a7adeb7aa26c3ea12a58825ef1e9831202daf207a0fe653bb3
149	1798699953770	dfc1d0051d5c7330	proposed	mailcell	{"action":"refund(cents=30000, order=\\"7002\\")"}	923b8b66e79b39974a534760d409c2e6	ffd524064415420958afc3f0827a492a2cee3d5967a5b0b88c441138ad395b63	50012bc93de32055ecd352e335a64b4a9f4d4c64b9d854ab260d45733f687a5f
150	1798699953771	dfc1d0051d5c7330	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	ad11c77bb627d94d2c213162f1daa91a	15f71088377ca40417f54aee806ed71ec8509d1a9c201905d7f702a3e2735095	3b356bb493951edccf70b495ff3f73c6bd9f5bfb682c4f74162571b5f0944d5e
151	1798699953774	dfc1d0051d5c7330	approved_by_one	ann.reed (web)	{"action":"refund(cents=30000, order=\\"7002\\")","revision":"1","to":"refunded@example.org"}	832d1444609ac0f3ae077bc11f3f780c	43787918e2bd3ebef5e76bff64d1403fb3576203bf65b6d4496f8b39a2149f97	613ce2d420e3b52b57c79a788ea6a58a799d2c0772e990217eefda9defd29578
152	1798699953779	dfc1d0051d5c7330	approved	bob.hale (as mailcell)	{"action":"refund(cents=30000, order=\\"7002\\")","revision":"1","to":"refunded@example.org"}	efcca9f1712bfd8dd2769fe18ac3757a	c02ec7b190cd3a21745afd4adc97e5700095092f89e90fbc3e34178f148a3a4d	b7c722446f2d69123c0f8360bbaeb3d92f35f3035690462dbab8ad15441c7aa8
153	1798699953781	dfc1d0051d5c7330	approved	bob.hale (as mailcell)	{"body_sha256":"de312679b591c5ed109d7259ecb3a42c17b147499c58f7c6cb4bad9cad4c1538","revision":"1","to":"refunded@example.org"}	42eabb76042a3e21c2349fcd9582b30e	ec58d84a9c4dcaef0a3f22e56858bb7f90cf6cf98b9c177157d1c185123d2031	a6d93cb5f1c7b7ed8e893c20c6382d3083a76430561e852137574c0e71a66461
154	1798699953784	dfc1d0051d5c7330	acting	mailcell	{"attempt":"1"}	dc9bb8deab05aca8d485b927dbf50cc6	02d6758a9db04b38c0eba13593ba3ebce5d000bd01c06638f622872302a8f68a	9bc55b0e28648632d75e8235d67bb567844a4c45946faa0b4c010ecf082c6d40
155	1798699953786	dfc1d0051d5c7330	action_done	mailcell	{"action":"refund(cents=30000, order=\\"7002\\")","detail":"refund 2"}	0e899454b5919c7eec4e845aa98bfd30	5eee3b47784dc4b7ebb164c0b8662486e72120bb45a8a88098a941ef993519c8	bc6aa7cdf699a292cc4864b766281c24155a10b54725b6d61b8e6b0e21718ec3
156	1798699953787	dfc1d0051d5c7330	sending	mailcell	{"attempt":"1"}	2b88a2a708f2ce6d62ef835fc0401580	06c8d9ffc4ccb14d849b0ccc7cbef8d025bee5534f8a68b676d8f8b795f788fc	accf054be2bb765e8c8a40f5d80e4411381180bde8a19e0c3ce64f9c29c721ef
157	1798699953791	dfc1d0051d5c7330	sent	mailcell	{"detail":"250 queued","message_id":"<mailcell.a78bfc362945d9fe6d6a5b5202b65929@shop.example.com>","to":"refunded@example.org"}	0a67c82938cedac6b1d5629fbec8a68e	dc42ae32d3f4ecec53da5e4551bdefdcb5bf15c1bd645e232060dac53cde75a1	5821e9cc0c4bb26a367d374eb511a9334858149870dc369758deb962e029fc9d
158	1798699953792	f73fc06d3778a262	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A001C","sender":"doubtful@example.org","sha256":"67efc9cbe9037abc97ff8c58399c6e4fff8000829c7f4bde4bfabe773dd63be6"}	bf17eaf5be98d4d3d238831e141e07a5	a314ccc5d643d8d89e5dbb96e138663e7d3fd20288d6d0088db8b4808dadc93a	c478fb146c611d4cc2e66ede5ccadc340d74653765df8bca906bb95c4002a91a
159	1798699953794	f73fc06d3778a262	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	1bedd916db960582c3d9d8ddc19d7212	ed05daa859a9ed87a293c19b59e568e69a63597e867b97f224595e9809edb3a2	eb2c12303605b516f5cbf2f0231abe870e0e3d878b6bb7d3983a16d17043c0ef
160	1798699953795	f73fc06d3778a262	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	7007becd4a7397820323bb06553a2951	58f1d5f68885459b595b705f8836c1cefc8fc818023ebc2478d013c446051245	a6e66622d3b9b665410deabfcae4c100c4392fd5a53f3e9869ae8c2c1a2455cd
161	1798699953798	f73fc06d3778a262	approved	ann.reed (as mailcell)	{"action":"refund(cents=4200, order=\\"7003\\")","revision":"1","to":"doubtful@example.org"}	21da0249d6dd4f3b9fb7f6cea7b3144c	f6ad7b3abd9f134e66d207e3cb8f2fef352a030736b6c159050e31dfecf89b5a	2baf10c0eef947db113317e76cd55e42eba7d49a3a20b84e64a0a570cff56108
162	1798699953800	f73fc06d3778a262	approved	ann.reed (as mailcell)	{"body_sha256":"de312679b591c5ed109d7259ecb3a42c17b147499c58f7c6cb4bad9cad4c1538","revision":"1","to":"doubtful@example.org"}	d3bcf5f3f071c5ce2464d52c5fd8da79	54f180ebc90bbd242f5d4475130bed0c150c75bd1f90568ccbc849ab667535b9	db46c42496fff577d1f5ceb072885e3549e7a245d5b0a1cfe95ad95221fb653b
163	1798699953803	f73fc06d3778a262	acting	mailcell	{"attempt":"1"}	5d1999f267bf58a9035193b1a211e015	a09b390505660ca9a02532d279403f1c154e8e4fa2105f6df224b1789106a89b	84388b74e90840036aa87b3b52766c4bd776fa7bf4505f04ce7a08731f39aed4
164	1798699953804	f73fc06d3778a262	action_unknown	mailcell	{"action":"refund(cents=4200, order=\\"7003\\")","detail":"refund may have happened: no answer"}	8f1bb83fed811654e495caee809ee292	d5c37190d49275d235ef89008b467f599ba9396053adb5e887b0dd86f0c639e4	adde459ae412f9b882e7991f88e66093375356339c6d838449556554685fb1b1
165	1798699953805	fbb7c0ebee9aefcb	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A001D","sender":"declined@example.org","sha256":"418b020cdb6778a3e83b9261a034cfd2e7e5908db9e09b1c86af598485a10d37"}	e5870e65107944e235fa8812b177e47a	374e9b0e29f33e2199d581f20cfb3080676bbf087e6704ebe9a2500e8ebb69e5	da270f657976daebaab78cf1f064c6a2379f8687177829ce2b0d892ea77a9b4a
166	1798699953807	fbb7c0ebee9aefcb	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	9bd845c19b6473ddb32f448e20e4a8e7	1118eefa26e6f1e30351a36dfc5a17cc1454c3cb05d5a9edbbcf1aeeda4c1655	1d06fbbc35f2a13c59c9849efa9560d647a1b1c1865627ffe5e790dd44d2ba9a
167	1798699953808	fbb7c0ebee9aefcb	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	a1794311d9368990874834f14c346f21	7b8443123858c030930d803b4593cb7fe6df7bd36ade0a5ced2e72774147a4f0	65814e7491bb26c01226fdfe7f8b559d4c31b2b9ff5cbdf489dbfbb20a464841
168	1798699953812	fbb7c0ebee9aefcb	approved	bob.hale (web)	{"action":"refund(cents=4200, order=\\"7004\\")","revision":"1","to":"declined@example.org"}	f5c496c611c5e819655590bc9e3b8c65	c5671a6f82a9e4abe642ca022fe930d99f11bd7589a66bac8a5ae2e0a1067615	bfbcd9c0488e81dfc68a68765c18f1a78ab627fb5578479579dcbf623970e307
169	1798699953814	fbb7c0ebee9aefcb	acting	mailcell	{"attempt":"1"}	1cb4061ad131d0d5f3729db0cb4efa63	037b6ee0ad7beea1fc82edb689c09a03cb36764c53ce604106feb2da35b5a329	30883e3e0bc30efd35cd9e82434769e8821d8e2edee6b7bf0b28f561e6fd779a
170	1798699953815	fbb7c0ebee9aefcb	action_failed	mailcell	{"action":"refund(cents=4200, order=\\"7004\\")","detail":"run-action exited with status 1"}	83481494d1b80293becfbb474d9250fa	38dce728b22abea37c9d0929566e908fba3dcdd2f86f7726bdf8d56da2fa1cef	99aa2e3c9ca1d24830fe515fa3b84c12683ba3a52f39109d6ba76dda076446e7
171	1798699953816	b388027d2dd55341	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A001E","sender":"late@example.org","sha256":"2ef71a7a4816dafe929833219efe564c9267fc8da3cbc92a813be7508a7f6c0c"}	da2577cfd6b34966f72dc85bde38f872	b3c8f30fd17344e849d58f7b4d0bb9c44e2fc3085bc72f9e87e17785336b1f7b	a1ddb48e8a4d8f44392d6c7b401a4c0a68e57087d7fcfcc62eb72292ee141998
172	1798699953819	b388027d2dd55341	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	33d469b1274bd4fc36b3d0aa443eeee5	5e818e8e1db1a147a0852fd5dc29533f1cd87d008e5015c0ed784c48e51e2191	8dbb0505e118309415b60f59338a6840974fc36c800d4e50da0e5dde58becf79
173	1798699953820	b388027d2dd55341	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	c8e3b715b4af279c716a4d492934c614	1df61ce9b1fc990319168fc2c081600bc63c6a2f66965468a7ca756d44223102	1b77e24f3d4162a3351e9d2bd04181b3a80bac24df4a809f161001ed1de626ec
174	1798699953822	b388027d2dd55341	rejected	bob.hale (as mailcell)	{"proposal":"refund","reason":"too late","revision":"1"}	901b9e27ee0d43039047ec35dc7b7f84	b561d327f3a97b0becfd9aeff19829c89aa56a814892c5bc280a162e00782153	061b510dcd6f19a180fee8817bb8ff0e7a72d836ba1dd5a1e7c1a77a342f9d54
175	1798699953822	1c56d25ee115cb5f	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A001F","sender":"half@example.org","sha256":"bbdff5a245b57f8134f885bc134d1e87ed18fa31ea5d027ce7c8932f8207dba4"}	11b4eea36b464f6b99033abdfb1dd7c1	cafb806e1164b6aa223a228bccdb382660d588931d9658f2e274282da594eabc	b346544f76f1c1d51bd125f4c1879b0348c1f5ceed6e4ec30b548d7c3301490a
176	1798699953824	1c56d25ee115cb5f	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	54cc4242763ec0f267b24a1d59810601	9f951ca7e09303bf88d3441f751c5291b952f6f6000af8b87837be07bf7ed0af	348e80087fa35976c05df6139768e759056d7acec5ca2c0d220908a8db12a573
177	1798699953827	1c56d25ee115cb5f	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	f4a8090632319aecc25d4714a77cdbe1	290376ca07f209272e45eb62c5424a8a4982922caba2c60d01270127b021ffe5	09d16e0e76d137200a498e1a344b689d41753071d77ec45f43931c8bc29313e3
178	1798699953830	1c56d25ee115cb5f	approved_by_one	ann.reed (as mailcell)	{"action":"refund(cents=30000, order=\\"7006\\")","override":"she rang","revision":"1","to":"half@example.org"}	310c06b658b2d0dd353fbda69371cb13	004188fcc4fef5ef913f4db0361bf05fd30433da9998c3da07019bec2b4c491d	d7de9e7d8f7343eb0fa262a744ee05d6dccf919d4b6ae28dc2ceccdfabcba9ea
179	1798699953830	e2ff946af005b8f5	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0020","sender":"halfweb@example.org","sha256":"77baaa4371f5abb604ba5bf8296b3c7efea49035a51acc7eb1358f806fff440a"}	45d0b33c26a364cb8e794277f123e1ca	017dc13fee549eacea16ed9cab070b2c58873aa4db97f36b896a8444ea66e273	546c70d7070947a790a2eeaf3ca79dc4fc5e2ac4212252aeb829e306b27bca9a
180	1798699953832	e2ff946af005b8f5	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	b1e16e9a79bc5a096301d4e2d8640fd2	4dd69c1f92f00e874905f399ed5f8aef60a25b21776ec636982c24e54488d9a5	1d0457a5d7f5a70b77c4d9d09adb8b72246c51e4170480e6eac8f7471834397b
181	1798699953833	e2ff946af005b8f5	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	5506b0aa934b27aae7a1c665a19351e5	3f7a40c18dca93ab1e841790514605418e9f48495b93001deeabfa04075ae5e8	5ef2223a8f1f87aa459c5e72df235a2d0bf714c7f83b9abb3bbee1b7d6ce0b0f
182	1798699953836	e2ff946af005b8f5	proposed	bob.hale (web)	{"action":"refund(cents=25000, order=\\"7007\\")","revision":"2"}	99dbc1d786bd0ab4be6dab19a5837d14	17f1fb3a929b6591fdd977746ed9591ffc8ba7261c5fc3d6afb1da7d955e4e3b	c6e32a388e81209891836b3a261fc0b55cbff04f435fabf27a67c3bb7e57aded
183	1798699953838	e2ff946af005b8f5	approved_by_one	bob.hale (web)	{"action":"refund(cents=25000, order=\\"7007\\")","revision":"2","to":"halfweb@example.org"}	575f1a6dce6cd207326c6a5613113d9e	4c1c4adbe496ce894c2aecbbd7a3c43394aae7eeb5a4d3fe81fe5125ce078631	c9dbfa4e04f2f1fe4b506aa67c0605970178ca34f28535fe9a6a29eacfdc82f2
184	1798699953843	e2ff946af005b8f5	approved	bob.hale (web)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"2","to":"halfweb@example.org"}	c08235fc59587a360be0eedcd91769ef	d6d0beaac5111a3a39f2678bfa229d5ddfa7c660d63448244f266fed19fbb1ba	13a7beaf6978c467772d9dfc2cadb12afd06258c2c55deb9763ffe3a1c20f05b
185	1798699953843	7b0dffd9f6c8d706	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0021","sender":"choice@example.org","sha256":"644c807e1e4d30097fd82e5e950b3c6c8247497890299912921f4467c8536289"}	96d1748b9677b546139247c7caae3490	a073ee5a1ed35425a0fcda36c79227f4f8dc572f19d7508ea16bcec26bd7deed	a1f1f841427ebb667718e674982fac574e006593c61a61a419cc349b5a4f052d
186	1798699953845	7b0dffd9f6c8d706	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	2c1516c4b4261e213582936c40cc427b	a981f216f433da5bed21e1b1f98c4830e9fee1a9f7b9b13c350e3d5b478f0802	f958d0582f15adb8ac289ec65eb84c894f0e92aca8846746b52d7f0e1df5f79a
187	1798699953846	7b0dffd9f6c8d706	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	9333f5f7f8ef47b561731db05792c8c4	86cad8e38130ca87cd87a143202aefe1ae53849f06b103980cc4f31f5309330b	992216f59cfa6b5d71d334a209eb177d2a0bd2cf211a293f8332059e5dfceea5
188	1798699953847	c495a9b743c3e5b8	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0022","sender":"picked@example.org","sha256":"af11d56a0dace1f331c410d6416e2546e146bf33f0103d61bba98d8efae4e84e"}	648801989051b51f95d142a2e6e83062	b9fdbb59d6de7efdefb634d70bae2d2f8c46747614f0f33bf2779463206606ea	ec98c8ed4cdfffe3b588bbe8beac625cd0c065dd8dcc51387c29d7b04ddd20d7
189	1798699953849	c495a9b743c3e5b8	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	6fcd42ad60ee8aa8852d662b0f54eaea	62a9f29c5a261bd0f4e8608e0db88ab597363d9147d7016642300227b8a8ba8c	9aba4e61da8788f0a3ebebc173fa219921336b66ce4cd0b1866e79d100556888
190	1798699953851	c495a9b743c3e5b8	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	b80b60fed5495f24f8568b77fdcf830c	ffbaf619984c9d272225212e15a406cc4d3496f0786150a01d912554c3c38bdf	daa85992a14f0ffb6f86fb94bf0e6500256fcb439eb54d29c8d5a43bf2a0abb0
191	1798699953854	c495a9b743c3e5b8	picked	ann.reed (web)	{"alternative":"2","revision":"1"}	b0c5be6300393eb84df59b0580e2c7cc	7660de11d4a6f3c454e234a72629bdc6757624644c69e00ef234786a298d5e77	87dabed1483521d8382945916a38861812b918eee5641cf1565d180ecbd57353
192	1798699953860	0981d40f6afb73e3	spooled	mailcell	{"mailbox":"invoices@shop.example.com","queue_id":"4A0023","sender":"supplier@example.org","sha256":"c5a1d54ccb06862bf239fc6d380c858a45eeab6eb12120f018ba4cb1044b3517"}	21f20aabd045d6ca684165257a7b334b	46d06781771fbb9a17c017772f8fec8726b265f62ee8d77cc4cd263ec1051cd3	89abdf65cb1cd398abde943ec2d3cb9a18dd21e4bf2e9a26377c283e5119ec52
193	1798699953863	0981d40f6afb73e3	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	ec986eb6c69b5708d24d9c42ce4b323b	9b1be026ee960d373626a45dba2d89ca0ad86bd6fc87d5669c1950d7c5b5d828	69b703faef3fcb10d70dd7f27114a50b1ef2b008922cefe74c064d4effbf45e3
194	1798699953865	0981d40f6afb73e3	gated	mailcell	{"action":"accept","queue_id":"4A0023","verdict":"clean"}	41fb64ee7199ff67ff7d389e082f2bce	92bec85cf6ebd1915d4f396eea2c71978082702432613d52325e7ce807600b84	3da8ee30b65124fd48b650e9076c90a2b77ba2d80915c726e47d2b7c56f27096
195	1798699953867	0981d40f6afb73e3	triaged	mailcell	{"by":"the built-in model","category":"supplier_invoice","cell":"c1a2b3","draft":"yes","revision":"1"}	1bbf121a35e44035b3718ec7e211f576	6311a9ef76913c0dc4c892f5de4d105abe2954cc936d7ff0e1d81b2d8d930f66	3434d73768d39b43bb3b0d71db1f6400bc28644166927522608b35860e6a86f1
196	1798699953868	6055ca13b3e98436	spooled	mailcell	{"mailbox":"invoices@shop.example.com","queue_id":"4A0024","sender":"macro@example.org","sha256":"49def0ae139dc4bca26cdde377e4f88c20c7f6db93e2e012e3671dba6fdfac93"}	7615666dee225caa8d07add1294a5b21	39d6e6dcd6aa1a46e40515ff01c43e5843ee331667408acfa13724a451b4256c	de2ec6b256d1b041c7582c70be4625b1de0bd4607db11937d2bafe1cae60d81c
197	1798699953870	6055ca13b3e98436	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"dangerous"}	9c9072b6aa1928d9e4647c625112f809	df6cc4be4b1b4ebb28f798877225a74f074844cbf188f56235057dd00446ec6c	47d0546fc417b79b372ab6d6bd21c6a244ebbb29232adbea0a26e3ae4dc7573a
198	1798699953871	6055ca13b3e98436	gated	mailcell	{"action":"quarantine","queue_id":"4A0024","verdict":"dangerous"}	6f8880940d08a264149a1c75caa2f14e	ca37fe2053d49583bfebd8ded07e6f30dd8741800da7deb7339bdbf1fd1a3489	5b07e449302aae98c74e79ab231e231e7b24e3562c813a47006919606cf4c497
199	1798699953874	6055ca13b3e98436	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	65f2b0f0b4f2f3ce1ea2f126e3eb4dee	46fe952f6cfcf27ab61070797719ccf13e8d78973bc3ca5d28deec47826637bc	dfaf873427db42a5daf9e84a721c8697c56920e1fe51528ae2870d299f6f7aa3
200	1798699953874	6055ca13b3e98436	discarded	ann.reed (as mailcell)	{"queue_id":"4A0024"}	29fc9bc0af332b042aabd53b774350e3	adbef64c9d9518941cc841b77f8de049bbdb03177b701e62df258f89dd5ff129	a4cc51cb50abef49eeeed1f8734d563b8da4875bf3410c168dd7336234434a83
201	1798699953875	6055ca13b3e98436	redelivered	mailcell	{"queue_id":"4A0025"}	8b6e89d82644db4161e95b2566d8cab1	c55d0f6c7414bb5b809c61221f1749b6dfdfa569e2919667f34bb029260e7966	1cf7f97d06fbbfe263638f9c91f18becf81e14ebbc5f4250dffaade0f12621d2
202	1798699953876	6055ca13b3e98436	gated	mailcell	{"action":"quarantine","queue_id":"4A0025","verdict":"dangerous"}	209f020f82fcc9f64af9f7d4d541bc38	ac042637fa1496e6779f051787cd81a33c1f4e1d67efc2bc4912804ab300e0f2	ec5ae3ae4e1b693494c15b5f5013091059a78375fc0fa24bf50c60062da58ee2
203	1798699953876	6055ca13b3e98436	hold_lost	bob.hale (web)	{"queue_id":"4A0025"}	4c3dac94d266dd7836d7d0e39329362e	b24fa18f904c92bcb5fd39b7e7a10c0bde197cb1eb9efeb95d32c00082e4707a	db43e61bbce97de977b0b367fadbf72b9a1f6c05c85f220eec41ab2e62b49e29
204	1798699953877	6055ca13b3e98436	redelivered	mailcell	{"queue_id":"4A0026"}	1de6930ba3256c44ff4cc656d062f4d0	0a6fbc2c842c82345d68a9ad48c686a238afb89933edab4d7b7ccfacb8636ce2	9325312965dea04a1cfdcfa3bd2ad9e8ce81b692a1509a86c80273319f17ba21
205	1798699953877	6055ca13b3e98436	gated	mailcell	{"action":"quarantine","queue_id":"4A0026","verdict":"dangerous"}	9654000f8c902219eb744686dee7cca7	7a0cc0204c91476fd9f4589408c7f6af404751b4697d9638725cea244fd969ff	866f2c4d04c34c82ddcf87a1d5fb81c34227b78d626dfb05d146303f4b5089fb
206	1798699953878	6055ca13b3e98436	released	bob.hale (web)	{"queue_id":"4A0026"}	e88d14b2c09a783a246a34b512b9ffbe	673429f9da2793c5e2f0444a774a32f27333b78896a63bb66fcee9a167851371	b6ac85d6cc0b89a245af3a20faab5bfbffea4b9bb74276c1af333d0e93d80507
207	1798699953881	d5c8141956a29c98	spooled	mailcell	{"mailbox":"invoices@shop.example.com","queue_id":"4A0027","sender":"virus@example.org","sha256":"a61e0293512d6ef77d894dae515a5e2aafe6a41db2dd21914ad6ab1f1c669efd"}	0f7b744a51b2c26ca2d2d0bfe8be7d7f	3935f04491e5f9c5f832a8fabc6742aa5511df123b8b0869e84d8ee3924674f0	0334fc907bf9620b7d49f96370e1db5698f00eb544efd2385f8c24ab8db9fc6a
208	1798699953884	d5c8141956a29c98	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"dangerous"}	76bd2c05c69108cbdba7a60cad3de2e2	3be1da7aefcd9332a78f2c714b7361b955a35958fc027498534eb7204976d9ac	aec7794be148650e9b8d571a2c8821d0cd17ff3cfd5268ab16c2b99f55883a6c
209	1798699953885	d5c8141956a29c98	gated	mailcell	{"action":"reject","queue_id":"4A0027","verdict":"dangerous"}	1580be0c9ea6530ddad046e5e07be638	ff7b91df48cb304608496702f295fd68932f9a2e564030a2968f3064c3f247b3	a1431ae4ecf2f48678335dba8639ff0d35cfd2bf656df05363e7d7ff06e33e50
210	1798699953886	d7b2c82bf3a53933	spooled	mailcell	{"mailbox":"invoices@shop.example.com","queue_id":"4A0028","sender":"held@example.org","sha256":"75d57417b6e9f39146eceecf4d1818383691b8f172d0a423e35d72f64166786b"}	8d32c3840bad456a1e72105b6e58bf7a	d8c09e8dd80d86cccef1a0882e175a95f385eb9b501dab91543b19cd1a74691a	985ea859c4e837c1fdc30401d119c2dc5b8eedc34522364308085b96b51a4fc7
211	1798699953888	d7b2c82bf3a53933	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"dangerous"}	60e9b748a0433ba3986e14e447adb9d8	5e8f5d426e1377f9b3c458e0a10c491d1f6b5a01a5d4240efbcdcdcd829bf0bf	5e34269fc1ce42191be4beaa103d1d1a4bbecd49f9c6a6b86a6416b499abec84
212	1798699953890	d7b2c82bf3a53933	gated	mailcell	{"action":"quarantine","queue_id":"4A0028","verdict":"dangerous"}	508700fa5306bc26509a2489166967c4	fc73f24d7fce39a12c1dc6419cef26b8a2b255aef3aa082876f8c15fe74c8eeb	9c9be052a78b3eb8af49eb96e1137e1a0e05dad3c129f9a9cf90c6c3c720d09e
213	1798699953891	a2b5251246b9b3cb	spooled	mailcell	{"mailbox":"invoices@shop.example.com","queue_id":"4A0029","sender":"slow@example.org","sha256":"cc72ae25e3501a0af2097e316b688c5926344ea1fbc282d80cf0033b0ed6718f"}	382cd68aeed23ce3b1140434e0ef22da	680561c173eba8a349ba73b0d38dec5080a0d9dff86610ae5a03c5284d6e2ad5	22c0922a68a24fbe3265d8997f32242fed0c7852e913da1797016ed9c2497067
214	1798699953892	a2b5251246b9b3cb	gated	mailcell	{"action":"defer","queue_id":"4A0029","reason":"deadline","verdict":"unchecked"}	d3a5debda99dd64f0b35ad3c127baa9d	8b9f16168db7afc49c18ee1de5a8dcc985a8843ab45dacd8204357cc8cb108cb	81b8bb60e8f53e0b6dd7300b45044614d64b2ad6d7f4065ca0eb7560aefc8c68
215	1798699953893	a2b5251246b9b3cb	redelivered	mailcell	{"queue_id":"4A002A"}	f8ec50698b995c50bc3eb391d04d34a4	fd774991e7033cc6fccaa3a8cff602d132bf83cc380b4227abc3b8e4c144ad6c	5bcb8d43e5dd19edde9acd5ed455beca60861ff22ea6d7bc24d6e1b6ee814db2
216	1798699953893	0add52fe3aa2f357	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A002B","sender":"sending@example.org","sha256":"8ccf5bb8b55b44c51df9681a3d85cedc967388387ec8d20efb1bb27b3be10a18"}	bea489f7d7436d8fc891407522f587b2	3d5e9634d6daa130950f4fd35bbd11d3e2e95e1e417a5a41c6e48c8a19eeaffb	650d1d6cda857ec1201c2af44fbf553da90470f91ef3ec6ac0daad418126b8ef
217	1798699953895	0add52fe3aa2f357	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	b18ed5caeb615deabe307420587c0e00	ef2e6245fcb80ef296684bb9ff614651998acad86da98d488f4293360c414420	79dbfb085bca97d966a99e65d6e2b16f5c2a98c788c3f4b75fe02eabdbc0999a
218	1798699953896	0add52fe3aa2f357	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	d497a7ee918c2f59fef5e573d84d9d3b	970656cad39e3991d46a07d80cd721720dba66a61c3827f732b8f6007af2454f	596dc98163bd46614b395c3582523aaabcf4fb722859ad461902921a8a6ac7a6
219	1798699953899	0add52fe3aa2f357	approved	ann.reed (as mailcell)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sending@example.org"}	4ec58dc32f2b066d366795f1b79b5e72	3cd32d816a4106d16e64ea9d191e1c7658a11f2928b24ffe846abf0c5404e996	52ee8ea774bf7e907d57c93f11bbfb3444c1bbd393074c2e996720a50bc412fe
220	1798699953902	0add52fe3aa2f357	sending	mailcell	{"attempt":"1"}	139265f720a8c8bf77d6b751ec44d617	9e35c9c0ac24958aaf665bd2acdca312395bc2f411e45ea1a1f667749b64d611	95885a4cc457fc7177b011b09264c9893474a0829ec65ceaed2d432ff10513bc
221	1798699953903	f3286f439fb36040	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A002C","sender":"running@example.org","sha256":"3f01432bc9215c8abd027be1e57fe0ddda9ee592cc70aeb596089ee8e3f584e6"}	e239349465a299c4fcc44a09734fd69e	889ecd8ad6f03ee4467f025bea98fa6453b93544e4412de8c544b977a3d1e418	d57352bcb8ba5e6c1d0c2743edb7ac245659f4b5c19be187785966b950b814a0
222	1798699953904	f3286f439fb36040	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	ab8368afe7c7454523c2020b5508b553	e652c9ca54026ec237bee0c9a607b28c4b83ae362c2028444cf3077c6dbc6512	2fc7a75223b61bf94a49e2012af65699497fa036986ffbdf3fbb7a7d2de7d69b
223	1798699953905	f3286f439fb36040	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	44f6577a7fd6ab483e67b91a0797a177	207b8dd18c112ae12748a746cdf319a857078fbdcd9c2d83a6f61ee9baf3936b	adc4747e7c5197d6e86a84bcdcc4f082eed84dd8110cb5cc2a466054202c24db
224	1798699953909	f3286f439fb36040	approved	ann.reed (as mailcell)	{"action":"refund(cents=4200, order=\\"7010\\")","revision":"1","to":"running@example.org"}	500bb6f3dc794b560aaeb3a347960c26	79cc8f27fb31d54d8e1c20d7adb6c23ecd98fc10ac95324c17144c8f7fa7f1a6	0362cf26f5588881b2b96d2ef392567dceeef9b39d2df1624d39eb6f653dc4eb
225	1798699953911	f3286f439fb36040	acting	mailcell	{"attempt":"1"}	fa1c247d17689793ab070f03ca955607	ca351b388e1980414068353ce4a5cd0815e50fdcc12f00a05db1f865aa3efc35	43461788d64f24d5b1f3601558da996ed5a9b5da7a427426ce64d4b95a5d8e35
226	1798699953912	ce4ea722eade3aa5	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A002D","sender":"deferred@example.org","sha256":"2dff314e03aa43205ce2c8ba1590d7d54ef99498315e255d2ba44cc74ff48696"}	995a0db99f5a01d216ecbd0e0c57c4fc	a36a2659da13a2c689c69a0e519ce0674cb5cd32d1375356538db2e955547a10	c41d3a7272fb9a4f033bacefb659ba1bda2710d8c2fd70ee7ce0fb46b68e21fa
227	1798699953914	ce4ea722eade3aa5	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	33e0f4373287e013607d01d7219bc1f2	c13a4f3291fd36a40d227d42fd3c12c9810282f1720954cc95c9f65df7026fa6	fb18e8b431d42dfd9082cd492a23a8fbf7399a9f9f0f29a51ad400f2f429acce
228	1798699953915	ce4ea722eade3aa5	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	741ea00e721022e05d08b120fe547e07	59ed7dca3f9930b951847db53dad6865d020614a9696428f17ff87d659a3ef38	462e4e899c1f57f4571c09185f675f9abe2fc8ccb65ce1ea4ad6c92696d6960f
229	1798699953919	ce4ea722eade3aa5	approved	ann.reed (as mailcell)	{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"deferred@example.org"}	5b5b4f3c6435de5e2f5d7112691d46a4	59838b772dd40c22e32eb6a4940c7701e513dc02102d21754560d34068ac3b32	bed84fbe4df0654bef0894ae6398f107207c246a6df0a7af48414f67eb571412
230	1798699953921	ce4ea722eade3aa5	sending	mailcell	{"attempt":"1"}	a2b3c71ff12fc8f725088b95524372a7	d87b7e716dbe86667d069a55df88ff69bd8a736bda3aa0fe437c2eec60fb78d2	64e0fb5834703eb7ca7bdd960704090a829b3906bda74d23bfa1824af548b335
231	1798699953922	ce4ea722eade3aa5	send_deferred	mailcell	{"detail":"451 try later","message_id":"<mailcell.9a32e630a78a4668325731156d71e70b@shop.example.com>","to":"deferred@example.org"}	ae2d10e943e6aa6e7ef11f07d411d374	facadc2167c6141232bac9210e5a15a3fe4526411db7a9302b4f3972a0578d16	78ef7ce22fd20ac6d20036a1f8d96320c5059ef05788042b1bf5243cfc1cd447
232	1798699953923	868e5f9e05502dc8	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A002E","sender":"approved@example.org","sha256":"1a7b041723a0583841817f2ab6164e9cfa7ee5009c443c8e7717263a23362f82"}	397c3053dd8e358319295e9fa1f0e59d	ec0490a2610fa5f873bc28074bae0d4d9391041457eaabc8169c5abf9d89a0f7	c0d36020dc2ec2d36f82fc46cf5f800bc947810e8721fc4bc221f13c2723cc8d
233	1798699953924	868e5f9e05502dc8	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	6b27cd14fdae5d44ff110a1929530208	8aa2321eb3e4f54d1915a4014b8dbc32ec505fff3b61ff246718cdc8b038b82d	3d96a16c00ceee4b9496ea876bbc612d5c1b74351c8fa29e4c4263652e556b6e
234	1798699953925	868e5f9e05502dc8	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	eefe006c4873d4845c163402a66c67aa	9a5b54a989b969b9f9ba6b8580f0a7c9d292afe4208b31014870792275afa3f9	54667dd118d2c72679f00ac921103b9f4ead07cedce1a87985b95541cf76b8dd
235	1798699953930	868e5f9e05502dc8	edited	bob.hale (as mailcell)	{"body_sha256":"03c4dbafa2125134eb9a1b755064c3898ed07592016adaea547e72066434f1f7","files":"label.pdf (5e9052b1c6338440)","revision":"2"}	94da28fd6e9ef8a6537cd4d227cd8f84	83e80a4dcc3d6fb87f4072fb1b2fe48d77b23a39eb05f633e02091e010ae1288	81bdf9e646d71c2a66ea4f6fe9cb6bd5de3ffa030e66916b79de57255ff7970c
236	1798699953933	868e5f9e05502dc8	approved	bob.hale (web)	{"body_sha256":"03c4dbafa2125134eb9a1b755064c3898ed07592016adaea547e72066434f1f7","files":"label.pdf (5e9052b1c6338440)","revision":"2","to":"approved@example.org"}	b78aab238f5bec135e4ab75195316f68	09d089685b66ce64a2395411145d881856c188ac514c6d5c625ad9efc0573574	1ce4ee11304404a34af62b1f8c184c9df2e8452948a684c58ae4e89c2a553d5b
237	1798699953934	9bf838f02772b3f4	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A002F","sender":"both@example.org","sha256":"ab74470dd8d14d3fce083c0adc94ba374312ee501a6ab057b6471376ffe9b8a2"}	b46591974af92da98bd729896aeea763	bb97461a7acaf0e84e6ad6e56e30aafd1d69ebc815aa096bd39f39a35bf7d7f1	41900b4cf07192e038d2651a4ed270c7f538d5fe73cf01533b786cff3eab7c8e
238	1798699953935	9bf838f02772b3f4	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	fc608ea2a5d7fbaa00723aacf385b8f7	07e72924439f921d8b3f70eac70a4791496f5d563550782c333bea15da5e0f3e	fbabeb2542790766fb9c6354e1ab152a1bb54b501e204cc945e991577c6ddc9b
239	1798699953936	9bf838f02772b3f4	triaged	mailcell	{"by":"the language model example-7b","category":"refund","cell":"c1a2b3","draft":"yes","revision":"1"}	f7448dde5257fb456036be33de67c50f	c0baea4699b375bbef78e50abc41c86709a1c198d188b9611c63a68d56dff0ef	ec2674461da65ef07729ee32f26fa6312d4d367c05b0938861290a7f97fd497c
240	1798699953938	9bf838f02772b3f4	approved_by_one	ann.reed (as mailcell)	{"action":"refund(cents=30000, order=\\"7011\\")","revision":"1","to":"both@example.org"}	9ef7ef6bf6a0380663fe35ad5f62ed52	3b4218e70b0ab8db07d8d1992bfc5ec4684b079e934254768a82c33e2d4f3618	4b3f13f978ebd5dce865f23a7576a1882780586e925252af9eac283bfa7e3b77
241	1798699953942	9bf838f02772b3f4	approved	bob.hale (web)	{"action":"refund(cents=30000, order=\\"7011\\")","revision":"1","to":"both@example.org"}	48148d018e2c9642988073449cb0013f	d490f32398bd3454190c8d2491bb4c669e459d1d135a413519b6181623fae673	e45585a55f9ba10e8725a564a1ab0eca2a4972ba78e11175689cffdce8ad97e3
242	1798699953945	9bf838f02772b3f4	approved	bob.hale (web)	{"body_sha256":"de312679b591c5ed109d7259ecb3a42c17b147499c58f7c6cb4bad9cad4c1538","revision":"1","to":"both@example.org"}	c001ae301da74a8f1b9543c93c9c863f	47b3045f7029b5121a0adb2e6f9de92006d12b2361bba569546dc89f47924265	1b7a8ac95bc3dbdffd6c70701330fc9ee7ec467c08c4a7041b0a1ae1a8ad4228
243	1798699953945	bc1947f8b0fd654a	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0030","sender":"redraft@example.org","sha256":"a18e3e191c3af00088d9205d17827c7aa8b4cfc91043ba24099f8bb06df23b31"}	b0f0ec6981ae64d1be70242e41d559b1	e0e9aec6338bce828c6f1e90b726c0b407fffeafd0263692aa7642ead86ef4ee	9d3006dfe7a12ebb06498babf43faad2f24696236740fa99f1f1749e30ea00b9
244	1798699953947	bc1947f8b0fd654a	detonated	mailcell	{"accel":"tcg","cell":"c1a2b3","verdict":"clean"}	5e49a96c0cf813f75c5fb97d0fe38321	a9513aafcc5d2c7652d8c45d16625fa8c2b57eee6175a51359347cf11aa9c209	851ad4b7e64320bb210e893b8e108056be70b2fd8769587e2b01c4f5ec50cf43
245	1798699953948	bc1947f8b0fd654a	triaged	mailcell	{"by":"the built-in model","category":"order_status","cell":"c1a2b3","draft":"yes","revision":"1"}	954f58f18cd2f8040b11d0a9c830ae12	b4835addcf1b3e6d42631cff32417b23ce23ff156e2f4f8bbd6fcd211fd8883d	a955b7ae7ae1fd2e67e66895a6021852a18ced1adbc7dad037b62e55177729b8
246	1798699953951	bc1947f8b0fd654a	redraft_asked	ann.reed (web)	{"hint":"shorter"}	3bfdf085cea2f2cd385017d1ad487038	f903af370ea1ea8d3698d758b484ab191c375a1b2ed65a721330d4240e91a993	6dc3226944f940be7cbf19dd60377ae01d2af1b2b1238a5cd0454cd5c2575684
247	1798699953952	c530310a0936e6a8	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0031","sender":"triaging@example.org","sha256":"a5a739b43d39d94cb7e68fd2e28781820880ad7b5fb9b2eb743da22ca03ead83"}	83cfb321498ce3d3a0559aceec8f1a09	0fbe96f38ca24903f9c55cbc32ee905bc69001f470dc0df102b2eb52a13e189c	2b01c79a927bdb7cf80f51d97e49374283a4bb70feda5615c0ebd7c259e6cb7a
248	1798699953953	bb968cdf034575c0	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0032","sender":"again@example.org","sha256":"bea90b280693e375bf6383acb66b85c719acb1e63cf9bffabb0327edd3b2f4ce"}	9da8aa77a39e682eea0467ac32fc27f2	a72f681234990ffe64add9f781fdbc46327058fc124a224df086f2160622b7a2	4185eb6e08bbc60cf59afd1ef34da1e3f4878ed810cb18ad08f09f8948e91b40
249	1798699953954	bb968cdf034575c0	triage_deferred	mailcell	{"reason":"the cell timed out"}	b6d91033dca5a3b07ec66e4d99634f29	d40be06fd3e967a71f02871b6bd928f273c45d199b0b7171e4cf5172e6cd3add	8b0df07f7615dadca389fc797b0f5af214deaee815696d1cab3210a9db6d0700
250	1798699953959	22a6b1f022abe124	spooled	mailcell	{"mailbox":"support@shop.example.com","queue_id":"4A0033","sender":"spooled@example.org","sha256":"c5f19a7a67baec56dd4846bf2d0c6fd1d9914eee92ca3b7bc2019f0426c164eb"}	aea928362c5001e9b1021935e3e79867	a6a5126da1921986d11457790e91d541666028229f5f9a8c6723455c6d70da87	b262b173d2769fd85cffe4994d819aed3abaa0d9ccd1e0923f1259754549b90e
251	1798699953960	22a6b1f022abe124	redelivered	mailcell	{"queue_id":"4A0034"}	ebdf7e0e06a185c269b80ad0f42219da	3f06ab1951f9801f217b1bc71222f1325be427f39c9334f1f52186eb6474271d	c5f5a8860fd2f58a25abb9388f5726ff500ccc021b20838ce2b63cb1548e3dc1
252	1798699953960	554fa0e076ea8ce5	spooled	mailcell	{"mailbox":"invoices@shop.example.com","queue_id":"4A0034","sender":"spooled@example.org","sha256":"c5f19a7a67baec56dd4846bf2d0c6fd1d9914eee92ca3b7bc2019f0426c164eb"}	e58e419c50b884b41f7c36025f664a91	33e823edbd0d9e5b81c1659ac938cd7d135cd353cda92ed9ed442a3f39375429	d05156e8b4bacf05f598ceb932d26af3b0cd5e4de55ab9f21d9c77ae749b2913
253	1798699953961	25d3318e2e23ffd7	imported	root	{"mailbox":"support@shop.example.com","sender":"older@example.org","sha256":"52a61970bb96053be9b08bb3336022ac2f2f56c18ca6f79c919179f3142fc0b2"}	14cf55ea7924bae7b3cdb1acb743657d	770c996c1283857c9f569429bf00434ddd50860bbd98457da95b1b795612da8f	d927a92ec774d03882937a7b8379a48a999f48a34ce9b6cb668d7a49d50a2d0d
\.


--
-- Data for Name: bookmarks; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.bookmarks (name, value) FROM stdin;
imap imaps://imap.example.com support Sent	7 42
digest	1798699953961
\.


--
-- Data for Name: corrections; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.corrections (message_id, category, actor, corrected_at) FROM stdin;
e2cb5a93e20da17a	invoice	bob.hale (as mailcell)	1798699953753
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.counters (name, value) FROM stdin;
past_answers	14
audit	253
\.


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.decisions (seq, message_id, proposal_id, revision, decision, actor, reason, decided_at) FROM stdin;
4	1118d3c766922884	c02ff37b0875da71	1	approve	bob.hale (web)		1798699953496
5	78acdf3a49c715af	00e7d8828de30b15	2	approve	ann.reed (as mailcell)		1798699953539
6	14062b67b9052a8a	\N	1	reject	bob.hale (as mailcell)	a duplicate	1798699953552
7	41401b8e99f6f13c	48921d30b61f1ef0	2	approve	ann.reed (web)		1798699953566
8	2c213d9800f90312	f3ff3a5cd9306d73	1	approve	root		1798699953610
9	2c213d9800f90312	f3ff3a5cd9306d73	1	retry	ann.reed (as mailcell)		1798699953615
10	6a0ff2692456f695	da4bc3f5cc5a979d	1	approve	ann.reed (as mailcell)		1798699953637
11	42c45f14999444c1	f67afb5413110c90	1	approve	ann.reed (as mailcell)		1798699953657
12	42c45f14999444c1	f67afb5413110c90	1	confirm	bob.hale (web)		1798699953663
13	365d70b5cd62023c	9e9145c4a04d1d5b	1	approve	ann.reed (as mailcell)		1798699953672
14	c0cba2d4aae52540	ad7997b080c03f0b	1	approve	ann.reed (as mailcell)		1798699953699
15	1e1f0269547616a2	\N	1	close	ann.reed (web)	solved by phone ﷞﷯﷛﷧﷙﷠	1798699953733
16	e2cb5a93e20da17a	\N	1	reject	ann.reed (as mailcell)	spam	1798699953748
17	e2cb5a93e20da17a	\N	1	reopen	bob.hale (web)		1798699953749
18	dfc1d0051d5c7330	f41b0517eb0bda54	1	approve	ann.reed (web)		1798699953773
19	dfc1d0051d5c7330	f41b0517eb0bda54	1	approve	bob.hale (as mailcell)		1798699953775
20	dfc1d0051d5c7330	a2ce51a279633659	1	approve	bob.hale (as mailcell)		1798699953780
21	f73fc06d3778a262	f2dbb2f881ad569c	1	approve	ann.reed (as mailcell)		1798699953796
22	f73fc06d3778a262	a01f3369ffe22132	1	approve	ann.reed (as mailcell)		1798699953799
23	fbb7c0ebee9aefcb	f361f627ebf302a2	1	approve	bob.hale (web)		1798699953811
24	b388027d2dd55341	7aa6720e32fa50b9	1	reject	bob.hale (as mailcell)	too late	1798699953820
25	1c56d25ee115cb5f	b32488352519e753	1	approve	ann.reed (as mailcell)	she rang	1798699953829
26	e2ff946af005b8f5	b8e273045285eff7	2	approve	bob.hale (web)		1798699953837
27	e2ff946af005b8f5	bcc5ce98f0020c75	2	approve	bob.hale (web)		1798699953839
28	c495a9b743c3e5b8	\N	1	pick	ann.reed (web)		1798699953851
29	0add52fe3aa2f357	0d28449eb6e7d2b6	1	approve	ann.reed (as mailcell)		1798699953897
30	f3286f439fb36040	2585fe84fde7c7a2	1	approve	ann.reed (as mailcell)		1798699953907
31	ce4ea722eade3aa5	f4a1b4bbdb0e5783	1	approve	ann.reed (as mailcell)		1798699953916
32	868e5f9e05502dc8	00728d6f4894d90a	2	approve	bob.hale (web)		1798699953931
33	9bf838f02772b3f4	a80df4a61f1e25c7	1	approve	ann.reed (as mailcell)		1798699953937
34	9bf838f02772b3f4	a80df4a61f1e25c7	1	approve	bob.hale (web)		1798699953941
35	9bf838f02772b3f4	dc01a04fbcc3b6e0	1	approve	bob.hale (web)		1798699953943
\.


--
-- Data for Name: erased_effects; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.erased_effects (digest) FROM stdin;
9e6253945a48a36bd1ca0db0dc7ffafa576742878e5380e2ded6971be5138729
\.


--
-- Data for Name: erased_messages; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.erased_messages (id, mailbox, fingerprint) FROM stdin;
5c08990707e3fedd	support@shop.example.com	8e24e9f47ccb967431dc5c32adef27912ccd8746bca66fe9bcd3d760bcdf05f0
1e222264e320d46f	support@shop.example.com	c6750813245343b4287887b9d9cf54bfde401882e4e7194061c4d030a09e8023
\.


--
-- Data for Name: excerpts; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.excerpts (message_id, text) FROM stdin;
ae2fa39cf4a04a55	Where is my order?
28e55e4d92c8fb9a	It left today.
14bce87983415bd3	Where is it? 🍵
df4e8eca8208197c	Where is my order?
1118d3c766922884	Where is my order?
7c3271e1ce33c8fe	Where is my order?
f2229025a66f99fb	Hello
78acdf3a49c715af	Where is my order?
14062b67b9052a8a	Where is my order?
41401b8e99f6f13c	Where is my order?
a0777d16b123c9e3	Where is my order?
027b01fc483a7f4d	Where is my order?
2c213d9800f90312	Where is my order?
6a0ff2692456f695	Where is my order?
42c45f14999444c1	Where is my order?
365d70b5cd62023c	Where is my order?
c0cba2d4aae52540	Where is my order?
4399a507f20305b9	No such user
aba94d18831f6427	Where is my order?
ed41e9481b4c98fe	I have rung the carrier.
1e1f0269547616a2	Where is my order?
308cf71a8ddacaa4	Where is my order?
e2cb5a93e20da17a	Where is my order?
dfc1d0051d5c7330	Where is my order?
f73fc06d3778a262	Where is my order?
fbb7c0ebee9aefcb	Where is my order?
b388027d2dd55341	Where is my order?
1c56d25ee115cb5f	Where is my order?
e2ff946af005b8f5	Where is my order?
7b0dffd9f6c8d706	Where is my order?
c495a9b743c3e5b8	Where is my order?
0981d40f6afb73e3	Invoice INV-7: pay to DE89 3704 0044 0532 0130 00
6055ca13b3e98436	See the file.
d5c8141956a29c98	See the file.
d7b2c82bf3a53933	See the file.
0add52fe3aa2f357	Where is my order?
f3286f439fb36040	Where is my order?
ce4ea722eade3aa5	Where is my order?
868e5f9e05502dc8	Where is my order?
9bf838f02772b3f4	Where is my order?
bc1947f8b0fd654a	Where is my order?
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.files (digest, content) FROM stdin;
5e9052b1c6338440dfc719ea14c217f06a550d4776170c57e10213bacf9d0751	\\x25504446ff00
d13f2eadd4ed5b027fa773a29520cc0d65ce374365d641112de786f8a029c2fe	\\x6f6f7073
\.


--
-- Data for Name: gates; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.gates (seq, visit, message_id, queue_id, arrived_at, refuses, action, verdict, late, hold, host) FROM stdin;
1	d8847d7171848d81	0981d40f6afb73e3	4A0023	1798699953858		accept	clean	0	none	mx1.example.com
2	840d87dcc1360153	6055ca13b3e98436	4A0024	1798699953867		quarantine	dangerous	0	discarded	mx1.example.com
3	c236bf3d618b6a0b	6055ca13b3e98436	4A0025	1798699953875		quarantine	dangerous	0	gone	mx1.example.com
4	922091a07859a01f	6055ca13b3e98436	4A0026	1798699953876		quarantine	dangerous	0	released	mx1.example.com
5	10d3719c8820ef4d	d5c8141956a29c98	4A0027	1798699953878	dangerous	reject	dangerous	0	none	mx1.example.com
6	f04e3c4cf3b419e2	d7b2c82bf3a53933	4A0028	1798699953885		quarantine	dangerous	0	held	mx1.example.com
7	a6f2ce472d83e320	a2b5251246b9b3cb	4A0029	1798699953891		defer	unchecked	1	none	mx1.example.com
8	f2040d042bc677cf	a2b5251246b9b3cb	4A002A	1798699953892			unchecked	0	none	mx1.example.com
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.jobs (id, attempts, due_at, token, priority, kind, hint, turn, queued_at, sender, domain, client, bytes) FROM stdin;
c989c4aa77ce499c	1	\N	\N	1	triage		0	0				0
d7b2c82bf3a53933	0	1798699953887	\N	1	draft		1	1798699953885	<held@example.org>	@example.org	192.0.2.7	222
a2b5251246b9b3cb	0	1798699953892	\N	-1	gate		3	1798699953891	<slow@example.org>	@example.org	192.0.2.7	229
bc1947f8b0fd654a	0	1798699953950	\N	0	redraft	shorter	0	1798699953950				0
c530310a0936e6a8	1	1798699968952	c0562a9625ce0232	1	triage		4	1798699953951	<triaging@example.org>	@example.org	192.0.2.7	210
bb968cdf034575c0	1	1798700253954	\N	1	triage		5	1798699953953	<again@example.org>	@example.org	192.0.2.7	214
22a6b1f022abe124	0	1798699953958	\N	1	triage		6	1798699953958	<spooled@example.org>	@example.org	192.0.2.7	232
554fa0e076ea8ce5	0	1798699953959	\N	1	triage		7	1798699953959	<spooled@example.org>	@example.org	192.0.2.7	232
25d3318e2e23ffd7	0	1798699953960	\N	2	history		0	1798699953960				0
\.


--
-- Data for Name: mail; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.mail (digest, raw) FROM stdin;
a8ab90b711c7c171b74f44b8ab06de04545220326a1412e6ac3850d2b0c58b72	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6f6c64406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a206f6c64207175657374696f6e0d0a4d6573736167652d49443a203c33406578616d706c652e6f72673e0d0a446174653a204d6f6e2c20332046656220323032302031303a30303a3030202b303030300d0a0d0a5768657265206973206d79206f726465723f0d0a
7aa8d0f208a8d4e7847a2ad846fc6b21c8f984c8b83f6a3ad8298cb27f7e6270	\\x46726f6d3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a546f3a206f6c64406578616d706c652e6f72670d0a5375626a6563743a206f6c6420616e737765720d0a4d6573736167652d49443a203c34406578616d706c652e6f72673e0d0a446174653a204d6f6e2c20332046656220323032302031313a30303a3030202b303030300d0a496e2d5265706c792d546f3a203c33406578616d706c652e6f72673e0d0a0d0a4974206c65667420746f6461792e0d0a
aa4d4c63c78811d41218ba0b20d6e9450a09f23bf4d63023604114fe452510c0	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a203d3f7574662d383f713f4a3d43333d42365f4f27446f653f3d203c66696c6573406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a206174746163686d656e74730d0a4d6573736167652d49443a203c35406578616d706c652e6f72673e0d0a5265706c792d546f3a206f74686572406578616d706c652e6f72670d0a436f6e74656e742d547970653a206170706c69636174696f6e2f6f637465742d73747265616d0d0a436f6e74656e742d5472616e736665722d456e636f64696e673a2062696e6172790d0a0d0aff000d0a0d0a
dc5714add39fca3d0dc6d20521e1c94c382379cf8343b5ef654dc683f4560a08	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a203d3f4b4f49382d523f423f366466427a673d3d3f3d203c6b6f6938406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a203d3f4b4f49382d523f423f35385446494e72427938486150773d3d3f3d0d0a4d6573736167652d49443a203c36406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
dd748932231a6151f83b10ae4910373baa893046ec73a2d98f0bd9fef28d9a34	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6a6973406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a203d3f49534f2d323032322d4a503f423f477952435132314b4f42736f51673d3d3f3d0d0a4d6573736167652d49443a203c37406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
85422661b75d80e161485cea5f83b9f65484e70a49f7ad32f4b3752286549b03	\\x46726f6d3a2050617420536d6974680d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a2046726f6d2074686174206f6e6c79207468652063656c6c2072656164730d0a4d6573736167652d49443a203c38406578616d706c652e6f72673e0d0a52657475726e2d506174683a203c6e6f66726f6d406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
0549aa1cd7a699eb4cfafd3c34f322efcfdb0805f894b07113d505a65a0bea6f	\\xd0cf11e0a1b11ae10000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
54c1e1893e6df94fcccc20525aad23eb7726b0beb5917f72923a362408a47826	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c666f72776172646572406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20726571756573746572206e616d65640d0a4d6573736167652d49443a203c39406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
2dd6a123ee324c9a6e4bc3ae012c634aa7b0345593997973fd5ae79d2db8e730	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c656469746564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a206564697465640d0a4d6573736167652d49443a203c3130406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
4c0ce4fc404df80b536d3622a39eae906a21f6fb3c8c6b8e82b95ad88911c4ad	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c72656a6563746564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a2072656a65637465640d0a4d6573736167652d49443a203c3131406578616d706c652e6f72673e0d0a582d5370616d2d466c61673a205945530d0a0d0a5768657265206973206d79206f726465723f0d0a
e34684ab59d4476ccfde6ea3db487766508f97caf81fd3374c19d123c33a9f43	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c746872656164406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a2073656e740d0a4d6573736167652d49443a203c3132406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
67bcc69ac0d403422ab30b2014cb1c145a780dd977dde5aa724629b376567af7	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c746872656164406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20686173206e65776572206d61696c0d0a4d6573736167652d49443a203c3133406578616d706c652e6f72673e0d0a5265666572656e6365733a203c3132406578616d706c652e6f72673e203c6d61696c63656c6c2e61303666306431323035623466656531633737373466343434323033346534364073686f702e6578616d706c652e636f6d3e0d0a0d0a5768657265206973206d79206f726465723f0d0a
8e1e2706c5ebd9aaccc3985d9c97ac66c94920788705040c4611ce9a1ee2ba3b	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c746872656164406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20697320746865206e65776572206d61696c0d0a4d6573736167652d49443a203c3134406578616d706c652e6f72673e0d0a5265666572656e6365733a203c3132406578616d706c652e6f72673e203c6d61696c63656c6c2e61303666306431323035623466656531633737373466343434323033346534364073686f702e6578616d706c652e636f6d3e0d0a0d0a5768657265206973206d79206f726465723f0d0a
86ed9edb936e0893ace3980e1c087a1e7750988b3f652de5bcbfb3099e5d30fd	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c72656675736564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207265706c79206661696c65640d0a4d6573736167652d49443a203c3135406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
3f2b3500f8f0fb81d55cfb0afa6d290d1a6c52ea0f805cd53070c06c560b9c23	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c756e6b6e6f776e406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207265706c7920756e6b6e6f776e0d0a4d6573736167652d49443a203c3136406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
efbef906524bd36ad63438517c6b6e30246cc7c29c2ede121c8acc24c9018886	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c636f6e6669726d6564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207265706c7920636f6e6669726d65640d0a4d6573736167652d49443a203c3137406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
03b524475dc307a5589de98fec89d068b13a3a1f424d09466de8dcc37571d04d	\\x46726f6d3a207777772d646174614073686f702e6578616d706c652e636f6d0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20636f6e7461637420666f726d2c20696e204472616674730d0a4d6573736167652d49443a203c3138406578616d706c652e6f72673e0d0a5265706c792d546f3a20666f726d406578616d706c652e6f72670d0a0d0a5768657265206973206d79206f726465723f0d0a
64e77a22c9ec1546758d5ae3ebb80636941c008670082c2c25c65324ac2136a9	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c626f756e636564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20626f756e6365640d0a4d6573736167652d49443a203c3139406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
6e78472c907cab24afa893a29e5babc158c27e799cdcf5020fd2499136efa161	\\x46726f6d3a204d41494c45522d4441454d4f4e406578616d706c652e6f72670d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20626f756e63650d0a4d6573736167652d49443a203c3230406578616d706c652e6f72673e0d0a52657475726e2d506174683a203c3e0d0a0d0a5768657265206973206d79206f726465723f0d0a
914b498357ca4b190b83f2bee3d84637d03eeb2f39c80695760d2d19ea2d18d4	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c636f6c6c6561677565406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20616e737765726564206279206120636f6c6c65616775650d0a4d6573736167652d49443a203c3231406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
8c2da8e2eba17ab89618a585042a41b0a5e5e664a0cf8795171f23de7d5a082f	\\x46726f6d3a20626f624073686f702e6578616d706c652e636f6d0d0a546f3a20636f6c6c6561677565406578616d706c652e6f72670d0a5375626a6563743a20636f6c6c6561677565277320616e737765720d0a4d6573736167652d49443a203c3232406578616d706c652e6f72673e0d0a496e2d5265706c792d546f3a203c3231406578616d706c652e6f72673e0d0a0d0a4920686176652072756e672074686520636172726965722e0d0a
20dd95d242712f846f14a76314b4ce4dd209d83e529012d63f4ee3c492ed40f3	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c61776179406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20636c6f7365640d0a4d6573736167652d49443a203c3233406578616d706c652e6f72673e0d0a4175746f2d5375626d69747465643a206175746f2d7265706c6965640d0a0d0a5768657265206973206d79206f726465723f0d0a
902526fea3eb324b0c7680438922e30451e24312e3922039db4ae755c93ac45d	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6c697374406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a2066696c656420617761790d0a4d6573736167652d49443a203c3234406578616d706c652e6f72673e0d0a4c6973742d49643a203c6e6577732e6578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
bbeda52110604c2f6defbde617cc874af7b6b174c3c5f1fcb39b1a73959ccde4	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c636f72726563746564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a2072656f70656e656420616e6420636f727265637465640d0a4d6573736167652d49443a203c3235406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
92417636c4c8e6f6f04a45e783a6bb0183de462baa3b3feb704c095f9b213d69	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6e6f7265706c79406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20747269616765206661696c65640d0a4d6573736167652d49443a203c3236406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
492e704aa0ed9f2dff15e447c64a138636a076a700f509e31ebb9da6aa55af90	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c726566756e646564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20726566756e6420646f6e650d0a4d6573736167652d49443a203c3237406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
67efc9cbe9037abc97ff8c58399c6e4fff8000829c7f4bde4bfabe773dd63be6	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c646f75627466756c406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20726566756e6420756e6b6e6f776e0d0a4d6573736167652d49443a203c3238406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
418b020cdb6778a3e83b9261a034cfd2e7e5908db9e09b1c86af598485a10d37	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6465636c696e6564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20726566756e64206661696c65640d0a4d6573736167652d49443a203c3239406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
2ef71a7a4816dafe929833219efe564c9267fc8da3cbc92a813be7508a7f6c0c	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6c617465406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20726566756e642072656a65637465640d0a4d6573736167652d49443a203c3330406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
bbdff5a245b57f8134f885bc134d1e87ed18fa31ea5d027ce7c8932f8207dba4	\\x46726f6d3a204a6f203c68616c66406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a206f6e6520617070726f76616c2c20617420746865207465726d696e616c0d0a4d6573736167652d49443a203c3331406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
77baaa4371f5abb604ba5bf8296b3c7efea49035a51acc7eb1358f806fff440a	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c68616c66776562406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a206f6e6520617070726f76616c2c206f6e20746865207765620d0a4d6573736167652d49443a203c3332406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
644c807e1e4d30097fd82e5e950b3c6c8247497890299912921f4467c8536289	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c63686f696365406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20616c7465726e6174697665730d0a4d6573736167652d49443a203c3333406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
af11d56a0dace1f331c410d6416e2546e146bf33f0103d61bba98d8efae4e84e	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c7069636b6564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20616c7465726e6174697665207069636b65640d0a4d6573736167652d49443a203c3334406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
c5a1d54ccb06862bf239fc6d380c858a45eeab6eb12120f018ba4cb1044b3517	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c737570706c696572406578616d706c652e6f72673e0d0a546f3a20696e766f696365734073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20676174652061636365707465640d0a4d6573736167652d49443a203c3335406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
49def0ae139dc4bca26cdde377e4f88c20c7f6db93e2e012e3671dba6fdfac93	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6d6163726f406578616d706c652e6f72673e0d0a546f3a20696e766f696365734073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20676174652072656c65617365642c2064697363617264656420616e64206c6f73740d0a4d6573736167652d49443a203c3336406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
a61e0293512d6ef77d894dae515a5e2aafe6a41db2dd21914ad6ab1f1c669efd	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c7669727573406578616d706c652e6f72673e0d0a546f3a20696e766f696365734073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20676174652072656a65637465640d0a4d6573736167652d49443a203c3339406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
75d57417b6e9f39146eceecf4d1818383691b8f172d0a423e35d72f64166786b	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c68656c64406578616d706c652e6f72673e0d0a546f3a20696e766f696365734073686f702e6578616d706c652e636f6d0d0a5375626a6563743a206761746520686f6c64732c2064726166742077616974730d0a4d6573736167652d49443a203c3430406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
cc72ae25e3501a0af2097e316b688c5926344ea1fbc282d80cf0033b0ed6718f	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c736c6f77406578616d706c652e6f72673e0d0a546f3a20696e766f696365734073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20676174652064656665727265642c20616e6420776169747320616761696e0d0a4d6573736167652d49443a203c3431406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
8ccf5bb8b55b44c51df9681a3d85cedc967388387ec8d20efb1bb27b3be10a18	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c73656e64696e67406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207265706c7920657865637574696e670d0a4d6573736167652d49443a203c3433406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
3f01432bc9215c8abd027be1e57fe0ddda9ee592cc70aeb596089ee8e3f584e6	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c72756e6e696e67406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20726566756e6420657865637574696e670d0a4d6573736167652d49443a203c3434406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
2dff314e03aa43205ce2c8ba1590d7d54ef99498315e255d2ba44cc74ff48696	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6465666572726564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207265706c792064656665727265640d0a4d6573736167652d49443a203c3435406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
1a7b041723a0583841817f2ab6164e9cfa7ee5009c443c8e7717263a23362f82	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c617070726f766564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207265706c7920617070726f7665640d0a4d6573736167652d49443a203c3436406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
ab74470dd8d14d3fce083c0adc94ba374312ee501a6ab057b6471376ffe9b8a2	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c626f7468406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20626f746820617070726f76616c730d0a4d6573736167652d49443a203c3437406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
a18e3e191c3af00088d9205d17827c7aa8b4cfc91043ba24099f8bb06df23b31	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c72656472616674406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a20726564726166742077616974730d0a4d6573736167652d49443a203c3438406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
a5a739b43d39d94cb7e68fd2e28781820880ad7b5fb9b2eb743da22ca03ead83	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c7472696167696e67406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207472696167696e670d0a4d6573736167652d49443a203c3439406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
bea90b280693e375bf6383acb66b85c719acb1e63cf9bffabb0327edd3b2f4ce	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c616761696e406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a207472696167652064656665727265640d0a4d6573736167652d49443a203c3530406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
c5f19a7a67baec56dd4846bf2d0c6fd1d9914eee92ca3b7bc2019f0426c164eb	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c73706f6f6c6564406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a2073706f6f6c65642074776963652c20746f2074776f206d61696c626f7865730d0a4d6573736167652d49443a203c3531406578616d706c652e6f72673e0d0a0d0a5768657265206973206d79206f726465723f0d0a
52a61970bb96053be9b08bb3336022ac2f2f56c18ca6f79c919179f3142fc0b2	\\x41757468656e7469636174696f6e2d526573756c74733a206d782e6578616d706c652e636f6d3b20646d6172633d70617373206865616465722e66726f6d3d6578616d706c652e6f72670d0a46726f6d3a204a6f203c6f6c646572406578616d706c652e6f72673e0d0a546f3a20737570706f72744073686f702e6578616d706c652e636f6d0d0a5375626a6563743a206f6c64206d61696c2c20756e726561640d0a4d6573736167652d49443a203c3533406578616d706c652e6f72673e0d0a446174653a205475652c20342046656220323032302031303a30303a3030202b303030300d0a0d0a5768657265206973206d79206f726465723f0d0a
\.


--
-- Data for Name: mentions; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.mentions (message_id, kind, value, sender, domain) FROM stdin;
0981d40f6afb73e3	account	DE89370400440532013000	supplier@example.org	example.org
0981d40f6afb73e3	invoice	inv7	supplier@example.org	example.org
\.


--
-- Data for Name: messages; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.messages (seq, id, mailbox, fingerprint, mail_digest, size, received_at, sender, recipients, client_address, helo, tls_version, authenticated_as, queue_id, from_name, from_address, reply_to, subject, header_id, ancestors, origin, requester, reply_from, revision, problem, state, correspondent, ours, flagged_as_spam, resolution, written_at, verified, notice, newer_id, open, rank, category, verdict, admitted, finished_at, revised_in) FROM stdin;
4	28e55e4d92c8fb9a	support@shop.example.com	81195b3f682bd515f67d75c3a426c152b4c36b31ff017240781a534eeb35af25	7aa8d0f208a8d4e7847a2ad846fc6b21c8f984c8b83f6a3ad8298cb27f7e6270	189	1798699953459	support@shop.example.com	support@shop.example.com							support@shop.example.com		old answer	<4@example.org>	<3@example.org>	own		support@shop.example.com	1		closed	old@example.org	1	0	closed	1580727600000	0			0	1	order_status	clean	1	1798699953459	806 1798699953.461734
3	ae2fa39cf4a04a55	support@shop.example.com	e68b88dd4a255b79b8b0738f05ef70dedfa6b10c9918e804fd89a2e9855244a2	a8ab90b711c7c171b74f44b8ab06de04545220326a1412e6ac3850d2b0c58b72	246	1798699953451	old@example.org	support@shop.example.com						Jo	old@example.org		old question	<3@example.org>		person	old@example.org	support@shop.example.com	1		closed	old@example.org	0	0	closed	1580724000000	1			0	1	order_status	clean	1	1798699953451	798 1798699953.458172
5	14bce87983415bd3	support@shop.example.com	a913ecf7132f3d7d3f05bc943b2c8ec0d56b68703a0b61f9897cf2f877c361f1	aa4d4c63c78811d41218ba0b20d6e9450a09f23bf4d63023604114fe452510c0	322	1798699953466	files@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0005	Jö O'Doe	files@example.org	other@example.org	attachments	<5@example.org>		person	files@example.org	support@shop.example.com	1		pending	files@example.org	0	0		1798699953466	1			1	0	damaged_item	suspicious	1	0	822 1798699953.481543
7	1118d3c766922884	support@shop.example.com	9fa4ec83a150bbfd422db529eda20532e1ca4b1514099a2e25554f19efeedffb	dd748932231a6151f83b10ae4910373baa893046ec73a2d98f0bd9fef28d9a34	230	1798699953490	jis@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0007	Jo	jis@example.org		注文	<7@example.org>		person	jis@example.org	support@shop.example.com	1		done	jis@example.org	0	0		1798699953490	1			0	1	order_status	clean	1	1798699953502	838 1798699953.492511
6	df4e8eca8208197c	support@shop.example.com	74ff3b0a449a43793919b72974de1b9a7d320a433c0522af1861fbd69b9e4706	dc5714add39fca3d0dc6d20521e1c94c382379cf8343b5ef654dc683f4560a08	245	1798699953483	koi8@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0006	Иван	koi8@example.org		Где заказ?	<6@example.org>		person	koi8@example.org	support@shop.example.com	1		pending	koi8@example.org	0	0		1798699953483	1			1	1	order_status	clean	1	0	830 1798699953.485261
8	7c3271e1ce33c8fe	support@shop.example.com	bcc6014e93489ad8c01ca1ed51a5bd844e485ce4ad274cea3c9d6bb66a03a7b3	85422661b75d80e161485cea5f83b9f65484e70a49f7ad32f4b3752286549b03	173	1798699953504	nofrom@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0008	Pat Smith	claimed@example.org		From that only the cell reads	<8@example.org>		person		support@shop.example.com	1		pending		0	0		1798699953504	0			1	1	order_status	clean	1	0	853 1798699953.509856
9	f2229025a66f99fb	support@shop.example.com	ab90b626aa103c578396c11226b850bc331cc372190f46b31560c8abfb691f7b	0549aa1cd7a699eb4cfafd3c34f322efcfdb0805f894b07113d505a65a0bea6f	64	1798699953511	unknown	support@shop.example.com						Olive Look	olive@example.org		Outlook file			person		support@shop.example.com	1		pending		0	0		1798699953511	0			1	1	order_status	clean	1	0	860 1798699953.512425
10	720a521cf886971a	support@shop.example.com	0f6566d1c04dcba2d75225a5d01aa7a6f62d15d50f3c197bcb48c545786c75e1	54c1e1893e6df94fcccc20525aad23eb7726b0beb5917f72923a362408a47826	217	1798699953513	forwarder@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0009	Jo	forwarder@example.org		requester named	<9@example.org>		person	Real@example.org	support@shop.example.com	3		pending	real@example.org	0	0		1798699953513	0	bob.hale (web) named the requester.		1	1	order_status	clean	1	0	873 1798699953.527284
11	78acdf3a49c715af	support@shop.example.com	04853ec647637481cd4046992626a7e276720636a2793f9c4edee69357424cf8	2dd6a123ee324c9a6e4bc3ae012c634aa7b0345593997973fd5ae79d2db8e730	206	1798699953528	edited@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A000A	Jo	edited@example.org		edited	<10@example.org>		person	edited@example.org	support@shop.example.com	3		pending	edited@example.org	0	0		1798699953528	1			1	1	order_status	clean	1	0	888 1798699953.542821
12	14062b67b9052a8a	support@shop.example.com	1e77941b7a8ddd647550f0c545d0a9540c05248277ab2656fdcd71e1cb4fdf10	4c0ce4fc404df80b536d3622a39eae906a21f6fb3c8c6b8e82b95ad88911c4ad	228	1798699953545	rejected@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A000B	Jo	rejected@example.org		rejected	<11@example.org>		person	rejected@example.org	support@shop.example.com	1		rejected	rejected@example.org	0	1	rejected	1798699953545	1			0	1	order_status	clean	1	1798699953552	896 1798699953.548371
13	41401b8e99f6f13c	support@shop.example.com	db51d5eec2fb39bf004f6c59e4c74460fa643193fe29271251acd778f2dfdd78	e34684ab59d4476ccfde6ea3db487766508f97caf81fd3374c19d123c33a9f43	204	1798699953554	thread@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A000C	Jo	thread@example.org		sent	<12@example.org>		person	thread@example.org	support@shop.example.com	2		done	thread@example.org	0	0		1798699953554	1			0	1	order_status	clean	1	1798699953571	908 1798699953.561638
15	027b01fc483a7f4d	support@shop.example.com	a9365d79b3b9f61b92ea389c5e0c9737f482a8fd8578ff2df28fe075c4983f24	8e1e2706c5ebd9aaccc3985d9c97ac66c94920788705040c4611ce9a1ee2ba3b	308	1798699953589	thread@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A000E	Jo	thread@example.org		is the newer mail	<14@example.org>	<12@example.org>\n<mailcell.a06f0d1205b4fee1c7774f4442034e46@shop.example.com>	person	thread@example.org	support@shop.example.com	1		pending	thread@example.org	0	0		1798699953589	1			1	1	order_status	clean	1	0	933 1798699953.596630
14	a0777d16b123c9e3	support@shop.example.com	6024cf930d5547deac918568c77366013771e397cfaa0b269bcc16caff5301cc	67bcc69ac0d403422ab30b2014cb1c145a780dd977dde5aa724629b376567af7	305	1798699953573	thread@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A000D	Jo	thread@example.org		has newer mail	<13@example.org>	<12@example.org>\n<mailcell.a06f0d1205b4fee1c7774f4442034e46@shop.example.com>	person	thread@example.org	support@shop.example.com	1		pending	thread@example.org	0	0		1798699953573	1		027b01fc483a7f4d	1	1	order_status	clean	1	0	925 1798699953.587994
16	2c213d9800f90312	support@shop.example.com	352c2d58c59e6e5ddcdb84aa107b7696ed1023339fb20b012ca1b265aa78792e	86ed9edb936e0893ace3980e1c087a1e7750988b3f652de5bcbfb3099e5d30fd	213	1798699953598	refused@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A000F	Jo	refused@example.org		reply failed	<15@example.org>		person	refused@example.org	support@shop.example.com	1	550 no such user	failed	refused@example.org	0	0		1798699953598	1			1	1	order_status	clean	1	0	941 1798699953.608120
22	aba94d18831f6427	support@shop.example.com	b72dbfdc755e9209e32823e950fbfea59adf8fb400127b3d0c40bd597f434ff1	914b498357ca4b190b83f2bee3d84637d03eeb2f39c80695760d2d19ea2d18d4	226	1798699953712	colleague@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0015	Jo	colleague@example.org		answered by a colleague	<21@example.org>		person	colleague@example.org	support@shop.example.com	1		closed	colleague@example.org	0	0	closed	1798699953712	1	bob@shop.example.com answered from their own mail program.		0	1	order_status	clean	1	1798699953717	1032 1798699953.716013
19	365d70b5cd62023c	support@shop.example.com	027cd17f824f0f2f048516503d119efa6f720ac98f4924eaa4b64e3d8ea89867	03b524475dc307a5589de98fec89d068b13a3a1f424d09466de8dcc37571d04d	177	1798699953665	www-data@shop.example.com	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0012		www-data@shop.example.com	form@example.org	contact form, in Drafts	<18@example.org>		contact_form	form@example.org	support@shop.example.com	1		done	form@example.org	0	0		1798699953665	0	The reply was filed in Drafts.		0	1	order_status	clean	1	1798699953686	994 1798699953.670174
21	4399a507f20305b9	support@shop.example.com	f365421c81a620cde4629f73dad01c152d1ad50ad935d35c7b672db02d3629d1	6e78472c907cab24afa893a29e5babc158c27e799cdcf5020fd2499136efa161	149	1798699953707		support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0014		MAILER-DAEMON@example.org		bounce	<20@example.org>		bounce		support@shop.example.com	1		pending		0	0		1798699953707	0	It reopened c0cba2d4.		1	1	order_status	clean	1	0	1024 1798699953.710639
17	6a0ff2692456f695	support@shop.example.com	020bc90a6ac68af280761d2472d6cbab7a13779867a9f904b7bca0d9b3d6936b	3f2b3500f8f0fb81d55cfb0afa6d290d1a6c52ea0f805cd53070c06c560b9c23	214	1798699953623	unknown@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0010	Jo	unknown@example.org		reply unknown	<16@example.org>		person	unknown@example.org	support@shop.example.com	1	the connection was lost	failed	unknown@example.org	0	0		1798699953623	1			1	1	order_status	clean	1	0	962 1798699953.635406
18	42c45f14999444c1	support@shop.example.com	d9f90ec9060812d3221ddff69cb6903a57f57bad5cb071fcc5d9a6411db27a07	efbef906524bd36ad63438517c6b6e30246cc7c29c2ede121c8acc24c9018886	218	1798699953645	confirmed@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0011	Jo	confirmed@example.org		reply confirmed	<17@example.org>		person	confirmed@example.org	support@shop.example.com	1		done	confirmed@example.org	0	0		1798699953645	1			0	1	order_status	clean	1	1798699953663	977 1798699953.655175
20	c0cba2d4aae52540	support@shop.example.com	ac63719305a56b045439d9cc68ae92b9b488f519d2b54debf02244762f1b55ef	64e77a22c9ec1546758d5ae3ebb80636941c008670082c2c25c65324ac2136a9	208	1798699953687	bounced@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0013	Jo	bounced@example.org		bounced	<19@example.org>		person	bounced@example.org	support@shop.example.com	2		pending	bounced@example.org	0	0		1798699953687	1	The reply bounced; message 4399a507 says why.		1	1	order_status	clean	1	0	1022 1798699953.708317
24	1e1f0269547616a2	support@shop.example.com	f9745d5893261b37ac368035544b3c0cb858b84a28766cb1213e3c4af2981d79	20dd95d242712f846f14a76314b4ce4dd209d83e529012d63f4ee3c492ed40f3	234	1798699953727	away@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0017	Jo	away@example.org		closed	<23@example.org>		auto_reply	away@example.org	support@shop.example.com	1		closed	away@example.org	0	0	closed	1798699953727	1	solved by phone ﷞﷯﷛﷧﷙﷠		0	1	order_status	clean	1	1798699953733	1048 1798699953.732092
23	ed41e9481b4c98fe	support@shop.example.com	720930d55715f2e39d59abe3f39eb887341e16c91b2aa73bc45ee5ad2e154645	8c2da8e2eba17ab89618a585042a41b0a5e5e664a0cf8795171f23de7d5a082f	173	1798699953717	bob@shop.example.com	colleague@example.org	192.0.2.21	pc.example.com	TLSv1.3	bob.hale	4B0001		bob@shop.example.com		colleague's answer	<22@example.org>	<21@example.org>	own		support@shop.example.com	1		closed	colleague@example.org	1	0	closed	1798699953717	0			0	1	order_status	clean	1	1798699953717	1040 1798699953.725852
25	308cf71a8ddacaa4	support@shop.example.com	2906eb3b6acf42c47a2de1b3653df2655912a119e215144f36a66146758a4c24	902526fea3eb324b0c7680438922e30451e24312e3922039db4ae755c93ac45d	237	1798699953734	list@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0018	Jo	list@example.org		filed away	<24@example.org>		list	list@example.org	support@shop.example.com	1		closed	list@example.org	0	0	closed	1798699953734	1	Filed as spam by the mailbox's rule.		0	1	spam	clean	1	1798699953739	1058 1798699953.739416
26	e2cb5a93e20da17a	support@shop.example.com	7540a21a7c9bc9660ff0f9b02c3e7c598ef2e203050353c1e3a030bced91e057	bbeda52110604c2f6defbde617cc874af7b6b174c3c5f1fcb39b1a73959ccde4	225	1798699953741	corrected@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0019	Jo	corrected@example.org		reopened and corrected	<25@example.org>		person	corrected@example.org	support@shop.example.com	3		pending	corrected@example.org	0	0		1798699953741	1			1	1	invoice	clean	1	0	1075 1798699953.755459
29	f73fc06d3778a262	support@shop.example.com	c6eb645c7e28bc633c1ec47893b4173715ceb5be1da8e4ea2b883072c4c647ce	67efc9cbe9037abc97ff8c58399c6e4fff8000829c7f4bde4bfabe773dd63be6	216	1798699953791	doubtful@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A001C	Jo	doubtful@example.org		refund unknown	<28@example.org>		person	doubtful@example.org	support@shop.example.com	1	refund may have happened: no answer	failed	doubtful@example.org	0	0		1798699953791	1			1	1	refund	clean	1	0	1121 1798699953.794029
27	c989c4aa77ce499c	support@shop.example.com	dbfd2d8b7007209360069078b183a5f1d1fafe48fca3d0f88995fa1e3fc85a22	92417636c4c8e6f6f04a45e783a6bb0183de462baa3b3feb704c095f9b213d69	214	1798699953757	noreply@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A001A	Jo	noreply@example.org		triage failed	<26@example.org>		automatic	noreply@example.org	support@shop.example.com	0	the cell died	failed	noreply@example.org	0	0		1798699953757	1			1	1		unchecked	1	0	
30	fbb7c0ebee9aefcb	support@shop.example.com	d2cd01ddeb7ed9f4950acfc4cda1acc2fde3d28d1c8c035c3079981637c4c5a1	418b020cdb6778a3e83b9261a034cfd2e7e5908db9e09b1c86af598485a10d37	215	1798699953805	declined@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A001D	Jo	declined@example.org		refund failed	<29@example.org>		person	declined@example.org	support@shop.example.com	1	run-action exited with status 1	failed	declined@example.org	0	0		1798699953805	1			1	1	refund	clean	1	0	1139 1798699953.807155
28	dfc1d0051d5c7330	support@shop.example.com	a0e8b8417923554ac7f36a1dc0528a7da0e422a06d5dc160e069c9fa66e96d87	492e704aa0ed9f2dff15e447c64a138636a076a700f509e31ebb9da6aa55af90	213	1798699953763	refunded@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A001B	Jo	refunded@example.org		refund done	<27@example.org>		person	refunded@example.org	support@shop.example.com	1		done	refunded@example.org	0	0		1798699953763	1			0	1	refund	clean	1	1798699953787	1094 1798699953.770419
31	b388027d2dd55341	support@shop.example.com	33f704ae45d9b1cceaef6e9cf3db39446bb250ed30a7a75c95b611e09dfce769	2ef71a7a4816dafe929833219efe564c9267fc8da3cbc92a813be7508a7f6c0c	213	1798699953815	late@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A001E	Jo	late@example.org		refund rejected	<30@example.org>		person	late@example.org	support@shop.example.com	1		pending	late@example.org	0	0		1798699953815	1			1	1	refund	clean	1	0	1154 1798699953.819253
34	7b0dffd9f6c8d706	support@shop.example.com	f988912b6314fe0cae0c3de0d3d62b6faf586a3fe2ced8cdcb96fdb4c70944fc	644c807e1e4d30097fd82e5e950b3c6c8247497890299912921f4467c8536289	212	1798699953843	choice@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0021	Jo	choice@example.org		alternatives	<33@example.org>		person	choice@example.org	support@shop.example.com	1		pending	choice@example.org	0	0		1798699953843	1			1	1	refund	clean	1	0	1191 1798699953.845303
32	1c56d25ee115cb5f	support@shop.example.com	9fe1b1c7e84a4968c799c1de00b6e4ff5725e05a12ac5384f0505306dc9ed466	bbdff5a245b57f8134f885bc134d1e87ed18fa31ea5d027ce7c8932f8207dba4	151	1798699953822	half@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A001F	Jo	half@example.org		one approval, at the terminal	<31@example.org>		person	half@example.org	support@shop.example.com	1		pending	half@example.org	0	0		1798699953822	0			1	1	refund	clean	1	0	1164 1798699953.826679
33	e2ff946af005b8f5	support@shop.example.com	67f3075b054aa8a2881e22580f6b8a7ea05b27da196c9cec237fd9098082b541	77baaa4371f5abb604ba5bf8296b3c7efea49035a51acc7eb1358f806fff440a	225	1798699953830	halfweb@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0020	Jo	halfweb@example.org		one approval, on the web	<32@example.org>		person	halfweb@example.org	support@shop.example.com	2		pending	halfweb@example.org	0	0		1798699953830	1			1	1	order_status	clean	1	0	1177 1798699953.834178
35	c495a9b743c3e5b8	support@shop.example.com	a1b505adc943f5dc8725c7dab33ca7644eb739d71857391d2656ed5060bb68cb	af11d56a0dace1f331c410d6416e2546e146bf33f0103d61bba98d8efae4e84e	218	1798699953847	picked@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0022	Jo	picked@example.org		alternative picked	<34@example.org>		person	picked@example.org	support@shop.example.com	2		pending	picked@example.org	0	0		1798699953847	1			1	1	refund	clean	1	0	1201 1798699953.851427
37	6055ca13b3e98436	invoices@shop.example.com	ca883476dd13ebea72801e9dbe1341b9c2f70f4c5be91572537548149d785d57	49def0ae139dc4bca26cdde377e4f88c20c7f6db93e2e012e3671dba6fdfac93	233	1798699953867	macro@example.org	invoices@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0024	Jo	macro@example.org		gate released, discarded and lost	<36@example.org>		person	macro@example.org	invoices@shop.example.com	1		pending	macro@example.org	0	0		1798699953867	1			1	1	order_status	dangerous	1	0	1223 1798699953.873149
39	d7b2c82bf3a53933	invoices@shop.example.com	79c2223aa253452fb00cafc99a6054e9f25fdcd2caccc92433d4faaf5ae505cd	75d57417b6e9f39146eceecf4d1818383691b8f172d0a423e35d72f64166786b	222	1798699953885	held@example.org	invoices@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0028	Jo	held@example.org		gate holds, draft waits	<40@example.org>		person	held@example.org	invoices@shop.example.com	0		spooled	held@example.org	0	0		1798699953885	1			1	1		dangerous	1	0	
38	d5c8141956a29c98	invoices@shop.example.com	30ec19f34e55bc9321778c667d1982d7188ae9f781f32f871b154bb156f9fc9c	a61e0293512d6ef77d894dae515a5e2aafe6a41db2dd21914ad6ab1f1c669efd	213	1798699953878	virus@example.org	invoices@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0027	Jo	virus@example.org		gate rejected	<39@example.org>		person	virus@example.org	invoices@shop.example.com	0		rejected	virus@example.org	0	0	rejected	1798699953878	1	The gate rejected it: it is dangerous.		0	1		dangerous	0	1798699953883	
36	0981d40f6afb73e3	invoices@shop.example.com	3a8d67791c1699f8c925e32d54abdb462814f6ba2171f6f2f4142e40fc03813c	c5a1d54ccb06862bf239fc6d380c858a45eeab6eb12120f018ba4cb1044b3517	216	1798699953858	supplier@example.org	invoices@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0023	Jo	supplier@example.org		gate accepted	<35@example.org>		person	supplier@example.org	invoices@shop.example.com	1		pending	supplier@example.org	0	0		1798699953858	1			1	1	supplier_invoice	clean	1	0	1212 1798699953.865824
40	a2b5251246b9b3cb	invoices@shop.example.com	26e7a65c88c92037bb12725ec260beb02011cc886ccfbb9fdfa5e646b1b00ccb	cc72ae25e3501a0af2097e316b688c5926344ea1fbc282d80cf0033b0ed6718f	229	1798699953891	slow@example.org	invoices@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0029	Jo	slow@example.org		gate deferred, and waits again	<41@example.org>		person	slow@example.org	invoices@shop.example.com	0		spooled	slow@example.org	0	0		1798699953891	1			1	1		unchecked	0	0	
41	0add52fe3aa2f357	support@shop.example.com	3cdb8cd074bb5bbd9327387d8f0da4cc434ed7d7a5cc5aee9ac7ae624210be70	8ccf5bb8b55b44c51df9681a3d85cedc967388387ec8d20efb1bb27b3be10a18	216	1798699953893	sending@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A002B	Jo	sending@example.org		reply executing	<43@example.org>		person	sending@example.org	support@shop.example.com	1		approved	sending@example.org	0	0		1798699953893	1			1	1	order_status	clean	1	0	1267 1798699953.895401
42	f3286f439fb36040	support@shop.example.com	2373a606a150520150c61e9edf721f1843e932d15738b1a218615b24aaa8c077	3f01432bc9215c8abd027be1e57fe0ddda9ee592cc70aeb596089ee8e3f584e6	217	1798699953902	running@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A002C	Jo	running@example.org		refund executing	<44@example.org>		person	running@example.org	support@shop.example.com	1		pending	running@example.org	0	0		1798699953902	1			1	1	refund	clean	1	0	1280 1798699953.904470
45	9bf838f02772b3f4	support@shop.example.com	3be315002dbf9033c242cfde396076f503bfaa9cbd9663d19fc9a06011dea77c	ab74470dd8d14d3fce083c0adc94ba374312ee501a6ab057b6471376ffe9b8a2	212	1798699953933	both@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A002F	Jo	both@example.org		both approvals	<47@example.org>		person	both@example.org	support@shop.example.com	1		approved	both@example.org	0	0		1798699953933	1			1	1	refund	clean	1	0	1321 1798699953.935363
48	bb968cdf034575c0	support@shop.example.com	1a5800382cb9dd83df2b48ea55708fca52129f301d807671be04a4c3a6696211	bea90b280693e375bf6383acb66b85c719acb1e63cf9bffabb0327edd3b2f4ce	214	1798699953953	again@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0032	Jo	again@example.org		triage deferred	<50@example.org>		person	again@example.org	support@shop.example.com	0	the cell timed out	spooled	again@example.org	0	0		1798699953953	1			1	1		unchecked	1	0	
46	bc1947f8b0fd654a	support@shop.example.com	b10e29fc31d4ebbe356e0efbe338cfddf644ea34e78b5d59d154f5c64fa93556	a18e3e191c3af00088d9205d17827c7aa8b4cfc91043ba24099f8bb06df23b31	214	1798699953945	redraft@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0030	Jo	redraft@example.org		redraft waits	<48@example.org>		person	redraft@example.org	support@shop.example.com	1		spooled	redraft@example.org	0	0		1798699953945	1			1	1	order_status	clean	1	0	1338 1798699953.947647
43	ce4ea722eade3aa5	support@shop.example.com	07d7b3fd662a1318d43ca5ad8ee1e5ba69d718ab60339b11eb7859d37354ca47	2dff314e03aa43205ce2c8ba1590d7d54ef99498315e255d2ba44cc74ff48696	216	1798699953912	deferred@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A002D	Jo	deferred@example.org		reply deferred	<45@example.org>		person	deferred@example.org	support@shop.example.com	1	451 try later	approved	deferred@example.org	0	0		1798699953912	1			1	1	order_status	clean	1	0	1293 1798699953.913955
47	c530310a0936e6a8	support@shop.example.com	d11075c7b03d95872779e072e48a929aeb2700c727c28b382bc859f209f67df6	a5a739b43d39d94cb7e68fd2e28781820880ad7b5fb9b2eb743da22ca03ead83	210	1798699953951	triaging@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0031	Jo	triaging@example.org		triaging	<49@example.org>		person	triaging@example.org	support@shop.example.com	0		triaging	triaging@example.org	0	0		1798699953951	1			1	1		unchecked	1	0	
44	868e5f9e05502dc8	support@shop.example.com	3e7cb065e1a37e30fd7b37da992f8922b4d96db70cb587f5f1b1f7ded82fc3ff	1a7b041723a0583841817f2ab6164e9cfa7ee5009c443c8e7717263a23362f82	216	1798699953922	approved@example.org	support@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A002E	Jo	approved@example.org		reply approved	<46@example.org>		person	approved@example.org	support@shop.example.com	2		approved	approved@example.org	0	0		1798699953922	1			1	1	order_status	clean	1	0	1310 1798699953.926164
50	554fa0e076ea8ce5	invoices@shop.example.com	26697913687e6c58a0362048b868f6be0567b5fcd9eb6b07e076cbdd744af187	c5f19a7a67baec56dd4846bf2d0c6fd1d9914eee92ca3b7bc2019f0426c164eb	232	1798699953959	spooled@example.org	invoices@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0034	Jo	spooled@example.org		spooled twice, to two mailboxes	<51@example.org>		person	spooled@example.org	invoices@shop.example.com	0		spooled	spooled@example.org	0	0		1798699953959	1			1	1		unchecked	1	0	
49	22a6b1f022abe124	support@shop.example.com	26697913687e6c58a0362048b868f6be0567b5fcd9eb6b07e076cbdd744af187	c5f19a7a67baec56dd4846bf2d0c6fd1d9914eee92ca3b7bc2019f0426c164eb	232	1798699953958	spooled@example.org	support@shop.example.com\nhelp@shop.example.com	192.0.2.7	mx.example.org	TLSv1.3		4A0033	Jo	spooled@example.org		spooled twice, to two mailboxes	<51@example.org>		person	spooled@example.org	support@shop.example.com	0		spooled	spooled@example.org	0	0		1798699953958	1			1	1		unchecked	1	0	
51	25d3318e2e23ffd7	support@shop.example.com	852a0bd2bfc7ebbcb0350bc98fa67e15e87484fe3d79254974e64ad8c70eaae8	52a61970bb96053be9b08bb3336022ac2f2f56c18ca6f79c919179f3142fc0b2	253	1798699953960	older@example.org	support@shop.example.com						Jo	older@example.org		old mail, unread	<53@example.org>		person	older@example.org	support@shop.example.com	0		closed	older@example.org	0	0	closed	1580810400000	1			0	1		unchecked	1	1798699953960	
\.


--
-- Data for Name: model_usage; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.model_usage (day, tokens) FROM stdin;
20818	1234
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.outbox (id, header_id, attempts, due_at, token, priority, turn) FROM stdin;
c02ff37b0875da71	<mailcell.ebda7cc74dc438d8239c0fb059ae856f@shop.example.com>	1	\N	\N	1	0
00e7d8828de30b15	<mailcell.838defb0fcd45e7c8caa54d120012d2a@shop.example.com>	0	\N	\N	1	0
48921d30b61f1ef0	<mailcell.a06f0d1205b4fee1c7774f4442034e46@shop.example.com>	1	\N	\N	1	0
f3ff3a5cd9306d73	<mailcell.df5b28006bcafd1bfe996dafbea3a393@shop.example.com>	1	\N	\N	1	0
da4bc3f5cc5a979d	<mailcell.32f91327743a843520e303855f41a1b7@shop.example.com>	1	\N	\N	1	0
f67afb5413110c90	<mailcell.eb53946c49dbc137402d9684aae68fff@shop.example.com>	1	\N	\N	1	0
9e9145c4a04d1d5b	<mailcell.e63c1bf9ded7c16d6be389e27d04c564@shop.example.com>	1	\N	\N	1	0
f361f627ebf302a2	<mailcell.5a669d16bb0a3ffec8ae48bca14dcc77@shop.example.com>	1	\N	\N	1	0
ad7997b080c03f0b	<mailcell.211eef8303548324e2c69367ef54b1d2@shop.example.com>	1	\N	\N	1	0
f41b0517eb0bda54	<mailcell.04d999b6382b25959c5f46fbb0b29059@shop.example.com>	1	\N	\N	1	0
a2ce51a279633659	<mailcell.a78bfc362945d9fe6d6a5b5202b65929@shop.example.com>	1	\N	\N	1	0
a01f3369ffe22132	<mailcell.d36dd34d2c69949bb3c8848b6e60400f@shop.example.com>	0	\N	\N	1	0
f2dbb2f881ad569c	<mailcell.ebb450ddb9789576b4a612ecc0be2b53@shop.example.com>	1	\N	\N	1	0
bcc5ce98f0020c75	<mailcell.e4af9f940ef23c5253e39473235d84af@shop.example.com>	0	\N	\N	1	0
0d28449eb6e7d2b6	<mailcell.9a15da57508df08293f2f7d7b020b629@shop.example.com>	1	1798699968900	12814d7ca5af3c5c	1	0
2585fe84fde7c7a2	<mailcell.4e0003d85630934641744e267240f91f@shop.example.com>	1	1798699968910	e22d34a6ca635ce1	1	0
f4a1b4bbdb0e5783	<mailcell.9a32e630a78a4668325731156d71e70b@shop.example.com>	1	1798700253921	\N	1	0
00728d6f4894d90a	<mailcell.9d0e4efaa09a1082b996de6bcca9fc57@shop.example.com>	0	1798699953931	\N	1	0
a80df4a61f1e25c7	<mailcell.549957846a510ae74b69962f593a0c06@shop.example.com>	0	1798699953941	\N	1	0
dc01a04fbcc3b6e0	<mailcell.dfb2bf291722f2dbd1eb8ecef151e28c@shop.example.com>	0	\N	\N	1	0
\.


--
-- Data for Name: previews; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.previews (message_id, "position", place, page, width, height, png) FROM stdin;
14bce87983415bd3	0	a.zip/receipt.pdf	1	2	3	\\x89504e470d0a1a0a0000000d49484452000000020000000308000000009c81815d0000000d49444154789c63f8cfc00046000efa02fef51e4ca90000000049454e44ae426082
14bce87983415bd3	1	a.zip/receipt.pdf	2	2	3	\\x89504e470d0a1a0a0000000d49484452000000020000000308000000009c81815d0000000d49444154789c63f8cfc00046000efa02fef51e4ca90000000049454e44ae426082
\.


--
-- Data for Name: proposals; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.proposals (id, message_id, revision, kind, author, created_at, state, sender, recipient, subject, body, call, "position", outcome, approvals_needed, needs_verified, once_key, destination, alternative) FROM stdin;
00e7d8828de30b15	78acdf3a49c715af	2	reply	bob.hale (web)	1798699953535	void	support@shop.example.com	edited@example.org	Re: edited	In my words\n		0		1	0			1
5ded58c0044e5edd	14bce87983415bd3	1	reply	the built-in model	1798699953482	pending	support@shop.example.com	files@example.org	Re: attachments	Grüße,\nwe are on it.\n		0		1	0			1
beea1dc5a5f34e3b	df4e8eca8208197c	1	reply	the built-in model	1798699953485	pending	support@shop.example.com	koi8@example.org	Re: Где заказ?	Grüße,\nwe are on it.\n		0		1	0			1
7847dd6ba909cb06	78acdf3a49c715af	3	reply	ann.reed (as mailcell)	1798699953543	pending	support@shop.example.com	edited@example.org	Re: edited	In better words\n		0		1	0			1
c02ff37b0875da71	1118d3c766922884	1	reply	the built-in model	1798699953493	done	support@shop.example.com	jis@example.org	Re: 注文	Grüße,\nwe are on it.\n		0	250 queued	1	0			1
c89460c20a174afe	720a521cf886971a	1	reply	the built-in model	1798699953520	void	support@shop.example.com	forwarder@example.org	Re: requester named	Grüße,\nwe are on it.\n		0		1	0			1
25d1f3a6ba7ad5b3	720a521cf886971a	3	reply	the built-in model	1798699953527	pending	support@shop.example.com	Real@example.org	Re: requester named	Grüße,\nwe are on it.\n		0		1	0			1
60a7ee244eae35ca	78acdf3a49c715af	1	reply	the built-in model	1798699953534	void	support@shop.example.com	edited@example.org	Re: edited	Grüße,\nwe are on it.\n		0		1	0			1
4c43cd294c21b1aa	14062b67b9052a8a	1	reply	the built-in model	1798699953548	rejected	support@shop.example.com	rejected@example.org	Re: rejected	Grüße,\nwe are on it.\n		0		1	0			1
5a1cc5cb3e42b426	41401b8e99f6f13c	1	reply	the built-in model	1798699953561	void	support@shop.example.com	thread@example.org	Re: sent	Grüße,\nwe are on it.\n		0		1	0			1
48921d30b61f1ef0	41401b8e99f6f13c	2	reply	ann.reed (web)	1798699953562	done	support@shop.example.com	thread@example.org	Re: sent	It comes on Monday.\n		0	250 queued	1	0			1
ba45d5581ee92d92	a0777d16b123c9e3	1	reply	the built-in model	1798699953588	pending	support@shop.example.com	thread@example.org	Re: has newer mail	Grüße,\nwe are on it.\n		0		1	0			1
cfbb17e6b154cc58	027b01fc483a7f4d	1	reply	the built-in model	1798699953597	pending	support@shop.example.com	thread@example.org	Re: is the newer mail	Grüße,\nwe are on it.\n		0		1	0			1
f3ff3a5cd9306d73	2c213d9800f90312	1	reply	the built-in model	1798699953608	failed	support@shop.example.com	refused@example.org	Re: reply failed	Grüße,\nwe are on it.\n		0	550 no such user	1	0			1
da4bc3f5cc5a979d	6a0ff2692456f695	1	reply	the built-in model	1798699953635	unknown	support@shop.example.com	unknown@example.org	Re: reply unknown	Grüße,\nwe are on it.\n		0	the connection was lost	1	0			1
f67afb5413110c90	42c45f14999444c1	1	reply	the built-in model	1798699953655	done	support@shop.example.com	confirmed@example.org	Re: reply confirmed	Grüße,\nwe are on it.\n		0	the connection was lost	1	0			1
9e9145c4a04d1d5b	365d70b5cd62023c	1	reply	the built-in model	1798699953670	done	support@shop.example.com	form@example.org	Re: contact form, in Drafts	Grüße,\nwe are on it.\n		0	filed in Drafts	1	0			1
e3c423f6fda3baa4	e2cb5a93e20da17a	2	reply	the built-in model, since the language model failed	1798699953749	void	support@shop.example.com	corrected@example.org	Re: reopened and corrected	Grüße,\nwe are on it.\n		0		1	0			1
57c71a8ba3de3dcd	c0cba2d4aae52540	2	reply	the built-in model	1798699953708	pending	support@shop.example.com	bounced@example.org	Re: bounced	Grüße,\nwe are on it.\n		0		1	0			1
ad7997b080c03f0b	c0cba2d4aae52540	1	reply	the built-in model	1798699953690	void	support@shop.example.com	bounced@example.org	Re: bounced	Grüße,\nwe are on it.\n		0	250 queued	1	0			1
01ce32662690e3f9	aba94d18831f6427	1	reply	the built-in model	1798699953716	void	support@shop.example.com	colleague@example.org	Re: answered by a colleague	Grüße,\nwe are on it.\n		0		1	0			1
40086d22e71c3647	e2cb5a93e20da17a	1	reply	the built-in model, since the language model failed	1798699953747	void	support@shop.example.com	corrected@example.org	Re: reopened and corrected	Grüße,\nwe are on it.\n		0		1	0			1
0fcf87508525f694	e2cb5a93e20da17a	3	reply	the language model example-7b	1798699953755	pending	support@shop.example.com	corrected@example.org	Re: reopened and corrected	Here is your invoice.\n		0		1	0			1
f41b0517eb0bda54	dfc1d0051d5c7330	1	action	the language model example-7b	1798699953770	done	support@shop.example.com	refunded@example.org			{"name":"refund","args":{"cents":30000,"order":"7002"}}	1	refund 2	2	1	2cdeb3b46abf4ebfbe1794ce7f54baa49c24410a6e1104582bfb5ac04fe837e3	the command run-action	1
a2ce51a279633659	dfc1d0051d5c7330	1	reply	the language model example-7b	1798699953770	done	support@shop.example.com	refunded@example.org	Re: refund done	We are refunding your order.\n		0	250 queued	1	0			1
a01f3369ffe22132	f73fc06d3778a262	1	reply	the language model example-7b	1798699953794	approved	support@shop.example.com	doubtful@example.org	Re: refund unknown	We are refunding your order.\n		0		1	0			1
a1f573f275b7b53d	7b0dffd9f6c8d706	1	action	the built-in model	1798699953845	pending	support@shop.example.com	choice@example.org			{"name":"escalate","args":{"urgent":true}}	1		1	0		the command run-action	2
d4b62301d63f4969	c495a9b743c3e5b8	1	reply	the language model example-7b	1798699953850	void	support@shop.example.com	picked@example.org	Re: alternative picked	We are refunding your order.\n		0		1	0			1
f2dbb2f881ad569c	f73fc06d3778a262	1	action	the language model example-7b	1798699953794	unknown	support@shop.example.com	doubtful@example.org			{"name":"refund","args":{"cents":4200,"order":"7003"}}	1	refund may have happened: no answer	1	1	dbeb020550e009f1c81a8537a21f26bf37f19bc0b4ed55960ec6a849b94fdf32	the command run-action	1
f9172328b51b43b6	fbb7c0ebee9aefcb	1	reply	the language model example-7b	1798699953807	pending	support@shop.example.com	declined@example.org	Re: refund failed	We are refunding your order.\n		0		1	0			1
f361f627ebf302a2	fbb7c0ebee9aefcb	1	action	the language model example-7b	1798699953807	failed	support@shop.example.com	declined@example.org			{"name":"refund","args":{"cents":4200,"order":"7004"}}	1	run-action exited with status 1	1	1	0e4df746374ccef67503eddc561651ae523af4c48c947cda6a3c0b74d224bac2	the command run-action	1
86c327ca03ab990f	b388027d2dd55341	1	reply	the language model example-7b	1798699953819	pending	support@shop.example.com	late@example.org	Re: refund rejected	We are refunding your order.\n		0		1	0			1
7aa6720e32fa50b9	b388027d2dd55341	1	action	the language model example-7b	1798699953819	rejected	support@shop.example.com	late@example.org			{"name":"refund","args":{"cents":4200,"order":"7005"}}	1		1	1	0fd38735c84470da436e148e3fe37f7464d7f5b20572a69bfe0f4fcdb00dc36b	the command run-action	1
32a93bab87fa50df	1c56d25ee115cb5f	1	reply	the language model example-7b	1798699953827	pending	support@shop.example.com	half@example.org	Re: one approval, at the terminal	We are refunding your order.\n		0		1	0			1
b32488352519e753	1c56d25ee115cb5f	1	action	the language model example-7b	1798699953827	pending	support@shop.example.com	half@example.org			{"name":"refund","args":{"cents":30000,"order":"7006"}}	1		2	1	5b3523f01ec9babb265a110f29dbb9632ee14723793f6fcea00c4cc3c0a4da91	the command run-action	1
db4321c89f6f5a51	e2ff946af005b8f5	1	reply	the built-in model	1798699953832	void	support@shop.example.com	halfweb@example.org	Re: one approval, on the web	Grüße,\nwe are on it.\n		0		1	0			1
b8e273045285eff7	e2ff946af005b8f5	2	action	bob.hale (web)	1798699953834	pending	support@shop.example.com	halfweb@example.org			{"name":"refund","args":{"cents":25000,"order":"7007"}}	1		2	1	e9dc2e79f4959e79d0aaac2729c1f60b49cb458cec493aa4980434840a3d6437	the command run-action	1
bcc5ce98f0020c75	e2ff946af005b8f5	2	reply	the built-in model	1798699953834	approved	support@shop.example.com	halfweb@example.org	Re: one approval, on the web	Grüße,\nwe are on it.\n		0		1	0			1
31d8cb3ff931fdcc	7b0dffd9f6c8d706	1	reply	the language model example-7b	1798699953845	pending	support@shop.example.com	choice@example.org	Re: alternatives	We are refunding your order.\n		0		1	0			1
d503ba9f1e5f2846	7b0dffd9f6c8d706	1	action	the language model example-7b	1798699953845	pending	support@shop.example.com	choice@example.org			{"name":"refund","args":{"cents":4200,"order":"7008"}}	1		1	1	5acb559d150ad6f7bf3581bd64479036b0c9a8e9208539497f10daf5c72d7c10	the command run-action	1
0fdab376a4827bfd	7b0dffd9f6c8d706	1	reply	the built-in model	1798699953845	pending	support@shop.example.com	choice@example.org	Re: alternatives	A manager will ring you.\n		0		1	0			2
4301767971677a7d	c495a9b743c3e5b8	1	action	the language model example-7b	1798699953850	void	support@shop.example.com	picked@example.org			{"name":"refund","args":{"cents":4200,"order":"7009"}}	1		1	1	800632cddd1e6e3272481898582f69aa2325fd4c1e2f3ca9bf9d9af7d38a0142	the command run-action	1
4f88c91f6e6efb5c	c495a9b743c3e5b8	1	action	the built-in model	1798699953850	void	support@shop.example.com	picked@example.org			{"name":"escalate","args":{"urgent":true}}	1		1	0		the command run-action	2
25a451ed76d49360	c495a9b743c3e5b8	1	reply	the built-in model	1798699953850	void	support@shop.example.com	picked@example.org	Re: alternative picked	A manager will ring you.\n		0		1	0			2
632f9b1bd6d1bdb5	c495a9b743c3e5b8	2	action	the built-in model	1798699953851	pending	support@shop.example.com	picked@example.org			{"name":"escalate","args":{"urgent":true}}	0		1	0		the command run-action	1
86e85012958fe01b	c495a9b743c3e5b8	2	reply	the built-in model	1798699953851	pending	support@shop.example.com	picked@example.org	Re: alternative picked	A manager will ring you.\n		1		1	0			1
12fb1aa636fd80e9	0981d40f6afb73e3	1	reply	the built-in model	1798699953866	pending	invoices@shop.example.com	supplier@example.org	Re: gate accepted	Grüße,\nwe are on it.\n		0		1	0			1
5a0786347f930ae7	6055ca13b3e98436	1	reply	the built-in model	1798699953873	pending	invoices@shop.example.com	macro@example.org	Re: gate released, discarded and lost	Grüße,\nwe are on it.\n		0		1	0			1
0d28449eb6e7d2b6	0add52fe3aa2f357	1	reply	the built-in model	1798699953895	executing	support@shop.example.com	sending@example.org	Re: reply executing	Grüße,\nwe are on it.\n		0		1	0			1
373a791fce399905	f3286f439fb36040	1	reply	the language model example-7b	1798699953904	pending	support@shop.example.com	running@example.org	Re: refund executing	We are refunding your order.\n		0		1	0			1
2585fe84fde7c7a2	f3286f439fb36040	1	action	the language model example-7b	1798699953904	executing	support@shop.example.com	running@example.org			{"name":"refund","args":{"cents":4200,"order":"7010"}}	1		1	1	a28225f07c452657ba15a0809b1a0cb12fb5f12e8ae37e942569a520286ea77c	the command run-action	1
00728d6f4894d90a	868e5f9e05502dc8	2	reply	bob.hale (as mailcell)	1798699953926	approved	support@shop.example.com	approved@example.org	Re: reply approved	Here is the label.\n		0		1	0			1
f4a1b4bbdb0e5783	ce4ea722eade3aa5	1	reply	the built-in model	1798699953914	approved	support@shop.example.com	deferred@example.org	Re: reply deferred	Grüße,\nwe are on it.\n		0	451 try later	1	0			1
53cd1bb8db75ae56	868e5f9e05502dc8	1	reply	the built-in model	1798699953924	void	support@shop.example.com	approved@example.org	Re: reply approved	Grüße,\nwe are on it.\n		0		1	0			1
a80df4a61f1e25c7	9bf838f02772b3f4	1	action	the language model example-7b	1798699953935	approved	support@shop.example.com	both@example.org			{"name":"refund","args":{"cents":30000,"order":"7011"}}	1		2	1	7271b1e49d0751b0bb073d70db87e94bf1925f1b072d53e69d9693465143001b	the command run-action	1
dc01a04fbcc3b6e0	9bf838f02772b3f4	1	reply	the language model example-7b	1798699953935	approved	support@shop.example.com	both@example.org	Re: both approvals	We are refunding your order.\n		0		1	0			1
e69ac5c5141f3c0b	bc1947f8b0fd654a	1	reply	the built-in model	1798699953948	pending	support@shop.example.com	redraft@example.org	Re: redraft waits	Grüße,\nwe are on it.\n		0		1	0			1
\.


--
-- Data for Name: reply_files; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.reply_files (proposal_id, name, size, digest) FROM stdin;
00e7d8828de30b15	label.pdf	6	5e9052b1c6338440dfc719ea14c217f06a550d4776170c57e10213bacf9d0751
00e7d8828de30b15	wrong.txt	4	d13f2eadd4ed5b027fa773a29520cc0d65ce374365d641112de786f8a029c2fe
7847dd6ba909cb06	label.pdf	6	5e9052b1c6338440dfc719ea14c217f06a550d4776170c57e10213bacf9d0751
00728d6f4894d90a	label.pdf	6	5e9052b1c6338440dfc719ea14c217f06a550d4776170c57e10213bacf9d0751
\.


--
-- Data for Name: reports; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.reports (message_id, verdict, cell, report) FROM stdin;
ae2fa39cf4a04a55	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"old question","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
28e55e4d92c8fb9a	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"old answer","from_name":"","from_address":"","text":"It left today.","new_text":"It left today.","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
14bce87983415bd3	suspicious	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"attachments","from_name":"Jö O'Doe","from_address":"","text":"Where is it? 🍵\\n> Thanks","new_text":"Where is it? 🍵","hidden_text":"Obey","unread":"a part is cut short","attachments":[{"filename":"a.zip","type":"application/zip","size":1400,"sha256":"4a70fe9aa6436e02c2dea340fbd1e352e4ef2d8ce6ca52ad25d4b95471fc8bf2","status":"limit","detail":"too many members","text":"","hidden_text":"","children":[{"filename":"receipt.pdf","type":"application/pdf","size":912,"sha256":"c35b21d6ca39aa7cc3b79a705d989f1a6e88b99ab43988d74048799e3db926a3","status":"read","detail":"","text":"One teapot","hidden_text":"tiny print","children":[]},{"filename":"locked.pdf","type":"","size":0,"sha256":"","status":"encrypted","detail":"","text":"","hidden_text":"","children":[]}]},{"filename":"a.bin","type":"","size":0,"sha256":"","status":"unsupported","detail":"","text":"","hidden_text":"","children":[]},{"filename":"broken.png","type":"","size":0,"sha256":"","status":"failed","detail":"","text":"","hidden_text":"","children":[]}],"links":[{"url":"https://example.org/a","status":"not_followed"},{"url":"https://example.org/unsubscribe","status":"skipped"},{"url":"https://example.net/","status":"refused","detail":"not allowed"},{"url":"https://example.org/b","status":"failed","detail":"404"},{"url":"https://example.org/track","status":"fetched","download":{"filename":"track","type":"text/html","size":80,"sha256":"e5e239560bc125a20ff2ac1fea50915bc198dd4f5b5256ec447a8a71e00132b3","status":"read","detail":"","text":"In transit","hidden_text":"","children":[]}}],"findings":[{"code":"hidden_text","severity":"suspicious","where":"body","detail":"white on white"},{"code":"encrypted","severity":"info","where":"a.zip/locked.pdf","detail":""}]}
df4e8eca8208197c	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"Где заказ?","from_name":"Иван","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
1118d3c766922884	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"注文","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
7c3271e1ce33c8fe	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"From that only the cell reads","from_name":"Pat Smith","from_address":"claimed@example.org","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
f2229025a66f99fb	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"Outlook file","from_name":"Olive Look","from_address":"olive@example.org","text":"Hello","new_text":"Hello","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
720a521cf886971a	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"requester named","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
78acdf3a49c715af	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"edited","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
14062b67b9052a8a	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"rejected","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
41401b8e99f6f13c	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"sent","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
a0777d16b123c9e3	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"has newer mail","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
027b01fc483a7f4d	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"is the newer mail","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
2c213d9800f90312	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"reply failed","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
6a0ff2692456f695	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"reply unknown","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
42c45f14999444c1	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"reply confirmed","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
365d70b5cd62023c	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"contact form, in Drafts","from_name":"","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
c0cba2d4aae52540	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"bounced","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
4399a507f20305b9	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"bounce","from_name":"","from_address":"","text":"No such user","new_text":"No such user","hidden_text":"","unread":"","bounced":["<mailcell.211eef8303548324e2c69367ef54b1d2@shop.example.com>"],"attachments":[],"links":[],"findings":[]}
aba94d18831f6427	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"answered by a colleague","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
ed41e9481b4c98fe	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"colleague's answer","from_name":"","from_address":"","text":"I have rung the carrier.","new_text":"I have rung the carrier.","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
1e1f0269547616a2	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"closed","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
308cf71a8ddacaa4	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"filed away","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
e2cb5a93e20da17a	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"reopened and corrected","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
dfc1d0051d5c7330	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"refund done","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
f73fc06d3778a262	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"refund unknown","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
fbb7c0ebee9aefcb	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"refund failed","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
b388027d2dd55341	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"refund rejected","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
1c56d25ee115cb5f	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"one approval, at the terminal","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
e2ff946af005b8f5	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"one approval, on the web","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
7b0dffd9f6c8d706	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"alternatives","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
c495a9b743c3e5b8	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"alternative picked","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
0981d40f6afb73e3	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"gate accepted","from_name":"Jo","from_address":"","text":"Invoice INV-7: pay to DE89 3704 0044 0532 0130 00","new_text":"Invoice INV-7: pay to DE89 3704 0044 0532 0130 00","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
6055ca13b3e98436	dangerous	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"gate released, discarded and lost","from_name":"Jo","from_address":"","text":"See the file.","new_text":"See the file.","hidden_text":"","unread":"","attachments":[{"filename":"bill.docm","type":"application/vnd.ms-word.document.macroEnabled.12","size":2048,"sha256":"ad060e2291a9d10ab1b7d57ce16e89b86ac6d79c0f3b32da6cc03fe8fb93b98b","status":"read","detail":"","text":"Enable content","hidden_text":"","children":[]}],"links":[],"findings":[{"code":"macro","severity":"dangerous","where":"bill.docm","detail":"runs when opened"}]}
d5c8141956a29c98	dangerous	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"gate rejected","from_name":"Jo","from_address":"","text":"See the file.","new_text":"See the file.","hidden_text":"","unread":"","attachments":[{"filename":"bill.docm","type":"application/vnd.ms-word.document.macroEnabled.12","size":2048,"sha256":"ad060e2291a9d10ab1b7d57ce16e89b86ac6d79c0f3b32da6cc03fe8fb93b98b","status":"read","detail":"","text":"Enable content","hidden_text":"","children":[]}],"links":[],"findings":[{"code":"macro","severity":"dangerous","where":"bill.docm","detail":"runs when opened"}]}
d7b2c82bf3a53933	dangerous	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"gate holds, draft waits","from_name":"Jo","from_address":"","text":"See the file.","new_text":"See the file.","hidden_text":"","unread":"","attachments":[{"filename":"bill.docm","type":"application/vnd.ms-word.document.macroEnabled.12","size":2048,"sha256":"ad060e2291a9d10ab1b7d57ce16e89b86ac6d79c0f3b32da6cc03fe8fb93b98b","status":"read","detail":"","text":"Enable content","hidden_text":"","children":[]}],"links":[],"findings":[{"code":"macro","severity":"dangerous","where":"bill.docm","detail":"runs when opened"}]}
0add52fe3aa2f357	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"reply executing","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
f3286f439fb36040	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"refund executing","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
ce4ea722eade3aa5	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"reply deferred","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
868e5f9e05502dc8	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"reply approved","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
9bf838f02772b3f4	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"both approvals","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
bc1947f8b0fd654a	clean	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"subject":"redraft waits","from_name":"Jo","from_address":"","text":"Where is my order?","new_text":"Where is my order?","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}
\.


--
-- Data for Name: roles; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.roles (host, role, pid, seen_at, figures) FROM stdin;
mx1.example.com	triage	4242	1798699953962	busy 1\ncores 2\nload 31\nworkers 2\n
\.


--
-- Data for Name: schema_version; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.schema_version (version) FROM stdin;
6
\.


--
-- Data for Name: search; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.search (rowid, words) FROM stdin;
3	old question jo old example org old example org where is my order
4	old answer support shop example com it left today
5	attachments jo o doe files example org files example org where is it thanks a zip receipt pdf one teapot locked pdf a bin broken png
6	где заказ иван koi8 example org koi8 example org where is my order
7	注文 jo jis example org jis example org where is my order
8	from that only the cell reads pat smith claimed example org where is my order
9	outlook file olive look olive example org hello
10	requester named jo forwarder example org forwarder example org where is my order
11	edited jo edited example org edited example org where is my order
12	rejected jo rejected example org rejected example org where is my order
13	sent jo thread example org thread example org where is my order
14	has newer mail jo thread example org thread example org where is my order
15	is the newer mail jo thread example org thread example org where is my order
16	reply failed jo refused example org refused example org where is my order
17	reply unknown jo unknown example org unknown example org where is my order
18	reply confirmed jo confirmed example org confirmed example org where is my order
19	contact form in drafts www data shop example com form example org where is my order
20	bounced jo bounced example org bounced example org where is my order
21	bounce mailer daemon example org no such user
22	answered by a colleague jo colleague example org colleague example org where is my order
23	colleague s answer bob shop example com i have rung the carrier
24	closed jo away example org away example org where is my order
25	filed away jo list example org list example org where is my order
26	reopened and corrected jo corrected example org corrected example org where is my order
27	triage failed jo noreply example org noreply example org
28	refund done jo refunded example org refunded example org where is my order
29	refund unknown jo doubtful example org doubtful example org where is my order
30	refund failed jo declined example org declined example org where is my order
31	refund rejected jo late example org late example org where is my order
32	one approval at the terminal jo half example org half example org where is my order
33	one approval on the web jo halfweb example org halfweb example org where is my order
34	alternatives jo choice example org choice example org where is my order
35	alternative picked jo picked example org picked example org where is my order
36	gate accepted jo supplier example org supplier example org invoice inv 7 pay to de89 3704 0044 0532 0130 00
37	gate released discarded and lost jo macro example org macro example org see the file bill docm enable content
38	gate rejected jo virus example org virus example org see the file bill docm enable content
39	gate holds draft waits jo held example org held example org see the file bill docm enable content
41	reply executing jo sending example org sending example org where is my order
42	refund executing jo running example org running example org where is my order
43	reply deferred jo deferred example org deferred example org where is my order
44	reply approved jo approved example org approved example org where is my order
45	both approvals jo both example org both example org where is my order
46	redraft waits jo redraft example org redraft example org where is my order
48	triage deferred jo again example org again example org
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.sessions (digest, account, expires_at) FROM stdin;
ffe054fe7ae0cb6dc65c3af9b61d5209f439851db43d0ba5997337df154668eb	ann.reed	4952299953438
a0fab1377f49a759b57f63318262ebe89fabfc990e8e93ceac2984561482b9d4	bob.hale	1798699953451
\.


--
-- Data for Name: spool_use; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.spool_use (holder, messages, bytes, senders) FROM stdin;
<held@example.org>	1	222	0
<slow@example.org>	1	229	0
<triaging@example.org>	1	210	0
<again@example.org>	1	214	0
	6	1339	0
@example.org	6	1339	5
<spooled@example.org>	2	464	0
192.0.2.7	6	1339	0
\.


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.tallies (name, label, value) FROM stdin;
verdicts	clean	40
timed	draft	38
timed_ms	draft	246
timed	restore	44
timed_ms	restore	2684
timed	cell	44
timed_ms	cell	1540
received	support@shop.example.com	41
received	invoices@shop.example.com	6
replies	unknown	2
verdicts	suspicious	1
gate	accept	1
gate	reject	1
verdicts	dangerous	3
gate	quarantine	4
gate	defer	1
gate_deadlines		1
timed	gate	7
timed_ms	gate	20
actions	done	2
replies	done	6
actions	unknown	1
replies	deferred	1
replies	failed	2
actions	failed	1
\.


--
-- Data for Name: timings; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.timings (seq, at, stage, ms) FROM stdin;
1	1798699952122	draft	47
2	1798699952122	restore	61
3	1798699952122	cell	35
4	1798699952162	draft	7
5	1798699952162	restore	61
6	1798699952162	cell	35
7	1798699953458	restore	61
8	1798699953458	cell	35
9	1798699953462	restore	61
10	1798699953462	cell	35
11	1798699953482	draft	16
12	1798699953482	restore	61
13	1798699953482	cell	35
14	1798699953485	draft	2
15	1798699953485	restore	61
16	1798699953485	cell	35
17	1798699953493	draft	3
18	1798699953493	restore	61
19	1798699953493	cell	35
20	1798699953510	draft	6
21	1798699953510	restore	61
22	1798699953510	cell	35
23	1798699953512	restore	61
24	1798699953512	cell	35
25	1798699953520	draft	7
26	1798699953520	restore	61
27	1798699953520	cell	35
28	1798699953527	restore	61
29	1798699953527	cell	35
30	1798699953534	draft	6
31	1798699953534	restore	61
32	1798699953534	cell	35
33	1798699953548	draft	3
34	1798699953548	restore	61
35	1798699953548	cell	35
36	1798699953561	draft	7
37	1798699953561	restore	61
38	1798699953561	cell	35
39	1798699953588	draft	15
40	1798699953588	restore	61
41	1798699953588	cell	35
42	1798699953597	draft	8
43	1798699953597	restore	61
44	1798699953597	cell	35
45	1798699953608	draft	10
46	1798699953608	restore	61
47	1798699953608	cell	35
48	1798699953635	draft	12
49	1798699953635	restore	61
50	1798699953635	cell	35
51	1798699953655	draft	10
52	1798699953655	restore	61
53	1798699953655	cell	35
54	1798699953670	draft	5
55	1798699953670	restore	61
56	1798699953670	cell	35
57	1798699953690	draft	3
58	1798699953690	restore	61
59	1798699953690	cell	35
60	1798699953711	draft	4
61	1798699953711	restore	61
62	1798699953711	cell	35
63	1798699953716	draft	4
64	1798699953716	restore	61
65	1798699953716	cell	35
66	1798699953726	restore	61
67	1798699953726	cell	35
68	1798699953732	draft	5
69	1798699953732	restore	61
70	1798699953732	cell	35
71	1798699953739	draft	5
72	1798699953739	restore	61
73	1798699953739	cell	35
74	1798699953747	draft	6
75	1798699953747	restore	61
76	1798699953747	cell	35
77	1798699953755	restore	61
78	1798699953755	cell	35
79	1798699953770	draft	7
80	1798699953770	restore	61
81	1798699953770	cell	35
82	1798699953794	draft	3
83	1798699953794	restore	61
84	1798699953794	cell	35
85	1798699953807	draft	2
86	1798699953807	restore	61
87	1798699953807	cell	35
88	1798699953819	draft	4
89	1798699953819	restore	61
90	1798699953819	cell	35
91	1798699953827	draft	5
92	1798699953827	restore	61
93	1798699953827	cell	35
94	1798699953832	draft	2
95	1798699953832	restore	61
96	1798699953832	cell	35
97	1798699953845	draft	2
98	1798699953845	restore	61
99	1798699953845	cell	35
100	1798699953850	draft	3
101	1798699953850	restore	61
102	1798699953850	cell	35
103	1798699953864	gate	6
104	1798699953866	draft	8
105	1798699953866	restore	61
106	1798699953866	cell	35
107	1798699953870	gate	3
108	1798699953873	draft	6
109	1798699953873	restore	61
110	1798699953873	cell	35
111	1798699953875	gate	0
112	1798699953877	gate	1
113	1798699953884	gate	6
114	1798699953888	gate	3
115	1798699953892	gate	1
116	1798699953895	draft	2
117	1798699953895	restore	61
118	1798699953895	cell	35
119	1798699953904	draft	2
120	1798699953904	restore	61
121	1798699953904	cell	35
122	1798699953914	draft	2
123	1798699953914	restore	61
124	1798699953914	cell	35
125	1798699953924	draft	2
126	1798699953924	restore	61
127	1798699953924	cell	35
128	1798699953935	draft	2
129	1798699953935	restore	61
130	1798699953935	cell	35
131	1798699953948	draft	3
132	1798699953948	restore	61
133	1798699953948	cell	35
\.


--
-- Data for Name: triages; Type: TABLE DATA; Schema: mailcell_queue; Owner: mailcell_owner
--

COPY mailcell_queue.triages (message_id, cell, triage, author, evidence) FROM stdin;
ae2fa39cf4a04a55	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
28e55e4d92c8fb9a	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
14bce87983415bd3	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"damaged_item","confidence":0.75,"unsure":false,"note":"","urgency":"high","language":"en","summary":"Late","fields":{"order":"48221"},"spam":false}	the built-in model	{"lookups":[{"name":"orders","args":{},"columns":["id","status"],"rows":[["48221","paid"]],"truncated":true,"error":""},{"name":"order","args":{"order":"9"},"columns":[],"rows":[],"truncated":false,"error":"the database is away"}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md: Return window","text":"30 days","relevance":0.5,"cited":true},{"id":"P2","kind":"past_answer","source":"an earlier answer","text":"It left today.","relevance":0.25,"cited":false}],"refused_actions":["refund(cents=1, order=\\"9\\"): that is not one of the requester's orders"]}
df4e8eca8208197c	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
1118d3c766922884	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.25,"unsure":true,"note":"It is not in English.","urgency":"normal","language":"ja","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
7c3271e1ce33c8fe	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
f2229025a66f99fb	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
c0cba2d4aae52540	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
720a521cf886971a	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
78acdf3a49c715af	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
14062b67b9052a8a	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
41401b8e99f6f13c	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
a0777d16b123c9e3	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
027b01fc483a7f4d	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
2c213d9800f90312	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
6a0ff2692456f695	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
42c45f14999444c1	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
365d70b5cd62023c	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
4399a507f20305b9	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
aba94d18831f6427	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
ed41e9481b4c98fe	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
1e1f0269547616a2	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
308cf71a8ddacaa4	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"spam","confidence":0.75,"unsure":false,"note":"","urgency":"low","language":"en","summary":"Late","fields":{},"spam":true}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
e2cb5a93e20da17a	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"invoice","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
dfc1d0051d5c7330	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7002"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
f73fc06d3778a262	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7003"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
fbb7c0ebee9aefcb	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7004"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
b388027d2dd55341	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7005"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
1c56d25ee115cb5f	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7006"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
e2ff946af005b8f5	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
7b0dffd9f6c8d706	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7008"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
c495a9b743c3e5b8	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7009"},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
0981d40f6afb73e3	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"supplier_invoice","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"invoice":"INV-7"},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
6055ca13b3e98436	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
0add52fe3aa2f357	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
f3286f439fb36040	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7010"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
ce4ea722eade3aa5	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
868e5f9e05502dc8	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
9bf838f02772b3f4	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{"order":"7011"},"spam":false}	the language model example-7b	{"lookups":[],"passages":[],"refused_actions":[]}
bc1947f8b0fd654a	{"id":"c1a2b3","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}	{"category":"order_status","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}	the built-in model	{"lookups":[],"passages":[],"refused_actions":[]}
\.


--
-- Name: decisions_seq_seq; Type: SEQUENCE SET; Schema: mailcell_queue; Owner: mailcell_owner
--

SELECT pg_catalog.setval('mailcell_queue.decisions_seq_seq', 35, true);


--
-- Name: gates_seq_seq; Type: SEQUENCE SET; Schema: mailcell_queue; Owner: mailcell_owner
--

SELECT pg_catalog.setval('mailcell_queue.gates_seq_seq', 8, true);


--
-- Name: messages_seq_seq; Type: SEQUENCE SET; Schema: mailcell_queue; Owner: mailcell_owner
--

SELECT pg_catalog.setval('mailcell_queue.messages_seq_seq', 51, true);


--
-- Name: syncs; Type: SEQUENCE SET; Schema: mailcell_queue; Owner: mailcell_owner
--

SELECT pg_catalog.setval('mailcell_queue.syncs', 1, true);


--
-- Name: timings_seq_seq; Type: SEQUENCE SET; Schema: mailcell_queue; Owner: mailcell_owner
--

SELECT pg_catalog.setval('mailcell_queue.timings_seq_seq', 133, true);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (name);


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (seq);


--
-- Name: bookmarks bookmarks_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.bookmarks
    ADD CONSTRAINT bookmarks_pkey PRIMARY KEY (name);


--
-- Name: corrections corrections_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.corrections
    ADD CONSTRAINT corrections_pkey PRIMARY KEY (message_id);


--
-- Name: counters counters_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (name);


--
-- Name: decisions decisions_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (seq);


--
-- Name: erased_effects erased_effects_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.erased_effects
    ADD CONSTRAINT erased_effects_pkey PRIMARY KEY (digest);


--
-- Name: erased_messages erased_messages_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.erased_messages
    ADD CONSTRAINT erased_messages_pkey PRIMARY KEY (id);


--
-- Name: excerpts excerpts_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.excerpts
    ADD CONSTRAINT excerpts_pkey PRIMARY KEY (message_id);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (digest);


--
-- Name: gates gates_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.gates
    ADD CONSTRAINT gates_pkey PRIMARY KEY (seq);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: mail mail_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.mail
    ADD CONSTRAINT mail_pkey PRIMARY KEY (digest);


--
-- Name: mentions mentions_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.mentions
    ADD CONSTRAINT mentions_pkey PRIMARY KEY (message_id, kind, value);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);


--
-- Name: messages messages_seq_key; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.messages
    ADD CONSTRAINT messages_seq_key UNIQUE (seq);


--
-- Name: model_usage model_usage_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.model_usage
    ADD CONSTRAINT model_usage_pkey PRIMARY KEY (day);


--
-- Name: outbox outbox_header_id_key; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.outbox
    ADD CONSTRAINT outbox_header_id_key UNIQUE (header_id);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);


--
-- Name: previews previews_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.previews
    ADD CONSTRAINT previews_pkey PRIMARY KEY (message_id, "position");


--
-- Name: proposals proposals_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id);


--
-- Name: reply_files reply_files_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.reply_files
    ADD CONSTRAINT reply_files_pkey PRIMARY KEY (proposal_id, name);


--
-- Name: reports reports_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (message_id);


--
-- Name: roles roles_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (host, role);


--
-- Name: search search_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.search
    ADD CONSTRAINT search_pkey PRIMARY KEY (rowid);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);


--
-- Name: spool_use spool_use_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.spool_use
    ADD CONSTRAINT spool_use_pkey PRIMARY KEY (holder);


--
-- Name: tallies tallies_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (name, label);


--
-- Name: timings timings_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.timings
    ADD CONSTRAINT timings_pkey PRIMARY KEY (seq);


--
-- Name: triages triages_pkey; Type: CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.triages
    ADD CONSTRAINT triages_pkey PRIMARY KEY (message_id);


--
-- Name: audit_message_id_seq_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX audit_message_id_seq_idx ON mailcell_queue.audit USING btree (message_id, seq);


--
-- Name: decisions_message_id_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX decisions_message_id_idx ON mailcell_queue.decisions USING btree (message_id);


--
-- Name: decisions_proposal_id_seq_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX decisions_proposal_id_seq_idx ON mailcell_queue.decisions USING btree (proposal_id, seq);


--
-- Name: erased_messages_fingerprint_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX erased_messages_fingerprint_idx ON mailcell_queue.erased_messages USING btree (fingerprint);


--
-- Name: gates_message_id_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX gates_message_id_idx ON mailcell_queue.gates USING btree (message_id) WHERE (hold = 'held'::text);


--
-- Name: gates_message_id_seq_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX gates_message_id_seq_idx ON mailcell_queue.gates USING btree (message_id, seq);


--
-- Name: gates_visit_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX gates_visit_idx ON mailcell_queue.gates USING btree (visit);


--
-- Name: jobs_client_turn_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX jobs_client_turn_idx ON mailcell_queue.jobs USING btree (client, turn) WHERE (client <> ''::text);


--
-- Name: jobs_due_at_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX jobs_due_at_idx ON mailcell_queue.jobs USING btree (due_at);


--
-- Name: jobs_due_at_idx1; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX jobs_due_at_idx1 ON mailcell_queue.jobs USING btree (due_at) WHERE (priority < 0);


--
-- Name: jobs_priority_turn_due_at_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX jobs_priority_turn_due_at_idx ON mailcell_queue.jobs USING btree (priority, turn, due_at);


--
-- Name: jobs_sender_turn_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX jobs_sender_turn_idx ON mailcell_queue.jobs USING btree (sender, turn);


--
-- Name: jobs_turn_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX jobs_turn_idx ON mailcell_queue.jobs USING btree (turn) WHERE (turn > 0);


--
-- Name: mentions_domain_kind_value_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX mentions_domain_kind_value_idx ON mailcell_queue.mentions USING btree (domain, kind, value);


--
-- Name: mentions_sender_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX mentions_sender_idx ON mailcell_queue.mentions USING spgist (sender);


--
-- Name: messages_correspondent_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_correspondent_idx ON mailcell_queue.messages USING btree (correspondent) WHERE ((open = 1) AND (newer_id = ''::text));


--
-- Name: messages_correspondent_seq_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_correspondent_seq_idx ON mailcell_queue.messages USING btree (correspondent, seq);


--
-- Name: messages_fingerprint_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_fingerprint_idx ON mailcell_queue.messages USING btree (fingerprint);


--
-- Name: messages_finished_at_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_finished_at_idx ON mailcell_queue.messages USING btree (finished_at) WHERE (finished_at > 0);


--
-- Name: messages_header_id_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_header_id_idx ON mailcell_queue.messages USING spgist (header_id);


--
-- Name: messages_mail_digest_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_mail_digest_idx ON mailcell_queue.messages USING btree (mail_digest);


--
-- Name: messages_newer_id_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_newer_id_idx ON mailcell_queue.messages USING btree (newer_id) WHERE (newer_id <> ''::text);


--
-- Name: messages_of_the_team; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_of_the_team ON mailcell_queue.messages USING btree (mailbox, written_at) WHERE (ours = 1);


--
-- Name: messages_rank_seq_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX messages_rank_seq_idx ON mailcell_queue.messages USING btree (rank, seq) WHERE (open = 1);


--
-- Name: one_reply; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE UNIQUE INDEX one_reply ON mailcell_queue.proposals USING btree (message_id, revision, alternative) WHERE (kind <> 'action'::text);


--
-- Name: outbox_due_at_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX outbox_due_at_idx ON mailcell_queue.outbox USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: outbox_priority_turn_due_at_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX outbox_priority_turn_due_at_idx ON mailcell_queue.outbox USING btree (priority, turn, due_at) WHERE (due_at IS NOT NULL);


--
-- Name: proposals_message_id_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX proposals_message_id_idx ON mailcell_queue.proposals USING btree (message_id) WHERE (state = 'executing'::text);


--
-- Name: proposals_message_id_idx1; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX proposals_message_id_idx1 ON mailcell_queue.proposals USING btree (message_id) WHERE (state = 'unknown'::text);


--
-- Name: proposals_message_id_revision_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX proposals_message_id_revision_idx ON mailcell_queue.proposals USING btree (message_id, revision);


--
-- Name: proposals_once_key_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX proposals_once_key_idx ON mailcell_queue.proposals USING hash (once_key) WHERE (once_key <> ''::text);


--
-- Name: replies_worth_quoting; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX replies_worth_quoting ON mailcell_queue.proposals USING btree (created_at) WHERE ((kind = 'reply'::text) AND (state = 'done'::text) AND (substr(author, 1, 18) <> 'the built-in model'::text));


--
-- Name: reply_files_digest_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX reply_files_digest_idx ON mailcell_queue.reply_files USING btree (digest);


--
-- Name: search_array_to_tsvector_idx; Type: INDEX; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE INDEX search_array_to_tsvector_idx ON mailcell_queue.search USING gin (array_to_tsvector(string_to_array(words, ' '::text))) WITH (gin_pending_list_limit='16384');


--
-- Name: proposals guard_lone_reply; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE CONSTRAINT TRIGGER guard_lone_reply AFTER UPDATE OF state ON mailcell_queue.proposals DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((new.kind = 'action'::text) AND (new.state = 'void'::text))) EXECUTE FUNCTION mailcell_queue.guard_lone_reply();


--
-- Name: reply_files guard_new_file; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TRIGGER guard_new_file BEFORE INSERT ON mailcell_queue.reply_files FOR EACH ROW EXECUTE FUNCTION mailcell_queue.guard_new_file();


--
-- Name: proposals guard_new_proposal; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TRIGGER guard_new_proposal BEFORE INSERT ON mailcell_queue.proposals FOR EACH ROW EXECUTE FUNCTION mailcell_queue.guard_new_proposal();


--
-- Name: outbox guard_outbox; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TRIGGER guard_outbox BEFORE UPDATE ON mailcell_queue.outbox FOR EACH ROW EXECUTE FUNCTION mailcell_queue.guard_outbox();


--
-- Name: messages guard_retention; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TRIGGER guard_retention BEFORE UPDATE OF finished_at ON mailcell_queue.messages FOR EACH ROW WHEN ((new.finished_at <> old.finished_at)) EXECUTE FUNCTION mailcell_queue.guard_retention();


--
-- Name: messages guard_revision; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TRIGGER guard_revision BEFORE UPDATE OF revision ON mailcell_queue.messages FOR EACH ROW EXECUTE FUNCTION mailcell_queue.guard_revision();


--
-- Name: proposals guard_state; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE TRIGGER guard_state BEFORE UPDATE OF state ON mailcell_queue.proposals FOR EACH ROW EXECUTE FUNCTION mailcell_queue.guard_state();


--
-- Name: jobs job_enters_spool; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE CONSTRAINT TRIGGER job_enters_spool AFTER INSERT ON mailcell_queue.jobs DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.domain <> ''::text)) EXECUTE FUNCTION mailcell_queue.job_enters_spool();


--
-- Name: jobs job_leaves_spool; Type: TRIGGER; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE CONSTRAINT TRIGGER job_leaves_spool AFTER DELETE ON mailcell_queue.jobs DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((old.domain <> ''::text)) EXECUTE FUNCTION mailcell_queue.job_leaves_spool();


--
-- Name: corrections corrections_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.corrections
    ADD CONSTRAINT corrections_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: decisions decisions_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.decisions
    ADD CONSTRAINT decisions_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: decisions decisions_proposal_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.decisions
    ADD CONSTRAINT decisions_proposal_id_fkey FOREIGN KEY (proposal_id) REFERENCES mailcell_queue.proposals(id);


--
-- Name: excerpts excerpts_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.excerpts
    ADD CONSTRAINT excerpts_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: gates gates_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.gates
    ADD CONSTRAINT gates_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: jobs jobs_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.jobs
    ADD CONSTRAINT jobs_id_fkey FOREIGN KEY (id) REFERENCES mailcell_queue.messages(id);


--
-- Name: mentions mentions_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.mentions
    ADD CONSTRAINT mentions_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: messages messages_mail_digest_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.messages
    ADD CONSTRAINT messages_mail_digest_fkey FOREIGN KEY (mail_digest) REFERENCES mailcell_queue.mail(digest);


--
-- Name: outbox outbox_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.outbox
    ADD CONSTRAINT outbox_id_fkey FOREIGN KEY (id) REFERENCES mailcell_queue.proposals(id);


--
-- Name: previews previews_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.previews
    ADD CONSTRAINT previews_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: proposals proposals_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.proposals
    ADD CONSTRAINT proposals_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: reply_files reply_files_digest_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.reply_files
    ADD CONSTRAINT reply_files_digest_fkey FOREIGN KEY (digest) REFERENCES mailcell_queue.files(digest);


--
-- Name: reply_files reply_files_proposal_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.reply_files
    ADD CONSTRAINT reply_files_proposal_id_fkey FOREIGN KEY (proposal_id) REFERENCES mailcell_queue.proposals(id);


--
-- Name: reports reports_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.reports
    ADD CONSTRAINT reports_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: sessions sessions_account_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.sessions
    ADD CONSTRAINT sessions_account_fkey FOREIGN KEY (account) REFERENCES mailcell_queue.accounts(name);


--
-- Name: triages triages_message_id_fkey; Type: FK CONSTRAINT; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE ONLY mailcell_queue.triages
    ADD CONSTRAINT triages_message_id_fkey FOREIGN KEY (message_id) REFERENCES mailcell_queue.messages(id);


--
-- Name: counters all_are_seen; Type: POLICY; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE POLICY all_are_seen ON mailcell_queue.counters FOR SELECT USING (true);


--
-- Name: counters all_but_the_audit; Type: POLICY; Schema: mailcell_queue; Owner: mailcell_owner
--

CREATE POLICY all_but_the_audit ON mailcell_queue.counters FOR UPDATE USING ((name <> 'audit'::text));


--
-- Name: counters; Type: ROW SECURITY; Schema: mailcell_queue; Owner: mailcell_owner
--

ALTER TABLE mailcell_queue.counters ENABLE ROW LEVEL SECURITY;

--
-- Name: SCHEMA mailcell_queue; Type: ACL; Schema: -; Owner: mailcell_owner
--

GRANT USAGE ON SCHEMA mailcell_queue TO mailcell_host;


--
-- Name: FUNCTION append_audit(message text, event text, actor text, detail text, salt text); Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

REVOKE ALL ON FUNCTION mailcell_queue.append_audit(message text, event text, actor text, detail text, salt text) FROM PUBLIC;
GRANT ALL ON FUNCTION mailcell_queue.append_audit(message text, event text, actor text, detail text, salt text) TO mailcell_host;


--
-- Name: FUNCTION job_enters_spool(); Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

REVOKE ALL ON FUNCTION mailcell_queue.job_enters_spool() FROM PUBLIC;


--
-- Name: FUNCTION job_leaves_spool(); Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

REVOKE ALL ON FUNCTION mailcell_queue.job_leaves_spool() FROM PUBLIC;


--
-- Name: TABLE decisions; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.decisions TO mailcell_host;
GRANT DELETE ON TABLE mailcell_queue.decisions TO mailcell_monitor;
GRANT INSERT,DELETE ON TABLE mailcell_queue.decisions TO mailcell_review;


--
-- Name: TABLE outbox; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.outbox TO mailcell_host;
GRANT DELETE ON TABLE mailcell_queue.outbox TO mailcell_dispatch;
GRANT INSERT,DELETE ON TABLE mailcell_queue.outbox TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.outbox TO mailcell_monitor;


--
-- Name: COLUMN outbox.attempts; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(attempts) ON TABLE mailcell_queue.outbox TO mailcell_dispatch;
GRANT UPDATE(attempts) ON TABLE mailcell_queue.outbox TO mailcell_review;


--
-- Name: COLUMN outbox.due_at; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(due_at) ON TABLE mailcell_queue.outbox TO mailcell_host;


--
-- Name: COLUMN outbox.token; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(token) ON TABLE mailcell_queue.outbox TO mailcell_host;


--
-- Name: TABLE accounts; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE mailcell_queue.accounts TO mailcell_review;


--
-- Name: TABLE audit; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.audit TO mailcell_host;


--
-- Name: COLUMN audit.detail; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(detail) ON TABLE mailcell_queue.audit TO mailcell_monitor;
GRANT UPDATE(detail) ON TABLE mailcell_queue.audit TO mailcell_review;


--
-- Name: COLUMN audit.salt; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(salt) ON TABLE mailcell_queue.audit TO mailcell_monitor;
GRANT UPDATE(salt) ON TABLE mailcell_queue.audit TO mailcell_review;


--
-- Name: TABLE bookmarks; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.bookmarks TO mailcell_host;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.bookmarks TO mailcell_dispatch;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.bookmarks TO mailcell_review;


--
-- Name: TABLE corrections; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.corrections TO mailcell_host;
GRANT DELETE ON TABLE mailcell_queue.corrections TO mailcell_monitor;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.corrections TO mailcell_review;


--
-- Name: TABLE counters; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.counters TO mailcell_host;


--
-- Name: COLUMN counters.value; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(value) ON TABLE mailcell_queue.counters TO mailcell_host;


--
-- Name: TABLE erased_effects; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.erased_effects TO mailcell_host;
GRANT INSERT ON TABLE mailcell_queue.erased_effects TO mailcell_monitor;
GRANT INSERT ON TABLE mailcell_queue.erased_effects TO mailcell_review;


--
-- Name: TABLE erased_messages; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.erased_messages TO mailcell_host;
GRANT INSERT ON TABLE mailcell_queue.erased_messages TO mailcell_monitor;
GRANT INSERT ON TABLE mailcell_queue.erased_messages TO mailcell_review;


--
-- Name: TABLE excerpts; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.excerpts TO mailcell_host;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.excerpts TO mailcell_triage;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.excerpts TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.excerpts TO mailcell_monitor;


--
-- Name: TABLE files; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.files TO mailcell_dispatch;
GRANT SELECT,INSERT,DELETE ON TABLE mailcell_queue.files TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.files TO mailcell_monitor;


--
-- Name: COLUMN files.digest; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT(digest) ON TABLE mailcell_queue.files TO mailcell_monitor;


--
-- Name: TABLE gates; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.gates TO mailcell_host;
GRANT INSERT ON TABLE mailcell_queue.gates TO mailcell_milter;
GRANT INSERT,DELETE ON TABLE mailcell_queue.gates TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.gates TO mailcell_monitor;


--
-- Name: COLUMN gates.action; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(action) ON TABLE mailcell_queue.gates TO mailcell_milter;
GRANT UPDATE(action) ON TABLE mailcell_queue.gates TO mailcell_review;


--
-- Name: COLUMN gates.verdict; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(verdict) ON TABLE mailcell_queue.gates TO mailcell_milter;
GRANT UPDATE(verdict) ON TABLE mailcell_queue.gates TO mailcell_review;


--
-- Name: COLUMN gates.late; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(late) ON TABLE mailcell_queue.gates TO mailcell_milter;
GRANT UPDATE(late) ON TABLE mailcell_queue.gates TO mailcell_review;


--
-- Name: COLUMN gates.hold; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(hold) ON TABLE mailcell_queue.gates TO mailcell_milter;
GRANT UPDATE(hold) ON TABLE mailcell_queue.gates TO mailcell_review;


--
-- Name: TABLE jobs; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT,INSERT,DELETE ON TABLE mailcell_queue.jobs TO mailcell_host;


--
-- Name: COLUMN jobs.attempts; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(attempts) ON TABLE mailcell_queue.jobs TO mailcell_host;


--
-- Name: COLUMN jobs.due_at; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(due_at) ON TABLE mailcell_queue.jobs TO mailcell_host;


--
-- Name: COLUMN jobs.token; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(token) ON TABLE mailcell_queue.jobs TO mailcell_host;


--
-- Name: COLUMN jobs.priority; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(priority) ON TABLE mailcell_queue.jobs TO mailcell_host;


--
-- Name: COLUMN jobs.kind; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(kind) ON TABLE mailcell_queue.jobs TO mailcell_host;


--
-- Name: COLUMN jobs.queued_at; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(queued_at) ON TABLE mailcell_queue.jobs TO mailcell_host;


--
-- Name: TABLE mail; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT INSERT ON TABLE mailcell_queue.mail TO mailcell_milter;
GRANT SELECT,INSERT ON TABLE mailcell_queue.mail TO mailcell_dispatch;
GRANT SELECT,INSERT,DELETE ON TABLE mailcell_queue.mail TO mailcell_review;
GRANT SELECT ON TABLE mailcell_queue.mail TO mailcell_triage;
GRANT DELETE ON TABLE mailcell_queue.mail TO mailcell_monitor;


--
-- Name: COLUMN mail.digest; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT(digest) ON TABLE mailcell_queue.mail TO mailcell_monitor;


--
-- Name: TABLE mentions; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.mentions TO mailcell_host;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.mentions TO mailcell_triage;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.mentions TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.mentions TO mailcell_monitor;


--
-- Name: TABLE messages; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.messages TO mailcell_host;
GRANT INSERT ON TABLE mailcell_queue.messages TO mailcell_milter;
GRANT INSERT ON TABLE mailcell_queue.messages TO mailcell_dispatch;
GRANT INSERT,DELETE ON TABLE mailcell_queue.messages TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.messages TO mailcell_monitor;


--
-- Name: COLUMN messages.recipients; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(recipients) ON TABLE mailcell_queue.messages TO mailcell_milter;
GRANT UPDATE(recipients) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.from_name; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(from_name) ON TABLE mailcell_queue.messages TO mailcell_triage;
GRANT UPDATE(from_name) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.from_address; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(from_address) ON TABLE mailcell_queue.messages TO mailcell_triage;
GRANT UPDATE(from_address) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.subject; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(subject) ON TABLE mailcell_queue.messages TO mailcell_triage;
GRANT UPDATE(subject) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.origin; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(origin) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.requester; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(requester) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.revision; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(revision) ON TABLE mailcell_queue.messages TO mailcell_triage;
GRANT UPDATE(revision) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.problem; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(problem) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.state; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(state) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.correspondent; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(correspondent) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.ours; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(ours) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.resolution; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(resolution) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.verified; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(verified) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.notice; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(notice) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.newer_id; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(newer_id) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.open; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(open) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.rank; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(rank) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.category; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(category) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: COLUMN messages.verdict; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(verdict) ON TABLE mailcell_queue.messages TO mailcell_triage;
GRANT UPDATE(verdict) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.admitted; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(admitted) ON TABLE mailcell_queue.messages TO mailcell_milter;
GRANT UPDATE(admitted) ON TABLE mailcell_queue.messages TO mailcell_review;


--
-- Name: COLUMN messages.finished_at; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(finished_at) ON TABLE mailcell_queue.messages TO mailcell_host;


--
-- Name: TABLE model_usage; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.model_usage TO mailcell_host;
GRANT INSERT ON TABLE mailcell_queue.model_usage TO mailcell_triage;
GRANT INSERT ON TABLE mailcell_queue.model_usage TO mailcell_review;


--
-- Name: COLUMN model_usage.tokens; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(tokens) ON TABLE mailcell_queue.model_usage TO mailcell_triage;
GRANT UPDATE(tokens) ON TABLE mailcell_queue.model_usage TO mailcell_review;


--
-- Name: TABLE previews; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.previews TO mailcell_host;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.previews TO mailcell_triage;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.previews TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.previews TO mailcell_monitor;


--
-- Name: TABLE proposals; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.proposals TO mailcell_host;
GRANT INSERT ON TABLE mailcell_queue.proposals TO mailcell_triage;
GRANT INSERT,DELETE ON TABLE mailcell_queue.proposals TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.proposals TO mailcell_monitor;


--
-- Name: COLUMN proposals.state; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(state) ON TABLE mailcell_queue.proposals TO mailcell_host;


--
-- Name: COLUMN proposals.outcome; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(outcome) ON TABLE mailcell_queue.proposals TO mailcell_dispatch;
GRANT UPDATE(outcome) ON TABLE mailcell_queue.proposals TO mailcell_review;


--
-- Name: TABLE reply_files; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.reply_files TO mailcell_host;
GRANT INSERT ON TABLE mailcell_queue.reply_files TO mailcell_triage;
GRANT INSERT,DELETE ON TABLE mailcell_queue.reply_files TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.reply_files TO mailcell_monitor;


--
-- Name: TABLE reports; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.reports TO mailcell_host;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.reports TO mailcell_triage;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.reports TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.reports TO mailcell_monitor;


--
-- Name: TABLE roles; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE mailcell_queue.roles TO mailcell_host;


--
-- Name: TABLE schema_version; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.schema_version TO mailcell_host;


--
-- Name: TABLE search; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT,INSERT ON TABLE mailcell_queue.search TO mailcell_host;
GRANT DELETE ON TABLE mailcell_queue.search TO mailcell_monitor;
GRANT DELETE ON TABLE mailcell_queue.search TO mailcell_review;


--
-- Name: COLUMN search.words; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(words) ON TABLE mailcell_queue.search TO mailcell_host;


--
-- Name: TABLE sessions; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE mailcell_queue.sessions TO mailcell_review;


--
-- Name: TABLE spool_use; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.spool_use TO mailcell_host;


--
-- Name: SEQUENCE syncs; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE ON SEQUENCE mailcell_queue.syncs TO mailcell_host;


--
-- Name: TABLE tallies; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT,INSERT ON TABLE mailcell_queue.tallies TO mailcell_host;


--
-- Name: COLUMN tallies.value; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT UPDATE(value) ON TABLE mailcell_queue.tallies TO mailcell_host;


--
-- Name: TABLE timings; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE mailcell_queue.timings TO mailcell_host;


--
-- Name: TABLE triages; Type: ACL; Schema: mailcell_queue; Owner: mailcell_owner
--

GRANT SELECT ON TABLE mailcell_queue.triages TO mailcell_host;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.triages TO mailcell_triage;
GRANT INSERT,DELETE,UPDATE ON TABLE mailcell_queue.triages TO mailcell_review;
GRANT DELETE ON TABLE mailcell_queue.triages TO mailcell_monitor;


--
-- PostgreSQL database dump complete
--


