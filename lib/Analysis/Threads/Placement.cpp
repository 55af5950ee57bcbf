//===- Placement.cpp - Which threads run a stage --------------------------===//
//
// In a block of 128 threads, take a stage with no loop on `thread_x`. If it
// writes shared or global memory, only thread 0 runs it. If it writes local
// memory, all 128 do, each for its own copy.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Threads/Placement.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool selvage::usesIndex(StageOp stage, Value index) {
  return llvm::any_of(stage.getAxes(), [&](const Axis &axis) {
    return axis.binding.uses(index);
  });
}

bool selvage::reducesOver(StageOp stage, Value index) {
  IndexRole role = getIndexRole(stage, index);
  return role == IndexRole::Reduce || role == IndexRole::Both;
}

bool selvage::changesHands(StageOp stage, ForOp loop) {
  Region &nest = getLoopsAround(stage).front().getRegion();
  return isThreadAxis(loop.getKind()) &&
         getIndexRole(stage, loop.getIndex(), nest) == IndexRole::Both;
}

Placement selvage::getPlacement(StageOp stage, LoopKind axis, Scope scope) {
  SmallVector<ForOp> around = getLoopsAround(stage);
  for (ForOp loop : llvm::reverse(around))
    if (loop.getKind() == axis && usesIndex(stage, loop.getIndex()))
      return {Placement::Kind::AlongLoop, loop};
  return Placement::ofOmitted(axis, scope);
}

Placement Placement::ofOmitted(LoopKind axis, Scope scope) {
  bool isPrivate =
      scope == Scope::Local || (scope == Scope::Shared && isBlockAxis(axis));
  return {isPrivate ? Placement::Kind::Everywhere : Placement::Kind::First, {}};
}

Scope selvage::getWidestWrittenScope(StageOp stage) {
  Scope widest = Scope::Local;
  for (Value buffer : getWrittenBuffers(stage))
    widest = std::max(widest, getScope(buffer));
  return widest;
}

bool selvage::dependsOn(Value value, function_ref<bool(Value)> isSource) {
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t next = 0; next < reached.size(); ++next) {
    Value current = reached[next];
    if (isSource(current))
      return true;
    if (Operation *op = current.getDefiningOp()) {
      op->walk([&](Operation *nested) {
        reached.insert_range(nested->getOperands());
      });
    } else if (current.getType().isIndex()) {
      reached.insert_range(resolveAxes(Expr::of(current)).getValues());
    }
  }
  return false;
}

bool selvage::dependsOnMemory(const Expr &expr) {
  return llvm::any_of(expr.getValues(), [](Value value) {
    return dependsOn(value, [](Value source) {
      return source.getDefiningOp<MemoryAccessOp>() != nullptr;
    });
  });
}

bool selvage::isTestedOnDevice(RequireOp require) {
  return llvm::any_of(require.getConditions(), [](const Condition &condition) {
    return dependsOnMemory(condition.expr);
  });
}

static bool isWrittenIn(Value memref, Operation *scope) {
  return llvm::any_of(memref.getUsers(), [&](Operation *user) {
    if (auto view = dyn_cast<ViewOp>(user))
      return isWrittenIn(view, scope);
    if (!scope->isAncestor(user))
      return false;
    auto accessing = dyn_cast<MemoryAccessOp>(user);
    if (!accessing)
      return !isMemoryEffectFree(user);
    return llvm::any_of(accessing.getMemrefs(), [&](MemrefUse use) {
      return use.isWrite && use.get() == memref;
    });
  });
}

/// Whether `value` itself, whatever its operands, can change within `scope`.
static bool isReadOrExchanged(Value value, Operation *scope) {
  Operation *op = value.getDefiningOp();
  if (isa<CollectiveOp>(op))
    return true;
  if (auto accessing = dyn_cast<MemoryAccessOp>(op))
    return llvm::any_of(accessing.getMemrefs(), [&](MemrefUse use) {
      return isWrittenIn(getRootBuffer(use.get()), scope);
    });
  if (isa<IfOp, AllocOp>(op))
    return false;
  return isa<gpu::GPUDialect>(op->getDialect()) || !isMemoryEffectFree(op);
}

bool selvage::isInvariantIn(Value value, Operation *scope) {
  return !isDefinedInside(value, scope) || !dependsOn(value, [&](Value source) {
    return isDefinedInside(source, scope) &&
           (isa<BlockArgument>(source) || isReadOrExchanged(source, scope));
  });
}

static bool isUniformValue(Value value, KernelOp kernel) {
  SmallVector<Value> ids = kernel.getThreadIds();
  return !dependsOn(value, [&](Value source) {
    if (!isDefinedInside(source, kernel))
      return false;
    if (ForOp loop = ForOp::ofIndex(source))
      return !isUniform(loop.getLower(), kernel);
    if (auto argument = dyn_cast<BlockArgument>(source))
      return llvm::is_contained(ids, source) ||
             !isa<KernelOp, StageOp>(argument.getOwner()->getParentOp());
    // Threads that load one shared element together stand between the same two
    // barriers, where a store to it would be a race.
    if (auto load = source.getDefiningOp<LoadOp>();
        load && getScope(load.getBuffer()) == Scope::Shared &&
        !findDivergence(load))
      return false;
    return isReadOrExchanged(source, kernel);
  });
}

bool selvage::isUniform(const Expr &expr, KernelOp kernel) {
  return llvm::all_of(resolveAxes(expr).getValues(), [&](Value value) {
    return isUniformValue(value, kernel);
  });
}

/// Whether all lanes of a warp take `value` from the same one.
static bool isBroadcast(Value value) {
  auto shuffle = value.getDefiningOp<gpu::ShuffleOp>();
  return shuffle && value == shuffle.getShuffleResult() &&
         shuffle.getMode() == gpu::ShuffleMode::IDX &&
         getConstantIntValue(shuffle.getOffset()) == 0 &&
         getConstantIntValue(shuffle.getWidth()) == kWarpSize;
}

bool selvage::isUniformInWarp(const Expr &expr, KernelOp kernel) {
  llvm::SetVector<Value> reached = resolveAxes(expr).getValues();
  for (size_t next = 0; next < reached.size(); ++next) {
    Value value = reached[next];
    if (isBroadcast(value) || isUniformValue(value, kernel))
      continue;
    Operation *op = value.getDefiningOp();
    if (!op || !isa<arith::ArithDialect>(op->getDialect()))
      return false;
    reached.insert_range(op->getOperands());
  }
  return true;
}

static bool isEnteredTogether(Operation *op, KernelOp kernel) {
  if (auto stage = dyn_cast<StageOp>(op))
    return llvm::all_of(stage.getDomain(), [&](const Condition &condition) {
      return isUniform(condition.expr, kernel) ||
             Facts::at(stage).proves(condition);
    });
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    return isUniformValue(operand, kernel);
  });
}

Operation *selvage::findDivergence(Operation *op) {
  auto kernel = op->getParentOfType<KernelOp>();
  if (!kernel)
    return nullptr;
  for (op = op->getParentOp(); op != kernel; op = op->getParentOp())
    if (!isEnteredTogether(op, kernel))
      return op;
  return nullptr;
}

bool selvage::holdsCollective(Operation *op) {
  return op
      ->walk([](CollectiveOp nested) {
        return WalkResult(
            success(nested.getParticipants() == Participants::Thread));
      })
      .wasInterrupted();
}

bool selvage::isBarrier(Operation *op) {
  auto collective = dyn_cast<CollectiveOp>(op);
  return collective && collective.getParticipants() == Participants::Block;
}
