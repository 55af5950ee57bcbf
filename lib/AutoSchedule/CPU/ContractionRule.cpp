//===- ContractionRule.cpp - GEMMs and convolutions on the CPU ------------===//
//
// A tile of a few rows and a few vectors of columns accumulates in registers:
// each iteration loads the vectors of one operand, and broadcasts the other's
// elements. The first is packed into panels of one tile's width, so it is read
// in order. For 197 x 768 outputs and AVX2, with tiles of 6 x 16:
//
//   parallel for each group of 4 panels, block of 17 tiles, and panel
//     for each tile of the block           the panel stays in the L2 cache
//       for each k: 12 fused multiply-adds
//     the epilogue, on 102 x 16 sums
//
// A thread takes consecutive tasks. So it reads its own weights once, and gets
// its share of every block of rows, the short last one included.
//
//===----------------------------------------------------------------------===//

#include "Common.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/AutoSchedule/Knobs.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Graph/Constants.h"

#include <numeric>

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

constexpr int64_t kTileRows = 6;
/// With fewer rows, a tile has too few accumulators to hide the FMA latency.
constexpr int64_t kLeastTileRows = 4;
constexpr int64_t kTilesInBlock = 20;
constexpr int64_t kGroupColumns = 64;
/// The most of K in one pass over a panel. A longer panel would be evicted from
/// the L2 cache between two tiles.
constexpr int64_t kMaxPanelK = 4608;
/// A convolution's panel with more elements is taken in passes, each over a
/// part of the window. Its input needs room in the L2 cache too.
constexpr int64_t kMaxWindowPanel = 128 * 1024;
/// With fewer rows, packing in each call costs more than it saves.
constexpr int64_t kMinRowsToPack = 24;
/// The iterations of a panel that are packed together, across all panels.
constexpr int64_t kPackIterations = 16;
/// The largest K of a panel that each task packs for itself, on its stack.
constexpr int64_t kMaxPrivateK = 512;
/// A window's row of at most this many elements is unrolled.
constexpr int64_t kMaxUnrolledK = 7;

namespace {
struct Roles {
  size_t rows;
  size_t columns;
  Axes batch;
  Axes reduced;
  /// The operand that varies along the columns.
  Access wide;
};

/// The loops of a GEMM, and the extent of the innermost K loop.
struct Nest {
  Handles batch;
  Value m, n;
  Handles k;
  /// The extents of `k`.
  SmallVector<int64_t> depths;
};

struct GemmConfig {
  enum class Packing : uint8_t { None, Once, InEachTask };
  /// Of the tile in registers.
  int64_t height, width;
  int64_t tilesInBlock, panelsInGroup;
  /// Of the right operand, into panels.
  Packing packing = Packing::None;
  /// The most of K in one pass over a panel.
  int64_t panelK = kMaxPanelK;

  std::string str() const {
    constexpr const char *kPackings[] = {"", ", B packed",
                                         ", B packed in each task"};
    return llvm::formatv("register tile {0}x{1}, block {2}x{3}{4}", height,
                         width, height * tilesInBlock, width * panelsInGroup,
                         kPackings[static_cast<size_t>(packing)]);
  }
};

/// Any reduction of two operands, each of which misses one axis of the output.
class AnyContraction : public StageMatch<GemmConfig> {
public:
  AnyContraction(StageOp stage, Roles roles, StageOp epilogue,
                 const RuleContext &context)
      : StageMatch(stage, context), roles(std::move(roles)),
        epilogue(epilogue) {}

  Choice<GemmConfig> choose() const override;
  void vary(GemmConfig &config, Knobs &knobs) const override;
  void emit(const GemmConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  Roles roles;
  StageOp epilogue;
};

/// A sum of products, with all pixels of a convolution as its rows.
class Gemm : public StageMatch<GemmConfig> {
public:
  Gemm(StageOp stage, Contraction matmul, StageOp epilogue,
       const RuleContext &context)
      : StageMatch(stage, context), matmul(std::move(matmul)),
        epilogue(epilogue) {}

  int64_t count(ArrayRef<unsigned> axes) const {
    return getLength(stage, Axes(axes.begin(), axes.end()));
  }
  /// The extents of K after the first. Each keeps a loop, so nothing divides.
  SmallVector<int64_t> getWindow() const {
    return llvm::map_to_vector(llvm::drop_begin(matmul.depth),
                               [&](unsigned axis) { return count(axis); });
  }

  Choice<GemmConfig> choose() const override;
  void vary(GemmConfig &config, Knobs &knobs) const override;
  Handles open(ScheduleWriter &) override { return {}; }
  void emit(const GemmConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override;

private:
  Contraction matmul;
  StageOp epilogue;
};
} // namespace

static std::optional<Roles> findContraction(StageOp stage) {
  std::optional<Axes> outputs = getOutputAxes(stage);
  std::optional<size_t> columns = findOutputAxis(stage);
  if (!stage.isReduction() || !outputs || !columns)
    return std::nullopt;
  Axes reduced = getReduceAxes(stage);
  SmallVector<Access> operands =
      llvm::filter_to_vector(getInputs(stage), [&](const Access &input) {
        return llvm::any_of(getAxesOf(input), [&](size_t axis) {
          return stage.getReduces()[axis];
        });
      });
  if (operands.size() != 2)
    return std::nullopt;
  if (getAxesOf(operands[0]).contains(*columns))
    std::swap(operands[0], operands[1]);
  llvm::SetVector<size_t> narrow = getAxesOf(operands[0]);
  llvm::SetVector<size_t> wide = getAxesOf(operands[1]);
  if (narrow.contains(*columns) || !wide.contains(*columns))
    return std::nullopt;
  for (size_t rows : llvm::reverse(*outputs)) {
    if (!narrow.contains(rows) || wide.contains(rows) ||
        getLength(stage, rows) < 2)
      continue;
    Axes batch = llvm::filter_to_vector(*outputs, [&](size_t axis) {
      return axis != rows && axis != *columns;
    });
    return Roles{rows, *columns, batch, reduced, operands[1]};
  }
  return std::nullopt;
}

/// The one stage that reads each output of `stage` once, or null.
static StageOp findEpilogue(StageOp stage, const StageGraph &graph) {
  StageOp next = graph.findEpilogue(stage);
  return next && graph.isIntermediate(stage) ? next : nullptr;
}

/// Three quarters of the registers hold the tile.
static int64_t getTileWidth(StageOp stage, int64_t columns,
                            const HostCpu &cpu) {
  int64_t vectors = cpu.vectorRegisters * 3 / 4 / kTileRows;
  int64_t lanes =
      std::max<int64_t>(cpu.vectorBytes / getWidestElement(stage), 1);
  int64_t widest = llvm::bit_floor<uint64_t>(
      std::clamp<int64_t>(vectors * lanes, 1, kMaxLanes));
  return columns < widest ? llvm::bit_ceil<uint64_t>(columns) : widest;
}

/// 49 rows are nine tiles of 5 and one of 4, and not eight of 6 and one of 1.
static int64_t getTileRows(int64_t rows) {
  auto isWasteful = [&](int64_t height) {
    return rows % height != 0 && rows % height < kLeastTileRows;
  };
  bool isShort = rows < 4 * kTileRows * kLeastTileRows;
  return kTileRows -
         (isShort && isWasteful(kTileRows) && !isWasteful(kTileRows - 1));
}

static GemmConfig chooseTiles(StageOp stage, int64_t rows, int64_t columns,
                              const HostCpu &cpu) {
  int64_t height = getTileRows(rows), width = getTileWidth(stage, columns, cpu);
  int64_t tiles = llvm::divideCeilSigned(rows, height);
  return {height, width,
          llvm::divideCeilSigned(tiles,
                                 llvm::divideCeilSigned(tiles, kTilesInBlock)),
          std::min(std::max<int64_t>(kGroupColumns / width, 1),
                   llvm::divideCeilSigned(columns, width))};
}

static void varyTiles(GemmConfig &config, Knobs &knobs) {
  knobs.offer("height", config.height, {2, 3, 4, 5, 6, 7, 8, 10, 12, 14});
  knobs.offerPowers("width", config.width, config.width / 4, kMaxLanes);
  knobs.offerPowers("tiles_in_block", config.tilesInBlock, 2, 128);
  knobs.offerPowers("panels_in_group", config.panelsInGroup, 1, 16);
}

/// Tiles `nest`, and gives the loops over tasks. Each task completes the
/// accumulators of one block, for one panel.
static Handles writeTiles(const Nest &nest, const GemmConfig &config,
                          ScheduleWriter &writer) {
  Handles m = writer.split(nest.m, {config.tilesInBlock, config.height});
  Handles n = writer.split(nest.n, {config.panelsInGroup, config.width});
  Handles k = nest.k, kBlocks;
  ArrayRef<int64_t> depths = nest.depths;
  auto getPanel = [&] {
    return std::accumulate(depths.begin(), depths.end(),
                           static_cast<double>(config.width),
                           std::multiplies<double>());
  };
  for (; k.size() > 1 && depths.front() <= kMaxUnrolledK &&
         getPanel() > kMaxWindowPanel;
       depths.consume_front()) {
    kBlocks.push_back(k.front());
    k.erase(k.begin());
  }
  if (k.size() == 1 && depths.back() > config.panelK) {
    Handles parts = writer.split(k.front(), config.panelK);
    kBlocks.push_back(parts[0]);
    k.front() = parts[1];
  }
  Handles tasks = join(nest.batch, n[0], m[0], n[1]);
  writer.reorder(join(tasks, kBlocks, m[1], k, m[2], n[2]));
  if (k.size() > 1 && depths.back() <= kMaxUnrolledK)
    writer.unroll(k.back());
  writer.unroll(m[2]);
  writer.vectorize(n[2]);
  return tasks;
}

static void writeEpilogue(Value stage, Value task, int64_t width,
                          ScheduleWriter &writer) {
  writer.reverseComputeAt(stage, task);
  vectorizeBy(writer.getLoops(stage, 1).front(), width, writer);
}

Choice<GemmConfig> AnyContraction::choose() const {
  return chooseTiles(stage, getLength(stage, roles.rows),
                     getLength(stage, roles.columns), cpu);
}

void AnyContraction::vary(GemmConfig &config, Knobs &knobs) const {
  varyTiles(config, knobs);
}

void AnyContraction::emit(const GemmConfig &config, ArrayRef<Value> loops,
                          ScheduleWriter &writer) {
  Nest nest{pick(loops, roles.batch), loops[roles.rows], loops[roles.columns],
            pick(loops, roles.reduced),
            llvm::map_to_vector(roles.reduced, [&](size_t axis) {
              return getLength(stage, axis);
            })};
  Handles tasks = writeTiles(nest, config, writer);
  if (epilogue)
    writeEpilogue(writer.getStage(epilogue), tasks.back(), config.width,
                  writer);
  parallelize(stage, tasks, writer);
}

std::unique_ptr<Match>
autoschedule::matchCpuContractionRule(StageOp stage,
                                      const RuleContext &context) {
  std::optional<Roles> roles = findContraction(stage);
  if (!roles)
    return nullptr;
  return std::make_unique<AnyContraction>(
      stage, *roles, findEpilogue(stage, context.graph), context);
}

/// Lays the copy of the right operand out in panels of `width` columns.
static void pack(StageOp stage, const Contraction &matmul, Value copy,
                 int64_t width, Value task, ScheduleWriter &writer) {
  MLIRContext *context = stage.getContext();
  unsigned rank = matmul.batch.empty() ? 2 : 3;
  bool isTransposed = matmul.rhs.isKMajor;
  AffineExpr column = getAffineDimExpr(rank - 1 - isTransposed, context);
  SmallVector<AffineExpr> layout(rank - 2, getAffineDimExpr(0, context));
  layout.append({column.floorDiv(width),
                 getAffineDimExpr(rank - 2 + isTransposed, context),
                 column % width});
  writer.create<sched::TransformLayoutOp>(
      copy, 0, AffineMap::get(rank, 0, layout, context));
  if (task)
    writer.computeAt(copy, task);

  Handles loops = writer.getLoops(copy, task ? 2 : rank);
  Handles panels = writer.split(loops.end()[-1 - isTransposed], width);
  Handles k = writer.split(loops.end()[isTransposed - 2], kPackIterations);
  loops.pop_back_n(2);
  Handles tasks = isTransposed ? join(loops, panels[0], k[0])
                               : join(loops, k[0], panels[0]);
  writer.reorder(join(tasks, k[1], panels[1]));
  writer.vectorize(panels[1]);
  if (!task)
    parallelize(stage, tasks, writer);
}

static bool readsOnlyConstants(Value operand, StageOp stage) {
  DenseSet<Value> constants =
      graph::findConstants(stage->getParentOfType<func::FuncOp>());
  return !dependsOn(operand, [&](Value value) {
    auto load = value.getDefiningOp<loop::LoadOp>();
    return load && !constants.contains(loop::getRootBuffer(load.getBuffer()));
  });
}

Choice<GemmConfig> Gemm::choose() const {
  int64_t rows = count(matmul.rows), columns = count(matmul.columns);
  GemmConfig config = chooseTiles(stage, rows, columns, cpu);
  bool isConstant = readsOnlyConstants(matmul.rhs.value, stage);
  // A panel that serves few tasks is packed by each, and stays in its cache.
  bool isPrivate = !isConstant && rows <= 2 * kTilesInBlock * kTileRows &&
                   count(matmul.depth) <= kMaxPrivateK;
  if (isConstant || matmul.rhs.isKMajor ||
      (rows >= kMinRowsToPack && columns > config.width))
    config.packing =
        isPrivate ? GemmConfig::Packing::InEachTask : GemmConfig::Packing::Once;
  return config;
}

void Gemm::vary(GemmConfig &config, Knobs &knobs) const {
  using Packing = GemmConfig::Packing;
  varyTiles(config, knobs);
  SmallVector<Packing> packings{Packing::None, Packing::Once};
  // A task's own panel is on its stack.
  if (count(matmul.depth) <= kMaxPanelK)
    packings.push_back(Packing::InEachTask);
  knobs.offerKinds<Packing>("packing", config.packing,
                            {"none", "once", "in_each_task"}, packings);
  if (matmul.depth.size() == 1)
    knobs.offerPowers("panel_k", config.panelK, 128,
                      std::min(count(matmul.depth) - 1, kMaxPanelK));
}

void Gemm::emit(const GemmConfig &config, ArrayRef<Value>,
                ScheduleWriter &writer) {
  bool packs = config.packing != GemmConfig::Packing::None;
  // A last tile of unknown height runs whole, so its sums stay in registers.
  auto parts = writer.create<sched::AsMatmulOp>(
      SmallVector<Type>(4, writer.getStageType()), writer.getStage(stage),
      count(matmul.rows) == INT64_MAX ? config.height : 1,
      packs ? config.width : 1, 1);
  if (epilogue)
    writer.create<sched::ReverseComputeInlineOp>(writer.getStage(epilogue));
  writer.computeInline(parts.getLhs());
  if (!packs)
    writer.computeInline(parts.getRhs());

  Handles loops =
      writer.getLoops(parts.getProduct(), matmul.batch.empty() ? 3 : 4);
  for (auto [loop, axes] :
       llvm::zip(llvm::drop_begin(llvm::reverse(loops)),
                 std::array{matmul.columns, matmul.rows, matmul.batch}))
    if (count(axes) == INT64_MAX)
      writer.markUnknown(loop);
  SmallVector<int64_t> window = getWindow();
  Nest nest{Handles(ArrayRef(loops).drop_back(3)), loops.end()[-3],
            loops.end()[-2],
            window.empty() ? Handles{loops.back()}
                           : writer.split(loops.back(), window),
            llvm::map_to_vector(matmul.depth,
                                [&](unsigned axis) { return count(axis); })};
  Handles tasks = writeTiles(nest, config, writer);
  writeEpilogue(parts.getOutput(), tasks.back(), config.width, writer);
  if (packs)
    pack(stage, matmul, parts.getRhs(), config.width,
         config.packing == GemmConfig::Packing::InEachTask ? tasks.back()
                                                           : Value(),
         writer);
  parallelize(stage, tasks, writer);
}

static std::unique_ptr<Match> matchGemm(StageOp stage, StageOp epilogue,
                                        const RuleContext &context) {
  std::optional<Contraction> matmul = findMatmul(stage);
  if (!matmul || !getOutputAxes(stage) ||
      (matmul->columns.size() > 1 && matmul->depth.size() > 1))
    return nullptr;
  auto gemm = std::make_unique<Gemm>(stage, *matmul, epilogue, context);
  if (llvm::is_contained(gemm->getWindow(), INT64_MAX) ||
      gemm->count(matmul->depth) == 0)
    return nullptr;
  return gemm;
}

std::unique_ptr<Match>
autoschedule::matchCpuFusedMatmulRule(StageOp stage,
                                      const RuleContext &context) {
  StageOp epilogue = findEpilogue(stage, context.graph);
  return epilogue ? matchGemm(stage, epilogue, context) : nullptr;
}

std::unique_ptr<Match>
autoschedule::matchCpuMatmulRule(StageOp stage, const RuleContext &context) {
  return matchGemm(stage, nullptr, context);
}
