// RUN: selvage run %s --function functions --schedule none --target cpu
// RUN: selvage run %s --function functions --schedule none --target emulator
// RUN: selvage run %s --function functions --schedule none --target emulator --fast-math
// RUN: selvage compile %s --function functions --schedule none --fast-math --emit ptx \
// RUN:   | FileCheck %s --check-prefix=FAST
// FAST-DAG: ex2.approx.ftz.f32
// FAST-DAG: rcp.approx.ftz.f32
// FAST-DAG: tanh.approx.f32
// FAST-DAG: rsqrt.approx.f32
// FAST-DAG: div.approx.f32

// RUN: selvage run %s --function expanded --schedule none --target cpu --values -3..3
// RUN: selvage run %s --function expanded --schedule none --target emulator --values -3..3

// RUN: selvage run %s --function packed --target emulator
// RUN: selvage compile %s --function packed --emit ptx | FileCheck %s --check-prefix=PACKED
// PACKED-DAG: add.{{(rn.)?}}f16x2
// PACKED-DAG: and.b32 {{.+}}, 2139062143

#id = affine_map<(i) -> (i)>
!floats = tensor<512xf32>
!halves = tensor<512xf16>
!bytes = tensor<512xi8>
!words = tensor<512xi32>

func.func @functions(%a: !floats) -> (!floats, !floats, !floats, !floats, !floats) {
  %four = arith.constant 4.0 : f32
  %r:5 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%a : !floats) outs(%a, %a, %a, %a, %a : !floats, !floats, !floats, !floats, !floats) {
  ^bb0(%unit: f32, %u0: f32, %u1: f32, %u2: f32, %u3: f32, %u4: f32):
    %x = arith.mulf %unit, %four : f32
    %size = math.absf %x : f32
    %exp = math.exp %x : f32
    %erf = math.erf %x : f32
    %tanh = math.tanh %x : f32
    %rsqrt = math.rsqrt %size : f32
    %ratio = arith.divf %size, %unit : f32
    linalg.yield %exp, %erf, %tanh, %rsqrt, %ratio : f32, f32, f32, f32, f32
  } -> (!floats, !floats, !floats, !floats, !floats)
  return %r#0, %r#1, %r#2, %r#3, %r#4 : !floats, !floats, !floats, !floats, !floats
}

func.func @expanded(%a: !words, %b: !words, %h: !halves) -> (!words, !halves) {
  %one = arith.constant 1 : i32
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%a, %b, %h : !words, !words, !halves) outs(%a, %h : !words, !halves) {
  ^bb0(%x: i32, %y: i32, %z: f16, %u0: i32, %u1: f16):
    %odd = arith.ori %x, %one : i32
    %power = math.ipowi %odd, %y : i32
    %rounded = arith.ceildivsi %power, %odd : i32
    %root = math.cbrt %z : f16
    linalg.yield %rounded, %root : i32, f16
  } -> (!words, !halves)
  return %r#0, %r#1 : !words, !halves
}

func.func @packed(%a: !bytes, %b: !bytes, %h: !halves) -> (!bytes, !bytes, !halves) {
  %r:3 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%a, %b, %h : !bytes, !bytes, !halves) outs(%a, %a, %h : !bytes, !bytes, !halves)
      attrs = {sched.name = "R"} {
  ^bb0(%x: i8, %y: i8, %z: f16, %u0: i8, %u1: i8, %u2: f16):
    %sum = arith.addi %x, %y : i8
    %difference = arith.subi %x, %y : i8
    %twice = arith.addf %z, %z : f16
    linalg.yield %sum, %difference, %twice : i8, i8, f16
  } -> (!bytes, !bytes, !halves)
  return %r#0, %r#1, %r#2 : !bytes, !bytes, !halves
}

sched.schedule @wide for @packed {
  %r = sched.stage "R"
  %i = sched.loops %r
  %thread, %lane = sched.split %i by 16
  sched.bind %thread to thread_x
  sched.vectorize %lane
}
