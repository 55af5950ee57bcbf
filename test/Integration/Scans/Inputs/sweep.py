"""Runs seeded scans, each under a schedule for each target: sweep.py FIRST COUNT."""

import random
import re
import subprocess
import sys

COMBINERS = {
    "i": ["addi", "addi", "muli", "maxsi", "minui", "xori", "andi"],
    "f": ["addf", "addf", "maximumf", "minnumf"],
}
STEPS = [0, 1, 2, 5, 31, 33, 130, 517]


def write_nest(draw, shape, axis, memref, element):
    """The loop that scans one line of %x into %y."""
    steps = shape[axis]
    form = draw.choice(["carried", "exclusive", "recurrence", "branch", "argmax"])
    place = "symbol(%n) - 1 - {}" if draw.random() < 0.3 else "{}"

    def element_at(step):
        indices = [f"%i{dim}" for dim in range(len(shape))]
        indices[axis] = place.format(f"({step})")
        return f"[{', '.join(indices)}] : {memref}"

    combine = f"arith.{draw.choice(COMBINERS[element[0]])} %old, %v : {element}"
    load = f"%v = affine.load %x{element_at('%j')}"
    store = f"affine.store %new, %y{element_at('%j')}"
    recur = f"{load}\n%old = affine.load %y{element_at('%j - 1')}\n%new = {combine}\n{store}"
    first = f"%first = affine.load %x{element_at(0)}\naffine.store %first, %y{element_at(0)}"
    start = f"%start = arith.constant {'2.0' if element[0] == 'f' else 2} : {element}"
    if form == "recurrence" and steps > 0:
        return f"{first}\naffine.for %j = 1 to %n {{\n{recur}\n}}"
    if form in ("recurrence", "branch"):
        later = "affine_set<(j) : (j - 1 >= 0)>(%j)"
        branch = f"affine.if {later} {{\n{recur}\n}} else {{\n{first}\n}}"
        return f"affine.for %j = 0 to %n {{\n{branch}\n}}"
    if form == "argmax":
        is_float = element[0] == "f"
        test = ("cmpf o" if is_float else "cmpi s") + draw.choice(["gt", "ge", "lt", "le"])
        return f"""{start}
            %r:2 = affine.for %j = 0 to %n iter_args(%old = %start, %at = %start)
                -> ({element}, {element}) {{
              {load}
              %low = affine.apply affine_map<(j) -> (j mod 100)>(%j)
              %tag = arith.index_cast %low : index to {"i32" if is_float else element}
              {f"%real = arith.sitofp %tag : i32 to {element}" if is_float else ""}
              %wins = arith.{test}, %v, %old : {element}
              %key = arith.select %wins, %v, %old : {element}
              %new = arith.select %wins, {"%real" if is_float else "%tag"}, %at : {element}
              {store}
              affine.yield %key, %new : {element}, {element}
            }}"""
    if form == "exclusive":
        store = store.replace("%new", "%old")
    return f"""{start}
        %r = affine.for %j = 0 to %n iter_args(%old = %start) -> {element} {{
          {load}
          %new = {combine}
          {store}
          affine.yield %new : {element}
        }}"""


def draw_function(draw):
    shape = [draw.choice([1, 2, 3, 9, 37]) for _ in range(draw.randint(1, 3))]
    axis = draw.randrange(len(shape))
    shape[axis] = draw.choice(STEPS)
    sizes = [
        "?" if size < 3 and dim == axis or draw.random() < 0.2 else size
        for dim, size in enumerate(shape)
    ]
    element = draw.choice(["i8", "i32", "i32", "i64", "f32", "f32", "f64", "f16"])
    memref = f"memref<{'x'.join(map(str, sizes))}x{element}>"
    text = write_nest(draw, shape, axis, memref, element)
    queries = ""
    for dim in reversed(range(len(shape))):
        name = "%n" if dim == axis else f"%m{dim}"
        queries += f"%c{dim} = arith.constant {dim} : index\n"
        queries += f"{name} = memref.dim %x, %c{dim} : {memref}\n"
        if dim != axis:
            text = f"affine.for %i{dim} = 0 to {name} {{\n{text}\n}}"
    function = f"func.func @f(%x: {memref}, %y: {memref}) {{\n{queries}{text}\nreturn\n}}\n"
    return function, shape, "?" not in sizes


def draw_configuration(draw, target, is_static):
    part = draw.choice(["", "", " part 1", " part 100"])
    if target == "cpu":
        band = draw.choice(["", "", " band 5", " band 16"])
        return f"lanes {draw.choice([2, 4, 8])}{band}{part}{draw.choice(['', ' parallel'])}"
    threads = draw.choice([32, 64])
    forms = ["team 1", "team 8", f"team {threads}", "band 7", "band 16"] + 2 * is_static * [
        "packed"
    ]
    form = draw.choice(forms)
    lanes = draw.choice([2, 4] if form == "packed" else [1, 2, 4])
    return f"lanes {lanes} threads {threads} vectors {draw.choice([1, 2])} {form}{part}"


def call(text, *command):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode or "warning" in done.stderr or "inconclusive" in done.stdout:
        sys.exit(f"{text}\n{' '.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


first, count = map(int, sys.argv[1:])
for seed in range(first, first + count):
    draw = random.Random(seed)
    function, shape, is_static = draw_function(draw)
    imported = call(function, "selvage-opt", "--convert-scf-to-loop")
    # Outside all loops, a load and a loop's result are stages too, but no part of the scan.
    stages = re.findall(r'loop.stage "(.*?)"(.*?)}', imported, re.S)
    names = [name for name, body in stages if not re.search(r"store .*%(load|value)", body)]
    handles = "".join(f'%{name} = sched.stage "{name}"\n' for name in names)
    stages = ", ".join(f"%{name}" for name in names)
    for target in ("emulator", "cpu"):
        scan = f"sched.scan {stages} {draw_configuration(draw, target, is_static)}"
        call(
            f"// seed {seed}\n{function}sched.schedule @s for @f {{\n{handles}{scan}\n}}",
            *("selvage", "run", "-", "--target", target, "--check", "--require-proof"),
            *("--values=-3..3", f"--misalign={draw.randrange(3)}"),
            *2 * ["--input=" + "x".join(map(str, shape))],
        )
print(2 * count, "runs match")
