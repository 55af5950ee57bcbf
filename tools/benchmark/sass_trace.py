"""Follows the warps of a block through a kernel's SASS, and counts what they issue.

Indices are computed, from the launch's own arguments. What comes from memory is unknown.
A warp *waits* where ptxas has marked an instruction to wait for a load, and that wait
serves all loads issued before it:

    LDG R4; LDG R8; FADD R0, R4, R8     one wait, for two loads
    LDG R4; FADD R0, R0, R4; LDG R8     and a second, at the first use of R8
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sass_integers import MASK, PREDICATE, decode, following
from sass_listing import Function, Instruction
from suite import SECTOR_BYTES

WARP = 32
#: Buffers start at multiples of this.
BUFFER_SPACING = 2**40
#: The start of a buffer is taken to stay in the cache, as a bias or a weight does.
CACHED_BYTES = 2**20
MAX_STEPS = 10**6
#: The whole warp meets at these.
COLLECTIVES = ("BAR", "WARPSYNC", "SHFL")
ZEROS = ("RZ", "URZ", "SRZ", "SR_CgaCtaId")

#: A value for each lane, where None is unknown.
Column = list[int | None]
UNKNOWN: Column = [None] * WARP


@dataclass(frozen=True)
class Launch:
    function: Function
    grid: Sequence[int]
    block: Sequence[int]
    dynamic_shared_bytes: int
    arguments: Sequence[int]

    @property
    def constants(self) -> dict[int, int]:
        """The words of constant memory, by their address."""
        words = {4 * place: it for place, it in enumerate([*self.block, *self.grid])}
        for (offset, size), value in zip(self.function.parameters, self.arguments, strict=True):
            for byte in range(0, size, 4):
                words[self.function.parameter_base + offset + byte] = value >> 8 * byte & MASK
        return words


@dataclass
class Trace:
    """Of one block."""

    instructions: int = 0
    #: The sectors that it loads from beyond the cache, and the most waits of a warp for them.
    sectors: set[int] = field(default_factory=set)
    waits: int = 0
    #: The branches whose condition was data.
    guesses: set[int] = field(default_factory=set)


def split_index(index: int, extents: Sequence[int]) -> list[int]:
    return [index // math.prod(extents[:axis]) % extents[axis] for axis in range(3)]


class Tracer:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.code = launch.function.code
        self.labels = launch.function.labels
        self.constants = launch.constants
        self.effects = [decode(it) for it in self.code]

    def trace(self, block: Sequence[int]) -> Trace:
        trace = Trace()
        for first in range(0, math.prod(self.launch.block), WARP):
            Warp(self, trace, block, first).run()
        return trace

    def guess(self, place: int) -> bool:
        """Whether a branch on data is taken: only to skip the call of a slow path."""
        if self.code[place].opcode != "BRA":
            return False
        skipped = self.code[place : self.labels[self.code[place].label]]
        return any(it.opcode == "CALL" for it in skipped)


class Warp:
    def __init__(self, tracer: Tracer, trace: Trace, block: Sequence[int], first: int) -> None:
        self.tracer, self.trace = tracer, trace
        extents = tracer.launch.block
        self.values: dict[str, Column] = {name: [0] * WARP for name in ZEROS}
        self.values |= {"PT": [1] * WARP, "UPT": [1] * WARP, "SR_LANEID": [*range(WARP)]}
        for axis, name in enumerate("XYZ"):
            ids = [split_index(first + lane, extents)[axis] for lane in range(WARP)]
            self.values |= {f"SR_TID.{name}": [*ids], f"SR_CTAID.{name}": [block[axis]] * WARP}
        self.fixed = set(self.values)
        #: The lanes that stand at each place, and those that each BSSY gathered.
        self.places = {0: set(range(min(WARP, math.prod(extents) - first)))}
        self.gathered: dict[str, set[int]] = {}
        self.returns: dict[int, list[int]] = {lane: [] for lane in range(WARP)}
        #: A mask of the scoreboards that count loads since the last wait.
        self.pending = 0
        self.waits = 0

    def read(self, operand: str) -> Column:
        if operand in self.values:
            return self.values[operand]
        if re.fullmatch(r"-?0x\w+", operand):
            return [int(operand, 16) & MASK] * WARP
        if constant := re.fullmatch(r"c\[0x0\]\[(0x\w+|U?RZ)\]", operand):
            address = 0 if constant[1].endswith("Z") else int(constant[1], 16)
            return [self.tracer.constants.get(address)] * WARP
        whole = {"!": 1, "~": MASK, "-": MASK + 1}.get(operand[0])
        if whole is None:
            return UNKNOWN
        return [None if it is None else whole - it for it in self.read(operand[1:])]

    def write(self, name: str, lanes: Iterable[int], values: Iterable[int | None]) -> None:
        if name not in self.fixed:
            column = self.values[name] = [*self.values.get(name, UNKNOWN)]
            mask = 1 if PREDICATE.match(name) else MASK
            for lane, value in zip(lanes, values, strict=False):
                column[lane] = None if value is None else value & mask

    def compute(self, place: int, lanes: set[int]) -> None:
        effect = self.tracer.effects[place]
        columns = [self.read(it) for it in effect.inputs]
        results: list[Sequence[int | None]] = [UNKNOWN] * len(lanes)
        if effect.compute:
            rows = [tuple(column[lane] for column in columns) for lane in lanes]
            known = {row: effect.compute(*row) for row in set(rows) if None not in row}
            results = [known.get(row, UNKNOWN) for row in rows]
        for number, name in enumerate(effect.outputs):
            self.write(name, lanes, (it[number] for it in results))

    def vote(self, instruction: Instruction, lanes: set[int]) -> None:
        column = self.read(instruction.operands[-1])
        votes = [column[lane] for lane in lanes]
        outcome = None if None in votes else (all if "ALL" in instruction.modifiers else any)(votes)
        self.write(instruction.operands[-2], range(WARP), [outcome] * WARP)

    def load(self, place: int, lanes: set[int]) -> None:
        instruction = self.tracer.code[place]
        address = re.search(r"\[(R\d+)\.64(?:\+(-?0x\w+))?\]", ",".join(instruction.operands))
        if not address:
            return
        lows, highs = self.read(address[1]), self.read(following(address[1]))
        for lane in lanes:
            low, high = lows[lane], highs[lane]
            if low is None or high is None:
                continue
            byte = (low | high << 32) + int(address[2] or "0", 16)
            if byte % BUFFER_SPACING >= CACHED_BYTES:
                self.trace.sectors.add(byte // SECTOR_BYTES)
                self.pending |= 1 << instruction.scoreboard

    def is_blocked(self, place: int) -> bool:
        instruction = self.tracer.code[place]
        others = set().union(*(lanes for at, lanes in self.places.items() if at != place))
        if instruction.opcode == "BSYNC":
            return bool(others & self.gathered.get(instruction.operands[0], set()))
        return instruction.opcode in COLLECTIVES

    def go(self, place: int, lanes: set[int]) -> None:
        if lanes:
            self.places[place] = self.places.get(place, set()) | lanes

    def select(self, place: int, lanes: set[int]) -> tuple[set[int], set[int]]:
        """The lanes whose conditions hold, and those that data decides."""
        instruction = self.tracer.code[place]
        conditions = [instruction.guard] if instruction.guard else []
        if instruction.opcode in ("BRA", "BREAK", "EXIT"):
            conditions += [it for it in instruction.operands if PREDICATE.match(it.lstrip("!"))]
        unsure: set[int] = set()
        for column in map(self.read, conditions):
            lanes = {lane for lane in lanes if column[lane] != 0}
            unsure |= {lane for lane in lanes if column[lane] is None}
        return lanes - unsure, lanes & unsure

    def branch(self, place: int, lanes: set[int]) -> None:
        instruction = self.tracer.code[place]
        if instruction.opcode == "RET":
            for lane in lanes:
                self.go(self.returns[lane].pop(), {lane})
        elif instruction.opcode != "EXIT":
            self.go(self.tracer.labels[instruction.label], lanes)
            for lane in lanes if instruction.opcode == "CALL" else ():
                self.returns[lane].append(place + 1)

    def step(self, place: int) -> None:
        instruction = self.tracer.code[place]
        lanes = self.places.pop(place)
        active, unsure = self.select(place, lanes)
        # An asynchronous copy has no scoreboard, and DEPBAR waits for it.
        if self.pending & (MASK if instruction.opcode == "DEPBAR" else instruction.awaited):
            self.waits += 1
            self.pending = 0
        match instruction.opcode:
            # It asks whether the warp has diverged, and that of a hot path has not.
            case "BRA" if "DIV" in instruction.modifiers:
                pass
            case "BRA" | "CALL" | "RET" | "EXIT":
                if unsure:
                    self.trace.guesses.add(place)
                    active |= unsure if self.tracer.guess(place) else set()
                self.branch(place, active)
                lanes = lanes - active
            case "BSSY":
                self.gathered[instruction.operands[0]] = active
            case "BREAK":
                self.gathered[instruction.operands[-1]] -= active
            case "VOTE" | "VOTEU" if PREDICATE.match(instruction.operands[-2]):
                self.vote(instruction, active)
            case _:
                if instruction.opcode in ("LDG", "LDGSTS"):
                    self.load(place, active | unsure)
                self.compute(place, active)
                for name in self.tracer.effects[place].outputs if unsure else ():
                    self.write(name, unsure, UNKNOWN)
        self.go(place + 1, lanes)

    def run(self) -> None:
        """Lanes that have diverged take turns, the earliest in the code first."""
        for _ in range(MAX_STEPS):
            if not self.places:
                self.trace.waits = max(self.trace.waits, self.waits)
                return
            is_split = len(self.places) > 1
            self.step(min(self.places, key=lambda it: (is_split and self.is_blocked(it), it)))
            self.trace.instructions += 1
        raise OSError(f"a warp of {self.tracer.launch.function.name} does not end")
