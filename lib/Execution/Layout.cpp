//===- Layout.cpp - Elements placed by strides ----------------------------===//

#include "Layout.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace mlir;
using namespace selvage::execution;

Layout Layout::getContiguous(ArrayRef<int64_t> shape) {
  Layout layout{Shape(shape), Shape(shape.size(), 1)};
  // Sizes come from the user, and are refused only once their span is known.
  for (size_t dim = shape.size(); dim > 1; --dim)
    if (llvm::MulOverflow(layout.strides[dim - 1], shape[dim - 1],
                          layout.strides[dim - 2]))
      layout.strides[dim - 2] = INT64_MAX;
  return layout;
}

Layout Layout::get(Type type, ArrayRef<int64_t> shape, int64_t gap) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return getContiguous(shape);

  Shape declared(memref.getStridesAndOffset().first);
  Layout layout{Shape(shape), declared};
  std::ranges::replace(layout.strides, ShapedType::kDynamic, 0);
  for (size_t dim : llvm::reverse(llvm::seq(shape.size())))
    if (ShapedType::isDynamic(declared[dim]))
      layout.strides[dim] = std::max<int64_t>(layout.getSpanBytes(1), 1) + gap;
  return layout;
}

int64_t Layout::getSpanBytes(int64_t elementBytes) const {
  if (llvm::is_contained(shape, 0))
    return 0;
  uint64_t span = 1;
  for (auto [size, stride] : llvm::zip_equal(shape, strides))
    span = llvm::SaturatingMultiplyAdd<uint64_t>(size - 1, stride, span);
  span = llvm::SaturatingMultiply<uint64_t>(span, elementBytes);
  return int64_t(std::min<uint64_t>(span, 2 * kMaxArrayBytes));
}

void Layout::forEachRun(
    function_ref<void(int64_t, int64_t, int64_t)> visit) const {
  if (llvm::is_contained(shape, 0))
    return;
  size_t outerRank = shape.size();
  int64_t count = 1;
  while (outerRank > 0 && strides[outerRank - 1] == count)
    count *= shape[--outerRank];

  for (int64_t run : llvm::seq(computeProduct(shape) / count)) {
    int64_t offset = 0, rest = run;
    for (size_t dim : llvm::reverse(llvm::seq(outerRank))) {
      offset += rest % shape[dim] * strides[dim];
      rest /= shape[dim];
    }
    visit(run * count, offset, count);
  }
}

void Layout::scatter(const Array &array, char *memory) const {
  int64_t bytes = array.getElementBytes();
  forEachRun([&](int64_t position, int64_t offset, int64_t count) {
    std::memcpy(memory + offset * bytes, array.data() + position * bytes,
                count * bytes);
  });
}

void Layout::gather(const char *memory, Array &array) const {
  int64_t bytes = array.getElementBytes();
  forEachRun([&](int64_t position, int64_t offset, int64_t count) {
    std::memcpy(array.data() + position * bytes, memory + offset * bytes,
                count * bytes);
  });
}
