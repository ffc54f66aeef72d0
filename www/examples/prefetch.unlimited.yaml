# Each is dealt half at once. The fast one is done in 3 s and watches the slow one for 27 more.
hopscope: 1
title: A slow and a fast consumer, no prefetch limit
queues:
  - {name: tasks}
producers:
  - {name: app, routing_key: tasks, count: 60, confirms: true}
consumers:
  - {name: slow, queue: tasks, prefetch: 0, work: 1s, latency: 50ms}
  - {name: fast, queue: tasks, prefetch: 0, work: 100ms, latency: 50ms}
