"""Tunes each kernel on this processor, and times the outcome beside the rules and the peers."""

import subprocess
import tempfile
from pathlib import Path

import cpu
from report import header, row
from suite import MATMULS, Kernel
from timing import describe_processor


def tune(kernel: Kernel, form: str, seconds: float, folder: Path) -> Path:
    sizes = cpu.get_sizes(kernel)
    source, schedule = folder / f"{kernel.name}.mlir", folder / f"{kernel.name}-tuned.mlir"
    source.write_text(kernel.source(form, sizes))
    flags = ["--target=cpu", f"--seconds={seconds}", *kernel.input_flags(sizes)]
    command = ["selvage", "tune", str(source), *flags, "-o", str(schedule)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return schedule


def run(kernels: list[Kernel], form: str, seconds: float) -> bool:
    print(f"Milliseconds on {describe_processor()}, after {seconds:g} s of tuning each.\n")
    print(header(["Kernel", "Rules", "Tuned", "Best peer", "Over the rules", "Over it", "Knobs"]))
    with tempfile.TemporaryDirectory() as folder:
        for kernel in kernels:
            if kernel in MATMULS and kernel.name not in cpu.MATMUL_SIZES:
                continue
            schedule = tune(kernel, form, seconds, Path(folder))
            times = cpu.measure(kernel, [form], Path(folder), schedule)
            rules, tuned = times.pop(cpu.SELVAGE[form]), times.pop(cpu.TUNED)
            peer = min(times.values())
            knobs = schedule.read_text().splitlines()[0].partition(", with ")[2]
            cells = [f"{each * 1e3:.2f}" for each in (rules, tuned, peer)]
            cells += [f"{rules / tuned:.2f}×", f"{peer / tuned:.2f}×", knobs or "The rules' own"]
            print(row([kernel.name, *cells]), flush=True)
    return True
