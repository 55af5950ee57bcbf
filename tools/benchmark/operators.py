"""Runs PyTorch's own operator samples through the back end, and lists the failures by cause."""

import contextlib
import copy
import json
import logging
import multiprocessing
import os
import re
import signal
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import torch
from torch.testing._internal import common_methods_invocations as database

from selvage.pytorch import FallbackWarning

COMPILED, LEFT, UNTRACED = "compiled", "left to PyTorch", "not traced by PyTorch"
WRONG, CRASH, SLOW = "wrong", "crash", "slow"
#: Processor time for one compile, and the time after which it is killed.
MOST_SECONDS, FATAL_SECONDS = 20, 45
TOLERANCE = 1e-4
Outcome = tuple[str, list[str]]


def choose_samples(op: Any, count: int) -> list[Any]:
    """Spread evenly, and ending at the last, since the simplest come first."""
    torch.manual_seed(0)
    samples = [(s.input, s.args, s.kwargs) for s in op.sample_inputs("cpu", torch.float32)]
    count = min(count, len(samples))
    return [samples[(i + 1) * len(samples) // count - 1] for i in range(count)]


def summarize(error: Exception) -> str:
    lines = [line for line in str(error).splitlines() if line and "raised:" not in line]
    return " ".join(
        lines[:1] + [line for line in lines if line.startswith(("Greatest a", "The f"))]
    )


def check(op: Any, samples: list[Any], is_dynamic: bool) -> Outcome:
    """The samples share one graph, which spares each a library of its own."""
    function = op.op

    def run(samples: list[Any]) -> list[Any]:
        return [function(first, *rest, **options) for first, rest, options in samples]

    warnings.simplefilter("ignore")
    state = torch.get_rng_state()
    try:
        expected = run(copy.deepcopy(samples))
    except (AssertionError, RuntimeError):
        # It needs a GPU, or its samples cannot be copied.
        return UNTRACED, []
    has_values = "empty" not in op.name and torch.equal(state, torch.get_rng_state())

    def compare(backend: str) -> str | None:
        compiled = torch.compile(run, backend=backend, fullgraph=True, dynamic=is_dynamic)
        pair = [compiled(copy.deepcopy(samples)), expected]
        if not has_values:
            pair = torch.utils._pytree.tree_map_only(torch.Tensor, torch.zeros_like, pair)
        try:
            torch.testing.assert_close(*pair, rtol=TOLERANCE, atol=TOLERANCE, equal_nan=True)
        except AssertionError as error:
            return summarize(error)
        return None

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            status, fault = WRONG, compare("selvage")
        except Exception as error:
            status, fault = CRASH, summarize(error)
        if fault is not None:
            torch.compiler.reset()
            try:
                return (UNTRACED, []) if compare("aot_eager") else (status, [fault])
            except Exception:
                return UNTRACED, []
    fallbacks = [each.message for each in caught if isinstance(each.message, FallbackWarning)]
    causes = [f"{name}: {why}" for each in fallbacks for name, why in each.reasons.items()]
    return (LEFT, causes) if causes else (COMPILED, [])


def check_in_child(op: Any, count: int, chosen: slice, form: str, pipe: Connection) -> None:
    os.setpgid(0, 0)
    warnings.simplefilter("ignore")
    pipe.send(check(op, choose_samples(op, count)[chosen], form == "dynamic"))


def get_children_seconds() -> float:
    return os.times().children_user + os.times().children_system


def time_check(op: Any, count: int, chosen: slice, form: str) -> tuple[float, str, list[str]]:
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=check_in_child, args=(op, count, chosen, form, writer))
    start = get_children_seconds()
    child.start()
    writer.close()
    status, causes = CRASH, []
    if not reader.poll(FATAL_SECONDS):
        assert child.pid
        os.killpg(child.pid, signal.SIGKILL)
        child.join()
        return FATAL_SECONDS, SLOW, [f"over {FATAL_SECONDS} s"]
    with contextlib.suppress(EOFError):
        status, causes = reader.recv()
    child.join()
    if code := child.exitcode:
        causes = [str(signal.strsignal(-code)) if code < 0 else f"status {code}"]
    seconds = round(get_children_seconds() - start, 1)
    if seconds > MOST_SECONDS and status in (COMPILED, LEFT):
        status, causes = SLOW, [f"over {MOST_SECONDS} s"]
    return seconds, status, causes


def measure(op: Any, count: int, form: str) -> dict[str, Any]:
    """Samples that are slow together are compiled again one by one, and the worst counts."""
    seconds, status, causes = time_check(op, count, slice(None), form)
    if status == SLOW and count > 1:
        apart = [time_check(op, count, slice(n, n + 1), form) for n in range(count)]
        seconds = max(each[0] for each in apart)
        order = [COMPILED, UNTRACED, LEFT, SLOW, CRASH, WRONG]
        _, status, causes = max(apart, key=lambda each: order.index(each[1]))
    fields = {"op": op.full_name, "form": form, "samples": count}
    return fields | {"status": status, "causes": causes, "seconds": seconds}


def report(form: str, records: list[dict[str, Any]], total: int) -> None:
    counts = Counter(record["status"] for record in records)
    print(f"\n{form}: {len(records)} of {total} ops:", *(f"{n} {s}," for s, n in counts.items()))
    # An op that only Selvage refuses is one that torch-mlir lowers.
    missed = sum(
        record["status"] == LEFT and all(": Selvage" in cause for cause in record["causes"])
        for record in records
    )
    lowered = len(records) - counts[UNTRACED] - counts[LEFT] + missed
    print(f"  {counts[COMPILED]} compiled, of the {lowered} that torch-mlir lowers")
    by_cause = defaultdict(set)
    for record in records:
        for cause in record["causes"] or [""] * (record["status"] != COMPILED):
            general = re.sub(r"^[\w.]+: (?=.)|'torch\.[\w.]+'|\d+", "", cause)
            by_cause[record["status"], general].add(record["op"])
    for (status, cause), ops in sorted(by_cause.items(), key=lambda item: -len(item[1])):
        print(f"  {len(ops)} {status}: {cause}\n      {' '.join(sorted(ops))}")


def run(
    names: Sequence[str], forms: Sequence[str], count: int, journal: Path, minutes: float
) -> bool:
    """Named ops are run again. Any other that the journal has is not."""
    # A forked child could not use its parent's threads.
    torch.set_num_threads(1)
    logging.getLogger("selvage").setLevel(logging.ERROR)
    # Dynamo cannot trace the seeding that some entries wrap their op in.
    database.wrapper_set_seed = lambda op, *operands, **options: op(*operands, **options)
    ops = {op.full_name: op for op in database.op_db if op.supports_dtype(torch.float32, "cpu")}
    if unknown := [name for name in names if name not in ops]:
        raise ValueError(f"op_db has no {', '.join(unknown)} for f32 on the CPU")
    journal.parent.mkdir(parents=True, exist_ok=True)
    journal.touch()
    # A line that a kill has cut short is left out.
    lines = [line for line in journal.read_text().splitlines() if line.endswith("}")]
    records = {(each["op"], each["form"]): each for each in map(json.loads, lines)}
    # Each child then finds the back end loaded.
    torch.compile(torch.sin, backend="selvage")(torch.ones(2))
    deadline = time.monotonic() + 60 * minutes
    for name, form in ((name, form) for name in names or ops for form in forms):
        is_done = not names and records.get((name, form), {}).get("samples", 0) >= count
        if is_done or time.monotonic() > deadline:
            continue
        record = records[name, form] = measure(ops[name], count, form)
        with journal.open("a") as file:
            file.write("\n" + json.dumps(record))
        print(name, form, record["status"], f"{record['seconds']} s", *record["causes"], flush=True)
    for form in forms:
        report(form, [each for each in records.values() if each["form"] == form], len(ops))
    return not any(
        each["status"] in (WRONG, CRASH, SLOW) for each in records.values() if each["form"] in forms
    )
