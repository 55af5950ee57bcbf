//===- Realign.cpp - Misaligned loads as aligned vectors ------------------===//
//
// Peeling cannot align two buffers whose misalignments differ. The one that is
// read loads the aligned 16-byte vectors that cover the access, and drops the
// leading lanes. For 8 halves:
//
//   vectors          | . . . a b c d e | f g h . . . . . |
//   misalignment 3           a b c d e   f g h
//
// A constant misalignment makes that a shuffle. Registers cannot be indexed, so
// a run-time one becomes two selects and a funnel shift for each register:
// these 6 bytes are no move by 8, a move by 4, and a shift by 16 bits.
//
//===----------------------------------------------------------------------===//

#include "Realign.h"

#include "ContiguousRuns.h"
#include "LaneShuffles.h"
#include "SplitAccess.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Shuffle.h"
#include "selvage/TargetInfo/Gpu.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static bool isMisalignmentConstant(Congruence address, int64_t vectorLanes) {
  return address.modulus % vectorLanes == 0;
}

int64_t loop::countCoveringVectors(const Access &access, Congruence address) {
  int64_t vectorLanes = getLanesPerVector(access.type);
  int64_t period = std::gcd(address.modulus, vectorLanes);
  int64_t latest = vectorLanes - period + llvm::mod(address.remainder, period);
  return llvm::divideCeilSigned(latest + getLaneCount(access.type),
                                vectorLanes);
}

/// Whether a barrier comes between `store` and any load of its buffer, going
/// forward or backward from it.
static bool isShielded(Operation *store, Value buffer, bool goesForward) {
  auto loads = [&](Operation *op) {
    return llvm::any_of(collectAccesses(op), [&](const Access &access) {
      return !access.isWrite && access.buffer == buffer;
    });
  };
  auto getNext = [&](Operation *op) {
    return goesForward ? op->getNextNode() : op->getPrevNode();
  };
  for (Operation *op = store; !isa<KernelOp>(op); op = op->getParentOp()) {
    if (isa<ForOp>(op) && loads(op))
      return false;
    for (Operation *next = getNext(op); next; next = getNext(next))
      if (isBarrier(next) || loads(next))
        return isBarrier(next);
  }
  return true;
}

/// A shared buffer may be overread too, if no thread can be writing it then.
static bool mayLoadAround(const Access &load) {
  if (getScope(load.buffer) != Scope::Shared ||
      !load.op->getParentOfType<KernelOp>())
    return mayOverread(load.buffer);
  return llvm::all_of(findAccessOps(load.buffer),
                      [&](Operation *op) {
                        return isa<LoadOp>(op) ||
                               (isa<StoreOp>(op) &&
                                isShielded(op, load.buffer, true) &&
                                isShielded(op, load.buffer, false));
                      }) &&
         llvm::none_of(load.buffer.getUsers(), llvm::IsaPred<RingOp>);
}

bool loop::isWorthRealigning(const Access &access, Congruence address,
                             size_t pieces) {
  Type scalar = getElementTypeOrSelf(access.type);
  if (access.isWrite || access.indices.empty() || scalar.isIndex() ||
      scalar.isInteger(1) || getPackedBytes(access.type) < kMaxAccessBytes)
    return false;
  return countCoveringVectors(access, address) <=
             static_cast<int64_t>(pieces) &&
         mayLoadAround(access);
}

namespace {
/// The aligned vectors around an access.
struct Cover {
  Cover(const Access &access, const Facts &facts)
      : address(facts.getCongruence(access.getAddress())),
        vectors(countCoveringVectors(access, address)) {
    int64_t vectorLanes = getLanesPerVector(access.type);
    Expr offset = facts.simplify(access.getOffset());
    misalignment =
        isMisalignmentConstant(address, vectorLanes)
            ? Expr(llvm::mod(address.remainder, vectorLanes))
            : mod(Expr::address(access.buffer) + offset, vectorLanes);
    first = offset - misalignment;
    inside = {Condition::ge(first, 0),
              Condition::le(first + vectors * vectorLanes,
                            product(getSizes(access.buffer)))};
  }

  Congruence address;
  int64_t vectors;
  /// The offset of the first, and the lanes of it that precede the access.
  Expr first, misalignment;
  SmallVector<Condition> inside;
};
} // namespace

SmallVector<Condition> loop::getEdgeTests(const Access &access,
                                          const Facts &facts) {
  if (isa<VectorType>(getElementTypeOrSelf(access.buffer)))
    return {};
  int64_t lanes = getLaneCount(access.type);
  int64_t vectorLanes = getLanesPerVector(access.type);
  Congruence address = facts.getCongruence(access.getAddress());
  SmallVector<int64_t> pieces = planPieces(lanes, address, vectorLanes);
  if (pieces == planPieces(lanes, {0, 0}, vectorLanes) ||
      !isWorthRealigning(access, address, pieces.size()))
    return {};
  return Cover(access, facts).inside;
}

/// `count` aligned vectors, from the offset `first` on.
static Value loadVectors(ImplicitLocOpBuilder &builder, const Access &access,
                         const Expr &first, int64_t count) {
  int64_t vectorLanes = getLanesPerVector(access.type);
  SmallVector<Expr> indices(access.indices.size());
  SmallVector<Value> vectors;
  for (int64_t number : llvm::seq(count)) {
    indices.back() = first + number * vectorLanes;
    auto load = LoadOp::create(builder, access.buffer, indices,
                               getLanesType(access.type, vectorLanes));
    load.setAlign(kMaxAccessBytes);
    vectors.push_back(load);
  }
  return joinLanes(builder, vectors);
}

/// `count` lanes of `value` from `first` on, with the last one repeated.
static Value takeWindow(ImplicitLocOpBuilder &builder, Value value,
                        int64_t first, int64_t count) {
  int64_t last = getLaneCount(value.getType()) - 1;
  return pickLanes(builder, value,
                   llvm::map_to_vector(llvm::seq(count), [&](int64_t lane) {
                     return std::min(first + lane, last);
                   }));
}

/// `lanes`, packed and padded into `count` 32-bit registers. Narrower lanes
/// would be unpacked where branches join, which stalls until the load
/// completes.
static Value toRegisters(ImplicitLocOpBuilder &builder, Value lanes,
                         int64_t count) {
  Value filled =
      takeWindow(builder, lanes, 0,
                 count * kRegisterBytes / getScalarBytes(lanes.getType()));
  return builder.createOrFold<vector::BitCastOp>(
      VectorType::get(count, builder.getI32Type()), filled);
}

Value loop::shiftDown(ImplicitLocOpBuilder &builder, Value registers,
                      Value bytes, int64_t unit) {
  int64_t count = getLaneCount(registers.getType());
  auto constant = [&](int64_t number) -> Value {
    return arith::ConstantIntOp::create(builder, number, 32);
  };
  auto splat = [&](Value scalar) {
    return takeWindow(builder, scalar, 0, count);
  };

  for (int64_t distance : {2 * kRegisterBytes, kRegisterBytes}) {
    if (distance < unit)
      break;
    Value moves = arith::CmpIOp::create(
        builder, arith::CmpIPredicate::ne,
        arith::AndIOp::create(builder, bytes, constant(distance)), constant(0));
    registers = arith::SelectOp::create(
        builder, moves,
        takeWindow(builder, registers, distance / kRegisterBytes, count),
        registers);
  }
  if (unit < kRegisterBytes) {
    // LLVM does not find the funnel shift in `arith`'s shifts once it has
    // hoisted their amounts. This one takes its amount modulo 32.
    Value bits = arith::ShLIOp::create(builder, bytes, constant(3));
    registers =
        LLVM::FshrOp::create(builder, takeWindow(builder, registers, 1, count),
                             registers, splat(bits));
  }
  return registers;
}

/// The first op of its block that needs the result of `load`.
static Operation *findFirstUser(Operation *load) {
  Operation *first = nullptr;
  for (Operation *user : load->getUsers()) {
    user = load->getBlock()->findAncestorOpInBlock(*user);
    if (!first || user->isBeforeInBlock(first))
      first = user;
  }
  return first ? first : load;
}

namespace {
/// Lanes that start `bytes` bytes into `registers`.
struct Unshifted {
  Value registers;
  Value bytes;
};
} // namespace

/// Ends `block` with `loaded`, or else with `lanes` as they are.
static void yield(ImplicitLocOpBuilder &builder, Block *block, Unshifted loaded,
                  Value lanes) {
  Operation *end = block->getTerminator();
  builder.setInsertionPoint(end);
  if (lanes)
    loaded = {
        toRegisters(builder, lanes, getLaneCount(loaded.registers.getType())),
        arith::ConstantIntOp::create(builder, 0, 32)};
  end->setOperands({loaded.registers, loaded.bytes});
}

/// The branch that does nothing with `value` but give it as its result.
static IfOp findYieldingBranch(Value value) {
  Operation *user = value.hasOneUse() ? *value.user_begin() : nullptr;
  if (!isa_and_present<YieldOp>(user) || user->getNumOperands() != 1 ||
      user->getBlock() != value.getParentBlock())
    return {};
  return cast<IfOp>(user->getParentOp());
}

/// Builds a copy of `branch` that yields `loaded` from `side`, in place of the
/// shifted lanes, so that the shift can sink below it. Gives the old branch's
/// result, which the caller must replace.
static Value yieldUnshifted(ImplicitLocOpBuilder &builder, IfOp branch,
                            Block *side, Unshifted &loaded) {
  builder.setInsertionPoint(branch);
  auto wider = IfOp::create(
      builder, branch.getConditions(), /*withElse=*/true,
      TypeRange{loaded.registers.getType(), loaded.bytes.getType()});
  for (auto [from, to] : llvm::zip(branch->getRegions(), wider->getRegions())) {
    Block *block = &from.front();
    Value lanes = block->getTerminator()->getOperand(0);
    yield(builder, block, loaded, block == side ? Value() : lanes);
    to.takeBody(from);
  }
  loaded = {wider.getResult(0), wider.getResult(1)};
  return branch.getResult(0);
}

void loop::loadRealigned(ImplicitLocOpBuilder &builder, const Access &access,
                         const Facts &facts, function_ref<Value()> loadNarrow) {
  int64_t vectorLanes = getLanesPerVector(access.type);
  int64_t scalarBytes = getScalarBytes(access.type);
  auto [address, vectors, first, misalignment, inside] = Cover(access, facts);
  int64_t count = vectors * kMaxAccessBytes / kRegisterBytes;
  Value result = access.op->getResult(0);

  if (std::optional<int64_t> skipped = misalignment.asConstant()) {
    auto test = IfOp::create(builder, inside, /*withElse=*/true, access.type);
    builder.setInsertionPointToStart(test.getThenBlock());
    test.getThenBlock()->getTerminator()->setOperands(
        sliceLanes(builder, loadVectors(builder, access, first, vectors),
                   *skipped, access.type));
    builder.setInsertionPointToStart(test.getElseBlock());
    test.getElseBlock()->getTerminator()->setOperands(loadNarrow());
    return result.replaceAllUsesWith(test.getResult(0));
  }

  auto test =
      IfOp::create(builder, inside, /*withElse=*/true,
                   TypeRange{VectorType::get(count, builder.getI32Type()),
                             builder.getI32Type()});
  builder.setInsertionPointToStart(test.getThenBlock());
  Unshifted loaded{
      toRegisters(builder, loadVectors(builder, access, first, vectors), count),
      arith::IndexCastOp::create(
          builder, builder.getI32Type(),
          IndexOp::create(builder, misalignment * scalarBytes))};
  yield(builder, test.getThenBlock(), loaded, {});
  builder.setInsertionPointToStart(test.getElseBlock());
  yield(builder, test.getElseBlock(), loaded, loadNarrow());
  loaded = {test.getResult(0), test.getResult(1)};

  // The shift waits for the load, so later loads should be issued before it.
  SmallVector<IfOp> replaced;
  while (IfOp branch = findYieldingBranch(result)) {
    result = yieldUnshifted(builder, branch, result.getParentBlock(), loaded);
    replaced.push_back(branch);
  }
  builder.setInsertionPoint(findFirstUser(result.getDefiningOp()));
  Value shifted = builder.createOrFold<vector::BitCastOp>(
      cast<VectorType>(getLanesType(access.type, vectors * vectorLanes)),
      shiftDown(builder, loaded.registers, loaded.bytes,
                address.getAlignment(vectorLanes) * scalarBytes));
  result.replaceAllUsesWith(sliceLanes(builder, shifted, 0, access.type));
  for (IfOp branch : replaced)
    branch.erase();
}
