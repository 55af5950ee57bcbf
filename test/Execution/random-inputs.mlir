// With no --input, sizes must agree and integers must be valid indices.
// RUN: selvage run %s --target cpu --function product --print | FileCheck %s --check-prefix=PRODUCT
// RUN: selvage run %s --target emulator --function lookup | FileCheck %s --check-prefix=LOOKUP
// RUN: selvage run %s --target cpu --function strided --misalign 2 | FileCheck %s --check-prefix=STRIDED
// RUN: selvage run %s --target emulator --function strided --misalign 2 | FileCheck %s --check-prefix=STRIDED

// PRODUCT: result 0: 67x2 of i32
// PRODUCT: matches the reference
func.func @product(%a: tensor<?x?xi32>, %b: tensor<5x?xi32>, %c: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<5x?xi32>)
                     outs(%c : tensor<?x2xi32>) -> tensor<?x2xi32>
  return %d : tensor<?x2xi32>
}

// LOOKUP: matches the reference: 40 values identical
func.func @lookup(%table: tensor<3xf16>, %keys: tensor<40xi32>) -> tensor<40xf16> {
  %empty = tensor.empty() : tensor<40xf16>
  %found = linalg.map ins(%keys : tensor<40xi32>) outs(%empty : tensor<40xf16>)
    (%key: i32, %unused: f16) {
      %index = arith.index_cast %key : i32 to index
      %x = tensor.extract %table[%index] : tensor<3xf16>
      linalg.yield %x : f16
    }
  return %found : tensor<40xf16>
}

// STRIDED: matches the reference: 15 values identical
func.func @strided(%a: memref<3x5xf32, strided<[?, ?], offset: ?>>,
                   %b: memref<3x5xf32, strided<[8, 1], offset: 3>>) {
  linalg.copy ins(%a : memref<3x5xf32, strided<[?, ?], offset: ?>>)
              outs(%b : memref<3x5xf32, strided<[8, 1], offset: 3>>)
  return
}
