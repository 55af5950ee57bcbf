// RUN: %each_schedule %s
// A padded convolution, and a pooling after it.

// Run with: --values -3..3
func.func @layer(%image: tensor<3x7x7x5xf32>, %filter: tensor<3x3x5x11xf32>) -> tensor<3x7x7x11xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    tensor.yield %zero : f32
  } {sched.name = "PAD"} : tensor<3x7x7x5xf32> to tensor<3x9x9x5xf32>
  %empty = tensor.empty() : tensor<3x7x7x11xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<3x7x7x11xf32>) -> tensor<3x7x7x11xf32>
  %conv = linalg.conv_2d_nhwc_hwcf {sched.name = "CONV"}
      ins(%padded, %filter : tensor<3x9x9x5xf32>, tensor<3x3x5x11xf32>)
      outs(%start : tensor<3x7x7x11xf32>) -> tensor<3x7x7x11xf32>
  return %conv : tensor<3x7x7x11xf32>
}

// A block takes one pixel, and its threads a tile of images and filters, in virtual threads.
sched.schedule @pixel_per_block for @layer {
  %pad = sched.stage "PAD"
  %conv = sched.stage "CONV"
  %a_shared = sched.cache_read %conv input 0 in shared
  %w_shared = sched.cache_read %conv input 1 in shared
  %a_local = sched.cache_read %conv input 0 in local
  %w_local = sched.cache_read %conv input 1 in local
  %out = sched.cache_write %conv output 0 in local
  sched.compute_inline %pad
  %n, %y, %x, %f = sched.loops %out
  %pixel = sched.fuse %y, %x
  %nb, %nv, %nt, %ni = sched.split %n by 2, 2, 1
  %fb, %fv, %ft, %fi = sched.split %f by 2, 2, 2
  sched.reorder %pixel, %fb, %nb, %fv, %nv, %ft, %nt, %fi, %ni
  sched.bind %pixel to block_z
  sched.bind %fb to block_y
  sched.bind %nb to block_x
  sched.bind %fv to vthread
  sched.bind %nv to vthread
  sched.bind %ft to thread_y
  sched.bind %nt to thread_x
  sched.compute_at %conv under %nt
  %cn, %cy, %cx, %cf, %ry, %rx, %rc = sched.loops %conv innermost
  %rco, %rci = sched.split %rc by 4
  sched.reorder %rco, %ry, %rx, %rci, %cf, %cn
  sched.compute_at %a_local under %rci
  sched.compute_at %w_local under %rci
  sched.compute_at %a_shared under %rx
  sched.compute_at %w_shared under %rx
  %an, %ay, %ax, %ac = sched.loops %a_shared innermost
  %aty, %aci = sched.split %ac into 2
  %atx, %ani = sched.split %an into 2
  sched.reorder %aty, %atx, %ay, %ax, %aci, %ani
  sched.bind %aty to thread_y
  sched.bind %atx to thread_x
  sched.vectorize %ani
  %wy, %wx, %wc, %wf = sched.loops %w_shared innermost
  %wty, %wci = sched.split %wc into 2
  %wtx, %wfi = sched.split %wf into 2
  sched.reorder %wty, %wtx, %wy, %wx, %wci, %wfi
  sched.bind %wty to thread_y
  sched.bind %wtx to thread_x
  sched.vectorize %wfi
}

// The padded tile, with its halo, is what the block shares.
sched.schedule @halo_in_shared for @layer {
  %pad = sched.stage "PAD"
  %conv = sched.stage "CONV"
  %n, %y, %x, %f, %ry, %rx, %rc = sched.loops %conv
  %yb, %yt = sched.split %y by 4
  %xb, %xt = sched.split %x by 4
  %fb, %fi = sched.split %f by 4
  %rco, %rci = sched.split %rc by 2
  sched.reorder %n, %yb, %xb, %fb, %yt, %xt, %rco, %rci, %ry, %rx, %fi
  %block = sched.fuse %n, %yb, %xb, %fb
  %thread = sched.fuse %yt, %xt
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %out = sched.cache_write %conv output 0 in local
  sched.reverse_compute_at %out under %thread
  sched.set_scope %pad output 0 in shared
  sched.compute_at %pad under %rco
  %pn, %py, %px, %pc = sched.loops %pad innermost
  %all = sched.fuse %pn, %py, %px, %pc
  %round, %pt = sched.split %all by 16
  sched.bind %pt to thread_x
  sched.unroll %rx
  sched.vectorize %fi
}

sched.schedule @rows_in_parallel for @layer {
  %pad = sched.stage "PAD"
  %conv = sched.stage "CONV"
  %n, %y, %x, %f, %ry, %rx, %rc = sched.loops %conv
  %xo, %xi = sched.split %x by 3
  %fo, %fi = sched.split %f by 8
  sched.reorder %n, %y, %fo, %xo, %ry, %rx, %rc, %xi, %fi
  %row = sched.fuse %n, %y
  sched.parallel %row
  sched.compute_at %pad under %row
  %out = sched.cache_write %conv output 0 in local
  sched.reverse_compute_at %out under %xo
  sched.unroll %xi
  sched.vectorize %fi
}

// Run with: --values -3..3
func.func @pooled(%image: tensor<1x2x11x11xf32>, %filter: tensor<3x2x3x3xf32>) -> tensor<1x3x4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %wide = tensor.empty() : tensor<1x3x9x9xf32>
  %start = linalg.fill ins(%zero : f32) outs(%wide : tensor<1x3x9x9xf32>) -> tensor<1x3x9x9xf32>
  %conv = linalg.conv_2d_nchw_fchw {sched.name = "CONV"}
      ins(%image, %filter : tensor<1x2x11x11xf32>, tensor<3x2x3x3xf32>)
      outs(%start : tensor<1x3x9x9xf32>) -> tensor<1x3x9x9xf32>
  %window = tensor.empty() : tensor<3x3xf32>
  %narrow = tensor.empty() : tensor<1x3x4x4xf32>
  %floor = linalg.fill ins(%lowest : f32) outs(%narrow : tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %pool = linalg.pooling_nchw_max {sched.name = "POOL", strides = dense<2> : tensor<2xi64>}
      ins(%conv, %window : tensor<1x3x9x9xf32>, tensor<3x3xf32>)
      outs(%floor : tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  return %pool : tensor<1x3x4x4xf32>
}

// The pooling's windows overlap by a row, which the convolution need not compute twice.
sched.schedule @cascade for @pooled {
  %conv = sched.stage "CONV"
  %pool = sched.stage "POOL"
  %n, %c, %y, %x, %ry, %rx = sched.loops %pool
  sched.compute_at %conv under %y
  sched.rolling_buffer %conv output 0
}

sched.schedule @window_per_thread for @pooled {
  %conv = sched.stage "CONV"
  %pool = sched.stage "POOL"
  %n, %c, %y, %x, %ry, %rx = sched.loops %pool
  %all = sched.fuse %n, %c, %y, %x
  %block, %thread = sched.split %all by 32
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.compute_at %conv under %rx
}

// A fused loop's tile is no box of the producer.
sched.schedule @under_a_fused_tile for @pooled {
  %conv = sched.stage "CONV"
  %pool = sched.stage "POOL"
  %n, %c, %y, %x, %ry, %rx = sched.loops %pool
  %all = sched.fuse %n, %c, %y, %x
  %block, %thread = sched.split %all by 10
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.compute_at %conv under %block
}
