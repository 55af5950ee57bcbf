// RUN: selvage run %s --function powers --reference expected --target cpu --values 1..4
// RUN: selvage run %s --function powers --reference expected --target emulator --values 1..4
// RUN: selvage compile %s --function powers --target cpu --emit llvm | FileCheck %s
// CHECK: sitofp {{.*}}i64{{.*}} to {{.*}}double

func.func @powers(%a: tensor<9xindex>, %x: tensor<9xf32>) -> (tensor<9xindex>, tensor<9xf32>) {
  %whole = math.ipowi %a, %a : tensor<9xindex>
  %real = math.fpowi %x, %a : tensor<9xf32>, tensor<9xindex>
  return %whole, %real : tensor<9xindex>, tensor<9xf32>
}

func.func private @expected(%a: tensor<9xindex>, %x: tensor<9xf32>)
    -> (tensor<9xindex>, tensor<9xf32>) {
  %n = arith.index_cast %a : tensor<9xindex> to tensor<9xi32>
  %power = math.ipowi %n, %n : tensor<9xi32>
  %whole = arith.index_cast %power : tensor<9xi32> to tensor<9xindex>
  %real = math.fpowi %x, %n : tensor<9xf32>, tensor<9xi32>
  return %whole, %real : tensor<9xindex>, tensor<9xf32>
}
