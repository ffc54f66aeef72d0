"""The kinds of random case. Each is a topology and a mix of moves."""

from collections.abc import Callable, Sequence

from recorder import Script
from topology import declarations, lifetimes, routing
from traffic import KEYS, SECOND_PUBLISHER, TICK_MS, Dice, Steps, Table, Traffic


def _settings(dice: Dice, kind: str, ttls: Sequence[int]) -> Table:
    """Random arguments for a queue of this kind: classic, priority, quorum or stream."""
    if kind == "stream":
        return {"x-queue-type": kind}
    arguments: Table = {"x-queue-type": kind} if kind == "quorum" else {}
    if kind == "priority":
        arguments["x-max-priority"] = dice.pick(1, 2, 5, 9)
    if kind == "quorum" and dice.odds(0.6):
        arguments["x-delivery-limit"] = dice.pick(-1, 0, 1, 1, 2, 3)
    if dice.odds(0.55):
        by_count = {"x-max-length": dice.randint(1, 5)}
        by_size = {"x-max-length-bytes": dice.randint(8, 20)}
        arguments |= dice.pick(by_count, by_count, by_size, by_count | by_size)
        overflow = dice.pick("drop-head", "reject-publish", "reject-publish", "reject-publish-dlx")
        arguments |= dice.some(**{"x-overflow": (0.7, overflow)})
    if ttls and dice.odds(0.3):
        arguments["x-message-ttl"] = dice.choice(ttls)
    return arguments | dice.flags(**{"x-single-active-consumer": 0.2})


def _dead_letter_to(queue: str) -> Table:
    return {"x-dead-letter-exchange": "", "x-dead-letter-routing-key": queue}


def _build(traffic: Traffic, kinds: Sequence[str], routes: Sequence[str]) -> Steps:
    """An exchange `x` in front of one work queue of each kind, with its dead-letter route."""
    dice = traffic.dice
    traffic.exchange_type = dice.choice(list(KEYS))
    alternate = dice.some(**{"alternate-exchange": (0.4, "amq.fanout")})
    if alternate:
        yield from traffic.declare("unrouted", {})
        yield from traffic.do("queue.bind", 1, queue="unrouted", exchange="amq.fanout", routing_key="")
    yield from traffic.do("exchange.declare", 1, exchange="x", type=traffic.exchange_type, arguments=alternate)
    for number, kind in enumerate(kinds, 1):
        queue = f"q{number}"
        route = "none" if kind == "stream" else dice.choice(routes)
        if route == "retry" and traffic.wait_ms == 2 * TICK_MS:  # Longer waits leave room for two TTLs.
            traffic.timeless.add(queue)
        arguments = _settings(dice, kind, () if queue in traffic.timeless else traffic.expirations)
        if route != "none":
            arguments |= _dead_letter_to(queue if route == "self" else f"{queue}.{route}")
        if route in ("retry", "chain"):
            onward = queue if route == "retry" else f"{queue}.dead"
            delay = {"x-message-ttl": dice.choice(traffic.expirations[:2])} | _dead_letter_to(onward)
            replicated = dice.some(**{"x-queue-type": (0.25, "quorum")})
            yield from traffic.declare(f"{queue}.{route}", replicated | delay)
        if route in ("dead", "chain"):
            limits = _settings(dice, dice.pick("classic", "priority", "quorum"), ())
            yield from traffic.declare(f"{queue}.dead", limits if dice.odds(0.25) else {})
        if kind == "quorum" and route == "dead" and not traffic.queues[f"{queue}.dead"]:
            arguments |= dice.some(**{"x-dead-letter-strategy": (0.15, "at-least-once")})
        traffic.targets.append(queue)
        yield from traffic.declare(queue, arguments)
        for _ in range(dice.randint(1, 2)):
            binding = dice.binding(traffic.exchange_type)
            yield from traffic.do("queue.bind", 1, queue=queue, exchange="x", **binding)
    if dice.odds(0.7):
        for ch in (1, SECOND_PUBLISHER) if traffic.unusual else (1,):
            yield from traffic.do("confirm.select", ch)


def _work(t: Traffic, count: int) -> Steps:
    usual = {t.publish: 34, t.settle: 22, t.consume: 8, t.get: 8, t.count: 5}
    rare = {t.close: 3, t.cancel: 2, t.purge: 1, t.policy: 1.5}
    unusual = {t.change_prefetch: 2, t.recreate: 0.4} if t.unusual else {}
    return t.run(count, usual | rare | unusual)


def _kinds(dice: Dice, most: int) -> list[str]:
    return dice.choices(["classic", "priority", "quorum"], [2, 1, 3], k=dice.randint(1, most))


def _with_waits(traffic: Traffic, kinds: Sequence[str], routes: Sequence[str]) -> Steps:
    yield from _build(traffic, kinds, routes)
    for _ in range(4):
        yield from _work(traffic, traffic.dice.randint(7, 12))
        yield from traffic.wait()
    yield from traffic.drain()


def mix(dice: Dice) -> Steps:
    """Ordinary traffic through a few classic and quorum queues, as time passes."""
    traffic = Traffic(dice, expirations=[TICK_MS, 3 * TICK_MS, 5 * TICK_MS])
    return _with_waits(traffic, _kinds(dice, 3), ["retry", "retry", "dead", "dead", "dead", "none"])


def chains(dice: Dice) -> Steps:
    """Messages that expire more than once, along dead-letter chains and cycles."""
    traffic = Traffic(dice, expirations=[TICK_MS, 5 * TICK_MS], wait_ms=4 * TICK_MS)
    return _with_waits(traffic, _kinds(dice, 1), ["retry", "chain", "self"])


def policies(dice: Dice) -> Steps:
    """Overlapping policies that come and go while queues hold messages."""
    t = Traffic(dice, expirations=[TICK_MS, 3 * TICK_MS])
    yield from _build(t, _kinds(dice, 3), ["none", "none", "dead"])
    yield from t.do("exchange.declare", 1, exchange="dlx", type="direct")
    for queue in t.targets:
        yield from t.declare(f"dead.{queue}.letters", {})
        yield from t.do("queue.bind", 1, queue=f"dead.{queue}.letters", exchange="dlx", routing_key=queue)
    standing: list[str] = []

    def change() -> Steps:
        priority = dice.randint(0, 2)
        name = f"p{priority}"  # RabbitMQ does not promise which of two equals wins.
        if name in standing:
            standing.remove(name)
            if dice.odds(0.4):
                yield from t.do("policy.clear", name=name)
                return
        standing.append(name)
        extras = {"dead-letter-exchange": (0.6, "dlx"), "queue-mode": (0.1, "lazy")}
        yield from t.do(
            "policy.set",
            name=name,
            pattern=dice.pick("^q1$", "^q[12]$", "^q.$", "[23]$"),
            apply_to=dice.pick("all", "queues", "queues", "classic_queues", "quorum_queues"),
            priority=priority,
            definition=dice.limits(t.expirations) | dice.some(**extras) or {"max-length": 2},
        )

    for _ in range(4):
        yield from t.run(10, {t.publish: 10, change: 4, t.settle: 4, t.get: 2, t.count: 2, t.consume: 1})
        yield from t.wait()
    yield from t.drain()


def _crowded(dice: Dice, kind: str) -> Steps:
    instant = kind in ("classic", "priority") and dice.odds(0.2)
    traffic = Traffic(dice, expirations=[0] if instant else [], unusual=dice.odds(0.6))
    yield from _build(traffic, [kind], ["dead", "dead", "dead", "none"])
    yield from _work(traffic, 60)
    yield from traffic.drain()


def classic(dice: Dice) -> Steps:
    """Many consumers on one classic queue."""
    return _crowded(dice, dice.pick("classic", "priority"))


def quorum(dice: Dice) -> Steps:
    """Many consumers on one quorum queue."""
    return _crowded(dice, "quorum")


def stream(dice: Dice) -> Steps:
    """Readers of one stream, from various offsets."""
    t = Traffic(dice)
    yield from _build(t, ["stream"], [])
    yield from t.run(35, {t.publish: 8, t.settle: 8, t.consume: 3, t.cancel: 1, t.close: 1})


def restart(dice: Dice) -> Steps:
    """Traffic before and after a restart."""
    traffic = Traffic(dice)
    yield from _build(traffic, _kinds(dice, 2), ["dead", "none"])
    yield from _work(traffic, 25)
    yield from traffic.restart()
    yield from _work(traffic, 12)
    yield from traffic.drain()


# Seeds take these in turn.
ROTA: list[Callable[[Dice], Steps]] = [
    *(mix, quorum, classic, mix, declarations, policies, mix, routing, chains, quorum),
    *(mix, classic, declarations, mix, stream, quorum, mix, lifetimes, policies, restart),
]
PROFILES = {profile.__name__: profile for profile in ROTA}


def script(seed: int, profile: str | None = None) -> Script:
    make = PROFILES[profile] if profile else ROTA[seed % len(ROTA)]
    head = {"name": f"generated/{make.__name__}-{seed}", "about": make.__doc__, "margin_ms": TICK_MS}
    return Script(head, lambda: make(Dice(seed)), restarts=make is restart)
