//===- Kernel.h - One kernel, ready to run ----------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EMULATOR_KERNEL_H
#define SELVAGE_LIB_EMULATOR_KERNEL_H

#include "AccessWidths.h"
#include "Intrinsics.h"
#include "Memory.h"
#include "ProductForm.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

#include <deque>

namespace selvage::emulator {

struct Thread;

/// An instruction at which compiled code calls the emulator.
struct Site {
  const llvm::Instruction *instruction;
  uint32_t index;

  // The rest describes a load or a store.
  llvm::Value *pointer = nullptr;
  /// What is stored.
  const llvm::Value *value = nullptr;
  bool isWrite = false;
  bool isAtomic = false;
  /// A write that `wgmma` may read with no proxy fence between.
  bool needsNoFence = false;
  uint64_t alignment = 1;
  /// The size of the value, and the size that the PTX moves.
  unsigned bytes = 0, movedBytes = 0;
  llvm::SmallVector<Piece> pieces = {};
  /// The bytes that a mask leaves on. A load moves the others too.
  llvm::SmallVector<Piece, 1> enabled = {};
  /// It is the load or the store of an `atomicrmw`. The store stands for both
  /// in races and counters.
  bool isUpdate = false;
};

/// A shared or local array, which each launch allocates.
struct Variable {
  std::string name;
  Space space;
  /// Nothing for the dynamic shared memory.
  std::optional<uint64_t> bytes;
};

struct Kernel {
  /// `parameters` holds each at its offset.
  using Entry = void (*)(Thread *thread, const uint32_t *registers,
                         const uint8_t *parameters);

  /// Lowers a copy of `source`, and lays out its memory. `globals` holds the
  /// buffers of its module's global variables.
  static llvm::Expected<std::unique_ptr<Kernel>>
  prepare(const llvm::Function &source, const DeviceTarget &target,
          const llvm::StringMap<Buffer *> &globals);

  const Site &addSite(const llvm::Instruction &inst);
  llvm::Expected<const Site &> addAccess(const llvm::Instruction &inst);
  /// A load of `bytes`, aligned to as many, that is part of an intrinsic.
  Site &addAccess(const llvm::Instruction &inst, llvm::Value *pointer,
                  unsigned bytes);

  /// The IR as it enters instruction selection, with its calls inlined.
  std::unique_ptr<llvm::Module> module;
  llvm::Function *function = nullptr;

  /// Tags go to the variables, then the globals, then the pointer parameters.
  std::vector<Variable> variables;
  std::vector<Buffer *> globals;
  GlobalMemory privateGlobals;
  /// Of each global variable and alloca. A variable starts at address 0.
  llvm::DenseMap<const llvm::Value *, uint64_t> addresses;

  std::vector<Piece> parameters;
  unsigned parameterBytes = 0;
  /// Whether anything but a barrier of all its threads orders them.
  bool needsVectorClocks = false;

  /// Compiled code points into these.
  std::deque<Site> sites;
  std::deque<Operation> operations;
  std::deque<ProductForm> products;
  Entry entry = nullptr;
  size_t stackBytes = 0;
};

/// Allocates and initializes a variable of global or constant memory.
Buffer allocateGlobal(const llvm::GlobalVariable &global,
                      const llvm::DataLayout &layout);

/// Where the optimizer dropped a line, that of the nearest earlier instruction.
SourceLocation locate(const llvm::Instruction &inst);
SourceLocation locate(const llvm::Function &function);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_KERNEL_H
