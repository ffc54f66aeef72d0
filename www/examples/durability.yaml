# Each producer sends five messages. The broker restarts while the last order and the last
# payment are still on the wire.
hopscope: 1
title: What survives a restart
queues:
  - {name: carts, durable: false}
  - {name: clicks}
  - {name: orders}
  - {name: payments}
producers:
  # Persistent and confirmed, but the queue is not durable.
  - {name: cart, routing_key: carts, every: 1s, count: 5, confirms: true}
  # A durable queue and confirms, but the messages are transient.
  - {name: tracker, routing_key: clicks, every: 1s, count: 5, confirms: true, properties: {delivery_mode: 1}}
  # Durable and persistent, with no confirms: it never learns of the one that did not arrive.
  - {name: shop, routing_key: orders, every: 1s, count: 5, latency: 300ms}
  # All three: it is told.
  - {name: checkout, routing_key: payments, every: 1s, count: 5, latency: 300ms, confirms: true}
actions:
  - {at: 4200ms, do: restart_broker, for: 2s}
