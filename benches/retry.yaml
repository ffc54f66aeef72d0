hopscope: 1
title: Retry workload
description: About 22,200 retries and 20 dead letters.
exchanges:
  - {name: orders, type: direct}
queues:
  - {name: work, arguments: {x-dead-letter-exchange: "", x-dead-letter-routing-key: dead}}
  - {name: wait, arguments: {x-message-ttl: 5000, x-dead-letter-exchange: orders, x-dead-letter-routing-key: work}}
  - {name: dead}
bindings:
  - {source: orders, destination: work, routing_key: work}
producers:
  - {name: shop, exchange: orders, routing_key: work, every: 1ms, count: 200000}
consumers:
  - name: worker
    queue: work
    instances: 4
    prefetch: 10
    work: 2ms
    failure_rate: 0.1
    on_failure:
      retry:
        - {exchange: "", routing_key: wait}
        - {exchange: "", routing_key: wait}
        - {exchange: "", routing_key: wait}
      then: reject
