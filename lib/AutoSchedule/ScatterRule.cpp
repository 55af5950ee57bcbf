//===- ScatterRule.cpp - Stores at indices that memory holds --------------===//
//
//   stage                             GPU                   CPU
//   a histogram of 256 integers       private atomics       private atomics
//   65,536 rows of 256 floats added   4,096 owners          8 owners
//   one token put into a cache        a thread per vector   one thread
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "selvage/Dialect/Sched/Primitives/ScatterNest.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using Role = Scatter::Role;
using sched::ScatterNest;

/// What a run-time size is taken for: of a row, and of anything else.
constexpr int64_t kGuessedColumns = 256, kGuessedCount = 1 << 16;
/// The threads that fill one SM.
constexpr int64_t kResidentThreads = 2048;
/// A thread applies so many updates in less time than a second launch takes.
constexpr int64_t kFewUpdates = 16;
/// A private table pays where each of its elements gets so many updates.
constexpr int64_t kPrivateUpdates = 4;
/// Below this many points, waking the CPU's threads costs more than it saves.
constexpr int64_t kMinParallelPoints = 1 << 15;
constexpr int64_t kCpuTasks = 8;
/// A shorter row costs less than finding its owner does.
constexpr int64_t kMinOwnedBytes = 128;

namespace {
/// As in `sched.scatter`. A number that is 0 is left out.
struct ScatterConfig {
  int64_t threads = 0, owners = 0, lanes = 0, chunk = 0;
  bool isParallel = false, isAtomic = false, isPrivate = false;

  std::string str() const {
    if (isAtomic)
      return llvm::formatv("atomics{0}, chunks of {1}",
                           isPrivate ? " on a private table" : "", chunk);
    return llvm::formatv("in order, {0} owner(s), {1} lane(s)", owners, lanes);
  }
};

/// The sizes that the choice depends on, with guesses for run-time ones.
struct ScatterShape {
  /// The columns are the last axis, unless that updates, and the rows are all
  /// other axes that do not.
  int64_t updates, keys, rows, columns, points;
  bool hasStaticUpdates, columnsShareKeys;
  int64_t elementBytes;
  /// Of the largest table. Nothing for a run-time size.
  std::optional<int64_t> tableElements;
  bool mayUseAtomics;
  /// The axes of the stage that are its run-time columns and updates, if any
  /// is.
  std::optional<size_t> columnAxis = std::nullopt, updateAxis = std::nullopt;
};

class ScatterMatch : public MatchWith<ScatterConfig> {
public:
  ScatterMatch(loop::StageOp stage, ScatterShape shape,
               const RuleContext &context)
      : MatchWith(getAxisExtents(stage)), stage(stage), shape(shape),
        context(context) {}

  Choice<ScatterConfig> choose() const override;
  Handles open(ScheduleWriter &writer) override {
    return writer.getLoops(stage);
  }
  void emit(const ScatterConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override;

private:
  loop::StageOp stage;
  ScatterShape shape;
  const RuleContext &context;
};
} // namespace

static int64_t roundUp(int64_t count) {
  return static_cast<int64_t>(
      llvm::PowerOf2Ceil(std::clamp<int64_t>(count, 1, INT32_MAX)));
}

static bool fitsPrivately(const ScatterShape &shape) {
  return shape.tableElements &&
         *shape.tableElements <=
             std::min(sched::kMaxPrivateBytes / shape.elementBytes,
                      shape.points / kPrivateUpdates);
}

static ScatterConfig chooseForGpu(const ScatterShape &shape,
                                  const RuleContext &context) {
  ScatterConfig config{.threads = kBlockThreads};
  if (shape.mayUseAtomics && shape.updates > 1) {
    config.isAtomic = true;
    config.isPrivate = fitsPrivately(shape);
    config.chunk = kBlockThreads;
    if (config.isPrivate)
      config.chunk =
          roundUp(std::max(kLoadsInFlight * kBlockThreads,
                           kPrivateUpdates * shape.tableElements.value_or(1)));
    return config;
  }
  config.lanes = 1;
  while (shape.columnsShareKeys &&
         2 * config.lanes * shape.elementBytes <= kMaxAccessBytes &&
         shape.columns % (2 * config.lanes) == 0)
    config.lanes *= 2;
  int64_t wanted = context.gpu.smCount * kResidentThreads /
                   std::max<int64_t>(shape.columns / config.lanes, 1) /
                   shape.rows;
  // Each owner has a list in every chunk, however few updates a call has.
  int64_t most = shape.hasStaticUpdates ? sched::kMaxOwners : 1024;
  config.owners =
      shape.updates <= kFewUpdates || wanted < 4
          ? 1
          : roundUp(std::min({wanted, shape.updates, shape.keys, most}));
  return config;
}

static ScatterConfig chooseForCpu(const ScatterShape &shape,
                                  const RuleContext &context) {
  ScatterConfig config{.isParallel = shape.points >= kMinParallelPoints};
  bool hasWideRows = shape.columnsShareKeys &&
                     shape.columns * shape.elementBytes >= kMinOwnedBytes;
  // An atomic costs many plain updates, so only a private table pays.
  if (shape.mayUseAtomics && config.isParallel && !hasWideRows &&
      shape.rows < kCpuTasks && fitsPrivately(shape)) {
    config.isAtomic = config.isPrivate = true;
    config.chunk = roundUp(
        std::max(kMinParallelPoints / 2, 16 * shape.tableElements.value_or(1)));
    return config;
  }
  config.owners = 1;
  config.lanes =
      shape.columnsShareKeys
          ? std::min(roundUp(context.cpu.vectorBytes / shape.elementBytes),
                     roundUp(shape.columns / 2 + 1))
          : 1;
  if (!config.isParallel || shape.rows >= kCpuTasks)
    return config;
  int64_t line = roundUp(kCacheLineBytes / shape.elementBytes);
  if (hasWideRows && shape.updates > kFewUpdates && shape.keys >= kCpuTasks)
    config.owners = kCpuTasks;
  else if (shape.columns > line)
    config.chunk = std::clamp(roundUp(shape.columns / kCpuTasks),
                              std::max(line, config.lanes), kGuessedCount);
  return config;
}

/// Owners pay only for many updates on the GPU, and for long rows on the CPU.
Choice<ScatterConfig> ScatterMatch::choose() const {
  bool isOnGpu = context.processor == Processor::Gpu;
  auto *chooseFor = isOnGpu ? chooseForGpu : chooseForCpu;
  ScatterConfig general = chooseFor(shape, context);
  std::optional<size_t> axis = isOnGpu ? shape.updateAxis : shape.columnAxis;
  if (general.owners <= 1 || !axis)
    return general;
  ScatterShape small = shape;
  int64_t &size = isOnGpu ? small.updates : small.columns;
  size = isOnGpu
             ? kFewUpdates
             : std::max<int64_t>(kMinOwnedBytes / shape.elementBytes / 2, 1);
  return when({{{*axis}, sched::SizeTest::AtMost, size}},
              chooseFor(small, context), general);
}

void ScatterMatch::emit(const ScatterConfig &config, ArrayRef<Value>,
                        ScheduleWriter &writer) {
  Builder builder(stage.getContext());
  auto number = [&](int64_t value) {
    return value ? builder.getI64IntegerAttr(value) : IntegerAttr();
  };
  writer.create<sched::ScatterOp>(
      writer.getStage(stage), number(config.threads), config.isParallel,
      number(config.owners), number(config.lanes), number(config.chunk),
      config.isAtomic, config.isPrivate);
}

static int64_t guess(const Expr &count, int64_t otherwise) {
  return std::clamp<int64_t>(count.asConstant().value_or(otherwise), 1,
                             INT32_MAX);
}

/// Of several tables, the one with the most updates decides.
static ScatterShape measure(loop::StageOp stage, const ScatterNest &nest,
                            bool allowsAtomics) {
  auto countUpdates = [&](const Scatter &one) {
    return guess(nest.count(one, Role::Update), kGuessedCount);
  };
  const Scatter &main =
      *llvm::max_element(nest.scatters, [&](const auto &a, const auto &b) {
        return countUpdates(a) < countUpdates(b);
      });
  bool hasColumns = main.roles.back() != Role::Update;
  Expr columns = hasColumns ? nest.extents.back() : 1;
  int64_t rows = 1;
  for (auto [role, extent] :
       llvm::zip(ArrayRef(main.roles).drop_back(), nest.extents))
    if (role != Role::Update)
      rows = guess(rows * guess(extent, kCpuTasks), 1);
  ScatterShape shape{
      .updates = countUpdates(main),
      .keys = guess(product(main.getKey(loop::getSizes(main.store.buffer))),
                    kGuessedCount),
      .rows = rows,
      .columns = guess(columns, kGuessedColumns),
      .points = guess(product(nest.extents), INT32_MAX),
      .hasStaticUpdates =
          nest.count(main, Role::Update).asConstant().has_value(),
      .columnsShareKeys = main.roles.back() == Role::Lane,
      .elementBytes = 1,
      .tableElements = 0,
      .mayUseAtomics = true};
  Facts facts = Facts::at(loop::getRoot(stage));
  for (auto [axis, stated] : llvm::enumerate(getAxisExtents(stage))) {
    Expr extent = facts.simplify(stated);
    if (!extent.asConstant() && extent == columns)
      shape.columnAxis = axis;
    if (!extent.asConstant() && extent == nest.count(main, Role::Update))
      shape.updateAxis = axis;
  }
  for (const Scatter &one : nest.scatters) {
    shape.elementBytes =
        std::max(shape.elementBytes, loop::getPackedBytes(one.store.type));
    std::optional<int64_t> elements =
        product(loop::getSizes(one.store.buffer)).asConstant();
    shape.tableElements = elements && shape.tableElements
                              ? std::max(elements, shape.tableElements)
                              : std::nullopt;
    shape.mayUseAtomics &= !one.getAtomicName().empty() &&
                           (allowsAtomics || one.store.type.isIntOrIndex());
  }
  return shape;
}

std::unique_ptr<Match>
autoschedule::matchScatterRule(loop::StageOp stage,
                               const RuleContext &context) {
  if (!isScatter(stage) || countPoints(stage) == 0)
    return nullptr;
  ScatterNest nest(stage);
  if (nest.scatters.empty())
    return nullptr;
  return std::make_unique<ScatterMatch>(
      stage, measure(stage, nest, context.allowsAtomics), context);
}
