//===- GenericRule.cpp - A schedule that suits any stage ------------------===//
//
// The independent axes go to threads, and the others stay serial inside each. A
// recurrence along 1000 rows of 300 elements is 4 blocks of 256 threads on the
// GPU, of which 1000 each walk one row.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "selvage/AutoSchedule/Knobs.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;

/// Below this many iterations, waking the CPU's threads costs more than it
/// saves.
constexpr int64_t kMinParallelIterations = 4096;

/// The lanes of the stage's widest element that fill a 16-byte vector.
static int64_t getLanes(loop::StageOp stage) {
  return std::max<int64_t>(
      llvm::bit_floor<uint64_t>(kMaxAccessBytes / getWidestElement(stage)), 1);
}

namespace {
struct GenericConfig {
  /// Of a block. 0 on the CPU.
  int64_t threads = 0;
  int64_t lanes = 1;

  std::string str() const {
    return threads
               ? llvm::formatv("{0} threads, {1} lanes", threads, lanes).str()
               : "parallel";
  }
};

class GenericMatch : public MatchWith<GenericConfig> {
public:
  GenericMatch(loop::StageOp stage, Positions independent, Positions serial,
               Processor processor)
      : MatchWith({}), stage(stage), independent(std::move(independent)),
        serial(std::move(serial)), processor(processor) {}

  Choice<GenericConfig> choose() const override {
    if (processor == Processor::Cpu)
      return GenericConfig{};
    return GenericConfig{kBlockThreads, serial.empty() ? getLanes(stage) : 1};
  }
  void vary(GenericConfig &config, Knobs &knobs) const override {
    if (processor == Processor::Gpu)
      knobs.offerPowers("threads", config.threads, kWarpSize, kMaxThreads);
  }
  Handles open(ScheduleWriter &writer) override {
    return writer.getLoops(stage);
  }
  void emit(const GenericConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  loop::StageOp stage;
  /// Its axes.
  Positions independent, serial;
  Processor processor;
};
} // namespace

static void spreadOverGpu(ArrayRef<Value> independent,
                          const GenericConfig &config, ScheduleWriter &writer) {
  SmallVector<int64_t> factors{config.threads};
  if (config.lanes > 1)
    factors.push_back(config.lanes);
  Handles parts = writer.split(writer.fuseInnerBlocks(independent), factors);
  writer.bind(parts[0], LoopKind::BlockX);
  writer.bind(parts[1], LoopKind::ThreadX);
  if (config.lanes > 1)
    writer.vectorize(parts[2]);
}

/// A fused loop costs a division in each iteration, so one plain loop stays
/// inside.
static void spreadOverCpu(ArrayRef<Value> independent, bool hasInnerLoop,
                          ScheduleWriter &writer) {
  ArrayRef<Value> outer = independent.drop_back(hasInnerLoop ? 0 : 1);
  if (!outer.empty())
    writer.parallel(writer.fuseSome(outer));
  else
    writer.parallel(
        writer.split(independent[0], kMinParallelIterations).front());
}

void GenericMatch::emit(const GenericConfig &config, ArrayRef<Value> loops,
                        ScheduleWriter &writer) {
  Handles spread = pick(loops, independent), order = spread;
  order.append(pick(loops, serial));
  if (loops != ArrayRef(order))
    writer.reorder(order);
  if (processor == Processor::Gpu)
    spreadOverGpu(spread, config, writer);
  else
    spreadOverCpu(spread, !serial.empty(), writer);
}

static bool isSmall(ArrayRef<loop::ForOp> loops) {
  Expr iterations = product(llvm::map_to_vector(
      loops, [](loop::ForOp loop) { return loop.getExtent(); }));
  return !iterations.hasOverflowed() &&
         iterations.asConstant().value_or(kMinParallelIterations) <
             kMinParallelIterations;
}

std::unique_ptr<Match>
autoschedule::matchGenericRule(loop::StageOp stage,
                               const RuleContext &context) {
  SmallVector<loop::ForOp> loops = loop::getLoopsAround(stage);
  Positions independent, serial;
  for (size_t axis : llvm::seq(loops.size()))
    (isIndependent(stage, axis) ? independent : serial).push_back(axis);
  if (independent.empty() ||
      (context.processor == Processor::Cpu && isSmall(loops)))
    return nullptr;
  return std::make_unique<GenericMatch>(stage, independent, serial,
                                        context.processor);
}
