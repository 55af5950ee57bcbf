"""Checks and times this machine's GPU with the bundle that holds this file.

It exits with 0 if everything passed, 1 if anything failed, and otherwise 3: something was skipped.
"""

import argparse
import asyncio
import re
import signal
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path

from cases import Manifest
from gpu_table import COMPILE_MODES, Page, get_contenders
from journal import Journal
from outcome import FAILED, PASSED, SKIPPED, Fields, Outcome
from sanitizer import choose_sample, run_sanitizer
from suite import HERE, KERNELS
from supervisor import Worker

PHASES = ("tests", "sanitizer", "speed")
#: How many times `--patience` a job may take.
TEST_PATIENCE, SANITIZER_PATIENCE, SPEED_PATIENCE, COMPILER_PATIENCE = 1, 3, 3, 9


class Check:
    def __init__(self, options: argparse.Namespace, manifest: Manifest, journal: Journal) -> None:
        self._options, self._journal = options, journal
        self._end: float = time.monotonic() + options.seconds
        self._cases = [case for case in manifest.cases if options.match.search(case.name)]
        self._failed: list[str] = []
        self._machine = ""
        self._sizes = {
            name: tuple(sizes)
            for name, sizes in manifest.kernels.items()
            if options.match.search(name)
        }
        self.page = Page(self._sizes, manifest.target)

    def _get_deadline(self, seconds: float) -> float:
        return min(time.monotonic() + seconds, self._end)

    async def _run_jobs(
        self, phase: str, jobs: list[tuple[Fields, float]], deadline: float
    ) -> AsyncIterator[tuple[Fields, Outcome]]:
        """Each job has its patience. A CUDA error sticks to a process, so that is replaced."""
        worker = Worker(HERE, phase, deadline)
        start = Outcome(PASSED)
        try:
            for job, patience in jobs:
                if start.status == PASSED and not worker.is_running:
                    start = await worker.start()
                    self._machine = start.figures.get("machine", self._machine)
                    if start.status == PASSED:
                        self._journal.write({"worker": phase, "machine": self._machine})
                    elif start.status == FAILED:
                        self._journal.add(phase, {"name": "start"}, start, worker.take_output())
                        start = Outcome(SKIPPED, "missing", "the device does not start")
                outcome = start
                if start.status == PASSED:
                    outcome = await worker.run(job, patience * self._options.patience)
                self._journal.add(phase, job, outcome, worker.take_output())
                if outcome.status == FAILED and outcome.cause != "wrong":
                    await worker.stop()
                yield job, outcome
        finally:
            await worker.stop()

    async def _run_tests(self) -> None:
        jobs: list[tuple[Fields, float]] = [
            ({"name": case.name, "flags": case.flags}, TEST_PATIENCE) for case in self._cases
        ]
        deadline = self._get_deadline(self._options.test_seconds)
        async for job, outcome in self._run_jobs("tests", jobs, deadline):
            if outcome.status == FAILED and outcome.cause != "hang":
                self._failed.append(job["name"])

    async def _run_sanitizer(self) -> None:
        sample = choose_sample(self._cases, self._failed, self._options.sample)
        deadline = self._get_deadline(self._options.sanitizer_seconds)
        seconds = SANITIZER_PATIENCE * self._options.patience
        await run_sanitizer(HERE, sample, self._journal, deadline, seconds)

    async def _run_speed(self) -> None:
        pairs = [(name, each) for name in self._sizes for each in get_contenders(KERNELS[name])]
        # The peers that compile come last, so that they alone are lost if time runs out.
        turns = {contender: turn for turn, contender in enumerate(COMPILE_MODES, start=1)}
        pairs.sort(key=lambda pair: turns.get(pair[1], 0))
        jobs: list[tuple[Fields, float]] = [({"name": "copy"}, SPEED_PATIENCE)] if pairs else []
        for name, contender in pairs:
            patience = COMPILER_PATIENCE if contender in turns else SPEED_PATIENCE
            jobs.append(({"name": name, "contender": contender}, patience))
        async for job, outcome in self._run_jobs("speed", jobs, self._end):
            if outcome.status == PASSED:
                self.page.add(job, outcome.figures, self._machine)
                self.page.write(self._options.output)

    async def run(self) -> None:
        task = asyncio.current_task()
        assert task
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(each, task.cancel)
        steps = (self._run_tests, self._run_sanitizer, self._run_speed)
        for phase, step in zip(PHASES, steps, strict=True):
            if phase in (self._options.phase or PHASES):
                print(f"== {phase}", flush=True)
                try:
                    await step()
                except asyncio.CancelledError:
                    self._journal.add(phase, {"name": "all"}, Outcome(FAILED, "error", "stopped"))
                    return


def parse_pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--output", type=Path, default=Path("gpu-check"), help="the folder for the results")
    add("--phase", choices=PHASES, action="append", help="run only these")
    add("--match", type=parse_pattern, default="", help="run only names that hold this regex")
    add("--seconds", type=float, default=550, help="for the whole run")
    add("--test-seconds", type=float, default=120, help="of those, the most for the tests")
    add("--sanitizer-seconds", type=float, default=100, help="and for the sanitizer")
    add("--patience", type=float, default=10, help="the seconds after which a case has hung")
    add("--sample", type=int, default=40, help="how many cases run under the sanitizer")
    return parser


def main() -> int:
    parser = make_parser()
    options = parser.parse_args()
    try:
        manifest = Manifest.read(HERE)
        options.output.mkdir(parents=True, exist_ok=True)
        journal = Journal(options.output / "results.jsonl")
        journal.write({"start": time.strftime("%F %T"), "revision": manifest.revision})
    except OSError as error:
        parser.error(str(error))
    if not any(map(options.match.search, [*manifest.kernels, *(c.name for c in manifest.cases)])):
        parser.error("--match fits no case and no kernel")
    check = Check(options, manifest, journal)
    asyncio.run(check.run())
    if check.page.times:
        print(f"\n{check.page.tabulate()}")
    status = journal.finish()
    if check.page.times:
        check.page.draw(options.output)
    return status


if __name__ == "__main__":
    sys.exit(main())
