BEGIN IMMEDIATE;

INSERT INTO escalations (email, reason, message, idempotency_key)
VALUES (:request ->> 'requester', :request ->> '$.args.reason', :request ->> 'message',
        :request ->> 'idempotency_key')
ON CONFLICT (idempotency_key) DO NOTHING;

SELECT format('escalation %d is on the list', rowid) FROM escalations
WHERE idempotency_key = :request ->> 'idempotency_key';

COMMIT;
