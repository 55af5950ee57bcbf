//===- Program.h - A function as loads and stores ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_PROGRAM_H
#define SELVAGE_LIB_VALIDATE_PROGRAM_H

#include "Symbols.h"

#include <deque>
#include <map>

namespace selvage::validation {

/// A loop, or an id of a kernel.
struct Loop {
  mlir::Value index;
  /// Tells a loop from the copy of it in which an init runs.
  mlir::Operation *owner;
  /// The index, if there is one iteration.
  std::optional<int64_t> onlyValue;
  /// The place of its start among the accesses.
  int order;

  bool isSame(const Loop &other) const {
    return index == other.index && owner == other.owner;
  }
};

/// What surrounds an access.
struct Scope {
  /// From the outermost in, with the ids of blocks.
  llvm::SmallVector<Loop, 0> loops;
  llvm::SmallVector<Loop, 0> threads;
  loop::KernelOp kernel;
  /// The loops up to the last id of a block.
  size_t blockDepth = 0;
  loop::StageOp stage;
  /// The loops outside the stage.
  size_t stageDepth = 0;
  bool isInit = false;
  llvm::SmallVector<mlir::Value, 0> axes;
  /// Over all of these. It equates each axis with its binding.
  Guard guard;
  /// The branches that the launcher takes.
  llvm::SmallVector<mlir::Region *, 0> branches;
  /// The regions of other dialects, such as the sides of an `scf.if`.
  llvm::SmallVector<mlir::Region *, 0> foreign;
  /// For an init, the place at which it runs.
  std::optional<int> order;
};

/// A load or a store, or the caller's read of a result.
struct Site {
  mlir::Operation *op;
  const Scope *scope;
  /// The buffer behind any views, and the element of that.
  mlir::Value buffer;
  Exprs indices;
  /// What a store writes, or a load gives.
  mlir::Value value;
  bool isWrite;
  /// How many adjacent elements it moves.
  int64_t width;
  /// Its place in one iteration of the loops around it.
  std::pair<int, int> order;
  /// For a store, the load of the element that it updates, if there is one.
  Site *old = nullptr;
  /// For a store that adds terms to a reduction of the source, that one's name.
  llvm::StringRef reduction;
  /// Whether that one has no known combiner, so that its terms keep their
  /// order.
  bool isOrdered = false;

  llvm::StringRef getStageName() const;
  /// Whether no call runs both.
  bool excludes(const Site &other) const;
};

size_t countCommonLoops(const Site &lhs, const Site &rhs);

/// The branches that one call takes, where a function is nothing but a choice.
struct Path {
  Guard guard;
  llvm::DenseSet<mlir::Region *> skipped;
};

class Program {
public:
  Program(Symbols &symbols, const Path &path);

  /// Appends the ops of `function`, with `nests` in the given order, if any is.
  void add(mlir::func::FuncOp function,
           llvm::ArrayRef<mlir::Operation *> nests = {});
  /// A variable for each dimension of `memref`.
  Exprs makeElement(mlir::Value memref);
  /// The read of any `element` of `memref`, after all else.
  const Site &addFinalRead(mlir::Value memref, llvm::ArrayRef<Expr> element);

  std::deque<Site> &getSites() { return sites; }
  Site *getSite(mlir::Operation *op) const { return siteOf.lookup(op); }
  const Scope *getScope(mlir::Block &block) const {
    return scopeOf.lookup(&block);
  }
  const Scope *getScope(mlir::Value value) const {
    return getScope(*value.getParentBlock());
  }
  llvm::SmallVector<Site *, 2> &getStores(mlir::Value buffer) {
    return stores[buffer.getAsOpaquePointer()];
  }
  /// The preconditions, and the path.
  const Guard &getAssumptions() const { return assumptions; }
  /// What holds in `scope`. Call it once all functions are added.
  const Facts &getFacts(const Scope &scope);
  const Facts &getFacts() { return getFacts(scopes.front()); }
  /// How many loops of `site` each have a buffer of their own.
  size_t getBufferDepth(const Site &site) const;
  /// An op that touches memory, and is no load or store.
  mlir::Operation *getUnknownOp() const { return unknownOp; }

  Symbols &symbols;

private:
  const Scope &enter(mlir::Region &region, const Scope &outer);
  void enterStage(mlir::Region &region, Scope &scope);
  void visit(mlir::Operation *op, const Scope &scope);
  Site &addSite(mlir::Operation *op, mlir::Value memref,
                llvm::ArrayRef<Expr> indices, const Scope &scope);

  llvm::DenseSet<mlir::Region *> skipped;
  Guard assumptions;
  std::deque<Scope> scopes{1};
  std::deque<Site> sites;
  llvm::DenseMap<mlir::Operation *, Site *> siteOf;
  llvm::DenseMap<mlir::Block *, const Scope *> scopeOf;
  std::map<void *, llvm::SmallVector<Site *, 2>> stores;
  llvm::DenseMap<const Scope *, std::unique_ptr<Facts>> facts;
  mlir::Operation *unknownOp = nullptr;
  int clock = 0;
};

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_PROGRAM_H
