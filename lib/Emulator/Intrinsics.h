//===- Intrinsics.h - What the host has no instruction for ------*- C++ -*-===//
//
// One table gives the meaning of LLVM's intrinsics, NVVM's, the inline PTX in
// libdevice, and those instructions on which a host would trap or round
// otherwise than a GPU.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EMULATOR_INTRINSICS_H
#define SELVAGE_LIB_EMULATOR_INTRINSICS_H

#include "Numbers.h"

#include "llvm/ADT/StringMap.h"

#include <array>
#include <optional>

namespace llvm {
class Instruction;
} // namespace llvm

namespace selvage::emulator {

/// The special registers. Those with three axes hold x, y and z in turn.
enum SpecialRegister : uint8_t {
  kThreadId = 0,
  kBlockSize = 3,
  kBlockId = 6,
  kGridSize = 9,
  kLaneId = 12,
  kWarpSizeRegister,
  kRegisterCount,
};

enum ShuffleMode : uint8_t { kUp, kDown, kButterfly, kIndexed };

/// The element types of the A and B operands of an `mma`.
enum MmaTypes : uint8_t { kF16, kBF16, kS8S8, kS8U8, kU8S8, kU8U8 };

struct Operation;
/// The bits of one lane of each operand, extended with zeros.
using Operands = std::array<uint64_t, 4>;
using Evaluate = uint64_t (*)(const Operation &, const Operands &);

struct Site;
struct Thread;
using Run = void (*)(Thread &, const Site &, llvm::ArrayRef<uint64_t>);

struct Meaning {
  enum Kind : uint8_t {
    /// A function of its operands, lane by lane.
    Compute,
    /// Moves the bits of its first `detail` operands, and their validity too.
    Permute,
    /// Reads the `SpecialRegister` in `detail`.
    ReadRegister,
    /// In the `ShuffleMode` in `detail`.
    Shuffle,
    /// Loads `detail` matrices.
    LoadMatrix,
    /// Of the `MmaTypes` in `detail`.
    MultiplyMatrix,
    /// Starts to copy `detail` bytes, or if 0, as its third operand says.
    CopyAsync,
    CommitCopies,
    AwaitGroups,
    AwaitAllCopies,
    /// Calls `command` with its operands.
    Command,
    Elect,
    /// A `wgmma`, and the wait that gives its sums.
    StartProduct,
    AwaitProducts,
    Barrier,
    Load,
    Store,
    StartLifetime,
    Trap,
    Ignore,
  };

  Kind kind = Compute;
  Evaluate evaluate = nullptr;
  unsigned detail = 0;
  Run command = nullptr;
};

/// By name, without `llvm.`, `nvvm.`, modifiers and types.
const llvm::StringMap<Meaning> &getTable();

/// A meaning, with the types and modifiers of one use.
struct Operation : Meaning {
  /// Of the first operand, and of the first result.
  Format input, output;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  bool flushesDenormals = false;
  bool transposes = false;
  /// Which of several results to compute.
  unsigned result = 0;
};

/// The intrinsic's name, the instruction's, or the opcodes of inline PTX.
std::string getOperationName(const llvm::Instruction &inst);

/// Nothing where the table lacks it.
std::optional<Operation> findOperation(const llvm::Instruction &inst);

/// Converts to a double.
Operation getWidening(Format format);

/// Computes one lane. Compiled kernels call this.
uint64_t evaluate(const Operation *operation, uint64_t a, uint64_t b,
                  uint64_t c, uint64_t d);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_INTRINSICS_H
