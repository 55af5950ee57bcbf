//===- Access.cpp - Loads and stores, in terms of loops -------------------===//

#include "selvage/Analysis/Access.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

std::optional<Access> Access::of(Operation *op) {
  Access access;
  if (auto load = dyn_cast<LoadOp>(op))
    access = {op, load.getBuffer(), load.getIndices(), load.getType(), false};
  else if (auto store = dyn_cast<StoreOp>(op))
    access = {op, store.getBuffer(), store.getIndices(),
              store.getValue().getType(), true};
  else
    return std::nullopt;
  while (auto view = access.buffer.getDefiningOp<ViewOp>()) {
    access.indices = view.mapToSource(access.indices);
    access.buffer = view.getSource();
  }
  for (Expr &index : access.indices)
    index = resolveAxes(index);
  return access;
}

static int64_t getElementLanes(Value buffer) {
  return getLaneCount(cast<MemRefType>(buffer.getType()).getElementType());
}

int64_t Access::getElementCount() const {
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

bool selvage::isPhase(const Atom &atom) {
  return atom.getKind() == Atom::Kind::Mod &&
         atom.getLhs().contains([](const Atom &inner) {
           return inner.getKind() == Atom::Kind::Address;
         });
}

SmallVector<Access> selvage::collectAccesses(Operation *scope) {
  SmallVector<Access> accesses;
  scope->walk([&](Operation *op) {
    if (std::optional<Access> access = Access::of(op))
      accesses.push_back(std::move(*access));
  });
  return accesses;
}

SmallVector<Operation *> selvage::findAccessOps(Value buffer) {
  SmallVector<Operation *> found;
  for (Operation *user : buffer.getUsers()) {
    if (auto view = dyn_cast<ViewOp>(user))
      found.append(findAccessOps(view));
    else if (isa<LoadOp, StoreOp>(user))
      found.push_back(user);
  }
  return found;
}

llvm::SetVector<Value> selvage::getWrittenBuffers(Operation *scope) {
  llvm::SetVector<Value> buffers;
  scope->walk(
      [&](StoreOp store) { buffers.insert(getRootBuffer(store.getBuffer())); });
  return buffers;
}
