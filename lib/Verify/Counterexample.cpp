//===- Counterexample.cpp - Witnesses, in the user's terms ----------------===//

#include "Counterexample.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

static void addValues(Operation *op, llvm::SetVector<Value> &values) {
  for (const Access &access : Access::allOf(op))
    for (const Expr &expr :
         llvm::concat<const Expr>(access.indices, getSizes(access.buffer)))
      values.set_union(expr.getValues());
  auto indexed = dyn_cast<IndexedOp>(op);
  if (!indexed || isa<MemoryAccessOp>(op))
    return;
  Contents contents = indexed.getContents();
  for (const Expr &expr : contents.exprs)
    values.set_union(expr.getValues());
  for (const Condition &condition : contents.conditions)
    values.set_union(condition.expr.getValues());
}

llvm::SetVector<Value> safety::getValuesAround(Operation *op) {
  llvm::SetVector<Value> values;
  for (; !isa<FunctionOpInterface>(op); op = op->getParentOp()) {
    addValues(op, values);
    for (RequireOp require : op->getBlock()->getOps<RequireOp>())
      if (require->isBeforeInBlock(op))
        addValues(require, values);
  }
  return values;
}

static bool isArgument(Value value) {
  return isa<BlockArgument>(value) &&
         isa<FunctionOpInterface>(value.getParentBlock()->getParentOp());
}

/// The argument whose caller chooses `value` freely: a scalar, or a buffer that
/// is only read, and holds a size at a fixed place.
static Value findFreeSource(Value value) {
  if (isa_and_present<arith::IndexCastOp, arith::IndexCastUIOp>(
          value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  if (isArgument(value))
    return value;
  auto load = value.getDefiningOp<LoadOp>();
  if (!load || !isArgument(load.getBuffer()) ||
      !llvm::all_of(load.getIndices(), [](const Expr &index) {
        return index.asConstant().has_value();
      }))
    return nullptr;
  bool isOnlyRead =
      llvm::all_of(load.getBuffer().getUsers(),
                   llvm::IsaPred<LoadOp, DimOp, StrideOp, AddressOp>);
  return isOnlyRead ? load.getBuffer() : nullptr;
}

static bool isLoopIndex(Value value) {
  return isa<BlockArgument>(value) &&
         isa<ForOp, KernelOp, StageOp>(value.getParentBlock()->getParentOp());
}

std::optional<std::string> safety::findBlindSpot(ArrayRef<Operation *> ops) {
  llvm::SetVector<Value> values;
  for (Operation *op : ops) {
    for (Operation *around = op->getParentOp();
         !isa<FunctionOpInterface>(around); around = around->getParentOp())
      if (!isa<ForOp, IfOp, KernelOp, StageOp>(around))
        return llvm::formatv("it runs under '{0}', which the proof cannot read",
                             around->getName());
    values.set_union(getValuesAround(op));
  }
  // Two values from one source may be equal, which the facts do not know.
  DenseSet<Value> sources;
  for (Value value : values) {
    if (isa<MemRefType>(value.getType()) || isLoopIndex(value))
      continue;
    Value source = findFreeSource(value);
    if (!source || !sources.insert(source).second)
      return llvm::formatv("it depends on '{0}', which is data and no index "
                           "expression",
                           getDisplayName(value));
  }
  return std::nullopt;
}

std::string safety::explainUnproved(ArrayRef<Operation *> ops) {
  return findBlindSpot(ops).value_or(
      "the prover found neither a proof nor a counterexample within its "
      "budget");
}

std::optional<Counterexample>
Counterexample::find(const Facts &facts, ArrayRef<Condition> conditions,
                     ArrayRef<Operation *> ops) {
  if (findBlindSpot(ops))
    return std::nullopt;
  std::optional<Witness> witness = facts.findWitness(conditions);
  if (!witness)
    return std::nullopt;
  return Counterexample(std::move(*witness));
}

std::string Counterexample::format(const Expr &expr) const {
  // An atom that the witness omits is unconstrained, and 1 is a valid size.
  return witness.evaluate(expr)
      .replace([](const Atom &) { return Expr(1); })
      .str();
}

std::string Counterexample::format(ArrayRef<Expr> exprs) const {
  auto values = llvm::map_to_vector(
      exprs, [&](const Expr &expr) { return format(expr); });
  return "[" + llvm::join(values, ", ") + "]";
}

std::string Counterexample::describe(Operation *op, Instance instance) const {
  SmallVector<std::string> parts;
  auto add = [&](StringRef name, Value index) {
    parts.push_back(name.str() + " = " + format(instance(Expr::of(index))));
  };
  if (auto kernel = op->getParentOfType<KernelOp>())
    for (const LaunchAxis &axis : kernel.getLaunchAxes())
      add(stringifyLoopKind(axis.kind), kernel.getId(axis.kind));
  for (ForOp loop : getLoopsAround(op))
    add(loop.getLoopName(), loop.getIndex());
  return parts.empty() ? "its only run" : llvm::join(parts, ", ");
}

/// `3x5`
static std::string formatShape(const Counterexample &example, Value buffer) {
  auto sizes = llvm::map_to_vector(
      getSizes(buffer), [&](const Expr &size) { return example.format(size); });
  return llvm::join(sizes, "x");
}

void Counterexample::noteSizes(InFlightDiagnostic &error, Operation *op) const {
  llvm::SetVector<Value> values;
  for (const auto &[leaf, number] : witness.values)
    if (leaf.getValue() && leaf.getKind() != Atom::Kind::Address)
      values.insert(leaf.getValue());
  SmallVector<std::string> parts;
  auto function = op->getParentOfType<FunctionOpInterface>();
  for (Value argument : function.getArguments()) {
    auto type = dyn_cast<MemRefType>(argument.getType());
    if (type && !type.hasStaticShape() && values.contains(argument))
      parts.push_back(llvm::formatv("'{0}' is {1}", getDisplayName(argument),
                                    formatShape(*this, argument)));
  }
  for (Value value : values) {
    if (isa<MemRefType>(value.getType()))
      continue;
    if (Value source = findFreeSource(value))
      parts.push_back(llvm::formatv("'{0}' is {1}", getDisplayName(source),
                                    format(Expr::of(value))));
  }
  if (!parts.empty())
    error.attachNote() << "when " << llvm::join(parts, " and ");
}

void Counterexample::noteExecution(InFlightDiagnostic &error,
                                   Operation *op) const {
  noteSizes(error, op);
  if (op->getParentOfType<KernelOp>() || op->getParentOfType<ForOp>())
    error.attachNote() << "at " << describe(op);
}

std::string safety::describe(const Access &access) {
  return llvm::formatv("the {0} '{1}'",
                       access.isWrite ? "store to" : "load from",
                       getDisplayName(access.buffer));
}
