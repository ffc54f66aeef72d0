hopscope: 1
title: Each other way to answer a failure, under names that try to be code
exchanges:
  - {name: "all \"${x}\" #{1} \\u0022 */", type: fanout}
  - {name: 안쪽, type: headers, internal: true, arguments: {alternate-exchange: amq.fanout}}
queues:
  - {name: by-rejection, arguments: {x-dead-letter-exchange: "", x-dead-letter-routing-key: wait}}
  - {name: wait, arguments: {x-message-ttl: 100, x-dead-letter-exchange: "", x-dead-letter-routing-key: by-rejection}}
  - {name: "parked '''<b>«name»</b>"}
  - {name: in-process, arguments: {x-max-priority: 5, x-expires: 8640000000}}
  - name: limited
    arguments: {x-queue-type: quorum, x-delivery-limit: 2, x-dead-letter-exchange: "", x-dead-letter-routing-key: dead}
  - {name: strict, arguments: {x-dead-letter-exchange: "", x-dead-letter-routing-key: rejected}}
  - {name: rejected}
  - {name: dead}
  - {name: given-up}
  - {name: auto-ack}
  - {name: delay, arguments: {x-dead-letter-exchange: "", x-dead-letter-routing-key: polled}}
  - {name: polled}
  - {name: own, exclusive: true}
  - {name: 결제, arguments: {x-single-active-consumer: true}}
bindings:
  - {source: &all "all \"${x}\" #{1} \\u0022 */", destination: by-rejection}
  - {source: *all, destination: in-process}
  - {source: *all, destination: limited}
  - {source: *all, destination: strict}
  - {source: *all, destination: auto-ack}
  - {source: *all, destination: polled}
  - {source: *all, destination: own}
  - {source: *all, destination: 안쪽, destination_type: exchange, routing_key: "line\nbreak"}
  - {source: 안쪽, destination: 결제, arguments: {x-match: all, region: 한국, tier: 2, paid: true}}
producers:
  - name: shop
    exchange: *all
    count: 4
    mandatory: true
    resend: true
    properties: {priority: 3, content_type: text/plain, timestamp: 1700000000, headers: {region: 한국, tier: 2, paid: true}}
    messages: [{body: "good \"\n\\"}, {body: poison, poison: true}]
consumers:
  - name: counts x-death
    queue: by-rejection
    confirms: true
    on_failure: {rejections: 2, then: {exchange: "", routing_key: "parked '''<b>«name»</b>"}}
  - {name: 재시도, queue: in-process, retry_in_process: {attempts: 3, delay: 10ms, factor: 2}, on_failure: ack, idempotent: true}
  - {name: requeues, queue: limited, prefetch: 1, preset: spring, arguments: {x-priority: 5}}
  - {name: rejects, queue: strict, preset: spring-no-requeue}
  - {name: mover, queue: dead, reprocess: {to: {exchange: "", routing_key: limited}, limit: 1, then: {exchange: "", routing_key: given-up}}}
  - {name: careless, queue: auto-ack, auto_ack: true}
  - name: poller
    queue: polled
    poll: 20ms
    on_failure: {retry: [{exchange: "", routing_key: delay, expiration: 100ms, jitter: 0.5}], then: ack}
  - {name: owner, queue: own, exclusive: true, on_failure: requeue, on_permanent_failure: reject}
