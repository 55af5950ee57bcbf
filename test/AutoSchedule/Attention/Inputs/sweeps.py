"""The command line of a script that writes forms of attention.

SCRIPT print KEY=VALUE...      prints one form
SCRIPT sweep DIR SEED COUNT    runs random forms against the reference
"""

import random
import subprocess
import sys
from pathlib import Path


def sweep(folder, seeds, write, draw_form, make_inputs):
    folder.mkdir(parents=True, exist_ok=True)
    failures = 0
    for seed in seeds:
        draw = random.Random(seed)
        target = ["emulator", "cpu"][seed % 2]
        form = draw_form(draw, target, seed)
        source = folder / "attention.mlir"
        source.write_text(write(form))
        flags = ["--target", target, "--require-proof", "--misalign", str(draw.choice([0, 0, 1]))]
        command = ["selvage", "run", str(source), *flags, *make_inputs(form, draw, folder)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        listing = ["selvage", "compile", str(source), "--emit", "schedule"]
        listing += ["--target", "cpu" if target == "cpu" else "cuda"]
        schedule = subprocess.run(listing, capture_output=True, text=True, check=False).stdout
        if "matches the reference" not in run.stdout or run.stderr or "roll_tiles" not in schedule:
            failures += 1
            print(seed, target, form, run.stdout, run.stderr or "not rolled", flush=True)
    print(f"{len(seeds) - failures} of {len(seeds)} forms agree")


def main(kind, write, draw_form, make_inputs):
    if sys.argv[1] == "sweep":
        first, count = int(sys.argv[3]), int(sys.argv[4])
        sweep(Path(sys.argv[2]), range(first, first + count), write, draw_form, make_inputs)
    else:
        given = dict(argument.split("=") for argument in sys.argv[2:])
        print(write(kind(**{key: type(getattr(kind, key))(given[key]) for key in given})))
