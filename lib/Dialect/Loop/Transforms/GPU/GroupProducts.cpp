//===- GroupProducts.cpp - A warp group's scalar products become wgmma ----===//
//
// `wgmma` reads whole matrices through descriptors, so each operand's element
// must be a corner plus (line, k), or plus (k, line). Its sums are registers,
// so their offsets must be constants.
//
// A tile of 128 x 128 x 64 in f16 is two tiles of rows and four steps along K:
// eight instructions, of which each adds to 64 of a thread's 128 sums.
//
//===----------------------------------------------------------------------===//

#include "Specialize.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// What row tile `i` reads of `operand` from `k` on, if that is a matrix.
static std::optional<GroupMatrix> findMatrix(const TensorTile &tile,
                                             const TensorTile::Operand &operand,
                                             int64_t i, int64_t k) {
  bool isLhs = operand.side == TensorTile::Side::Lhs;
  int64_t lines = isLhs ? kGroupRows
                        : 8 * ForOp(tile.loops[1]).getUpper().getConstantTerm();
  Expr line = Expr::variable(0), step = Expr::variable(1);
  Facts facts = tile.facts;
  facts.assumeInRange(line, lines);
  facts.assumeInRange(step,
                      kGroupDepthBytes / getScalarBytes(operand.access.type));
  auto at = [&](const Expr &position, const Expr &depth) {
    return llvm::map_to_vector(
        tile.getElement(operand, isLhs ? i : 0, position, depth + k).indices,
        [&](const Expr &index) { return facts.simplify(index); });
  };
  SmallVector<Expr> corner = at(0, 0), any = at(line, step);
  for (bool isTransposed : {false, true})
    if (facts.proves(
            {Condition::eq(any[0], corner[0] + (isTransposed ? step : line)),
             Condition::eq(any[1], corner[1] + (isTransposed ? line : step))}))
      return GroupMatrix{
          operand.access.buffer, corner[0],         corner[1], lines,
          isTransposed,          operand.isUnsigned};
  return std::nullopt;
}

/// The offset of the first sum, and its strides along i, j, half and pair.
static std::optional<SmallVector<int64_t>>
findRegisters(const TensorTile &tile) {
  const TensorTile::Point &own = tile.own;
  auto at = [&](ArrayRef<Expr> point) {
    return tile
        .moved(tile.sum, {own.lane, point[0], point[1], point[2], point[3], 0})
        .getOffset();
  };
  SmallVector<Expr> indices{own.i, own.j, own.half, own.pair},
      zeros(indices.size());
  Expr first = tile.facts.simplify(at(zeros)), linear = first;
  SmallVector<std::optional<int64_t>> numbers{first.asConstant()};
  for (auto [unit, index, loop] : llvm::zip(zeros, indices, tile.loops)) {
    unit = ForOp(loop).getUpper() == 1 ? 0 : 1;
    Expr stride = tile.facts.simplify(at(zeros)) - first;
    unit = 0;
    numbers.push_back(stride.asConstant());
    linear = linear + stride * index;
  }
  if (llvm::is_contained(numbers, std::nullopt) ||
      !cast<MemRefType>(tile.sum.buffer.getType()).hasStaticShape() ||
      product(getSizes(tile.sum.buffer)).getConstantTerm() >
          kMaxThreadRegisters ||
      !tile.facts.proves(Condition::eq(at(indices), linear)))
    return std::nullopt;
  return llvm::map_to_vector(numbers,
                             [](auto number) { return number.value_or(0); });
}

/// The widest that serves every one of `matrices`, or 0.
static int64_t chooseSwizzle(ArrayRef<GroupMatrix> matrices,
                             const Facts &facts) {
  auto type = cast<MemRefType>(matrices.front().tile.getType());
  for (int64_t swizzle : kSwizzleBytes)
    if (type.getDimSize(0) % kSwizzleRows == 0 &&
        type.getDimSize(1) * getScalarBytes(type) % swizzle == 0 &&
        llvm::all_of(matrices, [&](const GroupMatrix &matrix) {
          return facts.proves(matrix.getRequirements(swizzle));
        }))
      return swizzle;
  return 0;
}

FailureOr<std::array<int64_t, 2>> loop::formGroupProducts(OpBuilder &builder,
                                                          TensorTile &tile) {
  auto count = [&](size_t level) {
    return tile.loops[level].getUpper().getConstantTerm();
  };
  int64_t bytes = getScalarBytes(tile.operands[0].access.type);
  int64_t depth = kGroupDepthBytes / bytes;
  if (count(0) < 1 || count(1) < 1 || 8 * count(1) > kMaxGroupColumns ||
      count(4) < 1 || count(4) % depth != 0)
    return tile.refuse() << "the loops of its tile were changed";
  std::optional<SmallVector<int64_t>> registers = findRegisters(tile);
  if (!registers)
    return tile.refuse()
           << "each thread must keep only its own sums, in a local buffer";

  std::array<SmallVector<GroupMatrix, 0>, 2> matrices;
  std::array<int64_t, 2> swizzles{};
  for (auto [operand, own, swizzle] :
       llvm::zip_equal(tile.operands, matrices, swizzles)) {
    std::string name = getDisplayName(operand.access.buffer);
    for (int64_t k = 0; k < count(4); k += depth)
      for (int64_t i = 0; i < count(0); ++i) {
        std::optional<GroupMatrix> matrix = findMatrix(tile, operand, i, k);
        if (!matrix || (matrix->isTransposed && bytes != 2))
          return tile.refuse() << "'" << name << "' must be a plain matrix"
                               << (bytes == 2 ? "" : " with K innermost");
        own.push_back(*matrix);
      }
    swizzle = chooseSwizzle(own, tile.facts);
    if (swizzle == 0)
      return tile.refuse() << "each warp group must read whole blocks of 8 "
                              "rows of 32 bytes from '"
                           << name << "', which takes no 'sched.storage_align'";
  }
  for (auto [number, lhs, rhs] : llvm::enumerate(matrices[0], matrices[1])) {
    ArrayRef<int64_t> map = *registers;
    int64_t i = static_cast<int64_t>(number) % count(0);
    WgmmaOp::create(builder, tile.loc, lhs, rhs, tile.sum.buffer,
                    ArrayRef{map[0] + (i * map[1]), map[2], map[3], map[4]});
  }
  return swizzles;
}
