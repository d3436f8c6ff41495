// Unrolling grows this.
func.func @f(%m: memref<3000xf32>, %x: f32) {
  affine.for %i = 0 to 3000 {
    affine.store %x, %m[%i] : memref<3000xf32>
  }
  return
}
