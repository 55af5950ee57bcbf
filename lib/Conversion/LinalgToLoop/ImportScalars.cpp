//===- ImportScalars.cpp - Arithmetic, single elements and assertions -----===//
//
// A failed check reports itself and goes on, and both sides of a branch on
// sizes are evaluated. So nothing here may rely on a check having stopped the
// program: an access is guarded by its own range, and a division by its own
// operands.
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

constexpr StringLiteral kOutside = "an index is outside its tensor";

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

static bool isPlainArithmetic(Operation *op) {
  return isa_and_present<arith::ArithDialect, math::MathDialect,
                         vector::VectorDialect>(op->getDialect()) &&
         isMemoryEffectFree(op) && op->getNumRegions() == 0 &&
         llvm::none_of(op->getOperandTypes(),
                       llvm::IsaPred<TensorType, BaseMemRefType>) &&
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

/// Makes an integer division divide by 1 where it would trap.
static void makeDivisionSafe(Operation *op) {
  bool isSigned = isa<arith::DivSIOp, arith::RemSIOp, arith::CeilDivSIOp,
                      arith::FloorDivSIOp>(op);
  if (!isSigned && !isa<arith::DivUIOp, arith::RemUIOp, arith::CeilDivUIOp>(op))
    return;
  Value divisor = op->getOperand(1);
  if (APInt known; matchPattern(divisor, m_ConstantInt(&known)) &&
                   known.isStrictlyPositive())
    return;

  ImplicitLocOpBuilder before(op->getLoc(), op);
  Type type = divisor.getType();
  Type lane = getElementTypeOrSelf(type);
  unsigned width = lane.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : lane.getIntOrFloatBitWidth();
  // Upstream's helper for such constants takes no `index`.
  auto constant = [&](const APInt &value) -> Value {
    TypedAttr number = before.getIntegerAttr(lane, value);
    if (auto vector = dyn_cast<VectorType>(type))
      number = DenseElementsAttr::get(vector, Attribute(number));
    return arith::ConstantOp::create(before, number);
  };
  auto equals = [&](Value value, const APInt &other) -> Value {
    return arith::CmpIOp::create(before, arith::CmpIPredicate::eq, value,
                                 constant(other));
  };
  Value traps = equals(divisor, APInt::getZero(width));
  if (isSigned) {
    Value isLeast = equals(op->getOperand(0), APInt::getSignedMinValue(width));
    Value negates = equals(divisor, APInt::getAllOnes(width));
    traps = arith::OrIOp::create(
        before, traps, arith::AndIOp::create(before, isLeast, negates));
  }
  Value one = constant(APInt(width, 1));
  op->setOperand(1, arith::SelectOp::create(before, traps, one, divisor));
}

void Importer::importSize(OpBuilder &at, ShapedDimOpInterface op) {
  Exprs sizes = arrayOf(op.getShapedValue()).sizes;
  std::optional<int64_t> dim = exprOf(op.getDimension()).asConstant();
  if (!dim || *dim < 0 || *dim >= std::ssize(sizes)) {
    builder.refuse(op.getLoc()) << "the dimension of '" << op->getName()
                                << "' must be a constant below the rank";
    return;
  }
  scalars.map(op->getResult(0),
              loop::IndexOp::create(at, op.getLoc(), sizes[*dim]));
}

void Importer::importArithmetic(OpBuilder &at, Operation *op) {
  auto defineIndex = [&](const Expr &expr) {
    scalars.map(op->getResult(0),
                loop::IndexOp::create(at, op->getLoc(), expr));
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](ShapedDimOpInterface size) { importSize(at, size); })
      .Case<tensor::RankOp, memref::RankOp>([&](auto) {
        defineIndex(std::ssize(arrayOf(op->getOperand(0)).sizes));
      })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [&](auto affine) {
            AffineMap map = affine.getMap();
            Exprs operands = exprsOf(getAsOpFoldResult(op->getOperands()));
            std::optional<Expr> best;
            for (AffineExpr result : map.getResults()) {
              Expr next = Expr::of(
                  result, ArrayRef(operands).take_front(map.getNumDims()),
                  ArrayRef(operands).drop_front(map.getNumDims()));
              best = isa<affine::AffineMinOp>(op)
                         ? min(best.value_or(next), next)
                         : max(best.value_or(next), next);
            }
            defineIndex(best.value_or(0));
          })
      .Default([&](Operation *) {
        if (!isPlainArithmetic(op))
          return refuseOp(op);
        if (Value folded = foldSizes(at, op))
          return scalars.map(op->getResult(0), folded);
        bool isTopLevel = &at == &builder;
        if (isTopLevel && isa<arith::IndexCastOp>(op) &&
            op->getResult(0).getType().isIndex())
          return scalars.map(op->getResult(0),
                             castToIndex(scalars.lookup(op->getOperand(0))));
        Operation *copy = at.clone(*op, scalars);
        if (isPastAssert || isTopLevel)
          makeDivisionSafe(copy);
      });
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

Value Importer::readChecked(OpBuilder &body, Location loc, const Array &array,
                            ArrayRef<Expr> indices,
                            std::optional<int64_t> input) {
  return buildBranch(
      body, loc, isInside(indices, array.sizes), array.element,
      [&](OpBuilder &side) { return array.read(side, loc, indices, input); },
      [&](OpBuilder &side) {
        loop::FailOp::create(side, loc, kOutside);
        return buildZero(side, loc, array.element);
      });
}

void Importer::writeChecked(OpBuilder &body, Location loc, Value value,
                            const Array &array, ArrayRef<Expr> indices) {
  buildBranch(
      body, loc, isInside(indices, array.sizes), Type(),
      [&](OpBuilder &side) {
        loop::StoreOp::create(side, loc, value, array.buffer, indices);
        return Value();
      },
      [&](OpBuilder &side) {
        loop::FailOp::create(side, loc, kOutside);
        return Value();
      });
}

/// The condition that compares a loop's index with a constant, if `truth` does.
static std::optional<Condition> asTestOfIndex(Value truth,
                                              ArrayRef<Expr> point) {
  auto compare = truth.getDefiningOp<arith::CmpIOp>();
  auto index =
      compare ? compare.getLhs().getDefiningOp<linalg::IndexOp>() : nullptr;
  APInt bound;
  if (!index || index.getDim() >= point.size() ||
      !matchPattern(compare.getRhs(), m_ConstantInt(&bound)) ||
      !bound.isSignedIntN(32))
    return std::nullopt;
  return asCondition(compare, point[index.getDim()], bound.getSExtValue(),
                     Facts());
}

void Importer::importBodyBranch(OpBuilder &body, scf::IfOp op,
                                ArrayRef<Expr> point) {
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<TensorType, MemRefType>))
    return refuseOp(op);
  // Such a branch is a fact for the accesses in it, and can be partitioned.
  if (std::optional<Condition> test = asTestOfIndex(op.getCondition(), point);
      test && op.getNumResults() == 1) {
    auto importSide = [&](Block *side) {
      return [=, this](OpBuilder &inside) {
        return importBody(inside, *side, point).front();
      };
    };
    return scalars.map(op.getResult(0),
                       buildBranch(body, op.getLoc(), *test, op.getType(0),
                                   importSide(op.thenBlock()),
                                   importSide(op.elseBlock())));
  }
  Operation *copy = body.cloneWithoutRegions(*op, scalars);
  for (auto [old, side] : llvm::zip_equal(op->getRegions(), copy->getRegions()))
    if (!old.empty()) {
      OpBuilder inside = OpBuilder::atBlockEnd(&side.emplaceBlock());
      SmallVector<Value> values = importBody(inside, old.front(), point);
      scf::YieldOp::create(inside, op.getLoc(), values);
    }
}

void Importer::importInBody(OpBuilder &body, Operation *op,
                            ArrayRef<Expr> point) {
  Location loc = op->getLoc();
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](linalg::IndexOp index) {
        scalars.map(index.getResult(),
                    loop::IndexOp::create(body, loc, point[index.getDim()]));
      })
      .Case<tensor::ExtractOp, memref::LoadOp>([&](auto read) {
        scalars.map(read.getResult(),
                    readChecked(body, loc, arrayOf(op->getOperand(0)),
                                exprsOf(getAsOpFoldResult(read.getIndices()))));
      })
      .Case([&](memref::StoreOp store) {
        writeChecked(body, loc, scalars.lookup(store.getValue()),
                     arrayOf(store.getMemRef()),
                     exprsOf(getAsOpFoldResult(store.getIndices())));
      })
      .Case([&](cf::AssertOp check) {
        auto branch =
            scf::IfOp::create(body, loc, scalars.lookup(check.getArg()), true);
        OpBuilder otherwise = branch.getElseBodyBuilder();
        loop::FailOp::create(otherwise, loc, check.getMsg());
        isPastAssert = true;
      })
      .Case([&](scf::IfOp branch) { importBodyBranch(body, branch, point); })
      .Default([&](Operation *) { importArithmetic(body, op); });
}

/// The block's arguments are already mapped. Gives what it yields.
SmallVector<Value> Importer::importBody(OpBuilder &body, Block &block,
                                        ArrayRef<Expr> point) {
  for (Operation &op : block.without_terminator())
    if (!builder.hasFailed())
      importInBody(body, &op, point);
  return llvm::map_to_vector(
      block.getTerminator()->getOperands(), [&](Value value) {
        return builder.hasFailed()
                   ? buildZero(body, value.getLoc(), value.getType())
                   : scalars.lookup(value);
      });
}

//===----------------------------------------------------------------------===//
// The top level
//===----------------------------------------------------------------------===//

Expr Importer::importTruth(Location loc, Value condition) {
  if (APInt known; matchPattern(condition, m_ConstantInt(&known)))
    return known.isZero() ? 0 : 1;
  Expr truth = Expr::of(Value(arith::IndexCastUIOp::create(
      builder, loc, builder.getIndexType(), condition)));
  builder.assume(Condition::ge(truth, 0));
  builder.assume(Condition::le(truth, 1));
  return truth;
}

/// Each integer has one cast, so that what is asserted of it is also known of
/// the size that is made from it.
Value Importer::castToIndex(Value integer) {
  if (integer.getType().isIndex())
    return integer;
  if (auto cast = integer.getDefiningOp<arith::IndexCastOp>();
      cast && integer.getType().isInteger(64))
    return cast.getIn();
  Value &index = indexCasts[integer];
  if (!index)
    index = builder.createOrFold<arith::IndexCastOp>(
        integer.getLoc(), builder.getIndexType(), integer);
  return index;
}

std::optional<Condition> importing::asCondition(arith::CmpIOp compare,
                                                const Expr &lhs,
                                                const Expr &rhs,
                                                const Facts &facts) {
  using Predicate = arith::CmpIPredicate;
  Predicate predicate = compare.getPredicate();
  bool isUnsigned = llvm::is_contained(
      {Predicate::ult, Predicate::ule, Predicate::ugt, Predicate::uge},
      predicate);
  if (isUnsigned &&
      !facts.proves({Condition::ge(lhs, 0), Condition::ge(rhs, 0)}))
    return std::nullopt;
  switch (predicate) {
  case Predicate::eq:
    return Condition::eq(lhs, rhs);
  case Predicate::ne:
    return std::nullopt;
  case Predicate::slt:
  case Predicate::ult:
    return Condition::lt(lhs, rhs);
  case Predicate::sle:
  case Predicate::ule:
    return Condition::le(lhs, rhs);
  case Predicate::sgt:
  case Predicate::ugt:
    return Condition::gt(lhs, rhs);
  case Predicate::sge:
  case Predicate::uge:
    return Condition::ge(lhs, rhs);
  }
  llvm_unreachable("every predicate has a case");
}

void Importer::importAssert(cf::AssertOp op) {
  llvm::SetVector<Value> parts;
  parts.insert(scalars.lookup(op.getArg()));
  for (size_t next = 0; next < parts.size(); ++next) {
    Value part = parts[next];
    if (auto both = part.getDefiningOp<arith::AndIOp>()) {
      parts.insert_range(both.getOperands());
      continue;
    }
    std::optional<Condition> condition;
    if (auto compare = part.getDefiningOp<arith::CmpIOp>())
      condition = asCondition(compare, Expr::of(castToIndex(compare.getLhs())),
                              Expr::of(castToIndex(compare.getRhs())),
                              builder.getFacts());
    if (!condition)
      condition = Condition::gt(importTruth(op.getLoc(), part), 0);
    builder.require(op.getLoc(), *condition, op.getMsg());
  }
}

/// An element that the source spells out, such as one of a shape.
static OpFoldResult findKnownElement(Value tensor, const Expr &position) {
  std::optional<int64_t> known = position.asConstant();
  if (!known || *known < 0)
    return {};
  if (auto list = tensor.getDefiningOp<tensor::FromElementsOp>();
      list && *known < list.getNumOperands())
    return list.getOperand(*known);
  if (DenseElementsAttr dense;
      matchPattern(tensor, m_Constant(&dense)) && *known < dense.size())
    return dense.getValues<Attribute>()[*known];
  return {};
}

Value Importer::readOnce(Location loc, Value from, ArrayRef<Expr> indices) {
  Array array = arrayOf(from).preferSplat();
  builder.require(loc, isInside(indices, array.sizes),
                  "an index must be inside its tensor");
  if (auto known = findKnownElement(from, linearize(indices, array.sizes))) {
    if (auto value = dyn_cast<Value>(known))
      return scalars.lookup(value);
    return arith::ConstantOp::create(builder, loc,
                                     cast<TypedAttr>(cast<Attribute>(known)));
  }
  if (!array.buffer || (builder.getBranches().empty() && !isWritten(from)))
    return array.read(builder, loc, indices);

  // `tidy` rematerializes a top-level load in each stage that uses it. That is
  // wrong if the element may be overwritten or the load is conditional, so such
  // a load runs once, into a buffer of its own.
  Exprs branches(builder.getBranches());
  auto where = llvm::map_to_vector(
      branches, [](const Expr &taken) { return Condition::gt(taken, 0); });
  auto read = [&](OpBuilder &body, ArrayRef<Expr>) {
    return buildBranch(
        body, loc, where, array.element,
        [&](OpBuilder &side) { return array.read(side, loc, indices, 0); },
        [&](OpBuilder &side) { return buildZero(side, loc, array.element); });
  };
  for (size_t depth = 0; depth < branches.size(); ++depth)
    builder.leaveBranch();
  Array kept =
      builder.compute(loc, names.fresh("load"), array.element, {}, read);
  for (const Expr &taken : branches)
    builder.enterBranch(taken);
  return kept.read(builder, loc, {});
}

void Importer::importStore(memref::StoreOp op) {
  Location loc = op.getLoc();
  Array array = arrayOf(op.getMemRef());
  Exprs indices = exprsOf(getAsOpFoldResult(op.getIndices()));
  builder.require(loc, isInside(indices, array.sizes),
                  "an index must be inside its memref");
  builder.fill(loc, names.of(op), builder.view(loc, array, indices, {}),
               [&](OpBuilder &, ArrayRef<Expr>) {
                 return scalars.lookup(op.getValue());
               });
}
