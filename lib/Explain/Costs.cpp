//===- Costs.cpp - What is most likely to cost time -----------------------===//
//
// Groups are ranked by a roofline: the bytes of their buffers, or their
// iterations if those take longer. A matmul of 1024^3 floats moves 12.6 MB, and
// its 2^30 iterations count as 67 MB. An add of 1024^2 floats moves 12.6 MB
// too, and so takes about a fifth of that time. No kernel is run.
//
//===----------------------------------------------------------------------===//

#include "Costs.h"

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/TargetInfo/Gpu.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;
using llvm::formatv;

constexpr double kIterationsPerByte = 16;
/// What a run-time size is taken for.
constexpr int64_t kGuessedSize = 256;

static double guessProduct(ArrayRef<Expr> sizes) {
  double all = 1;
  for (const Expr &size : sizes)
    all *= static_cast<double>(size.asConstant().value_or(kGuessedSize));
  return all;
}

double explain::estimateCost(func::FuncOp group) {
  llvm::SetVector<Value> buffers;
  for (const Access &access : collectAccesses(group))
    buffers.insert(access.buffer);
  double bytes = 0, iterations = 0;
  for (Value buffer : buffers)
    if (!buffer.getDefiningOp<loop::AllocOp>() || loop::isReturned(buffer))
      bytes += guessProduct(loop::getSizes(buffer)) *
               static_cast<double>(
                   loop::getPackedBytes(getElementTypeOrSelf(buffer)));
  group.walk([&](loop::StageOp stage) {
    iterations += guessProduct(
        llvm::map_to_vector(stage.getAxes(), std::mem_fn(&loop::Axis::extent)));
  });
  return std::max(bytes, iterations / kIterationsPerByte);
}

static void findLaunchCosts(const KernelReport &kernel, const DeviceArch &gpu,
                            std::vector<std::string> &found) {
  int64_t threads = llvm::product_of(kernel.block);
  std::optional<int64_t> blocks = 1;
  for (StringRef extent : kernel.grid) {
    int64_t count = 0;
    blocks = blocks && llvm::to_integer(extent, count)
                 ? std::optional(*blocks * count)
                 : std::nullopt;
  }
  if (blocks == 1 && threads == 1)
    found.emplace_back("it runs in one thread");
  else if (blocks && *blocks < gpu.smCount)
    found.push_back(
        formatv("its grid fills {0} of {1} SMs", *blocks, gpu.smCount));
  if (threads > 1 && threads % kWarpSize != 0)
    found.push_back(
        formatv("a block of {0} threads leaves lanes of a warp idle", threads));
}

/// A buffer's narrower accesses are at its edges, so only the widest counts.
static void findAccessCosts(const KernelReport &kernel, bool isOnGpu,
                            std::vector<std::string> &found) {
  std::map<std::pair<StringRef, bool>, const AccessReport *> widest;
  for (const AccessReport &access : kernel.accesses)
    if (const AccessReport *&known = widest[{access.buffer, access.isWrite}];
        !known || known->bytes < access.bytes)
      known = &access;
  std::vector<std::string> narrow;
  for (const AccessReport *access : llvm::make_second_range(widest)) {
    std::string name =
        formatv("the {0} '{1}'", access->isWrite ? "store to" : "load from",
                access->buffer);
    const std::optional<Sample> &warp = access->sample;
    if (warp && warp->sectors > 2 * warp->leastSectors)
      found.push_back(
          formatv("{0} is uncoalesced: {1} sectors where {2} would do", name,
                  warp->sectors, warp->leastSectors));
    else if (warp && warp->bankConflicts > 0)
      found.push_back(formatv("{0} has {1} bank conflicts in each warp", name,
                              warp->bankConflicts));
    else if (isOnGpu && access->scope == loop::Scope::Global &&
             !access->isWrite && access->bytes < kMaxAccessBytes)
      narrow.push_back(
          formatv("{0} moves {1} bytes at a time, where {2} are possible", name,
                  access->bytes, kMaxAccessBytes));
  }
  llvm::append_range(found, narrow);
}

std::vector<std::string> explain::findCosts(const KernelReport &kernel,
                                            const GroupReport &group,
                                            StringRef target) {
  std::vector<std::string> found;
  bool isOnGpu = target != "cpu";
  if (kernel.rule == "generic" || kernel.rule == "serial")
    found.emplace_back("no tuned rule took it");
  if (kernel.resources && kernel.resources->spillStoreBytes > 0)
    found.push_back(formatv("each thread spills {0} bytes",
                            kernel.resources->spillStoreBytes));
  findAccessCosts(kernel, isOnGpu, found);
  if (isOnGpu)
    findLaunchCosts(kernel, getDeviceArch(target), found);
  if (group.verdict == "checked at run time")
    found.emplace_back("an index is checked at run time");
  return found;
}
