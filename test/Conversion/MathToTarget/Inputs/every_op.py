"""Prints a function that applies each arith and math op of one element type."""

import sys

FLOAT_UNARY = """absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1
    floor log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc"""
FLOAT_BINARY = """arith.addf arith.subf arith.mulf arith.divf arith.remf arith.maximumf
    arith.minimumf arith.maxnumf arith.minnumf math.atan2 math.copysign math.powf"""
INTEGER_BINARY = "addi subi muli andi ori xori maxsi maxui minsi minui"
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi shli shrsi shrui"


def float_ops(t):
    yield from ((f"math.{op} %x : {t}", t) for op in FLOAT_UNARY.split())
    yield from ((f"{op} %x, %y : {t}", t) for op in FLOAT_BINARY.split())
    yield from ((f"math.is{op} %x : {t}", "i1") for op in ("finite", "inf", "nan", "normal"))
    yield f"math.fma %x, %y, %x : {t}", t
    yield f"math.fpowi %x, %small : {t}, i8", t
    yield f"arith.negf %x : {t}", t
    yield f"arith.cmpf ult, %x, %y : {t}", "i1"
    yield f"arith.sitofp %byte : i8 to {t}", t
    yield f"arith.uitofp %byte : i8 to {t}", t
    yield from ((f"arith.fptosi %x : {t} to {i}", i) for i in ("i8", "i64"))
    if t == "f64":
        yield from ((f"arith.truncf %x : f64 to {f}", f) for f in ("f16", "bf16", "f32"))
    else:
        yield f"arith.extf %x : {t} to f64", "f64"


def integer_ops(t):
    yield from ((f"arith.{op} %x, %y : {t}", t) for op in INTEGER_BINARY.split())
    yield from ((f"arith.{op} %x, %positive : {t}", t) for op in DIVISIONS.split())
    yield from ((f"math.{op} %x : {t}", t) for op in ("absi", "ctlz", "cttz", "ctpop"))
    yield f"math.ipowi %x, %positive : {t}", t
    yield f"arith.cmpi ult, %x, %y : {t}", "i1"
    for f in ("f16", "bf16", "f32"):
        yield from ((f"arith.{op} %x : {t} to {f}", f) for op in ("sitofp", "uitofp"))


def tensors(elements):
    return ", ".join(f"tensor<64x{element}>" for element in elements)


def main(t):
    ops, types = zip(*(integer_ops(t) if t.startswith("i") else float_ops(t)), strict=True)
    numbers = range(len(ops))
    widen = "arith.addi %small, %zero : i8" if t == "i8" else f"arith.extui %small : i8 to {t}"
    maps = ", ".join(["affine_map<(i) -> (i)>"] * (len(ops) + 3))
    print(f"func.func @all(%a: {tensors([t])}, %b: {tensors([t])}, %c: tensor<64xi8>)")
    print(f"    -> ({tensors(types)}) {{")
    for n in numbers:
        print(f"  %e{n} = tensor.empty() : {tensors([types[n]])}")
    print(f"""  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %six = arith.constant 6 : i8
  %r:{len(ops)} = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel"]}}
      ins(%a, %b, %c : {tensors([t, t, "i8"])})
      outs({", ".join(f"%e{n}" for n in numbers)} : {tensors(types)})
      attrs = {{sched.name = "R"}} {{
  ^bb0(%x: {t}, %y: {t}, %byte: i8, {", ".join(f"%o{n}: {types[n]}" for n in numbers)}):
    %even = arith.andi %byte, %six : i8
    %small = arith.ori %even, %one : i8""")
    if t.startswith("i"):
        print(f"    %positive = {widen}")
    for n in numbers:
        print(f"    %v{n} = {ops[n]}")
    print(f"""    linalg.yield {", ".join(f"%v{n}" for n in numbers)} : {", ".join(types)}
  }} -> ({tensors(types)})
  return {", ".join(f"%r#{n}" for n in numbers)} : {tensors(types)}
}}

sched.schedule @pairs for @all {{
  %r = sched.stage "R"
  %i = sched.loops %r
  %outer, %lane = sched.split %i by 2
  sched.vectorize %lane
}}""")


if __name__ == "__main__":
    main(sys.argv[1])
