//===- TensorCopy.cpp - What TMA needs of its source ----------------------===//
//
// The launcher encodes a tensor map whether or not a copy runs, so what the map
// needs must hold at the launch. A matrix of 4096 x 4093 f16 has none: its rows
// are 8186 bytes apart.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Memory/TensorCopy.h"

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

std::optional<std::string> selvage::findUnmetNeed(TensorCopyOp copy) {
  auto kernel = copy->getParentOfType<KernelOp>();
  Value source = copy.getSource();
  Facts atLaunch = Facts::at(kernel), here = Facts::at(copy);
  SmallVector<Expr> corner = copy.getCorner(), sizes = copy.getSizes();
  int64_t last = std::ssize(corner) - 1;
  int64_t lanes = kMaxAccessBytes / getScalarBytes(source.getType());
  auto isAligned = [&](const Facts &facts, const Expr &scalars) {
    return facts.getCongruence(scalars).getAlignment(lanes) == lanes;
  };
  if (getWrittenBuffers(kernel).contains(source) ||
      isDefinedInside(source, kernel))
    return "its kernel leaves the source alone";
  if (!isAligned(atLaunch, Expr::address(source)) ||
      !isAligned(here, corner.back()) ||
      !atLaunch.proves(Condition::eq(Expr::stride(source, last), 1)) ||
      !llvm::all_of(llvm::seq(last), [&](int64_t dim) {
        Expr stride = Expr::stride(source, dim);
        return isAligned(atLaunch, stride) &&
               atLaunch.proves(Condition::ge(stride, 0));
      }))
    return "its rows are aligned to 16 bytes";
  // Room for the panels of the widest tile.
  constexpr int64_t kMaxCoordinate = INT32_MAX - (1 << 20);
  for (auto [dim, start, size] : llvm::enumerate(corner, sizes)) {
    if (dependsOnMemory(size) || !isUniform(start, kernel) ||
        llvm::any_of(size.getValues(), [&](Value value) {
          return isDefinedInside(value, kernel);
        }))
      return "the launcher knows its sizes, and all threads its corner";
    if (!here.proves({Condition::ge(size, 1),
                      Condition::le(
                          size, Expr::dim(source, static_cast<int64_t>(dim)))}))
      return "its sizes are from 1 to those of the source";
    if (!atLaunch.proves(Condition::le(size, INT32_MAX)) ||
        !here.proves({Condition::ge(start, -kMaxCoordinate),
                      Condition::le(start, kMaxCoordinate)}))
      return "its coordinates fit 32 bits";
  }
  return std::nullopt;
}
