"""The trials so far, in Optuna's storage, and which to try next.

Half of the trials change one knob of the best so far, since the rule's choice is seldom far
off. Optuna's TPE proposes the others, and finds the knobs that only pay together.
"""

import fcntl
import hashlib
import math
import random
from pathlib import Path
from typing import Any
from urllib.parse import quote

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution
from optuna.exceptions import StorageInternalError
from optuna.trial import FrozenTrial, Trial, TrialState, create_trial
from sqlalchemy.exc import SQLAlchemyError

from selvage.tune.worker import Answer, Problem, Settings, refuse

#: For each knob, the position of its value.
Point = tuple[int, ...]


class Study:
    """A trial's value is its time over the rules'. Trial 0 is their own choice."""

    def __init__(self, path: Path, digest: str, problem: Problem) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._knobs = problem.knobs
        self._space: dict[str, BaseDistribution] = {
            knob.name: IntDistribution(0, len(knob.values) - 1)
            if knob.ordered
            else CategoricalDistribution(range(len(knob.values)))
            for knob in self._knobs
        }
        self._lock = path.open("ab")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise refuse(f"another tune is using '{path}'") from error
        name = ascii((digest, problem.place, problem.knobs, problem.schedule))
        try:
            self._study = optuna.create_study(
                storage=f"sqlite:///{quote(bytes(path.absolute()))}",
                study_name=hashlib.sha256(name.encode()).hexdigest()[:16],
                sampler=optuna.samplers.TPESampler(n_startup_trials=4),
                load_if_exists=True,
            )
        except (SQLAlchemyError, StorageInternalError, RuntimeError) as error:
            raise refuse(f"'{path}' is no study that can be read: remove it") from error
        self._running: dict[int, Trial] = {}
        self._resume()

    def _resume(self) -> None:
        if not self._study.trials:
            params = {knob.name: knob.chosen for knob in self._knobs}
            self._study.add_trial(create_trial(params=params, distributions=self._space, value=1))
        for trial in self._study.get_trials(states=[TrialState.RUNNING]):
            self._study.tell(trial.number, state=TrialState.FAIL)
        # What a kill or a lost worker cut short may be tried again.
        finished = self._study.get_trials(states=[TrialState.COMPLETE, TrialState.PRUNED])
        self._tried = {self._get_point(trial.params) for trial in finished}
        self.resumed_trials = len(finished) - 1

    def _get_point(self, params: dict[str, Any]) -> Point:
        return tuple(params[knob.name] for knob in self._knobs)

    def get_settings(self, params: dict[str, Any]) -> Settings:
        return {k.name: k.values[params[k.name]] for k in self._knobs if params[k.name] != k.chosen}

    def get_note(self, name: str, default: Any) -> Any:
        """Notes outlast a kill, as the trials do."""
        return self._study.user_attrs.get(name, default)

    def set_note(self, name: str, value: Any) -> None:
        self._study.set_user_attr(name, value)

    def get_ranking(self) -> list[FrozenTrial]:
        """The trials that were timed, the fastest first."""
        timed = self._study.get_trials(deepcopy=False, states=[TrialState.COMPLETE])
        return sorted(timed, key=lambda trial: trial.values[0])

    def _find_untried(self) -> Point:
        """A step from the best trial that has one left, or else any point."""
        for trial in self.get_ranking():
            point = self._get_point(trial.params)
            steps = [
                (*point[:at], value, *point[at + 1 :])
                for at, knob in enumerate(self._knobs)
                for value in range(len(knob.values))
                if not knob.ordered or abs(value - point[at]) == 1
            ]
            if fresh := [step for step in steps if step not in self._tried]:
                return random.choice(fresh)
        while True:
            point = tuple(random.randrange(len(knob.values)) for knob in self._knobs)
            if point not in self._tried:
                return point

    def ask(self) -> tuple[int, Settings] | None:
        """A trial's number and its settings. None once every point was tried."""
        if len(self._tried) >= math.prod(len(knob.values) for knob in self._knobs):
            return None
        takes_step = len(self._tried) % 2 == 1 or len(self._tried) < 4
        while True:
            if takes_step:
                self._study.enqueue_trial(dict(zip(self._space, self._find_untried(), strict=True)))
            trial = self._study.ask(self._space)
            if (point := self._get_point(trial.params)) not in self._tried:
                self._tried.add(point)
                self._running[trial.number] = trial
                return trial.number, self.get_settings(trial.params)
            trial.set_user_attr("outcome", "repeated")
            self._study.tell(trial, state=TrialState.FAIL)
            takes_step = True

    def tell(self, number: int, answer: Answer) -> None:
        trial = self._running.pop(number)
        trial.set_user_attr("outcome", answer.outcome)
        if answer.outcome == "timed":
            self._study.tell(trial, answer.ratios[0])
        else:
            # The sampler steers clear of a pruned trial, and ignores a failed one.
            blames_candidate = answer.outcome != "lost"
            self._study.tell(
                trial, state=TrialState.PRUNED if blames_candidate else TrialState.FAIL
            )
