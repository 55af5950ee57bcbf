"""Runs a sample of the cases under compute-sanitizer.

Each run is a process of its own, since a sanitizer's verdict is on a whole process.
"""

import asyncio
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

from cases import Case
from journal import Journal
from outcome import FAILED, PASSED, SKIPPED, Fields, Outcome
from supervisor import Worker

PHASE, PROGRAM = "sanitizer", "compute-sanitizer"
MOST_AT_ONCE = 6
#: A sanitizer may reach its program through a local port. Those that run at once keep apart.
FIRST_PORT, PORTS = 49152, 64
#: The launcher learns from a failed call that a cubin does not suit the GPU. The padding keeps
#: a stray access out of the next allocation.
TOOL_FLAGS = {"memcheck": ["--report-api-errors", "no", "--padding", "4096"]}
#: As in `ERROR SUMMARY: 0 errors` and `RACECHECK SUMMARY: 0 hazards displayed`.
SUMMARY = re.compile(r"^=+ \w+ SUMMARY: (\d+).*", re.M)


def choose_sample(cases: list[Case], failed: list[str], size: int) -> list[Case]:
    """Up to half are cases that failed. The others are each the hardest of a test."""
    cases = [case for case in cases if case.tools]
    sample = [case for case in cases if case.name in failed][: size // 2]
    hardest: dict[str, Case] = {}
    for case in sorted(cases, key=lambda case: (len(case.tools), case.misalign > 0)):
        if case not in sample:
            hardest[case.name.rpartition(":")[0]] = case
    others = [hardest[test] for test in sorted(hardest)]
    count = min(size - len(sample), len(others))
    return sample + [others[number * len(others) // count] for number in range(count)]


def find_program() -> str | None:
    toolkit = os.environ.get("CUDA_HOME") or "/usr/local/cuda"
    return shutil.which(PROGRAM) or shutil.which(PROGRAM, path=f"{toolkit}/bin")


async def sanitize(worker: Worker, job: Fields | None, seconds: float) -> tuple[Outcome, str]:
    """With the process's output. A run passes only where the sanitizer says that it is clean."""
    try:
        outcome = await worker.start([job] if job else [])
        if job and outcome.status == PASSED:
            outcome = await worker.receive(seconds)
        if outcome.cause not in ("hang", "budget") and worker.is_running:
            end = await worker.receive(seconds, ends=True)
            outcome = end if outcome.status == PASSED and end.status != PASSED else outcome
    finally:
        await worker.stop()
    output = worker.take_output()
    summary = SUMMARY.search(output)
    remark = re.search(rf"^=+ (?!{PROGRAM})(\S.*)", output, re.M | re.I)
    has_findings = summary and int(summary[1]) > 0
    lacks_verdict = not summary and (outcome.status == PASSED or outcome.cause == "crash")
    if has_findings or lacks_verdict:
        outcome = Outcome(FAILED, PHASE, remark[1] if remark else "it gave no summary")
    return outcome, output


async def run_sanitizer(
    bundle: Path, sample: list[Case], journal: Journal, deadline: float, seconds: float
) -> None:
    jobs = [{"name": c.name, "tool": tool, "flags": c.flags} for c in sample for tool in c.tools]
    program = find_program()

    def make_worker(tool: str, lane: int) -> Worker:
        flags = ["--tool", tool, "--error-exitcode", "9", *TOOL_FLAGS.get(tool, [])]
        flags += ["--port", str(FIRST_PORT + lane * PORTS)]
        return Worker(bundle, "tests", deadline, [program or PROGRAM, *flags])

    # Some virtual machines have the program, but a device that it refuses.
    probe, output = Outcome(SKIPPED, "missing", f"there is no {PROGRAM}"), ""
    if program and jobs:
        probe, output = await sanitize(make_worker("memcheck", 0), None, seconds)
    if probe.status == FAILED:
        message = f"{PROGRAM} fails here with no kernel at all: {probe.message}"
        probe = replace(probe, status=SKIPPED, cause="missing", message=message)
    if probe.status != PASSED:
        for job in jobs:
            journal.add(PHASE, job, probe, output)
            output = ""
        return

    waiting = iter(jobs)

    async def work(lane: int) -> None:
        for job in waiting:
            journal.add(PHASE, job, *await sanitize(make_worker(job["tool"], lane), job, seconds))

    await asyncio.gather(*map(work, range(min(MOST_AT_ONCE, len(os.sched_getaffinity(0))))))
