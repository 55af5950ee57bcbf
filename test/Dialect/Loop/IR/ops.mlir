// RUN: selvage-opt %s | selvage-opt | FileCheck %s
// RUN: selvage-opt %s --mlir-print-op-generic | selvage-opt | FileCheck %s
// RUN: selvage-opt %s --emit-bytecode | selvage-opt | FileCheck %s

// CHECK-LABEL: func @loops_keep_their_names
// CHECK:         %[[N:.+]] = loop.dim %{{.+}}[1] : memref<4x?xf32>
// CHECK:         %SUM = loop.alloc "SUM" global : memref<4xf32>
// CHECK:         loop.for %row in 4 block_x {
// CHECK-NEXT:      loop.for %k_outer from 1 to %[[N]] ceildiv 32 {
// CHECK:             loop.stage "SUM" (%i = %row in 4, reduce %k = %k_outer * 32 + %k_inner in %[[N]]) where (%k_inner < 30) {
// CHECK-NEXT:          loop.load %{{.+}}[%i, %k] input 0 : memref<4x?xf32>
// CHECK:             } init {
// CHECK-NEXT:          loop.store %{{.+}}, %SUM[%i] : memref<4xf32>
func.func @loops_keep_their_names(%a: memref<4x?xf32> {loop.read_only}, %zero: f32) -> memref<4xf32> {
  %n = loop.dim %a[1] : memref<4x?xf32>
  %sum = loop.alloc "SUM" global : memref<4xf32>
  loop.for %row in 4 block_x {
    loop.for %k_outer from 1 to %n ceildiv 32 {
      loop.for %k_inner in 32 thread_x {
        loop.stage "SUM" (%i = %row in 4, reduce %k = %k_outer * 32 + %k_inner in %n)
            where (%k_inner < 30) {
          %x = loop.load %a[%i, %k] input 0 : memref<4x?xf32>
          loop.store %x, %sum[%i] : memref<4xf32>
        } init {
          loop.store %zero, %sum[%i] : memref<4xf32>
        }
      }
    }
  }
  return %sum : memref<4xf32>
}

// CHECK-LABEL: func @kernel
// CHECK-DAG:     %[[P:.+]] = loop.address %{{.+}} : memref<?xf16, strided<[?]>>
// CHECK-DAG:     %[[S:.+]] = loop.stride %{{.+}}[0] : memref<?xf16, strided<[?]>>
// CHECK:         loop.require (%[[P]] mod 8 == 0, %[[S]] == 1) "aligned and \22dense\22"
// CHECK:         loop.kernel (%b = block_y in %{{.+}} ceildiv 64, %t = thread_x in 8) index32 {
// CHECK-NEXT:      %tile = loop.alloc "tile" shared : memref<64xf16>
// CHECK-NEXT:      %[[V:.+]] = loop.if (%t >= 1) -> vector<8xf16> {
// CHECK-NEXT:        loop.load %{{.+}}[%b * 64 + %t * 8] align 16 : memref<?xf16, strided<[?]>>, vector<8xf16>
// CHECK:           } else {
// CHECK-NEXT:        loop.fail "too early"
// CHECK:           loop.store %[[V]], %tile[%t * 8] align 16 : memref<64xf16>, vector<8xf16>
func.func @kernel(%a: memref<?xf16, strided<[?]>>, %n: index, %other: vector<8xf16>) {
  %p = loop.address %a : memref<?xf16, strided<[?]>>
  %s = loop.stride %a[0] : memref<?xf16, strided<[?]>>
  loop.require (%p mod 8 == 0, %s == 1) "aligned and \"dense\""
  loop.kernel (%b = block_y in %n ceildiv 64, %t = thread_x in 8) index32 {
    %tile = loop.alloc "tile" shared : memref<64xf16>
    %v = loop.if (%t > 0) -> vector<8xf16> {
      %read = loop.load %a[%b * 64 + %t * 8] align 16 : memref<?xf16, strided<[?]>>, vector<8xf16>
      loop.yield %read : vector<8xf16>
    } else {
      loop.fail "too early"
      loop.yield %other : vector<8xf16>
    }
    loop.store %v, %tile[%t * 8] align 16 : memref<64xf16>, vector<8xf16>
  }
  return
}

// CHECK-LABEL: func @view
// CHECK:         loop.view %{{.+}}[d0 floordiv 3, d0 mod 3 + 1] sizes [6] : memref<2x4xi8> to memref<6xi8>
func.func @view(%a: memref<2x4xi8>) {
  %v = loop.view %a[d0 floordiv 3, d0 mod 3 + 1] sizes [6] : memref<2x4xi8> to memref<6xi8>
  return
}

// CHECK-LABEL: func @expressions_have_one_form
// CHECK-SAME:    %[[I:[a-z0-9]+]]: index, %[[N:[a-z0-9]+]]: index
// CHECK-NEXT:    loop.index %[[I]] * %[[N]]{{$}}
// CHECK-NEXT:    loop.index %[[I]] * 2 + %[[N]] floordiv 4{{$}}
// CHECK-NEXT:    loop.index max(%[[I]], 0) - min(%[[N]], 7){{$}}
// CHECK-NEXT:    loop.index -2{{$}}
func.func @expressions_have_one_form(%i: index, %n: index) {
  %0 = loop.index (%i + 1) * %n - %n
  %1 = loop.index (%i * 8 + %n) floordiv 4
  %2 = loop.index max(%i, 0) - min(%n, 7)
  %3 = loop.index -7 floordiv 4
  return
}
