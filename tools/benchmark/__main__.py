"""Builds, counts and times the speed suite. See docs/Performance.md."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import counters
import launcher_cost
import sass
from suite import FORMS, KERNELS, ROOT, Kernel

BUILD = Path(os.environ.get("SELVAGE_BUILD_DIR", ROOT / "build"))


def find_kernel(name: str) -> Kernel:
    if name not in KERNELS:
        raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(KERNELS)}")
    return KERNELS[name]


def print_source(options: argparse.Namespace) -> bool:
    kernel: Kernel = options.kernel
    sizes = kernel.small_sizes if options.small else kernel.sizes
    print("//", *kernel.input_flags(sizes))
    print(kernel.source(options.form, sizes))
    return True


def print_counters(options: argparse.Namespace) -> bool:
    return counters.print_table(options.kernels, [options.form] if options.form else list(FORMS))


def make_bundle(options: argparse.Namespace) -> bool:
    import bundle  # It needs NumPy.

    tests = options.test or [ROOT / "test" / folder for folder in bundle.TEST_FOLDERS]
    sizes = {k: k.small_sizes if options.small else k.sizes for k in options.kernels}
    bundle.make(options.folder, tests, sizes, options.target, options.arch, options.mebibytes)
    return True


def set_threads(count: int) -> None:
    """Each library reads its number of threads as it is loaded."""
    for library in ("OMP", "OPENBLAS", "MKL", "HL"):
        os.environ[f"{library}_NUM_THREADS"] = str(count)


def run_models(options: argparse.Namespace) -> bool:
    set_threads(options.threads)
    import model_zoo
    import models

    names = options.names or list(model_zoo.NAMES)
    return models.run(names, options.batch or [1, 8], options.folder, options.output)


def run_operators(options: argparse.Namespace) -> bool:
    import operators

    forms = [options.form] if options.form else list(FORMS)
    return operators.run(options.names, forms, options.samples, options.journal, options.minutes)


def time_python_calls(options: argparse.Namespace) -> bool:
    import python_calls

    return python_calls.time_calls()


def check_back_end(options: argparse.Namespace) -> bool:
    import model_zoo
    import python_calls

    return python_calls.check_models(options.names or list(model_zoo.NAMES))


def prepare_cpu(threads: int) -> None:
    set_threads(threads)
    # OpenBLAS can fail to know a virtual machine's processor, and then does without AVX-512.
    if "avx512bw" in Path("/proc/cpuinfo").read_text():
        os.environ.setdefault("OPENBLAS_CORETYPE", "SkylakeX")


def run_tuned(options: argparse.Namespace) -> bool:
    prepare_cpu(options.threads)
    import tuned

    return tuned.run(options.kernels, options.form, options.seconds)


def run_on_cpu(options: argparse.Namespace) -> bool:
    prepare_cpu(options.threads)
    import cpu

    return cpu.run(options.kernels, [options.form] if options.form else list(FORMS), options.output)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python3 tools/benchmark", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add_kernels(command: argparse.ArgumentParser) -> None:
        command.add_argument(
            "kernels", nargs="*", type=find_kernel, default=list(KERNELS.values()), metavar="KERNEL"
        )

    command = commands.add_parser("source", help="print a kernel, under its --input flags")
    command.add_argument("kernel", type=find_kernel)
    command.add_argument("--form", choices=FORMS, default="static")
    command.add_argument("--small", action="store_true", help="at the emulator's sizes")
    command.set_defaults(run=print_source)

    command = commands.add_parser("counters", help="check kernels in the emulator, and count")
    add_kernels(command)
    command.add_argument("--form", choices=FORMS, help="by default, both")
    command.set_defaults(run=print_counters)

    command = commands.add_parser("sass", help="measure the machine code of the suite, or any")
    command.add_argument("kernels", nargs="*", type=find_kernel, metavar="KERNEL")
    command.add_argument("--form", choices=(*FORMS, "none"), help="by default, both")
    command.add_argument("--cubin", type=Path, metavar="FILE", help="or its nvdisasm -hex listing")
    command.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="KERNEL=LAUNCH",
        help="a launch from FILE that computes KERNEL: 'add=sum<<<65536,256>>>(*,*,*,67108864)'",
    )
    command.set_defaults(run=lambda it: sass.run(it.kernels, it.form, it.cubin, it.peer))

    command = commands.add_parser("launcher", help="time the launcher on a driver that is idle")
    command.set_defaults(run=lambda _: launcher_cost.run())

    command = commands.add_parser("bundle", help="build what checks and times a GPU; needs none")
    command.add_argument("folder", type=Path)
    add_kernels(command)
    command.add_argument("--test", type=Path, action="append", help="a lit test, or a folder")
    command.add_argument("--target", choices=("cuda", "cpu"), default="cuda")
    command.add_argument("--arch", default="sm_90")
    command.add_argument("--small", action="store_true", help="the suite at the emulator's sizes")
    command.add_argument("--mebibytes", type=float, default=60, help="the most that it may take")
    command.set_defaults(run=make_bundle)

    command = commands.add_parser("cpu", help="check and time host code, beside its peers")
    add_kernels(command)
    command.add_argument("--form", choices=FORMS, help="by default, both")
    command.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    command.add_argument("--output", type=Path, default=ROOT / "docs", help="by default, docs/")
    command.set_defaults(run=run_on_cpu)

    command = commands.add_parser("tune", help="tune host code, and time it beside the same")
    add_kernels(command)
    command.add_argument("--form", choices=FORMS, default="static")
    command.add_argument("--seconds", type=float, default=60, help="for each kernel")
    command.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    command.set_defaults(run=run_tuned)

    command = commands.add_parser("models", help="export, check and time whole models on the CPU")
    command.add_argument("names", nargs="*", metavar="NAME", help="as on Hugging Face")
    command.add_argument("--batch", type=int, action="append", help="by default, 1 and 8")
    command.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    command.add_argument("--folder", type=Path, default=BUILD / "models", help="keeps the exports")
    command.add_argument("--output", type=Path, default=ROOT / "docs", help="by default, docs/")
    command.set_defaults(run=run_models)

    command = commands.add_parser("ops", help="run PyTorch's op_db through torch.compile")
    command.add_argument("names", nargs="*", metavar="NAME", help="by default, all that are left")
    command.add_argument("--form", choices=FORMS, help="by default, both")
    command.add_argument("--samples", type=int, default=4, help="of each op")
    command.add_argument(
        "--journal", type=Path, default=BUILD / "ops.jsonl", help="resumes from it"
    )
    command.add_argument("--minutes", type=float, default=float("inf"), help="then it only reports")
    command.set_defaults(run=run_operators)

    command = commands.add_parser("back-end", help="check whole models through torch.compile")
    command.add_argument("names", nargs="*", metavar="NAME", help="as on Hugging Face")
    command.set_defaults(run=check_back_end)

    command = commands.add_parser("python", help="time a call from Python, beside one from C")
    command.set_defaults(run=time_python_calls)
    return parser


def main() -> int:
    options = make_parser().parse_args()
    os.environ["PATH"] += os.pathsep + str(BUILD / "bin")
    try:
        return 0 if options.run(options) else 1
    except (OSError, ValueError, ImportError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
