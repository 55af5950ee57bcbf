//===- FunctionLayout.cpp - What a launcher does for a function -----------===//

#include "selvage/Conversion/LoopCommon/FunctionLayout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Support/Float8.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;

Type selvage::getStorageType(Type type) {
  Type scalar = getElementTypeOrSelf(type);
  if (scalar.isIndex() || scalar.isInteger(1) || isFloat8(scalar))
    scalar = IntegerType::get(type.getContext(), scalar.isIndex() ? 64 : 8);
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(scalar) : scalar;
}

static int64_t getLanes(Attribute attribute) {
  auto lanes = dyn_cast_if_present<IntegerAttr>(attribute);
  return lanes ? lanes.getValue().getSExtValue() : 0;
}

static LogicalResult checkLanes(Location loc, const Parameter &parameter) {
  auto type = dyn_cast<MemRefType>(parameter.type);
  if (!parameter.lanes ||
      (type && type.getRank() > 0 && type.getShape().back() == parameter.lanes))
    return success();
  return emitError(loc) << "'" << loop::kLanes.name
                        << "' must be the size of a buffer's last dimension";
}

std::string selvage::describeFailure(Operation *check) {
  StringRef message = isa<loop::FailOp>(check)
                          ? cast<loop::FailOp>(check).getMessage()
                          : cast<loop::RequireOp>(check).getMessage();
  auto place = check->getLoc()->findInstanceOf<FileLineColLoc>();
  if (!place)
    return message.str();
  return llvm::formatv("{0}:{1}:{2}: {3}", place.getFilename().getValue(),
                       place.getLine(), place.getColumn(), message);
}

static bool isInParallelLoop(Operation *op) {
  return llvm::any_of(loop::getLoopsAround(op), [](loop::ForOp around) {
    return around.getKind() == loop::LoopKind::Parallel;
  });
}

namespace {
class LayoutBuilder {
public:
  explicit LayoutBuilder(func::FuncOp function) : function(function) {}

  FailureOr<FunctionLayout> build() {
    layout.signature.name = function.getName();
    // LLVM keeps every name that starts with `llvm.` for its intrinsics.
    if (function.getName().split('.').first == "llvm")
      layout.signature.name.insert(0, "_");
    findPlannedOps();
    if (failed(addArguments()) || failed(addResults()))
      return failure();
    function.walk([&](loop::AllocOp alloc) { addTemporary(alloc); });
    numberFailures();
    return std::move(layout);
  }

private:
  bool isKnown(Value value) const {
    if (auto argument = dyn_cast<BlockArgument>(value))
      return argument.getOwner()->getParentOp() == function;
    return layout.planned.contains(value.getDefiningOp());
  }

  bool isKnown(const Expr &expr) const {
    return llvm::all_of(expr.getValues(),
                        [&](Value value) { return isKnown(value); });
  }

  bool canPlan(Operation *op) const {
    if (auto require = dyn_cast<loop::RequireOp>(op))
      return llvm::all_of(require.getConditions(),
                          [&](const Condition &c) { return isKnown(c.expr); });
    if (isa<loop::DimOp, loop::StrideOp, memref::DimOp>(op))
      return isKnown(Expr::of(op->getResult(0)));
    if (auto index = dyn_cast<loop::IndexOp>(op))
      return isKnown(index.getExpr());
    if (op->getNumResults() == 0 || !isMemoryEffectFree(op) ||
        isa<MemRefType>(op->getResult(0).getType()))
      return false;
    SetVector<Value> used(op->operand_begin(), op->operand_end());
    getUsedValuesDefinedAbove(op->getRegions(), used);
    return llvm::all_of(used, [&](Value value) { return isKnown(value); });
  }

  void findPlannedOps() {
    for (Operation &op : function.front())
      if (canPlan(&op))
        layout.planned.insert(&op);
  }

  LogicalResult addArguments() {
    SetVector<Value> written = getWrittenBuffers(function);
    for (auto [i, argument] : llvm::enumerate(function.getArguments())) {
      layout.signature.arguments.push_back(
          {getDisplayName(argument), argument.getType(),
           getLanes(function.getArgAttr(i, loop::kLanes.name)),
           written.contains(argument)});
      if (failed(
              checkLanes(argument.getLoc(), layout.signature.arguments.back())))
        return failure();
    }
    return success();
  }

  LogicalResult addResult(Operation *returnOp, unsigned number) {
    Value result = returnOp->getOperand(number);
    auto alloc =
        isa<MemRefType>(result.getType())
            ? loop::getRootBuffer(result).getDefiningOp<loop::AllocOp>()
            : nullptr;
    if (!alloc || loop::getScope(alloc) != loop::Scope::Global ||
        !returned.insert(alloc).second)
      return returnOp->emitError()
             << "result " << number
             << " must be a global buffer of the function's own, returned once";
    SmallVector<Expr> sizes = loop::getSizes(result);
    if (!llvm::all_of(sizes, [&](const Expr &size) { return isKnown(size); }))
      return alloc.emitError()
             << "the size of result " << number
             << " depends on a buffer's contents, so no caller could allocate "
                "it; pass the size as a scalar argument";

    layout.buffers.push_back({alloc, sizes});
    layout.signature.results.push_back(
        {alloc.getBufferName().str(), result.getType(),
         getLanes(function.getResultAttr(number, loop::kLanes.name)),
         /*isWritten=*/true});
    return checkLanes(alloc.getLoc(), layout.signature.results.back());
  }

  LogicalResult addResults() {
    Operation *returnOp = function.front().getTerminator();
    for (unsigned number = 0; number < returnOp->getNumOperands(); ++number)
      if (failed(addResult(returnOp, number)))
        return failure();
    return success();
  }

  /// A size that the launcher cannot know takes its static bound. A buffer
  /// that has none is left to the target.
  void addTemporary(loop::AllocOp alloc) {
    if (returned.contains(alloc) || isInParallelLoop(alloc) ||
        loop::getScope(alloc) != loop::Scope::Global)
      return;
    SmallVector<Expr> sizes = loop::getSizes(alloc);
    for (Expr &size : sizes) {
      if (isKnown(size)) {
        // The size may be sound only in the branch that declares the buffer.
        if (!Facts().provesQuickly(Condition::ge(size, 0)))
          size = max(size, 0);
        continue;
      }
      std::optional<int64_t> bound = Facts::at(alloc).getUpperBound(size);
      if (!bound || *bound >= INT32_MAX)
        return;
      size = *bound;
    }
    ProvidedBuffer &provided = layout.buffers.emplace_back(alloc, sizes);
    // A caller may ask for the workspace's size before it has any addresses.
    auto isPlanned = [&](const Condition &condition) {
      return isKnown(condition.expr) && !condition.expr.contains(isPeelOffset);
    };
    for (Operation *op = alloc; auto branch = op->getParentOfType<loop::IfOp>();
         op = branch)
      if (llvm::all_of(branch.getConditions(), isPlanned))
        provided.branches.emplace_back(
            branch, branch.getThenRegion().isAncestor(op->getParentRegion()));
    layout.signature.temporaries.push_back({alloc.getBufferName().str(),
                                            alloc.getType(), /*lanes=*/0,
                                            /*isWritten=*/true});
  }

  /// Copies of one check, as partitioning leaves them, share a status.
  void numberFailures() {
    llvm::StringMap<int32_t> numbers;
    function.walk([&](Operation *op) {
      if (!isa<loop::RequireOp, loop::FailOp>(op))
        return;
      auto [entry, isNew] =
          numbers.try_emplace(describeFailure(op), numbers.size() + 1);
      if (isNew)
        layout.signature.failures.push_back(entry->getKey().str());
      layout.statuses[op] = entry->getValue();
      if (op->getParentOfType<loop::KernelOp>())
        layout.signature.failsOnDevice = true;
    });
  }

  func::FuncOp function;
  FunctionLayout layout;
  SmallPtrSet<Operation *, 4> returned;
};
} // namespace

FailureOr<FunctionLayout> FunctionLayout::of(func::FuncOp function) {
  if (failed(checkLowerable(function)))
    return failure();
  return LayoutBuilder(function).build();
}
