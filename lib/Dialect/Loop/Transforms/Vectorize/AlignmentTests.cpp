//===- AlignmentTests.cpp - The tests that would widen a nest -------------===//
//
// For each access, everything that could help is assumed: that its lanes have
// stride 1, and that each address, size and stride in it is a multiple of 16
// bytes. Then each assumption is weakened for as long as the access needs no
// more pieces, counted as the vectorizer will count them. For m x n floats:
//
//   a[i, 4 * t + v], v in 4      n mod 4 == 0, address(a) mod 4 == 0
//   a[i, 2 * t + v], v in 2      n mod 2 == 0, address(a) mod 2 == 0
//
//===----------------------------------------------------------------------===//

#include "AlignmentTests.h"

#include "ContiguousRuns.h"
#include "LaneShuffles.h"
#include "Realign.h"
#include "SplitAccess.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// A vector loop, and how many of its iterations run at once.
struct VectorLoop {
  Value index;
  int64_t iterations;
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
    int64_t iterations =
        most && *most <= kMaxVectorIterations ? *most : kChunkIterations;
    if (iterations < 2 || lanes > kMaxVectorLanes / iterations)
      continue;
    lanes *= iterations;
    loops.push_back({loop.getIndex(), iterations});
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
    SmallVector<Expr> inIterations;
    SmallVector<Condition> sameRow;
    for (const Expr &offset : offsets) {
      Expr inRow = unwrap(offset, loop.index, loop.iterations, sameRow);
      for (int64_t iteration : llvm::seq(loop.iterations))
        inIterations.push_back(inRow.replace(loop.index, iteration));
    }
    offsets = std::move(inIterations);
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

static size_t countPieces(ArrayRef<Stream> streams, int64_t vectorLanes,
                          Facts facts, ArrayRef<Multiple> multiples) {
  for (const Multiple &multiple : multiples)
    facts.assume(multiple.getTest());
  size_t pieces = 0;
  for (const Stream &stream : streams)
    pieces += planPieces(stream.lanes, facts.getCongruence(stream.address),
                         vectorLanes)
                  .size();
  return pieces;
}

/// The sizes, strides and addresses in `streams`, with the addresses last.
static SmallVector<Multiple>
findCandidates(ArrayRef<Stream> streams, int64_t vectorLanes, Operation *nest) {
  SmallVector<Multiple> candidates;
  for (bool takesAddresses : {false, true})
    for (const Stream &stream : streams)
      stream.address.walk([&](const Atom &atom) {
        if ((atom.getKind() == Atom::Kind::Address) == takesAddresses &&
            atom.isLeaf() && isKnownAtLaunch(atom, nest) &&
            llvm::none_of(candidates,
                          [&](const Multiple &it) { return it.atom == atom; }))
          candidates.push_back({atom, vectorLanes});
      });
  return candidates;
}

/// The peel offsets in `streams`: how far their loops were shifted to reach an
/// aligned address.
static SmallVector<Expr> findPeelOffsets(ArrayRef<Stream> streams) {
  SmallVector<Expr> peelOffsets;
  for (const Stream &stream : streams)
    stream.address.walk([&](const Atom &atom) {
      if (isPeelOffset(atom))
        peelOffsets.emplace_back(atom);
    });
  return peelOffsets;
}

/// The least that must be tested for `streams` to take their fewest pieces.
static SmallVector<Multiple> findMultiples(ArrayRef<Stream> streams,
                                           int64_t vectorLanes,
                                           const Facts &facts,
                                           Operation *nest) {
  SmallVector<Multiple> multiples = findCandidates(streams, vectorLanes, nest);
  // A loop that was peeled to an address was written for rows of any length.
  SmallVector<Expr> peelOffsets = findPeelOffsets(streams);
  bool isPeeled = !peelOffsets.empty();
  llvm::erase_if(multiples, [&](const Multiple &it) {
    return (isPeeled && it.atom.getKind() != Atom::Kind::Address) ||
           facts.excludes(it.getTest());
  });

  size_t fewest = countPieces(streams, vectorLanes, facts, multiples);
  for (Multiple &multiple : multiples) {
    // A peel offset that is known to be 0 spares the tests for vectors that
    // cross a row, so this test stays whole.
    if (llvm::is_contained(peelOffsets, mod(multiple.atom, multiple.factor)))
      continue;
    while (multiple.factor > 1) {
      multiple.factor /= 2;
      if (countPieces(streams, vectorLanes, facts, multiples) > fewest) {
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
                       getLanesPerVector(access.type), facts, nest)) {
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

SmallVector<Condition> loop::predictEdgeTests(LoadOp load) {
  Access access = *Access::of(load);
  if (!mayOverread(access.buffer) || access.indices.empty())
    return {};
  SmallVector<VectorLoop> loops = getVectorLoops(access);
  if (loops.empty())
    return {};
  Facts facts = Facts::at(load);
  SmallVector<Condition> tests;
  for (const Stream &stream : findStreams(access, loops, facts)) {
    Access run = access;
    run.indices.assign(access.indices.size(), 0);
    run.indices.back() = stream.address - Expr::address(access.buffer);
    run.type = getLanesType(access.type, stream.lanes);
    tests.append(getEdgeTests(run, facts));
  }
  return tests;
}
