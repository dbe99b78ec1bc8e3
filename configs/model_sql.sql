-- Prepares a database, on PostgreSQL 15 or later, for [model_sql]. See docs/lookups.md.
-- Run it as a superuser; running it again does no harm:
--   psql -v ON_ERROR_STOP=1 -d shop -f model_sql.sql
--
-- The last part takes temporary tables and large objects from PUBLIC in this database. Grant them
-- back to those of your own roles that use them.

BEGIN;

DO $$
BEGIN
  -- What this role is granted, a minted role may read.
  IF to_regrole('mailcell_reader') IS NULL THEN CREATE ROLE mailcell_reader; END IF;
  -- The service's login is a member of this one, and needs no other right.
  IF to_regrole('mailcell_minter') IS NULL THEN CREATE ROLE mailcell_minter; END IF;
  EXECUTE format('GRANT CONNECT ON DATABASE %I TO mailcell_reader, mailcell_minter',
                 current_database());
END $$;

CREATE SCHEMA IF NOT EXISTS mailcell;
GRANT USAGE ON SCHEMA mailcell TO mailcell_reader, mailcell_minter;

CREATE TABLE IF NOT EXISTS mailcell.minted (
  role name PRIMARY KEY,
  requester text NOT NULL,
  expires timestamptz NOT NULL,
  -- The connection that minted it. Process ids are reused, hence the time.
  holder_pid integer NOT NULL,
  holder_start timestamptz NOT NULL
);
REVOKE ALL ON mailcell.minted FROM PUBLIC;

-- For policies: the requester's address with A-Z in lower case, or NULL. A role can change its
-- settings and its current_user, but not its session_user. VALID UNTIL ends no open connection, so
-- the time is checked here too.
CREATE OR REPLACE FUNCTION mailcell.requester() RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
  SELECT requester FROM mailcell.minted
  WHERE role = session_user AND expires > statement_timestamp()
$$;

CREATE OR REPLACE FUNCTION mailcell.mint(requester text, verifier text, seconds integer)
RETURNS name
LANGUAGE plpgsql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  minted name := 'mailcell_m_' || replace(gen_random_uuid()::text, '-', '');
  expires timestamptz := now() + least(make_interval(secs => seconds), interval '2 days');
BEGIN
  EXECUTE format('CREATE ROLE %I LOGIN PASSWORD %L VALID UNTIL %L IN ROLE mailcell_reader',
                 minted, verifier, expires);
  EXECUTE format('ALTER ROLE %I SET temp_file_limit = %L', minted, '256MB');
  INSERT INTO mailcell.minted
  SELECT minted, lower(requester COLLATE "C"), expires, pid, backend_start
  FROM pg_stat_activity WHERE pid = pg_backend_pid();
  RETURN minted;
END $$;

-- DROP ROLE ends no connection, and fails while the role owns anything.
CREATE OR REPLACE FUNCTION mailcell.drop_role(doomed name) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  DELETE FROM mailcell.minted WHERE role = doomed;
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = doomed) THEN RETURN; END IF;
  PERFORM pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = doomed;
  EXECUTE format('DROP OWNED BY %I', doomed);
  EXECUTE format('DROP ROLE %I', doomed);
END $$;

-- Drops the roles that the calling connection minted.
CREATE OR REPLACE FUNCTION mailcell.release() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  doomed name;
BEGIN
  FOR doomed IN SELECT role FROM mailcell.minted WHERE holder_pid = pg_backend_pid() FOR UPDATE LOOP
    PERFORM mailcell.drop_role(doomed);
  END LOOP;
END $$;

-- Drops the roles whose holder is gone or whose time is up, and none that is in use on any host.
CREATE OR REPLACE FUNCTION mailcell.sweep() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  doomed name;
BEGIN
  FOR doomed IN
    SELECT role FROM mailcell.minted
    WHERE expires <= now() OR NOT EXISTS (
      SELECT FROM pg_stat_activity WHERE pid = holder_pid AND backend_start = holder_start)
    FOR UPDATE SKIP LOCKED
  LOOP
    BEGIN
      PERFORM mailcell.drop_role(doomed);
    EXCEPTION WHEN dependent_objects_still_exist THEN
      -- It owns something in another database. That must not stop all later messages.
      UPDATE mailcell.minted SET expires = '-infinity' WHERE role = doomed;
      EXECUTE format('ALTER ROLE %I NOLOGIN', doomed);
      RAISE WARNING 'cannot drop the role %: %', doomed, SQLERRM;
    END;
  END LOOP;
END $$;

REVOKE ALL ON ALL FUNCTIONS IN SCHEMA mailcell FROM PUBLIC;
GRANT EXECUTE ON FUNCTION mailcell.requester TO mailcell_reader;
GRANT EXECUTE ON FUNCTION mailcell.mint, mailcell.release, mailcell.sweep TO mailcell_minter;

-- The ways to write that every role has, some of them even in a read-only transaction.
DO $$
DECLARE
  writer regprocedure;
BEGIN
  EXECUTE format('REVOKE TEMPORARY ON DATABASE %I FROM PUBLIC', current_database());
  FOR writer IN
    SELECT oid FROM pg_proc
    WHERE pronamespace = 'pg_catalog'::regnamespace AND proname ~ '^(lo_|pg_logical_emit_message$)'
  LOOP
    EXECUTE format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', writer);
  END LOOP;
END $$;

COMMIT;
