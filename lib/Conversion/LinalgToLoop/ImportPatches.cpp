//===- ImportPatches.cpp - Tensors that are put together from parts -------===//
//
// A pad, a concatenation or an insertion is one stage over the whole result,
// which branches on each element's index to find its source. Unlike a fill
// followed by a copy, that writes each element once, so the stage can be
// inlined or moved.
//
// Padding 4 elements with 1 before and 2 after gives:
//
//   for i in [0, 7): out[i] = 1 <= i < 5 ? x[i - 1] : padding
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// Bounds how deeply the branches of one stage nest.
constexpr size_t kMaxPatches = 16;

static Slice getUnitSlice(ArrayRef<Expr> offsets, ArrayRef<Expr> sizes) {
  return {Exprs(offsets), Exprs(sizes), Exprs(sizes.size(), 1),
          llvm::SmallBitVector(sizes.size())};
}

/// The element at `point` of the first patch that covers it, or of `rest`.
static Value readPatches(OpBuilder &body, Location loc, ArrayRef<Patch> patches,
                         ArrayRef<Expr> point, BranchBuilder rest,
                         int64_t input = 0) {
  if (patches.empty())
    return rest(body);
  const Patch &patch = patches.front();
  SmallVector<Condition> covers;
  Exprs indices;
  for (size_t dim : llvm::seq(point.size())) {
    Expr distance = point[dim] - patch.slice.offsets[dim];
    const Expr &stride = patch.slice.strides[dim];
    Expr index = floorDiv(distance, stride);
    covers.append(isInside(index, patch.slice.sizes[dim]));
    covers.push_back(Condition::eq(mod(distance, stride), 0));
    if (!patch.slice.dropped[dim])
      indices.push_back(index);
  }
  return buildBranch(
      body, loc, covers, patch.source.element,
      [&](OpBuilder &side) {
        return patch.source.read(side, loc, indices, input);
      },
      [&](OpBuilder &side) {
        return readPatches(side, loc, patches.drop_front(), point, rest,
                           input + 1);
      });
}

/// The region of a pad or a generate, whose arguments are the indices.
Value Importer::importElement(OpBuilder &body, Block &block,
                              ArrayRef<Expr> point) {
  for (auto [argument, index] : llvm::zip_equal(block.getArguments(), point))
    scalars.map(argument,
                loop::IndexOp::create(body, argument.getLoc(), index));
  return importBody(body, block, point).front();
}

void Importer::importPad(tensor::PadOp op) {
  Location loc = op.getLoc();
  Array from = arrayOf(op.getSource());
  Exprs low = exprsOf(op.getMixedLowPad());
  Exprs sizes = exprsOf(op.getMixedHighPad());
  for (auto [size, before, inner] : llvm::zip_equal(sizes, low, from.sizes)) {
    size = before + inner + size;
    builder.require(loc, Condition::ge(size, 0), "a size must not be negative");
  }
  Patch patch{from, getUnitSlice(low, from.sizes)};
  auto element = [&](OpBuilder &body, ArrayRef<Expr> point) {
    return readPatches(body, loc, patch, point, [&](OpBuilder &side) {
      return importElement(side, op.getRegion().front(), point);
    });
  };
  define(op, builder.compute(loc, names.of(op), from.element, sizes, element));
}

/// The element at `point` of `parts`, which lie end to end along `dim`. A
/// binary search keeps the branches shallow however many there are.
static Value readParts(OpBuilder &body, Location loc, ArrayRef<Patch> parts,
                       size_t dim, ArrayRef<Expr> point, int64_t input) {
  if (parts.size() == 1) {
    Exprs indices(point);
    indices[dim] = point[dim] - parts.front().slice.offsets[dim];
    return parts.front().source.read(body, loc, indices, input);
  }
  int64_t half = std::ssize(parts) / 2;
  return buildBranch(
      body, loc, Condition::lt(point[dim], parts[half].slice.offsets[dim]),
      parts.front().source.element,
      [&](OpBuilder &side) {
        return readParts(side, loc, parts.take_front(half), dim, point, input);
      },
      [&](OpBuilder &side) {
        return readParts(side, loc, parts.drop_front(half), dim, point,
                         input + half);
      });
}

/// With more parts than this, each is copied by a stage of its own. One stage
/// that branches among them would cost more to prove, and to run.
constexpr size_t kMaxStaticParts = 32;
constexpr size_t kMaxDynamicParts = 3;

void Importer::importConcat(tensor::ConcatOp op) {
  Location loc = op.getLoc();
  std::string name = names.of(op);
  size_t dim = op.getDim();
  Exprs sizes = arrayOf(op.getInputs().front()).sizes;
  Exprs offsets(sizes.size());
  SmallVector<Patch, 0> parts;
  for (Value input : op.getInputs()) {
    Array part = arrayOf(input);
    sizes[dim] = part.sizes[dim];
    requireSizes(loc, part.sizes, sizes, "the inputs of '" + name + "'");
    parts.push_back({part, getUnitSlice(offsets, part.sizes)});
    offsets[dim] = offsets[dim] + part.sizes[dim];
  }
  sizes[dim] = offsets[dim];
  if (parts.size() >
      (sizes[dim].asConstant() ? kMaxStaticParts : kMaxDynamicParts)) {
    Array whole =
        builder.allocate(loc, name, op.getType().getElementType(), sizes);
    for (auto [number, part] : llvm::enumerate(parts)) {
      Exprs indices =
          llvm::map_to_vector(llvm::seq(std::ssize(sizes)), Expr::variable);
      indices[dim] = indices[dim] + part.slice.offsets[dim];
      builder.copy(loc, name + ".part" + std::to_string(number), part.source,
                   builder.view(loc, whole, indices, part.source.sizes));
    }
    return define(op, whole);
  }
  auto element = [&](OpBuilder &body, ArrayRef<Expr> point) {
    return readParts(body, loc, parts, dim, point, /*input=*/0);
  };
  define(op, builder.compute(loc, name, op.getType().getElementType(), sizes,
                             element));
}

/// Whether all that happens to the result is another insertion into it.
static bool isOverwrittenNext(Operation *op) {
  if (!op->hasOneUse() || op->hasAttr(sched::kName))
    return false;
  OpOperand &use = *op->use_begin();
  Operation *next = use.getOwner();
  return isa<tensor::InsertSliceOp, tensor::InsertOp>(next) &&
         next->getBlock() == op->getBlock() &&
         cast<DestinationStyleOpInterface>(next).isDpsInit(&use);
}

/// A chain of insertions, as a concatenation lowers to, makes one stage.
void Importer::importInsert(DestinationStyleOpInterface op,
                            const Patch &patch) {
  Location loc = op.getLoc();
  Value into = op.getDpsInits().front();
  Array base = arrayOf(into).preferSplat();
  SmallVector<Patch, 0> patches{patch};
  patches.append(pendingPatches.lookup(into));
  if (isOverwrittenNext(op) && patches.size() < kMaxPatches) {
    pendingPatches[op->getResult(0)] = patches;
    return define(op->getResult(0), base);
  }
  auto element = [&](OpBuilder &body, ArrayRef<Expr> point) {
    return readPatches(body, loc, patches, point, [&](OpBuilder &side) {
      return base.read(side, loc, point, std::ssize(patches));
    });
  };
  define(op->getResult(0),
         builder.compute(loc, names.of(op), base.element, base.sizes, element));
}

void Importer::importInsertSlice(tensor::InsertSliceOp op) {
  Patch patch{arrayOf(op.getSource()),
              importSlice(op, op.getDroppedDims(), arrayOf(op.getDest()))};
  Exprs kept;
  for (auto [dim, size, stride] :
       llvm::enumerate(patch.slice.sizes, patch.slice.strides)) {
    builder.require(op.getLoc(), Condition::gt(stride, 0),
                    "the stride of an insertion must be positive");
    if (!patch.slice.dropped[dim])
      kept.push_back(size);
  }
  requireSizes(op.getLoc(), patch.source.sizes, kept,
               "an inserted tensor and its slice");
  importInsert(op, patch);
}

void Importer::importInsertElement(tensor::InsertOp op) {
  Array into = arrayOf(op.getDest());
  Exprs indices = exprsOf(getAsOpFoldResult(op.getIndices()));
  builder.require(op.getLoc(), isInside(indices, into.sizes),
                  "an index must be inside its tensor");
  Exprs ones(indices.size(), 1);
  Array element{into.element, ones, {}, scalars.lookup(op.getScalar())};
  importInsert(op, {element, getUnitSlice(indices, ones)});
}

void Importer::importGenerate(tensor::GenerateOp op) {
  Exprs sizes = importSizes(op.getLoc(), op.getType(), op.getDynamicExtents());
  auto element = [&](OpBuilder &body, ArrayRef<Expr> point) {
    return importElement(body, op.getBody().front(), point);
  };
  define(op, builder.compute(op.getLoc(), names.of(op),
                             op.getType().getElementType(), sizes, element));
}

void Importer::importElements(tensor::FromElementsOp op) {
  Location loc = op.getLoc();
  Array array{op.getType().getElementType(), Exprs(op.getType().getShape())};
  if (op.getElements().empty())
    return define(op, array);
  SmallVector<Patch, 0> parts;
  for (Value value : op.getElements())
    parts.push_back({Array{array.element, {1}, {}, scalars.lookup(value)},
                     getUnitSlice(Expr(std::ssize(parts)), Expr(1))});
  auto element = [&](OpBuilder &body, ArrayRef<Expr> point) {
    return readParts(body, loc, parts, 0, linearize(point, array.sizes), 0);
  };
  define(op, builder.compute(loc, names.of(op), array.element, array.sizes,
                             element));
}
