"""The kernels whose compile time is measured, as linalg with a schedule.

tvm_kernels.py states the same computations and schedules for TVM.
"""

ROW_MAJOR = "ijkl"


def stage(name: str, source: str, types: tuple[str, str], body: str, **form: str) -> str:
    """One linalg.generic, from %x to %r, whose result is `%name`.

    `form` may give `read`, the index of the source; `sizes`, the dynamic sizes of the result;
    and `start`, which makes it a reduction of the last axis into %acc.
    """
    source_type, result_type = types
    element = result_type.removeprefix("tensor<").removesuffix(">").lstrip("0123456789?x")
    rank = result_type.removesuffix(element + ">").count("x")
    kinds = ['"parallel"'] * rank + ['"reduction"'] * ("start" in form)
    axes, written = ", ".join(ROW_MAJOR[: len(kinds)]), ", ".join(ROW_MAJOR[:rank])
    text = f"%{name}.0 = tensor.empty({form.get('sizes', '')}) : {result_type}\n"
    if "start" in form:
        text += f"""%{name}.start = arith.constant {form["start"]} : {element}
            %{name}.1 = linalg.fill ins(%{name}.start : {element})
                outs(%{name}.0 : {result_type}) -> {result_type}\n"""
    return f"""{text}%{name} = linalg.generic {{
        indexing_maps = [affine_map<({axes}) -> ({form.get("read", axes)})>,
                         affine_map<({axes}) -> ({written})>],
        iterator_types = [{", ".join(kinds)}]}}
        ins({source} : {source_type}) outs(%{name}.{int("start" in form)} : {result_type})
        attrs = {{sched.name = "{name}"}} {{
      ^bb0(%x: {element}, %acc: {element}):
        {body}
        linalg.yield {"%r" if body else "%x"} : {element}
      }} -> {result_type}\n"""


def module(arguments: str, body: str, results: dict[str, str], schedule: str) -> str:
    types = ", ".join(results.values())
    return f"""func.func @kernel({arguments}) -> ({types}) {{
        {body}
        return {", ".join(results)} : {types}
      }}
      sched.schedule @only for @kernel {{ {schedule} }}\n"""


def spread(name: str, threads: int, lanes: int) -> str:
    """Deals the one loop of a stage out to blocks, threads and lanes."""
    return f"""%{name} = sched.stage "{name}"
        %{name}.i = sched.loops %{name}
        %{name}.b, %{name}.t, %{name}.v = sched.split %{name}.i by {threads}, {lanes}
        sched.bind %{name}.b to block_x
        sched.bind %{name}.t to thread_x
        sched.vectorize %{name}.v\n"""


def shift() -> str:
    source, result = "tensor<3xf16>", "tensor<2xf16>"
    body = stage("C", "%a", (source, result), "", read="i + 1")
    return module(f"%a: {source}", body, {"%C": result}, spread("C", 1, 2))


def sliced() -> str:
    source, result = "tensor<1x3xf16>", "tensor<1x2xf16>"
    body = f"%v = tensor.extract_slice %a[0, 1] [1, 2] [1, 1] : {source} to {result}\n"
    body += stage("C", "%v", (result, result), "")
    schedule = spread("C", 1024, 2).replace(
        "%C.i = sched.loops %C", "%r, %c = sched.loops %C\n%C.i = sched.fuse %r, %c"
    )
    return module(f"%a: {source}", body, {"%C": result}, schedule)


def chars(lanes: int) -> str:
    element = f"vector<{lanes}xi8>"
    row = f"tensor<64x{element}>"
    add = f"%one = arith.constant dense<1> : {element}\n%r = arith.addi %x, %one : {element}"
    return module(f"%a: {row}", stage("B", "%a", (row, row), add), {"%B": row}, spread("B", 8, 1))


def runtime_extent() -> str:
    source, part, result = "tensor<1024xf32>", "tensor<?xf32>", "tensor<32xf32>"
    step = """%i = linalg.index 0 : index
        %word = arith.index_cast %i : index to i32
        %weight = arith.sitofp %word : i32 to f32
        %term = arith.mulf %weight, %x : f32
        %r = arith.addf %acc, %term : f32"""
    body = f"""%read = tensor.extract %count[] : tensor<i32>
        %n = arith.index_cast %read : i32 to index
        %v = tensor.extract_slice %a[0] [%n] [1] : {source} to {part}\n"""
    body += stage("B", "%v", (part, result), step, read="j", start="0.0")
    schedule = """%B = sched.stage "B"
        %i, %j = sched.loops %B
        %b, %t = sched.split %i into 1
        %tile, %step = sched.split %j by 32
        sched.reorder %b, %tile, %t, %step
        sched.bind %b to block_x
        sched.bind %t to thread_x
        %copy = sched.cache_read %B input 0 in shared
        sched.compute_at %copy under %tile
        %fetch = sched.loops %copy innermost
        sched.bind %fetch to thread_x"""
    return module(f"%count: tensor<i32>, %a: {source}", body, {"%B": result}, schedule)


def subwarp() -> str:
    source, result = "tensor<1x3x3x7xf32>", "tensor<1x3x3xf32>"
    body = schedule = ""
    for name, op, start in (("S", "addf", "0.0"), ("M", "maximumf", "0xFF800000")):
        body += stage(name, "%a", (source, result), f"%r = arith.{op} %acc, %x : f32", start=start)
        axes = ("block_x", "thread_z", "thread_y", "thread_x")
        schedule += f'%{name} = sched.stage "{name}"\n'
        schedule += ", ".join(f"%{name}.{axis}" for axis in axes) + f" = sched.loops %{name}\n"
        schedule += "".join(f"sched.bind %{name}.{axis} to {axis}\n" for axis in axes)
    return module(f"%a: {source}", body, {"%S": result, "%M": result}, schedule)


def guarded_init() -> str:
    source, row = "tensor<101x101xf32>", "tensor<101xf32>"
    body = stage("B", "%a", (source, row), "%r = arith.addf %acc, %x : f32", start="0.0")
    body += stage("C", "%B", (row, row), "")
    schedule = """%B = sched.stage "B"
        %C = sched.stage "C"
        %i = sched.loops %C
        %b, %t = sched.split %i by 100
        sched.compute_at %B under %t
        sched.bind %b to block_x
        sched.bind %t to thread_x"""
    return module(f"%a: {source}", body, {"%B": row, "%C": row}, schedule)


ANY_LENGTH = "tensor<?xf32>"
READ_LENGTH = f"%zero = arith.constant 0 : index\n%n = tensor.dim %a, %zero : {ANY_LENGTH}\n"


def wide_add() -> str:
    row = ANY_LENGTH
    body = f"""{READ_LENGTH}%empty = tensor.empty(%n) : {row}
        %C = linalg.add {{sched.name = "C"}} ins(%a, %b : {row}, {row})
            outs(%empty : {row}) -> {row}"""
    return module(f"%a: {row}, %b: {row}", body, {"%C": row}, spread("C", 256, 4))


def chain(length: int, fused: bool) -> str:
    """Stages that each square the last: in a kernel each, or all in one."""
    row, names = ANY_LENGTH, [f"S{number}" for number in range(length)]
    body = READ_LENGTH
    for source, name in zip(["a", *names], names, strict=False):
        body += stage(name, f"%{source}", (row, row), "%r = arith.mulf %x, %x : f32", sizes="%n")
    last = names[-1]
    schedule = spread(last, 256, 4)
    for name in reversed(names[:-1]):
        moved = f'%{name} = sched.stage "{name}"\nsched.compute_at %{name} under %{last}.t\n'
        schedule += moved if fused else spread(name, 256, 4)
    return module(f"%a: {row}", body, {f"%{last}": row}, schedule)


SOURCES = {
    "shift": shift(),
    "slice": sliced(),
    "runtime_extent": runtime_extent(),
    "char2": chars(2),
    "char3": chars(3),
    "subwarp": subwarp(),
    "guarded_init": guarded_init(),
    "wide_add": wide_add(),
    **{f"{length} kernels": chain(length, False) for length in (10, 30, 100)},
    **{f"{length} stages, one kernel": chain(length, True) for length in (10, 30, 100)},
}
