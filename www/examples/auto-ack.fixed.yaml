# The broker keeps each message until it is acked, and requeues what the dead consumer held.
hopscope: 1
title: Manual ack and a crash
queues:
  - {name: emails}
producers:
  - {name: signup, routing_key: emails, count: 20, confirms: true}
consumers:
  - {name: mailer, queue: emails, prefetch: 2, work: 500ms, idempotent: true}
actions:
  - {at: 2200ms, do: crash, consumer: mailer, for: 2s}
expect:
  - {figure: lost, at_most: 0}
