## Labels in a Mermaid diagram

export-default-exchange = (default exchange)
export-alternate = alternate
export-dead-letter = dead-letter
export-republish = republish

## Comments and messages in client code. Each must stay on one line, without quotes or backslashes.

export-usage = Made by Hopscope. Declares the topology, then runs the one client that you name.
export-address = The broker is at AMQP_URL, or on this machine. A lost connection is not always restored: run it under a supervisor.
export-policies = A client cannot set policies. Load the exported definitions first, or the queues will lack their settings.
export-work = Put the real work here. An exception is a failed attempt.
export-choices = Choose one of:
export-returned = Returned as unroutable
export-refused = The broker refused a message
export-unguarded = Nothing catches an error, so it ends the process.
export-hold = No answer: the message stays unacked and keeps its prefetch slot.
export-already-acked = Auto-ack: the broker has already forgotten the message.
export-cancelled = No message means that the broker has cancelled this consumer.
export-permanent = Throw this when trying again cannot help.
export-handled = Keep these ids in the same transaction as the work: memory does not survive a crash.
export-republish-helper = The same message for another address, with its own count in the headers.
export-publish-helper = With confirms on, false means that the broker nacked or returned the message.
export-most-prefetch = A container always has a limit; this is the highest.
export-container-answers = The container acks when the listener returns, and nacks when it throws.
export-delivery-mode = A received message has no delivery mode of its own, and would go out transient.
