// Every kind of op on three lanes, signed and unsigned, alone and in vectors.

// RUN: selvage run %s --target emulator --schedule scalar --misalign 1
// RUN: selvage run %s --target emulator --schedule gpu
// RUN: selvage run %s --target cpu --schedule host

func.func @shade(%left: tensor<21xvector<3xi8>>, %right: tensor<21xvector<3xi8>>)
    -> tensor<21xvector<3xf32>> {
  %empty = tensor.empty() : tensor<21xvector<3xf32>>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%left, %right : tensor<21xvector<3xi8>>, tensor<21xvector<3xi8>>)
      outs(%empty : tensor<21xvector<3xf32>>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: vector<3xi8>, %y: vector<3xi8>, %old: vector<3xf32>):
    %green = vector.extract %x[1] : i8 from vector<3xi8>
    %grey = vector.broadcast %green : i8 to vector<3xi8>
    %patched = vector.insert %green, %y[2] : i8 into vector<3xi8>
    %swapped = vector.shuffle %x, %y [2, 4, 0] : vector<3xi8>, vector<3xi8>
    %less = arith.cmpi ult, %x, %patched : vector<3xi8>
    %chosen = arith.select %less, %grey, %swapped : vector<3xi1>, vector<3xi8>
    %signed = arith.sitofp %chosen : vector<3xi8> to vector<3xf32>
    %unsigned = arith.uitofp %patched : vector<3xi8> to vector<3xf32>
    %first = vector.extract %less[0] : i1 from vector<3xi1>
    %either = arith.select %first, %signed, %unsigned : vector<3xf32>
    %z = arith.addf %either, %unsigned : vector<3xf32>
    linalg.yield %z : vector<3xf32>
  } -> tensor<21xvector<3xf32>>
  return %out : tensor<21xvector<3xf32>>
}

sched.schedule @scalar for @shade {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  sched.bind %i to thread_x
}

sched.schedule @gpu for @shade {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread, %lane = sched.split %i by 2, 4
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

sched.schedule @host for @shade {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %step, %lane = sched.split %i by 2
  sched.vectorize %lane
}
