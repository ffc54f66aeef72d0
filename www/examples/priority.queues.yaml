# The same four workers, two to each queue. Nothing starves, but now the payments wait.
hopscope: 1
title: A queue for each priority
queues:
  - {name: jobs.routine}
  - {name: jobs.urgent}
producers:
  - {name: reports, routing_key: jobs.routine, every: 1s, count: 25, confirms: true, properties: {priority: 1}}
  - {name: payments, routing_key: jobs.urgent, every: 100ms, count: 160, start: 3100ms, confirms: true, properties: {priority: 9}}
consumers:
  - {name: routine-workers, queue: jobs.routine, instances: 2, prefetch: 1, work: 500ms}
  - {name: urgent-workers, queue: jobs.urgent, instances: 2, prefetch: 1, work: 500ms}
