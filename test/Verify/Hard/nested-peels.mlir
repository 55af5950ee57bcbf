// One peel offset holds another.

// REQUIRES: full-tier
// RUN: selvage run %s --target emulator --values -4..4 --input '1x37x17' --input '1x37x17' --input '1x35x17' --input '1x35x17' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: memref<?x37x?xi1>, %arg1: memref<?x37x?xi1, strided<[?, ?, ?], offset: ?>>, %arg2: memref<?x35x?xi1>, %arg3: memref<?x35x?xi1>) {
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?x37x?xi1>
  %c2 = arith.constant 2 : index
  %dim_0 = memref.dim %arg0, %c2 : memref<?x37x?xi1>
  %alloc = memref.alloc(%dim, %dim_0) : memref<?x37x?xi1>
  linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : memref<?x37x?xi1>) outs(%alloc : memref<?x37x?xi1>) attrs =  {sched.name = "B"} {
  ^bb0(%in: i1, %out: i1):
    %0 = linalg.index 0 : index
    %c7 = arith.constant 7 : index
    %1 = arith.remui %0, %c7 : index
    %2 = arith.index_cast %1 : index to i32
    %3 = arith.trunci %2 : i32 to i1
    %4 = arith.addi %in, %3 : i1
    linalg.yield %4 : i1
  }
  linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%alloc, %alloc : memref<?x37x?xi1>, memref<?x37x?xi1>) outs(%arg1 : memref<?x37x?xi1, strided<[?, ?, ?], offset: ?>>) attrs =  {sched.name = "C"} {
  ^bb0(%in: i1, %in_6: i1, %out: i1):
    %0 = arith.addi %in, %in_6 : i1
    linalg.yield %0 : i1
  }
  %c0_1 = arith.constant 0 : index
  %dim_2 = memref.dim %arg1, %c0_1 : memref<?x37x?xi1, strided<[?, ?, ?], offset: ?>>
  %c2_3 = arith.constant 2 : index
  %dim_4 = memref.dim %arg1, %c2_3 : memref<?x37x?xi1, strided<[?, ?, ?], offset: ?>>
  %subview = memref.subview %arg1[0, 0, 0] [%dim_2, 35, %dim_4] [1, 1, 1] : memref<?x37x?xi1, strided<[?, ?, ?], offset: ?>> to memref<?x35x?xi1, strided<[?, ?, ?], offset: ?>>
  %alloc_5 = memref.alloc(%dim_2, %dim_4) : memref<?x35x?xi1>
  linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%subview, %arg2 : memref<?x35x?xi1, strided<[?, ?, ?], offset: ?>>, memref<?x35x?xi1>) outs(%alloc_5 : memref<?x35x?xi1>) attrs =  {sched.name = "D"} {
  ^bb0(%in: i1, %in_6: i1, %out: i1):
    %0 = arith.andi %in, %in_6 : i1
    linalg.yield %0 : i1
  }
  linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%alloc_5, %alloc_5 : memref<?x35x?xi1>, memref<?x35x?xi1>) outs(%arg3 : memref<?x35x?xi1>) attrs =  {sched.name = "E"} {
  ^bb0(%in: i1, %in_6: i1, %out: i1):
    %0 = arith.addi %in, %in_6 : i1
    linalg.yield %0 : i1
  }
  return
}
sched.schedule @drawn for @f {
  %E_0 = sched.stage "E"
  %l0_25_0, %l0_25_1 = sched.loops %E_0 innermost
  %l0_75_0, %l0_75_1, %l0_75_2 = sched.loops %E_0 innermost
  sched.reorder %l0_25_0, %l0_25_1, %l0_75_0
  %E_1 = sched.stage "E"
  %l1_25_0, %l1_25_1, %l1_25_2 = sched.loops %E_1 innermost
  sched.fuse %l1_25_0, %l1_25_1
  %E_2 = sched.stage "E"
  %l2_25_0, %l2_25_1 = sched.loops %E_2 innermost
  sched.fuse %l2_25_0, %l2_25_1
  %E_3 = sched.stage "E"
  %l3_25_0 = sched.loops %E_3 innermost
  sched.split %l3_25_0 by 8
  %E_4 = sched.stage "E"
  %l4_25_0 = sched.loops %E_4 innermost
  sched.bind %l4_25_0 to thread_x
  %E_5 = sched.stage "E"
  %l5_25_0, %l5_25_1 = sched.loops %E_5 innermost
  sched.bind %l5_25_0 to block_x
  %E_6 = sched.stage "E"
  %l6_25_0 = sched.loops %E_6 innermost
  %l6_65_0, %l6_65_1 = sched.loops %E_6 innermost
  sched.reorder %l6_25_0, %l6_65_0
}
