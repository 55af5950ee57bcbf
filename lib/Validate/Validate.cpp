//===- Validate.cpp - Proving a function against its source ---------------===//
//
// A function that is nothing but a choice among alternatives and versions is
// compared with its source once for each, so that their cases do not multiply:
//
//   if (n <= 128) { if (aligned) A else B } else C       three comparisons
//
//===----------------------------------------------------------------------===//

#include "selvage/Validate/Validate.h"

#include "Comparison.h"
#include "Lanes.h"

#include "selvage/Analysis/Index/Thorough.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

/// A part of a divided function leaves the empty branches to the other parts.
static void findPaths(Block &block, const Path &path, bool isPart,
                      Symbols &symbols, SmallVectorImpl<Path> &paths) {
  auto work = llvm::make_filter_range(block, loop::holdsWork);
  auto choice = llvm::hasSingleElement(work)
                    ? dyn_cast<loop::IfOp>(*work.begin())
                    : loop::IfOp();
  if (!choice) {
    if (!isPart || !work.empty())
      paths.push_back(path);
    return;
  }
  Guard taken = Guard{Conditions(choice.getConditions()), {}}.map(
      [&](const Expr &expr) { return symbols.read(expr); });
  Path then = path, otherwise = path;
  then.guard.add(taken);
  then.skipped.insert(&choice.getElseRegion());
  findPaths(*choice.getThenBlock(), then, isPart, symbols, paths);
  otherwise.guard.addNotAll(taken.all);
  otherwise.skipped.insert(&choice.getThenRegion());
  if (choice.getElseBlock())
    findPaths(*choice.getElseBlock(), otherwise, isPart, symbols, paths);
  else
    paths.push_back(otherwise);
}

/// Whether all its stores stand in stages, which schedules rewrite. Any other
/// nest is already a kernel, and its own source.
static bool isOfStages(Program &program) {
  return !program.getUnknownOp() &&
         llvm::all_of(program.getSites(), [](const Site &site) {
           return !site.scope->kernel && (!site.isWrite || site.scope->stage);
         });
}

/// The results and the written arguments, of the source and of the function.
static SmallVector<std::pair<Value, Value>> getOutputs(func::FuncOp source,
                                                       func::FuncOp function,
                                                       Program &theirs,
                                                       Program &own) {
  SmallVector<std::pair<Value, Value>> outputs;
  for (auto [left, right] :
       llvm::zip_equal(source.front().getTerminator()->getOperands(),
                       function.front().getTerminator()->getOperands()))
    if (isa<MemRefType>(left.getType()))
      outputs.emplace_back(left, right);
  for (auto [left, right] :
       llvm::zip(source.getArguments(), function.getArguments()))
    if (!theirs.getStores(right).empty() || !own.getStores(right).empty())
      outputs.emplace_back(left, right);
  return outputs;
}

namespace {
/// One attempt to prove one path.
struct Attempt {
  Attempt(func::FuncOp source, func::FuncOp function, const Steps &steps,
          const Path &path, Symbols &symbols, Comparison::Method method);

  Program theirs;
  std::optional<Program> own;
  std::optional<Failure> failure;
};
} // namespace

Attempt::Attempt(func::FuncOp source, func::FuncOp function, const Steps &steps,
                 const Path &path, Symbols &symbols, Comparison::Method method)
    : theirs(symbols, {}) {
  theirs.add(source);
  Path assumed = path;
  assumed.guard.add(theirs.getAssumptions());
  own.emplace(symbols, assumed);
  if (steps.preparation)
    own->add(steps.preparation);
  own->add(function, steps.nests);
  if (own->getUnknownOp())
    return;

  Comparison comparison(theirs, *own, method);
  comparison.compareStores();
  for (auto [left, right] : getOutputs(source, function, theirs, *own))
    if (!failure && !comparison.compareOutput(left, right))
      failure = std::move(comparison.failure);
  if (!failure)
    failure = checkLanes(*own);
}

static LogicalResult validatePath(func::FuncOp source, func::FuncOp function,
                                  const Steps &steps, const Path &path,
                                  Symbols &symbols) {
  using enum Comparison::Method;
  Attempt first(source, function, steps, path, symbols, LastStores);
  if (Operation *unknown = first.own->getUnknownOp())
    return unknown->emitError("cannot compare this op with the source");
  if (!first.failure)
    return success();
  auto succeeds = [&](Comparison::Method method) {
    return !Attempt(source, function, steps, path, symbols, method).failure;
  };
  if (succeeds(SameOrder) || (!first.failure->findCounterexample(function) &&
                              thoroughly([&] { return succeeds(LastStores); })))
    return success();
  return first.failure->report(function);
}

LogicalResult validation::validate(func::FuncOp source, func::FuncOp function,
                                   const Steps &steps) {
  if (source.getResultTypes() != function.getResultTypes() ||
      !ArrayRef(function.getArgumentTypes())
           .take_front(source.getNumArguments())
           .equals(source.getArgumentTypes()))
    return function.emitError("its source has another signature");
  if (loop::kAlgorithm.isOn(function)) {
    reportAll(function, "trusted");
    return success();
  }
  SmallVector<func::FuncOp> functions{function, source};
  if (steps.preparation)
    functions.push_back(steps.preparation);
  Symbols symbols(functions);
  Program whole(symbols, {});
  whole.add(source);
  if (!isOfStages(whole))
    return success();

  SmallVector<Path> paths;
  findPaths(function.front(), {}, loop::kFirstKernel.isOn(function), symbols,
            paths);
  for (const Path &path : paths)
    if (failed(validatePath(source, function, steps, path, symbols)))
      return failure();
  reportAll(function, "proved");
  return success();
}
