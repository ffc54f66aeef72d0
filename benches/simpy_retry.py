"""The retry workload of retry.yaml in SimPy, timed beside `hopscope run` and the wasm engine."""

import json
import os
import random
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from typing import Any

import simpy

MESSAGES = 200_000
CONSUMERS = 4
PREFETCH = 10
WORK_MS = 2
FAILURE_RATE = 0.1
RETRY_DELAY_MS = 5000
RETRIES = 3
ROUNDS = 5
HERE = Path(__file__).parent

Process = Generator[simpy.Event, int, None]
# CPU seconds, retries and dead letters.
Outcome = tuple[float, int, int]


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


def with_simpy() -> Outcome:
    started = time.process_time()
    model = Model()
    model.env.run()
    return time.process_time() - started, model.counts["retries"], model.counts["dead"]


def outcome(seconds: float, report: Any) -> Outcome:
    dead = report["queues"]["dead"]["ready"]
    return seconds, report["consumers"]["worker"]["failed"] - dead, dead


def output(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def natively() -> Outcome:
    """For the whole command: starting and reading the file count too."""
    program = Path(os.environ.get("CARGO_TARGET_DIR", "target")) / "release/hopscope"
    started = children_cpu()
    report = output(program, "run", HERE / "retry.yaml", "--json")
    return outcome(children_cpu() - started, report)


def in_wasm() -> Outcome:
    return outcome(**output("node", HERE / "engine_retry.js"))


def main() -> None:
    runners = {"SimPy": with_simpy, "Hopscope, native": natively, "Hopscope, the engine in Node": in_wasm}
    rounds = [[run() for run in runners.values()] for _ in range(ROUNDS)]
    best = [min(results) for results in zip(*rounds, strict=True)]
    for name, (seconds, retries, dead) in zip(runners, best, strict=True):
        rate, ratio = MESSAGES / seconds, best[0][0] / seconds
        print(f"{name}: {rate:,.0f} messages a CPU second, {ratio:.1f} times SimPy ({retries} retries, {dead} dead)")


if __name__ == "__main__":
    main()
