hopscope: 1
title: The backoff design, with short delays
exchanges:
  - {name: ex.order, type: direct}
  - {name: ex.order.dead, type: direct}
queues:
  - {name: queue.order.payment, arguments: {x-dead-letter-exchange: ex.order.dead, x-dead-letter-routing-key: payment}}
  - name: retry.50ms
    arguments: {x-message-ttl: 50, x-max-length: 10000, x-dead-letter-exchange: ex.order, x-dead-letter-routing-key: payment}
  - name: retry.150ms
    arguments: {x-message-ttl: 150, x-max-length: 10000, x-dead-letter-exchange: ex.order, x-dead-letter-routing-key: payment}
  - name: retry.600ms
    arguments: {x-message-ttl: 600, x-max-length: 10000, x-dead-letter-exchange: ex.order, x-dead-letter-routing-key: payment}
  - name: retry.3000ms
    arguments: {x-message-ttl: 3000, x-max-length: 10000, x-dead-letter-exchange: ex.order, x-dead-letter-routing-key: payment}
  - {name: dlq.order.payment}
bindings:
  - {source: ex.order, destination: queue.order.payment, routing_key: payment}
  - {source: ex.order.dead, destination: dlq.order.payment, routing_key: payment}
producers:
  - name: checkout
    exchange: ex.order
    routing_key: payment
    every: 10ms
    count: 9
    messages: [{body: good, weight: 2}, {body: poison, poison: true}]
consumers:
  - name: worker
    queue: queue.order.payment
    prefetch: 10
    on_failure:
      retry:
        - {exchange: "", routing_key: retry.50ms}
        - {exchange: "", routing_key: retry.150ms}
        - {exchange: "", routing_key: retry.600ms}
        - {exchange: "", routing_key: retry.3000ms}
      then: reject
