# The consumer never reads the count. The broker does not end a loop that includes a rejection.
hopscope: 1
title: Retry by rejection, with no way out
exchanges:
  - {name: ex.work, type: direct}
  - {name: ex.wait, type: direct}
queues:
  - {name: work, arguments: {x-dead-letter-exchange: ex.wait}}
  - {name: wait, arguments: {x-message-ttl: 5000, x-dead-letter-exchange: ex.work}}
  - {name: parked}
bindings:
  - {source: ex.work, destination: work, routing_key: job}
  - {source: ex.wait, destination: wait, routing_key: job}
producers:
  - name: app
    exchange: ex.work
    routing_key: job
    every: 1s
    count: 3
    confirms: true
    messages: [{poison: true, body: always fails}, {weight: 2}]
consumers:
  - name: worker
    queue: work
    prefetch: 1
    work: 400ms
    on_failure: reject
