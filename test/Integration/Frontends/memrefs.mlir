// RUN: %both %s --function in_place --input 5x7 --input 5x7
// RUN: %both %s --function row_sums --input 6x9 --input 6
// RUN: %both %s --function running_sum
// RUN: %both %s --function histogram --values 0..4
// RUN: %both %s --function scratch

!strided = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @in_place(%x: !strided, %y: !strided) {
  linalg.add ins(%x, %y : !strided, !strided) outs(%y : !strided)
  return
}

func.func @row_sums(%a: memref<?x?xf32>, %sums: memref<?xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%sums : memref<?xf32>)
  linalg.reduce { arith.addf } ins(%a : memref<?x?xf32>) outs(%sums : memref<?xf32>) dimensions = [1]
  return
}

// Each column reads what the one before it wrote, so only rows run at once.
func.func @running_sum(%a: memref<70x80xi32>) {
  %left = memref.subview %a[0, 0] [70, 79] [1, 1] : memref<70x80xi32> to memref<70x79xi32, strided<[80, 1]>>
  %right = memref.subview %a[0, 1] [70, 79] [1, 1] : memref<70x80xi32> to memref<70x79xi32, strided<[80, 1], offset: 1>>
  linalg.add ins(%left, %right : memref<70x79xi32, strided<[80, 1]>>, memref<70x79xi32, strided<[80, 1], offset: 1>>)
      outs(%right : memref<70x79xi32, strided<[80, 1], offset: 1>>)
  return
}

func.func @histogram(%values: memref<300xi32>, %counts: memref<5xi32>) {
  %one = arith.constant 1 : i32
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%values : memref<300xi32>) {
  ^bb0(%value: i32):
    %bin = arith.index_cast %value : i32 to index
    %old = memref.load %counts[%bin] : memref<5xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %counts[%bin] : memref<5xi32>
    linalg.yield %old : i32
  }
  return
}

// A load sees the value from before the copy that follows it.
func.func @scratch(%a: memref<4x4xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %old = memref.load %a[%c1, %c2] : memref<4x4xf32>
  %t = memref.alloc() : memref<4x4xf32>
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%t : memref<4x4xf32>) permutation = [1, 0]
  memref.copy %t, %a : memref<4x4xf32> to memref<4x4xf32>
  memref.store %old, %a[%c1, %c1] : memref<4x4xf32>
  memref.dealloc %t : memref<4x4xf32>
  return
}
