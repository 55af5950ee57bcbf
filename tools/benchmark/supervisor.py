"""Hands jobs to a worker process, and outlives its crashes and hangs."""

import asyncio
import contextlib
import json
import os
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from outcome import FAILED, PASSED, SKIPPED, Fields, Outcome
from worker import MARK

#: PyTorch can take this long to load from a cold disk.
START_SECONDS = 90
#: A process that is stuck in the driver may not die, and is then left behind.
KILL_SECONDS = 2
#: Of a long output, this much is kept from each end.
KEPT_CHARACTERS = 3000

OUT_OF_TIME = Outcome(SKIPPED, "budget", "the time for this phase is spent")


class Worker:
    """No wait goes past `deadline`, a time of the monotonic clock."""

    def __init__(
        self, bundle: Path, kind: str, deadline: float, wrapper: Sequence[str] = ()
    ) -> None:
        self._command = [*wrapper, sys.executable, str(bundle / "worker.py"), str(bundle), kind]
        self._deadline = deadline
        self._process: asyncio.subprocess.Process | None = None
        self._unread = b""
        self._output = ""

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def take_output(self) -> str:
        """What it has printed since the last time."""
        output, self._output = self._output.strip(), ""
        return output

    async def start(self, jobs: list[Fields] | None = None) -> Outcome:
        """Given its jobs at once, it needs no input, and ends after them."""
        if time.monotonic() >= self._deadline:
            return OUT_OF_TIME
        self._unread = b""
        try:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                *([] if jobs is None else [json.dumps(jobs)]),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                process_group=0,
            )
        except OSError as error:
            return Outcome(FAILED, "error", str(error))
        return await self.receive(START_SECONDS)

    async def run(self, job: Fields, seconds: float) -> Outcome:
        if time.monotonic() >= self._deadline:
            return OUT_OF_TIME
        assert self._process and self._process.stdin
        self._process.stdin.write(json.dumps(job).encode() + b"\n")
        return await self.receive(seconds)

    async def stop(self) -> None:
        """Kills it, and the compilers that it has started."""
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(process.communicate(), KILL_SECONDS)

    async def receive(self, seconds: float, ends: bool = False) -> Outcome:
        """Its next answer, or with `ends` how it exits."""
        left = self._deadline - time.monotonic()
        try:
            return await asyncio.wait_for(self._read_outcome(ends), min(seconds, left))
        except TimeoutError:
            if left < seconds:
                return Outcome(SKIPPED, "budget", "the time for this phase ended while it ran")
            return Outcome(FAILED, "hang", f"no answer in {seconds:g} s")

    async def _read_outcome(self, ends: bool) -> Outcome:
        process = self._process
        assert process and process.stdout
        while True:
            while b"\n" in self._unread:
                raw, _, self._unread = self._unread.partition(b"\n")
                line = raw.decode(errors="replace")
                if line.startswith(MARK):
                    return Outcome(**json.loads(line.removeprefix(MARK)))
                self._keep(line + "\n")
            try:
                chunk = await asyncio.wait_for(process.stdout.read(2**16), 0.5)
            except TimeoutError:
                # A child of a dead worker can hold the pipe open.
                if process.returncode is None:
                    continue
                break
            if not chunk:
                break
            self._unread += chunk
        self._keep(self._unread.decode(errors="replace"))
        status = await process.wait() if process.returncode is None else process.returncode
        if ends and status == 0:
            return Outcome(PASSED)
        how = signal.strsignal(-status) if status < 0 else f"status {status}"
        return Outcome(FAILED, "crash", f"the process ended with {how}")

    def _keep(self, text: str) -> None:
        self._output += text
        if len(self._output) > 2 * KEPT_CHARACTERS:
            self._output = f"{self._output[:KEPT_CHARACTERS]}…{self._output[-KEPT_CHARACTERS:]}"
