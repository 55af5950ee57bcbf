// A function may have a name that LLVM keeps for its own.
// RUN: %both %s

func.func @"llvm.sqrt.f32"(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = math.sqrt %a : tensor<?xf32>
  return %r : tensor<?xf32>
}
