# The listener lets the exception out, and the container answers for it (acknowledge-mode: auto).
# By default it requeues, at once and for ever.
hopscope: 1
title: "Spring AMQP, default-requeue-rejected: true"
exchanges:
  - {name: my.exchange, type: direct}
queues:
  - {name: my.queue}
bindings:
  - {source: my.exchange, destination: my.queue, routing_key: my.routing.key}
producers:
  - name: app
    exchange: my.exchange
    routing_key: my.routing.key
    every: 1s
    count: 3
    confirms: true
    messages: [{poison: true, body: always fails}, {weight: 2}]
consumers:
  - {name: listener, queue: my.queue, preset: spring, prefetch: 1, work: 400ms}
