"""programs.py KIND N: prints a function that grows with N."""

import sys


def function(arguments, lines, value, result):
    listed = ", ".join(f"{name}: {type_}" for name, type_ in arguments.items())
    body = "\n".join(f"  {line}" for line in lines)
    return f"func.func @f({listed}) -> {result} {{\n{body}\n  return {value} : {result}\n}}"


def dense(widths, rows="64"):
    """A matmul and a tanh for each width after the first."""
    arguments = {"%x0": f"tensor<{rows}x{widths[0]}xf32>"}
    lines = ["%zero = arith.constant 0.0 : f32"]
    if rows == "?":
        lines += [
            "%c0 = arith.constant 0 : index",
            f"%n = tensor.dim %x0, %c0 : {arguments['%x0']}",
        ]
    for i, (depth, width) in enumerate(zip(widths, widths[1:], strict=False)):
        x, y = f"tensor<{rows}x{depth}xf32>", f"tensor<{rows}x{width}xf32>"
        arguments[f"%w{i}"] = w = f"tensor<{depth}x{width}xf32>"
        lines += [
            f"%e{i} = tensor.empty({'%n' * (rows == '?')}) : {y}",
            f"%z{i} = linalg.fill ins(%zero : f32) outs(%e{i} : {y}) -> {y}",
            f'%y{i} = linalg.matmul {{sched.name = "P{i}"}} ins(%x{i}, %w{i} : {x}, {w})',
            f"  outs(%z{i} : {y}) -> {y}",
            f'%x{i + 1} = math.tanh %y{i} {{sched.name = "T{i}"}} : {y}',
        ]
    return function(arguments, lines, f"%x{len(widths) - 1}", y)


def concat(count):
    part = "tensor<5x?xf32>"
    arguments = {f"%a{i}": part for i in range(count)}
    types = ", ".join(arguments.values())
    line = f"%r = tensor.concat dim(1) {', '.join(arguments)} : ({types}) -> {part}"
    return function(arguments, [line], "%r", part)


def broadcast(rank):
    """Adds a tensor that has every other dimension."""
    whole, half = (f"tensor<{'?x' * count}f32>" for count in (rank, rank // 2))
    axes = [f"d{axis}" for axis in range(rank)]
    every, odd = (
        f"affine_map<({','.join(axes)}) -> ({','.join(it)})>" for it in (axes, axes[1::2])
    )
    lines = [
        f"%r = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [{every},",
        f"  {odd}, {every}] ins(%a, %b : {whole}, {half}) outs(%a : {whole}) -> {whole}",
    ]
    return function({"%a": whole, "%b": half}, lines, "%r", whole)


def shuffles(count):
    """Each step views 210 values as a matrix of another shape, and transposes that."""
    flat, lines = "tensor<210xf32>", []
    for i in range(count):
        rows = (2, 3, 5, 7, 6)[i % 5]
        wide, tall = f"tensor<{rows}x{210 // rows}xf32>", f"tensor<{210 // rows}x{rows}xf32>"
        lines += [
            f"%m{i} = tensor.expand_shape %v{i} [[0, 1]] output_shape [{rows}, {210 // rows}]",
            f"  : {flat} into {wide}",
            f"%e{i} = tensor.empty() : {tall}",
            f"%t{i} = linalg.transpose ins(%m{i} : {wide}) outs(%e{i} : {tall})",
            "  permutation = [1, 0]",
            f"%v{i + 1} = tensor.collapse_shape %t{i} [[0, 1]] : {tall} into {flat}",
        ]
    return function({"%v0": flat}, lines, f"%v{count}", flat)


def chain(count):
    row = "tensor<8xf32>"
    lines = [f"%x{i + 1} = math.sin %x{i} : {row}" for i in range(count)]
    return function({"%x0": row}, lines, f"%x{count}", row)


KINDS = {
    "equal": lambda count: dense([32] * (count + 1)),
    "different": lambda count: dense(range(32, 33 + count)),
    "dynamic": lambda count: dense([32] * (count + 1), rows="?"),
    "concat": concat,
    "broadcast": broadcast,
    "shuffles": shuffles,
    "chain": chain,
}
print(KINDS[sys.argv[1]](int(sys.argv[2])))
