//===- View.cpp - A caller's tensor, checked and in scalars ---------------===//

#include "View.h"

#include "LastError.h"
#include "selvage/Runtime/Float8.h"

#include <cinttypes>

using namespace selvage::runtime;

static const char *getTypeName(int64_t code) {
  switch (code) {
  case kDLInt:
    return "int";
  case kDLUInt:
    return "uint";
  case kDLFloat:
  case kE4M3Code:
  case kE5M2Code:
    return "float";
  case kDLBfloat:
    return "bfloat";
  case kDLComplex:
    return "complex";
  case kBoolCode:
    return "bool";
  default:
    return "unknown";
  }
}

/// What follows the bits in a type's name.
static const char *getTypeSuffix(int64_t code) {
  if (!isFloat8Code(code))
    return "";
  return code == kE4M3Code ? "_e4m3fn" : "_e5m2";
}

static Status checkType(const DLTensor &tensor, const Operand &operand) {
  DLDataType type = tensor.dtype;
  bool isSignless = operand.code == kDLInt && type.code == kDLUInt;
  if ((type.code != operand.code && !isSignless) || type.bits != operand.bits)
    return fail(kBadArgument,
                "%s has type %s%d%s, but must have %s%" PRId64 "%s",
                operand.label, getTypeName(type.code), type.bits,
                getTypeSuffix(type.code), getTypeName(operand.code),
                operand.bits, getTypeSuffix(operand.code));
  int64_t lanes = operand.lanes ? operand.lanes : 1;
  if (type.lanes != 1 && type.lanes != lanes)
    return fail(kBadArgument, "%s has %d lanes, but must have %" PRId64,
                operand.label, type.lanes, lanes);
  return kSuccess;
}

static Status checkRank(const DLTensor &tensor, const Operand &operand) {
  // An element of one lane is the same passed either way.
  bool hasLanes = tensor.dtype.lanes > 1 ||
                  (operand.lanes == 1 && tensor.ndim < operand.rank);
  int64_t rank = operand.rank - (hasLanes ? 1 : 0);
  if (tensor.ndim != rank)
    return fail(kBadArgument, "%s has rank %d, but must have rank %" PRId64,
                operand.label, tensor.ndim, rank);
  if (rank > 0 && !tensor.shape)
    return fail(kBadArgument, "%s has a NULL shape", operand.label);
  return kSuccess;
}

static Status readSizes(const DLTensor &tensor, View &view, bool &isEmpty) {
  const Operand &operand = *view.operand;
  int64_t bytes = view.getScalarBytes();
  for (int64_t d = 0; d < operand.rank; ++d) {
    int64_t size = d < tensor.ndim ? tensor.shape[d] : operand.lanes;
    if (size < 0)
      return fail(kBadArgument,
                  "%s has negative size %" PRId64 " in dimension %" PRId64,
                  operand.label, size, d);
    if (operand.sizes[d] != kDynamic && size != operand.sizes[d])
      return fail(kBadArgument,
                  "%s has size %" PRId64 " in dimension %" PRId64
                  ", but must have %" PRId64,
                  operand.label, size, d, operand.sizes[d]);
    // Generated code multiplies sizes even where one of them is zero.
    if (size > 0 && __builtin_mul_overflow(bytes, size, &bytes))
      return fail(kBadArgument, "%s has too many elements", operand.label);
    view.sizes[d] = size;
    isEmpty |= size == 0;
  }
  return kSuccess;
}

/// In scalars. `contiguous` is the stride that a row-major tensor would have.
static Status readStride(const DLTensor &tensor, View &view, int64_t d,
                         int64_t contiguous) {
  const Operand &operand = *view.operand;
  int64_t &stride = view.strides[d];
  stride = contiguous;
  if (tensor.strides && d < tensor.ndim &&
      __builtin_mul_overflow(tensor.strides[d], tensor.dtype.lanes, &stride))
    return fail(kBadArgument, "%s has too large a stride", operand.label);

  int64_t wanted = operand.strides ? operand.strides[d] : contiguous;
  if (stride < 0)
    return fail(kBadArgument,
                "%s has negative stride %" PRId64 " in dimension %" PRId64,
                operand.label, stride / tensor.dtype.lanes, d);
  if (wanted != kDynamic && stride != wanted)
    return fail(kBadArgument,
                "%s has stride %" PRId64 " in dimension %" PRId64
                ", but must have %" PRId64 "%s",
                operand.label, stride / tensor.dtype.lanes, d,
                wanted / tensor.dtype.lanes,
                operand.strides ? "" : " to be contiguous");
  return kSuccess;
}

static Status readStrides(const DLTensor &tensor, View &view, bool isEmpty) {
  int64_t contiguous = 1;
  int64_t span = isEmpty ? 0 : 1;
  bool overflows = false;
  for (int64_t d = view.operand->rank - 1; d >= 0; --d) {
    if (isEmpty || view.sizes[d] == 1) {
      // No access uses this stride, so it is whatever suits the fast version.
      view.strides[d] = d == view.operand->rank - 1 ? 1 : 0;
      continue;
    }
    if (Status status = readStride(tensor, view, d, contiguous))
      return status;
    int64_t reach = 0;
    overflows |=
        __builtin_mul_overflow(view.sizes[d] - 1, view.strides[d], &reach) ||
        __builtin_add_overflow(span, reach, &span);
    contiguous *= view.sizes[d];
  }
  if (overflows ||
      __builtin_mul_overflow(span, view.getScalarBytes(), &view.bytes))
    return fail(kBadArgument, "%s has too large a stride", view.operand->label);
  return kSuccess;
}

Status selvage::runtime::readTensor(const DLTensor *tensor, View &view) {
  if (!tensor)
    return fail(kBadArgument, "%s is NULL", view.operand->label);
  if (Status status = checkType(*tensor, *view.operand))
    return status;
  if (Status status = checkRank(*tensor, *view.operand))
    return status;
  bool isEmpty = false;
  if (Status status = readSizes(*tensor, view, isEmpty))
    return status;
  view.address =
      reinterpret_cast<uintptr_t>(tensor->data) + tensor->byte_offset;
  return readStrides(*tensor, view, isEmpty);
}

static bool isReachable(int device, bool isOnGpu) {
  return device == kDLCUDAHost || device == kDLCUDAManaged ||
         device == (isOnGpu ? kDLCUDA : kDLCPU);
}

Status selvage::runtime::checkMemory(const DLTensor &tensor, const View &view,
                                     bool isOnGpu) {
  const char *label = view.operand->label;
  int device = tensor.device.device_type;
  if (!isReachable(device, isOnGpu))
    return fail(kBadArgument, "%s is on a device of type %d, but must be on %s",
                label, device, isOnGpu ? "kDLCUDA" : "kDLCPU");
  if (view.bytes == 0)
    return kSuccess;
  if (!tensor.data)
    return fail(kBadArgument, "%s has NULL data", label);
  int64_t alignment =
      view.getScalarBytes() / (view.operand->code == kDLComplex ? 2 : 1);
  if (view.address & (alignment - 1))
    return fail(kBadArgument,
                "%s is not aligned to its %" PRId64 "-byte scalar", label,
                alignment);
  if (view.address + view.bytes < view.address)
    return fail(kBadArgument, "%s runs past the end of memory", label);
  return kSuccess;
}
