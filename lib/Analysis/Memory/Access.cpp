//===- Access.cpp - Loads and stores, in terms of loops -------------------===//

#include "selvage/Analysis/Memory/Access.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static Access throughViews(Access access) {
  while (auto view = access.buffer.getDefiningOp<ViewOp>()) {
    access.indices = view.mapToSource(access.indices);
    access.buffer = view.getSource();
  }
  for (Expr &index : access.indices)
    index = resolveAxes(index);
  return access;
}

SmallVector<Access, 1> Access::allOf(Operation *op) {
  SmallVector<Access, 1> all;
  auto accessing = dyn_cast<MemoryAccessOp>(op);
  if (!accessing)
    return all;
  SmallVector<Expr> exprs = cast<IndexedOp>(op).getContents().exprs;
  auto next = std::make_move_iterator(exprs.begin());
  for (MemrefUse use : accessing.getMemrefs()) {
    auto first = std::exchange(next, next + use.getRank());
    all.push_back(throughViews(
        {op, use.get(), {first, next}, accessing.getMovedType(), use.isWrite}));
  }
  checkInvariant(next.base() == exprs.end(),
                 "an op holds only its memrefs' indices");
  return all;
}

std::optional<Access> Access::of(Operation *op) {
  SmallVector<Access, 1> all = allOf(op);
  return all.size() == 1 ? std::optional(std::move(all.front())) : std::nullopt;
}

int64_t Access::getClaimedAlignment() const {
  return static_cast<int64_t>(
      cast<MemoryAccessOp>(op).getAlign().value_or(getScalarBytes(type)));
}

bool Access::isAsynchronous() const {
  return isWrite && cast<MemoryAccessOp>(op).isAsynchronous();
}

bool Access::racesWith(const Access &other) const {
  return (isWrite || other.isWrite) &&
         !(isa<AtomicOp>(op) && isa<AtomicOp>(other.op));
}

static int64_t getElementLanes(Value buffer) {
  return getLaneCount(cast<MemRefType>(buffer.getType()).getElementType());
}

int64_t Access::getElementCount() const {
  checkInvariant(getLaneCount(type) % getElementLanes(buffer) == 0,
                 "an access moves whole elements");
  return getLaneCount(type) / getElementLanes(buffer);
}

Expr Access::getOffset() const {
  Expr offset;
  for (auto [position, index] : llvm::enumerate(indices))
    offset =
        offset + index * Expr::stride(buffer, static_cast<int64_t>(position));
  return offset;
}

Expr Access::getAddress() const {
  return Expr::address(buffer) + getOffset() * getElementLanes(buffer);
}

int64_t Access::getProvedAlignment(const Facts &facts) const {
  int64_t bytes = getScalarBytes(type);
  return bytes * facts.getCongruence(getAddress())
                     .getAlignment(kMaxAccessBytes / bytes);
}

StageOp Access::getStage() const { return op->getParentOfType<StageOp>(); }

bool selvage::isPeelOffset(const Atom &atom) {
  return atom.getKind() == Atom::Kind::Mod &&
         atom.getLhs().contains([](const Atom &inner) {
           return inner.getKind() == Atom::Kind::Address;
         });
}

SmallVector<Access> selvage::collectAccesses(Operation *scope) {
  SmallVector<Access> accesses;
  scope->walk([&](MemoryAccessOp op) {
    for (Access &access : Access::allOf(op))
      accesses.push_back(std::move(access));
  });
  return accesses;
}

SmallVector<Operation *> selvage::findAccessOps(Value buffer) {
  SmallVector<Operation *> found;
  for (Operation *user : buffer.getUsers()) {
    if (auto view = dyn_cast<ViewOp>(user))
      found.append(findAccessOps(view));
    else if (isa<MemoryAccessOp>(user))
      found.push_back(user);
  }
  return found;
}

llvm::SetVector<Value> selvage::getWrittenBuffers(Operation *scope) {
  llvm::SetVector<Value> buffers;
  scope->walk([&](MemoryAccessOp op) {
    for (MemrefUse use : op.getMemrefs())
      if (use.isWrite)
        buffers.insert(getRootBuffer(use.get()));
  });
  return buffers;
}
