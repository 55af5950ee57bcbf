//===- AccessPatterns.cpp - Which point of a stage touches which element --===//

#include "AccessPatterns.h"

#include "AccessOrder.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

Expr sched::toVariables(const Expr &expr, ArrayRef<ForOp> loops) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    for (auto [position, loop] : llvm::enumerate(loops))
      if (atom.getValue() == ForOp(loop).getIndex())
        return Expr::variable(static_cast<int64_t>(position));
    return std::nullopt;
  });
}

llvm::SetVector<int64_t> sched::getVariables(const Expr &expr) {
  llvm::SetVector<int64_t> variables;
  expr.walk([&](const Atom &atom) {
    if (atom.getKind() == Atom::Kind::Variable)
      variables.insert(atom.getPosition());
  });
  return variables;
}

Exprs sched::getAxisValues(Block &block) {
  return llvm::map_to_vector(block.getArguments(),
                             [](Value axis) { return Expr::of(axis); });
}

Block &sched::getStageBlock(Operation *op) {
  while (!isa<StageOp>(op->getParentOp()))
    op = op->getParentOp();
  return *op->getBlock();
}

Exprs sched::getBindings(StageOp stage) {
  return llvm::map_to_vector(stage.getAxes(),
                             [](const Axis &axis) { return axis.binding; });
}

static OpOperand &getMemrefOperand(Operation *access) {
  if (auto load = dyn_cast<LoadOp>(access))
    return load.getBufferMutable();
  return cast<StoreOp>(access).getBufferMutable();
}

Value sched::getMemref(Operation *access) {
  return getMemrefOperand(access).get();
}

Exprs sched::getElement(Operation *access) {
  Exprs indices = cast<IndexedOp>(access).getContents().exprs;
  for (auto view = getMemref(access).getDefiningOp<ViewOp>(); view;
       view = view.getSource().getDefiningOp<ViewOp>())
    indices = view.mapToSource(indices);
  return indices;
}

Exprs sched::getPattern(Operation *access) {
  return toPattern(getElement(access));
}

Exprs sched::toPattern(ArrayRef<Expr> indices) {
  auto toVariable = [](const Atom &atom) -> std::optional<Expr> {
    auto axis = dyn_cast_if_present<BlockArgument>(atom.getValue());
    if (!axis || !isa<StageOp>(axis.getOwner()->getParentOp()))
      return std::nullopt;
    return Expr::variable(axis.getArgNumber());
  };
  return llvm::map_to_vector(
      indices, [&](const Expr &index) { return index.replace(toVariable); });
}

void sched::retarget(Operation *access, Value memref, ArrayRef<Expr> indices) {
  getMemrefOperand(access).set(memref);
  cast<IndexedOp>(access).setContents({Exprs(indices), {}});
  access->removeAttr("align");
}

Conditions sched::touchesAt(Operation *access, ArrayRef<Expr> point,
                            ArrayRef<Expr> element) {
  auto stage = access->getParentOfType<StageOp>();
  Conditions conditions;
  for (auto [axis, value] : llvm::zip_equal(stage.getAxes(), point))
    if (!axis.reduces)
      conditions.append(
          {Condition::ge(value, 0), Condition::lt(value, axis.extent)});
  for (auto [index, wanted] : llvm::zip_equal(getPattern(access), element))
    conditions.push_back(Condition::eq(evaluate(index, point), wanted));
  return conditions;
}

bool sched::fillsMemref(StoreOp store) {
  auto stage = dyn_cast<StageOp>(store->getParentOp());
  if (!stage)
    return false;
  SmallVector<Axis> axes = stage.getAxes();
  Exprs unused = getAxisValues(*store->getBlock());
  for (auto [index, size] :
       llvm::zip_equal(store.getIndices(), getSizes(store.getBuffer()))) {
    if (index == Expr(0) && size == Expr(1))
      continue;
    size_t axis = llvm::find(unused, index) - unused.begin();
    if (axis == unused.size() || index == Expr(0) ||
        (axes[axis].extent != size &&
         !Facts::at(getRoot(stage))
              .proves(Condition::eq(axes[axis].extent, size))))
      return false;
    unused[axis] = 0;
  }
  return true;
}

SmallVector<StoreOp> sched::getStores(StageOp stage, Value buffer) {
  SmallVector<StoreOp> stores;
  stage.getRegion().walk([&](StoreOp store) {
    if (getRootBuffer(store.getBuffer()) == buffer)
      stores.push_back(store);
  });
  return stores;
}

bool sched::fillsBuffer(StageOp stage, Value buffer) {
  SmallVector<StoreOp> stores = getStores(stage, buffer);
  return stores.size() == 1 && stores.front().getBuffer() == buffer &&
         fillsMemref(stores.front());
}

/// Whether `buffer` holds no defined value where `stage` does not run.
static bool isUndefinedWithout(StageOp stage, Value buffer) {
  return buffer.getDefiningOp<AllocOp>() &&
         llvm::none_of(Neighbours(stage).before, [&](const Access &earlier) {
           StageOp writer = earlier.getStage();
           return earlier.isWrite && earlier.buffer == buffer &&
                  (!writer || getBranch(writer) != getBranch(stage));
         });
}

bool sched::writesAllRead(StoreOp store, const Access &read) {
  auto stage = store->getParentOfType<StageOp>();
  auto holds = [&](ArrayRef<Condition> conditions) {
    return conditions.empty() || Facts::at(read.op).proves(conditions);
  };
  std::optional<Exprs> point = findPoint(store, read.indices);
  return point && read.getElementCount() == 1 &&
         (holds(getBranch(stage)) || isUndefinedWithout(stage, read.buffer)) &&
         (fillsBuffer(stage, read.buffer) ||
          holds(touchesAt(store, *point, read.indices)));
}

PartialPoint sched::getWritingPoint(StageOp stage, Value buffer,
                                    ArrayRef<Expr> element) {
  SmallVector<StoreOp> stores = getStores(stage, buffer);
  return stores.size() == 1 ? invert(stores.front(), element)
                            : PartialPoint(stage.getReduces().size());
}

SmallVector<Span> sched::getAxisRegion(StageOp stage, ArrayRef<Need> needs,
                                       Varies varies, ForOp host) {
  Facts facts = getFactsInside(host);
  OpBuilder builder(getRoot(stage));
  SmallVector<Span> region;
  for (auto [position, axis] : llvm::enumerate(stage.getAxes())) {
    Span &span = region.emplace_back(Span{0, axis.extent});
    if (llvm::any_of(needs, [&](const Need &need) {
          return !need.point[position].has_value();
        }))
      continue;
    // `getRegion` takes accesses, so a dummy 1-D buffer stands in for the axis.
    OwningOpRef<AllocOp> line = AllocOp::create(
        builder, stage.getLoc(), axis.name, builder.getI8Type(), axis.extent);
    SmallVector<Access, 0> accesses;
    for (const Need &need : needs)
      accesses.push_back({need.op,
                          line->getBuffer(),
                          {*need.point[position]},
                          builder.getI8Type(),
                          false});
    span = getRegion(accesses, varies, facts).front();
  }
  return region;
}

Conditions sched::getFixedGuards(StageOp stage, Varies varies, bool withInit) {
  Facts facts = Facts::at(stage);
  Conditions guards;
  for (const Condition &condition : stage.getDomain()) {
    if (withInit && usesReducedLoop(condition.expr, stage))
      continue;
    Bounds bounds = getBounds(condition.expr, varies, facts);
    if (bounds.upper && usesLoop(*bounds.upper))
      guards.push_back(Condition::ge(*bounds.upper, 0));
    if (condition.isEquality && bounds.lower && usesLoop(*bounds.lower))
      guards.push_back(Condition::le(*bounds.lower, 0));
  }
  return guards;
}

Conditions sched::getSharedGuards(ArrayRef<Access> reads, Varies varies) {
  auto getGuards = [&](const Access &read) {
    return getFixedGuards(read.getStage(), varies, isInInit(read));
  };
  Conditions shared = getGuards(reads.front());
  for (const Access &read : reads.drop_front()) {
    Conditions own = getGuards(read);
    llvm::erase_if(shared, [&](const Condition &guard) {
      return !llvm::is_contained(own, guard);
    });
  }
  return shared;
}

IRMapping sched::cloneAt(OpBuilder &builder, Block &block,
                         ArrayRef<Expr> point) {
  IRMapping mapping;
  for (auto [axis, value] : llvm::zip_equal(block.getArguments(), point))
    mapping.map(Value(axis),
                IndexOp::create(builder, axis.getLoc(), value).getValue());
  // Reading an op's expressions back folds the `loop.index` ops into them.
  for (Operation &op : block)
    builder.clone(op, mapping)->walk([](IndexedOp copy) {
      copy.setContents(copy.getContents());
    });
  return mapping;
}

int64_t sched::countInputs(Operation *stage) {
  int64_t count = 0;
  stage->walk([&](LoadOp load) {
    if (IntegerAttr input = load.getInputAttr())
      count = std::max(count, input.getInt() + 1);
  });
  return count;
}

void sched::eraseDeadOps(StageOp stage) {
  stage->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != stage && isOpTriviallyDead(op))
      op->erase();
  });
}
