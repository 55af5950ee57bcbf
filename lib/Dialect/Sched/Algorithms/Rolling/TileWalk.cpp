//===- TileWalk.cpp - The scores and operands of a tile -------------------===//

#include "TileWalk.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;
using namespace selvage::sched;

/// A longer fetch stays a loop, and so does one of ragged lines, whose shifts
/// would take the registers of the sums.
constexpr int64_t kMaxUnrolledPasses = 4;

TileWalk::TileWalk(NestBuilder &builder, StringRef name,
                   const Attention &attention, ScoreTile tile,
                   const Expr &batch, Expr firstRow, Team team)
    : b(builder), name(name), attention(attention), chain(*attention.chain),
      recurrence(builder, chain, team.isOnGpu && attention.mixFitsCores),
      real(recurrence.getRealType()), tile(tile), batch(batch),
      firstRow(std::move(firstRow)),
      rowCount(attention.count(attention.queries)),
      length(attention.getLength()), team(std::move(team)) {}

Exprs sched::getPoint(const Attention &attention, const Expr &batch,
                      const Expr &row, const Expr &column) {
  Exprs point(attention.chain->extents.size());
  auto spread = [&](const Expr &position, ArrayRef<size_t> variables) {
    Exprs extents = llvm::map_to_vector(
        variables, [&](size_t variable) { return attention.count(variable); });
    for (auto [variable, digit] :
         llvm::zip(variables, delinearize(position, extents)))
      point[variable] = digit;
  };
  spread(batch, attention.batch);
  spread(row, attention.queries);
  spread(column, attention.columns);
  return point;
}

void sched::storeOutputs(Recurrence &recurrence, const Chain &chain,
                         const State &state, Formulas &at) {
  recurrence.finish(state, at);
  for (const Output &output : chain.outputs)
    at.store(output, chain.getKey());
}

void TileWalk::finish(const State &state, const Expr &row, const Expr &column) {
  Formulas at(b, getPoint(row, 0, column));
  if (chain.segment)
    for (auto [bound, value] : llvm::zip_equal(*chain.segment, getSegment(row)))
      at.set(bound, arith::IndexCastOp::create(b, bound->type, value));
  storeOutputs(recurrence, chain, state, at);
}

Exprs TileWalk::getPoint(const Expr &row, const Expr &key,
                         const Expr &column) const {
  Exprs point = sched::getPoint(attention, batch, row, column);
  point[chain.getKey()] = key;
  return point;
}

void TileWalk::synchronize() {
  if (team.isOnGpu)
    gpu::BarrierOp::create(b);
}

void TileWalk::partition(const Sweep &tiles, const Expr &number,
                         function_ref<void(bool)> body) {
  Conditions isClear{Condition::le((number + 1) * tile.keys, length)};
  for (const auto &[first, end] : tiles.clear)
    isClear.append({Condition::ge(number, first), Condition::lt(number, end)});
  b.when(
      isClear, [&] { body(/*isEdge=*/false); }, [&] { body(/*isEdge=*/true); });
}

Formulas TileWalk::atScore(const Expr &row, const Expr &key, Value product,
                           bool isEdge, const Expr &column) {
  Formulas at(b, getPoint(min(row, rowCount - 1),
                          isEdge ? min(key, length - 1) : key, column));
  if (!isEdge)
    for (auto [test, excludesWhen] : attention.mask.tests)
      at.set(test, b.constant(test->type, excludesWhen ? 0 : 1));
  for (auto [input, table] : rowInputs)
    at.set(input, b.load(table, row - firstRow));
  if (attention.scale != 1)
    product =
        arith::MulFOp::create(b, product, b.constant(real, attention.scale));
  if (chain.score->init->asConstant() != 0.0)
    product =
        arith::AddFOp::create(b, at.get(chain.score->init, real), product);
  at.set(chain.score->node, product);
  return at;
}

Value TileWalk::addScore(const Expr &row, const Expr &key, Value product,
                         bool isEdge, const States &states,
                         ArrayRef<Expr> place) {
  Formulas at = atScore(row, key, product, isEdge);
  auto orElse = [&](Value value, Value past) -> Value {
    return isEdge ? arith::SelectOp::create(b, hasKey(row, key), value, past)
                  : value;
  };
  for (auto [position, fold] : llvm::enumerate(chain.folds)) {
    if (fold.power)
      continue;
    Value term = at.get(fold.term, recurrence.getTypes()[position]);
    term = orElse(term, recurrence.getIdentity(fold));
    b.store(recurrence.combine(fold, b.load(states[position], place), term),
            states[position], place);
  }
  Value x = at.get(attention.getPower().x, real);
  return orElse(x, b.constant(real, -INFINITY));
}

Value TileWalk::addPower(const Expr &row, const Expr &key, Value product,
                         Value x, Value pivot, const States &states,
                         ArrayRef<Expr> place) {
  Formulas at = atScore(row, key, product, /*isEdge=*/true);
  Value raised = recurrence.raise(attention.getPower(), x, pivot), weight;
  for (auto [position, fold] : llvm::enumerate(chain.folds)) {
    if (!fold.power)
      continue;
    bool isMix = position == attention.mix;
    Value term = recurrence.getTerm(
        *fold.power, isMix ? attention.weight : fold.term, raised, at);
    // For a key that the row lacks the power is zero, but another factor may be
    // infinite.
    if (term != raised && !term.getDefiningOp<arith::MaxNumFOp>())
      term = arith::SelectOp::create(b, hasKey(row, key), term,
                                     b.constant(real, 0));
    if (isMix)
      weight = term;
    else
      b.store(recurrence.combine(fold, b.load(states[position], place), term),
              states[position], place);
  }
  return weight;
}

Value TileWalk::correct(Value oldMaximum, const States &states,
                        ArrayRef<Expr> place) {
  Value maximum = b.load(states[attention.getPower().maximum], place), ofMix;
  for (auto [position, fold] : llvm::enumerate(chain.folds)) {
    if (!fold.power)
      continue;
    Value correction =
        recurrence.getCorrection(*fold.power, oldMaximum, maximum);
    if (position == attention.mix)
      ofMix = correction;
    else
      b.store(
          arith::MulFOp::create(b, b.load(states[position], place), correction),
          states[position], place);
  }
  return ofMix;
}

const Node *TileWalk::getNode(Operand operand) const {
  return operand == Operand::Queries ? attention.query
         : operand == Operand::Keys  ? attention.key
                                     : attention.value;
}

int64_t TileWalk::getLineLength(Operand operand) const {
  return operand == Operand::Values ? attention.width : attention.depth;
}

Expr TileWalk::countLines(Operand operand) const {
  return operand == Operand::Queries ? rowCount : length;
}

bool TileWalk::isTransposed(Operand operand) const {
  const Node *node = getNode(operand);
  return operand != Operand::Queries && node->kind == Node::Kind::Load &&
         !node->indices.empty() &&
         getVariables(node->indices.back()) == bit(chain.getKey());
}

int64_t TileWalk::getLanes(Operand operand) const {
  return team.vectorBytes / getScalarBytes(getNode(operand)->type);
}

Value TileWalk::getElement(Operand operand, Expr line, const Expr &position,
                           bool isInside) {
  if (!isInside)
    line = min(line, countLines(operand) - 1);
  Exprs point =
      sched::getPoint(attention, batch, operand == Operand::Queries ? line : 0,
                      operand == Operand::Values ? position : 0);
  point[chain.getKey()] = line;
  point[chain.getDepth()] = position;
  return Formulas(b, point).get(getNode(operand));
}

void TileWalk::forEachElement(
    Operand operand, int64_t lines, int64_t length,
    function_ref<void(const Expr &, const Expr &, const Expr &)> body) {
  bool swaps = isTransposed(operand);
  if (swaps)
    std::swap(lines, length);
  int64_t lanes = std::min(getLanes(operand), length),
          vectors = llvm::divideCeilSigned(length, lanes);
  auto visitVector = [&](const Expr &outer, const Expr &vector) {
    b.loop("lane", lanes, LoopKind::Vectorize, [&](const Expr &lane) {
      Expr inner = vector * lanes + lane;
      b.when(Condition::lt(inner, length),
             [&] { body(swaps ? inner : outer, swaps ? outer : inner, lane); });
    });
  };
  if (!team.isOnGpu) {
    b.loop("line", lines, [&](const Expr &outer) {
      b.loop("vector", vectors,
             [&](const Expr &vector) { visitVector(outer, vector); });
    });
    return;
  }
  int64_t passes = llvm::divideCeilSigned(lines * vectors, team.size);
  bool unrolls = passes <= kMaxUnrolledPasses && !swaps &&
                 getLineLength(operand) % lanes == 0;
  b.loop("pass", passes, unrolls ? LoopKind::Unroll : LoopKind::Serial,
         [&](const Expr &pass) {
           Expr item = pass * team.size + team.member;
           b.when(Condition::lt(item, lines * vectors), [&] {
             visitVector(floorDiv(item, vectors), mod(item, vectors));
           });
         });
}

void TileWalk::fetch(Operand operand, const Expr &first, int64_t lines,
                     int64_t length, Value buffer, bool byLines) {
  Type type = getElementTypeOrSelf(buffer);
  // A weight of zero would not hide a copy of an infinite value, and a vector
  // across the lines cannot repeat one.
  bool fills = operand == Operand::Values || isTransposed(operand);
  forEachElement(
      operand, lines, length,
      [&](const Expr &line, const Expr &position, const Expr &) {
        Conditions isInside{Condition::lt(position, getLineLength(operand))};
        if (fills)
          isInside.push_back(Condition::lt(first + line, countLines(operand)));
        Value element = b.choose(
            isInside,
            [&] {
              return convert(
                  b, getElement(operand, first + line, position, fills), type);
            },
            b.constant(type, 0));
        b.store(element, buffer,
                byLines ? Exprs{line, position} : Exprs{position, line});
      });
}
