# Three workers for payments and one for reports: a share that you choose.
hopscope: 1
title: More consumers on the urgent queue
queues:
  - {name: jobs.routine}
  - {name: jobs.urgent}
producers:
  - {name: reports, routing_key: jobs.routine, every: 1s, count: 25, confirms: true, properties: {priority: 1}}
  - {name: payments, routing_key: jobs.urgent, every: 100ms, count: 160, start: 3100ms, confirms: true, properties: {priority: 9}}
consumers:
  - {name: routine-workers, queue: jobs.routine, instances: 1, prefetch: 1, work: 500ms}
  - {name: urgent-workers, queue: jobs.urgent, instances: 3, prefetch: 1, work: 500ms}
expect:
  - {figure: latency_max, priority: 1, at_most: 1000}
