//===- ContractionRule.cpp - Matmuls and convolutions, on the CPU ---------===//
//
// A tile of a few rows and a few vectors of columns builds up in registers:
// each step loads the vectors of one operand, and broadcasts the other's
// elements. The first is packed into panels, so that a tile reads it in order.
//
//   parallel for each block of rows and columns
//     for each slab of the reduction        its panel stays in the second cache
//       for each panel, and each tile down it
//         for each step of the slab
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

constexpr int64_t kTileRows = 6;
constexpr int64_t kTilesInBlock = 8;
constexpr int64_t kBlockColumns = 512;
constexpr int64_t kSlab = 1024;
/// With fewer rows, packing costs more than it saves.
constexpr int64_t kMinRowsToPack = 24;
/// The steps of a panel that are packed together, across all panels.
constexpr int64_t kPackSteps = 16;

namespace {
struct Roles {
  size_t rows;
  size_t columns;
  Axes batch;
  Axes reduced;
  /// The operand that varies along the columns.
  Access wide;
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

/// The dimension of the wide operand that the columns index, if each of its
/// dimensions has an axis to itself, so that a copy holds nothing twice.
static std::optional<unsigned> findColumnDim(const Roles &contraction) {
  auto load = cast<loop::LoadOp>(contraction.wide.op);
  StageOp stage = contraction.wide.getStage();
  std::optional<unsigned> found;
  for (auto [dim, index] : llvm::enumerate(load.getIndices())) {
    Expr resolved = resolveAxes(index);
    Axes axes = getAxesOf(resolved, stage);
    if (axes.size() > 1 ||
        (axes.size() == 1 && resolved != stage.getAxes()[axes[0]].binding))
      return std::nullopt;
    if (llvm::is_contained(axes, contraction.columns))
      found = dim;
  }
  return load.getInput() && load.getIndices().size() > 1 ? found : std::nullopt;
}

/// Copies the wide operand into panels of `width` columns.
static void pack(const Roles &contraction, Value handle, unsigned dim,
                 int64_t width, ScheduleWriter &writer) {
  auto load = cast<loop::LoadOp>(contraction.wide.op);
  MLIRContext *context = load.getContext();
  unsigned rank = load.getIndices().size();
  Value copy = writer.cacheRead(handle, static_cast<int64_t>(*load.getInput()),
                                loop::Scope::Global);
  AffineExpr column = getAffineDimExpr(dim, context);
  SmallVector<AffineExpr> layout{column.floorDiv(width)};
  for (unsigned other : llvm::seq(rank))
    if (other != dim)
      layout.push_back(getAffineDimExpr(other, context));
  layout.push_back(column % width);
  writer.create<sched::TransformLayoutOp>(
      copy, 0, AffineMap::get(rank, 0, layout, context));

  Handles loops = writer.getLoops(copy, rank);
  Handles panels = writer.split(loops[dim], width);
  loops.erase(loops.begin() + dim);
  Handles steps = writer.split(loops.pop_back_val(), kPackSteps);
  Handles tasks = dim + 1 == rank ? join(loops, steps[0], panels[0])
                                  : join(loops, panels[0], steps[0]);
  writer.reorder(join(tasks, steps[1], panels[1]));
  writer.vectorize(panels[1]);
  spread(contraction.wide.getStage(), tasks, writer);
}

/// The one stage that reads each output of `stage` at its own point, or null.
static StageOp findEpilogue(StageOp stage, const StageGraph &graph) {
  Stages consumers = graph.getConsumers(stage);
  if (consumers.size() != 1 || !graph.isIntermediate(stage))
    return nullptr;
  StageOp next = consumers.front();
  SmallVector<Expr> point, sizes;
  for (const loop::Axis &axis : next.getAxes()) {
    point.push_back(axis.binding);
    sizes.push_back(axis.extent);
  }
  bool follows = llvm::all_of(getInputs(next), [&](const Access &input) {
    StageOp producer = graph.getProducer(input.buffer);
    return producer == stage
               ? input.indices == point && loop::getSizes(input.buffer) == sizes
               : !producer || graph.precedes(producer, stage);
  });
  return follows && graph.isFree(next) && !next.isReduction() ? next : nullptr;
}

/// Three quarters of the registers hold the tile.
static int64_t getTileWidth(StageOp stage, size_t columns,
                            const RuleContext &context) {
  int64_t vectors = context.options.vectorRegisters * 3 / 4 / kTileRows;
  int64_t lanes = std::max<int64_t>(
      context.options.vectorBytes / getWidestElement(stage), 1);
  int64_t widest = llvm::bit_floor<uint64_t>(
      std::clamp<int64_t>(vectors * lanes, 1, kMaxLanes));
  int64_t length = getLength(stage, columns);
  return length < widest ? llvm::bit_ceil<uint64_t>(length) : widest;
}

bool autoschedule::applyCpuContractionRule(StageOp stage,
                                           const RuleContext &context) {
  std::optional<Roles> found = findContraction(stage);
  if (!found)
    return false;
  ScheduleWriter &writer = context.writer;
  int64_t width = getTileWidth(stage, found->columns, context);
  std::optional<unsigned> dim = findColumnDim(*found);
  bool isStrided = findAxis(found->wide) != found->columns;
  if (dim && (isStrided || (getLength(stage, found->rows) >= kMinRowsToPack &&
                            getLength(stage, found->columns) > width)))
    pack(*found, writer.getStage(stage), *dim, width, writer);

  Handles loops = writer.getLoops(stage);
  Handles rows = writer.split(loops[found->rows], {kTilesInBlock, kTileRows});
  Handles columns =
      writer.split(loops[found->columns], {kBlockColumns / width, width});
  Handles steps = pick(loops, found->reduced);
  Handles slabs;
  if (steps.size() == 1 && getLength(stage, found->reduced) > 2 * kSlab) {
    Handles parts = writer.split(steps.front(), kSlab);
    slabs.push_back(parts[0]);
    steps.front() = parts[1];
  }
  // Each thread gets a run of tasks, so a narrow last block of columns must not
  // fill one such run.
  Handles tasks = join(pick(loops, found->batch), rows[0], columns[0]);
  writer.reorder(
      join(tasks, slabs, columns[1], rows[1], steps, rows[2], columns[2]));

  if (StageOp epilogue = findEpilogue(stage, context.graph)) {
    Value moved = writer.getStage(epilogue);
    writer.reverseComputeAt(moved, tasks.back());
    vectorizeBy(writer.getLoops(moved, 1).front(), getLanes(epilogue, context),
                writer);
  }
  writer.unroll(rows[2]);
  writer.vectorize(columns[2]);
  spread(stage, tasks, writer);
  return true;
}
