# Three ways into one dead-letter queue: a rejection, an overflow and an expiry.
# Open a dead letter to read its x-death header.
hopscope: 1
title: Dead letters
exchanges:
  - {name: ex.order, type: direct}
  - {name: dlx.order, type: direct}
queues:
  - name: queue.order.events
    arguments:
      x-message-ttl: 30000
      x-max-length: 5
      x-dead-letter-exchange: dlx.order
      x-dead-letter-routing-key: order.events
  # Seven days. After that the last copy is deleted.
  - {name: dlq.order.events, arguments: {x-message-ttl: 604800000}}
bindings:
  - {source: ex.order, destination: queue.order.events, routing_key: order.events}
  - {source: dlx.order, destination: dlq.order.events, routing_key: order.events}
producers:
  - name: orders
    exchange: ex.order
    routing_key: order.events
    every: 1s
    count: 3
    confirms: true
    messages: [{}, {poison: true, body: "{not json"}, {weight: 8}]
consumers:
  - {name: worker, queue: queue.order.events, prefetch: 1, work: 400ms, on_failure: reject, idempotent: true}
actions:
  - {at: 4s, do: crash, consumer: worker, for: 36s}
  - {at: 6s, do: publish, producer: orders, count: 7}
