# `invoices` is a classic queue and lives on node 1. `payments` is a quorum queue, with a member
# on each node. One node stops, then a second. Mirrored classic queues were removed in 4.0.
hopscope: 1
title: Classic and quorum queues
nodes: 3
exchanges:
  - {name: dlx, type: fanout}
queues:
  - {name: invoices, arguments: {x-dead-letter-exchange: dlx}}
  - {name: payments, arguments: {x-queue-type: quorum, x-dead-letter-exchange: dlx}}
  - {name: dead, arguments: {x-queue-type: quorum}}
bindings:
  - {source: dlx, destination: dead}
producers:
  - {name: invoicing, routing_key: invoices, every: 1s, count: 20, confirms: true, node: 3}
  - {name: checkout, routing_key: payments, every: 1s, count: 20, confirms: true, node: 3}
consumers:
  - {name: printer, queue: invoices, prefetch: 1, work: 300ms, node: 3}
  - {name: billing, queue: payments, prefetch: 1, work: 300ms, node: 3}
actions:
  - {at: 4500ms, do: stop_node, node: 1, for: 12s}
  - {at: 10500ms, do: stop_node, node: 2, for: 6s}
