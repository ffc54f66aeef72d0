"""Finds where the model and the real broker disagree, and makes each such case short."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cases
from cases import Case
from node import Node
from recorder import Script, record

# A race can fall the same way twice.
CONFIRMATIONS = 3


@dataclass(frozen=True)
class Judge:
    node: Node
    model: Path
    jobs: int

    def replay(self, case: Case) -> Case:
        played = subprocess.run(
            [self.model, "replay", "-"], input=cases.line(case), stdout=subprocess.PIPE, encoding="utf-8", check=True
        )
        modelled: Case = json.loads(played.stdout)
        return modelled

    def up_to_difference(self, recorded: Case) -> Case | None:
        """The case as far as the first step that the model gets wrong, if there is one."""
        index = cases.first_difference(recorded, self.replay(recorded))
        return None if index is None else cases.with_steps(recorded, recorded["steps"][: index + 1])

    def is_steady(self, recorded: Case) -> bool:
        """Whether the real broker does the same again, so that no race explains it."""
        again = record(self.node, [Script.of(recorded)] * CONFIRMATIONS, self.jobs)
        return all(case and cases.first_difference(recorded, case) is None for case in again)

    def shrink(self, differing: Case) -> Case:
        """Leaves out ever shorter runs of steps, for as long as a steady difference remains."""
        run = len(differing["steps"]) // 2
        while run > 0:
            played = record(self.node, [Script.of(case) for case in _without_runs(differing, run)], self.jobs)
            shorter = filter(None, map(self.up_to_difference, filter(None, played)))
            best = next(filter(self.is_steady, sorted(shorter, key=length)), None)
            differing, run = (best, min(run, length(best) // 2)) if best else (differing, run // 2)
        return differing

    def describe(self, differing: Case) -> str:
        real, modelled = differing["steps"][-1], self.replay(differing)["steps"][-1]
        steps = "\n".join("  " + cases.line(cases.action(step)) for step in differing["steps"])
        outcomes = f"RabbitMQ: {cases.line(real['saw'])}\nmodel:    {cases.line(modelled['saw'])}"
        return f"{differing['name']}\n{steps}\n{outcomes}"


def length(case: Case) -> int:
    return len(case["steps"])


def _without_runs(case: Case, run: int) -> Iterator[Case]:
    steps = case["steps"]
    for start in range(0, len(steps) - 1, run):
        end = min(start + run, len(steps) - 1)
        yield cases.with_steps(case, steps[:start] + steps[end:])
