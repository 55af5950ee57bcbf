"""Runs the tests: lit-22 -Dbuild=DIR test."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]

source = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", source.parent / "build")).resolve()
llvm = subprocess.check_output(["llvm-config-22", "--bindir"], text=True).strip()

config.name = "Selvage"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "test")
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), llvm, os.environ["PATH"]])
config.environment["CUDA_HOME"] = os.environ.get("CUDA_HOME", "")
config.environment["SELVAGE_CACHE_DIR"] = str(build / "test" / "cache")
config.environment["SELVAGE_VERIFY_EACH"] = "1"
config.substitutions.append(("%python", sys.executable))
config.substitutions.append(("%root", str(source.parent)))
# `%exits 2 COMMAND` passes on that status alone, where `not` takes any failure.
config.substitutions.append(("%exits", """bash -c '"$@"; [ $? -eq $0 ]'"""))
# `selvage run` with the arguments that follow, once on each processor.
BOTH = """sh -c 'selvage run --target emulator "$@" && selvage run --target cpu "$@"' --"""
config.substitutions.append(("%both", BOTH))
config.available_features.add(platform.machine())
# A test that takes long, and whose features others execute too, has `REQUIRES: full-tier`.
if lit_config.params.get("tier") != "quick":
    config.available_features.add("full-tier")
# `%installed 'COMMANDS'` runs them among the examples of an installed Selvage.
config.substitutions.append(("%installed", f'"{source}/Install/Inputs/installed.sh" "{build}"'))
config.substitutions.append(("%build", str(build)))
if (source.parent / ".git").exists():
    config.available_features.add("git")
# `tools/dev test` makes this environment.
if (build / "python/wheels").exists():
    config.available_features.add("tvm-ffi")
    config.substitutions.append(("%ffi-python", str(build / "python/bin/python")))
# These have the Python package. Only the full tier makes the one with PyTorch.
for folder, feature in (("python", "package"), ("torch", "torch")):
    if (build / folder / "extension").exists():
        config.available_features.add(feature)
        config.substitutions.append((f"%{feature}-python", str(build / folder / "bin/python")))
config.environment["SELVAGE_BUILD_DIR"] = str(build)
if (build / "triton/wheels").exists():
    config.available_features.add("triton")
if (build / "tune/wheels").exists():
    config.available_features.add("tune")
    config.substitutions.append(("%tune-python", str(build / "tune/bin/python")))
    if "ray==" in (build / "tune/wheels").read_text():
        config.available_features.add("ray")
EACH_SCHEDULE = source / "Dialect" / "Sched" / "Inputs" / "each_schedule.py"
config.substitutions.append(("%each_schedule", f"{sys.executable} {EACH_SCHEDULE}"))
