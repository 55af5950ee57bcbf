//===- VersionKernels.cpp - Aligned, general and 64-bit kernels -----------===//
//
// Nothing is assumed of a caller's pointers and sizes. A nest is copied under
// tests that the launcher makes, and later passes find those among their facts:
//
//   if (small) { if (aligned) { nest } else { nest } } else { nest }
//
// For a copy of n floats in vectors of 4, `small` is `n <= 2^30`, and `aligned`
// is that both addresses are multiples of 16 bytes. A test that would gain
// nothing is left out, and so is its copy.
//
// Each alternative of a schedule has versions of its own. Where its alignment
// tests are only on pointers, as in a kernel that peels rows of any length,
// they seldom fail, so misaligned and large calls share one fallback:
//
//   if (small and aligned) { nest } else { nest }
//
//===----------------------------------------------------------------------===//

#include "../Vectorize/AlignmentTests.h"
#include "selvage/Analysis/Index/IndexWidth.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"
#include "llvm/ADT/StringExtras.h"

namespace selvage::loop {
#define GEN_PASS_DEF_VERSIONKERNELSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Half of what 32 bits hold, which leaves room for loops that are rounded up.
constexpr int64_t kSmall = int64_t{1} << 30;

/// What bounds the indices of `nest`: the spans of its buffers, its extents,
/// and the sizes and scalars that it reads.
static SmallVector<Expr> getMagnitudes(Operation *nest) {
  SmallVector<Expr> wholes, leaves;
  for (const Access &access : collectAccesses(nest))
    wholes.push_back(getSpan(access.buffer));
  nest->walk([&](IndexedOp op) {
    if (isa<StepOp, DomainOp>(op))
      return;
    Contents contents = op.getContents();
    for (const Condition &condition : contents.conditions)
      contents.exprs.push_back(condition.expr);
    for (const Expr &expr : contents.exprs)
      expr.walk([&](const Atom &atom) {
        if (atom.isLeaf() && atom.getKind() != Atom::Kind::Address)
          leaves.emplace_back(atom);
        // After a split, the original extent appears only as this dividend.
        else if (atom.getKind() == Atom::Kind::FloorDiv)
          wholes.push_back(atom.getLhs() - atom.getLhs().getConstantTerm());
      });
    if (auto loop = dyn_cast<ForOp>(*op))
      leaves.push_back(loop.getUpper());
  });
  llvm::append_range(wholes, leaves);
  llvm::erase_if(wholes,
                 [&](const Expr &it) { return !isKnownAtLaunch(it, nest); });
  return wholes;
}

static bool holdsSpecializedLoop(Operation *nest) {
  return nest
      ->walk([](ForOp loop) {
        return WalkResult(failure(kSpecialize.isOn(loop)));
      })
      .wasInterrupted();
}

/// Conditions under which `nest` can use 32-bit indices. None where it always
/// can, or never. A ring's main loop computes no offsets, so all that it needs
/// is that its sizes fit TMA's coordinates.
static SmallVector<Condition> findSizeTests(Operation *nest) {
  if (!findWideIndex(nest))
    return {};
  Facts facts = Facts::at(nest);
  SmallVector<Condition> tests;
  bool hasRing = holdsSpecializedLoop(nest);
  for (const Expr &magnitude : getMagnitudes(nest)) {
    if (std::optional<Atom> size = magnitude.asAtom();
        hasRing && !(size && size->isLeaf()))
      continue;
    for (const Condition &test : {Condition::le(magnitude, kSmall),
                                  Condition::ge(magnitude, -kSmall)}) {
      if (facts.proves(test) || facts.excludes(test))
        continue;
      facts.assume(test);
      tests.push_back(test);
    }
  }
  if (!hasRing && findWideIndex(nest, tests))
    tests.clear();
  return tests;
}

/// Runs `nest` where `tests` hold, and a copy of it elsewhere.
static void addVersion(Operation *nest, ArrayRef<Condition> tests,
                       StringRef name, StringRef otherName) {
  if (tests.empty())
    return;
  if (auto note = loop::remark(nest, "version")) {
    auto texts = llvm::map_to_vector(
        tests, [](const Condition &test) { return test.str(); });
    note << ("the " + name + " kernel runs where " + llvm::join(texts, ", "))
                .str();
  }
  OpBuilder builder(nest);
  auto dispatch =
      IfOp::create(builder, nest->getLoc(), tests, /*withElse=*/true);
  kVersions.set(dispatch, builder.getStrArrayAttr({name, otherName}));
  builder.setInsertionPointToStart(dispatch.getElseBlock());
  builder.clone(*nest);
  nest->moveBefore(dispatch.getThenBlock()->getTerminator());
}

static bool isAlternative(Operation *nest) {
  for (auto branch = nest->getParentOfType<IfOp>(); branch;
       branch = branch->getParentOfType<IfOp>())
    if (!branch.getElseRegion().empty())
      return true;
  return false;
}

static bool testsAddress(const Condition &test) {
  return test.expr.contains(
      [](const Atom &atom) { return atom.getKind() == Atom::Kind::Address; });
}

namespace {
struct VersionKernelsPass
    : loop::impl::VersionKernelsPassBase<VersionKernelsPass> {
  void runOnOperation() override {
    SmallVector<Operation *> nests;
    getOperation().getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (auto branch = dyn_cast<IfOp>(op); branch && isDecidedAtLaunch(branch))
        return WalkResult::advance();
      if (isa<ForOp, StageOp, KernelOp>(op))
        nests.push_back(op);
      return WalkResult::skip();
    });
    for (Operation *nest : nests) {
      SmallVector<Condition> small = findSizeTests(nest);
      SmallVector<Condition> aligned = findAlignmentTests(nest);
      if (!small.empty() && !aligned.empty() && isAlternative(nest) &&
          llvm::all_of(aligned, testsAddress)) {
        aligned.append(small);
        addVersion(nest, aligned, "aligned", "64-bit");
        continue;
      }
      addVersion(nest, small, "32-bit", "64-bit");
      addVersion(nest, findAlignmentTests(nest), "aligned", "general");
    }
  }
};
} // namespace
