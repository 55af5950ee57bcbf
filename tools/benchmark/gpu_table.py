"""A GPU's times as tables, with the ratios that the project's targets name."""

import math
import statistics
from dataclasses import dataclass

from report import header, row
from suite import FORMS, MATMULS, RAGGED, Kernel, Shape

SELVAGE = {form: f"Selvage, {form}" for form in FORMS}
EAGER, CUBLAS, PADDED = "PyTorch eager", "cuBLAS", "cuBLAS, padded"
# The timer makes the graph.
COMPILE_MODES = {"torch.compile": "default", "max-autotune": "max-autotune-no-cudagraphs"}


@dataclass(frozen=True)
class Measurement:
    kernel: Kernel
    sizes: Shape
    #: The seconds that each contender took.
    times: dict[str, float]

    @property
    def slower_form(self) -> float:
        return max(self.times[name] for name in SELVAGE.values())

    @property
    def dynamic_cost(self) -> float:
        return self.times[SELVAGE["dynamic"]] / self.times[SELVAGE["static"]]

    def speedup(self) -> float:
        return min(self.times[peer] for peer in (EAGER, *COMPILE_MODES)) / self.slower_form

    def share(self, bandwidth: float) -> float:
        moved = sum(tensor.bytes for tensor in self.kernel.tensors(self.sizes))
        return moved / self.slower_form / bandwidth

    def cells(self) -> list[str]:
        return [self.kernel.name, *(f"{seconds * 1e6:.1f}" for seconds in self.times.values())]


def tabulate_streams(streams: list[Measurement], bandwidth: float) -> list[str]:
    lines = [header(["Kernel", *streams[0].times, "Over the best peer", "Of the copy"])]
    lines += [
        row([*m.cells(), f"{m.speedup():.2f}×", f"{m.share(bandwidth):.0%}"]) for m in streams
    ]
    shares = [m.share(bandwidth) for m in streams]
    summary = [
        ["Over the best peer, least", "0.97×", f"{min(m.speedup() for m in streams):.2f}×"],
        ["Share of the copy, least", "80%", f"{min(shares):.0%}"],
        ["Share of the copy, mean", "90%", f"{statistics.mean(shares):.0%}"],
        ["Dynamic over static, most", "1.05×", f"{max(m.dynamic_cost for m in streams):.2f}×"],
    ]
    if ragged := [m.speedup() for m in streams if m.kernel in RAGGED]:
        mean = statistics.geometric_mean(ragged)
        summary.append(["Over the best peer, geometric mean of the ragged", "1.4×", f"{mean:.2f}×"])
    return [*lines, "", header(["Measure", "Target", "Measured"]), *map(row, summary), ""]


def tabulate_matmuls(matmuls: list[Measurement]) -> list[str]:
    lines = [header(["Kernel", *matmuls[0].times, "Over cuBLAS", "TFLOP/s"])]
    for m in matmuls:
        rate = 2 * math.prod(m.sizes) / m.slower_form / 1e12
        lines.append(row([*m.cells(), f"{m.times[CUBLAS] / m.slower_form:.2f}×", f"{rate:.0f}"]))
    return [*lines, ""]


def tabulate(measurements: list[Measurement], bandwidth: float) -> str:
    lines = [f"The copy moves {bandwidth / 1e9:.0f} GB/s. Ratios take Selvage's slower form.", ""]
    if streams := [m for m in measurements if m.kernel not in MATMULS]:
        lines += tabulate_streams(streams, bandwidth)
    if matmuls := [m for m in measurements if m.kernel in MATMULS]:
        lines += tabulate_matmuls(matmuls)
    return "\n".join(lines)
