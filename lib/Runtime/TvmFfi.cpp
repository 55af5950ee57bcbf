//===- TvmFfi.cpp - Calls through the ABI of tvm-ffi ----------------------===//
//
// tvm-ffi hands over an array of tagged values, with any framework's array as a
// DLTensor. Its own functions are weak references here, so a library loads
// without it.
//
// It learns the current stream only from a framework that has DLPack's exchange
// API, as PyTorch does. Any other, such as CuPy or JAX, is asked to order its
// work before the null stream, but nothing orders its later work after that. So
// a call whose stream nobody has named waits for its kernels.
//
// Selvage's own Python package converts its scalars by the same rules, so its
// entry is here too.
//
//===----------------------------------------------------------------------===//

#include "Failures.h"
#include "LastError.h"
#include "selvage/Runtime/Entry.h"
#include "selvage/Runtime/Float8.h"
#include "selvage/Runtime/Services.h"

#include <cinttypes>
#include <cstdlib>

using namespace selvage::runtime;

namespace {
// These restate the stable ABI of tvm/ffi/c_api.h, so the build needs none of
// it.
enum class Tag : int32_t {
  Int = 1,
  Bool = 2,
  Float = 3,
  TensorPointer = 7,
  TensorObject = 70,
};

struct TensorObject {
  uint64_t header[3];
  DLTensor tensor;
};

struct Any {
  Tag tag;
  uint32_t padding;
  union {
    int64_t integer;
    double real;
    const DLTensor *tensor;
    const TensorObject *object;
  };
};

/// A scalar in the type that the function takes. Little-endian, so a narrow
/// integer is the start of a wide one.
union Scalar {
  int64_t integer;
  uint8_t byte;
  _Float16 half;
  __bf16 brain;
  float single;
  double real;
};
} // namespace

extern "C" {
[[gnu::weak]] void TVMFFIErrorSetRaisedFromCStr(const char *kind,
                                                const char *message);
[[gnu::weak]] void *TVMFFIEnvGetStream(int32_t deviceType, int32_t device);
[[gnu::weak]] int TVMFFIEnvSetDLPackManagedTensorAllocator(void *allocator,
                                                           int isGlobal,
                                                           void **previous);
}

/// Makes the last error an exception of Python's class `kind`.
static int raise(const char *kind) {
  if (TVMFFIErrorSetRaisedFromCStr)
    TVMFFIErrorSetRaisedFromCStr(kind, selvageLastError());
  return -1;
}

static int raiseUnless(Status status) {
  if (status == kSuccess)
    return 0;
  return raise(status == kDriverError ? "RuntimeError" : "ValueError");
}

static const DLTensor *getTensor(const Any &value) {
  if (value.tag == Tag::TensorObject)
    return &value.object->tensor;
  return value.tag == Tag::TensorPointer ? value.tensor : nullptr;
}

/// That of the first tensor in a GPU's own memory.
static int32_t findDevice(const Any *values, int32_t count) {
  for (int32_t i = 0; i < count; ++i)
    if (const DLTensor *tensor = getTensor(values[i]);
        tensor && tensor->device.device_type == kDLCUDA)
      return tensor->device.device_id;
  return kAnyDevice;
}

static void *getCurrentStream(int32_t device) {
  return TVMFFIEnvGetStream && device >= 0 ? TVMFFIEnvGetStream(kDLCUDA, device)
                                           : nullptr;
}

/// Tells a framework that named the null stream from one that named none:
/// tvm-ffi sets this thread's allocator from the same table as its stream.
static bool usesExchangeApi() {
  void *allocator = nullptr;
  if (auto *exchange = TVMFFIEnvSetDLPackManagedTensorAllocator) {
    exchange(nullptr, /*isGlobal=*/0, &allocator);
    exchange(allocator, /*isGlobal=*/0, nullptr);
  }
  return allocator != nullptr;
}

static Status readFloat(const Any &value, const Operand &operand,
                        Scalar &scalar) {
  if (value.tag != Tag::Float && value.tag != Tag::Int)
    return fail(kBadArgument, "%s must be a number", operand.label);
  double real =
      value.tag == Tag::Float ? value.real : static_cast<double>(value.integer);
  if (operand.code == kDLBfloat)
    scalar.brain = __truncdfbf2(real);
  else if (isFloat8Code(operand.code))
    scalar.byte = selvageRoundToFloat8(real, operand.code);
  else if (operand.bits == 16)
    scalar.half = static_cast<_Float16>(real);
  else if (operand.bits == 32)
    scalar.single = static_cast<float>(real);
  else
    scalar.real = real;
  return kSuccess;
}

/// A signless integer may be given signed or unsigned.
static Status readInteger(const Any &value, const Operand &operand,
                          Scalar &scalar) {
  if (value.tag != Tag::Int && value.tag != Tag::Bool)
    return fail(kBadArgument, "%s must be an integer", operand.label);
  int64_t bits = operand.code == kBoolCode ? 1 : operand.bits;
  int64_t high = value.integer >> (bits - 1);
  if (high < (bits == 1 ? 0 : -1) || high > 1)
    return fail(kBadArgument, "%s is %" PRId64 ", which does not fit i%" PRId64,
                operand.label, value.integer, bits);
  scalar.integer = value.integer;
  return kSuccess;
}

static Status readOperand(const Any &value, const Operand &operand,
                          Scalar &scalar, const void *&address) {
  if (operand.rank >= 0) {
    address = getTensor(value);
    return address ? kSuccess
                   : fail(kBadArgument, "%s must be a tensor", operand.label);
  }
  address = &scalar;
  bool isFloat = operand.code == kDLFloat || operand.code == kDLBfloat ||
                 isFloat8Code(operand.code);
  return (isFloat ? readFloat : readInteger)(value, operand, scalar);
}

extern "C" int selvageFfiCall(const Function *function, const Any *values,
                              int32_t count) {
  if (count != function->argumentCount + function->resultCount) {
    fail(kBadArgument,
         "expected %" PRId64 " arguments and then %" PRId64
         " results, but got %d in all",
         function->argumentCount, function->resultCount, count);
    return raise("TypeError");
  }
  auto *scalars = static_cast<Scalar *>(alloca(count * sizeof(Scalar)));
  auto *operands = static_cast<const void **>(alloca(count * sizeof(void *)));
  for (int32_t i = 0; i < count; ++i)
    if (readOperand(values[i], function->operands[i], scalars[i], operands[i]))
      return raise("TypeError");
  int32_t device = findDevice(values, count);
  void *stream = getCurrentStream(device);
  bool isOrdered = stream || (device != kAnyDevice && usesExchangeApi());
  return raiseUnless(
      callReporting(isOrdered ? Reporting::ByNextCall : Reporting::AtOnce,
                    *function, operands, /*workspace=*/nullptr, stream));
}

/// Takes a tensor, since a framework tells its stream only to a function that
/// is given one of its arrays.
extern "C" int selvageFfiStatus(const Function *function, const Any *values,
                                int32_t count) {
  int32_t device = findDevice(values, count);
  // With no such tensor, it is the stream that was set for the first device.
  void *stream = getCurrentStream(device == kAnyDevice ? 0 : device);
  return raiseUnless(device == kAnyDevice
                         ? selvageStatus(function, stream)
                         : waitAndReport(*function, device, stream));
}

static Status store(const Any &value, const Operand &operand, int64_t *slot) {
  Scalar scalar = {};
  const void *address = nullptr;
  Status status = readOperand(value, operand, scalar, address);
  *slot = scalar.integer;
  return status;
}

void selvage::runtime::selvageGetEntry(const Function *function, Entry *entry) {
  *entry = {function,
            function->argumentCount,
            function->resultCount,
            function->operands,
            /*isOnGpu=*/function->driver != nullptr,
            /*needsWorkspace=*/function->temporaryCount > 0,
            selvageResultShapes,
            selvageWorkspaceSize,
            selvageLastError,
            [](const Function *function, const void *const *operands,
               void *workspace, void *stream, bool waits) {
              return callReporting(waits ? Reporting::AtOnce
                                         : Reporting::ByNextCall,
                                   *function, operands, workspace, stream);
            },
            waitAndReport,
            [](const Operand &operand, int64_t value, int64_t *slot) {
              return store({Tag::Int, 0, {.integer = value}}, operand, slot);
            },
            [](const Operand &operand, double value, int64_t *slot) {
              return store({Tag::Float, 0, {.real = value}}, operand, slot);
            }};
}
