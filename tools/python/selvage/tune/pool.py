"""Keeps runners started and busy, as they crash, vanish and appear."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from selvage.tune.worker import Answer, Problem, Runner, Settings, TuneError, refuse

#: A runner that fails to start so often in a row is left out.
MAX_FAILED_STARTS = 2
#: How often the cluster is asked for its machines.
POLL_SECONDS = 1
MAX_RUNNERS = 1024


@dataclass(frozen=True)
class Question:
    #: The trial's.
    number: int
    settings: Settings
    rounds: int
    timeout: float


class Pool:
    def __init__(
        self, find_runners: Callable[[], list[Runner]], say: Callable[[str], None]
    ) -> None:
        self._find_runners, self._say = find_runners, say
        self._threads = ThreadPoolExecutor(MAX_RUNNERS)
        self._problem: Problem | None = None
        self._seen: set[Runner] = set()
        self._ready: list[Runner] = []
        self._starting: dict[Future[Problem], Runner] = {}
        self._asking: dict[Future[Answer], tuple[Runner, Question]] = {}
        self._failed_starts: Counter[Runner] = Counter()
        self._error = refuse("no worker is left; run the command again to resume")

    def get_problem(self) -> Problem:
        """Waits for the first runner that starts."""
        while not self._problem:
            self._poll()
        return self._problem

    def run(
        self, get_question: Callable[[], Question | None], is_late: Callable[[], bool]
    ) -> Iterator[tuple[Question, Answer, str]]:
        """Asks until there is no question or no time, and gives each answer with its runner."""
        is_done = False
        while True:
            while self._ready and not (is_done := is_done or is_late()):
                if question := get_question():
                    runner = self._ready.pop(0)
                    future = self._threads.submit(
                        runner.ask, question.settings, question.rounds, question.timeout
                    )
                    self._asking[future] = runner, question
                is_done = not question
            if not self._asking and (is_done or is_late()):
                return
            self._poll()
            for future in [future for future in self._asking if future.done()]:
                runner, question = self._asking.pop(future)
                if not future.result().spoils_worker:
                    self._ready.append(runner)
                yield question, future.result(), runner.name

    def close(self) -> None:
        for runner in self._seen:
            runner.stop()
        self._threads.shutdown(wait=False)

    def _poll(self) -> None:
        """Starts the runners that need it, and waits a while for any to finish a call."""
        held = {*self._ready, *self._starting.values(), *(it for it, _ in self._asking.values())}
        for runner in self._find_runners():
            if runner not in held and self._failed_starts[runner] < MAX_FAILED_STARTS:
                self._seen.add(runner)
                self._starting[self._threads.submit(runner.start)] = runner
        if not (self._starting or self._asking or self._ready):
            raise self._error
        calls: list[Future[Problem] | Future[Answer]] = [*self._starting, *self._asking]
        wait(calls, POLL_SECONDS, FIRST_COMPLETED)  # type: ignore[misc]
        for future in [future for future in self._starting if future.done()]:
            self._admit(self._starting.pop(future), future)

    def _admit(self, runner: Runner, started: Future[Problem]) -> None:
        try:
            problem = started.result()
            self._problem = self._problem or problem
            if problem != self._problem:
                raise refuse("its rules choose otherwise: its processor or its Selvage differs")
        except TuneError as error:
            self._failed_starts[runner] += 1
            self._error = error
            if runner.name and self._failed_starts[runner] == MAX_FAILED_STARTS:
                self._say(f"leaving out {runner.name}: {error.message.splitlines()[0]}")
        else:
            self._failed_starts[runner] = 0
            self._ready.append(runner)
