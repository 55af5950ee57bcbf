//===- ContiguousRuns.cpp - The adjacent elements that lanes touch --------===//

#include "ContiguousRuns.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool loop::mayOverread(Value buffer) {
  auto argument = dyn_cast<BlockArgument>(buffer);
  if (!argument || !cast<MemRefType>(buffer.getType()).getLayout().isIdentity())
    return false;
  auto function =
      dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  return function &&
         function.getArgAttr(argument.getArgNumber(), loop::kReadOnly.name);
}

Expr loop::getRunOffset(const Access &access) {
  auto type = cast<MemRefType>(access.buffer.getType());
  if (type.getLayout().isIdentity())
    return access.getOffset();
  // The lanes of a vector element will be a dimension of their own.
  int64_t last = type.getRank() - !isa<VectorType>(type.getElementType());
  Expr offset;
  for (int64_t dim : llvm::seq(type.getRank()))
    offset = offset + access.indices[dim] *
                          (dim == last ? Expr::stride(access.buffer, dim)
                                       : Expr::variable(dim));
  return offset;
}

/// The most unused elements between two lanes of one run. Up to here, a 16-byte
/// load still serves two lanes.
static int64_t getLongestGap(const Access &access) {
  if (access.isWrite || !mayOverread(access.buffer))
    return 0;
  Type element = cast<MemRefType>(access.buffer.getType()).getElementType();
  return std::max<int64_t>(0, kMaxAccessBytes / 2 / getPackedBytes(element) -
                                  access.getElementCount());
}

/// Sets of lanes whose offsets differ by constants, each in rising order.
static SmallVector<SmallVector<size_t>> findFamilies(ArrayRef<Expr> offsets) {
  SmallVector<SmallVector<size_t>> families;
  for (size_t lane : llvm::seq(offsets.size())) {
    auto *family = llvm::find_if(families, [&](ArrayRef<size_t> lanes) {
      return (offsets[lane] - offsets[lanes.front()]).asConstant().has_value();
    });
    if (family == families.end())
      family = &families.emplace_back();
    family->push_back(lane);
  }
  for (SmallVector<size_t> &lanes : families)
    llvm::sort(lanes, [&](size_t left, size_t right) {
      return std::pair(offsets[left].getConstantTerm(), left) <
             std::pair(offsets[right].getConstantTerm(), right);
    });
  return families;
}

Runs loop::groupIntoRuns(const Access &access, ArrayRef<Expr> offsets) {
  int64_t count = access.getElementCount();
  int64_t longestGap = getLongestGap(access);
  Runs grouped{{}, SmallVector<int64_t>(offsets.size())};
  int64_t laidOut = 0;
  for (ArrayRef<size_t> lanes : findFamilies(offsets)) {
    while (!lanes.empty()) {
      Run run{lanes.front(), 0};
      for (; !lanes.empty(); lanes.consume_front()) {
        std::optional<int64_t> distance =
            (offsets[lanes.front()] - offsets[run.lane]).asConstant();
        if (run.length != 0 &&
            (!distance || *distance > run.length + longestGap))
          break;
        grouped.positions[lanes.front()] = laidOut + distance.value_or(0);
        run.length = distance.value_or(0) + count;
      }
      grouped.runs.push_back(run);
      laidOut += run.length;
    }
  }
  return grouped;
}

Expr loop::unwrap(const Expr &expr, Value index, int64_t iterations,
                  SmallVectorImpl<Condition> &sameRow) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    bool isQuotient = atom.getKind() == Atom::Kind::FloorDiv;
    if ((!isQuotient && atom.getKind() != Atom::Kind::Mod) ||
        atom.getRhs().uses(index))
      return std::nullopt;
    auto line = atom.getLhs().asLinearIn(index);
    int64_t slope = line ? line->first.asConstant().value_or(0) : 0;
    if (slope != 1 && slope != -1)
      return std::nullopt;
    // In rows this short, most vectors would fail the test.
    const Expr &row = atom.getRhs();
    if (row.asConstant() && row.getConstantTerm() < 2 * iterations)
      return std::nullopt;

    Expr column = mod(line->second, row);
    Expr last = column + slope * (iterations - 1);
    Condition stays =
        slope > 0 ? Condition::lt(last, row) : Condition::ge(last, 0);
    if (!llvm::is_contained(sameRow, stays))
      sameRow.push_back(stays);
    if (isQuotient)
      return floorDiv(line->second, row);
    return column + Expr(Atom(Atom::Kind::Value, index)) * slope;
  });
}
