"""Prints a file several times, with NAME replaced by f0, f1 and so on."""

import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text()
for number in range(int(sys.argv[2])):
    print(text.replace("NAME", f"f{number}"), end="")
