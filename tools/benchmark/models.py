"""Compiles whole models, checks them against PyTorch, and times them beside its peers."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

import onnxruntime
import torch

import inductor
from build import SYMBOL
from library import CPU, Call
from model_zoo import MOST_TOKENS, Model
from report import header, row
from suite import Tensor
from timing import Run, describe_processor, time_contenders, time_once

SELVAGE, EAGER, ONNX, COMPILED = "Selvage", "PyTorch eager", "ONNX Runtime", "torch.compile"
ELEMENTS = {torch.float32: "f32", torch.int64: "i64"}
#: Of the largest magnitude in the result.
TOLERANCE = 1e-4
ROUNDS, SECONDS_IN_ROUND = 6, 0.5


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Measurement:
    label: str
    error: float
    times: dict[str, float]
    source_bytes: int
    cold: Cost
    cached: Cost
    peer: inductor.Compiled
    launches: int
    workspace_bytes: int

    @property
    def speedup(self) -> float:
        return min(self.times[EAGER], self.times[ONNX]) / self.times[SELVAGE]


def keep(path: Path, write: Callable[[Path], None]) -> Path:
    """An export takes long, so that of an earlier run serves."""
    if not path.exists():
        partial_path = path.with_stem(path.stem + "-partial")
        write(partial_path)
        partial_path.rename(path)
    return path


def compile_model(source: Path, library: Path) -> Cost:
    """Any warning is a stage that left its rule, or a property that is unproved."""
    command = ["selvage", "compile", str(source), "--target=cpu", "--cpu=native", "--emit=shared"]
    environment = os.environ | {"SELVAGE_CACHE_DIR": str(library.parent / "cache")}
    # A child of this process would start with its peak.
    timed = ["time", "--format=%M", *command, f"--symbol={SYMBOL}", "-o", str(library)]
    start = time.perf_counter()
    done = subprocess.run(timed, env=environment, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    *said, kibibytes = done.stderr.splitlines()
    if done.returncode or said:
        raise OSError("\n".join(said))
    return Cost(seconds, 1024 * int(kibibytes))


def count_launches(source: Path) -> int:
    """On a GPU, where the versions of a kernel are one launch."""
    command = ["selvage", "explain", str(source), "--format=json"]
    launches: int = json.loads(subprocess.check_output(command))["launches"]
    return launches


def bind_library(path: Path, example: torch.Tensor, result: torch.Tensor) -> tuple[Run, int]:
    tensors = [Tensor(tuple(each.shape), ELEMENTS[each.dtype]) for each in (example, result)]
    call = Call(path, tensors, [example.data_ptr(), result.data_ptr()], CPU)
    workspace = torch.empty(call.workspace_bytes, dtype=torch.uint8)
    return lambda: call(workspace.data_ptr()), call.workspace_bytes


def bind_onnx(path: Path, example: torch.Tensor) -> Run:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    return partial(session.run, None, {"input": example.numpy()})


def measure(model: Model, batch: int, folder: Path, scratch: Path) -> Iterator[Measurement]:
    example = model.make_input(batch)
    expected = model.module(example)
    name = f"{model.name.rpartition('/')[2]}, batch {batch}"
    stem = f"{model.name.replace('/', '--')}-{batch}"
    peer = inductor.compile_cold(model.module, example, scratch)
    onnx = keep(folder / f"{stem}.onnx", partial(model.write_onnx, example=example))
    peers: dict[str, Run] = {
        EAGER: partial(model.module, example),
        ONNX: bind_onnx(onnx, example),
        COMPILED: partial(peer.run, example),
    }
    for most_tokens in (None, MOST_TOKENS) if model.vocabulary else (None,):
        is_dynamic = most_tokens is not None
        label = name + ", dynamic" * is_dynamic
        source = keep(
            folder / f"{stem}{'-dynamic' * is_dynamic}.mlir",
            partial(model.write_linalg, example=example, most_tokens=most_tokens),
        )
        library = Path(tempfile.mkdtemp(dir=scratch)) / "model.so"
        cold, cached = (compile_model(source, library) for _ in range(2))
        launches = count_launches(source)

        result = torch.full(expected.shape, torch.nan)
        run, workspace_bytes = bind_library(library, example, result)
        contenders: dict[str, Run] = {SELVAGE: run, **peers}
        first = {contender: time_once(each) for contender, each in contenders.items()}
        error = float((result - expected).abs().max() / expected.abs().max())
        if not error <= TOLERANCE:
            raise OSError(f"{label} differs from PyTorch by {error:.1e} of its largest value")
        times = time_contenders(contenders, first, ROUNDS, SECONDS_IN_ROUND)
        size = source.stat().st_size
        yield Measurement(label, error, times, size, cold, cached, peer, launches, workspace_bytes)


def format_times(m: Measurement) -> str:
    milliseconds = [f"{seconds * 1e3:.1f}" for seconds in m.times.values()]
    return row([m.label, *milliseconds, f"{m.speedup:.2f}×", f"{m.error:.0e}"])


def format_costs(m: Measurement) -> str:
    seconds = [f"{each.seconds:.1f} s" for each in (m.cold, m.cached, m.peer)]
    sizes = (m.source_bytes, m.cold.peak_bytes, m.workspace_bytes)
    megabytes = [f"{size / 1e6:.1f} MB" for size in sizes]
    return row([m.label, *seconds, *megabytes, m.launches, m.peer.calls])


def tabulate(measurements: list[Measurement]) -> str:
    mean = statistics.geometric_mean(m.speedup for m in measurements)
    costs = ["Cold", "From the cache", "torch.compile", "Source", "Peak memory", "Workspace"]
    lines = [
        "# Times of whole models\n",
        "Written by `python3 tools/benchmark models`, whose method is in [Models.md](Models.md).",
        f"Milliseconds on {describe_processor()}, PyTorch {version('torch')} and ONNX Runtime "
        f"{version('onnxruntime')}.\n",
        header(["Model", *measurements[0].times, "Over eager and ONNX Runtime", "Error"]),
        *map(format_times, measurements),
        f"\nThe geometric mean of the ratios is {mean:.2f}×.\n\n## Compiling\n",
        header(["Model", *costs, "GPU launches", "Inductor's calls"]),
        *map(format_costs, measurements),
    ]
    return "\n".join(lines) + "\n"


def run(names: list[str], batches: list[int], folder: Path, output: Path) -> bool:
    torch.set_grad_enabled(False)
    folder.mkdir(parents=True, exist_ok=True)
    measurements = []
    for name in names:
        model = Model.load(name)
        for batch in batches:
            with tempfile.TemporaryDirectory() as scratch:
                for measurement in measure(model, batch, folder, Path(scratch)):
                    print(
                        format_times(measurement), format_costs(measurement), sep="\n", flush=True
                    )
                    measurements.append(measurement)
    output.mkdir(parents=True, exist_ok=True)
    (output / "ModelTimes.md").write_text(tabulate(measurements))
    return True
