"""What can be said of a kernel's speed without a GPU: the emulator's counts, and ptxas's."""

import json
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

from report import header, row
from suite import ATTENTION, IRREGULAR, MATMULS, SECTOR_BYTES, SORTS, Kernel

MIN_WIDE_SHARE = 0.9
MAX_SECTOR_RATIO = 1.25
#: A scan across blocks reads its input twice.
MAX_IRREGULAR_SECTOR_RATIO = 1.6
SINGLE_LAUNCH = ("softmax", "rms_norm", "layer_norm", "attention_f32", "causal_f16")


@dataclass(frozen=True)
class Counts:
    launches: int
    #: Of the bytes that global accesses move, those in 16-byte ones.
    wide_share: float
    #: Sectors touched, over the fewest that any kernel could.
    sector_ratio: float
    bank_conflicts: int
    #: These two are the most of any version, at full size.
    registers: int
    spill_bytes: int


#: One dynamic source serves several rows, and is proved once.
proved: set[str] = set()


@cache
def ask_selvage(source: str, *arguments: str) -> Any:
    command = ["selvage", *arguments, "--skip-proof" if source in proved else "--require-proof"]
    done = subprocess.run(command, input=source, text=True, capture_output=True)
    if done.returncode:
        sys.stderr.write(done.stderr)
    done.check_returncode()
    proved.add(source)
    return json.loads(done.stdout)


def least_sectors(kernel: Kernel) -> int:
    """Each tensor once, but an input that is broadcast over the rows once for each row.

    Sectors are counted within a block, so the copies of such an input count although they
    come from the cache.
    """
    *inputs, result = kernel.tensors(kernel.small_sizes)
    matrix = inputs[0].shape
    total = result.bytes
    for tensor in inputs:
        is_broadcast = len(matrix) == 2 and tensor.shape == matrix[1:]
        total += tensor.bytes * (matrix[0] if is_broadcast else 1)
    return -(-total // SECTOR_BYTES)


def count(kernel: Kernel, form: str) -> Counts:
    sizes = kernel.small_sizes
    flags = kernel.input_flags(sizes)
    with TemporaryDirectory() as folder:
        if kernel in IRREGULAR:
            # No other kernel needs NumPy.
            from index_inputs import save_index_inputs

            for position, path in save_index_inputs(kernel, sizes, folder).items():
                flags[position] = f"--input={path}"
        stats = ask_selvage(kernel.source(form, sizes), "run", "-", "--check", "--stats=-", *flags)
    versions = ask_selvage(kernel.source(form, kernel.sizes), "explain", "-", "--format=json")
    moved = [
        (int(width), int(width) * accesses)
        for key in ("global_loads", "global_stores")
        for width, accesses in stats[key].items()
    ]
    return Counts(
        launches=stats["launches"],
        wide_share=sum(size for width, size in moved if width == 16) / sum(s for _, s in moved),
        sector_ratio=stats["sectors_touched"] / least_sectors(kernel),
        bank_conflicts=stats["bank_conflicts"],
        registers=max(version["registers"] for version in versions["kernels"]),
        spill_bytes=max(version["spill_store_bytes"] for version in versions["kernels"]),
    )


def missed_targets(kernel: Kernel, counts: Counts) -> list[str]:
    targets = {"no spills": counts.spill_bytes == 0}
    # A sort is no stream: the data decide what it loads, and from which banks.
    if kernel in SORTS:
        return [target for target, holds in targets.items() if not holds]
    if kernel not in MATMULS + ATTENTION:
        targets["16-byte accesses"] = counts.wide_share >= MIN_WIDE_SHARE
        most = MAX_IRREGULAR_SECTOR_RATIO if kernel in IRREGULAR else MAX_SECTOR_RATIO
        targets["sectors"] = counts.sector_ratio <= most
    targets["bank conflicts"] = counts.bank_conflicts == 0
    # Each thread of a scatter reads single indices and links, and those pick its banks.
    if kernel.computation == "index_add":
        del targets["16-byte accesses"], targets["bank conflicts"]
    if kernel.computation in SINGLE_LAUNCH:
        targets["one launch"] = counts.launches == 1
    return [target for target, holds in targets.items() if not holds]


def print_table(kernels: list[Kernel], forms: list[str]) -> bool:
    """Whether every kernel meets its targets."""
    columns = ["Kernel", "Sizes", "Form", "Launches", "16-byte", "Sectors"] + [
        "Bank conflicts",
        "Registers",
        "Spilled",
        "Misses",
    ]
    print(header(columns))
    holds = True
    for kernel in kernels:
        for form in forms:
            counts = count(kernel, form)
            missed = missed_targets(kernel, counts)
            holds &= not missed
            cells = (
                [kernel.name, "×".join(map(str, kernel.small_sizes)), form, counts.launches]
                + [f"{counts.wide_share:.1%}", f"{counts.sector_ratio:.2f}", counts.bank_conflicts]
                + [counts.registers, counts.spill_bytes, ", ".join(missed)]
            )
            print(row(cells), flush=True)
    return holds
