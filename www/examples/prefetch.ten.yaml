# No round trips to wait for, but the slow consumer ends up holding ten that the fast one could do.
hopscope: 1
title: A slow and a fast consumer, prefetch 10
queues:
  - {name: tasks}
producers:
  - {name: app, routing_key: tasks, count: 60, confirms: true}
consumers:
  - {name: slow, queue: tasks, prefetch: 10, work: 1s, latency: 50ms}
  - {name: fast, queue: tasks, prefetch: 10, work: 100ms, latency: 50ms}
