# Four workers finish eight jobs a second. For 16 s, payments alone bring ten a second,
# and a classic priority queue gives reports no turn at all.
hopscope: 1
title: One priority queue
queues:
  - {name: jobs, arguments: {x-max-priority: 10}}
producers:
  - {name: reports, routing_key: jobs, every: 1s, count: 25, confirms: true, properties: {priority: 1}}
  - {name: payments, routing_key: jobs, every: 100ms, count: 160, start: 3100ms, confirms: true, properties: {priority: 9}}
consumers:
  - {name: workers, queue: jobs, instances: 4, prefetch: 1, work: 500ms}
