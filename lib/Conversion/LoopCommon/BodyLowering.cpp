//===- BodyLowering.cpp - Loop IR as scf, arith and pointers --------------===//

#include "selvage/Conversion/LoopCommon/BodyLowering.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Support/Float8.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

void BodyLowering::bindIndex(Value old, Value value) {
  narrowIndices[old] = value;
  bind(old, builder.createOrFold<arith::IndexCastOp>(
                old.getLoc(), builder.getIndexType(), value));
}

Value BodyLowering::getLeafValue(Location loc, const Atom &atom) {
  Value old = atom.getValue();
  if (Value index = narrowIndices.lookup(old))
    return index;
  if (atom.getKind() == Atom::Kind::Value)
    return lookup(leafOf(old));
  if (atom.getKind() != Atom::Kind::Address)
    return lookup({old, atom.getKind(), atom.getPosition()});

  Value bytes = LLVM::PtrToIntOp::create(builder, loc, builder.getI64Type(),
                                         lookup(leafOf(old)));
  Value shift = arith::ConstantIntOp::create(
      builder, loc, llvm::Log2_64(loop::getScalarBytes(old.getType())), 64);
  return builder.createOrFold<arith::ShRUIOp>(loc, bytes, shift);
}

ExprEmitter BodyLowering::exprsAt(Location loc) {
  return {builder, loc, facts, indexType, *this};
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

std::optional<int64_t>
BodyLowering::getStaticCapacity(loop::AllocOp alloc) const {
  int64_t elements = 1;
  for (const Expr &size : loop::getSizes(alloc)) {
    std::optional<int64_t> bound = size.asConstant();
    if (!bound)
      bound = facts.getUpperBound(size);
    if (!bound ||
        llvm::MulOverflow(elements, std::max<int64_t>(*bound, 1), elements) ||
        elements > INT32_MAX)
      return std::nullopt;
  }
  return elements;
}

Value BodyLowering::allocateOnStack(loop::AllocOp alloc, int64_t elements,
                                    Block *frame) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(frame);
  Location loc = alloc.getLoc();
  auto array = LLVM::LLVMArrayType::get(
      getStorageType(alloc.getType().getElementType()), elements);
  return LLVM::AllocaOp::create(
      builder, loc, builder.getType<LLVM::LLVMPointerType>(), array,
      arith::ConstantIntOp::create(builder, loc, 1, 32), kMaxAccessBytes);
}

Value BodyLowering::emitAddress(const Access &access) {
  Location loc = access.op->getLoc();
  Value base = lookup(leafOf(access.buffer));
  Value offset = exprsAt(loc).emitOffset(access.getOffset());
  return LLVM::GEPOp::create(builder, loc, base.getType(),
                             getStorageType(getElementTypeOrSelf(access.type)),
                             base, offset, LLVM::GEPNoWrapFlags::inbounds);
}

void BodyLowering::lowerLoad(loop::LoadOp load) {
  Location loc = load.getLoc();
  Type type = load.getType();
  Type stored = getStorageType(type);
  Access access = *Access::of(load);
  Value value =
      LLVM::LoadOp::create(builder, loc, stored, emitAddress(access),
                           load.getAlign().value_or(loop::getScalarBytes(type)),
                           /*isVolatile=*/false, /*isNonTemporal=*/false,
                           isInvariant(access.buffer));
  if (getElementTypeOrSelf(type).isIndex())
    value = arith::IndexCastOp::create(builder, loc, type, value);
  else if (isFloat8(type))
    value = arith::BitcastOp::create(builder, loc, type, value);
  else if (stored != type)
    value = arith::CmpIOp::create(
        builder, loc, arith::CmpIPredicate::ne, value,
        arith::ConstantOp::create(builder, loc, builder.getZeroAttr(stored)));
  bind(load, value);
}

void BodyLowering::lowerStore(loop::StoreOp store) {
  Location loc = store.getLoc();
  Type type = store.getValue().getType();
  Type stored = getStorageType(type);
  Value value = lookup(leafOf(store.getValue()));
  if (getElementTypeOrSelf(type).isIndex())
    value = arith::IndexCastOp::create(builder, loc, stored, value);
  else if (isFloat8(type))
    value = arith::BitcastOp::create(builder, loc, stored, value);
  else if (stored != type)
    value = arith::ExtUIOp::create(builder, loc, stored, value);
  LLVM::StoreOp::create(builder, loc, value, emitAddress(*Access::of(store)),
                        store.getAlign().value_or(loop::getScalarBytes(type)));
}

static void emitAtomic(OpBuilder &builder, loop::AtomicOp atomic, Value address,
                       Value value) {
  using LLVM::AtomicBinOp;
  Location loc = atomic.getLoc();
  if (value.getType().isIndex())
    value = arith::IndexCastOp::create(builder, loc,
                                       getStorageType(value.getType()), value);
  AtomicBinOp kind = llvm::StringSwitch<AtomicBinOp>(atomic.getCombiner())
                         .Case("addi", AtomicBinOp::add)
                         .Case("minsi", AtomicBinOp::min)
                         .Case("maxsi", AtomicBinOp::max)
                         .Case("minui", AtomicBinOp::umin)
                         .Case("maxui", AtomicBinOp::umax)
                         .Case("andi", AtomicBinOp::_and)
                         .Case("ori", AtomicBinOp::_or)
                         .Case("xori", AtomicBinOp::_xor)
                         .Case("addf", AtomicBinOp::fadd);
  StringRef scope;
  if (atomic->getParentOfType<loop::KernelOp>())
    scope = loop::getScope(atomic.getBuffer()) == loop::Scope::Shared
                ? "block"
                : "device";
  LLVM::AtomicRMWOp::create(builder, loc, kind, address, value,
                            LLVM::AtomicOrdering::monotonic, scope);
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

LogicalResult BodyLowering::lowerRegion(Region &from, Block *to) {
  llvm::SaveAndRestore outside(facts);
  facts.enter(from);
  OpBuilder::InsertionGuard guard(builder);
  bool hasEnd = to->mightHaveTerminator();
  builder.setInsertionPoint(to, hasEnd ? std::prev(to->end()) : to->end());

  for (Operation &op : from.front())
    if (!(hasEnd && op.hasTrait<OpTrait::IsTerminator>()) &&
        failed(lowerOp(&op)))
      return failure();
  return success();
}

LogicalResult BodyLowering::lowerIf(loop::IfOp branch) {
  Location loc = branch.getLoc();
  bool hasElse = branch.getElseBlock() != nullptr;
  auto lowered =
      scf::IfOp::create(builder, loc, branch.getResultTypes(),
                        exprsAt(loc).emitAll(branch.getConditions()), hasElse);
  for (auto [old, value] : llvm::zip(branch.getResults(), lowered.getResults()))
    bind(old, value);
  if (failed(lowerRegion(branch.getThenRegion(), lowered.thenBlock())))
    return failure();
  return hasElse ? lowerRegion(branch.getElseRegion(), lowered.elseBlock())
                 : success();
}

LogicalResult BodyLowering::lowerFor(loop::ForOp forOp) {
  ExprEmitter exprs = exprsAt(forOp.getLoc());
  Value lower = exprs.emit(forOp.getLower());
  Value upper = exprs.emit(forOp.getUpper());
  auto lowered =
      scf::ForOp::create(builder, forOp.getLoc(), lower, upper, exprs.emit(1));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(lowered.getBody());
  bindIndex(forOp.getIndex(), lowered.getInductionVar());
  return lowerRegion(forOp.getRegion(), lowered.getBody());
}

void BodyLowering::continueIf(Location loc, Value holds, int32_t status) {
  auto branch = scf::IfOp::create(builder, loc, holds, /*withElseRegion=*/true);
  builder.setInsertionPointToStart(branch.elseBlock());
  emitFailure(loc, status);
  builder.setInsertionPointToStart(branch.thenBlock());
}

LogicalResult BodyLowering::lowerRequire(loop::RequireOp require) {
  Location loc = require.getLoc();
  SmallVector<Condition> conditions = require.getConditions();
  continueIf(loc, exprsAt(loc).emitAllWithoutWrapping(conditions),
             layout.statuses.lookup(require));
  facts.assume(conditions);
  return success();
}

LogicalResult BodyLowering::copyOp(Operation *op) {
  SmallVector<Value> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value old) { return lookup(leafOf(old)); });
  if (isa<loop::YieldOp>(op)) {
    scf::YieldOp::create(builder, op->getLoc(), operands);
    return success();
  }

  Operation *copy = builder.cloneWithoutRegions(*op);
  copy->setOperands(operands);
  for (auto [old, value] : llvm::zip(op->getResults(), copy->getResults()))
    bind(old, value);
  for (auto [from, to] : llvm::zip(op->getRegions(), copy->getRegions())) {
    if (from.empty())
      continue;
    Block &block = to.emplaceBlock();
    for (BlockArgument old : from.getArguments())
      bind(old, block.addArgument(old.getType(), old.getLoc()));
    if (failed(lowerRegion(from, &block)))
      return failure();
  }
  return success();
}

void BodyLowering::lowerIndex(Value value) {
  // Index expressions inline these ops, so most are never needed as values.
  auto needsValue = [](OpOperand &use) {
    auto user = dyn_cast<loop::IndexedOp>(use.getOwner());
    return !user || (isa<loop::StoreOp, loop::AtomicOp>(*user) &&
                     use.getOperandNumber() == 0);
  };
  Expr expr = Expr::of(value);
  bool isOpaque = expr.uses(Atom(Atom::Kind::Value, value));
  auto index = value.getDefiningOp<loop::IndexOp>();
  if (index)
    expr = index.getExpr();
  if (!isOpaque && llvm::none_of(value.getUses(), needsValue))
    return;
  ExprEmitter exprs = exprsAt(value.getLoc());
  // A kernel's claim of 32 bits covers this op. Without a sign, the high half
  // of the value is a constant.
  if (index && indexType.isInteger(32) &&
      facts.provesCheaply(Condition::ge(expr, 0)))
    return bind(value, builder.createOrFold<arith::IndexCastUIOp>(
                           value.getLoc(), value.getType(), exprs.emit(expr)));
  bind(value, exprs.emitIndex(expr));
}

LogicalResult BodyLowering::lowerOp(Operation *op) {
  Location loc = op->getLoc();
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](loop::ForOp forOp) { return lowerFor(forOp); })
      .Case([&](loop::IfOp branch) { return lowerIf(branch); })
      .Case([&](loop::RequireOp require) { return lowerRequire(require); })
      .Case([&](loop::AllocOp alloc) {
        bool isProvided =
            llvm::any_of(layout.buffers, [&](const ProvidedBuffer &provided) {
              return provided.buffer == alloc.getBuffer();
            });
        return isProvided ? success() : lowerAlloc(alloc);
      })
      .Case([&](loop::LoadOp load) {
        lowerLoad(load);
        return success();
      })
      .Case([&](loop::StoreOp store) {
        lowerStore(store);
        return success();
      })
      .Case([&](loop::AtomicOp atomic) {
        emitAtomic(builder, atomic, emitAddress(*Access::of(atomic)),
                   lookup(leafOf(atomic.getValue())));
        return success();
      })
      .Case<loop::IndexOp, loop::DimOp, loop::StrideOp, loop::AddressOp,
            memref::DimOp>([&](auto query) {
        lowerIndex(query);
        return success();
      })
      .Case([&](loop::FailOp) {
        emitFailure(loc, layout.statuses.lookup(op));
        return success();
      })
      // A view needs no code: each access folds it into its own offset.
      .Case([](loop::ViewOp) { return success(); })
      .Default([&](Operation *) { return copyOp(op); });
}
