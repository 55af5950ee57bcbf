// Every reader of a value sees the same bits, and what has one reader still fuses.

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// Fused, the gap at a row's maximum would be a rounding error, of either sign.
// RUN: %both %s --function gaps | FileCheck %s --check-prefix=EXACT
// EXACT-COUNT-2: matches the reference: {{[0-9]+}} values identical{{$}}
// RUN: selvage compile %s --function gaps --emit ptx | FileCheck %s --check-prefix=ROUNDED
// ROUNDED-NOT: {{fma\.|(mul|add|sub)\.f32}}
// ROUNDED:     mul.rn.f32
// ROUNDED-NOT: {{fma\.|(mul|add|sub)\.f32}}
func.func @gaps(%a: tensor<23x45xf32>, %b: tensor<23x45xf32>) -> tensor<23x45xf32> {
  %p = arith.mulf %a, %b {sched.name = "P"} : tensor<23x45xf32>
  %lowest = arith.constant dense<0xFF800000> : tensor<23xf32>
  %top = linalg.reduce { arith.maximumf } ins(%p : tensor<23x45xf32>)
      outs(%lowest : tensor<23xf32>) dimensions = [1]
  %empty = tensor.empty() : tensor<23x45xf32>
  %roots = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%p, %top : tensor<23x45xf32>, tensor<23xf32>) outs(%empty : tensor<23x45xf32>) {
  ^bb0(%x: f32, %m: f32, %unused: f32):
    %gap = arith.subf %m, %x : f32
    %root = math.sqrt %gap : f32
    linalg.yield %root : f32
  } -> tensor<23x45xf32>
  return %roots : tensor<23x45xf32>
}

sched.schedule @recomputed for @gaps {
  %p = sched.stage "P"
  sched.compute_inline %p
}

// A sum is copied into two stages, which subtract to zero only if they agree.
// DEFINE: %{twice} = %both %s --function twice --print --schedule
// RUN: %{twice} both | FileCheck %s --check-prefix=ZEROS
// RUN: %{twice} through_a_copy | FileCheck %s --check-prefix=ZEROS
// ZEROS-COUNT-2: {{^(0 )+0$}}
// RUN: selvage compile %s --function twice --schedule both --emit loop | not grep arith.mulf
func.func @twice(%a: tensor<37xf32>, %b: tensor<37xf32>) -> tensor<37xf32> {
  %p = arith.mulf %a, %b {sched.name = "P"} : tensor<37xf32>
  %s = arith.addf %p, %a {sched.name = "S"} : tensor<37xf32>
  %l = math.absf %s {sched.name = "L"} : tensor<37xf32>
  %r = math.copysign %s, %l {sched.name = "R"} : tensor<37xf32>
  %d = arith.subf %l, %r : tensor<37xf32>
  return %d : tensor<37xf32>
}

sched.schedule @both for @twice {
  %p = sched.stage "P"
  %s = sched.stage "S"
  %l = sched.stage "L"
  sched.compute_inline %s
  sched.compute_inline %p
  %i = sched.loops %l
  %outer, %lane = sched.split %i by 4
  sched.vectorize %lane
}

sched.schedule @through_a_copy for @twice {
  %p = sched.stage "P"
  %s = sched.stage "S"
  %l = sched.stage "L"
  sched.compute_inline %s
  %copy = sched.cache_read %l input 0 in global
  sched.compute_inline %p
}

// DEFINE: %{function} =
// DEFINE: %{host} = selvage compile %s --function %{function} --target cpu --emit llvm
// DEFINE: %{gpu-fuses} = selvage compile %s --function %{function} --emit ptx | grep -c fma.rn.f32
// DEFINE: %{cpu-fuses} = %{host} --cpu x86-64-v3 | grep -c llvm.fma && %{host} | not grep llvm.fma

// REDEFINE: %{function} = matmul
// RUN: %{gpu-fuses} %if x86_64 %{ && %{cpu-fuses} %}
func.func @matmul(%a: tensor<32x32xf32>, %c: tensor<32x32xf32>) -> tensor<32x32xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<32x32xf32>, tensor<32x32xf32>)
      outs(%c : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}

// REDEFINE: %{function} = convolution
// RUN: %{gpu-fuses} %if x86_64 %{ && %{cpu-fuses} %}
func.func @convolution(%a: tensor<66xf32>, %w: tensor<3xf32>, %c: tensor<64xf32>) -> tensor<64xf32> {
  %r = linalg.conv_1d ins(%a, %w : tensor<66xf32>, tensor<3xf32>)
      outs(%c : tensor<64xf32>) -> tensor<64xf32>
  return %r : tensor<64xf32>
}

// REDEFINE: %{function} = across_stages
// RUN: %{gpu-fuses} %if x86_64 %{ && %{cpu-fuses} %}
func.func @across_stages(%a: tensor<64xf32>, %b: tensor<64xf32>) -> tensor<64xf32> {
  %p = arith.mulf %a, %b : tensor<64xf32>
  %s = arith.addf %p, %b : tensor<64xf32>
  return %s : tensor<64xf32>
}

// REDEFINE: %{function} = polynomial
// RUN: %{gpu-fuses} %if x86_64 %{ && %{cpu-fuses} %}
func.func @polynomial(%a: tensor<64xf32>) -> tensor<64xf32> {
  %e = math.exp %a : tensor<64xf32>
  return %e : tensor<64xf32>
}
