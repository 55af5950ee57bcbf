// An argument that nothing bounds earns one warning, whatever is made from it.
// RUN: selvage compile %s --emit llvm --target cpu -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: selvage compile %s --emit ptx -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: cannot prove that each index made from 'arg2' fits 64 bits
// CHECK: warning: cannot prove that each index made from 'arg3' fits 64 bits

func.func @pads(%a: tensor<?xi32>, %b: tensor<?xf32>, %before: index, %after: index)
    -> (tensor<?xi32>, tensor<?xf32>) {
  %seven = arith.constant 7 : i32
  %half = arith.constant 0.5 : f32
  %x = tensor.pad %a low[%before] high[%after] {
  ^bb0(%i: index):
    tensor.yield %seven : i32
  } : tensor<?xi32> to tensor<?xi32>
  %y = tensor.pad %b low[%after] high[%before] {
  ^bb0(%i: index):
    tensor.yield %half : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %x, %y : tensor<?xi32>, tensor<?xf32>
}
