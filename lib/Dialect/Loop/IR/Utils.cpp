//===- Utils.cpp - Reading and editing loop IR ----------------------------===//

#include "selvage/Dialect/Loop/IR/Utils.h"

#include "mlir/IR/TypeUtilities.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

int64_t loop::getLaneCount(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

int64_t loop::getScalarBytes(Type type) {
  Type scalar = getElementTypeOrSelf(getElementTypeOrSelf(type));
  return scalar.isIndex() ? 8
                          : llvm::divideCeil(scalar.getIntOrFloatBitWidth(), 8);
}

int64_t loop::getPackedBytes(Type type) {
  return getLaneCount(type) * getScalarBytes(type);
}

SmallVector<Expr> loop::getSizes(Value memref) {
  return llvm::map_to_vector(
      llvm::seq(cast<MemRefType>(memref.getType()).getRank()),
      [&](int64_t position) { return Expr::dim(memref, position); });
}

Value loop::getRootBuffer(Value memref) {
  while (auto view = memref.getDefiningOp<ViewOp>())
    memref = view.getSource();
  return memref;
}

Scope loop::getScope(Value memref) {
  auto alloc = getRootBuffer(memref).getDefiningOp<AllocOp>();
  return alloc ? alloc.getScope().value_or(Scope::Global) : Scope::Global;
}

bool loop::isReturned(Value buffer) {
  return llvm::any_of(buffer.getUsers(), [](Operation *user) {
    if (auto view = dyn_cast<ViewOp>(user))
      return isReturned(view);
    return user->hasTrait<OpTrait::ReturnLike>();
  });
}

std::optional<PipelineRequest> PipelineRequest::of(ForOp loop) {
  Attribute mark = kPipeline.get(loop);
  auto blamed = dyn_cast_if_present<FusedLoc>(mark);
  auto depth =
      dyn_cast_if_present<IntegerAttr>(blamed ? blamed.getMetadata() : mark);
  int64_t slots = depth ? depth.getValue().trySExtValue().value_or(0) : 0;
  if (slots < 2 || slots > kMaxDepth)
    return std::nullopt;
  return PipelineRequest{slots, blamed ? Location(blamed) : loop.getLoc()};
}

void PipelineRequest::attachTo(ForOp loop) const {
  checkInvariant(depth >= 2 && depth <= kMaxDepth,
                 "a ring has from 2 to 16 slots");
  Builder builder(loop);
  kPipeline.set(loop, FusedLoc::get(loop.getContext(), {loc},
                                    builder.getI64IntegerAttr(depth)));
}

Operation *loop::getRoot(Operation *op) {
  while (!isa<FunctionOpInterface>(op->getParentOp()))
    op = op->getParentOp();
  return op;
}

SmallVector<ForOp> loop::getLoopsAround(Operation *op) {
  SmallVector<ForOp> loops;
  for (auto loop = op->getParentOfType<ForOp>(); loop;
       loop = loop->getParentOfType<ForOp>())
    loops.push_back(loop);
  std::ranges::reverse(loops);
  return loops;
}

bool loop::isDefinedInside(Value value, Operation *scope) {
  return scope->isAncestor(value.getParentRegion()->getParentOp());
}

int64_t loop::countOps(Operation *op) {
  int64_t count = 0;
  op->walk([&](Operation *) { ++count; });
  return count;
}

bool loop::holdsLoopIR(Operation *op) {
  return op
      ->walk([](Operation *nested) {
        return isa_and_present<LoopDialect>(nested->getDialect())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

void loop::rewriteExprs(IndexedOp op,
                        function_ref<Expr(const Expr &)> rewrite) {
  Contents contents = op.getContents();
  for (Expr &expr : contents.exprs)
    expr = rewrite(expr);
  for (Condition &condition : contents.conditions)
    condition.expr = rewrite(condition.expr);
  op.setContents(contents);
}

void loop::replaceIndex(Value index, const Expr &replacement) {
  checkInvariant(index.getType().isIndex(), "only an index has an expression");
  // Each user reads the replacement through a `loop.index` of its own, so none
  // is rewritten twice when the replacement uses `index`.
  llvm::SetVector<Operation *> users(llvm::from_range, index.getUsers());
  SmallVector<IndexOp> values;
  for (Operation *user : users) {
    OpBuilder builder(user);
    values.push_back(IndexOp::create(builder, user->getLoc(), replacement));
    user->replaceUsesOfWith(index, values.back());
  }
  for (auto [user, value] : llvm::zip(users, values)) {
    if (auto indexed = dyn_cast<IndexedOp>(user))
      indexed.setContents(indexed.getContents());
    if (value->use_empty())
      value.erase();
  }
}

/// Moves the ops of `block`, but for its terminator, in front of `op`.
static void moveBefore(Block *block, Operation *op) {
  auto end =
      block->mightHaveTerminator() ? std::prev(block->end()) : block->end();
  op->getBlock()->getOperations().splice(
      op->getIterator(), block->getOperations(), block->begin(), end);
}

void loop::inlineStage(StageOp stage) {
  for (auto [index, axis] :
       llvm::zip(stage.getRegion().getArguments(), stage.getAxes()))
    replaceIndex(index, axis.binding);
  moveBefore(stage.getBody(), stage);
  stage.erase();
}

void loop::inlineBranch(IfOp branch, Block *taken) {
  checkInvariant(taken ? taken->getParentOp() == branch : branch->use_empty(),
                 "a branch gives way to a side of its own");
  if (taken) {
    branch->replaceAllUsesWith(taken->getTerminator()->getOperands());
    moveBefore(taken, branch);
  }
  branch.erase();
}

void loop::eraseSteps(Operation *scope) {
  DenseSet<Operation *> emptied;
  SmallVector<DomainOp> domains;
  scope->walk([&](Operation *op) {
    if (auto domain = dyn_cast<DomainOp>(op))
      domains.push_back(domain);
    if (isa<StepOp>(op) ||
        (emptied.erase(op) && isa<ForOp, IfOp>(op) && isOpTriviallyDead(op))) {
      emptied.insert(op->getParentOp());
      op->erase();
    }
  });
  for (DomainOp domain : llvm::reverse(domains))
    domain.erase();
}

bool loop::holdsWork(Operation &op) {
  return isa<ForOp, StageOp, KernelOp, IfOp>(op);
}
