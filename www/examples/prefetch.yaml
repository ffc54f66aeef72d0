# A pika consumer with four workers. Prefetch starts at twice the workers, so that each has
# its next message at hand.
hopscope: 1
title: Prefetch and workers
exchanges:
  - {name: dlx, type: fanout}
queues:
  - {name: tasks, arguments: {x-dead-letter-exchange: dlx}}
  - {name: tasks.dead}
bindings:
  - {source: dlx, destination: tasks.dead}
producers:
  - {name: app, routing_key: tasks, count: 40, confirms: true, messages: [{weight: 9}, {poison: true, body: "{not json"}]}
consumers:
  - name: pool
    queue: tasks
    preset: pika
    concurrency: 4
    prefetch: 8
    work: 800ms
    latency: 50ms
    failure_rate: 0.1
    on_failure: requeue # recoverable
    on_permanent_failure: reject # to the dead-letter queue
