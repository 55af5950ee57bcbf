"""Puts cases that go wrong before those of a bundle of calls.mlir: damage.py BUNDLE."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

bundle = Path(sys.argv[1])
sys.path.insert(0, str(bundle))

from cases import Manifest, Store  # noqa: E402

manifest = Manifest.read(bundle)
gather = manifest.cases[-1]
faulty = []
for fault in ("Wrong", "Stray", "Error", "Crash", "Hang"):
    source, library = Path(__file__).with_name("faulty.c"), bundle / "faulty.so"
    command = ["clang-22", "-shared", "-fPIC", f"-DFAULT=k{fault}", source, "-o", library]
    subprocess.run(command, check=True)
    key = Store(bundle).add(library.read_bytes())
    faulty.append(replace(gather, name=f"{fault.lower()}:1", library=key))
faulty.append(replace(gather, name="unrefused:1", refusal="an index is outside"))
manifest.cases[:0] = faulty
manifest.write(bundle)
