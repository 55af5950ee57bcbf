//===- SplitAccess.cpp - Cutting accesses to their alignment --------------===//
//
// Each access is judged alone, so a misaligned load never narrows the store
// next to it. Where 16-byte alignment is not proved, a load of an input is
// realigned in registers, and any other global access tests its address. A
// store of 8 floats becomes:
//
//   address mod 4 == 0      16 + 16 bytes
//   address mod 4 == 2      8 + 16 + 8 bytes
//   unknown                 16 + 16 if a run-time test passes, else 8 scalars
//
//===----------------------------------------------------------------------===//

#include "SplitAccess.h"

#include "ContiguousRuns.h"
#include "LaneShuffles.h"
#include "Realign.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool loop::runsOnGpu(Operation *op) {
  return op->getParentOfType<KernelOp>() ||
         llvm::any_of(getLoopsAround(op),
                      [](ForOp loop) { return isLaunchAxis(loop.getKind()); });
}

bool loop::hasCostlyEdges(Operation *op) {
  Operation *kernel = isa<KernelOp>(op) ? op : op->getParentOfType<KernelOp>();
  auto visit = [](ForOp loop) -> WalkResult {
    return failure(holdsCollective(loop));
  };
  return kernel && getVersion(*kernel->getParentRegion()) != "64-bit" &&
         !kernel->walk(visit).wasInterrupted();
}

int64_t loop::getLanesPerVector(Type type) {
  return kMaxAccessBytes / getScalarBytes(type);
}

SmallVector<int64_t> loop::planPieces(int64_t lanes, Congruence address,
                                      int64_t widest) {
  SmallVector<int64_t> pieces;
  while (lanes > 0) {
    auto fits = static_cast<int64_t>(llvm::bit_floor<uint64_t>(lanes));
    pieces.push_back(address.getAlignment(std::min(fits, widest)));
    address.remainder += pieces.back();
    lanes -= pieces.back();
  }
  return pieces;
}

static int64_t countDistinctDivisions(ArrayRef<Expr> exprs) {
  SmallVector<Atom> divisions;
  for (const Expr &expr : exprs)
    expr.walk([&](const Atom &atom) {
      if (!atom.isLeaf() && !llvm::is_contained(divisions, atom))
        divisions.push_back(atom);
    });
  return std::ssize(divisions);
}

void loop::flattenIndices(Operation *op) {
  Access access = *Access::of(op);
  int64_t divisions = countDistinctDivisions(access.indices);
  if (access.indices.size() < 2 || divisions == 0 ||
      !llvm::is_contained(op->getOperands(), access.buffer) ||
      !cast<MemRefType>(access.buffer.getType()).getLayout().isIdentity())
    return;
  SmallVector<Expr> indices(access.indices.size());
  indices.back() = Facts::at(op).simplify(access.getOffset());
  if (countDistinctDivisions(indices) < divisions)
    cast<IndexedOp>(op).setContents({indices, {}});
}

namespace {
/// Writes the accesses that take the place of one.
class Splitter {
public:
  explicit Splitter(Operation *op)
      : access(*Access::of(op)), facts(Facts::at(op)),
        builder(op->getLoc(), op), lanes(getLaneCount(access.type)),
        vectorLanes(getLanesPerVector(access.type)), onGpu(runsOnGpu(op)) {}

  /// Gives what is still to replace the value of a load, or null.
  Value split();

private:
  Value emitPiece(int64_t first, int64_t count);
  Value emitPieces(ArrayRef<int64_t> pieces);
  Value emitOverlapping(int64_t front, int64_t back);
  Value emitAddressTest(ArrayRef<int64_t> pieces);
  void report(ArrayRef<int64_t> pieces, const Twine &reason);

  Access access;
  Facts facts;
  ImplicitLocOpBuilder builder;
  int64_t lanes;
  int64_t vectorLanes;
  bool onGpu;
};
} // namespace

Value Splitter::emitPiece(int64_t first, int64_t count) {
  SmallVector<Expr> indices = access.indices;
  if (first != 0)
    indices.back() = indices.back() + first;
  Type type = getLanesType(access.type, count);
  std::optional<int64_t> align;
  if (onGpu && count > 1)
    align = getPackedBytes(type);
  if (auto store = dyn_cast<StoreOp>(access.op)) {
    Value piece = sliceLanes(builder, store.getValue(), first, type);
    StoreOp::create(builder, piece, access.buffer, indices).setAlign(align);
    return {};
  }
  auto load = LoadOp::create(builder, access.buffer, indices, type);
  load.setAlign(align);
  return load;
}

Value Splitter::emitPieces(ArrayRef<int64_t> pieces) {
  SmallVector<Value> parts;
  int64_t first = 0;
  for (int64_t count : pieces) {
    parts.push_back(emitPiece(first, count));
    first += count;
  }
  if (access.isWrite)
    return {};
  return sliceLanes(builder, joinLanes(builder, parts), 0, access.type);
}

/// Loads `front` lanes from the start, and `back` lanes up to the end.
Value Splitter::emitOverlapping(int64_t front, int64_t back) {
  SmallVector<Value> parts{emitPiece(0, front), emitPiece(lanes - back, back)};
  int64_t twice = front + back - lanes;
  return pickLanes(builder, joinLanes(builder, parts),
                   llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
                     return lane < lanes - back ? lane : lane + twice;
                   }));
}

Value Splitter::emitAddressTest(ArrayRef<int64_t> pieces) {
  auto test = IfOp::create(
      builder, Condition::eq(mod(access.getAddress(), vectorLanes), 0),
      /*withElse=*/true, access.op->getResultTypes());
  auto fill = [&](Block *block, ArrayRef<int64_t> plan) {
    builder.setInsertionPointToStart(block);
    if (Value value = emitPieces(plan))
      block->getTerminator()->setOperands(value);
  };
  fill(test.getThenBlock(), planPieces(lanes, {vectorLanes, 0}, vectorLanes));
  fill(test.getElseBlock(), pieces);
  return access.isWrite ? Value() : test.getResult(0);
}

void Splitter::report(ArrayRef<int64_t> pieces, const Twine &reason) {
  auto note = loop::remark(access.op, "access");
  if (!note)
    return;
  int64_t bytes = getScalarBytes(access.type);
  auto widths = llvm::map_to_vector(
      pieces, [&](int64_t count) { return std::to_string(count * bytes); });
  note << (Twine(access.isWrite ? "the store to '" : "the load from '") +
           getDisplayName(access.buffer) + "' moves " +
           llvm::join(widths, " + ") + " bytes" + reason)
              .str()
       << mlir::remark::metric("buffer", getDisplayName(access.buffer))
       << mlir::remark::metric("bytes", lanes * bytes)
       << mlir::remark::metric("width", *llvm::max_element(pieces) * bytes);
}

Value Splitter::split() {
  SmallVector<int64_t> widest =
      planPieces(lanes, {0, 0}, onGpu ? vectorLanes : kMaxVectorLanes);
  Congruence address = facts.getCongruence(access.getAddress());
  SmallVector<int64_t> pieces =
      onGpu ? planPieces(lanes, address, vectorLanes) : widest;
  if (!onGpu && pieces.size() > 2 && pieces[1] < pieces[0] &&
      mayOverread(access.buffer)) {
    report({pieces[0], 2 * pieces[1]}, ", which overlap");
    return emitOverlapping(pieces[0], 2 * pieces[1]);
  }
  if (pieces == widest) {
    report(pieces, "");
    return emitPieces(pieces);
  }

  if (isWorthRealigning(access, address, pieces.size())) {
    report(SmallVector<int64_t>(countCoveringVectors(access, address),
                                vectorLanes),
           ": it is not aligned, so the vectors around it are loaded and "
           "shifted, but at the ends of the buffer");
    loadRealigned(builder, access, facts, [&] { return emitPieces(pieces); });
    return {};
  }

  int64_t proved =
      address.getAlignment(vectorLanes) * getScalarBytes(access.type);
  std::string limit =
      ": its address is proved a multiple of only " + std::to_string(proved);
  bool mayBeAligned =
      address.remainder % std::gcd(address.modulus, vectorLanes) == 0;
  if (mayBeAligned && lanes >= vectorLanes &&
      getScope(access.buffer) == Scope::Global) {
    report(pieces, limit + "; it moves whole vectors where a test allows");
    return emitAddressTest(pieces);
  }
  report(pieces, limit);
  return emitPieces(pieces);
}

void loop::splitAccess(Operation *op) {
  // Several elements of a buffer of rank 0: there is no index to advance, and
  // the proof reports the overrun.
  if (Access access = *Access::of(op);
      access.indices.empty() && access.getElementCount() > 1)
    return;
  if (Value value = Splitter(op).split())
    op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

bool loop::isUnsplitAccess(Operation *op) {
  std::optional<Access> access = Access::of(op);
  return access && isa<VectorType>(access->type) && !op->hasAttr("align") &&
         !isa<VectorType>(getElementTypeOrSelf(access->buffer));
}
