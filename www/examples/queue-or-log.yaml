# The same six orders go to a queue and to a stream. Each has one reader from the start,
# and one that arrives after 10 s.
hopscope: 1
title: A queue or a log
exchanges:
  - {name: ex.order, type: fanout}
queues:
  - {name: orders.queue}
  - {name: orders.log, arguments: {x-queue-type: stream}}
bindings:
  - {source: ex.order, destination: orders.queue}
  - {source: ex.order, destination: orders.log}
producers:
  - {name: shop, exchange: ex.order, every: 1s, count: 6, confirms: true}
consumers:
  # An ack removes the message, so the latecomer finds nothing.
  - {name: billing, queue: orders.queue, prefetch: 1, work: 400ms}
  - {name: late-on-queue, queue: orders.queue, prefetch: 1, work: 400ms, start: 10s}
  # An ack removes nothing. Each reader has its own offset.
  - {name: analytics, queue: orders.log, prefetch: 1, work: 400ms, arguments: {x-stream-offset: first}}
  - {name: late-on-log, queue: orders.log, prefetch: 1, work: 400ms, start: 10s, arguments: {x-stream-offset: first}}
