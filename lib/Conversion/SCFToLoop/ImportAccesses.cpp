//===- ImportAccesses.cpp - Loads, stores and buffers in a nest -----------===//

#include "NestImporter.h"
#include "Normalize.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

constexpr int64_t kMaxTransferLanes = 256;

/// Only a 1-D vector is a run of adjacent elements.
static bool isRun(VectorType vector, Type buffer) {
  auto memref = dyn_cast<MemRefType>(buffer);
  return memref && vector.getRank() == 1 &&
         (vector == memref.getElementType() ||
          (memref.getRank() > 0 && memref.isLastDimUnitStride() &&
           vector.getElementType() == memref.getElementType()));
}

/// Lanes past the end of the row read the padding, and are not written.
bool NestImporter::importTransfer(OpBuilder &at, VectorTransferOpInterface op) {
  VectorType type = op.getVectorType();
  Array array = arrayOf(op.getBase());
  if (op.getMask() || !op.getPermutationMap().isMinorIdentity() ||
      !array.buffer || !isRun(type, op.getShapedType()) ||
      type == array.element || type.getNumElements() > kMaxTransferLanes)
    return false;
  Location loc = op.getLoc();
  Exprs first = exprsOf(getAsOpFoldResult(op.getIndices()));
  auto read = dyn_cast<vector::TransferReadOp>(*op);
  Value stored = read ? Value() : scalars.lookup(op.getVector());
  auto fits = [&](int64_t lanes) {
    return Condition::le(first.back() + lanes, array.sizes.back());
  };
  auto move = [&](OpBuilder &place, const Exprs &indices, Type moved,
                  Value value) -> Value {
    if (read)
      return loop::LoadOp::create(place, loc, array.buffer, indices, moved);
    loop::StoreOp::create(place, loc, value, array.buffer, indices);
    return {};
  };
  auto whole = [&](OpBuilder &place) {
    return move(place, first, type, stored);
  };
  auto laneByLane = [&](OpBuilder &place) -> Value {
    SmallVector<Value> lanes;
    for (int64_t lane : llvm::seq(type.getNumElements())) {
      Exprs indices = first;
      indices.back() = first.back() + lane;
      Value value =
          read ? Value() : vector::ExtractOp::create(place, loc, stored, lane);
      lanes.push_back(buildBranch(
          place, loc, fits(lane + 1), read ? array.element : Type(),
          [&](OpBuilder &side) {
            return move(side, indices, array.element, value);
          },
          [&](OpBuilder &) {
            return read ? scalars.lookup(read.getPadding()) : Value();
          }));
    }
    return read ? vector::FromElementsOp::create(place, loc, type, lanes)
                : Value();
  };
  Value value = op.isDimInBounds(0)
                    ? whole(at)
                    : buildBranch(at, loc, fits(type.getNumElements()),
                                  read ? type : Type(), whole, laneByLane);
  if (read)
    scalars.map(read.getResult(), value);
  return true;
}

bool NestImporter::importAccess(OpBuilder &at, Operation *op) {
  Location loc = op->getLoc();
  auto listed = [&](auto access) {
    return exprsOf(getAsOpFoldResult(access.getIndices()));
  };
  auto mapped = [&](auto access) {
    return readMap(access.getAffineMap(), access.getMapOperands());
  };
  auto load = [&](const Exprs &indices) {
    Array array = arrayOf(op->getOperand(0));
    Type type = op->getResult(0).getType();
    if (type != array.element &&
        (!array.buffer ||
         !isRun(cast<VectorType>(type), op->getOperand(0).getType())))
      return false;
    scalars.map(op->getResult(0),
                array.buffer
                    ? loop::LoadOp::create(at, loc, array.buffer, indices, type)
                    : array.read(at, loc, indices));
    return true;
  };
  auto store = [&](const Exprs &indices) {
    Array array = arrayOf(op->getOperand(1));
    Value value = scalars.lookup(op->getOperand(0));
    if (!array.buffer || (value.getType() != array.element &&
                          !isRun(cast<VectorType>(value.getType()),
                                 op->getOperand(1).getType())))
      return false;
    auto copy = loop::StoreOp::create(at, loc, value, array.buffer, indices);
    if (Attribute name = op->getAttr(sched::kName))
      copy->setAttr(sched::kName, name);
    return true;
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<memref::LoadOp, tensor::ExtractOp, vector::LoadOp>(
          [&](auto access) { return load(listed(access)); })
      .Case<memref::StoreOp, vector::StoreOp>(
          [&](auto access) { return store(listed(access)); })
      .Case([&](affine::AffineReadOpInterface access) {
        return load(mapped(access));
      })
      .Case([&](affine::AffineWriteOpInterface access) {
        return store(mapped(access));
      })
      .Case([&](VectorTransferOpInterface transfer) {
        return importTransfer(at, transfer);
      })
      .Default(false);
}

Value NestImporter::allocateFor(OpBuilder &at, Block *block, Location loc,
                                StringRef name, Type element,
                                ArrayRef<Expr> sizes) {
  bool holdsBlocks = false, holdsThreads = false;
  // The function's own block holds the other nests too, so it is not searched.
  Operation *nest = block == &source ? nullptr : &block->front();
  for (Operation *op = nest; op && !kernel; op = op->getNextNode())
    op->walk([&](Operation *inner) {
      holdsBlocks |= isa<gpu::LaunchOp>(inner);
      auto loop = dyn_cast<LoopLikeOpInterface>(inner);
      size_t count = loop ? loop.getLoopInductionVars()
                                .value_or(SmallVector<Value>())
                                .size()
                          : 0;
      for (size_t position : llvm::seq(count)) {
        holdsBlocks |= loop::isBlockAxis(readKind(inner, position));
        holdsThreads |= loop::isThreadAxis(readKind(inner, position));
      }
    });

  auto isInside = [&](const Expr &size) {
    return llvm::any_of(size.getValues(),
                        [&](Value value) { return !isOutside(value); });
  };
  auto alloc = loop::AllocOp::create(at, loc, name, element, sizes,
                                     holdsThreads ? loop::Scope::Shared
                                                  : loop::Scope::Local);
  SmallVector<loop::ForOp> around = loop::getLoopsAround(alloc);
  auto isAround = [&](bool (*isAxis)(loop::LoopKind)) {
    return llvm::any_of(around,
                        [&](loop::ForOp it) { return isAxis(it.getKind()); });
  };
  if ((holdsThreads && isAround(loop::isThreadAxis)) ||
      (holdsBlocks && isAround(loop::isLaunchAxis)))
    builder.refuse(loc) << "a buffer or a carried value cannot stand between "
                           "two loops on blocks, or two on threads";
  if (holdsBlocks && llvm::any_of(sizes, isInside))
    builder.refuse(loc) << "the size of a buffer that kernels share cannot "
                           "change between iterations";
  if (builder.hasFailed() || (nest && !holdsBlocks))
    return alloc;
  alloc.erase();
  return builder.allocate(loc, name, element, sizes).buffer;
}

void NestImporter::importAlloc(OpBuilder &at, Operation *op) {
  Location loc = op->getLoc();
  auto type = cast<MemRefType>(op->getResult(0).getType());
  Exprs sizes = exprsOf(getMixedValues(
      type.getShape(), op->getOperands().take_front(type.getNumDynamicDims()),
      builder));
  Value buffer = allocateFor(at, op->getBlock(), loc, names.of(op),
                             type.getElementType(), sizes);
  if (kernel && loop::kWasShared.isOn(op))
    buffer.getDefiningOp<loop::AllocOp>().setScope(loop::Scope::Shared);
  arrays[op->getResult(0)] = Array::ofBuffer(buffer);
}
