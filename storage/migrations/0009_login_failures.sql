-- One row for each failed login of the last minutes. `name` is too short a digest to give away a
-- password that was typed in its place.
CREATE TABLE login_failures (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  client TEXT NOT NULL,
  failed_at INTEGER NOT NULL
) STRICT;
CREATE INDEX login_failures_by_name ON login_failures (name, failed_at);
CREATE INDEX login_failures_by_client ON login_failures (client, failed_at);
CREATE INDEX login_failures_by_time ON login_failures (failed_at);

-- The browsers that have logged in. `digest` is that of the account's name and the browser's cookie.
CREATE TABLE known_browsers (
  digest TEXT NOT NULL PRIMARY KEY,
  account TEXT NOT NULL REFERENCES accounts (name),
  seen_at INTEGER NOT NULL
) STRICT;
