# Every answer that a consumer can give, one every two seconds.
hopscope: 1
title: Ack, nack and reject
queues:
  - {name: orders}
producers:
  - {name: shop, routing_key: orders, count: 8, confirms: true}
consumers:
  - {name: worker, queue: orders, prefetch: 3, by_hand: true}
actions:
  - {at: 2s, do: settle, consumer: worker, message: 1, with: ack}
  - {at: 4s, do: settle, consumer: worker, message: 2, with: nack, requeue: true}
  - {at: 6s, do: settle, consumer: worker, message: 3, with: reject, requeue: true}
  - {at: 8s, do: settle, consumer: worker, message: 2, with: reject}
  - {at: 10s, do: settle, consumer: worker, message: 4, with: nack}
  # `multiple` also covers every earlier delivery that is still unacked: here, message 3.
  - {at: 12s, do: settle, consumer: worker, message: 5, with: ack, multiple: true}
  # The last three come back marked `redelivered`, and are yours to answer.
  - {at: 14s, do: crash, consumer: worker, for: 2s}
