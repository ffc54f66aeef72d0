# Both are quorum queues. They go on with one node down, wait with two down, and refuse nothing.
hopscope: 1
title: Quorum queues for what matters
nodes: 3
exchanges:
  - {name: dlx, type: fanout}
queues:
  - {name: invoices, arguments: {x-queue-type: quorum, x-dead-letter-exchange: dlx}}
  - {name: payments, arguments: {x-queue-type: quorum, x-dead-letter-exchange: dlx}}
  - {name: dead, arguments: {x-queue-type: quorum}}
bindings:
  - {source: dlx, destination: dead}
producers:
  - {name: invoicing, routing_key: invoices, every: 1s, count: 20, resend: true, node: 3}
  - {name: checkout, routing_key: payments, every: 1s, count: 20, resend: true, node: 3}
consumers:
  - {name: printer, queue: invoices, prefetch: 1, work: 300ms, node: 3, idempotent: true}
  - {name: billing, queue: payments, prefetch: 1, work: 300ms, node: 3, idempotent: true}
actions:
  - {at: 4500ms, do: stop_node, node: 1, for: 12s}
  - {at: 10500ms, do: stop_node, node: 2, for: 6s}
expect:
  - {figure: processed, at_least: 40}
