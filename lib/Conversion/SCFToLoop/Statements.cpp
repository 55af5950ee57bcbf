//===- Statements.cpp - The parts of a nest that become stages ------------===//
//
// Stages pass values only through buffers, so each statement repeats the loads
// and the arithmetic that it needs. A block where that would change a value, or
// that has an array of its own, stays whole: one statement, loops included.
//
// Here the cell `s` becomes a buffer of 8, and the nest three statements:
//
//   for i in [0, 8):                   1   s[i] = 0
//     s = 0                            2   for k: s[i] += a[i, k]
//     for k: s += a[i, k]              3   y[i] = sqrt(s[i])
//     y[i] = sqrt(s)
//
// With `y[i] = s` instead, the cell would be `y[i]` itself.
//
//===----------------------------------------------------------------------===//

#include "Statements.h"

#include "mlir/IR/Iterators.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

using Ops = SmallVector<Operation *>;

bool importing::isStatedByLoops(const Expr &expr, Operation *root) {
  return llvm::all_of(expr.getValues(), [&](Value value) {
    return !loop::isDefinedInside(value, root) || loop::ForOp::ofIndex(value);
  });
}

static bool precedes(Operation *a, Operation *b) {
  while (!a->getBlock()->findAncestorOpInBlock(*b))
    a = a->getParentOp();
  return a->isBeforeInBlock(a->getBlock()->findAncestorOpInBlock(*b));
}

Ops importing::getSlice(ArrayRef<Operation *> ops, Operation *root) {
  SetVector<Operation *> slice(llvm::from_range, ops);
  for (size_t next = 0; next < slice.size(); ++next) {
    Operation *op = slice[next];
    op->walk([&](Operation *inner) {
      for (Value operand : inner->getOperands())
        if (Operation *source = operand.getDefiningOp();
            source && root->isAncestor(source) && !op->isAncestor(source))
          slice.insert(source);
    });
  }
  Ops sorted = slice.takeVector();
  llvm::sort(sorted, precedes);
  return sorted;
}

SmallVector<Access, 0> importing::collectAccesses(ArrayRef<Operation *> ops) {
  SmallVector<Access, 0> accesses;
  for (Operation *op : ops)
    accesses.append(selvage::collectAccesses(op));
  return accesses;
}

/// A check that yields a value is made again wherever the value is needed.
static bool isEffect(Operation &op) {
  if (op.hasTrait<OpTrait::IsTerminator>() || isMemoryEffectFree(&op))
    return false;
  return op.getNumResults() == 0 || !getWrittenBuffers(&op).empty();
}

Ops importing::getEffects(Block &block) {
  return Ops(
      llvm::make_pointer_range(llvm::make_filter_range(block, isEffect)));
}

/// Whether an op from `first` up to, but without, `end` is `found`.
static bool anyBetween(Operation *first, Operation *end,
                       function_ref<bool(const Access &)> found) {
  for (Operation *op = first; op != end; op = op->getNextNode())
    if (llvm::any_of(selvage::collectAccesses(op), found))
      return true;
  return false;
}

/// Drops `x[i] = x[i]`, which is left where a cell was initialized from the
/// element that now replaces it.
static void eraseIfIdle(loop::StoreOp store) {
  auto load = store.getValue().getDefiningOp<loop::LoadOp>();
  Value buffer = loop::getRootBuffer(store.getBuffer());
  if (load && load->getBlock() == store->getBlock() &&
      load.getBuffer() == store.getBuffer() &&
      load.getIndices() == store.getIndices() &&
      !anyBetween(load, store, [&](const Access &access) {
        return access.isWrite && access.buffer == buffer;
      }))
    store.erase();
}

static void moveCell(loop::AllocOp cell, Value buffer, const Exprs &indices) {
  Ops users(cell->getUsers());
  cell->replaceAllUsesWith(ValueRange(buffer));
  cell.erase();
  for (Operation *user : users)
    cast<loop::IndexedOp>(user).setContents({indices, {}});
  for (Operation *user : users)
    if (auto store = dyn_cast<loop::StoreOp>(user))
      eraseIfIdle(store);
}

namespace {
class Cutter {
public:
  Cutter(loop::IfOp root, FunctionBuilder &builder, StageNames &names)
      : root(root), builder(builder), names(names) {}

  void cut(Block &block, const Statement &around);

  SmallVector<Statement, 0> statements;

private:
  bool isStructure(Operation *op) const;
  bool canCut(Block &block, const Statement &around) const;
  std::optional<Exprs> findCellSizes(const Statement &around) const;
  bool buildInPlace(loop::AllocOp cell);
  void cutStructure(Operation *op, Statement around);

  loop::IfOp root;
  FunctionBuilder &builder;
  StageNames &names;
};
} // namespace

/// Whether `op` becomes a loop around stages, or a condition of theirs.
bool Cutter::isStructure(Operation *op) const {
  if (auto loop = dyn_cast<loop::ForOp>(op))
    return isStatedByLoops(loop.getUpper(), root) || reducesSegment(loop, root);
  auto branch = dyn_cast<loop::IfOp>(op);
  if (!branch || op->getNumResults() != 0 ||
      !isStatedByLoops(getMargin(branch.getConditions()), root))
    return false;
  if (!branch.getElseBlock() && getEffects(*op->getBlock()).size() == 1)
    return true;
  return llvm::any_of(op->getRegions(), [&](Region &region) {
    return llvm::any_of(region.getOps(), [&](Operation &inner) {
      return isStructure(&inner) &&
             inner.walk([](loop::ForOp) { return WalkResult::interrupt(); })
                 .wasInterrupted();
    });
  });
}

/// The sizes of a buffer with one element for each iteration of the enclosing
/// loops.
std::optional<Exprs> Cutter::findCellSizes(const Statement &around) const {
  Exprs sizes;
  for (loop::ForOp loop : around.loops) {
    Expr size = loop.getUpper();
    if (llvm::any_of(size.getValues(), loop::ForOp::ofIndex)) {
      std::optional<int64_t> most = Facts::at(loop).getUpperBound(size);
      if (!most || *most > INT32_MAX)
        return std::nullopt;
      size = *most;
    }
    sizes.push_back(size);
  }
  return sizes;
}

bool Cutter::canCut(Block &block, const Statement &around) const {
  for (auto alloc : block.getOps<loop::AllocOp>())
    if (alloc.getType().getRank() != 0 || !findCellSizes(around))
      return false;
  Operation *start = nullptr;
  for (Operation *effect : getEffects(block)) {
    bool standsAlone = isStructure(effect);
    if (standsAlone || !start)
      start = effect;
    Operation *end = standsAlone ? effect->getNextNode() : start;
    for (Operation *source : getSlice(effect, root)) {
      if (source->getBlock() != &block || !source->isBeforeInBlock(start))
        continue;
      if (isEffect(*source))
        return false;
      for (const Access &load : selvage::collectAccesses(source))
        if (anyBetween(source, end, [&](const Access &access) {
              return access.isWrite && access.buffer == load.buffer;
            }))
          return false;
    }
    if (standsAlone)
      start = nullptr;
  }
  return true;
}

/// Accumulates in place: replaces `cell` by the element that its final value is
/// stored to. False where that could change a value.
bool Cutter::buildInPlace(loop::AllocOp cell) {
  Ops users(cell->getUsers());
  llvm::sort(users, precedes);
  auto last = users.empty() ? nullptr : dyn_cast<loop::LoadOp>(users.back());
  auto store = last && last->hasOneUse()
                   ? dyn_cast<loop::StoreOp>(*last->user_begin())
                   : nullptr;
  Block *block = cell->getBlock();
  if (!store || store.getValue() != last || store->getBlock() != block ||
      last->getBlock() != block ||
      loop::isDefinedInside(store.getBuffer(), root) ||
      last.getType() != getElementTypeOrSelf(store.getBuffer()) ||
      !llvm::all_of(store.getIndices(), [&](const Expr &index) {
        return isStatedByLoops(index, root);
      }))
    return false;
  Value buffer = loop::getRootBuffer(store.getBuffer());
  auto touches = [&](const Access &access) { return access.buffer == buffer; };
  Operation *first = block->findAncestorOpInBlock(*users.front());
  if (!isa<loop::StoreOp>(first) || anyBetween(first, store, touches))
    return false;
  // An earlier load of the buffer would be rematerialized in later statements,
  // and see the cell's updates.
  Ops later = getEffects(*block);
  llvm::erase_if(later,
                 [&](Operation *op) { return !first->isBeforeInBlock(op); });
  for (Operation *source : getSlice(later, root))
    if (precedes(source, first) &&
        llvm::any_of(selvage::collectAccesses(source), touches))
      return false;
  for (Operation *user : users)
    user->setDiscardableAttrs(store->getDiscardableAttrDictionary());
  moveCell(cell, store.getBuffer(), store.getIndices());
  // `store` now copies the element onto itself.
  eraseIfIdle(store);
  return true;
}

void Cutter::cutStructure(Operation *op, Statement around) {
  if (auto loop = dyn_cast<loop::ForOp>(op)) {
    if (!isStatedByLoops(loop.getUpper(), root))
      maskSegment(loop, root);
    around.loops.push_back(loop);
    return cut(*loop.getBody(), around);
  }
  auto branch = cast<loop::IfOp>(op);
  Statement otherwise = around;
  around.where.append(branch.getConditions());
  cut(*branch.getThenBlock(), around);
  otherwise.where.push_back(
      Condition::lt(getMargin(branch.getConditions()), 0));
  if (branch.getElseBlock())
    cut(*branch.getElseBlock(), otherwise);
}

void Cutter::cut(Block &block, const Statement &around) {
  auto isInner = [&](Operation *op) { return isStructure(op); };
  bool isCut =
      llvm::any_of(getEffects(block), isInner) && canCut(block, around);
  if (isCut) {
    for (auto cell : llvm::to_vector(block.getOps<loop::AllocOp>())) {
      if (buildInPlace(cell))
        continue;
      Array array = builder.allocate(
          cell.getLoc(), names.fresh(cell.getBufferName()),
          cell.getType().getElementType(), *findCellSizes(around));
      moveCell(cell, loop::getRootBuffer(array.buffer),
               llvm::map_to_vector(around.loops, [](loop::ForOp loop) {
                 return Expr::of(Value(loop.getIndex()));
               }));
    }
  }

  bool isOpen = false;
  for (Operation *effect : getEffects(block)) {
    if (isCut && isStructure(effect)) {
      cutStructure(effect, around);
      isOpen = false;
      continue;
    }
    if (!std::exchange(isOpen, true))
      statements.push_back(around);
    statements.back().effects.push_back(effect);
  }
}

SmallVector<Statement, 0> importing::findStatements(loop::IfOp root,
                                                    FunctionBuilder &builder,
                                                    StageNames &names) {
  root.getThenBlock()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [](Operation *op) {
        if (isOpTriviallyDead(op))
          op->erase();
      });
  Cutter cutter(root, builder, names);
  cutter.cut(*root.getThenBlock(), {{}, root.getConditions(), {}});
  return std::move(cutter.statements);
}
