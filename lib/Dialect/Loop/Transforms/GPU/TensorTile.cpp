//===- TensorTile.cpp - The scalar form of a tensor core's tile -----------===//

#include "TensorTile.h"

#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

TensorTile::TensorTile(StageOp stage, Attribute mark, int64_t threads)
    : stage(stage),
      loc(isa<LocationAttr>(mark) ? Location(cast<LocationAttr>(mark))
                                  : stage.getLoc()),
      threads(threads) {}

InFlightDiagnostic TensorTile::refuse() {
  return emitError(loc) << "cannot tensorize stage '" << stage.getStageName()
                        << "': ";
}

Expr TensorTile::moved(const Expr &expr, const Point &point) const {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    for (auto member : {&Point::lane, &Point::i, &Point::j, &Point::half,
                        &Point::pair, &Point::k})
      if (own.*member == atom)
        return point.*member;
    return std::nullopt;
  });
}

Access TensorTile::moved(Access access, const Point &point) const {
  for (Expr &index : access.indices)
    index = moved(index, point);
  return access;
}

bool TensorTile::isSameAt(const Access &access, const Point &point) const {
  return llvm::all_of(access.indices, [&](const Expr &index) {
    bool isGathered = llvm::any_of(index.getValues(), [&](Value value) {
      return isa<OpResult>(value) && isDefinedInside(value, loops.front());
    });
    return !isGathered &&
           facts.proves(Condition::eq(index, moved(index, point)));
  });
}

LogicalResult TensorTile::findLoops() {
  auto kernel = stage->getParentOfType<KernelOp>();
  if (!kernel || kernel.getExtent(LoopKind::ThreadX) != threads)
    return refuse() << "thread_x must be exactly one warp"
                    << (threads == kWarpSize ? "" : " group")
                    << " in the whole kernel; bind other threads to thread_y"
                    << (threads == kWarpSize ? " and thread_z" : "");
  auto branch = dyn_cast<IfOp>(stage->getParentOp());
  Operation *inner =
      branch && !branch.getElseBlock() ? branch : stage.getOperation();
  for (; loops.size() < 5; inner = inner->getParentOp()) {
    auto loop = dyn_cast<ForOp>(inner->getParentOp());
    if (!loop || !llvm::hasSingleElement(*loop.getBody()) ||
        loop.getLower() != 0 || !loop.getUpper().asConstant())
      return refuse()
             << "the loops of its tile were changed, or hold another stage";
    loops.insert(loops.begin(), loop);
  }
  if (loops[2].getUpper() != 2 || loops[3].getUpper() != 2)
    return refuse() << "the loops of its tile were changed";
  auto index = [&](size_t level) {
    return Expr::of(Value(loops[level].getIndex()));
  };
  own = {Expr::of(kernel.getId(LoopKind::ThreadX)),
         index(0),
         index(1),
         index(2),
         index(3),
         index(4)};
  facts = Facts::at(&loops.back().getBody()->front());

  guard = dropImplied(stage.getDomain(), facts);
  if (branch)
    llvm::append_range(guard, branch.getConditions());
  // Whole tiles pass or fail with their first point. Warp groups share a ring,
  // and so must all pass or fail together.
  Value group =
      threads == kWarpSize ? Value() : kernel.getId(LoopKind::ThreadY);
  for (Condition &condition : guard) {
    Condition first = condition.with(moved(condition.expr, Point()));
    if (group)
      first.expr = first.expr.replace(group, 0);
    auto implies = [&](const Condition &premise, const Condition &conclusion) {
      Facts given = facts;
      given.assume(premise);
      return given.proves(conclusion);
    };
    if (first != condition &&
        !(implies(first, condition) && implies(condition, first)))
      return refuse() << "its tile is ragged, since it runs only where "
                      << condition.str() << "; 'sched.as_matmul' pads it";
    condition = first;
  }
  facts.assume(guard);
  return success();
}

LogicalResult TensorTile::findOperands(const Contraction &contraction) {
  Point asLhs{own.lane - mod(own.lane, 4), own.i, 0, own.half, 0, own.k};
  Point asRhs{mod(own.lane, 4), 0, own.j, 0, own.pair, own.k};
  for (const Contraction::Operand &input : {contraction.lhs, contraction.rhs}) {
    auto load = input.value.getDefiningOp<LoadOp>();
    if (!load || load->getParentOp() != stage ||
        getScope(load.getBuffer()) == Scope::Local)
      return refuse() << "each operand must be read from a shared or global "
                         "buffer, as it is";
    operands.push_back({*Access::of(load), input.isUnsigned, Side::Lhs});
  }
  auto fits = [&] {
    return isSameAt(operands[0].access, asLhs) &&
           isSameAt(operands[1].access, asRhs);
  };
  if (!fits())
    std::swap(operands[0], operands[1]);
  if (!fits())
    return refuse() << "one operand must not move with the rows, and the other "
                       "not with the columns";
  operands[1].side = Side::Rhs;

  sum = *Access::of(contraction.accumulator.store);
  Point atFirstK = own;
  atFirstK.k = 0;
  bool areOutputsApart =
      llvm::all_of(ArrayRef(loops).drop_back(), [&](ForOp loop) {
        Expr delta = Expr::of(Value(loop.getIndex()));
        return !Overlap(sum, sum, loop).mayDiffer(delta, delta);
      });
  if (!isSameAt(sum, atFirstK) || !areOutputsApart)
    return refuse() << "it must reduce over the K of its tile, and over "
                       "neither the rows nor the columns";
  return success();
}

LogicalResult TensorTile::recognize() {
  FailureOr<Contraction> contraction = Contraction::recognize(stage);
  if (failed(contraction) || stage.hasInit() ||
      (threads == kWarpSize ? !contraction->tile
                            : !contraction->findGroupOperand()))
    return refuse()
           << "it is no sum of products that a tensor core computes, or "
              "its init is not lowered yet";
  return success(succeeded(findLoops()) &&
                 succeeded(findOperands(*contraction)));
}

Access TensorTile::getElement(const Operand &operand, const Expr &tileIndex,
                              const Expr &position, const Expr &k) const {
  Expr high = floorDiv(position, 8), low = mod(position, 8);
  Expr warp = threads == kWarpSize ? Expr(0) : floorDiv(high, 2);
  return moved(operand.access,
               operand.side == Side::Lhs
                   ? Point{warp * kWarpSize + low * 4, tileIndex, 0,
                           high - warp * 2, 0, k}
                   : Point{floorDiv(low, 2), 0, tileIndex * 2 + high, 0,
                           mod(low, 2), k});
}

void TensorTile::retire() {
  stage.getBody()->clear();
  kTensorize.remove(stage);
  kTensorizeGroup.remove(stage);
  for (ForOp loop : loops)
    loop.setKind(LoopKind::Serial);
}
