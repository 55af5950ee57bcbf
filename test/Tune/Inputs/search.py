"""search.py FOLDER: the search and its verdict, on a runner whose times are made up."""

import sys
import time
from contextlib import closing
from pathlib import Path

from selvage.tune.pool import Pool
from selvage.tune.search import Search
from selvage.tune.study import Study
from selvage.tune.worker import Answer, Knob, Problem

KNOBS = [Knob("lanes", ["1", "2", "4", "8"], 1, True), Knob("peels", ["no", "yes"], 0, False)]
PROBLEM = Problem(KNOBS, [], "the rules'", "paper", True, 1, "", 0)


class Runner:
    name = ""

    def __init__(self, answer):
        self.answer, self.asked = answer, []

    def start(self):
        return PROBLEM

    def ask(self, settings, rounds, timeout):
        self.asked.append((str(settings), rounds))
        times = self.answer(settings, rounds)
        if isinstance(times, str):
            return Answer(times)
        return Answer("timed", "", str(settings), times, [1] * rounds)

    def stop(self):
        pass


def tune(name, answer):
    runner = Runner(answer)
    with closing(Pool(lambda: [runner], print)) as pool:
        study = Study(Path(sys.argv[1], name), "", pool.get_problem())
        search = Search(pool, study, 1000, time.monotonic(), None)
        search.explore()
        return search.decide(), runner.asked


def pays_together(settings, rounds):
    if settings == {"lanes": "8"}:
        return "wrong"
    return [0.5 if settings == {"lanes": "8", "peels": "yes"} else 1.2] * rounds


result, asked = tune("together", pays_together)
assert (result.settings, result.speedup) == ({"lanes": "8", "peels": "yes"}, 2), result
assert result.schedule == str(result.settings)
# Each of the 7 other points once, and then the one finalist.
assert len(asked) == len(set(asked)) == 8, asked
assert tune("together", pays_together) == (result, [])

# One lucky timing, a gain within the noise, and a gain in only most rounds.
for name, times in {
    "luck": [1.01] * 7,
    "small": [0.99] * 7,
    "unsteady": [0.9] * 5 + [1.1] * 2,
}.items():
    result, _ = tune(name, lambda _, rounds, times=times: [0.5] if rounds == 1 else times)
    assert (result.schedule, result.settings) == ("the rules'", {}), result
