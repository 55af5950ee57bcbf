//===- Moves.cpp - One random use of each primitive -----------------------===//

#include "Moves.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;
using loop::ForOp;
using loop::LoopKind;
using loop::StageOp;

static constexpr int64_t kMaxDrawnThreads = 256;

static bool isSerial(ForOp loop) { return loop.getKind() == LoopKind::Serial; }

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

Loops Moves::getLoops(Name stage, Filter filter) {
  StageOp op = draft.findStage(stage);
  Loops loops = op ? loop::getLoopsAround(op) : Loops();
  llvm::erase_if(loops, [&](ForOp loop) { return filter && !filter(loop); });
  return loops;
}

Loops Moves::getSerialLoops(Name stage) {
  StageOp op = draft.findStage(stage);
  Loops own = op ? getOwnLoops(op) : Loops();
  bool takesShared = choose.oneIn(6);
  return getLoops(stage, [&](ForOp loop) {
    return isSerial(loop) && (takesShared || llvm::is_contained(own, loop));
  });
}

ForOp Moves::pick(const Loops &loops) {
  return loops.empty() ? nullptr : choose.among(loops);
}

/// A loop of at most `limit` iterations, with a static extent: `loop`, or the
/// inside of a split of it. Null if that is refused.
ForOp Moves::makeShort(Name stage, ForOp loop, int64_t limit,
                       std::initializer_list<int64_t> factors) {
  if (!loop)
    return nullptr;
  if (loop.getExtent().asConstant().value_or(INT64_MAX) <= limit &&
      !choose.oneIn(3))
    return loop;
  size_t depth = loop::getLoopsAround(loop).size();
  int64_t factor = std::min(choose.among(factors), limit);
  SmallVector<Word> words{loop, "by", factor};
  words.append(drawEnds(stage));
  if (!draft.attempt("split", words))
    return nullptr;
  return getLoops(stage)[depth + 1];
}

/// Mostly the first of `axes` that the stage's own loops leave free. A loop
/// that it shares may hold the axis already, as in a cooperative fetch.
std::string Moves::drawAxis(Name stage, ArrayRef<LoopKind> axes) {
  SmallVector<LoopKind> free(axes);
  for (ForOp loop : getOwnLoops(draft.findStage(stage)))
    llvm::erase(free, loop.getKind());
  LoopKind axis =
      free.empty() || choose.oneIn(5) ? choose.among(axes) : free.front();
  return stringifyLoopKind(axis).str();
}

std::string Moves::drawScope() {
  return choose.among({"shared", "shared", "local", "local", "global"});
}

/// Where a split's first tile starts, and what becomes of its last.
SmallVector<Word> Moves::drawEnds(Name stage) {
  if (!choose.oneIn(4))
    return {};
  if (!choose.oneIn(3))
    return {choose.among({"tail shift_inward", "tail round_up"})};
  return {"aligned to", draft.findStage(stage),
          choose.among({"output 0", "input 0"})};
}

//===----------------------------------------------------------------------===//
// The shape of a nest
//===----------------------------------------------------------------------===//

void Moves::split(Name stage) {
  ForOp loop = pick(getSerialLoops(stage));
  if (!loop)
    return;
  auto drawFactor = [&] {
    return choose.among<int64_t>({2, 2, 3, 4, 4, 5, 7, 8, 16, 32, 33, 1});
  };
  SmallVector<Word> words{loop, choose.oneIn(5) ? "into" : "by", drawFactor()};
  if (choose.oneIn(6))
    words.append({",", choose.among<int64_t>({2, 3, 4})});
  words.append(drawEnds(stage));
  draft.attempt("split", words);
}

void Moves::fuse(Name stage) {
  Loops loops = getSerialLoops(stage);
  if (loops.size() < 2)
    return;
  size_t count = loops.size() > 2 && choose.oneIn(4) ? 3 : 2;
  size_t first = choose.below(loops.size() - count + 1);
  draft.attempt("fuse", {Loops(ArrayRef(loops).slice(first, count))});
}

void Moves::reorder(Name stage) {
  Loops loops = choose.oneIn(4) ? getLoops(stage) : getSerialLoops(stage);
  if (loops.size() < 2)
    return;
  choose.shuffle(loops);
  loops.truncate(2 + choose.below(loops.size() - 1));
  draft.attempt("reorder", {loops});
}

void Moves::partition(Name stage) {
  if (ForOp loop = pick(getSerialLoops(stage)))
    draft.attempt(
        "partition",
        {loop, "at", choose.among({"1", "-1", "1, -1", "2, 5", "3"})});
}

void Moves::merge(Name stage) {
  auto getSibling = [](ForOp loop) {
    Operation *next = loop->getNextNode();
    while (next && !isa<ForOp>(next))
      next = next->getNextNode();
    return cast_or_null<ForOp>(next);
  };
  if (ForOp loop = pick(getLoops(stage, getSibling)))
    draft.attempt("merge", {Loops{loop, getSibling(loop)}});
}

void Moves::addUnitLoop(Name stage) {
  if (StageOp op = draft.findStage(stage))
    draft.attempt("add_unit_loop", {op});
}

void Moves::assume(Name stage) {
  auto isDynamic = [](ForOp loop) { return !loop.getExtent().asConstant(); };
  if (ForOp loop = pick(getLoops(stage, isDynamic)))
    draft.attempt("assume",
                  {loop, "max", choose.among<int64_t>({140, 256, 2048})});
}

//===----------------------------------------------------------------------===//
// How a loop runs
//===----------------------------------------------------------------------===//

void Moves::bindBlock(Name stage) {
  Loops loops = getSerialLoops(stage);
  if (!choose.oneIn(10))
    llvm::erase_if(loops, isReducing);
  if (!loops.empty())
    draft.attempt("bind", {choose.oneIn(4) ? pick(loops) : loops.front(), "to",
                           drawAxis(stage, loop::kBlockAxes)});
}

void Moves::bindThread(Name stage) {
  int64_t room = kMaxDrawnThreads;
  if (StageOp op = draft.findStage(stage))
    for (ForOp loop : getOwnLoops(op))
      if (llvm::is_contained(loop::kThreadAxes, loop.getKind()))
        room /= std::max<int64_t>(loop.getExtent().asConstant().value_or(1), 1);
  if (ForOp loop = makeShort(stage, pick(getSerialLoops(stage)),
                             std::max<int64_t>(room, 1),
                             {2, 3, 4, 5, 7, 8, 12, 16, 32, 32, 33, 48, 64}))
    draft.attempt("bind", {loop, "to", drawAxis(stage, loop::kThreadAxes)});
}

void Moves::bindVirtualThread(Name stage) {
  if (ForOp loop = makeShort(stage, pick(getSerialLoops(stage)), 3, {2, 3}))
    draft.attempt("bind", {loop, "to vthread"});
}

void Moves::parallel(Name stage) {
  if (ForOp loop = pick(getSerialLoops(stage)))
    draft.attempt("parallel", {loop});
}

void Moves::vectorize(Name stage) {
  Loops loops = getSerialLoops(stage);
  if (loops.empty())
    return;
  if (ForOp loop =
          makeShort(stage, choose.oneIn(8) ? pick(loops) : loops.back(), 16,
                    {2, 3, 4, 4, 4, 8, 8, 16}))
    draft.attempt("vectorize", {loop});
}

void Moves::unroll(Name stage) {
  if (ForOp loop = makeShort(stage, pick(getSerialLoops(stage)), 4, {2, 3, 4}))
    draft.attempt("unroll", {loop});
}

//===----------------------------------------------------------------------===//
// Stages
//===----------------------------------------------------------------------===//

bool Moves::moveUnder(StringRef primitive, StageOp stage,
                      const Stages &others) {
  if (others.empty())
    return false;
  ForOp loop = pick(loop::getLoopsAround(choose.among(others)));
  return loop && draft.attempt(primitive, {stage, "under", loop});
}

bool Moves::computeAt(Name stage) {
  StageOp op = draft.findStage(stage);
  return op && moveUnder("compute_at", op, draft.getConsumers(op));
}

bool Moves::reverseComputeAt(Name stage) {
  StageOp op = draft.findStage(stage);
  return op && moveUnder("reverse_compute_at", op, draft.getProducers(op));
}

bool Moves::computeInline(Name stage) {
  StageOp op = draft.findStage(stage);
  return op && !draft.getConsumers(op).empty() &&
         draft.attempt("compute_inline", {op});
}

bool Moves::reverseComputeInline(Name stage) {
  StageOp op = draft.findStage(stage);
  return op && !draft.getProducers(op).empty() &&
         draft.attempt("reverse_compute_inline", {op});
}

Moves::NewStage Moves::cacheRead(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || countInputs(op) == 0)
    return std::nullopt;
  SmallVector<Word> words{op, "input", choose.below(countInputs(op)), "in",
                          drawScope()};
  if (StageOp other = choose.among(draft.getStages());
      other != op && choose.oneIn(4))
    words.append({"for", other});
  return draft.attemptNewStage("cache_read", words);
}

Moves::NewStage Moves::cacheWrite(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op)
    return std::nullopt;
  return draft.attemptNewStage("cache_write", {op, "output 0 in", drawScope()});
}

Moves::NewStage Moves::rfactor(Name stage) {
  ForOp loop = pick(getLoops(stage, isReducing));
  return loop ? draft.attemptNewStage("rfactor", {loop}) : std::nullopt;
}

Moves::NewStage Moves::decomposeReduction(Name stage) {
  StageOp op = draft.findStage(stage);
  Loops loops = getLoops(stage);
  if (loops.empty() || !op.hasInit())
    return std::nullopt;
  auto *firstReducing = llvm::find_if(loops, isReducing);
  if (firstReducing != loops.end() && !choose.oneIn(8))
    loops.erase(firstReducing + 1, loops.end());
  return draft.attemptNewStage("decompose_reduction",
                               {op, "before", pick(loops)});
}

//===----------------------------------------------------------------------===//
// Storage
//===----------------------------------------------------------------------===//

void Moves::setScope(Name stage) {
  StageOp op = draft.findStage(stage);
  if (op && !draft.getConsumers(op).empty())
    draft.attempt("set_scope", {op, "output 0 in", drawScope()});
}

void Moves::storageAlign(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || getOutputRank(op) < 2 || draft.getConsumers(op).empty())
    return;
  int64_t factor = choose.among({2, 4, 8, 32});
  draft.attempt("storage_align",
                {op, "output 0 dim", choose.below(getOutputRank(op) - 1),
                 "factor", factor, "offset", choose.below(factor)});
}

void Moves::transformLayout(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || getOutputRank(op) == 0 || draft.getConsumers(op).empty())
    return;
  AffineMap identity =
      AffineMap::getMultiDimIdentityMap(getOutputRank(op), op.getContext());
  SmallVector<AffineExpr> places(identity.getResults());
  choose.shuffle(places);
  AffineExpr last = places.pop_back_val();
  int64_t factor = choose.among({2, 3, 4, 8});
  enum Layout : uint8_t { Permuted, Tiled, Padded, Swizzled };
  switch (choose.among({Permuted, Tiled, Padded, Swizzled})) {
  case Permuted:
    places.push_back(last);
    break;
  case Tiled:
    places.insert(places.begin(), last.floorDiv(factor));
    places.push_back(last % factor);
    break;
  case Padded:
    places.push_back(last + factor);
    break;
  case Swizzled:
    places.push_back(last.floorDiv(factor));
    places.push_back((last + places.front()) % factor);
    break;
  }
  auto map = AffineMap::get(identity.getNumDims(), 0, places, op.getContext());
  draft.attempt(
      "transform_layout",
      {op, "output 0 to", llvm::formatv("{0}", AffineMapAttr::get(map)).str()});
}

void Moves::flatten(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || countInputs(op) == 0 || op.getAxes().size() < 2)
    return;
  int64_t from = choose.below(op.getAxes().size() - 1);
  draft.attempt("flatten", {op, "input", choose.below(countInputs(op)), "from",
                            from, "to", from + 1});
}

void Moves::permute(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op || op.getAxes().size() < 2)
    return;
  auto order = llvm::to_vector(llvm::seq(op.getAxes().size()));
  choose.shuffle(order);
  draft.attempt("permute", {op, llvm::interleaved_array(order).str()});
}

void Moves::coalesce(Name stage) {
  StageOp op = draft.findStage(stage);
  if (!op)
    return;
  SmallVector<Word> words{op};
  for (StageOp consumer : draft.getConsumers(op))
    if (choose.oneIn(2))
      words.append({",", consumer});
  draft.attempt("coalesce", words);
}

void Moves::rollingBuffer(Name stage) {
  StageOp op = draft.findStage(stage);
  if (op && !draft.getConsumers(op).empty() &&
      getOwnLoops(op).size() < getLoops(stage).size())
    draft.attempt("rolling_buffer", {op, "output 0"});
}

template <auto Move>
static void make(Moves &moves, Moves::Name stage) {
  (moves.*Move)(stage);
}

SmallVector<Moves::Move, 32> Moves::getAll() const {
  SmallVector<Move, 32> moves{
      make<&Moves::split>,           make<&Moves::fuse>,
      make<&Moves::reorder>,         make<&Moves::partition>,
      make<&Moves::merge>,           make<&Moves::assume>,
      make<&Moves::vectorize>,       make<&Moves::unroll>,
      make<&Moves::computeAt>,       make<&Moves::reverseComputeAt>,
      make<&Moves::computeInline>,   make<&Moves::reverseComputeInline>,
      make<&Moves::cacheRead>,       make<&Moves::cacheWrite>,
      make<&Moves::rfactor>,         make<&Moves::decomposeReduction>,
      make<&Moves::setScope>,        make<&Moves::storageAlign>,
      make<&Moves::transformLayout>, make<&Moves::rollingBuffer>,
      make<&Moves::addUnitLoop>,     make<&Moves::asMatmul>,
      make<&Moves::pipeline>,        make<&Moves::flatten>,
      make<&Moves::permute>,         make<&Moves::coalesce>};
  if (draft.isOnGpu())
    moves.append({make<&Moves::bindBlock>, make<&Moves::bindThread>,
                  make<&Moves::bindThread>, make<&Moves::bindVirtualThread>});
  else
    moves.push_back(make<&Moves::parallel>);
  return moves;
}

void Moves::oneOf(ArrayRef<Move> moves) {
  if (Stages stages = draft.getStages(); !stages.empty()) {
    std::string stage = choose.among(stages).getStageName().str();
    choose.among(moves)(*this, stage);
  }
}
