-- The conditions repeat the action's checks, since only here can nothing come between them and
-- the refund. A real shop would call its payment provider, and pass the key on.
BEGIN IMMEDIATE;

INSERT INTO refunds (order_id, cents, idempotency_key)
SELECT id, :request ->> '$.args.cents', :request ->> 'idempotency_key' FROM orders
WHERE id = :request ->> '$.args.order' AND email = :request ->> 'requester'
  AND paid_cents >= :request ->> '$.args.cents'
  AND id NOT IN (SELECT order_id FROM refunds);

UPDATE orders SET status = 'refunded' WHERE (id, paid_cents) IN
  (SELECT order_id, cents FROM refunds WHERE idempotency_key = :request ->> 'idempotency_key');

SELECT format('refunded %d cents of order %s', cents, order_id) FROM refunds
WHERE idempotency_key = :request ->> 'idempotency_key';

COMMIT;
