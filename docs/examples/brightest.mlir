// The brightest red, green and blue in each row of a cropped image. Pixels take
// three bytes, the crop starts at an odd column, no split divides, and a row is
// reduced over 24 of a warp's 32 lanes. So each of the five core passes has
// work to do.

!pixel = vector<3xi8>

func.func @brightest(%image: tensor<37x1004x!pixel>) -> tensor<37x!pixel> {
  %crop = tensor.extract_slice %image[0, 3] [37, 1001] [1, 1]
      : tensor<37x1004x!pixel> to tensor<37x1001x!pixel>
  %black = arith.constant dense<0> : !pixel
  %empty = tensor.empty() : tensor<37x!pixel>
  %start = linalg.fill ins(%black : !pixel) outs(%empty : tensor<37x!pixel>) -> tensor<37x!pixel>
  %max = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%crop : tensor<37x1001x!pixel>) outs(%start : tensor<37x!pixel>)
      attrs = {sched.name = "MAX"} {
  ^bb0(%pixel: !pixel, %so_far: !pixel):
    %brighter = arith.maxui %so_far, %pixel : !pixel
    linalg.yield %brighter : !pixel
  } -> tensor<37x!pixel>
  return %max : tensor<37x!pixel>
}

sched.schedule @rows for @brightest {
  %max = sched.stage "MAX"
  %y, %x = sched.loops %max
  %y_block, %y_thread = sched.split %y by 4
  %x_step, %x_thread, %x_run = sched.split %x by 24, 4
  sched.bind %y_block to block_x
  sched.bind %y_thread to thread_y
  sched.bind %x_thread to thread_x
  sched.vectorize %x_run
}
