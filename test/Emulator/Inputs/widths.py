"""Compares the emulator's access counters with the loads and stores in the PTX."""

import json
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

ELEMENTS = {"i8": 1, "half": 2, "float": 4, "i64": 8}
LANES = (1, 2, 3, 4, 5, 6, 7, 8, 12, 16)
ALIGNMENTS = (1, 2, 4, 8, 16)


def vector_copy(element, lanes, alignment):
    kind = f"<{lanes} x {element}>"
    yield f"%x = load {kind}, ptr %from, align {alignment}"
    yield f"store {kind} %x, ptr %to, align {alignment}"


def scalar_copies(element, lanes, alignment):
    for i in range(lanes):
        offset = i * ELEMENTS[element] | alignment
        claim = f"align {offset & -offset}"
        yield f"%in{i} = getelementptr inbounds {element}, ptr %from, i32 {i}"
        yield f"%out{i} = getelementptr inbounds {element}, ptr %to, i32 {i}"
        yield f"%x{i} = load {element}, ptr %in{i}, {claim}"
        yield f"store {element} %x{i}, ptr %out{i}, {claim}"


def kernels():
    for element, lanes, alignment in product(ELEMENTS, LANES, ALIGNMENTS):
        size = ELEMENTS[element]
        if not size <= alignment < 2 * size * lanes or size * lanes > 64:
            continue
        for body in (vector_copy, scalar_copies):
            name = f"{body.__name__}_{lanes}x{element}_{alignment}"
            lines = "\n".join(body(element, lanes, alignment))
            head = f"define ptx_kernel void @{name}(ptr noalias %from, ptr noalias %to)"
            yield name, f"{head} {{\n{lines}\nret void\n}}\n"


def count(ptx, opcode):
    found = re.findall(rf"\b{opcode}\.global(?:\.nc)?(?:\.v(\d))?\.[bfsu](\d+)", ptx)
    return Counter(str(int(lanes or 1) * int(bits) // 8) for lanes, bits in found)


def main(path):
    names, texts = zip(*kernels(), strict=True)
    Path(path).write_text("".join(texts))

    def emulate(*flags):
        return subprocess.check_output(["selvage-emulate", path, *flags], text=True)

    entries = emulate("--ptx").split(".entry ")[1:]
    reports = re.findall(r"^\{.*?^\}", emulate("in:64", "out:64", "--counters"), re.M | re.S)
    wrong = []
    for name, ptx, report in zip(names, entries, map(json.loads, reports), strict=True):
        for opcode, key in (("ld", "global_loads"), ("st", "global_stores")):
            if count(ptx, opcode) != report[key]:
                wrong.append(f"{name}: {key} {report[key]}, but PTX has {count(ptx, opcode)}")
    if wrong:
        sys.exit("\n".join(wrong))
    print(len(names), "kernels agree with their PTX")


main(sys.argv[1])
