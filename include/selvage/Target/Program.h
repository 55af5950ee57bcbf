//===- Program.h - A function as compiled fusion groups ---------*- C++ -*-===//
//
// Plain data, which Runtime/Launcher.h has in the form that a call reads.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TARGET_PROGRAM_H
#define SELVAGE_TARGET_PROGRAM_H

#include "selvage/Conversion/LoopCommon/Signature.h"
#include "selvage/TargetInfo/Cpu.h"
#include "selvage/TargetInfo/Processor.h"
#include "llvm/IR/Module.h"

#include <memory>

namespace selvage {

/// How far each group is compiled.
enum class Product : uint8_t {
  /// The kernels' LLVM IR before it is optimized, with line info.
  Kernels,
  /// Optimized LLVM IR, of the kernels or of the CPU's loops.
  LLVM,
  Ptx,
  /// From here on the program can run, and has its constants. This one has
  /// `Kernels` for the emulator, beside an object file for the host.
  Emulation,
  /// PTX and cubins, beside such an object.
  Library,
};

/// One fusion group, or one part of its kernels, compiled. It holds no name or
/// location of its stages, so it serves every equal group of any function.
struct GroupCode {
  struct Buffer {
    std::string type;
    int64_t lanes = 0;
    int64_t isWritten = 0;
  };
  /// Work that was hoisted out: see Graph/Constants.h.
  struct Preparation {
    std::string source;
    std::vector<int64_t> inputs;
  };

  /// A cubin or PTX, and the compute capabilities that it runs on.
  struct Binary {
    int64_t firstCapability = 0, lastCapability = 0;
    std::string bytes;
  };

  /// The start of the names of the object's two functions.
  std::string symbol;
  /// The start of the names of its kernels, and the most that one call runs.
  std::string function;
  int64_t launches = 0;
  /// The last of the arguments are those that `preparations` fill.
  std::vector<Buffer> arguments, results, temporaries;
  std::vector<Preparation> preparations;
  /// For each argument, whether the code needs its contents.
  std::vector<int64_t> isUsed;
  /// For each status from 1 on, the position of its check among those of the
  /// group's source. One that a pass added has -1, and its text in `messages`.
  std::vector<int64_t> checks;
  std::vector<std::string> messages;
  int64_t failsOnDevice = 0;
  /// For each `AliasPair` of the group: why its buffers
  /// must be apart, or "".
  std::vector<std::string> aliasObstacles;
  std::string object, bitcode, ptx;
  /// For a library: the best first, and the kernels that each of them holds.
  std::vector<Binary> binaries;
  std::vector<std::string> kernels;
  /// As in `runtime::Code`.
  int64_t onlyFor = 0, notFor = 0;

  std::string getPlanName() const { return symbol + ".plan"; }
  std::string getRunName() const { return symbol + ".run"; }
};

struct Program {
  /// The name of the `runtime::Function` in `buildTable`'s module.
  static constexpr llvm::StringLiteral kTable = "selvage.function";

  struct Step {
    size_t group;
    int64_t sharedCount;
    std::vector<int64_t> slots;
    int64_t firstSizeSlot;
    int64_t earlierFailures;
    std::vector<int64_t> pairSlots = {};
    bool runsInPlace = false;
  };
  struct InPlacePair {
    int64_t argument, result;
    std::string obstacle;
  };
  struct Temporary {
    std::string name;
    int64_t bytes;
    std::vector<int64_t> sizeSlots;
    int64_t firstStep, lastStep;
  };
  /// Aligned to 16 bytes. Without an `owner`, it lives as long as the context.
  struct Constant {
    llvm::ArrayRef<char> data;
    std::shared_ptr<void> owner;
  };

  /// Its temporaries are those below.
  Signature signature;
  Processor processor = Processor::Gpu;
  int64_t cpuFeatures = 0;
  /// Each is different from the others.
  std::vector<std::shared_ptr<const GroupCode>> groups;
  std::vector<Step> steps;
  std::vector<Temporary> temporaries;
  std::vector<Constant> constants;
  /// For each result, the argument that is read last comes first.
  std::vector<InPlacePair> pairs;
  int64_t slotCount = 0;
};

/// A module that holds `Program::kTable`, with no driver. It points into the
/// groups' objects, and at the constants: where they are now, or if a symbol is
/// named, one after another from there.
std::unique_ptr<llvm::Module> buildTable(const Program &program,
                                         llvm::LLVMContext &context,
                                         llvm::StringRef constants = "");

/// The bitcode of all groups as one module.
llvm::Expected<std::unique_ptr<llvm::Module>>
linkBitcode(const Program &program, llvm::LLVMContext &context);

} // namespace selvage

#endif // SELVAGE_TARGET_PROGRAM_H
