//===- TeamAccess.cpp - Rows in aligned vectors ---------------------------===//

#include "TeamAccess.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Dialect/Loop/Transforms/Shuffle.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kWordsInVector = kMaxAccessBytes / kRegisterBytes;

Conditions Run::has(const Expr &k) const {
  Conditions all = exists;
  all.append(
      {Condition::ge(start + k, lower), Condition::lt(start + k, upper)});
  return all;
}

/// How many whole vectors a run of `access` is, or 0.
static int64_t countVectors(const Access &access, const LaneGroup &group) {
  int64_t bytes = getScalarBytes(access.type);
  bool isPlain =
      cast<MemRefType>(access.buffer.getType()).getLayout().isIdentity() &&
      !access.type.isInteger(1) && bytes < kMaxAccessBytes;
  return isPlain ? group.runLength * bytes / kMaxAccessBytes : 0;
}

static VectorType getWords(NestBuilder &b, int64_t vectors) {
  return VectorType::get(vectors * kWordsInVector, b.getI32Type());
}

static Value toWords(NestBuilder &b, Value lanes) {
  auto type = cast<VectorType>(lanes.getType());
  if (type.getElementType().isIndex())
    lanes = arith::IndexCastOp::create(b, type.clone(b.getI64Type()), lanes);
  return b.createOrFold<vector::BitCastOp>(
      getWords(b, getPackedBytes(type) / kMaxAccessBytes), lanes);
}

static Value fromWords(NestBuilder &b, Value words, Type element) {
  auto type = VectorType::get(
      getPackedBytes(words.getType()) / getScalarBytes(element), element);
  if (!element.isIndex())
    return b.createOrFold<vector::BitCastOp>(type, words);
  return arith::IndexCastOp::create(
      b, type, vector::BitCastOp::create(b, type.clone(b.getI64Type()), words));
}

static Value countBytes(NestBuilder &b, const Expr &elements, Type element) {
  return arith::IndexCastOp::create(
      b, b.getI32Type(), b.index(elements * getScalarBytes(element)));
}

/// `own`, followed by `next`, without the first `bytes` bytes.
static Value shiftRun(NestBuilder &b, Value own, Value next, Value bytes,
                      Type element) {
  int64_t count = getLaneCount(own.getType());
  Value both = vector::ShuffleOp::create(
      b, own, next, llvm::to_vector(llvm::seq(count + kWordsInVector)));
  both = shiftDown(b, both, bytes, getScalarBytes(element));
  return fromWords(b,
                   vector::ShuffleOp::create(b, both, both,
                                             llvm::to_vector(llvm::seq(count))),
                   element);
}

/// The first vector of `words` in the next lane.
static Value takeFromNext(NestBuilder &b, Value words) {
  return b.shuffle(
      gpu::ShuffleMode::DOWN,
      vector::ShuffleOp::create(b, words, words,
                                llvm::to_vector(llvm::seq(kWordsInVector))),
      1);
}

//===----------------------------------------------------------------------===//
// Loads
//===----------------------------------------------------------------------===//

RunLoader::RunLoader(NestBuilder &b, const Formula &formula,
                     const LaneGroup &group, int64_t rows)
    : b(b), formula(formula), group(group), rows(rows),
      rounds(llvm::divideCeilSigned(rows, group.size)) {
  for (Value input : formula.shared) {
    fetched[input] =
        b.alloc("fetched", input.getType(), Expr(rounds), Scope::Local);
    loaded[input] =
        b.alloc("shared", input.getType(), Expr(rows), Scope::Local);
    b.loop("round", rounds, LoopKind::Unroll, [&](const Expr &round) {
      b.store(b.constant(input.getType(), 0), fetched[input], round);
    });
  }
  for (const Formula::Stream &stream : formula.streams) {
    int64_t vectors = countVectors(stream.access, group);
    if (vectors == 0)
      narrow.push_back(stream.value);
    else
      streams.push_back(
          {&stream,
           b.alloc("words", b.getI32Type(),
                   {rows, (vectors + 1) * kWordsInVector}, Scope::Local),
           b.alloc("shifts", b.getI32Type(), Expr(rows), Scope::Local)});
  }
  narrow.append(formula.scattered);
  auto allocate = [&](Value input) {
    loaded[input] =
        b.alloc("run", input.getType(), {rows, group.runLength}, Scope::Local);
  };
  for (const Formula::Stream &stream : formula.streams)
    allocate(stream.value);
  llvm::for_each(formula.scattered, allocate);
}

void RunLoader::fetchAt(ArrayRef<Expr> point, const Expr &round) {
  IRMapping known = formula.bind(b, point);
  for (Value input : formula.shared)
    b.store(b.evaluate(input, known), fetched[input], round);
}

void RunLoader::fetch(RunAt getRun) {
  if (formula.shared.empty())
    return;
  b.loop("round", rounds, LoopKind::Unroll, [&](const Expr &round) {
    Expr row = round * group.size + group.lane;
    Run run = getRun(row);
    run.exists.push_back(Condition::lt(row, rows));
    b.when(run.exists, [&] { fetchAt(run.point, round); });
  });
}

IRMapping RunLoader::bindRow(const Run &run, const Expr &row) const {
  IRMapping known = formula.bind(b, run.point);
  for (Value input : formula.shared)
    known.map(input, b.load(loaded.at(input), row));
  return known;
}

IRMapping RunLoader::bind(const Run &run, const Expr &row,
                          const Expr &k) const {
  IRMapping known = bindRow(run, row);
  formula.moveTo(b, run.start + k, known);
  for (Value input : ready)
    known.map(input, b.load(loaded.at(input), {row, k}));
  return known;
}

/// The vector at the offset `first`, which reaches outside its buffer. Each
/// element enters at the far end, since registers cannot be indexed.
static Value loadAtEdge(NestBuilder &b, Value buffer, const Expr &first,
                        VectorType type) {
  int64_t lanes = type.getNumElements();
  Value cell =
      b.alloc("edge", b.getI32Type(), Expr(kWordsInVector), Scope::Local);
  b.store(b.constant(getWords(b, 1), 0), cell, Expr(0));
  b.loop("element", lanes, [&](const Expr &k) {
    Exprs indices(getSizes(buffer).size());
    indices.back() = first + k;
    Value element = b.choose(
        {Condition::ge(first + k, 0),
         Condition::lt(first + k, product(getSizes(buffer)))},
        [&] { return b.load(buffer, indices); },
        b.constant(type.getElementType(), 0));
    Value old = fromWords(b, b.load(cell, Expr(0), getWords(b, 1)),
                          type.getElementType());
    Value moved = vector::ShuffleOp::create(
        b, old, vector::BroadcastOp::create(b, type, element),
        llvm::to_vector(llvm::seq<int64_t>(1, lanes + 1)));
    b.store(toWords(b, moved), cell, Expr(0));
  });
  return b.load(cell, Expr(0), getWords(b, 1));
}

void RunLoader::loadVectors(const WideStream &wide, const Run &run,
                            const Expr &row) {
  const Access &access = wide.stream->access;
  int64_t vectors = countVectors(access, group);
  int64_t lanes = group.runLength / vectors;
  auto type = VectorType::get(lanes, access.type);
  b.store(b.constant(getWords(b, vectors + 1), 0), wide.words, {row, 0});
  b.store(b.constant(b.getI32Type(), 0), wide.shifts, row);

  auto loadAll = [&](IRMapping &known) {
    Expr origin = Formula::restate(b, access.getOffset(), known);
    Expr shift = mod(Expr::address(access.buffer) + origin, lanes);
    b.store(countBytes(b, shift, access.type), wide.shifts, row);
    bool endsInGroup = run.upper.asConstant().value_or(INT32_MAX) + lanes - 1 <=
                       group.size * group.runLength;
    b.loop("vector", vectors + !endsInGroup, LoopKind::Unroll,
           [&](const Expr &number) {
             Expr start = run.start - shift + number * lanes,
                  first = origin + start;
             // Only the last lane has no neighbour to give it the vector after
             // its own.
             Expr toCome = vectors - number;
             Conditions isNeeded{Condition::lt(start, run.upper),
                                 Condition::gt(start + lanes, run.lower),
                                 Condition::ge(group.lane + toCome * group.size,
                                               group.size - 1),
                                 Condition::gt(shift + toCome, 0)};
             Exprs indices(access.indices.size()),
                 place{row, number * kWordsInVector};
             indices.back() = first;
             b.when(isNeeded, [&] {
               b.when(
                   {Condition::ge(first, 0),
                    Condition::le(first + lanes,
                                  product(getSizes(access.buffer)))},
                   [&] {
                     b.store(toWords(b, b.load(access.buffer, indices, type)),
                             wide.words, place);
                   },
                   [&] {
                     b.store(loadAtEdge(b, access.buffer, first, type),
                             wide.words, place);
                   });
             });
           });
  };
  b.when(run.exists, [&] {
    IRMapping known = bindRow(run, row);
    b.when(
        Formula::restate(b, wide.stream->checks, known),
        [&] { loadAll(known); }, [&] { b.clone(*wide.stream->failure); });
  });
}

/// The shift of every row of `access`, if all have the same.
static std::optional<Expr> findCommonShift(const Access &access, unsigned axis,
                                           int64_t lanes) {
  Value index = getLoopsAround(access.getStage())[axis].getIndex();
  Expr rest = access.getOffset().replace(index, 0).splitMultiples(lanes).second;
  if (rest.usesIndex())
    return std::nullopt;
  return mod(Expr::address(access.buffer) + rest, lanes);
}

void RunLoader::alignVectors(const WideStream &wide, const Expr &row) {
  const Access &access = wide.stream->access;
  int64_t vectors = countVectors(access, group);
  Value own = b.load(wide.words, {row, 0}, getWords(b, vectors));
  Conditions isShifted;
  if (auto shift = findCommonShift(access, *formula.vectorAxis,
                                   group.runLength / vectors))
    isShifted.push_back(Condition::gt(*shift, 0));
  auto shift = [&] {
    Value next =
        b.load(wide.words, {row, vectors * kWordsInVector}, getWords(b, 1));
    if (group.size > 1) {
      Value neighbours = takeFromNext(b, own);
      next = b.choose(
          Condition::lt(group.lane, group.size - 1), [&] { return neighbours; },
          next);
    }
    return shiftRun(b, own, next, b.load(wide.shifts, row), access.type);
  };
  b.store(b.choose(isShifted, shift, fromWords(b, own, access.type)),
          loaded[wide.stream->value], {row, 0});
}

/// Each step goes over all rows, so that their loads are in flight together.
void RunLoader::load(RunAt getRun) {
  auto forRows = [&](NestBuilder::LoopBody body) {
    b.loop("row", rows, LoopKind::Unroll, body);
  };
  for (Value input : formula.shared)
    forRows([&](const Expr &row) {
      Value value = b.load(fetched[input], floorDiv(row, group.size));
      if (group.size > 1)
        value = b.shuffle(gpu::ShuffleMode::IDX, value,
                          group.warpLane - group.lane + mod(row, group.size));
      b.store(value, loaded[input], row);
    });
  for (const WideStream &wide : streams)
    forRows([&](const Expr &row) { loadVectors(wide, getRun(row), row); });
  for (const WideStream &wide : streams) {
    forRows([&](const Expr &row) { alignVectors(wide, row); });
    ready.push_back(wide.stream->value);
  }
  for (Value input : narrow) {
    forRows([&](const Expr &row) {
      Run run = getRun(row);
      b.loop("element", group.runLength, LoopKind::Unroll, [&](const Expr &k) {
        auto read = [&] {
          IRMapping known = bind(run, row, k);
          return b.evaluate(input, known);
        };
        b.store(b.choose(run.has(k), read, b.constant(input.getType(), 0)),
                loaded[input], {row, k});
      });
    });
    ready.push_back(input);
  }
}

//===----------------------------------------------------------------------===//
// Stores
//===----------------------------------------------------------------------===//

/// Whether the lanes may store each other's elements of `access`.
static bool mayShift(const Access &access, const Formula &formula) {
  if (!formula.vectorAxis ||
      !runsAlong(access, *formula.vectorAxis, formula.varying))
    return false;
  Value index =
      getLoopsAround(access.getStage())[*formula.vectorAxis].getIndex();
  // What another lane has read in this kernel must not be overwritten.
  return access.indices.back().uses(index) &&
         llvm::none_of(findAccessOps(access.buffer), [](Operation *op) {
           return isa<LoadOp>(op) && op->getParentOfType<KernelOp>();
         });
}

void sched::storeRun(NestBuilder &b, Value values, const Formula &formula,
                     const Access &access, const LaneGroup &group,
                     const Run &run) {
  auto getIndices = [&](const Expr &coordinate) {
    IRMapping known = formula.bind(b, run.point);
    formula.moveTo(b, coordinate, known);
    return Formula::restate(b, access.indices, known);
  };
  auto storeOne = [&](Value from, const Expr &k, const Expr &shift,
                      Conditions where) {
    where.append(run.has(k + shift));
    b.when(where, [&] {
      b.store(b.load(from, k), access.buffer,
              getIndices(run.start + k + shift));
    });
  };
  int64_t vectors = countVectors(access, group), length = group.runLength;
  if (vectors == 0 || group.size == 1 || !mayShift(access, formula)) {
    b.loop("element", length, LoopKind::Vectorize,
           [&](const Expr &k) { storeOne(values, k, 0, {}); });
    return;
  }

  int64_t lanes = length / vectors;
  Access first = access;
  first.indices = getIndices(0);
  Expr head = mod(-first.getAddress(), lanes);
  Value own =
      toWords(b, b.load(values, Expr(0), VectorType::get(length, access.type)));
  Value shifted = b.alloc("shifted", access.type, Expr(length), Scope::Local);
  b.store(shiftRun(b, own, takeFromNext(b, own),
                   countBytes(b, head, access.type), access.type),
          shifted, Expr(0));
  b.loop("element", lanes - 1, LoopKind::Unroll, [&](const Expr &k) {
    storeOne(values, k, 0,
             {Condition::eq(group.lane, 0), Condition::lt(k, head)});
  });
  b.loop("vector", vectors, LoopKind::Unroll, [&](const Expr &number) {
    b.loop("element", lanes, LoopKind::Vectorize, [&](const Expr &lane) {
      Expr k = number * lanes + lane;
      storeOne(
          shifted, k, head,
          {Condition::lt(group.lane * length + k + head, group.size * length)});
    });
  });
}
