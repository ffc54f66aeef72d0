"""Random client behaviour, steered by what the broker has answered so far."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cases import Step

T = TypeVar("T")
Steps = Iterator[Step]
Table = dict[str, Any]

PUBLISHER, GETTER, SECOND_PUBLISHER = 1, 2, 99
# Waits are multiples of a few ticks and TTLs one tick more, so a tick is the case's margin.
TICK_MS = 3000
KEYS = {
    "direct": ["red", "green", "blue"],
    "fanout": ["", "red"],
    "topic": ["a", "a.b", "a.b.c", "b.c", "c", "", "a.", "a..c", "b.b.b"],
    "headers": [""],
}
PATTERNS = ["#", "*", "a.*", "a.#", "#.c", "*.b.*", "a.b", "#.b.#", "*.*", "#.#", "*.#.*", ""]


class Dice(random.Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *choices: T) -> T:
        return self.choice(choices)

    def some(self, **fields: tuple[float, object]) -> Table:
        """Each field with its probability."""
        return {name: value for name, (chance, value) in fields.items() if self.odds(chance)}

    def flags(self, **chances: float) -> Table:
        return {name: True for name, chance in chances.items() if self.odds(chance)}

    def headers(self) -> Table:
        return self.some(a=(0.6, self.randint(1, 2)), b=(0.6, self.randint(1, 2)))

    def limits(self, ttls: Sequence[int]) -> Table:
        """A policy's definition, which may be empty."""
        options = {
            "max-length": (0.5, self.randint(0, 4)),
            "max-length-bytes": (0.2, self.randint(4, 16)),
            "overflow": (0.3, self.pick("drop-head", "reject-publish", "reject-publish-dlx")),
            "delivery-limit": (0.2, self.randint(0, 3)),
            "message-ttl": (0.3 * bool(ttls), self.choice(ttls or [0])),
        }
        return self.some(**options)

    def binding(self, exchange_type: str) -> Table:
        if exchange_type == "headers":
            match = self.pick("all", "any", "all-with-x", "any-with-x")
            return {"routing_key": "", "arguments": {"x-match": match} | self.headers()}
        keys = PATTERNS if exchange_type == "topic" else KEYS[exchange_type]
        return {"routing_key": self.choice(keys)}


@dataclass
class Traffic:
    """Makes steps that are valid now. Every consumer's channel has its own connection."""

    dice: Dice
    exchange_type: str = "direct"
    # Every queue, with its arguments, and those among them that clients work on.
    queues: dict[str, Table] = field(default_factory=dict)
    targets: list[str] = field(default_factory=list)
    expirations: Sequence[int] = ()
    # Targets that no TTL may reach: with their retry queue's, two in a row would end on a wait.
    timeless: set[str] = field(default_factory=set)
    wait_ms: int = 2 * TICK_MS
    # Whether channels carry several consumers, global prefetch and the like.
    unusual: bool = False
    _held: dict[int, list[int]] = field(default_factory=dict)
    _consumers: dict[str, int] = field(default_factory=dict)
    _queue_of: dict[int, str] = field(default_factory=dict)
    _serial: int = 0

    def do(self, op: str, ch: int | None = None, **fields: Any) -> Steps:
        step: Step = {"op": op}
        if ch is not None:
            step |= {"ch": ch} if ch in (PUBLISHER, GETTER) else {"conn": ch, "ch": ch}
        step |= {name: value for name, value in fields.items() if value != {}}
        yield step
        if op == "channel.close" or op.startswith("connection."):
            self._forget(ch or fields["conn"])
        for event in step["saw"]:
            if event["ev"] in ("basic.deliver", "basic.get-ok"):
                automatic = event.get("consumer_tag", "").startswith("auto") or (
                    event["ev"] == "basic.get-ok" and "no_ack" in step
                )
                if not automatic:
                    self._held.setdefault(event["ch"], []).append(event["delivery_tag"])
            elif event["ev"].endswith(".close"):
                self._forget(event.get("ch") or event["conn"])

    def _forget(self, ch: int) -> None:
        self._held.pop(ch, None)
        self._consumers = {tag: on for tag, on in self._consumers.items() if on != ch}

    def kind(self, queue: str) -> str:
        return str(self.queues[queue].get("x-queue-type", "classic"))

    def declare(self, queue: str, arguments: Table) -> Steps:
        self.queues[queue] = arguments
        yield from self.do("queue.declare", 1, queue=queue, durable=True, arguments=arguments)

    def run(self, count: int, weights: dict[Callable[[], Steps], float]) -> Steps:
        for move in self.dice.choices(list(weights), list(weights.values()), k=count):
            yield from move()

    def publish(self) -> Steps:
        dice = self.dice
        self._serial += 1
        properties = dice.some(priority=(0.55, dice.randint(0, 9)), delivery_mode=(0.4, 2))
        reach = self.targets
        if dice.odds(0.5):
            reach = [dice.choice(self.targets)]
            address = {"exchange": "", "routing_key": reach[0]}
        else:
            address = {"exchange": "x", "routing_key": dice.choice(KEYS[self.exchange_type])}
            if self.exchange_type == "headers" and (headers := dice.headers()):
                properties["headers"] = headers
        if self.expirations and self.timeless.isdisjoint(reach) and dice.odds(0.3):
            properties["expiration"] = str(dice.choice(self.expirations))
        yield from self.do(
            "basic.publish",
            SECOND_PUBLISHER if self.unusual and dice.odds(0.2) else PUBLISHER,
            **address,
            **dice.flags(mandatory=0.25),
            properties=properties,
            body=f"m{self._serial}" + dice.pick("", "", ".", "...."),
        )

    def consume(self) -> Steps:
        dice = self.dice
        if self.unusual and self._queue_of and dice.odds(0.3):
            ch = dice.choice(list(self._queue_of))
        else:
            ch = 3 + len(self._queue_of)
            self._queue_of[ch] = dice.choice(self.targets)
        queue = self._queue_of[ch]
        stream = self.kind(queue) == "stream"
        if stream or dice.odds(0.75):
            shared = self.unusual and self.kind(queue) == "classic"
            scope = dice.flags(**{"global": 0.3 * shared})
            yield from self.do("basic.qos", ch, prefetch_count=dice.randint(1, 3), **scope)
        flags = dice.flags(no_ack=0.12 * (not stream), exclusive=0.06 * self.unusual)
        arguments = dice.some(**{"x-priority": (0.25, dice.pick(-1, 0, 5, 5, 9))})
        if stream:
            offset = dice.pick("first", "first", "next", dice.randint(0, 12))
            arguments |= dice.some(**{"x-stream-offset": (0.85, offset)})
        self._serial += 1
        tag = f"{'auto' if 'no_ack' in flags else 'c'}{self._serial}"
        self._consumers[tag] = ch
        yield from self.do("basic.consume", ch, queue=queue, consumer_tag=tag, **flags, arguments=arguments)

    def settle(self) -> Steps:
        dice = self.dice
        holders = [ch for ch, tags in self._held.items() if tags]
        if not holders:
            yield from self.publish()
            return
        ch = dice.choice(holders)
        tag = dice.choice(self._held[ch])
        op = dice.pick("basic.ack", "basic.nack", "basic.nack", "basic.nack", "basic.reject")
        flags = dice.flags(multiple=0.3 * (op != "basic.reject"), requeue=0.55 * (op != "basic.ack"))
        lowest = 0 if "multiple" in flags else tag
        self._held[ch] = [held for held in self._held[ch] if not lowest <= held <= tag]
        yield from self.do(op, ch, delivery_tag=tag, **flags)

    def get(self) -> Steps:
        if readable := [queue for queue in self.targets if self.kind(queue) != "stream"]:
            queue = self.dice.choice(readable)
            yield from self.do("basic.get", GETTER, queue=queue, **self.dice.flags(no_ack=0.2))

    def cancel(self) -> Steps:
        if self._consumers:
            tag = self.dice.choice(list(self._consumers))
            yield from self.do("basic.cancel", self._consumers.pop(tag), consumer_tag=tag)

    def change_prefetch(self) -> Steps:
        if self._consumers:
            ch = self.dice.choice(list(self._consumers.values()))
            scope = self.dice.flags(**{"global": 0.7 * (self.kind(self._queue_of[ch]) == "classic")})
            yield from self.do("basic.qos", ch, prefetch_count=self.dice.randint(0, 4), **scope)

    def close(self, ch: int | None = None) -> Steps:
        ch = ch or self.dice.choice([GETTER, *self._queue_of])
        op = self.dice.pick("channel.close", "connection.close", "connection.drop")
        if ch == GETTER or op == "channel.close":
            yield from self.do("channel.close", ch)
        else:
            yield from self.do(op, conn=ch)

    def count(self) -> Steps:
        # A stream's count comes from statistics, which lag.
        if countable := [queue for queue in self.queues if self.kind(queue) != "stream"]:
            yield from self.do("queue.declare", 1, queue=self.dice.choice(countable), passive=True)

    def purge(self) -> Steps:
        yield from self.do("queue.purge", GETTER, queue=self.dice.choice(self.targets))

    def recreate(self) -> Steps:
        queue = self.dice.choice(self.targets)
        yield from self.do("queue.delete", 1, queue=queue)
        yield from self.declare(queue, self.queues[queue])

    def policy(self) -> Steps:
        dice = self.dice
        queue = dice.choice(self.targets)
        definition: Table = {"max-length": dice.randint(1, 4)}
        if self.unusual or dice.odds(0.3):
            definition = dice.limits(() if queue in self.timeless else self.expirations) or definition
        yield from self.do("policy.set", name="p", pattern=f"^{queue}$", apply_to="queues", definition=definition)
        if dice.odds(0.3):
            yield from self.run(3, {self.publish: 2, self.settle: 1})
            yield from self.do("policy.clear", name="p")

    def wait(self) -> Steps:
        yield from self.do("wait", ms=self.wait_ms)

    def restart(self) -> Steps:
        # A stopping broker closes connections in any order, and each hands messages to the next.
        for ch in list(self._queue_of)[1:] + [GETTER] * bool(self._queue_of):
            yield from self.close(ch)
        yield from self.do("broker.restart")
        self._held.clear()
        self._consumers.clear()

    def drain(self) -> Steps:
        """Closes every reader, then shows what is left in each queue."""
        for ch in [GETTER, *self._queue_of]:
            yield from self.close(ch)
        queues = self.dice.sample(list(self.queues), len(self.queues))
        pause = self.dice.choice(queues) if any(self.expirations) else None
        for ch, queue in enumerate(queues, 50):
            if queue == pause:
                yield from self.wait()
            if self.kind(queue) != "stream":
                yield from self.do("basic.consume", ch, queue=queue, consumer_tag="auto", no_ack=True)
