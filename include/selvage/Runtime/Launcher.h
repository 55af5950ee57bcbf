//===- Launcher.h - Checks a call, and runs it ------------------*- C++ -*-===//
//
// The compiler describes each function in a table, and this one launcher reads
// it. A library's exports only gather their arguments and call these functions,
// so a tool that holds the table can call them itself.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_RUNTIME_LAUNCHER_H
#define SELVAGE_RUNTIME_LAUNCHER_H

#include "selvage/Runtime/Driver.h"

#include <dlpack/dlpack.h>

namespace selvage::runtime {

enum Status : int32_t {
  kSuccess = 0,
  kBadArgument = 1,        ///< A tensor is not what the function takes.
  kFailedPrecondition = 2, ///< A check of the computation's own failed.
  kDriverError = 3,        ///< The driver or the allocator failed.
};

/// DLPack's `kDLBool`, which its header has only from version 0.8.
constexpr uint8_t kBoolCode = 6;
/// A size or stride that is known only at run time.
constexpr int64_t kDynamic = INT64_MIN;
/// An argument or a result. The compiler writes this and the structs below
/// field by field, so each field is eight bytes wide.
struct Operand {
  const char *label; ///< As messages name it.
  int64_t rank;      ///< With the lanes' dimension. -1 for a scalar.
  int64_t code;      ///< A `DLDataTypeCode`.
  int64_t bits;
  int64_t lanes; ///< Not 0 where the last dimension is a vector's lanes.
  int64_t isWritten;
  const int64_t *sizes;
  const int64_t *strides; ///< Null for a row-major buffer.
};

/// A call keeps each address, size, stride and scalar in a slot of 64 bits, and
/// the tables name them by number. These come first. Then each argument has its
/// value or address, its dynamic sizes and its dynamic strides. The addresses
/// of the results, the constants and the temporaries follow, and then the sizes
/// that plans write.
enum : int64_t { kCallSlot, kZeroSlot, kFirstArgumentSlot };

/// A compiled fusion group. Each function takes a pointer to each parameter.
struct Code {
  const DeviceImage *image; ///< Null on the CPU.
  void (*plan)(const void *const *parameters);
  void (*run)(const void *const *parameters);
  /// Where a group was compiled twice: the only compute capability that runs
  /// this, or the only one that does not. Otherwise 0.
  int64_t onlyFor, notFor;

  /// Asks `driver` about its current device, and gives its error or null.
  const char *isForDevice(const Driver *driver, bool &runs) const {
    int capability = 0;
    const char *error = onlyFor || notFor
                            ? driver->getCapability(driver->self, &capability)
                            : nullptr;
    runs = onlyFor ? capability == onlyFor : !notFor || capability != notFor;
    return error;
  }
};

/// One use of a group. The first step's plan also sizes the function's results.
struct Step {
  const Code *code;
  /// The parameters that both functions take, and all that `run` does.
  int64_t sharedCount;
  int64_t slotCount;
  const int64_t *slots;
  /// Where the plan writes its sizes.
  int64_t firstSizeSlot;
  /// The function's failures that come before the group's.
  int64_t earlierFailures;
  /// Slots, two by two. It runs only if some two hold the same address, or
  /// only if none do.
  int64_t pairCount;
  const int64_t *pairSlots;
  int64_t runsInPlace;
};

/// An argument and a result of one shape, which a caller might pass one buffer
/// for.
struct InPlacePair {
  int64_t argument, result;
  /// Why it must not, or "".
  const char *obstacle;
};

/// They are listed by their first steps.
struct Temporary {
  const char *label;
  /// It has this many bytes, times the value of each of the slots.
  int64_t bytes;
  int64_t rank;
  const int64_t *sizeSlots;
  int64_t firstStep;
  int64_t lastStep;
};

/// What the launcher remembers from call to call.
struct Memory;

struct Function {
  /// Null on the CPU. A tool sets it before the first call.
  const Driver *driver;
  /// Null at first.
  mutable Memory *memory;
  /// What the code needs of the CPU, as bits of CpuFeatures.def.
  int64_t cpuFeatures;

  int64_t argumentCount;
  int64_t resultCount;
  const Operand *operands; ///< Arguments, then results.
  int64_t constantCount;
  const Constant *constants;
  int64_t temporaryCount;
  const Temporary *temporaries;
  int64_t stepCount;
  const Step *steps;
  int64_t slotCount;
  int64_t failureCount;
  const char *const *failures;
  /// Whether a kernel may report one of them.
  int64_t failsOnDevice;
  int64_t pairCount;
  const InPlacePair *pairs;
};

// In each of these, `operands` holds for each argument its `DLTensor *`, or a
// pointer to the scalar in its own type.
extern "C" {

/// The results' `DLTensor *` follow the arguments.
Status selvageCall(const Function *function, const void *const *operands,
                   void *workspace, void *stream);

/// 0, and a last error, where the arguments are refused.
size_t selvageWorkspaceSize(const Function *function,
                            const void *const *operands);

/// An `int64_t *` for each result follows the arguments, and receives its
/// sizes, without the lanes of a vector element.
Status selvageResultShapes(const Function *function,
                           const void *const *operands);

/// Waits for `stream`, then reports and clears a check that failed on it.
Status selvageStatus(const Function *function, void *stream);

/// Frees what the launcher remembers on the host, once no call is running.
void selvageForget(const Function *function);

/// The message of this thread's latest failure.
const char *selvageLastError();
}

/// A function that generated code may call.
struct Symbol {
  const char *name;
  void *address;
};

/// What a JIT must resolve, beside the C library. A null name ends the list.
const Symbol *getSymbols();

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_LAUNCHER_H
