//===- ExprReading.cpp - Index expressions from SSA values ----------------===//
//
// Follows a value's defining ops for as long as they are index arithmetic:
//
//   %a = arith.muli %i, %c4
//   %b = arith.addi %a, %c1
//   %c = arith.floordivsi %b, %c8      %c reads as i floordiv 2
//
// Any other value becomes an opaque atom.
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;

/// Arithmetic with larger coefficients is taken for a hash, which may wrap.
constexpr int64_t kMaxCoefficient = int64_t(1) << 40;
constexpr size_t kMaxTerms = 64;
constexpr size_t kMaxDegree = 8;
/// Bounds the ops read for one value. A chain of `x = y + y` would otherwise
/// take exponential time.
constexpr int kMaxOpsRead = 256;
/// The same for `loop.index` ops, each of whose symbols has its own op budget.
constexpr int kMaxIndexOps = 64;
constexpr size_t kMaxAtoms = 1 << 14;

static bool isWithinLimits(const Expr &expr) {
  return !expr.hasOverflowed() && expr.getTerms().size() <= kMaxTerms &&
         llvm::all_of(expr.getTerms(), [](const Term &term) {
           return term.coefficient <= kMaxCoefficient &&
                  term.coefficient >= -kMaxCoefficient &&
                  term.factors.size() <= kMaxDegree;
         });
}

namespace {
class Reader {
public:
  /// As `read`, but over budget the whole value is opaque. A partial result
  /// would depend on where the traversal began.
  Expr readWhole(Value value) {
    llvm::SaveAndRestore fresh(opsRead, 0);
    Expr expr = read(value);
    bool isExhausted = opsRead > kMaxOpsRead || indexOps > kMaxIndexOps;
    return isExhausted ? Atom(Atom::Kind::Value, value) : expr;
  }

private:
  using Result = std::optional<Expr>;

  Expr read(Value value) {
    Operation *op = value.getDefiningOp();
    std::optional<Expr> expr;
    if (op && ++opsRead <= kMaxOpsRead)
      expr = readOp(op);
    return expr && isWithinLimits(*expr) ? *expr
                                         : Atom(Atom::Kind::Value, value);
  }

  Result readOp(Operation *op) {
    auto lhs = [&] { return read(op->getOperand(0)); };
    auto rhs = [&] { return read(op->getOperand(1)); };
    // These ops round as an expression does only for a positive divisor.
    auto divided = [&](auto divide) -> Result {
      Expr divisor = rhs();
      if (divisor.asConstant().value_or(0) < 1)
        return std::nullopt;
      return divide(lhs(), divisor);
    };
    return llvm::TypeSwitch<Operation *, Result>(op)
        .Case([&](loop::IndexOp index) { return readIndex(index); })
        .Case([](loop::DimOp query) {
          return Expr::dim(query.getBuffer(), query.getPositionAttr().getInt());
        })
        .Case([](loop::StrideOp query) {
          return Expr::stride(query.getBuffer(),
                              query.getPositionAttr().getInt());
        })
        .Case([](loop::AddressOp query) {
          return Expr::address(query.getBuffer());
        })
        .Case([](memref::DimOp query) { return readDim(query); })
        .Case([&](arith::AddIOp) { return lhs() + rhs(); })
        .Case([&](arith::SubIOp) { return lhs() - rhs(); })
        .Case([&](arith::MulIOp) { return lhs() * rhs(); })
        .Case([&](arith::MinSIOp) { return min(lhs(), rhs()); })
        .Case([&](arith::MaxSIOp) { return max(lhs(), rhs()); })
        .Case([&](arith::FloorDivSIOp) { return divided(floorDiv); })
        .Case([&](arith::CeilDivSIOp) { return divided(ceilDiv); })
        .Case([&](affine::AffineApplyOp apply) {
          return readMap(apply.getMap(), op, min);
        })
        .Case([&](affine::AffineMinOp least) {
          return readMap(least.getMap(), op, min);
        })
        .Case([&](affine::AffineMaxOp greatest) {
          return readMap(greatest.getMap(), op, max);
        })
        .Default([](Operation *other) -> Result {
          if (other->getNumResults() != 1)
            return std::nullopt;
          return getConstantIntValue(other->getResult(0));
        });
  }

  Result readIndex(loop::IndexOp index) {
    if (++indexOps > kMaxIndexOps)
      return std::nullopt;
    auto symbols = llvm::map_to_vector(
        index.getSymbols(), [&](Value symbol) { return readWhole(symbol); });
    loop::Contents contents = loop::deserialize(
        index.getExprs(), [&](int64_t symbol) { return symbols[symbol]; });
    const Expr &expr = contents.exprs.front();
    return loop::countAtoms(expr) <= kMaxAtoms ? Result(expr) : std::nullopt;
  }

  static Result readDim(memref::DimOp query) {
    auto type = dyn_cast<MemRefType>(query.getSource().getType());
    std::optional<int64_t> position = query.getConstantIndex();
    if (!type || !position || *position < 0 || *position >= type.getRank())
      return std::nullopt;
    return Expr::dim(query.getSource(), *position);
  }

  Result readMap(AffineMap map, Operation *op,
                 Expr (*join)(const Expr &, const Expr &)) {
    SmallVector<Expr> inputs = llvm::map_to_vector(
        op->getOperands(), [&](Value input) { return read(input); });
    Result joined;
    for (AffineExpr result : map.getResults()) {
      Expr expr =
          Expr::of(result, ArrayRef(inputs).take_front(map.getNumDims()),
                   ArrayRef(inputs).drop_front(map.getNumDims()));
      joined = joined ? join(*joined, expr) : expr;
    }
    return joined;
  }

  int opsRead = 0;
  int indexOps = 0;
};
} // namespace

Expr Expr::of(Value value) {
  if (isa<BlockArgument>(value))
    return Atom(Atom::Kind::Value, value);
  return Reader().readWhole(value);
}

Expr Expr::of(OpFoldResult value) {
  if (auto ssa = dyn_cast<Value>(value))
    return of(ssa);
  return cast<IntegerAttr>(cast<Attribute>(value)).getInt();
}

Expr Expr::of(AffineExpr expr, ArrayRef<Expr> dims, ArrayRef<Expr> symbols) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return number.getValue();
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return dims[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Expr lhs = of(binary.getLHS(), dims, symbols);
  Expr rhs = of(binary.getRHS(), dims, symbols);
  if (expr.getKind() == AffineExprKind::Add)
    return lhs + rhs;
  if (expr.getKind() == AffineExprKind::Mul)
    return lhs * rhs;
  if (expr.getKind() == AffineExprKind::Mod)
    return mod(lhs, rhs);
  if (rhs.asConstant().value_or(0) < 0) {
    lhs = -lhs;
    rhs = -rhs;
  }
  return expr.getKind() == AffineExprKind::FloorDiv ? floorDiv(lhs, rhs)
                                                    : ceilDiv(lhs, rhs);
}

Expr Expr::dim(Value memref, int64_t position) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(position))
    return type.getDimSize(position);
  if (auto alloc = memref.getDefiningOp<loop::AllocOp>())
    return alloc.getSizes()[position];
  if (auto view = memref.getDefiningOp<loop::ViewOp>())
    return view.getSizes()[position];
  return Atom(Atom::Kind::Dim, memref, position);
}

Expr Expr::stride(Value memref, int64_t position) {
  auto type = cast<MemRefType>(memref.getType());
  if (type.getLayout().isIdentity()) {
    Expr elements = 1;
    for (int64_t inner = position + 1; inner < type.getRank(); ++inner)
      elements = elements * dim(memref, inner);
    return elements;
  }
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (succeeded(type.getStridesAndOffset(strides, offset)) &&
      ShapedType::isStatic(strides[position]))
    return strides[position];
  return Atom(Atom::Kind::Stride, memref, position);
}

Expr Expr::address(Value memref) { return Atom(Atom::Kind::Address, memref); }
