# Fair, but after each message a consumer idles for a round trip: half of the fast one's time.
hopscope: 1
title: A slow and a fast consumer, prefetch 1
queues:
  - {name: tasks}
producers:
  - {name: app, routing_key: tasks, count: 60, confirms: true}
consumers:
  - {name: slow, queue: tasks, prefetch: 1, work: 1s, latency: 50ms}
  - {name: fast, queue: tasks, prefetch: 1, work: 100ms, latency: 50ms}
