"""The process that touches the device: worker.py BUNDLE tests|speed [JOBS].

Without a list of jobs, it reads one from each line of its input. It answers when it is ready and
then for each job, in a line that starts with a mark, since compilers and sanitizers print here too.
"""

import faulthandler
import json
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Protocol

from outcome import FAILED, PASSED, SKIPPED, Fields, Missing, Outcome, WrongResult

MARK = "selvage-outcome: "


class Runner(Protocol):
    machine: str

    def run(self, job: Fields) -> Fields:
        """What the job measured."""


def make_runner(bundle: Path, kind: str) -> Runner:
    try:
        if kind == "speed":
            from speed import Timer

            return Timer(bundle)
        from execute import Executor

        return Executor(bundle)
    except ModuleNotFoundError as error:
        raise Missing(str(error)) from error


def answer(work: Callable[[], Fields]) -> None:
    try:
        outcome = Outcome(PASSED, figures=work())
    except WrongResult as error:
        outcome = Outcome(FAILED, "wrong", str(error))
    except Missing as error:
        outcome = Outcome(SKIPPED, "missing", str(error))
    except Exception as error:
        traceback.print_exc()
        outcome = Outcome(FAILED, "error", f"{type(error).__name__}: {error}"[:2000])
    # One write, which nothing that another process prints can split.
    sys.stdout.write(f"\n{MARK}{json.dumps(asdict(outcome))}\n")
    sys.stdout.flush()


def main(bundle: Path, kind: str, jobs: Iterable[Fields]) -> None:
    faulthandler.enable()
    runners = []

    def start() -> Fields:
        runners.append(make_runner(bundle, kind))
        return {"machine": runners[0].machine}

    answer(start)
    for job in jobs if runners else []:
        answer(partial(runners[0].run, job))


if __name__ == "__main__":
    given = json.loads(sys.argv[3]) if sys.argv[3:] else map(json.loads, sys.stdin)
    main(Path(sys.argv[1]), sys.argv[2], given)
