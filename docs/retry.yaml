# The README's picture: hopscope render docs/retry.yaml --animate > docs/retry.svg
hopscope: 1
title: One payment, retried and then dead-lettered
exchanges:
  - {name: orders, type: direct}
queues:
  - {name: pay, arguments: {x-dead-letter-exchange: "", x-dead-letter-routing-key: pay.retry}}
  - {name: pay.retry, arguments: {x-message-ttl: 30000, x-dead-letter-exchange: orders, x-dead-letter-routing-key: pay}}
  - {name: pay.dead}
bindings:
  - {source: orders, destination: pay, routing_key: pay}
producers:
  - {name: checkout, exchange: orders, routing_key: pay, count: 1}
consumers:
  - name: worker
    queue: pay
    prefetch: 1
    work: 500ms
    failure_rate: 1
    on_failure: {rejections: 1, then: {exchange: "", routing_key: pay.dead}}
