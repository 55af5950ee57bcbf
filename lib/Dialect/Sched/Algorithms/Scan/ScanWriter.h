//===- ScanWriter.h - What all forms of a scan share ------------*- C++ -*-===//
//
// Each form takes a tile of steps through three phases. For a sum from 10:
//
//   fetch   run the body from the identity, for each step's term    3  1  4  1
//   scan    merge the terms, for the value before each step        10 13 14 18
//   emit    run the body from that value, with its stores          13 14 18 19
//
// So only the merges are new arithmetic. A map before or after the update, and
// whether the scan is inclusive, are the body's business.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SCAN_SCANWRITER_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SCAN_SCANWRITER_H

#include "../NestBuilder.h"

#include "selvage/Analysis/Scan/Scan.h"

namespace selvage::sched {

/// Long lines are cut into parts. One pass takes the total of each part but
/// the last, those are scanned, and another pass starts each part from there.
enum class ScanPass : uint8_t { Whole, Totals, Parts };

class ScanWriter {
public:
  /// A state has a value for each carried one, and then any positions.
  using Values = llvm::SmallVector<mlir::Value>;

  struct Line {
    Expr row, column;
  };
  /// One element of each of some buffers.
  struct Slot {
    llvm::ArrayRef<mlir::Value> buffers;
    Exprs indices;
  };

  ScanWriter(NestBuilder &builder, const Scan &scan);

  /// With `lanes`, these work on vectors of adjacent states.
  Values getIdentity(std::optional<int64_t> lanes = {});
  Values load(const Slot &slot, std::optional<int64_t> lanes = {});
  void store(mlir::ValueRange state, const Slot &slot);
  Values merge(mlir::ValueRange earlier, mlir::ValueRange later);
  /// What `then` gives where all `conditions` hold, and elsewhere the identity.
  Values guard(llvm::ArrayRef<Condition> conditions,
               llvm::function_ref<Values()> then);

  Values allocStates(llvm::StringRef name, llvm::ArrayRef<Expr> sizes,
                     loop::Scope scope = loop::Scope::Local);
  /// Room for what the body has loaded and mapped, from `fetch` to `emit`.
  Values allocCache(llvm::ArrayRef<Expr> sizes);

  /// Stores the term of a step in `term`. `cache` may have no buffers.
  void fetch(const Line &line, const Expr &step, const Slot &term,
             const Slot &cache);
  /// Runs a step from the state `before`, on what `fetch` has left in `cache`.
  void emit(const Line &line, const Expr &step, mlir::ValueRange before,
            const Slot &cache, bool mayBeLast = true);
  /// Runs a step with no `fetch`, and updates `state`.
  void advance(const Line &line, const Expr &step, const Slot &state);

  /// Calls `sweep` for each pass, and `scanTotals` between two. A line has
  /// `span` positions. With no `partSpan`, it is one part.
  void writePasses(const Expr &span, std::optional<int64_t> partSpan,
                   llvm::function_ref<void(ScanPass, const Expr &parts)> sweep,
                   NestBuilder::Action scanTotals);
  /// The state before a part. Only `ScanPass::Whole` gives it for a whole line.
  Values open(ScanPass pass, const Line &line, const Expr &part);
  /// Makes the stores of the seeds that no step overwrites, and of a peeled
  /// first step. It follows `open`.
  void writeSeeds(const Line &line);
  /// Holds the total of a part, and later the state before it.
  Slot getPartial(const Line &line, const Expr &part) const {
    return {partials, {line.row, line.column, part}};
  }
  Expr getParts() const { return parts; }

  /// How far an element lies past the start of its aligned vector, in the
  /// direction of rising addresses or of falling ones.
  Expr getPeel(const Line &line, const Expr &step, int64_t lanes,
               bool descends = false) const;
  /// Whether a cell's last value is read later.
  bool keepsTotals() const;

  NestBuilder &b;
  const Scan &scan;

private:
  /// Gives true for an op that it has dealt with, which is then not copied.
  using Hook = llvm::function_ref<bool(mlir::Operation &)>;

  using StoreHook = llvm::function_ref<void(loop::StoreOp, mlir::IRMapping &)>;

  void copyBlock(mlir::Block &block, const Scan::Sides &sides,
                 mlir::IRMapping &known, Hook hook,
                 llvm::function_ref<void(mlir::Operation &)> afterwards);
  /// With no state `before`, it copies a peeled first step.
  mlir::IRMapping copyBody(llvm::ArrayRef<Expr> point, mlir::ValueRange before,
                           const Slot &cache, bool fillsCache,
                           StoreHook onStore);
  void runStep(const Line &line, const Expr &step, mlir::ValueRange before,
               const Slot &cache, bool mayBeLast, const Slot &after);
  Exprs getFirstPoint(const Line &line) const;
  void runEpilogue(llvm::ArrayRef<Expr> point,
                   const llvm::DenseMap<mlir::Value, mlir::Value> &stored);
  mlir::Value evaluate(const Scan::Seed &seed, llvm::ArrayRef<Expr> element);
  /// What `buffer` holds before the scan, at a line's start or at a step.
  mlir::Value read(mlir::Value buffer, llvm::ArrayRef<Expr> element,
                   bool isStart);
  void findCached();

  Facts facts;
  /// The scan's, with each tie broken by a position.
  Updates updates;
  llvm::SmallVector<mlir::Type> types;
  llvm::SetVector<mlir::Value> cached;
  Values partials;
  Expr parts = 1;
};

/// The forms. Each takes numbers that were checked.
void writeScanOnCpu(ScanWriter &writer, ScanOp op);
void writeScanInTeams(ScanWriter &writer, ScanOp op);
void writeScanInBands(ScanWriter &writer, ScanOp op);
/// Takes whole rows if `mostSteps` are few enough.
void writeScanPacked(ScanWriter &writer, ScanOp op,
                     std::optional<int64_t> mostSteps);

/// A kernel that scans the totals of each line's parts, in up to `threads`.
void scanTotalsOnGpu(ScanWriter &writer, int64_t threads);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SCAN_SCANWRITER_H
