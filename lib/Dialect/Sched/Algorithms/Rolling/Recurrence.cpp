//===- Recurrence.cpp - The state that a chain rolls along its key --------===//
//
// A running maximum of minus infinity is no pivot: `-inf - -inf` is a NaN that
// a later key could not undo. Nor is the NaN that a `maxnumf` starts from. So
// the pivot is 0 until a key is seen, and only the last step asks what the
// source makes of a row without any.
//
//===----------------------------------------------------------------------===//

#include "Recurrence.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::rolling;
using namespace selvage::sched;

Recurrence::Recurrence(NestBuilder &builder, const Chain &chain, bool isCoarse)
    : b(builder), chain(chain), isCoarse(isCoarse), real(b.getF32Type()) {
  for (const Fold &fold : chain.folds)
    fold.term->walk([&](const Node *node) {
      if (fold.result->type.isF64() ||
          (node->type.isF64() &&
           (node->usesResult || node->kind == Node::Kind::Score)))
        real = b.getF64Type();
    });
  for (const Fold &fold : chain.folds)
    types.push_back(isa<FloatType>(fold.result->type) ? real : fold.term->type);
  for (auto [position, fold] : llvm::enumerate(chain.folds)) {
    if (fold.deviations.empty())
      continue;
    moments[position] = types.size();
    types.append({b.getI64Type(), real, real});
  }
}

void Recurrence::chooseOrigins(const Exprs &first) {
  for (const Fold &fold : chain.folds)
    for (const Deviation &deviation : fold.deviations)
      origins[deviation.x] = b.choose(
          Condition::gt(chain.extents[chain.getKey()], 0),
          [&] { return Formulas(b, first).get(deviation.x, real); },
          b.constant(real, 0));
}

Value Recurrence::fromOrigin(const Deviation &deviation, Value value) {
  return arith::SubFOp::create(b, value, origins.at(deviation.x));
}

Value Recurrence::combine(const Fold &fold, Value a, Value other) {
  return fold.combiner->build(b, b.getLoc(), a, other);
}

Value Recurrence::getIdentity(const Fold &fold) {
  return buildIdentity(b, b.getLoc(), fold.combiner->identity,
                       types[fold.result->fold]);
}

State Recurrence::start() {
  State state = llvm::map_to_vector(
      chain.folds, [&](const Fold &fold) { return getIdentity(fold); });
  // The pivot must be the source's, and a maximum may count its init twice.
  for (const Fold &fold : chain.folds)
    if (fold.power)
      state[fold.power->maximum] =
          Formulas(b, {}).get(chain.folds[fold.power->maximum].init, real);
  for (Type type : getTypes().drop_front(state.size()))
    state.push_back(b.constant(type, 0));
  return state;
}

Value Recurrence::getSourcePivot(const Power &power, Value maximum) {
  Formulas at(b, {});
  at.set(chain.folds[power.maximum].result, maximum);
  return at.get(power.pivot, real);
}

Value Recurrence::getPivot(const Power &power, Value maximum) {
  Value pivot = getSourcePivot(power, maximum);
  Value isLowest = arith::CmpFOp::create(b, arith::CmpFPredicate::UEQ, pivot,
                                         b.constant(real, -INFINITY));
  return arith::SelectOp::create(b, isLowest, b.constant(real, 0), pivot);
}

Value Recurrence::raise(const Power &power, Value x, Value pivot) {
  Value exponent = arith::SubFOp::create(b, x, pivot);
  if (power.scale != 1)
    exponent =
        arith::MulFOp::create(b, exponent, b.constant(real, power.scale));
  auto source =
      power.node->value.getDefiningOp<arith::ArithFastMathInterface>();
  arith::FastMathFlags flags = isCoarse
                                   ? arith::FastMathFlags::afn
                                   : source.getFastMathFlagsAttr().getValue() &
                                         arith::FastMathFlags::afn;
  return math::ExpOp::create(b, exponent, flags);
}

/// A term that may be zeroed drops its NaNs. The maximum keeps them.
static Value dropNaN(NestBuilder &b, const Power &power, Value value) {
  if (!power.mayBeZeroed)
    return value;
  return arith::MaxNumFOp::create(b, value, b.constant(value.getType(), 0));
}

Value Recurrence::getCorrection(const Power &power, Value old, Value now) {
  Value stays = arith::OrIOp::create(
      b,
      arith::CmpFOp::create(b, arith::CmpFPredicate::UEQ, old,
                            b.constant(real, -INFINITY)),
      arith::CmpFOp::create(b, arith::CmpFPredicate::OEQ, old, now));
  return arith::SelectOp::create(
      b, stays, b.constant(real, 1),
      dropNaN(b, power,
              raise(power, getPivot(power, old), getPivot(power, now))));
}

Value Recurrence::gate(const Node *node, Value condition, Value open) {
  Value zero = b.constant(real, 0);
  return Chain::getOpenSide(node) == 1
             ? arith::SelectOp::create(b, condition, open, zero)
             : arith::SelectOp::create(b, condition, zero, open);
}

/// Null stands for 1, here and in the function below.
static Value combineFactors(NestBuilder &b, Role role, Value lhs, Value rhs) {
  if (!rhs)
    return lhs;
  if (role == Role::Quotient)
    return arith::DivFOp::create(b, lhs ? lhs : b.constant(rhs.getType(), 1),
                                 rhs);
  return lhs ? arith::MulFOp::create(b, lhs, rhs) : rhs;
}

Value Recurrence::getFactors(Role kept, const Power &power, const Node *node,
                             Value raised, Formulas &at) {
  auto get = [&](size_t operand) {
    return getFactors(kept, power, node->operands[operand], raised, at);
  };
  switch (Role role = chain.getRole(node)) {
  case Role::Power:
    return raised;
  case Role::Cast:
    return get(0);
  case Role::Product:
  case Role::Quotient: {
    Value lhs = get(0);
    return combineFactors(b, role, lhs, get(1));
  }
  case Role::Gate:
  case Role::DeferredGate: {
    Value open = get(Chain::getOpenSide(node));
    if (role == Role::DeferredGate && kept == Role::Free)
      return open;
    // A gate that never opened hid each NaN behind it.
    const Node *condition = role == Role::Gate && kept == Role::Deferred
                                ? chain.folds[power.gate.value_or(0)].result
                                : node->operands[0];
    return gate(node, at.get(condition), open ? open : b.constant(real, 1));
  }
  default:
    return role == kept ? at.get(node, real) : Value();
  }
}

Value Recurrence::getTerm(const Power &power, const Node *node, Value raised,
                          Formulas &at) {
  return getFactors(Role::Free, power, node, dropNaN(b, power, raised), at);
}

/// Chan's update. Of {1, 3} and {8}, the means differ by 6, so the squares add
/// up to 2 + 0 + 36 * 2 * 1 / 3 = 26.
void Recurrence::mergeMoments(size_t fold, State &into, const State &other) {
  size_t count = moments.at(fold);
  auto asReal = [&](Value number) {
    return arith::SIToFPOp::create(b, real, number);
  };
  Value total = arith::AddIOp::create(b, into[count], other[count]);
  Value share = arith::DivFOp::create(
      b, asReal(other[count]),
      asReal(arith::MaxSIOp::create(b, total, b.constant(total.getType(), 1))));
  Value between = arith::MulFOp::create(b, asReal(into[count]), share);
  for (size_t mean : {count + 1, count + 2}) {
    Value distance = arith::SubFOp::create(b, other[mean], into[mean]);
    between = arith::MulFOp::create(b, between, distance);
    into[mean] = multiplyAdd(b, distance, share, into[mean]);
  }
  into[count] = total;
  into[fold] = arith::AddFOp::create(
      b, into[fold], arith::AddFOp::create(b, other[fold], between));
}

State Recurrence::step(State state, Formulas &at) {
  State old = state;
  for (auto [position, fold] : llvm::enumerate(chain.folds)) {
    if (fold.power) {
      const Power &power = *fold.power;
      Value now = state[power.maximum];
      Value term = getTerm(
          power, fold.term,
          raise(power, at.get(power.x, real), getPivot(power, now)), at);
      state[position] =
          multiplyAdd(b, old[position],
                      getCorrection(power, old[power.maximum], now), term);
    } else if (fold.deviations.empty()) {
      state[position] =
          combine(fold, old[position], at.get(fold.term, types[position]));
    } else {
      State one = start();
      size_t count = moments.at(position);
      one[count] = b.constant(types[count], 1);
      for (auto [number, deviation] : llvm::enumerate(fold.deviations))
        one[count + 1 + number] =
            fromOrigin(deviation, at.get(deviation.x, real));
      mergeMoments(position, state, one);
    }
  }
  return state;
}

State Recurrence::merge(const State &first, const State &second) {
  State state = first;
  for (auto [position, fold] : llvm::enumerate(chain.folds)) {
    auto getOwn = [&](const State &part) -> Value {
      if (!fold.power)
        return part[position];
      size_t maximum = fold.power->maximum;
      return arith::MulFOp::create(
          b, part[position],
          getCorrection(*fold.power, part[maximum], state[maximum]));
    };
    if (!fold.deviations.empty()) {
      mergeMoments(position, state, second);
      continue;
    }
    Value own = getOwn(first);
    state[position] = combine(fold, own, getOwn(second));
  }
  return state;
}

Value Recurrence::finishSum(const Fold &fold, const State &state,
                            Formulas &at) {
  Value sum = state[fold.result->fold];
  if (fold.power) {
    const Power &power = *fold.power;
    // The source's power of the largest x tells what a special one did.
    Value maximum = state[power.maximum];
    Value isFinite = arith::CmpFOp::create(b, arith::CmpFPredicate::OLT,
                                           math::AbsFOp::create(b, maximum),
                                           b.constant(real, INFINITY));
    Value raised = arith::SelectOp::create(
        b, isFinite, b.constant(real, 1),
        raise(power, maximum, getSourcePivot(power, maximum)));
    return arith::MulFOp::create(
        b, sum, getFactors(Role::Deferred, power, fold.term, raised, at));
  }
  size_t count = moments.at(fold.result->fold);
  Value shift = arith::SIToFPOp::create(b, real, state[count]);
  for (auto [number, deviation] : llvm::enumerate(fold.deviations))
    shift = arith::MulFOp::create(
        b, shift,
        arith::SubFOp::create(
            b, state[count + 1 + number],
            fromOrigin(deviation, at.get(deviation.center, real))));
  return arith::AddFOp::create(b, sum, shift);
}

Value Recurrence::hasKeys(Formulas &at) {
  if (!chain.segment)
    return test(b, Condition::gt(chain.extents[chain.getKey()], 0));
  Value first = at.get(chain.segment->front());
  return arith::CmpIOp::create(b, arith::CmpIPredicate::slt, first,
                               at.get(chain.segment->back()));
}

void Recurrence::finish(const State &state, Formulas &at) {
  Value isTaken = hasKeys(at);
  for (auto [position, fold] : llvm::enumerate(chain.folds)) {
    Value result = state[position];
    if (fold.term->usesResult)
      result = arith::SelectOp::create(b, isTaken, finishSum(fold, state, at),
                                       getIdentity(fold));
    if (fold.init)
      result = combine(fold, at.get(fold.init, types[position]), result);
    at.set(fold.result, result);
  }
}

States::States(NestBuilder &builder, const Twine &name, ArrayRef<Type> types,
               ArrayRef<Expr> sizes, loop::Scope scope)
    : b(builder) {
  for (auto [position, type] : llvm::enumerate(types))
    buffers.push_back(b.alloc(name + Twine(position), type, sizes, scope));
}

State States::load(ArrayRef<Expr> indices) const {
  return llvm::map_to_vector(
      buffers, [&](Value buffer) { return b.load(buffer, indices); });
}

void States::store(const State &state, ArrayRef<Expr> indices) const {
  for (auto [value, buffer] : llvm::zip_equal(state, buffers))
    b.store(value, buffer, indices);
}

State sched::mergeLanes(NestBuilder &b, Recurrence &recurrence, State state,
                        int64_t lanes) {
  for (int64_t distance = 1; distance < lanes; distance *= 2)
    state = recurrence.merge(
        state, llvm::map_to_vector(state, [&](Value value) {
          return b.shuffle(gpu::ShuffleMode::XOR, value, distance);
        }));
  return state;
}
