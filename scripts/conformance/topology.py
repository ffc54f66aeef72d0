"""Random cases about exchanges, bindings and declarations, mistakes included."""

from traffic import KEYS, TICK_MS, Dice, Steps, Table, Traffic


def routing(dice: Dice) -> Steps:
    """Publishes into a changing graph of exchanges, with alternates, CC and BCC."""
    t = Traffic(dice)
    types = {f"x{number}": dice.choice(list(KEYS)) for number in range(1, 5)}
    for name, kind in types.items():
        alternate = dice.some(**{"alternate-exchange": (0.4, dice.pick(*types, "missing", ""))})
        yield from t.do("exchange.declare", 1, exchange=name, type=kind, arguments=alternate)
    for queue in ("red", "a.b", "q3", "q4"):
        yield from t.declare(queue, {})
    yield from t.do("confirm.select", 1)
    bound: list[tuple[str, Table]] = []

    def bind() -> Steps:
        source = dice.choice(list(types))
        if dice.odds(0.35):
            family, ends = "exchange", {"source": source, "destination": dice.choice(list(types))}
        else:
            family, ends = "queue", {"exchange": source, "queue": dice.choice(list(t.queues))}
        bound.append((family, ends | dice.binding(types[source])))
        yield from t.do(f"{family}.bind", 1, **bound[-1][1])

    def unbind() -> Steps:
        family, fields = dice.choice(bound)
        yield from t.do(f"{family}.unbind", 1, **fields)

    def publish() -> Steps:
        keys = KEYS["direct"] + KEYS["topic"]
        copies = dice.some(CC=(0.2, dice.sample(keys, 2)), BCC=(0.2, dice.sample(keys, 1)))
        headers = dice.headers() | copies
        yield from t.do(
            "basic.publish",
            1,
            exchange=dice.pick(*types, *types, ""),
            routing_key=dice.choice(keys),
            mandatory=True,
            properties={"headers": headers} if headers else {},
            body=f"m{dice.randrange(1000)}",
        )

    yield from t.run(10, {bind: 1})
    yield from t.run(28, {publish: 10, bind: 2, unbind: 2})
    yield from t.drain()


QUEUE_ARGUMENTS: dict[str, list[object]] = {
    "x-queue-type": ["classic", "quorum", "quorum"],
    "x-message-ttl": [600_000, 700_000, -1, "1"],
    "x-expires": [600_000, 0],
    "x-max-length": [1, 2, -1, True],
    "x-max-length-bytes": [10, 20],
    "x-overflow": ["drop-head", "reject-publish", "reject-publish-dlx", "other"],
    "x-max-priority": [0, 3, 256],
    "x-dead-letter-exchange": ["x1", "", 1],
    "x-dead-letter-routing-key": ["red"],
    "x-single-active-consumer": [True, False, 1],
    "x-delivery-limit": [1, -1],
    "x-queue-mode": ["lazy", "default"],
    "x-custom": [1, 2],
}


def declarations(dice: Dice) -> Steps:
    """Two connections declare, use and delete the same few names, often wrongly."""
    t = Traffic(dice)
    known: dict[str, Table] = {}

    def queue() -> str:
        return dice.pick("q1", "q1", "q2", "q2", "q3", "q1", "q2", "")

    def exchange() -> str:
        return dice.pick("x1", "x1", "x1", "x2", "x2", "amq.direct", "amq.new", "")

    def on_any(op: str, **fields: object) -> Steps:
        return t.do(op, dice.pick(1, 1, 3), **fields)

    def declare_queue() -> Steps:
        name = queue()
        keys = dice.sample(list(QUEUE_ARGUMENTS), dice.pick(0, 0, 1, 1, 2))
        fields = dice.flags(durable=0.7, exclusive=0.15, auto_delete=0.25, passive=0.1)
        fields["arguments"] = {key: dice.choice(QUEUE_ARGUMENTS[key]) for key in sorted(keys)}
        if name not in known or dice.odds(0.6):
            known[name] = fields
        return on_any("queue.declare", queue=name, **known[name])

    def declare_exchange() -> Steps:
        flags = dice.flags(durable=0.2, auto_delete=0.35, internal=0.1, passive=0.2)
        arguments = dice.some(**{"alternate-exchange": (0.15, exchange())})
        kind = dice.pick("direct", "direct", "fanout")
        return on_any("exchange.declare", exchange=exchange(), type=kind, **flags, arguments=arguments)

    def bind() -> Steps:
        verb, key = dice.pick("bind", "bind", "unbind"), dice.pick("red", "red", "")
        if dice.odds(0.25):
            ends = {"source": exchange(), "destination": exchange()}
            return on_any(f"exchange.{verb}", **ends, routing_key=key)
        return on_any(f"queue.{verb}", queue=queue(), exchange=exchange(), routing_key=key)

    def publish() -> Steps:
        address = dice.pick((exchange(), "red"), ("", queue()), ("", queue()))
        fields = {"exchange": address[0], "routing_key": address[1], "mandatory": True}
        return t.do("basic.publish", 2, **fields, body=f"m{dice.randrange(100)}")

    def consume() -> Steps:
        # Each queue has its own channel, so that no two race to feed one.
        number = dice.randint(1, 3)
        fields = {"queue": f"q{number}", "consumer_tag": dice.pick("a", "b", "c", "d")}
        yield {"op": "basic.consume", "ch": 10 + number} | fields | dice.flags(exclusive=0.2)

    def stop() -> Steps:
        ch = dice.randint(11, 13)
        yield dice.pick(
            {"op": "basic.cancel", "ch": ch, "consumer_tag": dice.pick("a", "b", "c", "d")},
            {"op": "channel.close", "ch": ch},
            {"op": "basic.ack", "ch": ch, "delivery_tag": dice.randint(0, 2)} | dice.flags(multiple=0.4),
            {"op": "connection.close", "conn": dice.pick(1, 3)},
        )

    def remove() -> Steps:
        return dice.pick(
            on_any("queue.delete", queue=queue(), **dice.flags(if_unused=0.3, if_empty=0.3)),
            on_any("exchange.delete", exchange=exchange(), **dice.flags(if_unused=0.5)),
            on_any("queue.purge", queue=queue()),
            on_any("basic.get", queue=queue(), no_ack=True),
        )

    yield from t.run(6, {declare_queue: 3, declare_exchange: 2})
    moves = {declare_queue: 5, declare_exchange: 3, bind: 5, publish: 5, consume: 3}
    yield from t.run(55, {**moves, stop: 3, remove: 4})


def lifetimes(dice: Dice) -> Steps:
    """Queues and an exchange that delete themselves, as clients come and go and time passes."""
    t = Traffic(dice)
    # Each queue is used on its own connection, so that no two race to feed one channel.
    queues: dict[int, Table] = {}
    for ch in (3, 4, 5):
        arguments = dice.some(**{"x-expires": (0.6, dice.pick(TICK_MS, 3 * TICK_MS))})
        arguments |= dice.flags(**{"x-single-active-consumer": 0.2})
        queues[ch] = dice.flags(durable=0.5, exclusive=0.25, auto_delete=0.4) | {"arguments": arguments}

    def declare(ch: int) -> Steps:
        yield from t.do("exchange.declare", ch, exchange="x", type="fanout", auto_delete=True)
        yield from t.do("queue.declare", ch, queue=f"q{ch}", **queues[ch])
        yield from t.do("queue.bind", ch, queue=f"q{ch}", exchange="x", routing_key="")

    def use() -> Steps:
        ch, tag = dice.choice(list(queues)), dice.pick("a", "b")
        return dice.pick(
            declare(ch),
            t.do("queue.declare", dice.pick(1, ch), queue=f"q{ch}", passive=True),
            t.do("queue.unbind", ch, queue=f"q{ch}", exchange="x", routing_key=""),
            t.do("queue.purge", ch, queue=f"q{ch}"),
            t.do("basic.get", ch, queue=f"q{ch}"),
            t.do("basic.consume", ch, queue=f"q{ch}", consumer_tag=tag),
            t.do("basic.cancel", ch, consumer_tag=tag),
            t.do("basic.nack", ch, delivery_tag=0, multiple=True, requeue=dice.odds(0.5)),
            t.close(ch),
        )

    def publish() -> Steps:
        exchange, key = dice.pick("", "x"), f"q{dice.choice(list(queues))}"
        return t.do("basic.publish", 2, exchange=exchange, routing_key=key, mandatory=True, body="m")

    for number in range(4):
        for ch in dice.sample(list(queues), 1 if number else 3):
            yield from declare(ch)
        yield from t.run(7, {use: 3, publish: 1})
        yield from t.wait()
        for ch in queues:
            yield from t.do("basic.publish", 2, exchange="", routing_key=f"q{ch}", mandatory=True, body="there?")
