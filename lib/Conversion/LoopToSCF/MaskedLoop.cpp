//===- MaskedLoop.cpp - A short loop as one masked vector -----------------===//
//
// This loop has at most 7 iterations, so it takes 8 lanes. With n = 21:
//
//   for j in [0, n mod 8):        mask   = [0, 1, ..., 7] < 5 = 11111000
//     y[j] = 2 * x[j]             y[0:8] = 2 * x[0:8], under the mask
//
// A lane that is masked off touches no memory that another thread can see. In a
// private buffer with room for all lanes, a store is a plain load, blend and
// store instead, because LLVM keeps a buffer in registers only if its accesses
// are unmasked.
//
//===----------------------------------------------------------------------===//

#include "MaskedLoop.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

constexpr int64_t kMaxLanes = 64;

static loop::IfOp findCommonGuard(loop::ForOp loop) {
  if (!llvm::hasSingleElement(*loop.getBody()))
    return {};
  auto guard = dyn_cast<loop::IfOp>(loop.getBody()->front());
  return guard && !guard.getElseBlock() &&
                 !llvm::is_contained(guard->getOperands(), loop.getIndex())
             ? guard
             : loop::IfOp();
}

static iterator_range<Block::iterator> getBodyOps(loop::ForOp loop) {
  if (loop::IfOp guard = findCommonGuard(loop))
    return guard.getThenBlock()->without_terminator();
  return *loop.getBody();
}

MaskedLoop::MaskedLoop(loop::ForOp loop, const Facts &facts, int64_t lanes)
    : loop(loop), before(facts), inside(facts), lanes(lanes) {
  inside.enter(loop.getRegion());
}

std::optional<MaskedLoop::Line> MaskedLoop::findLine(const Expr &expr) const {
  Value index = loop.getIndex();
  Expr simple = expr.asLinearIn(index) ? expr : inside.simplify(expr);
  auto line = simple.asLinearIn(index);
  if (!line || !line->first.asConstant() ||
      llvm::any_of(line->second.getValues(), [&](Value value) {
        return loop::isDefinedInside(value, loop);
      }))
    return std::nullopt;
  return Line{simple.replace(index, loop.getLower()),
              line->first.getConstantTerm()};
}

bool MaskedLoop::canMask(Operation *op, int64_t narrowestBytes) const {
  if (std::optional<Access> access = Access::of(op)) {
    std::optional<Line> line = findLine(access->getOffset());
    if (!line || !access->type.isIntOrFloat() || access->type.isInteger(1))
      return false;
    return line->slope == 1
               ? loop::getScalarBytes(access->type) >= narrowestBytes
               : line->slope == 0 && !access->isWrite;
  }
  if (auto index = dyn_cast<loop::IndexOp>(op))
    return findLine(index.getExpr()).has_value();
  auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
  return isPure(op) && llvm::all_of(op->getOperandTypes(), isScalar) &&
         llvm::all_of(op->getResultTypes(), isScalar) &&
         (isa<arith::ConstantOp>(op) ||
          OpTrait::hasElementwiseMappableTraits(op));
}

std::optional<MaskedLoop> MaskedLoop::match(loop::ForOp loop,
                                            const Facts &facts,
                                            int64_t narrowestBytes) {
  bool isInnermost = llvm::all_of(
      getBodyOps(loop), [](Operation &op) { return op.getNumRegions() == 0; });
  if (!isInnermost || loop.getKind() != loop::LoopKind::Serial)
    return std::nullopt;
  std::optional<int64_t> tripCount = facts.getUpperBound(loop.getExtent());
  if (!tripCount || *tripCount < 1 || *tripCount > kMaxLanes ||
      loop.getExtent().asConstant())
    return std::nullopt;
  MaskedLoop masked(loop, facts,
                    static_cast<int64_t>(llvm::bit_ceil<uint64_t>(*tripCount)));
  if (!llvm::all_of(
          getBodyOps(loop),
          [&](Operation &op) { return masked.canMask(&op, narrowestBytes); }) ||
      !findCarriedConflicts(loop).empty())
    return std::nullopt;
  return masked;
}

class MaskedLoop::Emitter {
public:
  Emitter(const MaskedLoop &plan, OpBuilder &builder, ExprEmitter exprs,
          BodyLowering &outside)
      : plan(plan), builder(builder), exprs(exprs), outside(outside),
        loc(plan.loop.getLoc()) {}

  void run();

private:
  VectorType widen(Type type) const {
    return VectorType::get(plan.lanes, type);
  }
  Value broadcast(Value scalar);
  Value emitLaneNumbers(Type type, int64_t slope);
  Value emitLine(const Line &line);
  Value getLanes(Value old);
  bool mayRewrite(const Access &access, const Line &line) const;
  void emitAccess(const Access &access);
  void emitOp(Operation *op);

  const MaskedLoop &plan;
  OpBuilder &builder;
  ExprEmitter exprs;
  BodyLowering &outside;
  Location loc;
  Value mask;
  IRMapping vectors;
};

Value MaskedLoop::Emitter::broadcast(Value scalar) {
  return vector::BroadcastOp::create(builder, loc, widen(scalar.getType()),
                                     scalar);
}

Value MaskedLoop::Emitter::emitLaneNumbers(Type type, int64_t slope) {
  auto numbers = llvm::map_to_vector(
      llvm::seq(plan.lanes), [&](int64_t lane) -> Attribute {
        return builder.getIntegerAttr(type, lane * slope);
      });
  return arith::ConstantOp::create(
      builder, loc, DenseElementsAttr::get(widen(type), numbers));
}

Value MaskedLoop::Emitter::emitLine(const Line &line) {
  return arith::AddIOp::create(
      builder, loc, broadcast(exprs.emitIndex(line.first)),
      emitLaneNumbers(builder.getIndexType(), line.slope));
}

Value MaskedLoop::Emitter::getLanes(Value old) {
  if (!vectors.contains(old))
    vectors.map(old, old == plan.loop.getIndex()
                         ? emitLine({plan.loop.getLower(), 1})
                         : broadcast(outside.lookup(leafOf(old))));
  return vectors.lookup(old);
}

bool MaskedLoop::Emitter::mayRewrite(const Access &access,
                                     const Line &line) const {
  auto alloc = access.buffer.getDefiningOp<loop::AllocOp>();
  if (!alloc || loop::getScope(alloc) == loop::Scope::Global)
    return false;
  for (loop::ForOp around : loop::getLoopsAround(access.op))
    if (around.getKind() == loop::LoopKind::Parallel &&
        !around->isAncestor(alloc))
      return false;
  return plan.before.provesQuickly(
      Condition::le(line.first + plan.lanes, product(alloc.getSizes())));
}

void MaskedLoop::Emitter::emitAccess(const Access &access) {
  Line line = *plan.findLine(access.getOffset());
  Value base = outside.lookup(leafOf(access.buffer));
  Type stored = getStorageType(access.type);
  Value address = LLVM::GEPOp::create(builder, loc, base.getType(), stored,
                                      base, exprs.emitOffset(line.first));
  auto align = static_cast<unsigned>(loop::getScalarBytes(access.type));
  auto load = [&](Type type) -> Value {
    return LLVM::LoadOp::create(builder, loc, type, address, align);
  };
  auto castTo = [&](Type element, Value lanes) {
    if (stored != access.type)
      lanes = arith::BitcastOp::create(builder, loc, widen(element), lanes);
    return lanes;
  };
  VectorType type = widen(stored);
  if (auto store = dyn_cast<loop::StoreOp>(access.op)) {
    Value value = castTo(stored, getLanes(store.getValue()));
    if (mayRewrite(access, line))
      LLVM::StoreOp::create(
          builder, loc,
          arith::SelectOp::create(builder, loc, mask, value, load(type)),
          address, align);
    else
      LLVM::MaskedStoreOp::create(builder, loc, value, address, mask, align);
    return;
  }
  Value lanes;
  if (line.slope == 0) {
    lanes = broadcast(load(stored));
  } else if (mayRewrite(access, line)) {
    lanes = load(type);
  } else {
    Value zeros =
        arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type));
    lanes = LLVM::MaskedLoadOp::create(builder, loc, type, address, mask, zeros,
                                       align);
  }
  vectors.map(access.op->getResult(0), castTo(access.type, lanes));
}

void MaskedLoop::Emitter::emitOp(Operation *op) {
  loc = op->getLoc();
  if (std::optional<Access> access = Access::of(op))
    return emitAccess(*access);
  if (auto index = dyn_cast<loop::IndexOp>(op))
    return vectors.map(index.getValue(),
                       emitLine(*plan.findLine(index.getExpr())));
  if (isa<arith::ConstantOp>(op))
    return vectors.map(op->getResult(0),
                       broadcast(builder.clone(*op)->getResult(0)));
  for (Value operand : op->getOperands())
    getLanes(operand);
  for (Value result : builder.clone(*op, vectors)->getResults())
    result.setType(widen(result.getType()));
}

void MaskedLoop::Emitter::run() {
  Expr tripCount = plan.loop.getExtent();
  OpBuilder::InsertionGuard restore(builder);
  auto continueIf = [&](ArrayRef<Condition> conditions) {
    builder.setInsertionPointToStart(
        scf::IfOp::create(builder, loc, exprs.emitAll(conditions)).thenBlock());
  };
  continueIf(Condition::gt(tripCount, 0));
  if (loop::IfOp guard = findCommonGuard(plan.loop))
    continueIf(guard.getConditions());
  Type narrow = builder.getI32Type();
  Value count = arith::IndexCastOp::create(builder, loc, narrow,
                                           exprs.emitIndex(tripCount));
  mask = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                               emitLaneNumbers(narrow, 1), broadcast(count));
  for (Operation &op : getBodyOps(plan.loop))
    emitOp(&op);
}

void MaskedLoop::emit(OpBuilder &builder, ExprEmitter exprs,
                      BodyLowering &outside) const {
  Emitter(*this, builder, exprs, outside).run();
}
