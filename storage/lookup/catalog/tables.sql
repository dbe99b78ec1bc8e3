-- What a minted role may read: a name, its columns, and whether it is a table of private rows.
SELECT format('%I.%I', n.nspname, c.relname),
       string_agg(format('%I %s', a.attname, format_type(a.atttypid, NULL)), ', ' ORDER BY a.attnum),
       c.relkind <> 'v' AND NOT EXISTS (
         SELECT FROM pg_policy WHERE polrelid = c.oid AND polname = 'mailcell_public')
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
WHERE c.relkind IN ('r', 'p', 'v')
  AND n.nspname NOT IN ('pg_catalog', 'information_schema')
  AND has_schema_privilege('mailcell_reader', n.oid, 'USAGE')
  AND has_column_privilege('mailcell_reader', c.oid, a.attnum, 'SELECT')
GROUP BY c.oid, c.relkind, n.nspname, c.relname
ORDER BY 1
