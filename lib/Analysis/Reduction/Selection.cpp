//===- Selection.cpp - Argmax and its kin, by truth table -----------------===//
//
// Front ends spell argmax in many ways, so no spelling is matched. The body is
// evaluated once for each way in which the new key can compare with the old
// one, and the outcomes tell what it computes:
//
//   new key is   less  equal  greater  NaN  beside NaN  both NaN
//   x > best     old   old    new      old  old         old       first max
//   x ugt best,  old   old    new      new  old         old       first NaN,
//    best ord                                                     or first max
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Reduction/Selection.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Analysis/Reduction/Combiner.h"
#include "selvage/Dialect/Loop/IR/Attributes.h"

using namespace mlir;
using namespace selvage;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

static bool isUnsigned(CmpIPredicate predicate) {
  return llvm::is_contained({CmpIPredicate::ult, CmpIPredicate::ule,
                             CmpIPredicate::ugt, CmpIPredicate::uge},
                            predicate);
}

static bool isFloat(Type type) {
  return isa<FloatType>(getElementTypeOrSelf(type));
}

static bool isMinOrMax(Operation *op) {
  const Combiner *row = Combiner::lookup(op->getName().getStringRef());
  return row && (row->name == "min" || row->name == "max");
}

namespace {
/// Stands for the new and the old value of one member.
struct Sample {
  double fresh;
  double old;
};
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr Sample kLess{0, 1}, kEqual{1, 1}, kGreater{1, 0};
constexpr Sample kNewNaN{kNaN, 1}, kOldNaN{1, kNaN}, kBothNaN{kNaN, kNaN};

/// One run of the body on samples. A value that is absent is unknown.
class Trial {
public:
  Trial(ArrayRef<Accumulator> accumulators, const Selection &selection,
        DenseMap<unsigned, Sample> samples, bool readsUnsigned)
      : accumulators(accumulators), selection(selection),
        samples(std::move(samples)), readsUnsigned(readsUnsigned) {
    for (Operation &op : *accumulators.front().store->getBlock())
      if (op.getNumResults() == 1)
        evaluate(&op);
  }

  /// Whether `member` ends up with its new value.
  std::optional<bool> takesNew(unsigned member) const {
    Value result = resolve(accumulators[member].getNew());
    if (result == selection.candidates[member])
      return true;
    if (result == accumulators[member].getOld())
      return false;
    return std::nullopt;
  }

private:
  Value resolve(Value value) const {
    Value chosen = choices.lookup(value);
    return chosen ? chosen : value;
  }

  std::optional<bool> getTruth(Value value) const {
    auto found = truths.find(resolve(value));
    return found == truths.end() ? std::nullopt : std::optional(found->second);
  }

  std::optional<double> getSample(Value value, unsigned member) const {
    value = resolve(value);
    Sample sample = samples.lookup(member);
    if (value == selection.candidates[member])
      return sample.fresh;
    if (value == accumulators[member].getOld())
      return sample.old;
    if (auto widening = value.getDefiningOp<arith::ExtFOp>())
      return getSample(widening.getIn(), member);
    return std::nullopt;
  }

  /// The samples of an op's two operands, if both are of one member. The
  /// samples of an integer key hold in only one signedness.
  std::optional<std::pair<double, double>>
  getOperands(Operation *op, std::optional<bool> opIsUnsigned) const {
    for (unsigned member : llvm::make_first_range(samples)) {
      auto lhs = getSample(op->getOperands().front(), member);
      auto rhs = getSample(op->getOperands().back(), member);
      bool expected =
          member == selection.key ? selection.isUnsigned : readsUnsigned;
      if (lhs && rhs && opIsUnsigned.value_or(expected) == expected)
        return std::pair(*lhs, *rhs);
    }
    return std::nullopt;
  }

  std::optional<bool> compare(arith::CmpIOp op) const {
    CmpIPredicate predicate = op.getPredicate();
    bool hasSign =
        predicate != CmpIPredicate::eq && predicate != CmpIPredicate::ne;
    auto operands = getOperands(
        op, hasSign ? std::optional(isUnsigned(predicate)) : std::nullopt);
    if (!operands)
      return std::nullopt;
    return arith::applyCmpPredicate(predicate, APInt(8, operands->first > 0),
                                    APInt(8, operands->second > 0));
  }

  std::optional<bool> combine(Operation *op, bool dominant) const {
    auto lhs = getTruth(op->getOperand(0)), rhs = getTruth(op->getOperand(1));
    if (lhs == dominant || rhs == dominant)
      return dominant;
    return lhs && rhs ? std::optional(!dominant) : std::nullopt;
  }

  std::optional<bool> evaluateTruth(Operation *op) const {
    if (matchPattern(op, m_One()) || matchPattern(op, m_Zero()))
      return matchPattern(op, m_One());
    if (isa<arith::AndIOp, arith::OrIOp>(op))
      return combine(op, /*dominant=*/isa<arith::OrIOp>(op));
    if (isa<arith::XOrIOp>(op)) {
      auto lhs = getTruth(op->getOperand(0)), rhs = getTruth(op->getOperand(1));
      return lhs && rhs ? std::optional(*lhs != *rhs) : std::nullopt;
    }
    if (auto comparison = dyn_cast<arith::CmpIOp>(op))
      return compare(comparison);
    if (!isa<arith::CmpFOp, math::IsNaNOp>(op))
      return std::nullopt;
    auto operands = getOperands(op, std::nullopt);
    if (!operands)
      return std::nullopt;
    auto comparison = dyn_cast<arith::CmpFOp>(op);
    return arith::applyCmpPredicate(
        comparison ? comparison.getPredicate() : CmpFPredicate::UNO,
        APFloat(operands->first), APFloat(operands->second));
  }

  /// The operand that a select, a minimum or a maximum gives, or null.
  Value evaluateChoice(Operation *op) const {
    if (auto select = dyn_cast<arith::SelectOp>(op)) {
      std::optional<bool> truth = getTruth(select.getCondition());
      return truth ? select->getOperand(*truth ? 1 : 2) : nullptr;
    }
    if (!isMinOrMax(op))
      return nullptr;
    auto operands = getOperands(op, isa<arith::MaxUIOp, arith::MinUIOp>(op));
    if (!operands)
      return nullptr;
    auto [lhs, rhs] = *operands;
    if (std::isnan(lhs) || std::isnan(rhs))
      return op->getOperand(std::isnan(rhs) ==
                            isa<arith::MaximumFOp, arith::MinimumFOp>(op));
    bool isMax = Combiner::lookup(op->getName().getStringRef())->name == "max";
    return op->getOperand((lhs < rhs) == isMax);
  }

  void evaluate(Operation *op) {
    Value result = op->getResult(0);
    if (llvm::is_contained(selection.candidates, result))
      return;
    if (Value chosen = evaluateChoice(op))
      choices[result] = resolve(chosen);
    else if (getElementTypeOrSelf(result).isInteger(1))
      if (std::optional<bool> truth = evaluateTruth(op))
        truths[result] = *truth;
  }

  ArrayRef<Accumulator> accumulators;
  const Selection &selection;
  DenseMap<unsigned, Sample> samples;
  bool readsUnsigned;
  DenseMap<Value, Value> choices;
  DenseMap<Value, bool> truths;
};

/// Fills in a selection whose members and candidates are known.
struct TruthTable {
  loop::StageOp stage;
  ArrayRef<Accumulator> accumulators;
  Selection &selection;

  /// What all payloads do, or the key if there is none.
  std::optional<bool> getOutcome(const Trial &trial) const {
    if (selection.payloads.empty())
      return trial.takesNew(selection.key);
    auto outcomes = llvm::map_to_vector(
        selection.payloads, [&](unsigned it) { return trial.takesNew(it); });
    return llvm::all_equal(outcomes) ? outcomes.front() : std::nullopt;
  }

  Trial run(Sample key) const {
    return {accumulators, selection, {{selection.key, key}}, false};
  }

  /// What the key and all payloads do alike.
  std::optional<bool> takesNew(Sample key) const {
    Trial trial = run(key);
    std::optional<bool> outcome = getOutcome(trial);
    return outcome == trial.takesNew(selection.key) ? outcome : std::nullopt;
  }

  std::optional<CmpIPredicate> matchPredicate(Sample key, unsigned payload,
                                              bool readsUnsigned) const;
  std::optional<Selection::Tie> matchTie(Sample key) const;
  bool matchOrder();
  bool matchNaN();
  bool matchTies();
};
} // namespace

/// The comparison of `payload` by which the body settles a tie.
std::optional<CmpIPredicate>
TruthTable::matchPredicate(Sample key, unsigned payload,
                           bool readsUnsigned) const {
  SmallVector<bool, 3> outcomes;
  for (Sample sample : {kLess, kEqual, kGreater}) {
    Trial trial(accumulators, selection,
                {{selection.key, key}, {payload, sample}}, readsUnsigned);
    std::optional<bool> outcome = getOutcome(trial);
    if (!outcome || !trial.takesNew(selection.key).has_value())
      return std::nullopt;
    outcomes.push_back(*outcome);
  }
  if (outcomes[0] == outcomes[2])
    return std::nullopt;
  using enum CmpIPredicate;
  static constexpr CmpIPredicate kPredicates[2][2][2] = {
      {{sgt, sge}, {slt, sle}}, {{ugt, uge}, {ult, ule}}};
  return kPredicates[readsUnsigned][outcomes[0]][outcomes[1]];
}

std::optional<Selection::Tie> TruthTable::matchTie(Sample key) const {
  Trial trial = run(key);
  std::optional<bool> keepsLast = getOutcome(trial);
  if (keepsLast && trial.takesNew(selection.key).has_value())
    return Selection::Tie{std::nullopt,
                          *keepsLast ? CmpIPredicate::sge : CmpIPredicate::slt};

  for (unsigned payload : selection.payloads) {
    Value old = accumulators[payload].getOld();
    // Where this payload ties too, the order would decide the others.
    bool settlesAll = selection.payloads.size() == 1 ||
                      llvm::any_of(old.getUsers(), [](Operation *user) {
                        return loop::kBreaksTies.isOn(user);
                      });
    if (!settlesAll || isFloat(old.getType()))
      continue;
    for (bool readsUnsigned : {false, true})
      if (auto predicate = matchPredicate(key, payload, readsUnsigned))
        return Selection::Tie{payload, *predicate};
  }
  return std::nullopt;
}

bool TruthTable::matchOrder() {
  for (bool readsUnsigned : {false, true}) {
    selection.isUnsigned = readsUnsigned;
    std::optional<bool> less = takesNew(kLess), greater = takesNew(kGreater);
    if (less && greater && less != greater) {
      selection.keepsLargest = *greater;
      return true;
    }
  }
  return false;
}

/// Whether a flag promises that `value` is no NaN.
static bool isPromisedNumber(Value value) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    auto op = dyn_cast<arith::ArithFastMathInterface>(user);
    arith::FastMathFlagsAttr flags = op ? op.getFastMathFlagsAttr() : nullptr;
    return flags &&
           bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::nnan);
  });
}

bool TruthTable::matchNaN() {
  const Accumulator &key = accumulators[selection.key];
  if (!isFloat(key.getOld().getType()) || isPromisedNumber(key.getOld()))
    return true;
  std::optional<bool> takesNaN = takesNew(kNewNaN);
  std::optional<bool> dropsNaN = takesNew(kOldNaN);
  if (takesNaN && dropsNaN && takesNaN != dropsNaN) {
    selection.nan = *takesNaN ? Selection::NaN::Wins : Selection::NaN::Loses;
    return true;
  }
  if (takesNaN != false)
    return false;
  if (dropsNaN == false && takesNew(kBothNaN) == false)
    return true;
  // No NaN is ever taken, so what follows one matters only if the init is one.
  loop::StoreOp init = findInitStore(stage, key);
  APFloat start(0.0);
  return init && matchPattern(init.getValue(), m_ConstantFloat(&start)) &&
         !start.isNaN();
}

bool TruthTable::matchTies() {
  selection.tie = matchTie(kEqual);
  if (!selection.tie)
    return false;
  if (selection.nan != Selection::NaN::Ignored) {
    selection.nanTie = matchTie(kBothNaN);
    if (!selection.nanTie)
      return false;
  }
  if (selection.payloads.empty()) {
    // Of keys alone, only the two zeros can be told apart.
    selection.nanTie.reset();
    if (!isFloat(accumulators[selection.key].getOld().getType()))
      selection.tie.reset();
  }
  return true;
}

/// The one value, besides its old one, that `accumulator` can be given.
static Value findCandidate(const Accumulator &accumulator,
                           const DenseSet<Value> &derived) {
  Value candidate;
  SetVector<Value> options;
  options.insert(accumulator.getNew());
  for (size_t next = 0; next < options.size(); ++next) {
    Value option = options[next];
    Operation *op = option.getDefiningOp();
    if (option == accumulator.getOld())
      continue;
    if (!derived.contains(option) && !candidate)
      candidate = option;
    else if (derived.contains(option) &&
             (isa<arith::SelectOp>(op) || isMinOrMax(op)))
      options.insert_range(op->getOperands().take_back(2));
    else
      return nullptr;
  }
  return candidate;
}

std::optional<Selection> Selection::match(loop::StageOp stage,
                                          ArrayRef<Accumulator> accumulators,
                                          unsigned key,
                                          ArrayRef<unsigned> payloads,
                                          const DenseSet<Value> &derived) {
  Selection selection;
  selection.key = key;
  selection.payloads.assign(payloads);
  selection.candidates.resize(accumulators.size());
  for (unsigned member :
       llvm::concat<const unsigned>(ArrayRef(key), payloads)) {
    selection.candidates[member] = findCandidate(accumulators[member], derived);
    if (!selection.candidates[member])
      return std::nullopt;
  }
  TruthTable table{stage, accumulators, selection};
  if (!table.matchOrder() || !table.matchNaN() || !table.matchTies())
    return std::nullopt;
  selection.ranksZeros = selection.nan == NaN::Wins &&
                         isa<arith::MaximumFOp, arith::MinimumFOp>(
                             accumulators[key].getNew().getDefiningOp());
  return selection;
}
