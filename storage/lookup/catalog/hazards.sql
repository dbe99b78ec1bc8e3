-- Each way in which a minted role could write, or read what is not its requester's. The has_*
-- functions count grants to PUBLIC too. A schema's USAGE is no excuse: a view can reach past it.
WITH reader AS (
  SELECT * FROM pg_roles WHERE oid = 'mailcell_reader'::regrole
), relations AS (
  SELECT c.*, format('%I.%I', n.nspname, c.relname) AS name
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE n.nspname NOT IN ('pg_catalog', 'information_schema')
     OR c.relname IN ('pg_authid', 'pg_shadow', 'pg_statistic', 'pg_statistic_ext_data',
                      'pg_largeobject', 'pg_user_mapping')
), readable AS (
  SELECT * FROM relations
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f')
    AND has_any_column_privilege('mailcell_reader', oid, 'SELECT')
), policies AS (
  -- A role can change its settings and its current_user, so neither may decide what it sees.
  SELECT p.*,
         pg_get_expr(polqual, polrelid) ~ '\mrequester\(\)'
         AND pg_get_expr(polqual, polrelid) !~* 'current_setting|current_user|current_role'
         AND EXISTS (
           SELECT FROM pg_depend
           WHERE classid = 'pg_policy'::regclass AND objid = p.oid
             AND refclassid = 'pg_proc'::regclass
             AND refobjid = 'mailcell.requester()'::regprocedure) AS keyed
  FROM pg_policy p
  WHERE polcmd IN ('r', '*') AND polqual IS NOT NULL
    AND polroles && ARRAY[0::oid, 'mailcell_reader'::regrole::oid]
)
SELECT format('%s %s', name, CASE
    WHEN relkind = 'm' THEN 'is a materialized view, which can have no policy; revoke it'
    WHEN relkind = 'f' THEN 'is a foreign table, which can have no policy; revoke it'
    WHEN relkind = 'v' THEN 'is a view that reads as its owner; set security_invoker = true on it'
    WHEN NOT relrowsecurity THEN 'is granted, and has no row-level security; enable it, or revoke'
    WHEN relowner = 'mailcell_reader'::regrole THEN 'belongs to mailcell_reader; change its owner'
    ELSE 'is granted, and has no policy for mailcell_reader; add one, or revoke'
  END)
FROM readable r
WHERE CASE relkind
    WHEN 'v' THEN NOT EXISTS (
      SELECT FROM pg_options_to_table(reloptions)
      WHERE CASE option_name WHEN 'security_invoker' THEN option_value::boolean END)
    ELSE NOT relrowsecurity OR relowner = 'mailcell_reader'::regrole
      OR NOT EXISTS (SELECT FROM policies WHERE polrelid = r.oid AND polpermissive)
  END
UNION ALL
-- Permissive policies add up, so one is enough to open a table, unless a restrictive one holds.
SELECT format('%s has the policy %I, which does not rest on mailcell.requester() alone',
              name, polname)
FROM readable r JOIN policies ON polrelid = r.oid
WHERE polpermissive AND NOT keyed AND polname <> 'mailcell_public'
  AND NOT EXISTS (SELECT FROM policies WHERE polrelid = r.oid AND NOT polpermissive AND keyed)
UNION ALL
SELECT format('%s is granted for more than reading rows; revoke that', name)
FROM relations
WHERE CASE
    WHEN relkind = 'S' THEN has_sequence_privilege('mailcell_reader', oid, 'USAGE, UPDATE')
    WHEN relkind IN ('r', 'p', 'v', 'f') THEN
      has_table_privilege('mailcell_reader', oid, 'DELETE, TRUNCATE, TRIGGER')
      OR has_any_column_privilege('mailcell_reader', oid, 'INSERT, UPDATE')
  END
UNION ALL
SELECT format('the function %s %s; revoke EXECUTE on it from PUBLIC and mailcell_reader',
              p.oid::regprocedure,
              CASE WHEN prosecdef THEN 'runs as its owner' ELSE 'reaches past the tables' END)
FROM pg_proc p JOIN pg_language l ON l.oid = prolang
WHERE p.oid <> 'mailcell.requester()'::regprocedure
  AND prorettype NOT IN ('trigger'::regtype, 'event_trigger'::regtype)
  AND (prosecdef OR (lanispl AND NOT lanpltrusted)
       OR probin ~ '/(dblink|http|pg_net)[^/]*$'
       OR (pronamespace = 'pg_catalog'::regnamespace
           AND proname ~ '^(lo_.*|pg_read_(binary_)?file|pg_ls_.*|pg_logical_emit_message)$'))
  AND has_function_privilege('mailcell_reader', p.oid, 'EXECUTE')
UNION ALL
SELECT format('mailcell_reader is a member of %s; revoke that', roleid::regrole)
FROM pg_auth_members JOIN reader ON member = reader.oid
UNION ALL
SELECT 'mailcell_reader must be NOSUPERUSER NOBYPASSRLS NOCREATEROLE NOCREATEDB NOREPLICATION'
FROM reader
WHERE rolsuper OR rolbypassrls OR rolcreaterole OR rolcreatedb OR rolreplication
UNION ALL
SELECT format('mailcell_reader may create tables in the database %I; revoke CREATE and TEMPORARY',
              current_database())
WHERE has_database_privilege('mailcell_reader', current_database(), 'CREATE, TEMPORARY')
UNION ALL
SELECT format('mailcell_reader may create objects in the schema %I; revoke CREATE', nspname)
FROM pg_namespace
WHERE has_schema_privilege('mailcell_reader', oid, 'CREATE')
ORDER BY 1
