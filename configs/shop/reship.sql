BEGIN IMMEDIATE;

INSERT INTO reshipments (order_id, idempotency_key)
SELECT id, :request ->> 'idempotency_key' FROM orders
WHERE id = :request ->> '$.args.order' AND email = :request ->> 'requester'
  AND status IN ('shipped', 'delivered')
  AND id NOT IN (SELECT order_id FROM refunds UNION SELECT order_id FROM reshipments);

SELECT format('order %s will be sent again', order_id) FROM reshipments
WHERE idempotency_key = :request ->> 'idempotency_key';

COMMIT;
