"""Runs random matmuls under random schedules for warp groups: warp_groups.py SEED COUNT.

Each must be proved, and match the reference. It prints the forms that the cases had.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

draw = random.Random(sys.argv[1])


def schedule(tile, groups, depth, blocks, lanes, turned):
    rows, columns, k = tile
    text = f"""
      %c = sched.stage "C"
      %lhs, %rhs, %p, %out = sched.as_matmul %c tiles {groups * rows}, {columns}, {k}
      %i, %j, %k = sched.loops %p
      %io, %group, %ii = sched.split %i by {groups}, {rows}
      %jo, %ji = sched.split %j by {columns}
      %ko, %ki = sched.split %k by {k}
      sched.reorder %io, %jo, %group, %ko, %ii, %ji, %ki"""
    if blocks:
        text += f"""
      %tile = sched.fuse %io, %jo
      %turn, %block = sched.split %tile by {blocks}
      sched.reorder %block, %turn
      sched.bind %block to block_x"""
    else:
        text += "\nsched.bind %io to block_y\nsched.bind %jo to block_x"
    text += """
      sched.bind %group to thread_y
      %thread = sched.tensorize_group %ii, %ji, %ki
      sched.reorder %thread, %ko
      sched.set_scope %p output 0 in local
      sched.reverse_compute_at %out under %thread"""
    for side, turns in zip(("lhs", "rhs"), turned, strict=True):
        text += f"""
      sched.set_scope %{side} output 0 in shared
      sched.compute_at %{side} under %ko
      %{side}_r, %{side}_c = sched.loops %{side} innermost
      %{side}_v, %{side}_l = sched.split %{side}_c by {lanes}
      %{side}_f = sched.fuse %{side}_r, %{side}_v
      %{side}_s, %{side}_t = sched.split %{side}_f by 128
      sched.bind %{side}_t to thread_x
      sched.vectorize %{side}_l"""
        if turns:
            text += f"\nsched.transform_layout %{side} output 0 to affine_map<(i, j) -> (j, i)>"
    return f"sched.schedule @s for @matmul {{{text}\nsched.specialize %ko depth {depth}\n}}"


seen = set()
for number in range(int(sys.argv[2])):
    element = ["f16", "bf16", "f16", "i8"][number % 4]
    form = draw.choice(["nn", "nt", "tn", "tt"])
    lanes = 16 if element == "i8" else 8
    tile = (draw.choice([64, 64, 128]), draw.choice([16, 32, 48, 64, 128]))
    tile += (lanes * draw.choice([2, 4, 6, 8, 16]),)
    turned = [element == "i8" and form[0] == "t", element == "i8" and form[1] == "n"]
    plan = (tile, draw.choice([1, 2]), draw.choice([2, 3]), draw.choice([0, 1, 2]), lanes, turned)
    step = draw.choice([1, lanes, lanes])
    m, n, k = (step * draw.randint(1, 200 // step) for _ in "MNK")
    is_dynamic = number % 3 == 2
    sizes = "???" if is_dynamic else map(str, (m, n, k))
    source = subprocess.check_output(
        [sys.executable, Path(__file__).with_name("matmul.py"), element, form, *sizes], text=True
    )
    source += schedule(*plan)
    inputs = [f"{k}x{m}" if form[0] == "t" else f"{m}x{k}"]
    inputs += [f"{n}x{k}" if form[1] == "t" else f"{k}x{n}"]
    misalign = draw.choice(["0", "0", "0", "1"])
    print(element, form, m, n, k, plan, is_dynamic, misalign, file=sys.stderr, flush=True)
    run = ["selvage", "run", "-", "--target=emulator", "--require-proof", f"--misalign={misalign}"]
    subprocess.run(
        run + [f"--input={each}" for each in inputs], input=source, text=True, check=True
    )
    loops = ["selvage", "compile", "-", "--emit=loop", "--skip-proof"]
    text = subprocess.check_output(loops, input=source, text=True)
    seen.update(re.findall(r"tensor_copy|fence_proxy|transposed", text))
    seen.update(", ".join(re.findall(r"swizzles \[(.*?)\]", text)).split(", "))
print("passed, with", *sorted(seen))
