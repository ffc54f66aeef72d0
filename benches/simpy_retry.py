"""The retry workload of retry.yaml in SimPy, timed beside `hopscope run`.

Usage: python benches/simpy_retry.py [path to the hopscope binary]
"""

import json
import random
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Generator
from pathlib import Path

import simpy

MESSAGES = 200_000
CONSUMERS = 4
PREFETCH = 10
WORK_MS = 2
FAILURE_RATE = 0.1
RETRY_DELAY_MS = 5000
RETRIES = 3
ROUNDS = 3

Process = Generator[simpy.Event, int, None]


class Model:
    """A message is the number of retries that it has had."""

    def __init__(self) -> None:
        self.env = simpy.Environment()
        self.dice = random.Random(1)
        self.work = simpy.Store(self.env)
        self.counts: Counter[str] = Counter()
        self.env.process(self.produce())
        for _ in range(CONSUMERS):
            buffer = simpy.Store(self.env, capacity=PREFETCH)
            self.env.process(self.deliver(buffer))
            self.env.process(self.consume(buffer))

    def produce(self) -> Process:
        for _ in range(MESSAGES):
            self.work.put(0)
            yield self.env.timeout(1)

    def deliver(self, buffer: simpy.Store) -> Process:
        while True:
            yield buffer.put((yield self.work.get()))

    def consume(self, buffer: simpy.Store) -> Process:
        while True:
            retries = yield buffer.get()
            yield self.env.timeout(WORK_MS)
            if self.dice.random() >= FAILURE_RATE:
                self.counts["processed"] += 1
            elif retries < RETRIES:
                self.counts["retries"] += 1
                self.env.process(self.wait(retries + 1))
            else:
                self.counts["dead"] += 1

    def wait(self, retries: int) -> Process:
        yield self.env.timeout(RETRY_DELAY_MS)
        self.work.put(retries)


def with_simpy() -> tuple[float, int, int]:
    """CPU seconds, retries and dead letters."""
    started = time.process_time()
    model = Model()
    model.env.run()
    return time.process_time() - started, model.counts["retries"], model.counts["dead"]


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def with_hopscope(binary: str) -> tuple[float, int, int]:
    """The same, for the whole command: starting and reading the file count too."""
    started = children_cpu()
    command = [binary, "run", str(Path(__file__).with_name("retry.yaml")), "--json"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    dead = report["queues"]["dead"]["ready"]
    return children_cpu() - started, report["consumers"]["worker"]["failed"] - dead, dead


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "target/release/hopscope"
    rounds = [(with_simpy(), with_hopscope(binary)) for _ in range(ROUNDS)]
    peer, ours = (min(results) for results in zip(*rounds, strict=True))
    for name, (seconds, retries, dead) in (("SimPy", peer), ("Hopscope", ours)):
        rate = MESSAGES / seconds
        print(f"{name}: {rate:,.0f} messages per CPU second ({retries} retries, {dead} dead letters)")
    print(f"Hopscope is {peer[0] / ours[0]:.1f} times as fast natively")


if __name__ == "__main__":
    main()
