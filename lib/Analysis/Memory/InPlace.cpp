//===- InPlace.cpp - An argument that is passed as a result too -----------===//

#include "selvage/Analysis/Memory/InPlace.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// The source and the target of each pair in turn. Argument k is k, and result
/// k is -1 - k, since passes add arguments.
struct Aliases {
  static constexpr StringLiteral getNameStr() { return "selvage.aliases"; }
  DenseI64ArrayAttr getAttr(Operation *) { return {}; }
};
constexpr DeclaredAttr<Aliases> kAliases;
} // namespace

static func::FuncOp getFunction(Value buffer) {
  return buffer.getParentRegion()->getParentOfType<func::FuncOp>();
}

static SmallVector<Value> getResults(func::FuncOp function) {
  return llvm::map_to_vector(function.front().getTerminator()->getOperands(),
                             getRootBuffer);
}

SmallVector<AliasPair, 2> AliasPair::allOf(func::FuncOp function) {
  SmallVector<AliasPair, 2> pairs;
  DenseI64ArrayAttr numbers = function ? kAliases.get(function) : nullptr;
  if (!numbers)
    return pairs;
  SmallVector<Value> results = getResults(function);
  auto find = [&](int64_t number) -> Value {
    if (number >= 0)
      return number < function.getNumArguments() ? function.getArgument(number)
                                                 : Value();
    return -1 - number < std::ssize(results) ? results[-1 - number] : Value();
  };
  for (int64_t at = 0; at + 1 < numbers.size(); at += 2)
    if (AliasPair pair{find(numbers[at]), find(numbers[at + 1])};
        pair.source && pair.target)
      pairs.push_back(pair);
  return pairs;
}

size_t AliasPair::attach() const {
  func::FuncOp function = getFunction(source);
  SmallVector<int64_t> numbers;
  if (DenseI64ArrayAttr earlier = kAliases.get(function))
    llvm::append_range(numbers, earlier.asArrayRef());
  SmallVector<Value> results = getResults(function);
  for (Value buffer : {source, target}) {
    auto argument = dyn_cast<BlockArgument>(buffer);
    numbers.push_back(
        argument ? argument.getArgNumber()
                 : -1 - (llvm::find(results, buffer) - results.begin()));
  }
  kAliases.set(function,
               DenseI64ArrayAttr::get(function.getContext(), numbers));
  return numbers.size() / 2 - 1;
}

bool selvage::isElementwise(const AliasPair &pair) {
  llvm::SetVector<Value> reached;
  reached.insert(pair.source);
  for (size_t next = 0; next < reached.size(); ++next) {
    Value buffer = reached[next];
    for (Operation *op : findAccessOps(buffer)) {
      std::optional<Access> read = Access::of(op);
      if (!read)
        return false;
      if (read->isWrite || getWrittenBuffers(getRoot(op)).contains(buffer))
        continue;
      StageOp stage = read->getStage();
      if (stage && stage.isReduction() &&
          !stage.getInit().isAncestor(op->getParentRegion()))
        return false;
      Facts facts = Facts::at(op);
      SmallVector<Value> fed;
      for (const Access &store : collectAccesses(getRoot(op)))
        if (store.isWrite &&
            facts.simplify(store.getOffset() - read->getOffset()) == 0)
          fed.push_back(store.buffer);
      if (fed.empty())
        return false;
      if (!llvm::is_contained(fed, pair.target))
        reached.insert_range(fed);
    }
  }
  return true;
}

std::optional<PatchedCopy> PatchedCopy::recognize(StageOp stage) {
  Block *body = stage.getBody();
  auto store = body->empty() ? nullptr : dyn_cast<StoreOp>(body->back());
  if (!store || stage.isReduction() || stage.hasInit())
    return std::nullopt;
  PatchedCopy copy;
  Value value = store.getValue();
  while (auto branch = value.getDefiningOp<IfOp>()) {
    copy.patches.push_back(branch);
    value = branch.getElseBlock()->getTerminator()->getOperand(
        cast<OpResult>(value).getResultNumber());
  }
  auto load = value.getDefiningOp<LoadOp>();
  if (!load || !stage->isAncestor(load))
    return std::nullopt;
  Access from = *Access::of(load), to = *Access::of(store);
  WalkResult doesMore = body->walk([&](Operation *op) {
    bool isInPatch = llvm::any_of(copy.patches, [&](IfOp patch) {
      return patch.getThenRegion().isAncestor(op->getParentRegion());
    });
    if (isa<StoreOp>(op))
      return WalkResult(success(op == store));
    return WalkResult(
        success(isInPatch || isa<IfOp, LoadOp>(op) || isMemoryEffectFree(op)));
  });
  Facts facts = Facts::at(store);
  if (doesMore.wasInterrupted() || from.buffer == to.buffer ||
      facts.simplify(from.getOffset()) != facts.simplify(to.getOffset()))
    return std::nullopt;
  copy.base = from.buffer;
  copy.target = to.buffer;
  return copy;
}
