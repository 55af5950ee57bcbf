//===- Parts.cpp - Divides a group's kernels into parts -------------------===//
//
//   if (short) {                 if (short) {                if (short) {
//     if (aligned) A else B        if (aligned) A else B     } else {
//   } else {                     }                             C; D
//     C; D                                                   }
//   }                            part 0                      part 1
//
//===----------------------------------------------------------------------===//

#include "Parts.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Each part costs a run of ptxas and an object file. Their number does not
/// depend on the machine, and so neither does the code.
constexpr size_t kMaxParts = 8;
/// A group with fewer ops compiles in about the time that a part costs.
constexpr int64_t kLeastOps = 64;

/// The blocks that exclude each other, and hold all the work. Null for one
/// without any.
static void findBranches(Block &block, SmallVectorImpl<Block *> &branches) {
  auto work = llvm::make_filter_range(block, holdsWork);
  auto choice =
      llvm::hasSingleElement(work) ? dyn_cast<IfOp>(*work.begin()) : IfOp();
  if (!choice || !isDecidedAtLaunch(choice) || choice->getNumResults() > 0) {
    branches.push_back(work.empty() ? nullptr : &block);
    return;
  }
  for (Region &side : choice->getRegions())
    if (side.empty())
      branches.push_back(nullptr);
    else
      findBranches(side.front(), branches);
}

static func::FuncOp getFunction(ModuleOp group) {
  return *group.getOps<func::FuncOp>().begin();
}

static SmallVector<Block *> findBranches(ModuleOp group) {
  SmallVector<Block *> branches;
  findBranches(getFunction(group).front(), branches);
  return branches;
}

/// Each will be a kernel.
static int64_t countNests(Block &block) {
  int64_t count = 0;
  for (Operation &op : llvm::make_filter_range(block, holdsWork)) {
    auto choice = dyn_cast<IfOp>(op);
    if (!choice || !isDecidedAtLaunch(choice))
      ++count;
    else
      for (Region &side : choice->getRegions())
        for (Block &inner : side)
          count += countNests(inner);
  }
  return count;
}

std::vector<OwningOpRef<ModuleOp>> selvage::divideIntoParts(ModuleOp group) {
  SmallVector<Block *> all = findBranches(group);
  size_t count = all.size();
  std::vector<OwningOpRef<ModuleOp>> parts;
  // The proof of a part takes a branch without work for another part's.
  if (count < 2 || llvm::is_contained(all, nullptr) ||
      countOps(getFunction(group)) < kLeastOps)
    return parts;
  size_t each = llvm::divideCeil(count, kMaxParts);
  for (size_t first = 0; first < count; first += each) {
    ModuleOp part = *parts.emplace_back(group.clone());
    int64_t earlier = 0;
    for (auto [number, branch] : llvm::enumerate(findBranches(part))) {
      if (number < first)
        earlier += countNests(*branch);
      while (number / each != first / each && !llvm::hasSingleElement(*branch))
        branch->back().getPrevNode()->erase();
    }
    loop::kFirstKernel.set(getFunction(part),
                           Builder(part).getI64IntegerAttr(earlier));
    getFunction(part).walk([](AllocOp temporary) {
      if (temporary.use_empty())
        temporary.erase();
    });
  }
  return parts;
}
