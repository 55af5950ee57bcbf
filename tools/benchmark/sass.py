"""What a kernel's machine code says of its speed. docs/Performance.md gives the method."""

import math
import tempfile
from dataclasses import dataclass
from pathlib import Path

from report import header, row
from sass_launches import parse_launch, record_launches
from sass_listing import Function, read_functions
from sass_loops import find_main_loop
from sass_trace import WARP, Launch, Tracer
from suite import ATTENTION, FORMS, KERNELS, MATMULS, SECTOR_BYTES, Kernel

# An SM of sm_90, and their number.
SMS = 132
SM_WARPS, SM_BLOCKS, SM_SCHEDULERS = 64, 32, 4
SM_REGISTERS, REGISTER_GRANULE = 65536, 8
SM_SHARED_BYTES, RESERVED_SHARED_BYTES = 228 * 1024, 1024

SAMPLED_BLOCKS = 8
#: Multiples of an irrational number spread evenly, and fall in step with no tile.
STRIDES = (5**0.5, 2**0.5, 3**0.5)
MAX_RATIO = 1.25
COLUMNS = ["Block", "Registers", "Occupancy", "KiB in flight", "For 16 bytes", "Main loop"]


@dataclass(frozen=True)
class Measures:
    name: str
    threads: int
    registers: int
    #: Warps on an SM, as a share of the most.
    occupancy: float | None
    bytes_in_flight: float | None = None
    #: On the hot path, for each 16 bytes.
    instructions: float | None = None
    main_loop: str = ""
    guesses: int = 0

    @property
    def cells(self) -> list[object]:
        def show(value: float | None, form: str, unit: int = 1) -> str:
            return "" if value is None else format(value / unit, form)

        return [
            *(self.name, self.threads or "", self.registers, show(self.occupancy, ".0%")),
            show(self.bytes_in_flight, ".1f", 1024),
            show(self.instructions, ".1f") + (" (guessed)" if self.guesses else ""),
            self.main_loop,
        ]


def count_resident_blocks(function: Function, threads: int, dynamic_shared_bytes: int) -> int:
    warps = math.ceil(threads / WARP)
    registers = math.ceil(max(function.registers, 1) / REGISTER_GRANULE) * REGISTER_GRANULE
    warps_by_registers = SM_REGISTERS // SM_SCHEDULERS // (registers * WARP) * SM_SCHEDULERS
    shared = max(function.shared_bytes, RESERVED_SHARED_BYTES) + dynamic_shared_bytes
    return min(SM_BLOCKS, min(SM_WARPS, warps_by_registers) // warps, SM_SHARED_BYTES // shared)


def get_occupancy(function: Function, threads: int, dynamic_shared_bytes: int = 0) -> float | None:
    if not threads:
        return None
    blocks = count_resident_blocks(function, threads, dynamic_shared_bytes)
    return blocks * math.ceil(threads / WARP) / SM_WARPS


def pick_id(sample: int, extent: int, stride: float) -> int:
    """Neither the first nor the last. In a long grid, each sample has its own alignment."""
    if extent <= 2:
        return 0
    if extent < 64 * SAMPLED_BLOCKS:
        return 1 + int((sample + 1) * stride % 1 * (extent - 2))
    return pick_id(sample, extent // SAMPLED_BLOCKS, stride) * SAMPLED_BLOCKS + sample


@dataclass(frozen=True)
class Totals:
    """Of one launch, scaled from its sampled blocks."""

    launch: Launch
    warp_instructions: float
    bytes_in_flight: float
    guesses: int


def trace_launch(launch: Launch) -> Totals:
    tracer = Tracer(launch)
    picked = {
        tuple(pick_id(sample, *each) for each in zip(launch.grid, STRIDES, strict=True))
        for sample in range(SAMPLED_BLOCKS)
    }
    traces = [tracer.trace(block) for block in picked]
    blocks = math.prod(launch.grid)
    resident = count_resident_blocks(
        launch.function, math.prod(launch.block), launch.dynamic_shared_bytes
    )
    loaded = SECTOR_BYTES * sum(len(it.sectors) for it in traces)
    waits = max(1, sum(it.waits for it in traces))
    return Totals(
        launch,
        warp_instructions=blocks * sum(it.instructions for it in traces) / len(traces),
        bytes_in_flight=min(resident, blocks / SMS) * loaded / waits,
        guesses=sum(len(it.guesses) for it in traces),
    )


def describe(launch: Launch) -> tuple[str, int, int, float | None]:
    function, threads = launch.function, math.prod(launch.block)
    occupancy = get_occupancy(function, threads, launch.dynamic_shared_bytes)
    return function.name, threads, function.registers, occupancy


def measure(kernel: Kernel, launches: list[Launch]) -> Measures:
    """Instructions count all launches, and the rest is of the launch that does the most."""
    if kernel in MATMULS + ATTENTION:
        loops = [
            (it, find_main_loop(it.function) or find_main_loop(it.function, ["FFMA"]))
            for it in launches
        ]
        launch, loop = max(loops, key=lambda it: it[1].products if it[1] else 0)
        return Measures(*describe(launch), main_loop=str(loop or ""))
    totals = [trace_launch(it) for it in launches]
    main = max(totals, key=lambda it: it.warp_instructions)
    vectors = sum(it.bytes for it in kernel.tensors(kernel.sizes)) / 16
    return Measures(
        *describe(main.launch),
        bytes_in_flight=main.bytes_in_flight,
        instructions=WARP * sum(it.warp_instructions for it in totals) / vectors,
        guesses=sum(it.guesses for it in totals),
    )


def compare(own: Measures, static: Measures | None, peer: Measures | None) -> list[str]:
    """The targets that `own` misses."""
    ratios = {}
    if static and own.instructions and static.instructions:
        ratios["static's registers"] = own.registers / static.registers
        ratios["static's instructions"] = own.instructions / static.instructions
    if peer and own.instructions and peer.instructions:
        ratios["the peer's instructions"] = own.instructions / peer.instructions
    misses = [f"{ratio:.2f}× {what}" for what, ratio in ratios.items() if ratio > MAX_RATIO]
    if peer and own.bytes_in_flight is not None and peer.bytes_in_flight:
        share = round(own.bytes_in_flight / peer.bytes_in_flight, 2)
        misses += [f"{share:.2f}× the peer's bytes in flight"] if share < 1 else []
    return misses


def print_functions(functions: dict[str, Function]) -> None:
    """What holds of each, however it is launched."""
    print(header(["Function", *COLUMNS]))
    for name, it in sorted(functions.items()):
        occupancy = get_occupancy(it, it.threads)
        loop = str(find_main_loop(it) or "")
        print(row(Measures(name, it.threads, it.registers, occupancy, main_loop=loop).cells))


def read_peers(texts: list[str], functions: dict[str, Function]) -> dict[Kernel, Launch]:
    peers = {}
    for text in texts:
        name, _, launch = text.partition("=")
        if name not in KERNELS:
            raise ValueError(f"'{text}' does not start with a kernel of the suite, and '='")
        peers[KERNELS[name]] = parse_launch(launch, functions)
    return peers


def print_suite(kernels: list[Kernel], forms: list[str], peers: dict[Kernel, Launch]) -> bool:
    print(header(["Kernel", "Form", "Function", *COLUMNS, "Misses"]))
    holds = True
    with tempfile.TemporaryDirectory() as folder:
        for kernel in kernels:
            peer = measure(kernel, [peers[kernel]]) if kernel in peers else None
            if peer:
                print(row([kernel.name, "peer", *peer.cells, ""]), flush=True)
            measured: dict[str, Measures] = {}
            for form in forms:
                library = Path(folder, f"{kernel.name}-{form}.so")
                own = measure(kernel, record_launches(kernel, form, library))
                misses = compare(own, measured.get("static"), peer)
                measured[form] = own
                holds &= not misses
                print(row([kernel.name, form, *own.cells, ", ".join(misses)]), flush=True)
    return holds


def run(kernels: list[Kernel], form: str | None, cubin: Path | None, launches: list[str]) -> bool:
    """Whether every kernel meets its targets."""
    functions = read_functions(cubin.read_bytes()) if cubin else {}
    if cubin and not functions:
        raise ValueError(f"'{cubin}' is neither a cubin with a kernel, nor the listing of one")
    if launches and not cubin:
        raise ValueError("--peer needs --cubin")
    if cubin and not launches:
        print_functions(functions)
        return True
    peers = read_peers(launches, functions)
    forms = [it for it in FORMS if form in (it, None)]
    return print_suite(kernels or list(peers or KERNELS.values()), forms, peers)
