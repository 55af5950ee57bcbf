//===- MatmulRule.cpp - GEMMs and convolutions on the GPU -----------------===//
//
// Decides what is fused, which tiling suits the sizes, and which operands are
// worth repacking. `cp.async` needs aligned addresses, and a tile of A is
// fetched once for each block along N (of B, along M), so one pass that aligns
// an operand soon pays.
//
// For M = N = 4096 and K = 4095 in f16, the rows of A are 8190 bytes apart, so
// most are misaligned, and with tiles of 128 x 256 each is fetched 16 times. A
// is repacked. The rows of B are aligned, and it is read in place.
//
// On sm_90, a GEMM takes warp groups where its tiles fill half of the SMs, and
// each operand is a plain matrix or worth repacking.
//
//===----------------------------------------------------------------------===//

#include "../Rules.h"
#include "MatmulKernel.h"

#include "selvage/AutoSchedule/Knobs.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;
using sched::SizeTest;

/// From this many outputs, large tiles fill the GPU.
constexpr int64_t kManyOutputs = int64_t{1} << 21;
/// The sizes that the cost model assumes for run-time extents, below and above
/// that threshold.
struct Guess {
  int64_t outputs, k;
};
constexpr Guess kSmall{int64_t{1} << 18, 512};
constexpr Guess kLarge{int64_t{1} << 24, 4096};
constexpr Guess kImage{int64_t{1} << 21, 512};
constexpr int64_t kImageSide = 64;
/// Below these, a repacking kernel costs more than it saves.
constexpr double kMinRepackProducts = 1 << 29;
constexpr int64_t kMinRepackReuse = 4;
/// A band of so many rows of A stays in the L2 cache while B passes by.
constexpr int64_t kMaxBandRows = 2048;
/// The most elements of each operand for which 32-bit indices suffice.
constexpr int64_t kMaxDirectElements = int64_t{1} << 30;

namespace {
enum class Fusion : uint8_t { Neighbours, None };

/// How an operand lies in memory.
struct Source {
  /// Whether a copy of the operand would be no larger than what it reads.
  bool isMatrix = true;
  /// Whether each row is proved to start at a multiple of 16 bytes.
  bool isAligned = false;
  /// Whether each of its tiles is a box of the buffer that it is loaded from.
  bool isBox = false;
  /// Or else the test of a run-time extent under which it does, if any.
  std::optional<ExtentTest> test;
};

class Matmul : public MatchWith<MatmulConfig> {
public:
  Matmul(StageOp stage, Contraction found, const RuleContext &context,
         Fusion fusion)
      : MatchWith(getAxisExtents(stage)), stage(stage),
        contraction(std::move(found)), context(context),
        batchesRows(contraction.batchOuterAxes(stage)) {
    if (fusion == Fusion::Neighbours)
      fuseNeighbours();
    sources = {describe(contraction.lhs), describe(contraction.rhs)};
  }

  MatmulProblem getProblem(Guess guess) const;
  Choice<MatmulConfig> choose() const override;
  void vary(MatmulConfig &config, Knobs &knobs) const override;
  Handles open(ScheduleWriter &writer) override {
    return writer.getLoops(stage);
  }
  void emit(const MatmulConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override;

private:
  void fuseNeighbours();
  void fuseStatistics();
  Source describe(const Contraction::Operand &operand);
  SmallVector<ExtentTest, 0> testNarrowIndices() const;
  bool prefersScalars(size_t side) const;
  Choice<MatmulConfig> chooseForSize(Guess guess) const;
  std::optional<Choice<MatmulConfig>>
  chooseWarpGroups(const MatmulProblem &problem) const;
  MatmulConfig configureGroups(MatmulTiling tiling,
                               const MatmulProblem &problem,
                               bool passedTests) const;
  int64_t getStagedBytes() const;

  StageOp stage;
  Contraction contraction;
  const RuleContext &context;
  bool batchesRows;
  llvm::SetVector<StageOp> prologues;
  Stages statistics;
  StageOp epilogue;
  std::array<Source, 2> sources;
};
} // namespace

void Matmul::fuseNeighbours() {
  const StageGraph &graph = context.graph;
  auto isElementwise = [&](StageOp other) {
    return other && graph.isFree(other) && !other.isReduction() &&
           !other.hasInit();
  };
  for (const Access &access : collectAccesses(stage))
    if (StageOp producer = graph.getProducer(access.buffer);
        isElementwise(producer) && graph.isIntermediate(producer) &&
        graph.getConsumers(producer) == Stages{stage})
      prologues.insert(producer);
  epilogue = graph.findEpilogue(stage);
  if (mayReduceRows(stage))
    fuseStatistics();
}

/// Fuses the row reductions and maps that feed the prologues, as a softmax
/// before the GEMM. A stage is fused only if all its readers are.
void Matmul::fuseStatistics() {
  const StageGraph &graph = context.graph;
  llvm::SetVector<StageOp> maps;
  auto isTaken = [&](StageOp reader) {
    return reader == stage || maps.contains(reader) ||
           llvm::is_contained(statistics, reader);
  };
  for (StageOp other : llvm::reverse(graph.getStages())) {
    Stages readers = graph.getConsumers(other);
    if (!graph.isFree(other) || !graph.isIntermediate(other) ||
        readers.empty() || !llvm::all_of(readers, isTaken))
      continue;
    if (!other.isReduction())
      maps.insert(other);
    else if (!llvm::is_contained(readers, stage))
      statistics.push_back(other);
  }
  if (!statistics.empty())
    prologues = maps;
}

Source Matmul::describe(const Contraction::Operand &operand) {
  Source source;
  for (const Access &access : collectAccesses(stage))
    if (!access.isWrite && dependsOn(operand.value, [&](Value value) {
          return value.getDefiningOp() == access.op;
        }))
      for (const Expr &index : access.indices)
        source.isMatrix &= getAxesOf(index, stage).size() <= 1;

  auto load = operand.value.getDefiningOp<loop::LoadOp>();
  std::optional<Access> access = load ? Access::of(load) : std::nullopt;
  if (!access || prologues.contains(context.graph.getProducer(access->buffer)))
    return source;
  auto isOneAxis = [&](ArrayRef<unsigned> axes) {
    return llvm::count_if(getExtents(stage, axes),
                          [](const Expr &it) { return it != 1; }) <= 1;
  };
  auto advancesByOne = [&](const Expr &index) {
    return llvm::all_of(index.getTerms(), [](const Term &term) {
      return term.coefficient == 1 && term.factors.size() == 1 &&
             term.factors[0].isLeaf();
    });
  };
  source.isBox =
      source.isMatrix && isOneAxis(contraction.depth) &&
      isOneAxis(&operand == &contraction.lhs ? contraction.rows
                                             : contraction.columns) &&
      std::ssize(access->indices) <= kMaxBoxRank &&
      llvm::all_of(access->indices, advancesByOne);
  int64_t lanes = kMaxAccessBytes / loop::getPackedBytes(access->type);
  for (auto [position, axis] : llvm::enumerate(stage.getAxes())) {
    if (getStride(*access, position) != Expr(1) || axis.extent == 1)
      continue;
    Facts facts = Facts::at(load);
    Expr start = access->getOffset() - axis.binding;
    auto isAligned = [&] {
      return facts.getCongruence(start).getAlignment(lanes) == lanes &&
             facts.getCongruence(axis.extent).getAlignment(lanes) == lanes;
    };
    source.isAligned = isAligned();
    if (source.isAligned || axis.extent.asConstant())
      break;
    facts.assume(Condition::eq(mod(axis.extent, lanes), 0));
    if (isAligned())
      source.test = ExtentTest{{position}, SizeTest::MultipleOf, lanes};
    break;
  }
  return source;
}

MatmulProblem Matmul::getProblem(Guess guess) const {
  std::array<int64_t, 4> sizes{1, 1, 1, 1};
  std::array<bool, 4> isDynamic{};
  for (auto [size, dynamic, axes] :
       llvm::zip_equal(sizes, isDynamic,
                       std::array{contraction.batch, contraction.rows,
                                  contraction.columns, contraction.depth}))
    for (const Expr &extent : getExtents(stage, axes)) {
      dynamic |= !extent.asConstant();
      size *= extent.asConstant().value_or(1);
    }
  // Run-time extents of M and N, or else of the batch, are assumed large enough
  // to reach the guessed number of outputs.
  auto &[batch, m, n, k] = sizes;
  if (batchesRows) {
    m *= std::exchange(isDynamic[1], false) ? kImageSide : 1;
    n *= std::exchange(isDynamic[2], false) ? kImageSide : 1;
  }
  int64_t missing =
      std::max<int64_t>(guess.outputs / std::max<int64_t>(batch * m * n, 1), 2);
  if (isDynamic[1] && isDynamic[2])
    missing = std::lround(std::ceil(std::sqrt(missing)));
  batch *= isDynamic[0] && !isDynamic[1] && !isDynamic[2] ? missing : 1;
  m *= isDynamic[1] ? missing : 1;
  n *= isDynamic[2] ? missing : 1;
  k = isDynamic[3] ? std::max(k, guess.k) : k;
  return {batch,
          m,
          n,
          k,
          std::max(loop::getPackedBytes(contraction.lhs.value.getType()),
                   loop::getPackedBytes(contraction.rhs.value.getType())),
          loop::getPackedBytes(contraction.accumulator.getNew().getType()),
          contraction.tile ? contraction.tile->depth : 0};
}

/// Tests that A, B and the output each fit 32-bit indices. With 64-bit ones,
/// fetching the operands in place needs more registers than the accumulators
/// leave, and for so large a GEMM repacking costs next to nothing.
SmallVector<ExtentTest, 0> Matmul::testNarrowIndices() const {
  return llvm::map_to_vector<0>(
      std::array{contraction.rows, contraction.columns, contraction.depth},
      [&](ArrayRef<unsigned> unused) {
        ExtentTest test{{}, SizeTest::AtMost, kMaxDirectElements};
        for (size_t axis : llvm::seq(extents.size()))
          if (!llvm::is_contained(unused, axis))
            test.positions.push_back(axis);
        return test;
      });
}

/// Whether an operand is better fetched element by element. In a window of
/// run-time size, each vector would divide to find its place. In a batch of
/// rows of run-time length, it would be shifted in registers, where `cp.async`
/// can move single elements of 4 bytes as they are.
bool Matmul::prefersScalars(size_t side) const {
  if (!sources[side].isMatrix)
    return !product(getExtents(stage, ArrayRef(contraction.depth).drop_front()))
                .asConstant();
  const Contraction::Operand &operand =
      side ? contraction.rhs : contraction.lhs;
  return !contraction.batch.empty() && sources[side].test &&
         loop::getPackedBytes(operand.value.getType()) >= 4;
}

static bool isWorthRepacking(const MatmulProblem &problem,
                             const MatmulTiling &tiling, size_t side) {
  double products = 1;
  for (int64_t extent : {problem.batch, problem.m, problem.n, problem.k})
    products *= static_cast<double>(extent);
  int64_t reuse = side == 0 ? problem.n / tiling.n.getBlockTile()
                            : problem.m / tiling.m.getBlockTile();
  return reuse >= kMinRepackReuse && products >= kMinRepackProducts;
}

/// Of an output that is stored through shared memory, or 0. A pair of wider
/// ones fills whole sectors as it is.
int64_t Matmul::getStagedBytes() const {
  llvm::SetVector<Value> outputs =
      getWrittenBuffers(epilogue ? epilogue : stage);
  int64_t bytes = loop::getScalarBytes(outputs.front().getType());
  return outputs.size() == 1 && contraction.columns.size() == 1 && bytes <= 2
             ? bytes
             : 0;
}

MatmulConfig Matmul::configureGroups(MatmulTiling tiling,
                                     const MatmulProblem &problem,
                                     bool passedTests) const {
  MatmulConfig config{tiling};
  std::array<bool, 2> isMisaligned;
  for (auto [side, source] : llvm::enumerate(sources))
    isMisaligned[side] =
        source.isBox && !source.isAligned && !(passedTests && source.test);
  std::array<bool, 2> shifts =
      chooseShifts(tiling, problem, isMisaligned, context.gpu);
  for (auto [side, source] : llvm::enumerate(sources))
    config.repacks[side] =
        !source.isBox || (isMisaligned[side] && !shifts[side]);
  auto isStatic = [&](ArrayRef<unsigned> axes) {
    return product(getExtents(stage, axes)).asConstant().has_value();
  };
  // A proof divides each run-time extent out of the fused loop again.
  if (isStatic(contraction.batch))
    config.persistentBlocks = context.gpu.smCount;
  int64_t tileRows = llvm::divideCeilSigned(problem.m, tiling.m.getBlockTile());
  if (config.persistentBlocks > 0 && isStatic(contraction.rows))
    for (int64_t rows = 2; rows * tiling.m.getBlockTile() <= kMaxBandRows;
         ++rows)
      if (tileRows % rows == 0)
        config.tileRowsInBand = rows;
  if (int64_t bytes = getStagedBytes()) {
    config.stagedLanes = kMaxAccessBytes / bytes;
    std::optional<ExtentTest> test =
        passedTests ? sources[1].test : std::nullopt;
    bool isTested = test &&
                    test->positions.front() == contraction.columns.front() &&
                    test->number % config.stagedLanes == 0;
    config.peelsOutput = !isTested && !(isStatic(contraction.columns) &&
                                        problem.n % config.stagedLanes == 0);
  }
  return config;
}

std::optional<Choice<MatmulConfig>>
Matmul::chooseWarpGroups(const MatmulProblem &problem) const {
  bool canTranspose = problem.operandBytes == 2;
  if (!context.gpu.hasWarpGroups() || !contraction.tile || batchesRows ||
      !statistics.empty() ||
      !(canTranspose || (contraction.lhs.isKMajor && contraction.rhs.isKMajor)))
    return std::nullopt;
  std::optional<MatmulTiling> tiling =
      chooseGroupTiling(problem, getStagedBytes(), context.gpu);
  if (!tiling)
    return std::nullopt;
  SmallVector<ExtentTest, 0> tests;
  for (auto [side, source] : llvm::enumerate(sources)) {
    if (!source.isBox &&
        !(source.isMatrix && isWorthRepacking(problem, *tiling, side)))
      return std::nullopt;
    if (source.isBox && source.test)
      tests.push_back(*source.test);
  }
  auto misaligned = [&]() -> Choice<MatmulConfig> {
    // Where N ends in the first half of a wide tile, the tall one pads less.
    MatmulTiling tall = *tiling;
    tall.m.workerTile *= 2;
    tall.n.workerTile /= 2;
    bool isOpen = !product(getExtents(stage, contraction.columns)).asConstant();
    if (!isOpen || tiling->n.workerTile != kMaxGroupColumns)
      return configureGroups(*tiling, problem, false);
    return when(
        {{Positions(contraction.columns.begin(), contraction.columns.end()),
          SizeTest::SmallRemainder, kMaxGroupColumns}},
        configureGroups(tall, problem, false),
        configureGroups(*tiling, problem, false));
  };
  if (tests.empty())
    return misaligned();
  tests.append(testNarrowIndices());
  return when(tests, configureGroups(*tiling, problem, true), misaligned);
}

Choice<MatmulConfig> Matmul::chooseForSize(Guess guess) const {
  MatmulProblem problem = getProblem(guess);
  if (std::optional<Choice<MatmulConfig>> choice = chooseWarpGroups(problem))
    return *choice;
  MatmulTiling tiling = chooseTiling(problem, context.gpu);
  if (!context.gpu.hasTensorCores)
    tiling.pipelineStages = 1;
  auto wouldRepack = [&](size_t side) {
    return !batchesRows && statistics.empty() && sources[side].isMatrix &&
           !sources[side].isAligned && isWorthRepacking(problem, tiling, side);
  };
  auto configure = [&](bool passedTests) {
    MatmulConfig config{tiling};
    for (size_t side : {0, 1}) {
      config.repacks[side] =
          wouldRepack(side) && !(passedTests && sources[side].test);
      config.fetchesScalars[side] = !wouldRepack(side) && prefersScalars(side);
    }
    return config;
  };

  SmallVector<ExtentTest, 0> tests;
  for (size_t side : {0, 1})
    if (wouldRepack(side) && sources[side].test)
      tests.push_back(*sources[side].test);
  if (!tests.empty())
    tests.append(testNarrowIndices());
  return when(tests, configure(true), configure(false));
}

Choice<MatmulConfig> Matmul::choose() const {
  // A row of an image is short, however many there are.
  if (batchesRows)
    return chooseForSize(kImage);
  ExtentTest isLarge{{}, SizeTest::AtLeast, kManyOutputs};
  for (auto [axis, reduces] : llvm::enumerate(StageOp(stage).getReduces()))
    if (!reduces)
      isLarge.positions.push_back(axis);
  SmallVector<ExtentTest, 0> tests{isLarge};
  // TMA has 32-bit coordinates, however large the matrices are.
  if (chooseWarpGroups(getProblem(kLarge)))
    for (const Contraction::Axes &axes :
         {contraction.batch, contraction.rows, contraction.columns,
          contraction.depth})
      tests.push_back({Positions(axes.begin(), axes.end()), SizeTest::AtMost,
                       kMaxDirectElements});
  return when(
      tests, [&] { return chooseForSize(kLarge); },
      [&] { return chooseForSize(kSmall); });
}

void Matmul::vary(MatmulConfig &config, Knobs &knobs) const {
  MatmulTiling &tiling = config.tiling;
  if (context.gpu.hasTensorCores)
    knobs.offer("stages", tiling.pipelineStages, {2, 3, 4, 5, 6});
  if (tiling.usesWarpGroups) {
    knobs.offerPowers("workers_m", tiling.m.workers, 1, 2);
    knobs.offerPowers("tile_m", tiling.m.workerTile, 64, 128);
    knobs.offerPowers("tile_n", tiling.n.workerTile, 128, kMaxGroupColumns);
    return;
  }
  // A warp takes whole tensor core instructions, and a thread whole vectors.
  int64_t least = contraction.tile ? 16 : 4;
  for (auto [name, side] :
       {std::pair("_m", &tiling.m), std::pair("_n", &tiling.n)}) {
    knobs.offerPowers(std::string("workers") + name, side->workers,
                      side->workers / 2, 2 * side->workers);
    knobs.offerPowers(std::string("tile") + name, side->workerTile, least,
                      4 * least);
  }
  int64_t leastK =
      (contraction.tile ? contraction.tile->depth : 8) * tiling.slicedK;
  knobs.offerPowers("tile_k", tiling.tileK, std::max(tiling.tileK / 2, leastK),
                    2 * tiling.tileK);
  if (tiling.slicedK == 1)
    knobs.offerPowers("split_k", tiling.splitK, 1, 4 * tiling.splitK);
}

void Matmul::emit(const MatmulConfig &config, ArrayRef<Value>,
                  ScheduleWriter &writer) {
  MatmulPlan plan{config, contraction, writer.getStage(stage), {}, {}};
  plan.batchesRows = batchesRows;
  for (StageOp prologue : prologues)
    plan.prologues.push_back(writer.getStage(prologue));
  for (StageOp statistic : statistics)
    plan.statistics.push_back(writer.getStage(statistic));
  if (epilogue)
    plan.epilogue = writer.getStage(epilogue);
  writeMatmul(plan, writer);
}

static std::unique_ptr<Match> match(StageOp stage, const RuleContext &context,
                                    Fusion fusion) {
  FailureOr<Contraction> contraction = Contraction::recognize(stage);
  if (failed(contraction))
    return nullptr;
  if (!context.gpu.hasTensorCores)
    contraction->tile.reset();
  auto matmul = std::make_unique<Matmul>(stage, *contraction, context, fusion);
  // With one row or one column, it is a GEMV.
  MatmulProblem small = matmul->getProblem(kSmall);
  if (small.m < 2 || small.n < 2 || small.k < 1 || small.batch < 1)
    return nullptr;
  return matmul;
}

std::unique_ptr<Match>
autoschedule::matchFusedMatmulRule(StageOp stage, const RuleContext &context) {
  return match(stage, context, Fusion::Neighbours);
}

std::unique_ptr<Match>
autoschedule::matchMatmulRule(StageOp stage, const RuleContext &context) {
  return match(stage, context, Fusion::None);
}
