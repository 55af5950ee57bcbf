//===- InferSizes.cpp - What a nest needs of its buffers' sizes -----------===//
//
// A loop over one buffer's size takes for granted that the others are as long.
// To say so, an access's condition is freed of the loop indices, either by
// their ranges or by subtracting a constraint: a loop bound or a guard around
// it. For `x[i]` with x of size m, in a loop over [0, n):
//
//   needed       m - i - 1 >= 0
//   constraint   n - i - 1 >= 0
//   so           m - n     >= 0
//
//===----------------------------------------------------------------------===//

#include "NestImporter.h"

#include "selvage/Analysis/Memory/Region.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

constexpr size_t kMaxConstraints = 128;

/// Adds `constraint`, which is at least 0, and what follows from each part of a
/// minimum or a quotient in it.
static void addConstraint(Exprs &constraints, const Expr &constraint) {
  if (constraints.size() >= kMaxConstraints ||
      llvm::is_contained(constraints, constraint))
    return;
  constraints.push_back(constraint);
  for (const Term &term : constraint.getTerms()) {
    const Atom &atom = term.factors.front();
    if (term.coefficient != 1 || term.factors.size() != 1 || atom.isLeaf())
      continue;
    Expr rest = constraint - atom;
    if (atom.getKind() == Atom::Kind::Min) {
      addConstraint(constraints, rest + atom.getLhs());
      addConstraint(constraints, rest + atom.getRhs());
    } else if (atom.getKind() == Atom::Kind::FloorDiv &&
               atom.getRhs().asConstant()) {
      addConstraint(constraints, rest * atom.getRhs() + atom.getLhs());
    }
  }
}

static SmallVector<Atom> getLeaves(const Expr &expr) {
  SmallVector<Atom> leaves;
  expr.walk([&](const Atom &atom) {
    if (atom.isLeaf() && !llvm::is_contained(leaves, atom))
      leaves.push_back(atom);
  });
  return leaves;
}

namespace {
/// The loops and branches between a nest's root and one access.
class Path {
public:
  Path(Operation *access, loop::IfOp root);

  /// A loop-invariant expression that, if at least 0, makes `needed` at least 0
  /// in every iteration. Nothing where it might refuse a valid call.
  std::optional<Expr> findDemand(const Expr &needed) const;
  /// Each is below 1 only where the access never runs.
  Exprs findWaivers(const Expr &demand) const;
  /// Whether `index` and its range follow from `size` alone.
  bool isDecidedBy(const Expr &index, const Expr &size) const;

private:
  bool varies(Value value) const { return loop::isDefinedInside(value, root); }
  bool varies(const Expr &expr) const {
    return llvm::any_of(expr.getValues(), [&](Value it) { return varies(it); });
  }
  bool isMonotone(const Expr &expr) const;
  Bounds bound(const Expr &expr) const {
    return getBounds(expr, [&](Value value) { return varies(value); }, facts);
  }
  /// The constraints that limit the indices in `expr`, directly or through
  /// others.
  Exprs findRelated(const Expr &expr) const;

  loop::IfOp root;
  Facts facts;
  /// Each is at least 0 at the access.
  Exprs constraints;
  /// The constraints that come from branches, and not from loop bounds.
  Exprs guards;
  /// Whether something other than an index decides if the access runs.
  bool isOpaque = false;
};
} // namespace

Path::Path(Operation *access, loop::IfOp root)
    : root(root), facts(Facts::at(access)) {
  for (Region *region = access->getParentRegion();
       region->getParentOp() != root; region = region->getParentRegion()) {
    Operation *op = region->getParentOp();
    if (auto loop = dyn_cast<loop::ForOp>(op)) {
      constraints.push_back(loop.getUpper() - Expr::of(Value(loop.getIndex())) -
                            1);
    } else if (auto kernel = dyn_cast<loop::KernelOp>(op)) {
      for (const loop::LaunchAxis &axis : kernel.getLaunchAxes())
        constraints.push_back(axis.extent - Expr::of(kernel.getId(axis.kind)) -
                              1);
    } else if (auto branch = dyn_cast<loop::IfOp>(op)) {
      if (region == &branch.getElseRegion()) {
        guards.push_back(-getMargin(branch.getConditions()) - 1);
        continue;
      }
      for (const Condition &condition : branch.getConditions()) {
        guards.push_back(condition.expr);
        if (condition.isEquality)
          guards.push_back(-condition.expr);
      }
    } else {
      isOpaque = true;
    }
  }
  constraints.append(guards);
}

bool Path::isMonotone(const Expr &expr) const {
  return !expr.contains([&](const Atom &atom) {
    if (atom.getKind() == Atom::Kind::Value)
      return varies(atom.getValue()) && !isa<BlockArgument>(atom.getValue());
    return atom.getKind() == Atom::Kind::Mod && varies(Expr(atom));
  });
}

Exprs Path::findRelated(const Expr &expr) const {
  Exprs related{expr};
  for (size_t next = 0; next < related.size(); ++next)
    for (Value value : related[next].getValues())
      for (const Expr &constraint : constraints)
        if (varies(value) && constraint.uses(value) &&
            !llvm::is_contained(related, constraint))
          related.push_back(constraint);
  return related;
}

std::optional<Expr> Path::findDemand(const Expr &needed) const {
  Exprs related = findRelated(needed);
  if (isOpaque ||
      !llvm::all_of(related, [&](const Expr &it) { return isMonotone(it); }))
    return std::nullopt;
  Exprs parts, sufficient{needed};
  for (const Expr &constraint : related)
    if (llvm::is_contained(constraints, constraint))
      addConstraint(parts, constraint);
  for (const Expr &constraint : parts)
    for (const Term &term : constraint.getTerms())
      for (const Term &own : needed.getTerms())
        if (own.hasSameFactors(term) && varies(Expr(term)) &&
            own.coefficient % term.coefficient == 0 &&
            own.coefficient / term.coefficient > 0)
          sufficient.push_back(
              needed - constraint * (own.coefficient / term.coefficient));

  // Any one is enough, so the largest is kept.
  std::optional<Expr> demand;
  for (const Expr &candidate : sufficient) {
    std::optional<Expr> least = bound(candidate).lower;
    if (!least || least->hasOverflowed() || varies(*least) ||
        (demand && facts.proves(Condition::ge(*demand, *least))))
      continue;
    demand = !demand || facts.proves(Condition::ge(*least, *demand))
                 ? *least
                 : max(*demand, *least);
  }
  return demand;
}

Exprs Path::findWaivers(const Expr &demand) const {
  // Sizes that must agree are tested even where a loop is empty, as linalg's
  // are.
  Expr atZero = demand.replace([](const Atom &atom) {
    return atom.isLeaf() ? std::optional<Expr>(0) : std::nullopt;
  });
  bool comparesSizes = atZero.getConstantTerm() >= 0;
  Exprs waivers;
  for (const Expr &constraint : constraints) {
    if (comparesSizes && !llvm::is_contained(guards, constraint))
      continue;
    std::optional<Expr> most = bound(constraint).upper;
    if (!most || most->hasOverflowed() || varies(*most))
      continue;
    Facts closed = Facts::at(root);
    closed.assume(Condition::lt(*most, 0));
    if (!closed.proves(Condition::ge(demand, 0)) &&
        !llvm::is_contained(waivers, *most + 1))
      waivers.push_back(*most + 1);
  }
  return waivers;
}

bool Path::isDecidedBy(const Expr &index, const Expr &size) const {
  SmallVector<Atom> own = getLeaves(size), used;
  for (const Expr &expr : findRelated(index))
    for (const Atom &leaf : getLeaves(expr))
      if (!varies(leaf.getValue()) || !isa<BlockArgument>(leaf.getValue()))
        used.push_back(leaf);
  auto isIn = [](ArrayRef<Atom> leaves) {
    return [=](const Atom &leaf) { return llvm::is_contained(leaves, leaf); };
  };
  return !isOpaque && llvm::all_of(own, isIn(used)) &&
         llvm::all_of(used, isIn(own));
}

static void checkAtRunTime(Operation *access, ArrayRef<Condition> conditions) {
  OpBuilder builder(access);
  Location loc = access->getLoc();
  Type type = isa<loop::LoadOp>(access) ? access->getResultTypes()[0] : Type();
  Value value = buildBranch(
      builder, loc, conditions, type,
      [&](OpBuilder &side) {
        Operation *copy = side.clone(*access);
        return type ? copy->getResult(0) : Value();
      },
      [&](OpBuilder &side) {
        loop::FailOp::create(side, loc, "an index is outside its buffer");
        return type ? buildZero(side, loc, type) : Value();
      });
  if (type)
    access->getResult(0).replaceAllUsesWith(value);
  access->erase();
}

static void keepInside(const Access &access, loop::IfOp root,
                       FunctionBuilder &builder) {
  Operation *op = access.op;
  Value buffer = op->getOperand(access.isWrite ? 1 : 0);
  Exprs indices = cast<loop::IndexedOp>(op).getContents().exprs;
  Exprs sizes = loop::getSizes(buffer);
  Path path(op, root);
  Conditions unchecked;
  for (auto [dim, index, size] : llvm::enumerate(indices, sizes)) {
    int64_t span = dim + 1 == sizes.size() ? access.getElementCount() : 1;
    for (const Expr &needed : {index, size - index - span}) {
      if (Facts::at(op).proves(Condition{needed}))
        continue;
      std::optional<Expr> demand = path.findDemand(needed);
      // A plain lower bound on a size always becomes a precondition.
      bool isLeastSize =
          demand && !demand->asConstant() &&
          !demand->contains([](const Atom &atom) { return !atom.isLeaf(); });
      if (!isLeastSize && path.isDecidedBy(index, size))
        continue;
      if (!demand)
        unchecked.push_back({needed});
      else if (!demand->asConstant())
        builder.require(op->getLoc(), Condition{*demand},
                        "this access must stay inside dimension " + Twine(dim) +
                            " of '" + getDisplayName(buffer) + "'",
                        path.findWaivers(*demand));
    }
  }
  if (!unchecked.empty())
    checkAtRunTime(op, unchecked);
}

void importing::inferSizes(loop::IfOp root, FunctionBuilder &builder) {
  for (const Access &access : collectAccesses(root))
    keepInside(access, root, builder);
}
