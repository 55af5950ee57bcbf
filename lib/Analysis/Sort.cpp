//===- Sort.cpp - Recognizing a sort --------------------------------------===//
//
// The network runs these loops in this order, with any others over rows:
//
//   for round, step in ceil(log2 n), j in n:
//     run = 1 << round
//     p = j ^ (step == 0 ? 2 * run - 1 : run >> step)
//     if j < p < n and R[p] comes before R[j]: exchange them
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Sort.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Support/SortLimits.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using arith::CmpIPredicate;
using matchers::m_Any;

namespace {
class Recognizer {
public:
  explicit Recognizer(StageOp network) { sort.network = network; }

  /// Why it is no sort, or nothing.
  StringRef run();

  Sort sort;

private:
  bool areEqual(const Expr &a, const Expr &b) const {
    return sort.facts.proves(Condition::eq(a, b));
  }
  bool readPartner();
  bool hasAllRounds(const Expr &extent) const;
  bool readExchange(Value buffer);
  bool readOrder();
  bool findNeighbours();
  std::optional<Sort::AxisMap> mapAxes(const Access &access,
                                       ArrayRef<size_t> otherAxes = {}) const;
  bool readFill();
  bool readTake();

  scf::IfOp exchange;
  Expr position, partner, length;
  SmallVector<size_t, 2> roundAxes;
  SmallVector<Expr> own;
};
} // namespace

static Expr read(Value index) { return resolveAxes(Expr::of(index)); }

static std::optional<size_t> findAxis(StageOp stage, const Expr &index) {
  for (auto [number, axis] : llvm::enumerate(stage.getAxes()))
    if (axis.binding == index && !axis.reduces)
      return number;
  return std::nullopt;
}

static arith::CmpIOp getComparison(Value test, CmpIPredicate predicate) {
  auto op = test.getDefiningOp<arith::CmpIOp>();
  return op && op.getPredicate() == predicate && op.getLhs().getType().isIndex()
             ? op
             : nullptr;
}

/// Whether 2 to the power of `extent` is at least the length, and no shift by
/// less than `extent` overflows.
bool Recognizer::hasAllRounds(const Expr &extent) const {
  if (std::optional<int64_t> rounds = extent.asConstant())
    return *rounds >= 0 && *rounds < 62 &&
           sort.facts.proves(Condition::le(length, int64_t{1} << *rounds));
  std::optional<Atom> atom = extent.asAtom();
  Value width, last;
  return atom && atom->getKind() == Atom::Kind::Value &&
         matchPattern(atom->getValue(),
                      m_Op<arith::IndexCastUIOp>(m_Op<arith::SubIOp>(
                          m_Any(&width),
                          m_Op<arith::TruncIOp>(m_Op<math::CountLeadingZerosOp>(
                              m_Op<arith::IndexCastOp>(m_Any(&last))))))) &&
         getConstantIntValue(width) == 64 &&
         llvm::all_of(last.getUsers(),
                      [](Operation *user) {
                        return !isa<arith::IndexCastOp>(user) ||
                               user->getResult(0).getType().isInteger(64);
                      }) &&
         sort.facts.proves({Condition::ge(read(last), length - 1),
                            Condition::ge(read(last), 0),
                            Condition::le(read(last), kMaxSortedRow)});
}

bool Recognizer::readPartner() {
  Value first, second, from, isFirst, mirror, run, step, one, round;
  if (!matchPattern(exchange.getCondition(),
                    m_Op<arith::AndIOp>(m_Any(&first), m_Any(&second))))
    return false;
  arith::CmpIOp leads = getComparison(first, CmpIPredicate::slt);
  arith::CmpIOp exists = getComparison(second, CmpIPredicate::slt);
  if (!leads || !exists || leads.getRhs() != exists.getLhs() ||
      !matchPattern(leads.getRhs(),
                    m_Op<arith::XOrIOp>(m_Any(&from),
                                        m_Op<arith::SelectOp>(
                                            m_Any(&isFirst), m_Any(&mirror),
                                            m_Op<arith::ShRUIOp>(
                                                m_Any(&run), m_Any(&step))))) ||
      !matchPattern(run, m_Op<arith::ShLIOp>(m_Any(&one), m_Any(&round))))
    return false;
  position = read(from);
  partner = read(leads.getRhs());
  length = read(exists.getRhs());
  arith::CmpIOp starts = getComparison(isFirst, CmpIPredicate::eq);
  std::optional<size_t> outer = findAxis(sort.network, read(round)),
                        middle = findAxis(sort.network, read(step));
  if (!starts || read(starts.getLhs()) - read(starts.getRhs()) != read(step) ||
      read(one) != Expr(1) || read(mirror) != read(run) * 2 - 1 ||
      read(leads.getLhs()) != position || !outer || outer >= middle ||
      middle >= findAxis(sort.network, position))
    return false;
  roundAxes = {*outer, *middle};
  return llvm::all_of(roundAxes, [&](size_t axis) {
    return hasAllRounds(sort.network.getAxes()[axis].extent);
  });
}

/// Nothing unless the axes of its stage, but for `otherAxes`, take `access`
/// over each row once.
std::optional<Sort::AxisMap>
Recognizer::mapAxes(const Access &access, ArrayRef<size_t> otherAxes) const {
  StageOp stage = access.getStage();
  SmallVector<Axis> axes = stage.getAxes();
  Sort::AxisMap map;
  for (auto [dim, index] : llvm::enumerate(access.indices)) {
    std::optional<size_t> axis = findAxis(stage, index);
    bool isShort = stage == sort.take && dim == sort.dim;
    if ((axis ? llvm::is_contained(map, axis) ||
                    llvm::is_contained(otherAxes, *axis)
              : index != Expr(0)) ||
        !(isShort || areEqual(axis ? axes[*axis].extent : 1, sort.sizes[dim])))
      return std::nullopt;
    map.push_back(axis);
  }
  for (auto [number, axis] : llvm::enumerate(axes))
    if (!llvm::is_contained(map, number) &&
        !llvm::is_contained(otherAxes, number) && !areEqual(axis.extent, 1))
      return std::nullopt;
  return map;
}

bool Recognizer::readExchange(Value buffer) {
  auto all = llvm::filter_to_vector(
      collectAccesses(sort.network),
      [&](const Access &access) { return access.buffer == buffer; });
  if (all.size() != 4 || all[0].isWrite || all[1].isWrite || !all[2].isWrite ||
      !all[3].isWrite || llvm::any_of(all, [&](const Access &access) {
        return access.op->getBlock() != exchange.thenBlock() ||
               access.getElementCount() != 1;
      }))
    return false;
  Value low = all[0].op->getResult(0), high = all[1].op->getResult(0);
  auto selects = [&](const Access &store, Value ifSwapped, Value otherwise) {
    return matchPattern(cast<StoreOp>(store.op).getValue(),
                        m_Op<arith::SelectOp>(m_Any(&sort.swaps),
                                              matchers::m_Val(ifSwapped),
                                              matchers::m_Val(otherwise)));
  };
  Value earlier = sort.swaps;
  if (!selects(all[2], high, low) || (earlier && earlier != sort.swaps))
    return false;
  earlier = sort.swaps;
  if (!selects(all[3], low, high) || earlier != sort.swaps)
    return false;
  if (sort.fields.empty()) {
    own = all[0].indices;
    sort.sizes = getSizes(buffer);
    sort.dim = llvm::find(own, position) - own.begin();
    if (sort.dim == own.size() || !areEqual(sort.getLength(), length) ||
        !mapAxes(all[0], roundAxes))
      return false;
  }
  sort.fields.push_back({buffer, {}, low, high, {}});
  if (all[0].indices != own || all[2].indices != own ||
      all[1].indices != all[3].indices)
    return false;
  SmallVector<Expr> other = all[1].indices;
  Facts inside = sort.facts;
  inside.assumeInRange(partner, length);
  return inside.proves(Condition::eq(std::exchange(other[sort.dim], position),
                                     partner)) &&
         other == own;
}

/// The order may read the two records, and what lies outside the network.
bool Recognizer::readOrder() {
  llvm::SetVector<Value> needed;
  needed.insert(sort.swaps);
  auto isField = [&](Operation *op) {
    std::optional<Access> access = Access::of(op);
    return access && llvm::any_of(sort.fields, [&](const Sort::Field &field) {
             return field.buffer == access->buffer;
           });
  };
  for (Operation &op :
       llvm::reverse(exchange.thenBlock()->without_terminator())) {
    bool isNeeded = llvm::any_of(
        op.getResults(), [&](Value result) { return needed.contains(result); });
    if (isField(&op) || (!isNeeded && wouldOpBeTriviallyDead(&op)))
      continue;
    sort.order.insert(sort.order.begin(), &op);
    needed.insert_range(op.getOperands());
    getUsedValuesDefinedAbove(op.getRegions(), needed);
  }
  return llvm::all_of(needed, [&](Value value) {
    return value.getParentBlock() == exchange.thenBlock() ||
           !isDefinedInside(value, getRoot(sort.network));
  });
}

bool Recognizer::findNeighbours() {
  for (Sort::Field &field : sort.fields) {
    if (!field.buffer.getDefiningOp<AllocOp>() || isReturned(field.buffer))
      return false;
    for (Operation *op : findAccessOps(field.buffer)) {
      auto stage = op->getParentOfType<StageOp>();
      if (stage == sort.network)
        continue;
      auto store = dyn_cast<StoreOp>(op);
      StageOp &role = store ? sort.fill : sort.take;
      if (!stage || (role && role != stage) || (store && field.filled) ||
          !isa<LoadOp, StoreOp>(op) || Access::of(op)->getElementCount() != 1)
        return false;
      role = stage;
      if (store)
        field.filled = store;
      else
        field.taken.push_back(cast<LoadOp>(op));
    }
    if (!field.filled)
      return false;
  }
  auto follows = [&](StageOp later, StageOp earlier) {
    return getRoot(earlier)->isBeforeInBlock(getRoot(later)) &&
           !later.hasInit() && !earlier.hasInit() &&
           llvm::equal(later.getConditions(), earlier.getConditions());
  };
  return sort.take && follows(sort.network, sort.fill) &&
         follows(sort.take, sort.network);
}

bool Recognizer::readFill() {
  for (Sort::Field &field : sort.fields) {
    std::optional<Sort::AxisMap> map = mapAxes(*Access::of(field.filled));
    if (!map || field.filled->getParentOp() != sort.fill ||
        (!sort.fillAxes.empty() && *map != sort.fillAxes))
      return false;
    sort.fillAxes = *map;
  }
  return getWrittenBuffers(sort.fill).size() == sort.fields.size();
}

bool Recognizer::readTake() {
  for (const Sort::Field &field : sort.fields) {
    for (LoadOp load : field.taken) {
      std::optional<Sort::AxisMap> map = mapAxes(*Access::of(load));
      if (!map || (!sort.takeAxes.empty() && *map != sort.takeAxes))
        return false;
      sort.takeAxes = *map;
    }
  }
  std::optional<size_t> axis = sort.takeAxes[sort.dim];
  sort.kept = axis ? sort.take.getAxes()[*axis].extent : 1;
  sort.mostKept = sort.facts.getUpperBound(sort.kept);
  // Its points run in any order, and while other rows are still being read.
  llvm::SetVector<Value> outputs = getWrittenBuffers(sort.take);
  for (StageOp stage : {sort.fill, sort.network, sort.take})
    for (const Access &access : collectAccesses(stage))
      if (!access.isWrite && outputs.contains(access.buffer))
        return false;
  return sort.facts.proves(Condition::le(sort.kept, length));
}

StringRef Recognizer::run() {
  constexpr StringLiteral kNoNetwork = "no stage is a sorting network";
  Block *body = sort.network.getBody();
  auto branches = body->getOps<scf::IfOp>();
  if (!llvm::hasSingleElement(branches))
    return kNoNetwork;
  exchange = *branches.begin();
  Operation *root = getRoot(sort.network);
  sort.branch = sort.network.getConditions();
  sort.facts = Facts::at(root);
  sort.facts.assume(sort.branch);
  // The import gives the loops their extents by an output that nothing reads.
  auto isIdle = [&](Operation &op) {
    auto store = dyn_cast<StoreOp>(op);
    return &op == exchange || isMemoryEffectFree(&op) ||
           (store && store.getBuffer().getDefiningOp<AllocOp>() &&
            !isReturned(store.getBuffer()) &&
            findAccessOps(store.getBuffer()).size() == 1);
  };
  auto usesLoops = [&](const Condition &condition) {
    return llvm::any_of(condition.expr.getValues(), [&](Value value) {
      return isDefinedInside(value, root);
    });
  };
  llvm::SetVector<Value> buffers = getWrittenBuffers(exchange);
  if (exchange.elseBlock() || !llvm::all_of(*body, isIdle) || buffers.empty() ||
      llvm::any_of(sort.branch, usesLoops) || !readPartner() ||
      !llvm::all_of(buffers, [&](Value one) { return readExchange(one); }))
    return kNoNetwork;
  if (!readOrder())
    return "its order depends on more than the two records";
  if (!findNeighbours() || !readFill() || !readTake())
    return "one stage must fill its records, and one take a prefix of each row";
  if (!sort.facts.proves(Condition::le(length, kMaxSortedRow)))
    return "a row may have at most 2^30 elements";
  return {};
}

llvm::Expected<Sort> Sort::recognize(StageOp stage) {
  Recognizer recognizer(stage);
  if (StringRef obstacle = recognizer.run(); !obstacle.empty())
    return llvm::createStringError(obstacle);
  return std::move(recognizer.sort);
}

std::optional<Sort> Sort::findAround(StageOp stage) {
  llvm::SetVector<StageOp> updaters;
  for (const Access &access : collectAccesses(stage))
    if (access.buffer.getDefiningOp<AllocOp>())
      for (Operation *op : findAccessOps(access.buffer))
        if (isa<StoreOp>(op) && isa<scf::IfOp>(op->getParentOp()))
          updaters.insert(op->getParentOfType<StageOp>());
  updaters.remove(nullptr);
  for (StageOp updater : updaters)
    if (std::optional<Sort> sort = expectedToOptional(recognize(updater));
        sort &&
        llvm::is_contained({sort->fill, sort->network, sort->take}, stage))
      return sort;
  return std::nullopt;
}

SmallVector<Expr> Sort::getRowSizes() const {
  SmallVector<Expr> rows = sizes;
  rows.erase(rows.begin() + dim);
  return rows;
}

int64_t Sort::getRecordBytes() const {
  int64_t bytes = 0;
  for (const Field &field : fields)
    bytes += getPackedBytes(field.low.getType());
  return bytes;
}
