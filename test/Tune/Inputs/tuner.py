"""A `selvage tune` of the matmul of argv[1], into the folder argv[2], to watch and to disturb."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import optuna

source, output = sys.argv[1], Path(sys.argv[2], "tuned.mlir")
FLAGS = [source, "--function=product", "--target=cpu"]

# A shell ignores interrupts in a background job, and children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGALRM, lambda *_: sys.exit("the test took too long"))
signal.alarm(300)


class Tuner:
    def __init__(self, seconds, *flags):
        command = ["selvage", "tune", *FLAGS, "-o", output, f"--seconds={seconds}", *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.text = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def wait_for(self, pattern):
        for line in self.process.stderr:
            print(line, end="", flush=True)
            self.text += line
            if match := re.search(pattern, line):
                return match
        raise AssertionError(f"it ended without '{pattern}'")

    def get_timed(self):
        """The trials that it has reported so far."""
        return {int(n) for n in re.findall(r"] trial (\d+)[^:]*: [\d.]+ [um]s", self.text)}

    def finish(self):
        self.text += self.process.stderr.read()
        assert self.process.wait() == 0, self.text
        subprocess.run(["selvage", "run", *FLAGS, f"--schedule-file={output}"], check=True)


def read_study():
    """The time of each trial that has one."""
    study = optuna.load_study(study_name=None, storage=f"sqlite:///{output}.study")
    return {trial.number: trial.value for trial in study.trials if trial.state.name == "COMPLETE"}
