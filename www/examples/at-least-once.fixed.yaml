# The consumer remembers the ids that it has handled. The producer commits each message
# to an outbox table with the order, and publishes from there.
hopscope: 1
title: An idempotent consumer and an outbox
queues:
  - {name: charges}
producers:
  - {name: checkout, routing_key: charges, every: 1s, count: 8, outbox: true}
consumers:
  - {name: billing, queue: charges, prefetch: 1, work: 400ms, idempotent: true}
actions:
  # The card is charged, and the ack is never sent.
  - {at: 2s, do: crash, consumer: billing, when: after_effect, for: 1s}
  # The order is committed to the database, and never published.
  - {at: 4500ms, do: crash, producer: checkout, when: before_publish, for: 1s}
expect:
  - {figure: lost, at_most: 0}
  - {figure: duplicated, at_most: 0}
