# With one TTL for the whole queue, the head is always the next to expire, so each leaves on time.
hopscope: 1
title: One TTL for the whole queue
exchanges:
  - {name: dlx, type: fanout}
queues:
  - {name: notifications, arguments: {x-message-ttl: 120000, x-dead-letter-exchange: dlx}}
  - {name: payments} # no TTL: a payment is never too late
  - {name: stale}
bindings:
  - {source: dlx, destination: stale}
producers:
  - {name: notifier, routing_key: notifications, every: 1s, count: 3, confirms: true}
  - {name: checkout, routing_key: payments, every: 1s, count: 3, start: 3s, confirms: true}
consumers:
  - {name: push, queue: notifications, prefetch: 1, work: 400ms, start: 3m}
  - {name: billing, queue: payments, prefetch: 1, work: 400ms, start: 3m}
expect:
  - {figure: lost, at_most: 0}
dismissed: # stale notifications are meant to expire
  - {id: backlog-expires, subject: notifications}
