# Priority orders only what still waits in the queue. With a large prefetch nothing does,
# so the payments sit behind 80 reports in the workers' own buffers.
hopscope: 1
title: A priority queue defeated by prefetch
queues:
  - {name: jobs, arguments: {x-max-priority: 10}}
producers:
  - {name: reports, routing_key: jobs, count: 80, confirms: true, properties: {priority: 1}}
  - {name: payments, routing_key: jobs, count: 4, start: 1100ms, confirms: true, properties: {priority: 9}}
consumers:
  - {name: workers, queue: jobs, instances: 4, prefetch: 50, work: 500ms}
