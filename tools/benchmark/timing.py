"""Times contenders on this processor."""

import os
import re
import time
from collections.abc import Callable
from pathlib import Path

#: Long enough for the idle threads of the contender before to stop spinning.
PAUSE = 0.12

Run = Callable[[], object]


def time_once(run: Run) -> float:
    # The processor time of a lone thread is not disturbed by other programs.
    clock = time.process_time if os.environ["OMP_NUM_THREADS"] == "1" else time.perf_counter
    start = clock()
    run()
    return clock() - start


def time_contenders(
    contenders: dict[str, Run], first: dict[str, float], rounds: int, seconds_in_round: float
) -> dict[str, float]:
    """The least time of each. They take turns, but one that is far behind drops out."""
    best = dict(first)
    for _ in range(rounds):
        for name, run in contenders.items():
            if best[name] > 10 * min(best.values()):
                continue
            time.sleep(PAUSE)
            repeats = max(int(seconds_in_round / best[name]), 1)
            best[name] = min(best[name], *(time_once(run) for _ in range(repeats)))
    return best


def describe_processor() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else 'this processor'}, with {os.environ['OMP_NUM_THREADS']} threads"
    )
