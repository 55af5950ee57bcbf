//===- SegmentWriter.cpp - What both targets share ------------------------===//

#include "SegmentWriter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;
using Predicate = arith::CmpIPredicate;

/// No buffer has more than 2^44 elements.
constexpr int64_t kMaxSearchSteps = 44;

//===----------------------------------------------------------------------===//
// Counts
//===----------------------------------------------------------------------===//

Count Count::operator+(Count other) const {
  return {*b, Value(arith::AddIOp::create(*b, value, other.value))};
}

Count Count::operator-(Count other) const {
  return {*b, Value(arith::SubIOp::create(*b, value, other.value))};
}

Count Count::operator*(int64_t factor) const {
  return {*b, Value(arith::MulIOp::create(*b, value, b->index(factor)))};
}

Count Count::floorDiv(int64_t divisor) const {
  return {*b, Value(arith::DivUIOp::create(*b, value, b->index(divisor)))};
}

Count Count::ceilDiv(int64_t divisor) const {
  return (*this + Count(*b, Expr(divisor - 1))).floorDiv(divisor);
}

Value Count::operator<(Count other) const {
  return arith::CmpIOp::create(*b, Predicate::slt, value, other.value);
}

Value Count::operator==(Count other) const {
  return arith::CmpIOp::create(*b, Predicate::eq, value, other.value);
}

Count Count::onlyIf(Value condition, Count otherwise) const {
  return {*b, Value(arith::SelectOp::create(*b, condition, value,
                                            otherwise.value))};
}

Expr Count::within(const Expr &limit) const {
  return Expr::of(buildClamp(*b, b->getLoc(), value, limit));
}

//===----------------------------------------------------------------------===//
// Formulas and accumulators
//===----------------------------------------------------------------------===//

static SegmentReduction::AxisMap getOwnAxes(const SegmentReduction &found) {
  auto axes = llvm::seq<unsigned>(found.extents.size());
  return {axes.begin(), axes.end()};
}

static Values getBuffers(const Reduction &reduction) {
  return llvm::map_to_vector(
      reduction.getAccumulators(),
      [](const Accumulator &it) { return getRootBuffer(it.getBuffer()); });
}

static StageOp getStage(const Reduction &reduction) {
  return reduction.getAccumulators().front().store->getParentOfType<StageOp>();
}

SegmentWriter::SegmentWriter(NestBuilder &b, const SegmentReduction &found,
                             const Reduction &reduction, ArrayRef<Value> bounds,
                             ArrayRef<int64_t> pieces)
    : b(b), found(found), reduction(reduction),
      name(StageOp(found.stage).getStageName()),
      limit(found.segment.getLimit()), segments(found.count(found.segmentAxes)),
      outers(found.count(found.outerAxes)),
      columns(found.column ? found.extents[*found.column] : Expr(1)),
      term(*getStage(reduction).getBody(), getOwnAxes(found),
           found.getVectorAxis(), getBuffers(reduction)),
      accumulators(getBuffers(reduction)) {
  StageOp stage = getStage(reduction);
  Expr position = Expr::of(Value(stage.getBody()->getArgument(found.jagged)));
  if (bounds[0])
    inside.push_back(Condition::ge(position, Expr::of(bounds[0])));
  if (bounds[1])
    inside.push_back(Condition::lt(position, Expr::of(bounds[1])));

  auto add = [&](Block &block, const SegmentReduction::AxisMap &axes) {
    finishers.emplace_back(block, axes, found.getVectorAxis(), accumulators);
  };
  if (found.prologue)
    add(*StageOp(found.prologue->stage).getBody(), found.prologue->axes);
  if (stage.hasInit())
    add(stage.getInit().front(), getOwnAxes(found));
  if (found.epilogue)
    add(*StageOp(found.epilogue->stage).getBody(), found.epilogue->axes);
  findOutputs();

  llvm::SetVector<Value> written(llvm::from_range, accumulators);
  for (const Output &output : outputs)
    written.insert(output.access.buffer);
  term.findInputs(llvm::filter_to_vector(bounds, [](Value it) { return !!it; }),
                  written);
  for (Formula &formula : finishers)
    formula.findInputs({}, written);

  Expr count = limit;
  for (int64_t factor : pieces) {
    count = floorDiv(count, factor);
    if (count != 0)
      levels.push_back({factor, count});
  }
}

/// An accumulator is one unless the group alone sees it, or overwrites it.
void SegmentWriter::findOutputs() {
  llvm::SetVector<Value> overwritten;
  SmallVector<Operation *> nests{getRoot(found.stage)};
  if (found.prologue)
    nests.push_back(getRoot(found.prologue->stage));
  if (found.epilogue) {
    nests.push_back(getRoot(found.epilogue->stage));
    overwritten = getWrittenBuffers(nests.back());
  }
  for (StoreOp store : term.stores) {
    Access access = *Access::of(store);
    bool isPrivate =
        access.buffer.getDefiningOp<AllocOp>() && !isReturned(access.buffer) &&
        llvm::all_of(findAccessOps(access.buffer), [&](Operation *op) {
          return llvm::is_contained(nests, getRoot(op));
        });
    if (!isPrivate && !overwritten.contains(access.buffer))
      outputs.push_back({&term, access});
  }
  if (found.epilogue)
    for (StoreOp store : finishers.back().stores)
      outputs.push_back({&finishers.back(), *Access::of(store)});
}

void SegmentWriter::allocateLevels(int64_t lanes) {
  if (levels.empty())
    return;
  owners = b.alloc(name + ".owners", b.getIndexType(), levels.front().count,
                   Scope::Global);
  for (Level &level : levels)
    for (const Accumulator &accumulator : reduction.getAccumulators())
      level.partials.push_back(
          b.alloc(name + ".partial", accumulator.getNew().getType(),
                  {level.count, outers, ceilDiv(columns, lanes) * lanes},
                  Scope::Global));
}

Values SegmentWriter::allocate(StringRef suffix, ArrayRef<Expr> sizes) {
  return llvm::map_to_vector(
      reduction.getAccumulators(), [&](const Accumulator &it) {
        return b.alloc(name + "." + suffix, it.getNew().getType(), sizes,
                       Scope::Local);
      });
}

Values SegmentWriter::load(ValueRange buffers, ArrayRef<Expr> indices) {
  return llvm::map_to_vector(
      buffers, [&](Value buffer) { return b.load(buffer, indices); });
}

void SegmentWriter::store(ValueRange values, ValueRange buffers,
                          ArrayRef<Expr> indices) {
  for (auto [value, buffer] : llvm::zip_equal(values, buffers))
    b.store(value, buffer, indices);
}

Values SegmentWriter::getIdentity() {
  return reduction.buildIdentity(b, b.getLoc());
}

void SegmentWriter::merge(ValueRange buffers, ArrayRef<Expr> indices,
                          ValueRange later) {
  store(reduction.buildMerge(b, b.getLoc(), load(buffers, indices), later),
        buffers, indices);
}

void SegmentWriter::addTerm(ValueRange buffers, ArrayRef<Expr> indices,
                            IRMapping known) {
  b.when(Formula::restate(b, inside, known), [&] {
    store(term.evaluate(b, load(buffers, indices), known), buffers, indices);
  });
}

Values SegmentWriter::finish(ArrayRef<Expr> point, ValueRange totals,
                             function_ref<IRMapping(const Formula &)> bind) {
  Values starts(accumulators.size());
  for (const Formula &formula :
       ArrayRef(finishers).drop_back(found.epilogue ? 1 : 0)) {
    IRMapping known = bind(formula);
    for (auto [store, value] :
         llvm::zip_equal(formula.stores, formula.evaluate(b, starts, known)))
      starts[llvm::find(accumulators, Access::of(store)->buffer) -
             accumulators.begin()] = value;
  }
  IRMapping known = term.bind(b, point);
  for (auto [start, accumulator] :
       llvm::zip_equal(starts, reduction.getAccumulators()))
    if (!start)
      start = b.evaluate(accumulator.getOld(), known);

  Values results = reduction.buildMerge(b, b.getLoc(), starts, totals), values;
  for (const Output &output : outputs)
    if (output.formula == &term)
      values.push_back(results[llvm::find(accumulators, output.access.buffer) -
                               accumulators.begin()]);
  if (found.epilogue) {
    known = bind(finishers.back());
    values.append(finishers.back().evaluate(b, results, known));
  }
  return values;
}

//===----------------------------------------------------------------------===//
// Segments and pieces
//===----------------------------------------------------------------------===//

/// Whether a segment's number is divided by run-time sizes.
static bool hasRunTimeDigits(const SegmentReduction &found) {
  return found.segmentAxes.size() > 1 &&
         llvm::any_of(found.segmentAxes, [&](unsigned axis) {
           return !found.extents[axis].asConstant();
         });
}

Exprs SegmentWriter::getPoint(const Expr &segment, const Expr &outer) const {
  Exprs point(found.extents.size());
  auto spread = [&](const Expr &number, ArrayRef<unsigned> axes) {
    auto sizes = llvm::map_to_vector(
        axes, [&](unsigned axis) { return found.extents[axis]; });
    if (!axes.empty())
      for (auto [axis, digit] : llvm::zip(axes, delinearize(number, sizes)))
        point[axis] = digit;
  };
  spread(outer, found.outerAxes);
  if (!hasRunTimeDigits(found) || !findClamp(segment, 1)) {
    spread(segment, found.segmentAxes);
    return point;
  }
  // The prover finds no range for such a digit of data, so each is clamped.
  Count rest(b, segment);
  for (unsigned axis : llvm::reverse(found.segmentAxes)) {
    Expr size = max(found.extents[axis], 1);
    Value divisor = b.index(size);
    Count digit(b, arith::RemUIOp::create(b, b.getLoc(), rest.get(), divisor));
    point[axis] = digit.within(size - 1);
    rest = {b, arith::DivUIOp::create(b, b.getLoc(), rest.get(), divisor)};
  }
  return point;
}

Conditions SegmentWriter::isSegment(const Expr &number) const {
  Conditions conditions{Condition::lt(number, segments)};
  // These follow, but only through a product of run-time sizes.
  if (hasRunTimeDigits(found)) {
    Exprs point = findClamp(number, 1) ? Exprs(found.extents.size())
                                       : getPoint(number, 0);
    for (unsigned axis : found.segmentAxes)
      conditions.push_back(Condition::lt(point[axis], found.extents[axis]));
  }
  return conditions;
}

void SegmentWriter::forInnerAxes(Exprs point, NestBuilder::PointBody body) {
  OpBuilder::InsertionGuard guard(b);
  for (unsigned axis : found.innerAxes) {
    auto loop = ForOp::create(b, "inner", found.extents[axis]);
    point[axis] = indexOf(loop);
    b.setInsertionPointToStart(loop.getBody());
  }
  body(point);
}

Span SegmentWriter::readBounds(const Expr &segment) {
  // A stage that has no iteration reads no bounds.
  Conditions runs;
  for (const Expr &extent : found.extents)
    if (!(extent.asConstant() > 0))
      runs.push_back(Condition::gt(extent, 0));
  Value cell = b.alloc("bounds", b.getIndexType(), Expr(2), Scope::Local);
  for (int64_t side : {0, 1})
    b.store(b.index(0), cell, Expr(side));
  b.when(runs, [&] {
    IRMapping known = b.bindAxes(found.stage, getPoint(segment, 0));
    b.store(b.evaluate(found.segment.first, known), cell, Expr(0));
    b.store(b.evaluate(found.segment.last, known), cell, Expr(1));
  });
  Count first(b, b.load(cell, Expr(0))), last(b, b.load(cell, Expr(1)));
  return {first, last.onlyIf(first < last, first)};
}

Count SegmentWriter::findOwner(const Expr &piece) {
  int64_t length = levels.front().factor;
  Count start(b, piece * length), none(b, segments);
  Value base = b.alloc("base", b.getIndexType(), {}, Scope::Local);
  Value left = b.alloc("left", b.getIndexType(), {}, Scope::Local);
  b.store(b.index(0), base, {});
  b.store(none.get(), left, {});
  std::optional<int64_t> count = segments.asConstant();
  int64_t steps = count ? llvm::Log2_64_Ceil(std::max<int64_t>(*count, 1))
                        : kMaxSearchSteps;
  b.loop("search", steps, [&](const Expr &) {
    Count old(b, b.load(base, {})), size(b, b.load(left, {}));
    Count half = size.floorDiv(2), middle = old + half;
    Expr probe = middle.within(segments);
    Conditions goesOn = isSegment(probe);
    goesOn.push_back(Condition::gt(half.within(segments), 0));
    b.when(goesOn, [&] {
      IRMapping known = b.bindAxes(found.stage, getPoint(probe, 0));
      Count first(b, b.evaluate(found.segment.first, known));
      b.store(old.onlyIf(start < first, middle).get(), base, {});
      b.store((size - half).get(), left, {});
    });
  });

  Count last(b, b.load(base, {}));
  Expr owner = last.within(segments);
  return {b, b.choose(
                 isSegment(owner),
                 [&] {
                   Span bounds = readBounds(owner);
                   Count end(b, piece * length + length);
                   Value juts = arith::OrIOp::create(b, start < bounds.lower,
                                                     bounds.upper < end);
                   return none.onlyIf(juts, last).get();
                 },
                 none.get())};
}

Count SegmentWriter::countOwned(const Expr &segment, Span bounds) {
  Count zero(b, Expr(0));
  if (levels.empty())
    return zero;
  const Level &level = levels.front();
  Count lower = bounds.lower.ceilDiv(level.factor);
  Count upper = bounds.upper.floorDiv(level.factor);
  Expr first = lower.within(level.count), end = upper.within(level.count);
  return {b,
          b.choose(
              Condition::lt(first, end),
              [&] {
                auto owns = [&](const Expr &piece) {
                  return Count(b, b.load(owners, piece)) == Count(b, segment);
                };
                Value atFirst = owns(first);
                Value both = arith::AndIOp::create(b, atFirst, owns(end - 1));
                return (upper - lower).onlyIf(both, zero).get();
              },
              zero.get())};
}

SmallVector<Spans> SegmentWriter::cut(Span whole, Count owned) {
  SmallVector<Spans> spans;
  Count zero(b, Expr(0));
  for (const Level &level : levels) {
    Count lower = whole.lower.ceilDiv(level.factor), count = owned;
    if (!spans.empty()) {
      Count upper = whole.upper.floorDiv(level.factor);
      count = (upper - lower).onlyIf(lower < upper, zero);
    }
    Count gap = (lower * level.factor).onlyIf(zero < count, whole.upper);
    spans.push_back(
        {{whole.lower, gap}, {gap + count * level.factor, whole.upper}});
    whole = {lower, lower + count};
  }
  spans.push_back({whole});
  return spans;
}
