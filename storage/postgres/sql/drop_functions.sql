-- Undoes functions.sql, guards.sql and frozen.sql, of whichever release. Each migration runs between
-- this and them, so they can be corrected in place, along with a new migration, which may be empty.
DO $$
DECLARE
  statement text;
BEGIN
  FOR statement IN
    SELECT format('DROP TRIGGER %I ON %s', tgname, tgrelid::regclass)
      FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
      WHERE pronamespace = 'mailcell_queue'::regnamespace
  LOOP
    EXECUTE statement;
  END LOOP;
  -- With no CASCADE, so that a view that an administrator has built on one is not lost in silence.
  FOR statement IN
    SELECT 'DROP FUNCTION ' || string_agg(oid::regprocedure::text, ', ')
      FROM pg_proc WHERE pronamespace = 'mailcell_queue'::regnamespace HAVING count(*) > 0
  LOOP
    EXECUTE statement;
  END LOOP;
END $$;
