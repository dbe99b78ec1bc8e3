ALTER TABLE jobs ENABLE TRIGGER USER;
ALTER TABLE proposals ENABLE TRIGGER USER;
ALTER TABLE reply_files ENABLE TRIGGER USER;

SELECT setval(pg_get_serial_sequence('messages', 'seq'), max(seq)) FROM messages;
SELECT setval(pg_get_serial_sequence('decisions', 'seq'), max(seq)) FROM decisions;
SELECT setval(pg_get_serial_sequence('gates', 'seq'), max(seq)) FROM gates;
SELECT setval(pg_get_serial_sequence('timings', 'seq'), max(seq)) FROM timings;
