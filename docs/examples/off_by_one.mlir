// Wrong on purpose: the guard lets one thread past the end. See docs/Safety.md.
func.func @fill(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%b = block_x in %n ceildiv 256, %t = thread_x in 256) {
    loop.if (%b * 256 + %t <= %n) {
      loop.store %x, %a[%b * 256 + %t] : memref<?xf32>
    }
  }
  return
}
