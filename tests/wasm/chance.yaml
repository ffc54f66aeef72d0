# Every use of chance and of arithmetic that could differ between platforms, with faults on top.
hopscope: 1
seed: 18446744073709551557
nodes: 3
exchanges:
  - {name: 주문, type: topic}
queues:
  - {name: pay, arguments: {x-queue-type: quorum, x-dead-letter-exchange: "", x-dead-letter-routing-key: dead}}
  - {name: mail, arguments: {x-max-priority: 3, x-max-length: 20}}
  - {name: wait, arguments: {x-dead-letter-exchange: 주문, x-dead-letter-routing-key: pay.again}}
  - {name: dead}
bindings:
  - {source: 주문, destination: pay, routing_key: pay.#}
  - {source: 주문, destination: mail, routing_key: "*.new"}
producers:
  - name: shop
    exchange: 주문
    every: 20ms
    random: true
    poison_rate: 0.01
    confirms: true
    messages: [{routing_key: pay.new, weight: 5}, {routing_key: gift.new, properties: {priority: 2}}, {routing_key: odd}]
consumers:
  - name: worker
    queue: pay
    instances: 3
    prefetch: 5
    work: 30ms
    random: true
    failure_rate: 0.2
    service: bank
    on_failure: {retry: [{exchange: "", routing_key: wait, expiration: 1s, jitter: 0.5}], then: reject}
  - {name: mailer, queue: mail, prefetch: 1, work: 25ms, random: true}
services:
  - {name: bank, latency: 5ms, timeout: 200ms, failure_rate: 0.05}
actions:
  - {at: 5s, do: outage, service: bank, for: 2s}
  - {at: 12s, do: crash, consumer: worker, for: 1s}
  - {at: 20s, do: stop_node, node: 1, for: 3s}
