//===- AlignmentTests.cpp - The tests that would widen a nest -------------===//
//
// For each access, everything that could help is assumed: that its lanes have
// stride 1, and that each address, size and stride in it is a multiple of a
// word. Then each assumption is weakened for as long as the access keeps its
// number of pieces, by the same count that the vectorizer will make.
//
//===----------------------------------------------------------------------===//

#include "AlignmentTests.h"

#include "ContiguousRuns.h"
#include "SplitAccess.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// A vector loop, and how many of its steps run at once.
struct VectorLoop {
  Value index;
  int64_t steps;
};

/// That `atom` is a multiple of `factor`.
struct Multiple {
  Atom atom;
  int64_t factor;

  Condition getTest() const { return Condition::eq(mod(atom, factor), 0); }
};

/// A run of `lanes` scalars from `address` on.
struct Stream {
  Expr address;
  int64_t lanes;
};
} // namespace

/// The loops that will be vectorized around `access`, innermost first.
static SmallVector<VectorLoop> getVectorLoops(const Access &access) {
  SmallVector<VectorLoop> loops;
  int64_t lanes = getLaneCount(access.type);
  SmallVector<ForOp> around = getLoopsAround(access.op);
  for (ForOp loop : llvm::reverse(around)) {
    if (loop.getKind() != LoopKind::Vectorize)
      continue;
    std::optional<int64_t> most =
        Facts::at(loop).getUpperBound(loop.getExtent());
    int64_t steps = most && *most <= kMaxVectorSteps ? *most : kChunkSteps;
    if (steps < 2 || lanes > kMaxVectorLanes / steps)
      continue;
    lanes *= steps;
    loops.push_back({loop.getIndex(), steps});
  }
  return loops;
}

/// That the last dimension has stride 1, if lanes lie along it.
static std::optional<Condition> findStrideTest(const Access &access,
                                               ArrayRef<VectorLoop> loops) {
  if (access.indices.empty() ||
      llvm::none_of(loops, [&](const VectorLoop &loop) {
        return access.indices.back().uses(loop.index);
      }))
    return std::nullopt;
  std::optional<Atom> stride =
      Expr::stride(access.buffer, std::ssize(access.indices) - 1).asAtom();
  if (!stride || stride->getKind() != Atom::Kind::Stride)
    return std::nullopt;
  return Condition::eq(*stride, 1);
}

/// The runs of more than one scalar that `access` will move.
static SmallVector<Stream> findStreams(const Access &access,
                                       ArrayRef<VectorLoop> loops,
                                       const Facts &facts) {
  SmallVector<Expr> offsets{facts.simplify(getRunOffset(access))};
  for (const VectorLoop &loop : loops) {
    SmallVector<Expr> inSteps;
    SmallVector<Condition> sameRow;
    for (const Expr &offset : offsets) {
      Expr inRow = unwrap(offset, loop.index, loop.steps, sameRow);
      for (int64_t step : llvm::seq(loop.steps))
        inSteps.push_back(inRow.replace(loop.index, step));
    }
    offsets = std::move(inSteps);
  }

  int64_t lanes = getLaneCount(getElementTypeOrSelf(access.buffer));
  auto toStride = [&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Variable)
      return std::nullopt;
    return Expr::stride(access.buffer, atom.getPosition());
  };
  SmallVector<Stream> streams;
  for (const Run &run : groupIntoRuns(access, offsets).runs)
    if (run.length * lanes > 1)
      streams.push_back({Expr::address(access.buffer) +
                             offsets[run.lane].replace(toStride) * lanes,
                         run.length * lanes});
  return streams;
}

static size_t countPieces(ArrayRef<Stream> streams, int64_t word, Facts facts,
                          ArrayRef<Multiple> multiples) {
  for (const Multiple &multiple : multiples)
    facts.assume(multiple.getTest());
  size_t pieces = 0;
  for (const Stream &stream : streams)
    pieces +=
        planPieces(stream.lanes, facts.getCongruence(stream.address), word)
            .size();
  return pieces;
}

/// The sizes, strides and addresses in `streams`, with the addresses last.
static SmallVector<Multiple> findCandidates(ArrayRef<Stream> streams,
                                            int64_t word, Operation *nest) {
  SmallVector<Multiple> candidates;
  for (bool takesAddresses : {false, true})
    for (const Stream &stream : streams)
      stream.address.walk([&](const Atom &atom) {
        if ((atom.getKind() == Atom::Kind::Address) == takesAddresses &&
            atom.isLeaf() && isKnownAtLaunch(atom, nest) &&
            llvm::none_of(candidates,
                          [&](const Multiple &it) { return it.atom == atom; }))
          candidates.push_back({atom, word});
      });
  return candidates;
}

/// The phases by which the loops of `streams` were peeled to an address.
static SmallVector<Expr> findPhases(ArrayRef<Stream> streams) {
  SmallVector<Expr> phases;
  for (const Stream &stream : streams)
    stream.address.walk([&](const Atom &atom) {
      if (isPeelOffset(atom))
        phases.emplace_back(atom);
    });
  return phases;
}

/// The least that must be tested for `streams` to take their fewest pieces.
static SmallVector<Multiple> findMultiples(ArrayRef<Stream> streams,
                                           int64_t word, const Facts &facts,
                                           Operation *nest) {
  SmallVector<Multiple> multiples = findCandidates(streams, word, nest);
  // A loop that was peeled to an address was written for rows of any length.
  SmallVector<Expr> phases = findPhases(streams);
  bool isPeeled = !phases.empty();
  llvm::erase_if(multiples, [&](const Multiple &it) {
    return (isPeeled && it.atom.getKind() != Atom::Kind::Address) ||
           facts.excludes(it.getTest());
  });

  size_t fewest = countPieces(streams, word, facts, multiples);
  for (Multiple &multiple : multiples) {
    // A phase that vanishes spares the tests for vectors that cross a row.
    if (llvm::is_contained(phases, mod(multiple.atom, multiple.factor)))
      continue;
    while (multiple.factor > 1) {
      multiple.factor /= 2;
      if (countPieces(streams, word, facts, multiples) > fewest) {
        multiple.factor *= 2;
        break;
      }
    }
  }
  llvm::erase_if(multiples, [](const Multiple &it) { return it.factor == 1; });
  return multiples;
}

SmallVector<Condition> loop::findAlignmentTests(Operation *nest) {
  SmallVector<Condition> tests;
  SmallVector<Multiple> multiples;
  SmallVector<Access> accesses = collectAccesses(nest);
  Facts atNest = Facts::at(nest);
  for (const Access &access : accesses) {
    auto test = findStrideTest(access, getVectorLoops(access));
    if (!test || atNest.proves(*test) || atNest.excludes(*test))
      continue;
    atNest.assume(*test);
    tests.push_back(*test);
  }

  for (const Access &access : accesses) {
    SmallVector<VectorLoop> loops = getVectorLoops(access);
    if (loops.empty() && !isa<VectorType>(access.type))
      continue;
    Facts facts = Facts::at(access.op);
    facts.assume(tests);
    for (const Multiple &needed :
         findMultiples(findStreams(access, loops, facts),
                       getLanesPerWord(access.type), facts, nest)) {
      auto *known = llvm::find_if(multiples, [&](const Multiple &it) {
        return it.atom == needed.atom;
      });
      if (known == multiples.end())
        multiples.push_back(needed);
      else
        known->factor = std::max(known->factor, needed.factor);
    }
  }
  for (const Multiple &multiple : multiples)
    tests.push_back(multiple.getTest());
  return tests;
}
