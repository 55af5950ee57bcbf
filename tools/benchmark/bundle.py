"""Builds the folder that checks and times a GPU on a machine without Selvage."""

import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from build import build_copy, build_kernel
from case_inputs import LeftOut
from case_maker import CaseMaker
from cases import MANIFEST, SUITE, Case, Manifest, Store
from record import FailedTest, find_tests, record_test
from suite import HERE, ROOT, Kernel, Shape

#: The other folders test the tools around the compiler, or make up their programs as they go.
TEST_FOLDERS = ("Integration", "AutoSchedule", "Conversion", "Dialect")
MEBIBYTE = 2**20


def make_cases(
    test: Path, store: Store, target: str, arch: str
) -> tuple[list[Case], dict[str, str]]:
    """The test's cases, and why each other call that runs a kernel is left out."""
    title = test.relative_to(ROOT / "test") if test.is_relative_to(ROOT / "test") else test.name
    cases: dict[str, Case] = {}
    left_out = {}
    with tempfile.TemporaryDirectory() as folder:
        try:
            calls = record_test(test, Path(folder))
        except FailedTest:
            return [], {str(title): "the test fails"}
        maker = CaseMaker(store, Path(folder), target, arch)
        for number, call in enumerate(calls, start=1):
            try:
                if case := maker.make(f"{title}:{number}", call):
                    cases.setdefault(repr(replace(case, name="", flags="")), case)
            except LeftOut as reason:
                left_out[f"{title}:{number}"] = str(reason)
    if cases or left_out:
        print(f"{title}: {len(cases)} cases, {len(left_out)} left out", flush=True)
    return list(cases.values()), left_out


def measure(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def get_files(cases: list[Case]) -> set[str]:
    return {key for case in cases for key in case.files}


def fit(manifest: Manifest, folder: Path, most_bytes: float) -> None:
    """Writes the manifest, without as many of the largest cases as must go."""
    store = Store(folder)
    by_size = sorted(manifest.cases, key=lambda case: store.size(case.files))
    while True:
        for key in {path.name for path in store.folder.iterdir()} - get_files(manifest.cases):
            (store.folder / key).unlink()
        manifest.write(folder)
        if measure(folder) <= most_bytes:
            return
        if not by_size:
            raise OSError("the speed suite alone is larger than the bundle may be")
        largest = by_size.pop()
        manifest.cases.remove(largest)
        manifest.left_out[largest.name] = "the bundle is full"


def copy_runner(folder: Path) -> None:
    for path in HERE.glob("*.py"):
        shutil.copy(path, folder)
    shutil.copytree(HERE / "kernels", folder / "kernels")
    (folder / "check.py").replace(folder / "__main__.py")


def get_revision() -> str:
    command = ["git", "-C", str(ROOT), "describe", "--always", "--dirty"]
    if not shutil.which("git"):
        return "unknown"
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() or "unknown"


def fill(
    folder: Path, tests: list[Path], kernels: dict[Kernel, Shape], target: str, arch: str
) -> Manifest:
    store, suite = Store(folder), folder / SUITE
    store.folder.mkdir()
    suite.mkdir()
    flags = [f"--arch={arch}" if target == "cuda" else "--target=cpu"]
    build_copy(suite, target, flags)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        made = list(pool.map(lambda test: make_cases(test, store, target, arch), find_tests(tests)))
        print(f"compiling {len(kernels)} kernels of the speed suite", flush=True)
        list(pool.map(lambda kernel: build_kernel(suite, kernel, kernels[kernel], flags), kernels))
    for header in suite.glob("*.h"):
        header.unlink()
    copy_runner(folder)
    # The tests take turns, so that any first part of the cases is a sample of them all.
    turns = zip_longest(*(cases for cases, _ in made))
    return Manifest(
        target=target,
        revision=get_revision(),
        cases=[case for turn in turns for case in turn if case],
        left_out={name: reason for _, left_out in made for name, reason in left_out.items()},
        kernels={kernel.name: list(sizes) for kernel, sizes in kernels.items()},
    )


def make(
    folder: Path,
    tests: list[Path],
    kernels: dict[Kernel, Shape],
    target: str,
    arch: str,
    mebibytes: float,
) -> None:
    """An older bundle in `folder` is replaced, once the new one is whole."""
    if folder.exists() and any(folder.iterdir()) and not (folder / MANIFEST).exists():
        raise OSError(f"'{folder}' holds something other than a bundle")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as staging:
        new = Path(staging, "bundle")
        new.mkdir()
        manifest = fill(new, tests, kernels, target, arch)
        fit(manifest, new, mebibytes * MEBIBYTE)
        if folder.exists():
            shutil.rmtree(folder)
        new.rename(folder)
    for name, reason in manifest.left_out.items():
        print(f"left out {name}: {reason}")
    print(
        f"{folder}: {len(manifest.cases)} cases and {len(manifest.kernels)} kernels "
        f"in {measure(folder) / MEBIBYTE:.1f} MiB"
    )
