-- The rows come as they are, with their sums.
ALTER TABLE jobs DISABLE TRIGGER USER;
ALTER TABLE proposals DISABLE TRIGGER USER;
ALTER TABLE reply_files DISABLE TRIGGER USER;
