"""Applies and runs each schedule of a file, in order: each_schedule.py FILE [NAME...].

It prints a schedule's name and then its loop IR, or its error, for FileCheck. One whose name
starts with `refused` must be refused at one of its own lines. Any other must pass `selvage run`,
once for each `// Run with: FLAGS` above its function: in the emulator if it binds a loop or its
name starts with `gpu`, and otherwise on the CPU.
"""

import re
import subprocess
import sys
from pathlib import Path

source = Path(sys.argv[1]).read_text()
blocks = list(re.finditer(r"^(func\.func|sched\.schedule) @(\w+).*?^}", source, re.M | re.S))


def line_of(offset):
    return source.count("\n", 0, offset) + 1


def keep_only(*kept):
    """The source without its other functions and schedules, and each line in its place."""
    text = source
    for block in reversed(blocks):
        if block not in kept:
            text = text[: block.start()] + "\n" * block[0].count("\n") + text[block.end() :]
    return text


def call(text, *command):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def find_fault(schedule):
    name = re.search(r" for @(\w+)", schedule[0])[1]
    function = next(block for block in blocks if (block[1], block[2]) == ("func.func", name))
    text = keep_only(function, schedule)
    on_gpu = "sched.bind" in schedule[0] and "cpu" not in schedule[2] or "gpu" in schedule[2]
    imports = ["--convert-scf-to-loop", "--convert-linalg-to-loop"]
    applied = call(text, "selvage-opt", *imports, f"--sched-apply=gpu={on_gpu:d}")
    print(applied.stdout, *re.findall(r"^<stdin>.*", applied.stderr, re.M), sep="\n")
    if schedule[2].startswith("refused"):
        line = re.match(r"<stdin>:(\d+):\d+: error", applied.stderr)
        own = range(line_of(schedule.start()), line_of(schedule.end()))
        is_refused = applied.returncode == 1 and line and int(line[1]) in own
        return "" if is_refused else "is not refused at a line of its own\n" + applied.stderr
    comment = source[: function.start()].rsplit("\n\n", 1)[-1]
    for flags in re.findall(r"// Run with: (.*)", comment) or [""]:
        target = "emulator" if on_gpu else "cpu"
        run = call(text, "selvage", "run", "-", "--target", target, *flags.split())
        if run.returncode:
            return f"exits with {run.returncode} given '{flags}'\n{run.stdout}{run.stderr}"
    return ""


faults = []
for block in blocks:
    if block[1] == "sched.schedule" and block[2] in (sys.argv[2:] or [block[2]]):
        print(f"@{block[2]}:")
        if fault := find_fault(block):
            faults.append(f"@{block[2]} {fault}")
sys.exit("\n".join(faults) or None)
