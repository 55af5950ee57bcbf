"""Drives one `selvage trials` process, which a candidate may hang or crash."""

import contextlib
import json
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from selvage.programs import find_program, get_environment

#: A value for each knob that differs from the rule's choice.
Settings = dict[str, str]


class TuneError(Exception):
    """Ends the command with this message, which is complete, and this status."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message, status)
        self.message, self.status = message, status


def refuse(reason: str) -> TuneError:
    return TuneError(f"selvage: error: {reason}")


@dataclass(frozen=True)
class Knob:
    name: str
    values: list[str]
    #: The position of the rule's own choice.
    chosen: int
    ordered: bool


@dataclass(frozen=True)
class Problem:
    """What there is to tune, and how the rules do."""

    knobs: list[Knob]
    shapes: list[str]
    schedule: str
    place: str
    #: Whether results are checked against the reference, or else against the rules'.
    reference: bool
    seconds: float = field(compare=False)
    warnings: str = field(compare=False)
    #: To compile, check and time the rules' code.
    start_seconds: float = field(compare=False)


@dataclass(frozen=True)
class Answer:
    #: "timed", or why not: "refused", "wrong", "crashed", "hung" or "lost".
    outcome: str
    message: str = ""
    schedule: str = ""
    #: For each round, of the candidate and of the rules' code.
    seconds: list[float] = field(default_factory=list)
    rule: list[float] = field(default_factory=list)

    @property
    def ratios(self) -> list[float]:
        return [own / rule for own, rule in zip(self.seconds, self.rule, strict=True)]

    @property
    def spoils_worker(self) -> bool:
        """A wrong kernel may have written anywhere."""
        return self.outcome not in ("timed", "refused")


class Runner(Protocol):
    """A place where one trial runs at a time."""

    name: str

    def start(self) -> Problem:
        """Comes first, and again after an answer that spoils the worker."""

    def ask(self, settings: Settings, rounds: int, timeout: float) -> Answer: ...

    def stop(self) -> None:
        """May be called from another thread, and makes the other two return."""


class Worker:
    """The runner of this machine."""

    name = ""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._command = [str(find_program("selvage")), "trials", *arguments]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> Problem:
        self.stop()
        began = time.monotonic()
        self._messages = tempfile.TemporaryFile()  # noqa: SIM115 (it outlives this call)
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._messages,
            bufsize=0,
            env=get_environment(),
            # A session of its own would also escape `nice`, where Linux groups by session.
            process_group=0,
        )
        line = self._read_line(deadline=None)
        if not line:
            status = self._process.wait()
            if status < 0:
                raise refuse(f"the rules' own code stopped: {signal.strsignal(-status)}")
            raise TuneError(self._read_messages(), status or 1)
        fields = json.loads(line)
        fields["knobs"] = [Knob(**knob) for knob in fields["knobs"]]
        return Problem(
            **fields, warnings=self._read_messages(), start_seconds=time.monotonic() - began
        )

    def ask(self, settings: Mapping[str, str], rounds: int, timeout: float) -> Answer:
        assert self._process and self._process.stdin
        request = json.dumps({"settings": settings, "rounds": rounds}) + "\n"
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(request.encode())
        try:
            line = self._read_line(time.monotonic() + timeout)
        except TimeoutError:
            self.stop()
            return Answer("hung", f"no answer in {timeout:.0f} s")
        if line:
            return Answer(**json.loads(line))
        status = self._process.wait()
        reason = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return Answer("crashed", str(reason))

    def stop(self) -> None:
        if self._process and self._process.poll() is None:
            # Its group holds any ptxas that it started.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _read_line(self, deadline: float | None) -> bytes:
        """Empty if the process ends first."""
        assert self._process and self._process.stdout
        poller = select.poll()
        poller.register(self._process.stdout, select.POLLIN)
        line = b""
        while not line.endswith(b"\n"):
            left = None if deadline is None else max(deadline - time.monotonic(), 0) * 1000
            if not poller.poll(left):
                raise TimeoutError
            if not (more := self._process.stdout.read(1 << 20)):
                return b""
            line += more
        return line

    def _read_messages(self) -> str:
        text = os.pread(self._messages.fileno(), 1 << 16, 0)
        return text.decode(errors="replace").rstrip()
