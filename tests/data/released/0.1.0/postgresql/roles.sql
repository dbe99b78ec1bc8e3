-- The database, its owner, and a role for each of mailcell's. Run it once as a superuser:
--   sudo -u postgres psql < roles.sql
-- `mailcell storage init` then gives the roles their rights. scaling.md says how to add the hosts.
\set ON_ERROR_STOP on

CREATE ROLE mailcell_owner LOGIN;
CREATE ROLE mailcell_host;
CREATE ROLE mailcell_milter IN ROLE mailcell_host;
CREATE ROLE mailcell_triage IN ROLE mailcell_host;
CREATE ROLE mailcell_dispatch IN ROLE mailcell_host;
CREATE ROLE mailcell_monitor IN ROLE mailcell_host;
-- For the web role, and for the commands with which people decide.
CREATE ROLE mailcell_review IN ROLE mailcell_host;

CREATE DATABASE mailcell OWNER mailcell_owner ENCODING 'UTF8' TEMPLATE template0;
REVOKE ALL ON DATABASE mailcell FROM PUBLIC;
GRANT CONNECT ON DATABASE mailcell TO mailcell_host;
