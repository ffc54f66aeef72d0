# Durable queues, persistent messages, and producers that send again whatever was not confirmed.
hopscope: 1
title: Everything survives a restart
queues:
  - {name: carts}
  - {name: clicks}
  - {name: orders}
  - {name: payments}
producers:
  - {name: cart, routing_key: carts, every: 1s, count: 5, resend: true}
  - {name: tracker, routing_key: clicks, every: 1s, count: 5, resend: true}
  - {name: shop, routing_key: orders, every: 1s, count: 5, latency: 300ms, resend: true}
  - {name: checkout, routing_key: payments, every: 1s, count: 5, latency: 300ms, resend: true}
actions:
  - {at: 4200ms, do: restart_broker, for: 2s}
expect:
  - {figure: lost, at_most: 0}
  - {figure: refused, at_most: 0}
