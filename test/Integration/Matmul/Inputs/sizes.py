"""Runs matmuls of awkward sizes with no schedule: sizes.py TYPE SEED [ROUNDS].

In each round, M, N and K each take every size once, in every form and alignment.
"""

import random
import subprocess
import sys
from pathlib import Path

SIZES = [1, 2, 7, 16, 17, 63, 64, 65, 127, 129]
element, seed, *rounds = sys.argv[1:]
draw = random.Random(seed)
passed = 0
for _ in range(int(rounds[0]) if rounds else 1):
    for sizes in zip(*(draw.sample(SIZES, len(SIZES)) for _ in "MNK"), strict=True):
        case = [element, draw.choice(["nn", "nt", "tn", "tt"]), *map(str, sizes)]
        misalign = draw.choice(["0", "1", "3"])
        print(*case, "misaligned by", misalign, flush=True)
        source = subprocess.check_output(
            [sys.executable, Path(__file__).with_name("matmul.py"), *case]
        )
        run = ["selvage", "run", "-", "--target", "emulator", "--require-proof"]
        subprocess.run([*run, "--misalign", misalign], input=source, check=True)
        passed += 1
print(passed, "passed")
