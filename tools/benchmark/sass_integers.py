"""What SASS's integer instructions compute: enough to follow addresses and branches.

`IADD3 R2, P0, R4, -R5, RZ` becomes a function of `R4`, `-R5` and `RZ` that gives `R2` and
`P0`. A register is a number below 2^32, but a negated zero is 2^32, so that it carries.
"""

import functools
import operator
import re
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sass_listing import Instruction

MASK = 2**32 - 1
REGISTER = re.compile(r"\b(U?R)(\d+)(\.64)?")
PREDICATE = re.compile(r"U?P[T\d]$")
COMPARISONS = {
    name.upper(): getattr(operator, name) for name in ["lt", "le", "eq", "ne", "ge", "gt"]
}
CONNECTIVES = {"AND": operator.and_, "OR": operator.or_, "XOR": operator.xor}
#: Their first operand is no result.
STORES = ("STG", "STS", "STL", "ST", "RED", "REDG", "LDGSTS", "BAR", "WARPSYNC")


@dataclass(frozen=True)
class Effect:
    outputs: Sequence[str]
    inputs: Sequence[str] = ()
    #: None where the outputs are data, which nothing here knows.
    compute: Callable[..., Sequence[int]] | None = None


def signed(value: int, bits: int = 32) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def following(operand: str, distance: int = 1) -> str:
    """The register or constant after `operand`, such as the high half of a pair."""
    if constant := re.fullmatch(r"c\[0x0\]\[(0x\w+)\]", operand):
        return f"c[0x0][{int(constant[1], 16) + 4 * distance:#x}]"
    moved = REGISTER.sub(lambda it: f"{it[1]}{int(it[2]) + distance}", operand)
    return moved.replace("-", "~") if distance else moved


def count_words(instruction: Instruction) -> int:
    """The registers that its first result or its data take."""
    if "128" in instruction.modifiers:
        return 4
    is_pair = {"64", "WIDE", "F64"} & set(instruction.modifiers)
    return 2 if is_pair or instruction.opcode in ("CS2R", "DADD", "DMUL", "DFMA") else 1


def look_up(table: int, a: int, b: int, c: int) -> int:
    result = 0
    for row in range(8):
        if table >> row & 1:
            result |= (a if row & 4 else ~a) & (b if row & 2 else ~b) & (c if row & 1 else ~c)
    return result & MASK


def permute(a: int, selector: int, b: int) -> list[int]:
    source = (a | b << 32).to_bytes(8, "little")
    picks = [selector >> 4 * place & 15 for place in range(4)]
    chosen = [255 * (source[it & 7] >> 7) if it & 8 else source[it] for it in picks]
    return [int.from_bytes(bytes(chosen), "little")]


def to_float(bits: int) -> float:
    return float(struct.unpack("f", struct.pack("I", bits & MASK))[0])


def to_bits(value: float) -> int:
    return int(struct.unpack("I", struct.pack("f", min(max(value, -3e38), 3e38)))[0])


def with_carries(total: int) -> list[int]:
    return [total, total >> 32 >= 1, total >> 32 >= 2]


def decode_multiply(flags: set[str], outputs: list[str], inputs: list[str]) -> Effect:
    extend: Callable[[int], int] = int if "U32" in flags else signed
    if not flags & {"WIDE", "HI"}:
        return Effect(outputs, inputs, lambda a, b, *rest: with_carries((a * b & MASK) + sum(rest)))

    def compute(a: int, b: int, low: int, high: int, carry: int = 0) -> list[int]:
        total = extend(a) * extend(b) % 2**64 + low + (high << 32) + carry
        return [total, total >> 32, total >> 64][0 if "WIDE" in flags else 1 :]

    if "WIDE" in flags:
        outputs.insert(1, following(outputs[0]))
    return Effect(outputs, [*inputs[:3], following(inputs[2]), *inputs[3:]], compute)


def decode_scaled_sum(flags: set[str], outputs: list[str], inputs: list[str]) -> Effect:
    """LEA, whose sign applies to what it has shifted."""
    sign = inputs[0][0]
    inputs[0] = inputs[0].lstrip("-~")
    has_high = "HI" in flags and "SX32" not in flags
    high = inputs.pop(2).lstrip("-~") if has_high else "RZ"

    def compute(high: int, a: int, b: int, shift: int, carry: int = 0) -> list[int]:
        wide = (signed(a) if "SX32" in flags else a | high << 32) << shift
        part = (wide >> 32 if "HI" in flags else wide) & MASK
        return with_carries((MASK - part + (sign == "-") if sign in "-~" else part) + b + carry)

    return Effect(outputs, [high, *inputs], compute)


def decode_shift(flags: set[str], outputs: list[str], inputs: list[str]) -> Effect:
    width = 64 if flags & {"U64", "S64"} else 32

    def compute(low: int, shift: int, high: int) -> list[int]:
        shift = shift % width if "W" in flags else min(shift, width)
        wide = low | (signed(high) if flags & {"S32", "S64"} else high) << 32
        wide = wide << shift if "L" in flags else wide >> shift
        return [wide >> 32 if "HI" in flags else wide]

    return Effect(outputs, inputs, compute)


def decode_comparison(flags: set[str], outputs: list[str], inputs: list[str]) -> Effect:
    compare = next(COMPARISONS[it] for it in flags if it in COMPARISONS)
    connect = next(CONNECTIVES[it] for it in flags if it in CONNECTIVES)
    extend: Callable[[int], int] = int if "U32" in flags else signed

    def compute(a: int, b: int, other: int, low_halves: int | None = None) -> list[int]:
        holds = compare(extend(a), extend(b)) if low_halves is None or a != b else low_halves
        return [connect(holds, other), connect(not holds, other)]

    return Effect(outputs, inputs, compute)


def decode_predicates(opcode: str, operands: Sequence[str]) -> Effect:
    """R2P and P2R, which move those predicates that a mask names."""
    bits = [bit for bit in range(7) if int(operands[-1], 16) >> bit & 1]
    names = [f"P{bit}" for bit in bits]
    if opcode == "R2P":
        register, _, byte = operands[1].partition(".B")
        first = 8 * int(byte or 0)
        return Effect(names, [register], lambda a: [a >> first + bit & 1 for bit in bits])

    def compute(base: int, mask: int, *values: int) -> list[int]:
        return [base & ~mask | sum(it << bit for it, bit in zip(values, bits, strict=True))]

    return Effect(operands[:1], [*operands[2:], *names], compute)


def decode(instruction: Instruction) -> Effect:
    opcode, flags, operands = instruction.opcode, set(instruction.modifiers), instruction.operands
    if opcode in STORES or not operands:
        return Effect([])
    if opcode in ("R2P", "P2R"):
        return decode_predicates(opcode, operands)
    # The uniform datapath computes the same.
    opcode = opcode.removeprefix("U")
    count = 2 if PREDICATE.match(operands[0]) and opcode != "FCHK" else 1
    while opcode in ("IADD3", "IMAD", "LEA") and PREDICATE.match(operands[count]):
        count += 1
    outputs, inputs = list(operands[:count]), list(operands[count:])
    words = [following(outputs[-1], it) for it in range(count_words(instruction))]
    extend: Callable[[int], int] = int if "U32" in flags else signed

    def pick(a: int, b: int, is_least: int) -> int:
        return (min if is_least else max)(extend(a & MASK), extend(b & MASK))

    match opcode:
        case "MOV" | "S2R" | "S2UR" | "R2UR" | "LDC" | "CS2R" if not flags - {"64"}:
            sources = [following(inputs[0], it) for it in range(len(words))]
            return Effect(words, sources, lambda *values: values)
        case "IADD3" | "VIADD":
            return Effect(outputs, inputs, lambda *values: with_carries(sum(values)))
        case "IMAD":
            return decode_multiply(flags, outputs, inputs)
        case "LEA":
            return decode_scaled_sum(flags, outputs, inputs)
        case "SHF":
            return decode_shift(flags, outputs, inputs)
        case "ISETP":
            return decode_comparison(flags, outputs, inputs)
        case "LOP3" | "PLOP3":
            logic = functools.cache(functools.partial(look_up, int(inputs[3], 16)))
            if opcode == "PLOP3":
                return Effect(outputs[:1], inputs[:3], lambda *it: [logic(*it) & 1])
            return Effect(outputs, inputs[:3], lambda *it: [logic(*it) != 0, logic(*it)][-count:])
        case "SEL":
            return Effect(outputs, inputs, lambda a, b, is_first: [a if is_first else b])
        case "VIMNMX" | "IMNMX" if not flags - {"U32"}:
            return Effect(outputs, inputs, lambda a, b, is_least: [pick(a, b, is_least)])
        case "VIADDMNMX" if not flags - {"U32"}:
            return Effect(outputs, inputs, lambda a, b, c, is_least: [pick(a + b, c, is_least)])
        case "IABS":
            return Effect(outputs, inputs, lambda a: [abs(signed(a))])
        case "SGXT":
            return Effect(outputs, inputs, lambda a, n: [a % 2**n if flags else signed(a, n)])
        case "PRMT" if not flags:
            return Effect(outputs, inputs, permute)
        # ptxas writes some constants as two halves.
        case "HFMA2" if inputs[:2] == ["-RZ", "RZ"] and "NAN" not in "".join(inputs):
            halves = struct.pack(">2e", *map(float, inputs[2:]))
            return Effect(outputs, [], lambda: [int.from_bytes(halves, "big")])
        # An integer division starts from a reciprocal.
        case "I2F" if not flags - {"U32", "RP"}:
            return Effect(outputs, inputs, lambda a: [to_bits(extend(a))])
        case "MUFU" if flags == {"RCP"} and REGISTER.fullmatch(inputs[0]):
            return Effect(outputs, inputs, lambda a: [to_bits(1 / (to_float(a) or 1e-38))])
        case "F2I" if "TRUNC" in flags and not flags & {"U64", "S64", "F64"}:
            return Effect(outputs, inputs, lambda a: [int(max(0, min(MASK, to_float(a))))])
    return Effect(outputs[:-1] + words)
