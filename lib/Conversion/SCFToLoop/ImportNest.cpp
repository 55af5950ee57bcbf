//===- ImportNest.cpp - A nest, its branches and its foreign ops ----------===//

#include "NestImporter.h"
#include "Normalize.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/IntegerSet.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// Bounds the ops that are read for one condition.
constexpr int kMaxConditionOps = 64;

static bool isScalarOp(Operation *op) {
  return isa<ShapedDimOpInterface, affine::AffineApplyOp, affine::AffineMinOp,
             affine::AffineMaxOp>(op) ||
         (isa_and_present<arith::ArithDialect, math::MathDialect>(
              op->getDialect()) &&
          llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>));
}

static bool isMappedToGpu(Operation *nest) {
  WalkResult walk = nest->walk([](Operation *op) -> WalkResult {
    auto loop = dyn_cast<loop::ForOp>(op);
    return failure(isa<loop::KernelOp>(op) ||
                   (loop && loop::isLaunchAxis(loop.getKind())));
  });
  return walk.wasInterrupted();
}

bool NestImporter::isOutside(Value value) const {
  return !root || !loop::isDefinedInside(value, root);
}

Facts NestImporter::getFacts(OpBuilder &at) {
  OwningOpRef probe(loop::IndexOp::create(at, at.getUnknownLoc(), Expr(0)));
  return Facts::at(*probe);
}

/// A loop-invariant op is hoisted above the nest, where it can serve as a size.
void NestImporter::importScalar(OpBuilder &at, Operation *op) {
  bool isInvariant = llvm::all_of(op->getOperands(), [&](Value old) {
    Value value = isa<TensorType, BaseMemRefType>(old.getType())
                      ? arrayOf(old).buffer
                      : scalars.lookup(old);
    return !value || isOutside(value);
  });
  OpBuilder &place = isInvariant ? builder : at;
  if (!importIndexOp(place, op))
    importArithmetic(place, op);
}

void NestImporter::keepOp(OpBuilder &at, Operation *op) {
  IRMapping operands;
  for (Value old : op->getOperands()) {
    bool isArray = isa<TensorType, BaseMemRefType>(old.getType());
    Value value = isArray ? arrayOf(old).buffer : scalars.lookup(old);
    if (!value || value.getType() != old.getType())
      return refuseOp(op);
    operands.map(old, value);
  }
  isOpaque |= !isMemoryEffectFree(op);
  Operation *copy = at.cloneWithoutRegions(*op, operands);
  auto define = [&](ValueRange olds, ValueRange values) {
    for (auto [old, value] : llvm::zip_equal(olds, values)) {
      if (isa<MemRefType>(old.getType()))
        arrays[old] = Array::ofBuffer(value);
      else if (isa<TensorType>(old.getType()))
        refuseOp(op);
      else
        scalars.map(old, value);
    }
  };
  define(op->getResults(), copy->getResults());

  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), copy->getRegions())) {
    if (from.empty())
      continue;
    if (!from.hasOneBlock())
      return refuseOp(op);
    OpBuilder inside = OpBuilder::atBlockEnd(&to.emplaceBlock());
    for (BlockArgument old : from.getArguments())
      to.addArgument(old.getType(), old.getLoc());
    define(from.getArguments(), to.getArguments());
    for (Operation &inner : from.front()) {
      if (builder.hasFailed())
        return;
      if (root && !op->hasTrait<OpTrait::IsIsolatedFromAbove>())
        importInBody(inside, &inner, {});
      else
        keepOp(inside, &inner);
    }
  }
}

void NestImporter::importIf(OpBuilder &at, Operation *op,
                            ArrayRef<Condition> conditions) {
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<MemRefType, TensorType>))
    return refuseOp(op);
  auto branch =
      loop::IfOp::create(at, op->getLoc(), conditions,
                         !op->getRegion(1).empty(), op->getResultTypes());
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), branch->getRegions()))
    if (!from.empty()) {
      OpBuilder inside = OpBuilder::atBlockTerminator(&to.front());
      SmallVector<Value> values = importBody(inside, from.front(), {});
      to.front().getTerminator()->setOperands(values);
    }
  scalars.map(op->getResults(), branch.getResults());
}

void NestImporter::importIf(OpBuilder &at, scf::IfOp op) {
  int budget = kMaxConditionOps;
  if (auto conditions = readConditions(op.getCondition(), getFacts(at), budget))
    return importIf(at, op, *conditions);
  if (!holdsNest(op))
    return importBodyBranch(at, op, {});
  Value condition = scalars.lookup(op.getCondition());
  Value truth =
      arith::IndexCastUIOp::create(isOutside(condition) ? builder : at,
                                   op.getLoc(), at.getIndexType(), condition);
  importIf(at, op, Condition::gt(Expr::of(truth), 0));
}

void NestImporter::importIf(OpBuilder &at, affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  auto map = AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                            set.getConstraints(), op.getContext());
  Conditions conditions;
  for (auto [expr, isEquality] :
       llvm::zip_equal(readMap(map, op.getOperands()), set.getEqFlags()))
    conditions.push_back({expr, isEquality});
  importIf(at, op, conditions);
}

void NestImporter::importInBody(OpBuilder &at, Operation *op,
                                ArrayRef<Expr> point) {
  if (!root || isa<cf::AssertOp>(op))
    return Importer::importInBody(at, op, point);
  if (isScalarOp(op))
    return importScalar(at, op);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](scf::ForOp loop) {
        return loop.getUnsignedCmp() ? keepOp(at, op) : importLoop(at, op);
      })
      .Case<scf::ForallOp, scf::ParallelOp, affine::AffineForOp,
            affine::AffineParallelOp>([&](auto) { importLoop(at, op); })
      .Case<scf::IfOp, affine::AffineIfOp>(
          [&](auto branch) { importIf(at, branch); })
      .Case([&](gpu::LaunchOp launch) { importLaunch(at, launch); })
      .Case([&](gpu::AllReduceOp reduce) { importAllReduce(at, reduce); })
      .Case<gpu::ThreadIdOp, gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp,
            gpu::GlobalIdOp, gpu::LaneIdOp>([&](auto) { importId(at, op); })
      .Case<memref::AllocOp, memref::AllocaOp>(
          [&](auto) { importAlloc(at, op); })
      .Case<memref::CastOp, memref::AssumeAlignmentOp>([&](auto cast) {
        Array array = arrayOf(op->getOperand(0));
        arrays[cast] = array;
      })
      .Case([&](memref::GetGlobalOp global) { importGlobal(global); })
      .Case([](memref::DeallocOp) {})
      .Default([&](Operation *) {
        if (!importAccess(at, op))
          keepOp(at, op);
      });
}

void NestImporter::importNest(Operation *op) {
  Location loc = op->getLoc();
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<MemRefType, TensorType>))
    return refuseOp(op);
  auto taken = llvm::map_to_vector(builder.getBranches(), [](const Expr &it) {
    return Condition::gt(it, 0);
  });
  root = loop::IfOp::create(builder, loc, taken);
  isOpaque = false;
  builder.setInsertionPoint(root);
  OpBuilder inside = OpBuilder::atBlockTerminator(root.getThenBlock());
  importInBody(inside, op, {});
  if (builder.hasFailed())
    return;

  SmallVector<Array, 0> results;
  for (Value result : op->getResults()) {
    results.push_back(
        builder.allocate(loc, names.fresh("value"), result.getType(), {}));
    loop::StoreOp::create(inside, loc, scalars.lookup(result),
                          results.back().buffer, Exprs());
  }
  for (const CountedLoop &counted : std::exchange(countedLoops, {}))
    checkSegment(counted, root);
  inferSizes(root, builder);
  if (!isOpaque && !isMappedToGpu(root))
    formStages(root, op->getName().stripDialect(), builder, names);
  else if (taken.empty())
    loop::inlineBranch(root, root.getThenBlock());
  root = nullptr;

  builder.setInsertionPointToEnd(&function.front());
  for (auto [result, array] : llvm::zip_equal(op->getResults(), results))
    scalars.map(result, array.read(builder, loc, {}));
}

void NestImporter::importOp(Operation *op) {
  if (isReadAsNest(op))
    return importNest(op);
  if (auto buffer = dyn_cast<bufferization::ToBufferOp>(op))
    return define(buffer, arrayOf(buffer.getTensor()));
  if (isScalarOp(op))
    return importScalar(builder, op);
  bool isKnown =
      isa<func::ReturnOp, cf::AssertOp, scf::IfOp, scf::YieldOp>(op) ||
      isa_and_present<arith::ArithDialect, math::MathDialect,
                      bufferization::BufferizationDialect,
                      linalg::LinalgDialect, memref::MemRefDialect,
                      tensor::TensorDialect>(op->getDialect());
  if (isKnown || !builder.getBranches().empty())
    Importer::importOp(op);
  else
    keepOp(builder, op);
}
