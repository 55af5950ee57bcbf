//===- Array.cpp - Values on the host -------------------------------------===//

#include "selvage/Execution/Array.h"

#include "FloatFormat.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Support/Complex.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <bit>
#include <cstring>

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

static_assert(std::endian::native == std::endian::little,
              "narrow scalars are read as the first bytes of wide ones");

bool execution::isSupportedType(Type type) {
  Type element = getElement(type);
  auto vector = dyn_cast<VectorType>(element);
  if (isa<UnrankedTensorType, UnrankedMemRefType>(type) ||
      (vector && (vector.getRank() != 1 || vector.isScalable())))
    return false;
  Type scalar = getElementTypeOrSelf(getPartType(element));
  if (auto integer = dyn_cast<IntegerType>(scalar))
    return llvm::is_contained({1u, 8u, 16u, 32u, 64u}, integer.getWidth());
  return isa<IndexType, Float8E4M3FNType, Float8E5M2Type, Float16Type,
             BFloat16Type, Float32Type, Float64Type>(scalar);
}

int64_t execution::getScalarBytes(Type scalar) {
  return scalar.isIndex() ? 8 : (scalar.getIntOrFloatBitWidth() + 7) / 8;
}

int64_t execution::getLanes(Type element) {
  if (isa<ComplexType>(element))
    return 2;
  auto vector = dyn_cast<VectorType>(element);
  return vector ? vector.getNumElements() : 1;
}

Type execution::getElement(Type type) {
  return isa<TensorType, BaseMemRefType>(type) ? getElementTypeOrSelf(type)
                                               : type;
}

ArrayRef<int64_t> execution::getShape(Type type) {
  if (isa<RankedTensorType, MemRefType>(type))
    return cast<ShapedType>(type).getShape();
  return {};
}

std::string execution::formatShape(ArrayRef<int64_t> shape) {
  auto spell = [](int64_t size) {
    return ShapedType::isDynamic(size) ? "?" : std::to_string(size);
  };
  return shape.empty() ? "()" : llvm::join(llvm::map_range(shape, spell), "x");
}

std::string execution::formatFloat(double value, Type type) {
  int narrowDigits = type.isF32() ? 9 : 5;
  return llvm::formatv(
      "{0}", llvm::format("%.*g", type.isF64() ? 17 : narrowDigits, value));
}

static llvm::Error tooLarge() {
  return llvm::createStringError("it would pass the limit of " +
                                 Twine(kMaxArrayBytes >> 30) +
                                 " GiB for one buffer");
}

llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
execution::allocateBytes(int64_t bytes, char fill) {
  if (bytes < 0 || bytes > kMaxArrayBytes)
    return tooLarge();
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      bytes, "", llvm::Align(256));
  if (!buffer)
    return llvm::createStringError("there is no memory for " + Twine(bytes) +
                                   " bytes");
  std::memset(buffer->getBufferStart(), fill, bytes);
  return buffer;
}

llvm::Expected<Array> Array::create(Type element, ArrayRef<int64_t> shape) {
  Array array;
  array.element = element;
  array.scalar = getElementTypeOrSelf(getPartType(element));
  array.scalarBytes = getScalarBytes(array.scalar);
  array.shape.assign(shape);

  // The other sizes of an empty array are bounded too: strides multiply them.
  int64_t bytes = array.getElementBytes();
  for (int64_t size : shape)
    if (size < 0 || llvm::MulOverflow(bytes, std::max<int64_t>(size, 1), bytes))
      return tooLarge();
  if (llvm::Error error =
          allocateBytes(llvm::is_contained(shape, 0) ? 0 : bytes)
              .moveInto(array.bytes))
    return error;
  return array;
}

Shape Array::getScalarShape() const {
  Shape sizes = shape;
  if (isa<VectorType, ComplexType>(element))
    sizes.push_back(getLanes(element));
  return sizes;
}

int64_t Array::getInteger(int64_t position) const {
  uint64_t bits = 0;
  std::memcpy(&bits, data() + position * scalarBytes, scalarBytes);
  return llvm::SignExtend64(bits, 8 * scalarBytes);
}

void Array::setInteger(int64_t position, int64_t value) {
  if (scalar.isInteger(1))
    value &= 1;
  std::memcpy(data() + position * scalarBytes, &value, scalarBytes);
}

double Array::getFloat(int64_t position) const {
  return decodeFloat(getInteger(position), getFloatFormat(scalar));
}

void Array::setFloat(int64_t position, double value) {
  setInteger(position, int64_t(encodeFloat(value, getFloatFormat(scalar))));
}
