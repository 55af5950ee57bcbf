//===- Inlining.cpp - Which producers need no buffer ----------------------===//
//
// Inlining saves a trip through memory, and costs one evaluation for each read.
// A producer that would be evaluated too often keeps its stage, which a rule
// may still compute under its consumer: the `exp` of a softmax, the padding of
// a convolution, the dequantized operand of a matmul.
//
// In `(a + b) * c`, the sum costs 1 and is read once, so it is inlined. A
// softmax's `exp(x - max)` costs 11 and has two readers, which is above the
// limit of 8.
//
//===----------------------------------------------------------------------===//

#include "Planner.h"
#include "selvage/Analysis/Memory/Scatter.h"
#include "selvage/Analysis/Sort.h"
#include "selvage/Analysis/Threads/Placement.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "selvage/Analysis/Reduction/Segment.h"
#include "selvage/Graph/Constants.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

/// Costs count additions. This is about that of storing and loading one
/// element.
constexpr int64_t kCheap = 8;
constexpr int64_t kSlowOp = 10;
/// Beyond this, a body outgrows the registers, and compile time with it.
constexpr int64_t kMaxCost = 256;
/// The divisions allowed in the offset of one load. Each reshape and
/// transposition in turn can double them.
constexpr int64_t kMaxDivisions = 8;
/// The loads and branches of a body, which cost nothing by `getCost`.
constexpr int64_t kMaxOps = 512;

static int64_t getCost(StageOp stage) {
  int64_t cost = 0;
  stage.getBody()->walk([&](Operation *op) {
    if (isa<math::MathDialect>(op->getDialect()) ||
        isa<arith::DivFOp, arith::RemFOp, arith::DivSIOp, arith::DivUIOp,
            arith::RemSIOp, arith::RemUIOp>(op))
      cost += kSlowOp;
    else if (!isa<CastOpInterface, arith::ConstantOp, loop::LoadOp,
                  loop::StoreOp>(op))
      ++cost;
  });
  return cost;
}

/// Whether several points of its stage may read one element of `producer`.
static bool repeats(const Access &read, StageOp producer) {
  StageOp consumer = read.getStage();
  Expr excess = countPoints(consumer) - countPoints(producer);
  if (excess.asConstant().value_or(1) <= 0)
    return false;
  llvm::SetVector<size_t> used = getAxesOf(read);
  // Segments share their positions out among them.
  if (std::optional<Segment> segment = Segment::of(consumer))
    if (llvm::is_contained(read.indices, resolveAxes(segment->position)))
      return false;
  for (auto [position, axis] : llvm::enumerate(consumer.getAxes()))
    if (axis.extent != Expr(1) && !used.contains(position))
      return true;
  return llvm::any_of(read.indices, [&](const Expr &index) {
    return getAxesOf(index, consumer).size() > 1;
  });
}

/// The loads that move as many elements as `stage` has points.
static int64_t countStreams(StageOp stage) {
  return llvm::count_if(collectAccesses(stage), [&](const Access &access) {
    return !access.isWrite &&
           llvm::all_of(llvm::enumerate(stage.getAxes()), [&](auto axis) {
             return axis.value().extent == Expr(1) ||
                    getAxesOf(access).contains(axis.index());
           });
  });
}

static bool isWorthRepeating(const Access &read, int64_t cost) {
  StageOp consumer = read.getStage();
  llvm::SetVector<size_t> used = getAxesOf(read);
  if (llvm::any_of(used, [&](size_t at) { return consumer.getReduces()[at]; }))
    return false;
  // A value that is invariant in the innermost loop is hoisted out of it.
  return cost <= kCheap || !used.contains(consumer.getAxes().size() - 1);
}

/// Whether `stage` only pads the input of one pooling or depthwise convolution.
/// Those do so little with an element that a test costs less than a copy.
static bool padsWindow(StageOp stage, ArrayRef<StageOp> consumers) {
  WalkResult computes = stage.getBody()->walk([](Operation *op) {
    return WalkResult(success(
        isa<loop::IfOp, loop::YieldOp, loop::LoadOp, loop::StoreOp>(op)));
  });
  return !computes.wasInterrupted() && consumers.size() == 1 &&
         StageOp(consumers[0]).isReduction() && !findMatmul(consumers[0]) &&
         countPoints(consumers[0]).asConstant();
}

/// Whether `stage` lists the coordinates of a scatter's updates. Those that do
/// not come from memory cost nothing once the scatter sees them.
static bool listsCoordinates(StageOp stage, ArrayRef<StageOp> consumers) {
  WalkResult computes = stage.getBody()->walk([](Operation *op) {
    return WalkResult(
        success(isa<loop::LoopDialect>(op->getDialect()) ||
                isa<CastOpInterface, arith::ConstantOp>(op) ||
                llvm::all_of(op->getResultTypes(), llvm::IsaPred<IndexType>)));
  });
  return !computes.wasInterrupted() && llvm::all_of(consumers, isScatter);
}

static bool savesWork(StageOp stage, ArrayRef<StageOp> consumers) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  int64_t cost = getCost(stage);
  if (stage.isReduction() || stage.hasInit() || consumers.empty() ||
      cost > kMaxCost)
    return false;
  // A copy, a cast, a transpose, a broadcast or a fill.
  if (cost == 0 || padsWindow(stage, consumers) ||
      listsCoordinates(stage, consumers))
    return true;

  SmallVector<Access> reads;
  for (StageOp consumer : consumers)
    for (const Access &access : collectAccesses(consumer))
      if (outputs.contains(access.buffer) &&
          llvm::none_of(reads, [&](const Access &other) {
            return other.getStage() == consumer &&
                   other.buffer == access.buffer &&
                   other.indices == access.indices;
          }))
        reads.push_back(access);
  bool isSmall = true;
  for (const Access &read : reads) {
    bool isRepeated = repeats(read, stage);
    if (isRepeated && !isWorthRepeating(read, cost))
      return false;
    isSmall &= isRepeated;
  }
  if (reads.size() == 1)
    return true;
  return isSmall ? cost <= kCheap + kSlowOp
                 : cost <= kCheap && countStreams(stage) <= 1;
}

/// Whether the indices stay plain enough. A division by an axis that reduces
/// would sit in the innermost loop of a matmul, which the stage's own pass over
/// the data avoids.
static bool keepsIndicesPlain(StageOp stage, const Planner &planner) {
  SmallVector<Access> own = collectAccesses(stage);
  for (const Access &store : own) {
    if (!store.isWrite)
      continue;
    SmallVector<Expr> stored = planner.restater.getPlainPattern(store.op);
    for (Operation *read : findAccessOps(store.buffer)) {
      if (stage->isAncestor(read))
        continue;
      SmallVector<Expr> wanted = planner.restater.getPlainPattern(read);
      SmallVector<Expr> point(stage.getReduces().size());
      for (auto [index, value] : llvm::zip_equal(stored, wanted))
        if (auto axis = index.asAtom();
            axis && axis->getKind() == Atom::Kind::Variable)
          point[axis->getPosition()] = value;
      ArrayRef<bool> reduces = read->getParentOfType<StageOp>().getReduces();
      auto dividesReduction = [&](const Expr &offset) {
        return offset.contains([&](const Atom &division) {
          return !division.isLeaf() &&
                 division.getLhs().contains([&](const Atom &axis) {
                   return axis.getKind() == Atom::Kind::Variable &&
                          reduces[axis.getPosition()];
                 });
        });
      };
      bool didSo = dividesReduction(
          planner.getOffset(read, wanted, loop::getSizes(store.buffer)));
      for (const Access &load : own) {
        if (load.isWrite)
          continue;
        Expr offset = planner.getOffset(
            read, evaluate(planner.restater.getPlainPattern(load.op), point),
            loop::getSizes(load.buffer));
        if (countDivisions(offset) > kMaxDivisions ||
            (!didSo && dividesReduction(offset)))
          return false;
      }
    }
  }
  return true;
}

/// Whether `stage` is better computed on a matmul's accumulators while they are
/// in registers.
static bool staysEpilogue(StageOp stage, ArrayRef<StageOp> consumers,
                          const Planner &planner) {
  auto hasPoints = [&](StageOp other, bool withReduction) {
    return planner.simplify(countPoints(other, withReduction)) ==
           planner.simplify(countPoints(stage));
  };
  if (getCost(stage) == 0 ||
      (consumers.size() == 1 && hasPoints(consumers[0], true) &&
       !StageOp(consumers[0]).isReduction() &&
       planner.readsInPlace(consumers[0], getWrittenBuffers(stage).front())))
    return false;
  return llvm::any_of(collectAccesses(stage), [&](const Access &access) {
    StageOp producer = StageGraph::getProducer(access.buffer);
    return producer && producer != stage && hasPoints(producer, false) &&
           findMatmul(producer) &&
           StageGraph::getConsumers(producer).size() == 1;
  });
}

/// Whether `stage`, which reads only constants, is better computed once.
static bool staysConstant(StageOp stage, ArrayRef<StageOp> consumers,
                          const Planner &planner) {
  Expr inputs;
  for (const Access &access : collectAccesses(stage))
    if (!access.isWrite)
      inputs = inputs + product(loop::getSizes(access.buffer));
  bool isCopy = getCost(stage) == 0;
  if (inputs == Expr(0) ||
      (isCopy && (inputs - countPoints(stage)).getConstantTerm() < 0))
    return false;
  // A matmul packs its operand as it likes, which is done once too.
  return llvm::any_of(consumers, [&](StageOp consumer) {
    return !graph::isFoldable(loop::getRoot(consumer), planner.constants) &&
           !(isCopy && succeeded(Contraction::recognize(consumer)));
  });
}

/// Whether `last` would still find the inputs of `stage` as they were.
static bool keepsInputs(StageOp stage, StageOp last) {
  Operation *begin = loop::getRoot(stage), *end = loop::getRoot(last);
  return llvm::all_of(collectAccesses(stage), [&](const Access &access) {
    return access.isWrite ||
           llvm::none_of(findAccessOps(access.buffer), [&](Operation *other) {
             Operation *place = loop::getRoot(other);
             return isa<loop::StoreOp>(other) &&
                    !place->isBeforeInBlock(begin) &&
                    !end->isBeforeInBlock(place);
           });
  });
}

bool autoschedule::hasDynamicEdges(StageOp stage) {
  return stage
      .walk([](loop::IfOp branch) {
        return WalkResult(success(
            llvm::all_of(branch.getConditions(), [](const Condition &edge) {
              return dependsOnMemory(edge.expr) ||
                     !edge.expr.contains([](const Atom &atom) {
                       return atom.getKind() == Atom::Kind::Dim;
                     });
            })));
      })
      .wasInterrupted();
}

/// Whether it reads what it writes, as a reduction, a scan and a scatter do.
static bool carriesValues(StageOp stage) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  return stage.isReduction() ||
         llvm::any_of(collectAccesses(stage), [&](const Access &access) {
           return !access.isWrite && outputs.contains(access.buffer);
         });
}

static void inlineInOrder(Planner &planner) {
  for (StageOp stage : planner.getFreeStages()) {
    bool isConstant =
        graph::isFoldable(loop::getRoot(stage), planner.constants);
    if (isConstant)
      planner.constants.insert_range(getWrittenBuffers(stage));
    Stages consumers = StageGraph::getConsumers(stage);
    auto hasRoom = [&](StageOp consumer) {
      return planner.graph.isFree(consumer) &&
             !(carriesValues(consumer) && hasDynamicEdges(stage)) &&
             loop::countOps(consumer) + loop::countOps(stage) <= kMaxOps;
    };
    if (StageGraph::isIntermediate(stage) && llvm::all_of(consumers, hasRoom) &&
        savesWork(stage, consumers) && keepsInputs(stage, consumers.back()) &&
        !staysEpilogue(stage, consumers, planner) &&
        !(isConstant && staysConstant(stage, consumers, planner)) &&
        keepsIndicesPlain(stage, planner) && !Sort::findAround(stage))
      planner.computeInline(stage);
  }
}

void autoschedule::inlineProducers(Planner &planner) {
  inlineInOrder(planner);
  // The readers of a stage may have become one since, as those in a GELU do.
  inlineInOrder(planner);
}
