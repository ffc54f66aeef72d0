# Two crashes at the worst moments: one customer pays twice, and another never pays.
hopscope: 1
title: A duplicate and a gap
queues:
  - {name: charges}
producers:
  - {name: checkout, routing_key: charges, every: 1s, count: 8, confirms: true}
consumers:
  - {name: billing, queue: charges, prefetch: 1, work: 400ms}
actions:
  # The card is charged, and the ack is never sent.
  - {at: 2s, do: crash, consumer: billing, when: after_effect, for: 1s}
  # The order is committed to the database, and never published.
  - {at: 4500ms, do: crash, producer: checkout, when: before_publish, for: 1s}
