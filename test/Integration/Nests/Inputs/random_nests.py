"""Runs random loop nests on integers against the reference: FILE FIRST_SEED COUNT."""

import random
import subprocess
import sys
from pathlib import Path

SIZE = 9
RANKS = {"%a": 2, "%b": 2, "%c": 1, "%d": 1, "%t": 2, "%u": 1}
COMBINERS = ["addi", "addi", "muli", "subi", "xori", "maxsi"]


def memref(buffer):
    return f"memref<{f'{SIZE}x' * RANKS[buffer]}i32>"


class Writer:
    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.lines = []
        self.count = 0
        self.buffers = self.draw.sample(sorted(RANKS), self.draw.randint(2, 5))

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def define(self, text):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def element(self, loops):
        buffer = self.draw.choice(self.buffers)
        plain = [loops[0], loops[-1]] if loops else []
        indices = []
        for dim in range(RANKS[buffer]):
            if not loops or self.draw.random() < 0.1:
                indices.append(str(self.draw.randrange(SIZE)))
            elif self.draw.random() < 0.5:
                indices.append(plain[dim])
            else:
                form = self.draw.choice(["{}", "{}", "{} + 1", "{} + 2", "8 - {}", "{} floordiv 2"])
                indices.append(form.format(self.draw.choice(loops)))
        return f"{buffer}[{', '.join(indices)}] : {memref(buffer)}"

    def value(self, loops, values):
        if self.draw.random() < 0.35:
            return self.draw.choice(values)
        values.append(self.define(f"affine.load {self.element(loops)}"))
        return values[-1]

    def combine(self, left, right):
        return self.define(f"arith.{self.draw.choice(COMBINERS)} {left}, {right} : i32")

    def store(self, loops, values):
        place = self.element(loops)
        is_update = self.draw.random() < 0.4
        left = self.define(f"affine.load {place}") if is_update else self.value(loops, values)
        self.lines.append(f"affine.store {self.combine(left, self.value(loops, values))}, {place}")

    def open_loop(self, loops):
        index = self.name()
        upper = "7"
        if loops and self.draw.random() < 0.2:
            upper = f"affine_map<(i) -> (i + 1)>({self.draw.choice(loops)})"
        lower, step = self.draw.choice([(0, 1), (0, 1), (0, 1), (1, 1), (2, 2)])
        return index, f"affine.for {index} = {lower} to {upper} step {step}"

    def loop(self, loops, values):
        index, head = self.open_loop(loops)
        self.lines.append(head + " {")
        self.block([*loops, index], list(values))
        self.lines.append("}")

    def carry(self, loops, values, start):
        index, head = self.open_loop(loops)
        carried, inside = self.name(), [*loops, index]
        result = self.define(f"{head} iter_args({carried} = {start}) -> i32 {{")
        if self.draw.random() < 0.2:
            self.store(inside, [*values, carried])
        if len(inside) < 3 and self.draw.random() < 0.3:
            last = self.carry(inside, list(values), carried)
        else:
            last = self.combine(carried, self.value(inside, list(values)))
        self.lines += [f"affine.yield {last} : i32", "}"]
        return result

    def branch(self, loops, values):
        test = self.draw.choice(["i - j >= 0", "i - 3 >= 0", "i + j - 6 == 0", "i mod 2 == 0"])
        operands = ", ".join(self.draw.choices(loops, k=2))
        self.lines.append(f"affine.if affine_set<(i, j) : ({test})>({operands}) {{")
        self.block(loops, list(values), branches=False)
        if self.draw.random() < 0.3:
            self.lines.append("} else {")
            self.block(loops, list(values), branches=False)
        self.lines.append("}")

    def block(self, loops, values, branches=True):
        for _ in range(self.draw.choice([1, 1, 2, 2, 3])):
            choice = self.draw.random()
            if len(loops) < 3 and choice < 0.7 - 0.27 * len(loops):
                self.loop(loops, values)
            elif len(loops) < 3 and choice > 0.8:
                values.append(self.carry(loops, values, self.value(loops, values)))
                self.lines.append(f"affine.store {values[-1]}, {self.element(loops)}")
            elif loops and branches and choice > 0.68:
                self.branch(loops, values)
            else:
                self.store(loops, values)

    def function(self):
        arguments = ", ".join(f"{name}: {memref(name)}" for name in ("%a", "%b", "%c", "%d"))
        self.lines.append(f"func.func @nest({arguments}, %x: i32) {{")
        for temporary, source in (("%t", "%a"), ("%u", "%c")):
            kind = memref(temporary)
            self.lines.append(f"{temporary} = memref.alloc() : {kind}")
            self.lines.append(f"memref.copy {source}, {temporary} : {kind} to {kind}")
        for _ in range(2):
            self.block([], ["%x"])
        return "\n".join([*self.lines, "return", "}", ""])


def main(path, first, count):
    failures = 0
    for seed in range(first, first + count):
        Path(path).write_text(Writer(seed).function())
        target = "emulator" if seed % 2 else "cpu"
        command = ["selvage", "run", path, "--target", target]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0 or "matches the reference" not in run.stdout:
            failures += 1
            print(f"seed {seed}: {run.returncode} {run.stderr[:300]}", flush=True)
    print(count - failures, "of", count, "nests match")


main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
