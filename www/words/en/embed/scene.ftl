scene-producer = Producer
scene-exchange = Exchange
scene-queue = Queue
scene-consumer = Consumer
scene-service = Service
scene-default = (default)
scene-by-name = by queue name
scene-missing = not declared
scene-by-hand = by hand
scene-every = every { $every }
scene-every-count = { $count } in all, every { $every }
scene-count = { $count ->
    [one] 1 message
   *[other] { $count } at once
}
scene-fails = fails { $percent }%
scene-edge = { $kind ->
    [publish] { $from } publishes to { $to }
    [implicit] The default exchange reaches { $to } by its name
    [alternate] What { $from } cannot route goes to { $to }
    [consume] { $to } consumes from { $from }
    [call] { $from } calls { $to }
    [dead-letter] { $from } dead-letters to { $to }
    [republish] { $from } republishes to { $to }
   *[binding] { $to } is bound to { $from }
}
scene-label = Diagram
scene-down = down
scene-electing = electing
scene-no-majority = no majority
scene-gone = not in the broker
scene-on-node = node { $node }
scene-will-fail = will fail
scene-blocked = blocked
scene-stopped = not running
scene-hung = hung
scene-cancelled = cancelled
scene-crashed = crashed
scene-disconnected = disconnected
scene-alert = Alert: { $name }
