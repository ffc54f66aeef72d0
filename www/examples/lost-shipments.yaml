# The logistics API stops answering for nine minutes, and every call times out after 30 s.
# The consumer takes messages with auto-ack and handles no errors, so each failure is final.
hopscope: 1
title: Lost shipments
exchanges:
  - {name: ex.order, type: direct}
queues:
  - {name: shipments}
bindings:
  - {source: ex.order, destination: shipments, routing_key: shipping}
producers:
  - {name: orders, exchange: ex.order, routing_key: shipping, every: 100ms, count: 7200, confirms: true}
consumers:
  # An async handler: it starts on every delivery at once.
  - {name: shipping, queue: shipments, auto_ack: true, concurrency: 500, service: logistics-api}
services:
  - {name: logistics-api, latency: 200ms, timeout: 30s}
actions:
  - {at: 30s, do: outage, service: logistics-api, for: 9m}
