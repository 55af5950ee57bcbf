// Two groups each take libdevice's table and slow path for large angles.
//
// RUN: selvage compile %s --emit cubin -o %t.cubin
// RUN: selvage run %s --target emulator

func.func @f(%a: tensor<70xf64>, %b: tensor<3x9xf64>) -> (tensor<70xf64>, tensor<3x9xf64>) {
  %sines = math.sin %a : tensor<70xf64>
  %cosines = math.cos %b : tensor<3x9xf64>
  return %sines, %cosines : tensor<70xf64>, tensor<3x9xf64>
}
