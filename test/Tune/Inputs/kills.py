"""kills.py SOURCE FOLDER: stops and kills a tune's worker, and then the tune itself."""

import os
import signal
import subprocess
import time
from pathlib import Path

from tuner import FLAGS, Tuner, output, read_study

TIMED = r"] trial \d+: [\d.]+ [um]s"


def find_worker(tuner):
    lists = Path(f"/proc/{tuner.process.pid}/task").glob("*/children")
    (child,) = (int(pid) for path in lists for pid in path.read_text().split())
    return child


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


with Tuner(1000, "--trial-seconds=5") as first:
    first.wait_for(TIMED)
    os.kill(find_worker(first), signal.SIGKILL)
    first.wait_for(r"crashed \(Killed\)")
    first.wait_for(TIMED)
    os.kill(find_worker(first), signal.SIGSTOP)
    first.wait_for(r"hung \(no answer in 5 s\)")
    first.wait_for(TIMED)
    command = ["selvage", "tune", *FLAGS, "-o", output]
    assert "another tune is using" in subprocess.run(command, capture_output=True, text=True).stderr
    first.wait_for(TIMED)
    worker = find_worker(first)
    os.kill(worker, signal.SIGSTOP)

for _ in range(100):
    time.sleep(0.1 * is_running(worker))
assert not is_running(worker), "a hung worker outlived its tune"
assert not output.exists()
before = read_study()
assert len(first.get_timed()) >= 3 and first.get_timed() <= set(before)

with Tuner(1000) as second:
    second.wait_for("resuming after")
    second.wait_for(TIMED)
    second.process.send_signal(signal.SIGINT)
    second.wait_for("interrupted")
    assert second.process.wait() == 130
# The time of the runs before counts, so this one only decides.
with Tuner(1) as third:
    third.finish()
assert not third.get_timed() and not second.get_timed() & set(before)
assert before.items() < read_study().items()
