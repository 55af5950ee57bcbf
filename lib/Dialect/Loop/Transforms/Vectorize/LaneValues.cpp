//===- LaneValues.cpp - A vector loop's values, lane by lane --------------===//

#include "LaneValues.h"

#include "LaneShuffles.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool LaneValues::canWiden(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return type.isIntOrFloat();
  return vector.getRank() == 1 && !vector.isScalable() &&
         vector.getElementType().isIntOrFloat();
}

Type LaneValues::getWideType(Type type) const {
  return getLanesType(type, getLaneCount(type) * iterations);
}

bool LaneValues::varies(Value value) const {
  return value == index || wide.contains(value) || separate.contains(value);
}

bool LaneValues::varies(const Expr &expr) const {
  return expr.uses(index) || variesWithData(expr);
}

bool LaneValues::variesWithData(const Expr &expr) const {
  return llvm::any_of(expr.getValues(), [&](Value value) {
    return value != index && varies(value);
  });
}

void LaneValues::setUniform(Value value, Value replacement) {
  uniform[value] = replacement;
}

void LaneValues::setWide(Value value, Value vector) { wide[value] = vector; }

void LaneValues::addSeparate(Value value, Value inNextIteration) {
  separate[value].push_back(inNextIteration);
}

Value LaneValues::getUniform(Value value) const {
  return uniform.lookup_or(value, value);
}

Value LaneValues::getWide(Value value) {
  if (Value vector = wide.lookup(value))
    return vector;
  if (separate.contains(value))
    return joinLanes(builder, separate[value]);
  int64_t lanes = getLaneCount(value.getType());
  return pickLanes(
      builder, getUniform(value),
      llvm::map_to_vector(llvm::seq(lanes * iterations),
                          [&](int64_t lane) { return lane % lanes; }));
}

Value LaneValues::getInIteration(Value value, int64_t iteration) {
  if (value == index)
    return arith::ConstantIndexOp::create(builder, iteration);
  if (Value vector = wide.lookup(value))
    return sliceLanes(builder, vector,
                      iteration * getLaneCount(value.getType()),
                      value.getType());
  return separate.contains(value) ? separate[value][iteration]
                                  : getUniform(value);
}

Expr LaneValues::getInIteration(const Expr &expr, int64_t iteration) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    Value value = atom.getValue();
    if (!value)
      return std::nullopt;
    if (value == index)
      return iteration;
    Value replacement = getInIteration(value, iteration);
    if (atom.getKind() == Atom::Kind::Value)
      return Expr::of(replacement);
    return Atom(atom.getKind(), replacement, atom.getPosition());
  });
}
