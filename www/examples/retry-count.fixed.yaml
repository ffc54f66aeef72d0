# The listener waits for the confirm of its republish, and only then acks the original.
hopscope: 1
title: Counting retries in a header, with confirms
exchanges:
  - {name: my.exchange, type: direct}
  - {name: retry.exchange, type: direct}
  - {name: dlq.exchange, type: direct}
queues:
  - {name: my.queue}
  - name: retry.queue
    arguments: {x-message-ttl: 5000, x-dead-letter-exchange: my.exchange, x-dead-letter-routing-key: my.routing.key}
  - {name: dlq.queue}
bindings:
  - {source: my.exchange, destination: my.queue, routing_key: my.routing.key}
  - {source: retry.exchange, destination: retry.queue, routing_key: retry.routing.key}
  - {source: dlq.exchange, destination: dlq.queue, routing_key: dlq.routing.key}
producers:
  - name: app
    exchange: my.exchange
    routing_key: my.routing.key
    every: 1s
    count: 3
    confirms: true
    messages: [{poison: true, body: always fails}, {weight: 2}]
consumers:
  - name: listener
    queue: my.queue
    preset: spring
    prefetch: 1
    work: 400ms
    confirms: true
    on_failure:
      retry: # while x-retry-count is below 3
        - {exchange: retry.exchange, routing_key: retry.routing.key}
        - {exchange: retry.exchange, routing_key: retry.routing.key}
        - {exchange: retry.exchange, routing_key: retry.routing.key}
      then: {exchange: dlq.exchange, routing_key: dlq.routing.key}
expect:
  - {figure: lost, at_most: 0}
