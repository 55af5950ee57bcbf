//===- SampleWarp.cpp - One warp's addresses at an access -----------------===//
//
// A depth-first search runs down the ops around the access. At each it tries a
// few values for what the op brings in, round ones first, and backs up where no
// lane is left. So a kernel's body is drawn at its first block with round
// sizes, and a tail at the last block with odd ones.
//
// For `if (i < n) y[i] = x[i]`, with `i = 128 * block + thread`, it picks block
// 0 and warp 0. The lanes touch elements 0 to 31: for `f32`, 4 sectors.
//
//===----------------------------------------------------------------------===//

#include "SampleWarp.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/SetVector.h"

#include <bit>

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;
using namespace selvage::loop;

/// For all run-time sizes at once. The last needs 64-bit indices.
static constexpr int64_t kSizes[] = {4096, 4099, 37, 1, (int64_t{1} << 31) + 8};
/// For a value that is read from memory, or passed as a scalar.
static constexpr int64_t kValues[] = {1000, 33, 0};
static constexpr unsigned kMaxTriesPerSize = 256;

namespace {
/// A value for each lane.
using PerLane = std::array<int64_t, kWarpSize>;

class Search {
public:
  Search(const Access &access, int64_t size, int64_t misalignment);
  std::optional<Sample> run();

private:
  int64_t evaluate(const Expr &expr, unsigned lane) const;
  uint32_t filter(uint32_t lanes, ArrayRef<Condition> conditions) const;
  /// Calls `next` with `index` set to each of `candidates`, until it succeeds.
  bool tryEach(Value index, ArrayRef<PerLane> candidates,
               function_ref<bool()> next);
  SmallVector<PerLane> spanRange(const Expr &lower, const Expr &upper) const;

  bool enter(size_t level, uint32_t lanes);
  bool enterBlocks(size_t level, unsigned axis);
  bool enterWarp(size_t level);
  bool enterLoop(size_t level, uint32_t lanes);
  void record(uint32_t lanes);
  std::string describeAssumptions(unsigned lane) const;

  const Access &access;
  int64_t size, misalignment;
  /// The regions around the access, outermost first.
  SmallVector<Region *> regions;
  llvm::MapVector<Value, PerLane> values;
  int64_t warp = 0;
  unsigned tries = 0;
  Sample sample;
};
} // namespace

static PerLane splat(int64_t value) {
  PerLane lanes;
  lanes.fill(value);
  return lanes;
}

Search::Search(const Access &access, int64_t size, int64_t misalignment)
    : access(access), size(size), misalignment(misalignment) {
  for (Region *region = access.op->getParentRegion();
       !isa<func::FuncOp>(region->getParentOp());
       region = region->getParentRegion())
    regions.insert(regions.begin(), region);
}

int64_t Search::evaluate(const Expr &expr, unsigned lane) const {
  Expr folded = expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    switch (atom.getKind()) {
    case Atom::Kind::Value:
      return values.lookup(atom.getValue())[lane];
    case Atom::Kind::Dim:
      return size;
    case Atom::Kind::Stride:
      return evaluate(product(ArrayRef<Expr>(getSizes(atom.getValue()))
                                  .drop_front(atom.getPosition() + 1)),
                      lane);
    case Atom::Kind::Address:
      return isa<BlockArgument>(atom.getValue()) || isReturned(atom.getValue())
                 ? misalignment
                 : 0;
    default:
      return std::nullopt;
    }
  });
  return folded.getConstantTerm();
}

uint32_t Search::filter(uint32_t lanes, ArrayRef<Condition> conditions) const {
  for (unsigned lane = 0; lane < kWarpSize; ++lane)
    for (const Condition &condition : conditions)
      if (((lanes >> lane) & 1) != 0 &&
          condition.with(evaluate(condition.expr, lane)).asConstant() != true)
        lanes &= ~(1U << lane);
  return lanes;
}

bool Search::tryEach(Value index, ArrayRef<PerLane> candidates,
                     function_ref<bool()> next) {
  for (const PerLane &candidate : candidates) {
    values[index] = candidate;
    if (next())
      return true;
  }
  values.erase(index);
  return false;
}

/// The first index, the last, and those beside them.
SmallVector<PerLane> Search::spanRange(const Expr &lower,
                                       const Expr &upper) const {
  SmallVector<PerLane> candidates;
  for (const Expr &index :
       {lower, upper - 1, min(lower + 1, upper - 1), max(lower, upper - 2)}) {
    PerLane candidate;
    for (auto [lane, value] : llvm::enumerate(candidate))
      value = evaluate(index, lane);
    if (!llvm::is_contained(candidates, candidate))
      candidates.push_back(candidate);
  }
  return candidates;
}

/// The indices that `op` mentions.
static llvm::SetVector<Value> findIndices(Operation *op) {
  llvm::SetVector<Value> indices;
  auto collect = [&](const Atom &atom) {
    if (atom.getKind() == Atom::Kind::Value)
      indices.insert(atom.getValue());
  };
  if (auto indexed = dyn_cast<IndexedOp>(op)) {
    Contents contents = indexed.getContents();
    for (const Expr &expr : contents.exprs)
      expr.walk(collect);
    for (const Condition &condition : contents.conditions)
      condition.expr.walk(collect);
  }
  return indices;
}

bool Search::enterBlocks(size_t level, unsigned axis) {
  if (axis == std::size(kBlockAxes))
    return enterWarp(level);
  auto kernel = cast<KernelOp>(regions[level]->getParentOp());
  auto next = [&] { return enterBlocks(level, axis + 1); };
  Value id = kernel.getId(kBlockAxes[axis]);
  Expr extent = kernel.getExtent(kBlockAxes[axis]);
  if (!id)
    return next();
  return evaluate(extent, 0) > 0 && tryEach(id, spanRange(0, extent), next);
}

bool Search::enterWarp(size_t level) {
  auto kernel = cast<KernelOp>(regions[level]->getParentOp());
  int64_t threads = kernel.getThreadCount();
  for (int64_t candidate : llvm::SetVector<int64_t>(
           llvm::from_range,
           std::array{int64_t{0}, (threads - 1) / kWarpSize})) {
    warp = candidate;
    int64_t stride = 1;
    for (LoopKind axis : kThreadAxes) {
      int64_t extent = evaluate(kernel.getExtent(axis), 0);
      if (Value id = kernel.getId(axis))
        for (auto [lane, value] : llvm::enumerate(values[id]))
          value = ((warp * kWarpSize) + static_cast<int64_t>(lane)) / stride %
                  extent;
      stride *= extent;
    }
    int64_t lanes = std::min(kWarpSize, threads - (warp * kWarpSize));
    if (enter(level + 1, llvm::maskTrailingOnes<uint32_t>(lanes)))
      return true;
  }
  return false;
}

bool Search::enterLoop(size_t level, uint32_t lanes) {
  auto loop = cast<ForOp>(regions[level]->getParentOp());
  Expr index = Expr::of(Value(loop.getIndex()));
  return tryEach(
      loop.getIndex(), spanRange(loop.getLower(), loop.getUpper()), [&] {
        return enter(level + 1,
                     filter(lanes, {Condition::ge(index, loop.getLower()),
                                    Condition::lt(index, loop.getUpper())}));
      });
}

bool Search::enter(size_t level, uint32_t lanes) {
  if (lanes == 0 || ++tries > kMaxTriesPerSize)
    return false;
  Operation *op =
      level < regions.size() ? regions[level]->getParentOp() : access.op;
  for (Value index : findIndices(op))
    if (!values.contains(index))
      return tryEach(index, llvm::map_to_vector(kValues, splat),
                     [&] { return enter(level, lanes); });

  if (op == access.op) {
    record(lanes);
    return true;
  }
  if (isa<KernelOp>(op))
    return enterBlocks(level, 0);
  if (isa<ForOp>(op))
    return enterLoop(level, lanes);
  if (auto branch = dyn_cast<IfOp>(op)) {
    uint32_t taken = filter(lanes, branch.getConditions());
    lanes = regions[level] == &branch.getThenRegion() ? taken : lanes & ~taken;
  }
  return enter(level + 1, lanes);
}

std::string Search::describeAssumptions(unsigned lane) const {
  SmallVector<std::string> parts;
  auto function = access.op->getParentOfType<func::FuncOp>();
  if (llvm::any_of(function.getArgumentTypes(), [](Type type) {
        return isa<MemRefType>(type) &&
               !cast<MemRefType>(type).hasStaticShape();
      }))
    parts.push_back("run-time sizes " + std::to_string(size));
  if (misalignment != 0)
    parts.emplace_back("buffers one scalar off alignment");
  parts.push_back("warp " + std::to_string(warp));
  SmallVector<Value> threadIds =
      access.op->getParentOfType<KernelOp>().getThreadIds();
  for (const auto &[index, perLane] : values) {
    if (llvm::is_contained(threadIds, index))
      continue;
    parts.push_back(getDisplayName(index) + " = " +
                    std::to_string(perLane[lane]));
    if (!isa<BlockArgument>(index))
      parts.back() += " in every thread";
  }
  return llvm::join(parts, ", ");
}

void Search::record(uint32_t lanes) {
  Expr address = access.getAddress() * getScalarBytes(access.type);
  for (unsigned lane = 0; lane < kWarpSize; ++lane)
    if (((lanes >> lane) & 1) != 0)
      sample.access.add(lane, std::max<int64_t>(evaluate(address, lane), 0));
  sample.assumptions = describeAssumptions(std::countr_zero(lanes));
}

std::optional<Sample> Search::run() {
  if (!enter(0, UINT32_MAX))
    return std::nullopt;
  return sample;
}

static void countCost(Sample &sample, const Access &access) {
  auto bytes = static_cast<unsigned>(getPackedBytes(access.type));
  emulator::Piece piece{
      0, std::min<unsigned>(std::bit_floor(bytes), kMaxAccessBytes)};
  if (getScope(access.buffer) == Scope::Shared) {
    sample.bankConflicts = sample.access.countBankConflicts(piece);
    return;
  }
  llvm::SmallDenseSet<uint64_t, 64> distinct;
  for (auto [lane, address] : llvm::enumerate(sample.access.addresses))
    if (((sample.access.lanes >> lane) & 1) != 0)
      distinct.insert(address);
  sample.sectors = sample.access.findSectors(piece).size();
  sample.leastSectors =
      llvm::divideCeil(distinct.size() * piece.bytes, kSectorBytes);
}

std::optional<Sample> explain::sampleWarp(const Access &access) {
  for (int64_t size : kSizes)
    for (int64_t misalignment : {0, 1})
      if (std::optional<Sample> sample =
              Search(access, size, misalignment).run()) {
        countCost(*sample, access);
        return sample;
      }
  return std::nullopt;
}
