# One producer, four ways to route. Nobody consumes, so each queue keeps what it matched.
hopscope: 1
title: Exchange types
exchanges:
  - {name: ex.direct, type: direct}
  - {name: ex.fanout, type: fanout}
  - {name: ex.topic, type: topic}
  - {name: ex.headers, type: headers}
queues:
  - {name: payment}
  - {name: shipping}
  - {name: notification}
  - {name: settlement}
  - {name: recommendation}
  - {name: orders.kr}
  - {name: orders.all}
  - {name: kr-and-vip}
  - {name: kr-or-vip}
bindings:
  # Direct: the whole key must be equal.
  - {source: ex.direct, destination: payment, routing_key: payment}
  - {source: ex.direct, destination: shipping, routing_key: shipping}
  # Fanout: the key is ignored.
  - {source: ex.fanout, destination: notification}
  - {source: ex.fanout, destination: settlement}
  - {source: ex.fanout, destination: recommendation}
  # Topic: `*` is exactly one word, `#` is any number of words, or none.
  - {source: ex.topic, destination: orders.kr, routing_key: order.*.kr}
  - {source: ex.topic, destination: orders.all, routing_key: "order.#"}
  # Headers: the key is ignored.
  - {source: ex.headers, destination: kr-and-vip, arguments: {x-match: all, region: kr, tier: vip}}
  - {source: ex.headers, destination: kr-or-vip, arguments: {x-match: any, region: kr, tier: vip}}
producers:
  - name: shop
    every: 2s
    count: 8
    messages:
      - {exchange: ex.direct, routing_key: payment}
      - {exchange: ex.direct, routing_key: shipping}
      - {exchange: ex.fanout, routing_key: anything}
      - {exchange: ex.topic, routing_key: order.created.kr}
      - {exchange: ex.topic, routing_key: order.item.added.kr}
      - {exchange: ex.topic, routing_key: order}
      - {exchange: ex.headers, properties: {headers: {region: kr, tier: vip}}}
      - {exchange: ex.headers, properties: {headers: {region: kr, tier: basic}}}
