//===- Join.cpp - Groups back into one function ---------------------------===//

#include "Dataflow.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"
#include "selvage/Graph/Group.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::graph;
using namespace selvage::loop;

/// Puts `operand` in the place of `argument`, whose users will follow
/// `builder`.
static void pass(const Operand &operand, BlockArgument argument,
                 OpBuilder &builder, const Facts &facts) {
  for (Operation *user : llvm::to_vector(argument.getUsers())) {
    if (auto query = dyn_cast<DimOp>(user)) {
      replaceIndex(query, operand.sizes[query.getPosition()]);
      query.erase();
    } else if (isa<StrideOp, AddressOp>(user)) {
      user->setOperand(0, operand.value);
    }
  }
  Value value = operand.value;
  if (argument.use_empty())
    return;
  if (isa<MemRefType>(value.getType())) {
    auto old = llvm::map_to_vector(getSizes(value), [&](const Expr &size) {
      return facts.simplify(size);
    });
    auto point = llvm::map_to_vector(llvm::seq(std::ssize(operand.sizes)),
                                     Expr::variable);
    if (old != operand.sizes)
      value = ViewOp::create(builder, value.getLoc(), value,
                             reshapeIndices(point, operand.sizes, old),
                             operand.sizes);
  }
  argument.replaceAllUsesWith(value);
}

void graph::joinGroups(func::FuncOp function, MutableArrayRef<Group> groups) {
  Facts facts = Facts::atLaunch(function);
  Block &body = function.front();
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(body)))
    if (auto require = dyn_cast<RequireOp>(op);
        isNest(&op) || (require && isTestedOnDevice(require)))
      op.erase();
  for (Group &group : groups) {
    if (StringAttr algorithm = kAlgorithm.get(group.getFunction()))
      kAlgorithm.set(function, algorithm);
    Block &own = group.getFunction().front();
    own.getTerminator()->erase();
    for (auto require : llvm::make_early_inc_range(own.getOps<RequireOp>()))
      if (require.getMessage() == kAssumed)
        require.erase();
    OpBuilder builder(body.getTerminator());
    for (auto [operand, argument] :
         llvm::zip_equal(group.operands, own.getArguments()))
      pass(operand, argument, builder, facts);
    body.getOperations().splice(builder.getInsertionPoint(),
                                own.getOperations());
  }
  sched::foldViews(function);
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(body))) {
    if (isOpTriviallyDead(&op))
      op.erase();
    else if (auto alloc = dyn_cast<AllocOp>(op); alloc && !alloc.getScope())
      alloc.setScope(Scope::Global);
  }
}
