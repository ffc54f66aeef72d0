# Both consumers are away for three minutes. Notifications go stale; payments wait.
hopscope: 1
title: Queue TTL and message TTL
exchanges:
  - {name: dlx, type: fanout}
queues:
  - {name: notifications, arguments: {x-message-ttl: 120000, x-dead-letter-exchange: dlx}}
  - {name: payments} # no TTL: a payment is never too late
  - {name: stale}
bindings:
  - {source: dlx, destination: stale}
producers:
  - name: notifier
    routing_key: notifications
    every: 1s
    count: 3
    confirms: true
    messages:
      - {properties: {expiration: "30000"}} # shorter than the queue's 2 min, so it wins
      - {properties: {expiration: "600000"}} # longer, so the queue's wins
      - {properties: {expiration: "10000"}} # the shortest, but only the head can expire
  - {name: checkout, routing_key: payments, every: 1s, count: 3, start: 3s, confirms: true}
consumers:
  - {name: push, queue: notifications, prefetch: 1, work: 400ms, start: 3m}
  - {name: billing, queue: payments, prefetch: 1, work: 400ms, start: 3m}
