//===- GuardedBuffer.cpp - A buffer ringed with canaries ------------------===//

#include "GuardedBuffer.h"

#include "selvage/Target/TypeCode.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Support/Complex.h"

#include <cstring>

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

/// A negative number of every type, and no whole float.
static constexpr char kCanary = char(0xA5);
/// As far as a block of 1024 threads reaches with 16 bytes each.
static constexpr int64_t kGuardBytes = 16384;

llvm::Expected<GuardedBuffer> GuardedBuffer::create(Type element, Layout layout,
                                                    int64_t misalign) {
  int64_t lanes = getLanes(element);
  int64_t scalarBytes =
      getScalarBytes(getElementTypeOrSelf(getPartType(element)));
  GuardedBuffer buffer;
  buffer.element = element;
  buffer.elementBytes = lanes * scalarBytes;
  buffer.start = kGuardBytes + misalign * scalarBytes;
  int64_t bytes =
      buffer.start + layout.getSpanBytes(buffer.elementBytes) + kGuardBytes;
  if (llvm::Error error = allocateBytes(bytes, kCanary).moveInto(buffer.memory))
    return error;

  buffer.scalars = layout;
  buffer.layout = std::move(layout);
  if (isa<VectorType>(element)) {
    for (int64_t &stride : buffer.scalars.strides)
      stride *= lanes;
    buffer.scalars.shape.push_back(lanes);
    buffer.scalars.strides.push_back(1);
  }
  return buffer;
}

MutableArrayRef<char> GuardedBuffer::getElements() {
  return getAllocation().slice(start, layout.getSpanBytes(elementBytes));
}

static DLDataType getDataType(Type scalar) {
  return {getTypeCode(scalar),
          uint8_t(8 * getLanes(scalar) * getScalarBytes(getPartType(scalar))),
          1};
}

DLTensor GuardedBuffer::describe(char *base, DLDeviceType device) {
  return {.data = base + start,
          .device = {device, 0},
          .ndim = int(scalars.shape.size()),
          .dtype = getDataType(getElementTypeOrSelf(element)),
          .shape = scalars.shape.data(),
          .strides = scalars.strides.data(),
          .byte_offset = 0};
}

void GuardedBuffer::store(const Array &values) {
  layout.scatter(values, getElements().data());
}

llvm::Expected<Array> GuardedBuffer::load() {
  llvm::Expected<Array> values = Array::create(element, layout.shape);
  if (values)
    layout.gather(getElements().data(), *values);
  return values;
}

bool GuardedBuffer::holds(const Array &values) {
  // Where strides make elements share an address, the last one stored stays.
  MutableArrayRef<char> elements = getElements();
  std::vector<char> stored(elements.begin(), elements.end());
  layout.scatter(values, stored.data());
  return elements.equals(stored);
}

std::optional<int64_t> GuardedBuffer::findStrayWrite() {
  char *elements = getElements().data();
  layout.forEachRun([&](int64_t, int64_t offset, int64_t count) {
    std::memset(elements + offset * elementBytes, kCanary,
                count * elementBytes);
  });
  size_t stray = StringRef(memory->getBufferStart(), memory->getBufferSize())
                     .find_first_not_of(kCanary);
  if (stray == StringRef::npos)
    return std::nullopt;
  return int64_t(stray) - start;
}
