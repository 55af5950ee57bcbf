//===- ContractionRule.cpp - Matmuls and convolutions on the CPU ----------===//
//
// A tile of a few rows and a few vectors of columns builds up in registers:
// each iteration loads the vectors of one operand, and broadcasts the other's
// elements. The first is packed into panels of one tile's width, so it is read
// in order. For 197 x 768 outputs and AVX2, with tiles of 6 x 16:
//
//   parallel for each group of 4 panels, block of 17 tiles, and panel
//     for each tile of the block           the panel stays in the second cache
//       for each k: 12 fused multiply-adds
//     the epilogue, on 102 x 16 sums
//
// A thread takes a run of those tasks. So it reads its own weights once, and
// gets its share of every block of rows, the short last one included.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "selvage/Analysis/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Graph/Constants.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

constexpr int64_t kTileRows = 6;
/// With fewer, a tile waits for its own sums.
constexpr int64_t kLeastTileRows = 4;
constexpr int64_t kTilesInBlock = 20;
constexpr int64_t kGroupColumns = 64;
/// A longer panel would leave the second cache between two tiles.
constexpr int64_t kSlab = 4608;
/// With fewer rows, packing in each call costs more than it saves.
constexpr int64_t kMinRowsToPack = 24;
/// The iterations of a panel that are packed together, across all panels.
constexpr int64_t kPackSteps = 16;
/// Of a panel that each task packs for itself, on its stack.
constexpr int64_t kMaxPrivateDepth = 512;
/// A window's row of at most this many elements is unrolled.
constexpr int64_t kShortDepth = 7;

namespace {
struct Roles {
  size_t rows;
  size_t columns;
  Axes batch;
  Axes reduced;
  /// The operand that varies along the columns.
  Access wide;
};

/// The loops of a product, and their lengths.
struct Nest {
  Handles batch;
  Value rows, columns;
  Handles depth;
  int64_t rowCount, columnCount, innerDepth;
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
                            const RuleContext &context) {
  int64_t vectors = context.options.vectorRegisters * 3 / 4 / kTileRows;
  int64_t lanes = std::max<int64_t>(
      context.options.vectorBytes / getWidestElement(stage), 1);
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

/// Gives the loops over tasks. In each, the sums of one block are complete.
static Handles writeTiles(const Nest &nest, int64_t width,
                          ScheduleWriter &writer) {
  int64_t height = getTileRows(nest.rowCount);
  int64_t tiles = llvm::divideCeilSigned(nest.rowCount, height);
  int64_t inBlock = llvm::divideCeilSigned(
      tiles, llvm::divideCeilSigned(tiles, kTilesInBlock));
  int64_t inGroup = std::min(std::max<int64_t>(kGroupColumns / width, 1),
                             llvm::divideCeilSigned(nest.columnCount, width));
  Handles rows = writer.split(nest.rows, {inBlock, height});
  Handles columns = writer.split(nest.columns, {inGroup, width});
  Handles depth = nest.depth, slabs;
  if (depth.size() == 1 && nest.innerDepth > kSlab) {
    Handles parts = writer.split(depth.front(), kSlab);
    slabs.push_back(parts[0]);
    depth.front() = parts[1];
  }
  Handles tasks = join(nest.batch, columns[0], rows[0], columns[1]);
  writer.reorder(join(tasks, slabs, rows[1], depth, rows[2], columns[2]));
  if (depth.size() > 1 && nest.innerDepth <= kShortDepth)
    writer.unroll(depth.back());
  writer.unroll(rows[2]);
  writer.vectorize(columns[2]);
  return tasks;
}

static void writeEpilogue(Value stage, Value task, int64_t width,
                          ScheduleWriter &writer) {
  writer.reverseComputeAt(stage, task);
  vectorizeBy(writer.getLoops(stage, 1).front(), width, writer);
}

/// Any reduction of two operands, each of which misses one axis of the output.
bool autoschedule::applyCpuContractionRule(StageOp stage,
                                           const RuleContext &context) {
  std::optional<Roles> found = findContraction(stage);
  if (!found)
    return false;
  ScheduleWriter &writer = context.writer;
  Handles loops = writer.getLoops(stage);
  Nest nest{pick(loops, found->batch),
            loops[found->rows],
            loops[found->columns],
            pick(loops, found->reduced),
            getLength(stage, found->rows),
            getLength(stage, found->columns),
            getLength(stage, found->reduced.back())};
  int64_t width = getTileWidth(stage, nest.columnCount, context);
  Handles tasks = writeTiles(nest, width, writer);
  if (StageOp epilogue = findEpilogue(stage, context.graph))
    writeEpilogue(writer.getStage(epilogue), tasks.back(), width, writer);
  spread(stage, tasks, writer);
  return true;
}

/// Lays the copy of the right operand out in panels of `width` columns.
static void pack(StageOp stage, const Contraction &matmul, Value copy,
                 int64_t width, Value task, ScheduleWriter &writer) {
  MLIRContext *context = stage.getContext();
  unsigned rank = matmul.batch.empty() ? 2 : 3;
  bool isTransposed = matmul.rhs.runsAlongDepth;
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
  Handles steps = writer.split(loops.end()[isTransposed - 2], kPackSteps);
  loops.pop_back_n(2);
  Handles tasks = isTransposed ? join(loops, panels[0], steps[0])
                               : join(loops, steps[0], panels[0]);
  writer.reorder(join(tasks, steps[1], panels[1]));
  writer.vectorize(panels[1]);
  if (!task)
    spread(stage, tasks, writer);
}

static bool readsOnlyConstants(Value factor, StageOp stage) {
  DenseSet<Value> constants =
      graph::findConstants(stage->getParentOfType<func::FuncOp>());
  return !dependsOn(factor, [&](Value value) {
    auto load = value.getDefiningOp<loop::LoadOp>();
    return load && !constants.contains(loop::getRootBuffer(load.getBuffer()));
  });
}

/// A sum of products, with all pixels of a convolution as its rows.
static bool writeMatmul(StageOp stage, StageOp epilogue,
                        const RuleContext &context) {
  std::optional<Contraction> matmul = findMatmul(stage);
  if (!matmul || !getOutputAxes(stage))
    return false;
  auto count = [&](ArrayRef<unsigned> axes) {
    return getLength(stage, Axes(axes.begin(), axes.end()));
  };
  // The iterations of a window are loops of their own, so nothing divides.
  SmallVector<int64_t> window;
  for (unsigned axis : llvm::drop_begin(matmul->depth))
    window.push_back(count(axis));
  if (llvm::is_contained(window, INT64_MAX) || count(matmul->depth) == 0 ||
      (matmul->columns.size() > 1 && matmul->depth.size() > 1))
    return false;

  ScheduleWriter &writer = context.writer;
  int64_t rows = count(matmul->rows), columns = count(matmul->columns);
  int64_t width = getTileWidth(stage, columns, context);
  bool isConstant = readsOnlyConstants(matmul->rhs.value, stage);
  bool packs = isConstant || matmul->rhs.runsAlongDepth ||
               (rows >= kMinRowsToPack && columns > width);
  // A last tile of unknown height runs whole, so its sums stay in registers.
  auto parts = writer.create<sched::AsMatmulOp>(
      SmallVector<Type>(4, writer.getStageType()), writer.getStage(stage),
      rows == INT64_MAX ? kTileRows : 1, packs ? width : 1, 1);
  if (epilogue)
    writer.create<sched::ReverseComputeInlineOp>(writer.getStage(epilogue));
  writer.computeInline(parts.getLhs());
  if (!packs)
    writer.computeInline(parts.getRhs());

  Handles loops =
      writer.getLoops(parts.getProduct(), matmul->batch.empty() ? 3 : 4);
  for (auto [loop, axes] :
       llvm::zip(llvm::drop_begin(llvm::reverse(loops)),
                 std::array{matmul->columns, matmul->rows, matmul->batch}))
    if (count(axes) == INT64_MAX)
      writer.markUnknown(loop);
  Nest nest{Handles(ArrayRef(loops).drop_back(3)),
            loops.end()[-3],
            loops.end()[-2],
            window.empty() ? Handles{loops.back()}
                           : writer.split(loops.back(), window),
            rows,
            columns,
            count(matmul->depth.back())};
  Handles tasks = writeTiles(nest, width, writer);
  writeEpilogue(parts.getOutput(), tasks.back(), width, writer);
  // A panel that serves few tasks is packed by each, and stays in its cache.
  bool isPrivate = !isConstant && rows <= 2 * kTilesInBlock * kTileRows &&
                   count(matmul->depth) <= kMaxPrivateDepth;
  if (packs)
    pack(stage, *matmul, parts.getRhs(), width,
         isPrivate ? tasks.back() : Value(), writer);
  spread(stage, tasks, writer);
  return true;
}

bool autoschedule::applyCpuFusedMatmulRule(StageOp stage,
                                           const RuleContext &context) {
  StageOp epilogue = findEpilogue(stage, context.graph);
  return epilogue && writeMatmul(stage, epilogue, context);
}

bool autoschedule::applyCpuMatmulRule(StageOp stage,
                                      const RuleContext &context) {
  return writeMatmul(stage, nullptr, context);
}
