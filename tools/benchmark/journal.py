"""Writes each result as it comes, so that a run that is cut off loses none."""

import json
import time
from collections import Counter, defaultdict
from pathlib import Path

from outcome import FAILED, PASSED, SKIPPED, Fields, Outcome

#: The exit statuses. 2 is for a wrong flag.
ALL_PASSED, SOME_FAILED, SOME_SKIPPED = 0, 1, 3
MOST_LISTED = 20


class Journal:
    def __init__(self, path: Path) -> None:
        self._path, self._start = path, time.monotonic()
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._skips: Counter[str] = Counter()
        self._failures: list[str] = []

    def write(self, fields: Fields) -> None:
        with self._path.open("a") as file:
            file.write(json.dumps(fields | {"at": round(time.monotonic() - self._start, 2)}) + "\n")

    def add(self, phase: str, job: Fields, outcome: Outcome, output: str = "") -> None:
        fields = {"phase": phase, **job, "status": outcome.status, **outcome.figures}
        if outcome.status != PASSED:
            fields |= {"cause": outcome.cause, "message": outcome.message, "output": output}
        self.write({key: value for key, value in fields.items() if value != ""})
        self._counts[phase][outcome.status] += 1
        title = " ".join(job[key] for key in ("name", "tool", "contender") if key in job)
        message = " ".join(outcome.message.split())[:300]
        if outcome.status == FAILED:
            self._failures.append(f"failed ({outcome.cause}): {phase}: {title}: {message}")
            print(self._failures[-1], flush=True)
        elif outcome.status == SKIPPED:
            self._skips[f"({outcome.cause}): {phase}: {message}"] += 1
        elif "seconds" in outcome.figures:
            print(f"{title}: {outcome.figures['seconds'] * 1e6:.1f} us", flush=True)

    def finish(self) -> int:
        """Prints the summary, and gives the exit status."""
        lines = ["", "Summary", *self._failures[:MOST_LISTED]]
        if len(self._failures) > MOST_LISTED:
            lines.append(f"and {len(self._failures) - MOST_LISTED} more failures")
        lines += [f"{count} skipped {reason}" for reason, count in self._skips.items()]
        for phase, counts in self._counts.items():
            totals = ", ".join(f"{counts[each]} {each}" for each in (PASSED, FAILED, SKIPPED))
            lines.append(f"{phase}: {totals}")
        lines.append(f"{time.monotonic() - self._start:.0f} s; the results are in {self._path}")
        print(*lines, sep="\n", flush=True)
        status = SOME_SKIPPED if self._skips or not self._counts else ALL_PASSED
        status = SOME_FAILED if self._failures else status
        self.write({"end": self._counts, "exit": status})
        return status
