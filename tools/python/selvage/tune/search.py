"""Spends the time: first on new candidates, and then on timing the best again.

The best of many noisy timings flatters itself. So a candidate replaces the rule's choice only
if it wins a fresh series of rounds against it.
"""

import statistics
import sys
import time
from dataclasses import asdict, dataclass
from functools import partial

from selvage.tune.pool import Pool, Question
from selvage.tune.study import Study
from selvage.tune.worker import Answer, Problem, Settings

#: The part of the time that is kept for the finalists.
FINAL_SHARE = 0.25
FINALISTS = 3
ROUNDS = 7
#: A finalist's median time over the rules' must be below this, and it may lose one round.
MARGIN = 0.98
LEAST_TIMEOUT = 10


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def spell(settings: Settings) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())


def spell_seconds(seconds: float) -> str:
    return f"{seconds * 1e3:.3f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3f} us"


def wins(answer: Answer) -> bool:
    ratios = sorted(answer.ratios)
    return answer.outcome == "timed" and statistics.median(ratios) < MARGIN and ratios[-2] < 1


@dataclass(frozen=True)
class Result:
    schedule: str
    #: Empty for the rules' own choice.
    settings: Settings
    speedup: float
    trials: int


class Search:
    """`seconds` are for all runs on this study together. This one began at `began`."""

    def __init__(
        self, pool: Pool, study: Study, seconds: float, began: float, timeout: float | None
    ) -> None:
        self._pool, self._study, self._seconds = pool, study, seconds
        self._problem: Problem = pool.get_problem()
        self._origin: float = began - study.get_note("seconds", 0)
        self._timeout = timeout or max(LEAST_TIMEOUT, 4 * self._problem.start_seconds)

    def _get_spent(self) -> float:
        return time.monotonic() - self._origin

    def _report(self, label: str, question: Question, answer: Answer, runner: str) -> None:
        self._study.set_note("seconds", self._get_spent())
        if answer.outcome == "timed":
            seconds, ratio = statistics.median(answer.seconds), statistics.median(answer.ratios)
            outcome = f"{spell_seconds(seconds)}, {1 / ratio:.2f}x"
        else:
            outcome = f"{answer.outcome} ({answer.message})"
        best = 1 / self._study.get_ranking()[0].values[0]
        say(
            f"[{self._get_spent():3.0f}/{self._seconds:g} s, best {best:.2f}x] "
            f"{label} {question.number}{runner and ' on ' + runner}: "
            f"{outcome}  {spell(question.settings)}"
        )

    def explore(self) -> None:
        def get_question() -> Question | None:
            asked = self._study.ask()
            return Question(*asked, rounds=1, timeout=self._timeout) if asked else None

        def is_late() -> bool:
            return self._get_spent() >= self._seconds * (1 - FINAL_SHARE)

        for question, answer, runner in self._pool.run(get_question, is_late):
            self._study.tell(question.number, answer)
            self._report("trial", question, answer, runner)

    def decide(self) -> Result:
        """The first finalist is timed however late it is."""
        ranking = self._study.get_ranking()
        settings = {trial.number: self._study.get_settings(trial.params) for trial in ranking}
        finals: dict[int, Answer] = {
            int(number): Answer(**fields)
            for number, fields in self._study.get_note("finals", {}).items()
        }
        finalists = [trial.number for trial in ranking[:FINALISTS] if trial.values[0] < MARGIN]

        def is_late() -> bool:
            return self._get_spent() >= self._seconds and finalists[0] in finals

        # A second pass is for those whose worker was lost.
        for _ in range(2 if finalists else 0):
            questions = (
                Question(number, settings[number], ROUNDS, ROUNDS * self._timeout)
                for number in finalists
                if number not in finals
            )
            for question, answer, runner in self._pool.run(partial(next, questions, None), is_late):
                if answer.outcome != "lost":
                    finals[question.number] = answer
                    self._study.set_note("finals", {n: asdict(a) for n, a in finals.items()})
                self._report("finalist", question, answer, runner)

        winners = {n: statistics.median(a.ratios) for n, a in finals.items() if wins(a)}
        if not winners:
            return Result(self._problem.schedule, {}, 1, len(ranking))
        best = min(winners, key=winners.__getitem__)
        return Result(finals[best].schedule, settings[best], 1 / winners[best], len(ranking))
