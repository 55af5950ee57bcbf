"""A GPU's times as tables, with the ratios that the project's targets name.

Any time may be missing. A ratio is given only where all that it needs is there, since the
best of some of the peers would flatter Selvage.
"""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from outcome import Fields
from report import Times, header, row, write_chart
from suite import FORMS, IRREGULAR, KERNELS, MATMULS, RAGGED, Kernel, Shape

SELVAGE = {form: f"Selvage, {form}" for form in FORMS}
EAGER, CUBLAS, PADDED = "PyTorch eager", "cuBLAS", "cuBLAS, padded"
# The timer makes the graph.
COMPILE_MODES = {"torch.compile": "default", "max-autotune": "max-autotune-no-cudagraphs"}
LAUNCHES, REPLAYS = 10, 15
#: Stands for a time that is missing, and spreads to each figure that needs it.
UNKNOWN = math.nan


def get_contenders(kernel: Kernel) -> list[str]:
    peers = [CUBLAS, PADDED] if kernel in MATMULS else [EAGER, *COMPILE_MODES]
    return [*SELVAGE.values(), *peers]


def show(figure: float, form: str) -> str:
    return "–" if math.isnan(figure) else form.format(figure)


def combine(function: Callable[[list[float]], float], figures: list[float]) -> float:
    return UNKNOWN if any(map(math.isnan, figures)) else function(figures)


@dataclass(frozen=True)
class Measurement:
    kernel: Kernel
    sizes: Shape
    #: The seconds that each contender took.
    times: dict[str, float]

    def time(self, contender: str) -> float:
        return self.times.get(contender, UNKNOWN)

    @property
    def slower_form(self) -> float:
        return combine(max, [self.time(name) for name in SELVAGE.values()])

    @property
    def dynamic_cost(self) -> float:
        return self.time(SELVAGE["dynamic"]) / self.time(SELVAGE["static"])

    def speedup(self) -> float:
        return combine(min, [self.time(p) for p in (EAGER, *COMPILE_MODES)]) / self.slower_form

    def share(self, bandwidth: float) -> float:
        moved = sum(tensor.bytes for tensor in self.kernel.tensors(self.sizes))
        return moved / self.slower_form / bandwidth

    def cells(self) -> list[str]:
        times = [self.time(contender) for contender in get_contenders(self.kernel)]
        return [self.kernel.name, *(show(seconds * 1e6, "{:.1f}") for seconds in times)]


RATIO, SHARE = "{:.2f}×", "{:.0%}"


def list_streams(streams: list[Measurement], bandwidth: float) -> list[str]:
    contenders = get_contenders(streams[0].kernel)
    lines = [header(["Kernel", *contenders, "Over the best peer", "Of the copy"])]
    lines += [
        row([*m.cells(), show(m.speedup(), RATIO), show(m.share(bandwidth), SHARE)])
        for m in streams
    ]
    return lines


def tabulate_streams(streams: list[Measurement], bandwidth: float) -> list[str]:
    lines = list_streams(streams, bandwidth)
    speedups = [m.speedup() for m in streams]
    shares = [m.share(bandwidth) for m in streams]
    costs = [m.dynamic_cost for m in streams]
    summary = [
        ["Over the best peer, least", "0.97×", show(combine(min, speedups), RATIO)],
        ["Share of the copy, least", "80%", show(combine(min, shares), SHARE)],
        ["Share of the copy, mean", "90%", show(combine(statistics.mean, shares), SHARE)],
        ["Dynamic over static, most", "1.05×", show(combine(max, costs), RATIO)],
    ]
    if ragged := [m.speedup() for m in streams if m.kernel in RAGGED]:
        mean = show(combine(statistics.geometric_mean, ragged), RATIO)
        summary.append(["Over the best peer, geometric mean of the ragged", "1.4×", mean])
    return [*lines, "", header(["Measure", "Target", "Measured"]), *map(row, summary), ""]


def tabulate_matmuls(matmuls: list[Measurement]) -> list[str]:
    lines = [header(["Kernel", *get_contenders(matmuls[0].kernel), "Over cuBLAS", "TFLOP/s"])]
    for m in matmuls:
        rate = show(2 * math.prod(m.sizes) / m.slower_form / 1e12, "{:.0f}")
        lines.append(row([*m.cells(), show(m.time(CUBLAS) / m.slower_form, RATIO), rate]))
    return [*lines, ""]


def tabulate(measurements: list[Measurement], bandwidth: float) -> str:
    rate = show(bandwidth / 1e9, "{:.0f}")
    lines = [f"The copy moves {rate} GB/s. Ratios take Selvage's slower form.", ""]
    if streams := [m for m in measurements if m.kernel not in MATMULS + IRREGULAR]:
        lines += tabulate_streams(streams, bandwidth)
    if irregular := [m for m in measurements if m.kernel in IRREGULAR]:
        lines += [*list_streams(irregular, bandwidth), ""]
    if matmuls := [m for m in measurements if m.kernel in MATMULS]:
        lines += tabulate_matmuls(matmuls)
    return "\n".join(lines)


class Page:
    """The times so far of the kernels that are to run."""

    def __init__(self, sizes: dict[str, Shape], target: str) -> None:
        self._sizes, self._machine, self._bandwidth = sizes, "", UNKNOWN
        self._method = f"replays of a CUDA graph of {LAUNCHES} launches"
        if target != "cuda":
            self._method = "calls. This is a rehearsal, and no GPU took part"
        self.times: Times = {}

    def add(self, job: Fields, figures: Fields, machine: str) -> None:
        self._machine = machine
        if "contender" in job:
            self.times.setdefault(job["name"], {})[job["contender"]] = figures["seconds"]
        else:
            self._bandwidth = figures["bytes"] / figures["seconds"]

    def tabulate(self) -> str:
        measurements = [
            Measurement(KERNELS[name], sizes, self.times.get(name, {}))
            for name, sizes in self._sizes.items()
        ]
        return tabulate(measurements, self._bandwidth)

    def write(self, folder: Path, chart: str = "") -> None:
        (folder / "GpuTimes.md").write_text(
            f"# Times on a GPU\n\nMicroseconds on {self._machine}, from a [bundle](GpuCheck.md).\n"
            f"Each is the median of {REPLAYS} {self._method}.\n\n{chart}{self.tabulate()}",
            encoding="utf-8",
        )

    def draw(self, folder: Path) -> None:
        """Adds the chart to the page, where there is Matplotlib."""
        try:
            write_chart(folder / "GpuTimes.svg", self._machine, self.times)
        except ImportError as error:
            print(f"no chart: {error}")
            return
        self.write(folder, "![Speeds](GpuTimes.svg)\n\n")
