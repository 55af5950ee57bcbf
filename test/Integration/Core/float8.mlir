// DEFINE: %{run} = %both %s --require-proof --check

#id = affine_map<(i) -> (i)>
#id2 = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// RUN: %{run} --function pairs | FileCheck %s --check-prefix=PAIRS
// PAIRS-COUNT-2: matches the reference: 786432 values identical{{$}}
!e4 = tensor<256x256xf8E4M3FN>
!e5 = tensor<256x256xf8E5M2>
!truths = tensor<256x256xi1>
func.func @pairs() -> (!e4, !e4, !e4, !e4, !e4, !truths, !e5, !e5, !e5, !e5, !e5, !truths) {
  %rows = tensor.generate {
  ^bb0(%i: index, %j: index):
    %code = arith.index_cast %i : index to i8
    tensor.yield %code : i8
  } : tensor<256x256xi8>
  %empty = tensor.empty() : tensor<256x256xi8>
  %columns = linalg.transpose ins(%rows : tensor<256x256xi8>) outs(%empty : tensor<256x256xi8>) permutation = [1, 0]

  %a = arith.bitcast %rows : tensor<256x256xi8> to !e4
  %b = arith.bitcast %columns : tensor<256x256xi8> to !e4
  %0 = arith.addf %a, %b : !e4
  %1 = arith.subf %a, %b : !e4
  %2 = arith.mulf %a, %b : !e4
  %3 = arith.divf %a, %b : !e4
  %5 = arith.cmpf ult, %a, %b : !e4
  %4 = arith.select %5, %a, %b : !truths, !e4

  %c = arith.bitcast %rows : tensor<256x256xi8> to !e5
  %d = arith.bitcast %columns : tensor<256x256xi8> to !e5
  %6 = arith.addf %c, %d : !e5
  %7 = arith.subf %c, %d : !e5
  %8 = arith.mulf %c, %d : !e5
  %9 = arith.divf %c, %d : !e5
  %11 = arith.cmpf oge, %c, %d : !e5
  %10 = arith.select %11, %c, %d : !truths, !e5
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11
      : !e4, !e4, !e4, !e4, !e4, !truths, !e5, !e5, !e5, !e5, !e5, !truths
}

// RUN: %{run} --function quantize --input 4099 --input 300 --misalign 1
// RUN: %{run} --function quantize --input 4096 --input 300
// RUN: selvage compile %s --function quantize --emit object -o %t.o --arch sm_75,sm_89,sm_120
// RUN: selvage compile %s --function quantize --emit loop | FileCheck %s --check-prefix=LOOP
// RUN: selvage compile %s --function quantize --emit ptx | FileCheck %s --check-prefix=WIDE
// LOOP: loop.load {{.+}} memref<?xf8E4M3FN>
// LOOP: arith.extf {{.+}}f8E4M3FN
// WIDE: ld.global.nc.{{v4.b32|v2.b64}}
// WIDE: st.global.{{v4.b32|v2.b64}}
func.func @quantize(%a: tensor<?xf8E4M3FN>, %scale: f8E4M3FN) -> tensor<?xf8E5M2> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf8E4M3FN>
  %empty = tensor.empty(%n) : tensor<?xf8E5M2>
  %r = linalg.map ins(%a : tensor<?xf8E4M3FN>) outs(%empty : tensor<?xf8E5M2>)
    (%x: f8E4M3FN, %old: f8E5M2) {
      %scaled = arith.mulf %x, %scale : f8E4M3FN
      %wide = arith.extf %scaled : f8E4M3FN to f16
      %narrow = arith.truncf %wide : f16 to f8E5M2
      linalg.yield %narrow : f8E5M2
    }
  return %r : tensor<?xf8E5M2>
}

// A file holds float32, which is rounded when it is read.
// RUN: %python -c "import numpy; numpy.save('%t.npy', numpy.float32([0.3, -17, 464, 465, 0.001]))"
// RUN: %{run} --function constants --input %t.npy --output %t.out.npy --print | FileCheck %s --check-prefix=PRINT
// RUN: %python -c "import numpy; a = numpy.load('%t.out.npy'); print(a.dtype, *a)" | FileCheck %s --check-prefix=FILE
// PRINT-COUNT-2: 0.625 8 -448 nan 0.875
// FILE: float32 0.625 8.0 -448.0 nan 0.875
!five = tensor<5xf8E4M3FN>
func.func @constants(%a: !five) -> !five {
  %dense = arith.constant dense<[1.0, -0.25, -0.5, 1.0, 224.0]> : !five
  %weights = arith.constant dense_resource<twos> : !five
  %factors = arith.mulf %dense, %weights : !five
  %r = arith.mulf %a, %factors : !five
  return %r : !five
}

// The identity of a maximum cannot be an infinity.
// RUN: %{run} --function extremes --input 5x1031 --values -400..-1
// RUN: %{run} --function extremes --input 5x1031 --values -448..-448
func.func @extremes(%a: tensor<5x?xf8E4M3FN>) -> (tensor<5xf8E4M3FN>, tensor<5xf8E4M3FN>, tensor<5xi32>) {
  %lowest = arith.constant dense<-448.0> : tensor<5xf8E4M3FN>
  %zeros = arith.constant dense<0> : tensor<5xi32>
  %max = linalg.reduce {arith.maximumf} ins(%a : tensor<5x?xf8E4M3FN>) outs(%lowest : tensor<5xf8E4M3FN>) dimensions = [1]
  %best:2 = linalg.generic {indexing_maps = [#id2, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x?xf8E4M3FN>) outs(%lowest, %zeros : tensor<5xf8E4M3FN>, tensor<5xi32>) {
  ^bb0(%x: f8E4M3FN, %key: f8E4M3FN, %position: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %wins = arith.cmpf ogt, %x, %key : f8E4M3FN
    %newKey = arith.select %wins, %x, %key : f8E4M3FN
    %newPosition = arith.select %wins, %here, %position : i32
    linalg.yield %newKey, %newPosition : f8E4M3FN, i32
  } -> (tensor<5xf8E4M3FN>, tensor<5xi32>)
  return %max, %best#0, %best#1 : tensor<5xf8E4M3FN>, tensor<5xf8E4M3FN>, tensor<5xi32>
}

// Each step forgets an overflow of the one before, so this must stay serial.
// RUN: %{run} --function forgets --input 5x1031 --values 0..900 2>&1 | FileCheck %s --check-prefix=SERIAL
// SERIAL: its body is no known reduction
func.func @forgets(%a: tensor<5x?xf32>) -> tensor<5xf8E4M3FN> {
  %zeros = arith.constant dense<0.0> : tensor<5xf8E4M3FN>
  %r = linalg.reduce ins(%a : tensor<5x?xf32>) outs(%zeros : tensor<5xf8E4M3FN>) dimensions = [1]
    (%x: f32, %old: f8E4M3FN) {
      %wide = arith.extf %old : f8E4M3FN to f32
      %max = arith.maxnumf %wide, %x : f32
      %new = arith.truncf %max : f32 to f8E4M3FN
      linalg.yield %new : f8E4M3FN
    }
  return %r : tensor<5xf8E4M3FN>
}

// Temporaries, and functions that may round the other way.
// RUN: %{run} --function softmax
func.func @softmax(%a: tensor<33x3xf8E4M3FN>) -> tensor<33x3xf8E4M3FN> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<33x3xf8E4M3FN>) outs(%a : tensor<33x3xf8E4M3FN>) -> tensor<33x3xf8E4M3FN>
  return %r : tensor<33x3xf8E4M3FN>
}

// RUN: %{run} --function vectors --input 67 --misalign 1
!triple = vector<3xf8E5M2>
func.func @vectors(%a: tensor<67x!triple>) -> tensor<67x!triple> {
  %gains = arith.constant dense<[0.5, -3.0, 7.0]> : !triple
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%a : tensor<67x!triple>) outs(%a : tensor<67x!triple>) {
  ^bb0(%x: !triple, %old: !triple):
    %y = vector.fma %x, %gains, %x : !triple
    %z = vector.shuffle %x, %y [5, 0, 3] : !triple, !triple
    linalg.yield %z : !triple
  } -> tensor<67x!triple>
  return %r : tensor<67x!triple>
}

// RUN: selvage run %s --target cpu --require-proof --check --function sum_of_lanes
func.func @sum_of_lanes(%a: tensor<67x!triple>) -> tensor<67xf8E5M2> {
  %empty = tensor.empty() : tensor<67xf8E5M2>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%a : tensor<67x!triple>) outs(%empty : tensor<67xf8E5M2>) {
  ^bb0(%x: !triple, %old: f8E5M2):
    %sum = vector.reduction <add>, %x : !triple into f8E5M2
    linalg.yield %sum : f8E5M2
  } -> tensor<67xf8E5M2>
  return %r : tensor<67xf8E5M2>
}

{-#
  dialect_resources: {builtin: {twos: "0x010000004040404040"}}
#-}
