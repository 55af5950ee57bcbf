//===- FunctionBuilder.cpp - Builds a function of loop IR -----------------===//

#include "selvage/Conversion/LinalgToLoop/FunctionBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// Above this, a size's constant bound only reflects the width of its type.
constexpr int64_t kMaxUsefulBound = int64_t{1} << 28;

Value importing::buildZero(OpBuilder &builder, Location loc, Type type) {
  return arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type));
}

Exprs importing::getCoordinates(size_t rank) {
  return llvm::map_to_vector(llvm::seq<int64_t>(rank), Expr::variable);
}

SmallVector<Condition> importing::isInside(ArrayRef<Expr> indices,
                                           ArrayRef<Expr> sizes) {
  SmallVector<Condition> conditions;
  for (auto [index, size] : llvm::zip_equal(indices, sizes))
    conditions.append({Condition::ge(index, 0), Condition::lt(index, size)});
  return conditions;
}

Value importing::buildBranch(OpBuilder &builder, Location loc,
                             ArrayRef<Condition> conditions, Type type,
                             BranchBuilder then, BranchBuilder otherwise) {
  auto branch = loop::IfOp::create(builder, loc, conditions, /*withElse=*/true,
                                   type ? TypeRange(type) : TypeRange());
  Facts facts = Facts::at(branch);
  SmallVector<Condition> unproved = llvm::filter_to_vector(
      conditions, [&](const Condition &test) { return !facts.proves(test); });
  if (unproved.empty()) {
    branch.erase();
    return then(builder);
  }
  branch.setConditions(unproved);
  auto buildSide = [](Block *block, BranchBuilder build) {
    OpBuilder inside = OpBuilder::atBlockTerminator(block);
    if (Value value = build(inside))
      block->getTerminator()->setOperands(value);
  };
  buildSide(branch.getThenBlock(), then);
  buildSide(branch.getElseBlock(), otherwise);
  return type ? branch.getResult(0) : Value();
}

Array Array::ofBuffer(Value buffer) {
  return {getElementTypeOrSelf(buffer), loop::getSizes(buffer), buffer};
}

Array Array::preferSplat() const {
  return splat ? Array{element, sizes, Value(), splat} : *this;
}

Value Array::read(OpBuilder &builder, Location loc, ArrayRef<Expr> indices,
                  std::optional<int64_t> input) const {
  if (!buffer)
    return splat ? splat : buildZero(builder, loc, element);
  auto load = loop::LoadOp::create(builder, loc, buffer, indices);
  load.setInput(input);
  return load;
}

FunctionBuilder::FunctionBuilder(func::FuncOp function, Block *body)
    : OpBuilder(body, body->end()), function(function) {}

InFlightDiagnostic FunctionBuilder::refuse(Location loc) {
  if (std::exchange(failed, true))
    return {};
  return emitError(loc);
}

/// `min(n, 512) == n`, as a slice that was clamped gives, is `n <= 512`.
static Condition withoutExtremum(const Condition &condition) {
  for (const Term &term : condition.expr.getTerms()) {
    const Atom &atom = term.factors.front();
    bool isMin = atom.getKind() == Atom::Kind::Min;
    if (!condition.isEquality || (!isMin && atom.getKind() != Atom::Kind::Max))
      continue;
    for (auto [kept, other] : {std::pair(atom.getLhs(), atom.getRhs()),
                               std::pair(atom.getRhs(), atom.getLhs())})
      if (condition.expr == (atom - kept) * term.coefficient)
        return isMin ? Condition::le(kept, other) : Condition::ge(kept, other);
  }
  return condition;
}

/// Conditions that hold where `condition` does, or where one of `waivers` is
/// zero. `m - n >= 0`, waived by `k`, becomes `max(m - n, -k) >= 0`.
static SmallVector<Condition> waive(const Condition &condition,
                                    ArrayRef<Expr> waivers) {
  if (waivers.empty())
    return {condition};
  SmallVector<Condition> sides{{condition.expr}};
  if (condition.isEquality)
    sides.push_back({-condition.expr});
  for (Condition &side : sides)
    for (const Expr &waiver : waivers)
      side.expr = max(side.expr, -waiver);
  return sides;
}

void FunctionBuilder::require(Location loc, ArrayRef<Condition> conditions,
                              const Twine &message, ArrayRef<Expr> extents) {
  Exprs waivers = branches;
  for (const Expr &extent : extents)
    if (!hostFacts.provesQuickly(Condition::gt(extent, 0)))
      waivers.push_back(extent);

  SmallVector<Condition> onHost;
  SmallVector<Condition> onDevice;
  for (const Condition &condition : conditions) {
    if (condition.expr.hasOverflowed())
      refuse(loc) << "a size or an offset does not fit in 64 bits";
    if (hostFacts.provesQuickly(condition))
      continue;
    for (const Condition &test : waive(withoutExtremum(condition), waivers)) {
      bool isLate = dependsOnMemory(test.expr);
      Facts &known = isLate ? facts : hostFacts;
      if (known.proves(test))
        continue;
      if (known.excludes(test))
        refuse(loc) << message << ", which is never so";
      assume(test);
      (isLate ? onDevice : onHost).push_back(test);
    }
  }
  llvm::append_range(deviceConditions, onDevice);
  for (ArrayRef<Condition> tests : {ArrayRef(onHost), ArrayRef(onDevice)})
    if (!tests.empty())
      loop::RequireOp::create(*this, loc, tests, message);
}

Facts FunctionBuilder::getFactsIn(Block *block) const {
  if (block == getBlock())
    return facts;
  Facts inside = getFactsIn(block->getParentOp()->getBlock());
  inside.enter(*block->getParent());
  return inside;
}

void FunctionBuilder::assume(const Condition &condition) {
  facts.assume(condition);
  if (!dependsOnMemory(condition.expr))
    hostFacts.assume(condition);
}

/// A bound on `size` that the launcher can compute.
std::optional<Expr> FunctionBuilder::findHostBound(const Expr &size) {
  if (!dependsOnMemory(size))
    return size;
  std::optional<int64_t> constant = facts.getUpperBound(size);
  Exprs candidates;
  for (const Condition &condition : deviceConditions)
    candidates.push_back(size + condition.expr);
  for (Value argument : function.getArguments())
    if (isa<MemRefType>(argument.getType()))
      llvm::append_range(candidates, loop::getSizes(argument));
  for (const Expr &candidate : candidates)
    if (!dependsOnMemory(candidate) &&
        facts.proves(Condition::le(size, candidate)))
      return constant && candidate.asConstant() ? Expr(*constant) : candidate;
  if (constant && *constant <= kMaxUsefulBound)
    return Expr(*constant);
  return std::nullopt;
}

Array FunctionBuilder::allocate(Location loc, StringRef name, Type element,
                                ArrayRef<Expr> sizes) {
  Exprs room;
  for (const Expr &size : sizes) {
    std::optional<Expr> bound = findHostBound(size);
    if (!bound)
      refuse(loc) << "a size of '" << name << "' is read from memory and has "
                  << "no bound; state one with a 'cf.assert' above";
    // The bound may be negative: the check of the size may run after the
    // allocation, or be waived in a branch that is not taken.
    Expr most = bound.value_or(0);
    room.push_back(hostFacts.proves(Condition::ge(most, 0)) ? most
                                                            : max(most, 0));
  }
  Array whole =
      Array::ofBuffer(loop::AllocOp::create(*this, loc, name, element, room));
  whole.isWhole = true;
  if (llvm::equal(room, sizes))
    return whole;
  return view(loc, whole, getCoordinates(sizes.size()), sizes);
}

Array FunctionBuilder::view(Location loc, const Array &source,
                            ArrayRef<Expr> indices, ArrayRef<Expr> sizes) {
  Array result{source.element, Exprs(sizes), Value(), source.splat};
  if (source.buffer)
    result.buffer =
        loop::ViewOp::create(*this, loc, source.buffer, indices, sizes);
  return result;
}

Array FunctionBuilder::reshape(Location loc, const Array &source,
                               ArrayRef<Expr> sizes,
                               std::optional<Exprs> indices) {
  Array base = source;
  if (source.reshaped) {
    base.buffer = std::exchange(base.reshaped, Value());
    base.sizes = loop::getSizes(base.buffer);
    indices.reset();
  }
  if (llvm::equal(base.sizes, sizes))
    return base;
  auto simplify = [&](ArrayRef<Expr> all) {
    return llvm::map_to_vector(
        all, [&](const Expr &size) { return facts.simplify(size); });
  };
  if (!indices)
    indices = reshapeIndices(getCoordinates(sizes.size()), simplify(sizes),
                             simplify(base.sizes));
  Array result = view(loc, base, *indices, sizes);
  result.isWhole = source.isWhole;
  result.reshaped = base.buffer;
  return result;
}

std::string importing::getLoopName(size_t depth) {
  constexpr StringLiteral letters = "ijklmnpq";
  return depth < letters.size() ? std::string(1, letters[depth])
                                : "i" + std::to_string(depth);
}

Nest FunctionBuilder::addNest(Location loc, StringRef name,
                              ArrayRef<Expr> extents, ArrayRef<bool> reduces) {
  InsertionGuard guard(*this);
  Block *top = getInsertionBlock();
  SmallVector<loop::Axis> axes;
  for (auto [depth, extent] : llvm::enumerate(extents)) {
    auto loop = loop::ForOp::create(*this, loc, getLoopName(depth), extent);
    setInsertionPointToStart(loop.getBody());
    axes.push_back({"v" + getLoopName(depth), Expr::of(loop.getIndex()), extent,
                    !reduces.empty() && reduces[depth]});
  }
  auto where = llvm::map_to_vector(
      branches, [](const Expr &taken) { return Condition::gt(taken, 0); });
  auto stage = loop::StageOp::create(*this, loc, name, axes, where);
  Exprs point = llvm::map_to_vector(stage.getBody()->getArguments(),
                                    [](Value axis) { return Expr::of(axis); });
  return {top->findAncestorOpInBlock(*stage), stage, point};
}

void FunctionBuilder::fill(Location loc, StringRef name, const Array &target,
                           ElementBuilder buildElement) {
  Nest nest = addNest(loc, name, target.sizes);
  OpBuilder body = atBlockEnd(nest.stage.getBody());
  loop::StoreOp::create(body, loc, buildElement(body, nest.point),
                        target.buffer, nest.point);
}

Array FunctionBuilder::compute(Location loc, StringRef name, Type element,
                               ArrayRef<Expr> sizes,
                               ElementBuilder buildElement) {
  Array result = allocate(loc, name, element, sizes);
  fill(loc, name, result, buildElement);
  return result;
}

void FunctionBuilder::copy(Location loc, StringRef name, const Array &source,
                           const Array &target) {
  fill(loc, name, target, [&](OpBuilder &body, ArrayRef<Expr> point) {
    return source.read(body, loc, point, /*input=*/0);
  });
}

Array FunctionBuilder::duplicate(Location loc, StringRef name,
                                 const Array &source) {
  Array result = allocate(loc, name, source.element, source.sizes);
  copy(loc, name, source, result);
  return result;
}
