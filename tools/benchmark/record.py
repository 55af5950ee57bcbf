"""Records the calls of `selvage run` that a lit test makes.

The test runs with this file in the place of `selvage`. It passes each call on, and keeps the
flags, the outcome and a copy of each file that was read, since a test may overwrite its own.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

#: Stands first on the test's PATH.
SHIM = """#!/bin/sh
[ "$1" = run ] || exec {selvage} "$@"
exec {recorder} "$@"
"""
SUFFIXES = (".mlir", ".ll", ".test")


class FailedTest(Exception):
    """Its calls cannot be trusted to give the right results."""


@dataclass(frozen=True)
class Recording:
    #: As the test spelled them.
    arguments: list[str]
    #: For each file among them, where its copy is. `-` is the standard input.
    copies: dict[str, str]
    status: int
    output: str


def parse_flags(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """The flags of `selvage run`, and those left over, which `selvage compile` takes too."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("file", nargs="?")
    valued = [
        *("--target", "--arch", "--cpu", "--function", "--schedule", "--schedule-file"),
        *("--reference", "--misalign", "--seed", "--values", "--stats"),
    ]
    for flag in valued:
        parser.add_argument(flag)
    for flag in ("--input", "--output"):
        parser.add_argument(flag, action="append", default=[])
    for flag in ("--check", "--print", "--require-proof", "--skip-proof"):
        parser.add_argument(flag, action="store_true")
    # Apart from its flag, a value such as -9..-1 would be taken for another.
    words = iter(arguments)
    joined = [f"{w}={next(words, '')}" if w in (*valued, "--input") else w for w in words]
    return parser.parse_known_args(joined)


def find_tests(paths: list[Path]) -> list[Path]:
    return sorted(
        test.resolve()
        for path in paths
        for test in (path.rglob("*") if path.is_dir() else [path])
        if test == path or test.suffix in SUFFIXES and "Inputs" not in test.relative_to(path).parts
    )


def record_test(test: Path, folder: Path) -> list[Recording]:
    """The calls, in order. `folder` is new, and takes the place of the build."""
    selvage = shutil.which("selvage")
    if not selvage:
        raise OSError("selvage is not on the PATH")
    calls, shim = folder / "calls.jsonl", folder / "bin/selvage"
    shim.parent.mkdir(parents=True)
    calls.touch()
    recorder = shlex.join([sys.executable, str(Path(__file__).resolve()), selvage, str(calls)])
    shim.write_text(SHIM.format(selvage=shlex.quote(selvage), recorder=recorder))
    shim.chmod(0o755)
    lit = subprocess.run(["lit-22", f"-Dbuild={folder}", test], capture_output=True, text=True)
    if lit.returncode == 1:
        raise FailedTest
    if lit.returncode:
        raise OSError(f"lit cannot run '{test}': {lit.stderr.strip()}")
    return [Recording(**json.loads(line)) for line in calls.read_text().splitlines()]


def pass_on(selvage: str, calls: Path, arguments: list[str]) -> int:
    try:
        flags, _ = parse_flags(arguments)
    except argparse.ArgumentError:
        os.execv(selvage, [selvage, "run", *arguments])
    folder = Path(tempfile.mkdtemp(dir=calls.parent))
    stdin = sys.stdin.buffer.read() if "-" in (flags.file, flags.schedule_file) else b""
    copies = {}
    for number, name in enumerate([flags.file, flags.schedule_file, *flags.input]):
        if name == "-" or name and Path(name).is_file():
            copy = folder / str(number)
            copy.write_bytes(stdin if name == "-" else Path(name).read_bytes())
            copies[name] = str(copy)
    run = subprocess.run([selvage, "run", *arguments], input=stdin, capture_output=True)
    sys.stdout.buffer.write(run.stdout)
    sys.stdout.flush()
    sys.stderr.buffer.write(run.stderr)
    output = (run.stdout[-4096:] + run.stderr).decode(errors="replace")
    with calls.open("a") as file:
        file.write(json.dumps(asdict(Recording(arguments, copies, run.returncode, output))) + "\n")
    return run.returncode


if __name__ == "__main__":
    sys.exit(pass_on(sys.argv[1], Path(sys.argv[2]), sys.argv[4:]))
