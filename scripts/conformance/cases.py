"""Cases as data: reading, writing and comparing them (see tests/recordings/README.md)."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Case = dict[str, Any]
Step = dict[str, Any]
Event = dict[str, Any]

# What a channel hears after the reply to its request, in the order in which `saw` lists it.
AFTER_REPLY = (
    ("basic.return",),
    ("basic.ack", "basic.nack"),
    ("basic.deliver",),
    ("basic.cancel",),
    ("channel.close",),
)
PLACES = {name: place for place, names in enumerate(AFTER_REPLY, 1) for name in names}


def sort_key(event: Event) -> tuple[int, int, int, int, str]:
    if "conn" in event:
        return (1, event["conn"], 0, 0, "")
    place = PLACES.get(event["ev"], 0)
    return (0, event["ch"], place, event.get("delivery_tag", 0), event.get("consumer_tag", ""))


def line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def read(path: Path) -> list[Case]:
    """The cases of a `.jsonl` file, one a line, or the one case of any other file."""
    text = path.read_text(encoding="utf-8")
    documents = text.split("\n") if path.suffix == ".jsonl" else [text]
    return [json.loads(document) for document in documents if document.strip()]


def action(step: Step) -> Step:
    return {field: value for field, value in step.items() if field != "saw"}


def with_steps(case: Case, steps: Iterable[Step]) -> Case:
    return case | {"steps": list(steps)}


def has(case: Case, op: str) -> bool:
    return any(step["op"] == op for step in case["steps"])


def first_difference(one: Case, other: Case) -> int | None:
    """The index of the first step at which two plays of one case saw different things."""

    def text(step: Step) -> str:  # As text, because in Python `True == 1`.
        return json.dumps(sorted(step["saw"], key=sort_key), sort_keys=True)

    pairs = enumerate(zip(one["steps"], other["steps"], strict=True))
    return next((index for index, (a, b) in pairs if text(a) != text(b)), None)
