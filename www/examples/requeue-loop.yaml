# The third message can never be processed. Requeued, it regains its place at the head,
# so nothing behind it gets a turn. This run never ends.
hopscope: 1
title: The requeue loop
queues:
  - {name: orders}
producers:
  - name: shop
    routing_key: orders
    every: 1s
    count: 10
    confirms: true
    messages:
      - {weight: 2}
      - {poison: true, body: "{not json"}
      - {weight: 7}
consumers:
  - {name: worker, queue: orders, prefetch: 1, work: 400ms, on_failure: requeue}
