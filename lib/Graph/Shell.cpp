//===- Shell.cpp - A function without its groups --------------------------===//

#include "Dataflow.h"

#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Graph/Group.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::graph;
using namespace selvage::loop;

Group graph::makeShell(func::FuncOp whole, ArrayRef<Expr> sizes) {
  Group shell;
  shell.module = ModuleOp::create(whole.getLoc());
  OpBuilder builder = OpBuilder::atBlockEnd(shell.module->getBody());
  auto function = cast<func::FuncOp>(builder.cloneWithoutRegions(*whole));
  builder.setInsertionPointToStart(&function.getBody().emplaceBlock());
  IRMapping mapping;
  for (Value argument : whole.getArguments()) {
    mapping.map(argument, function.front().addArgument(argument.getType(),
                                                       argument.getLoc()));
    shell.operands.push_back({argument, isa<MemRefType>(argument.getType())
                                            ? getSizes(argument)
                                            : SmallVector<Expr>()});
  }
  for (Operation &op : whole.front())
    if (auto require = dyn_cast<RequireOp>(op);
        !isNest(&op) && !(require && isTestedOnDevice(require)))
      builder.clone(op, mapping);

  Operation *exit = function.front().getTerminator();
  builder.setInsertionPoint(exit);
  for (const Expr &size : sizes) {
    Expr own = size.replace([&](const Atom &atom) -> std::optional<Expr> {
      if (!atom.getValue())
        return std::nullopt;
      return Atom(atom.getKind(), mapping.lookup(atom.getValue()),
                  atom.getPosition());
    });
    Value bytes = AllocOp::create(builder, whole.getLoc(), "size",
                                  builder.getI8Type(), own, Scope::Global);
    exit->insertOperands(exit->getNumOperands(), bytes);
    (void)function.insertResult(function.getNumResults(), bytes.getType(), {});
  }
  for (Operation &op :
       llvm::make_early_inc_range(llvm::reverse(function.front())))
    if (isOpTriviallyDead(&op))
      op.erase();
  for (AllocOp result : function.getOps<AllocOp>())
    result.setScope(Scope::Global);
  return shell;
}
