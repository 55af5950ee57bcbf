"""The loops of a matmul's SASS: those that multiply, and those that only fetch for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sass_listing import Function, Instruction

MATRIX_OPCODES = ("HGMMA", "IGMMA", "QGMMA", "HMMA", "IMMA", "QMMA")
FETCH_OPCODES = ("UTMALDG", "UBLKCP", "LDGSTS", "LDG")


@dataclass(frozen=True)
class MainLoop:
    #: What multiplies, and how many of them an iteration has.
    opcode: str
    products: int
    instructions: int
    #: Of each loop that fetches and does not multiply, as a producer warp's does.
    fetch_loops: list[int]

    def __str__(self) -> str:
        ratio = self.instructions / self.products
        text = f"{self.instructions} for {self.products} {self.opcode}: {ratio:.2f}"
        fetches = " or ".join(map(str, self.fetch_loops))
        return f"{text}, and {fetches} to fetch" if fetches else text


def count(code: Sequence[Instruction], opcodes: Sequence[str]) -> int:
    return sum(it.opcode in opcodes for it in code)


def find_loops(function: Function, opcodes: Sequence[str]) -> list[list[Instruction]]:
    """The innermost of those that hold one of `opcodes`.

    A loop runs from a label to a branch back to it. A retry that stands after the kernel's
    end also branches back, but across an EXIT.
    """
    spans = []
    for last, branch in enumerate(function.code):
        if branch.opcode == "BRA":
            first = function.labels[branch.label]
            body = function.code[first : last + 1]
            if count(body, opcodes) and all(it.guard for it in body if it.opcode == "EXIT"):
                spans.append((first, last))
    return [
        function.code[first : last + 1]
        for first, last in spans
        if sum(first <= start and end <= last for start, end in spans) == 1
    ]


def find_main_loop(function: Function, opcodes: Sequence[str] = MATRIX_OPCODES) -> MainLoop | None:
    """The loop with the most products. Of equals, the shortest is the one without guards."""
    loops = find_loops(function, opcodes)
    if not loops:
        return None
    body = min(loops, key=lambda it: (-count(it, opcodes), len(it)))
    fetching = [] if count(body, FETCH_OPCODES) else find_loops(function, FETCH_OPCODES)
    return MainLoop(
        opcode=next(it.opcode for it in body if it.opcode in opcodes),
        products=count(body, opcodes),
        instructions=len(body),
        fetch_loops=[len(it) for it in fetching if not count(it, opcodes)],
    )
