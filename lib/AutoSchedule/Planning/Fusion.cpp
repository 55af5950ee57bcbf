//===- Fusion.cpp - Which stages share a fusion group ---------------------===//
//
// A group holds what one rule can compute together:
//
//   a matmul       with the maps that only it reads, and one map of its output,
//                  and if it is narrow, the softmax that is its left operand
//   reductions     of one table, with the maps of that table and of its rows
//
// A group is open until a stage outside it depends on it. Only open groups take
// new members or are merged, so no two groups can come to wait for each other.
//
// `softmax(relu(X W + b))` is two groups. The bias and the ReLU join the matmul
// as its epilogue. The row maximum cannot, so it closes that group and opens
// another, which the `exp`, the sum and the division join.
//
//===----------------------------------------------------------------------===//

#include "Planner.h"

#include <deque>

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

/// Each member adds a pass over the row to one kernel.
constexpr size_t kMaxMembers = 12;

namespace {
struct Fusion {
  enum class Kind : uint8_t { Map, Matmul, Rows };

  Kind kind;
  Stages stages;
  /// The points of its table, and the outputs of its reduction.
  Expr points, rows;
  bool isOpen = true;
};

class Fuser {
public:
  explicit Fuser(Planner &planner) : planner(planner) {}

  void add(StageOp stage);
  void addClaimed(StageOp stage) {
    for (Fusion *earlier : findEarlier(stage))
      earlier->isOpen = false;
  }
  std::vector<Stages> takeGroups();

private:
  llvm::SetVector<Fusion *> findEarlier(StageOp stage) const;
  bool normalizesRows(const Fusion &rows, StageOp matmul) const;
  bool mayJoin(const Fusion &earlier, const Fusion &own) const;

  Planner &planner;
  std::deque<Fusion> fusions;
  DenseMap<Operation *, Fusion *> fusionOf;
  /// The last reduction that read all of each buffer.
  DenseMap<Value, StageOp> reducers;
};
} // namespace

/// The groups of the earlier stages that `stage` must follow.
llvm::SetVector<Fusion *> Fuser::findEarlier(StageOp stage) const {
  llvm::SetVector<Fusion *> earlier;
  for (const Access &access : collectAccesses(stage)) {
    Stages others;
    for (Operation *other : findAccessOps(access.buffer))
      if (auto owner = other->getParentOfType<StageOp>();
          (access.isWrite || isa<loop::StoreOp>(other)) &&
          fusionOf.contains(owner))
        others.push_back(owner);
    llvm::sort(others, StageGraph::precedes);
    for (StageOp other : others)
      earlier.insert(fusionOf.at(other));
  }
  return earlier;
}

/// Whether the table of `rows` is the left operand of `matmul`, and nothing
/// else needs any of it.
bool Fuser::normalizesRows(const Fusion &rows, StageOp matmul) const {
  if (!mayReduceRows(matmul))
    return false;
  Contraction found = *findMatmul(matmul);
  auto count = [&](ArrayRef<unsigned> axes) {
    return planner.simplify(product(getExtents(matmul, axes)));
  };
  auto load = found.lhs.value.getDefiningOp<loop::LoadOp>();
  auto staysInside = [&](StageOp stage) {
    return StageGraph::isIntermediate(stage) &&
           llvm::all_of(StageGraph::getConsumers(stage), [&](StageOp reader) {
             return reader == matmul || llvm::is_contained(rows.stages, reader);
           });
  };
  return load && found.lhs.isKMajor &&
         StageGraph::getProducer(loop::getRootBuffer(load.getBuffer())) ==
             rows.stages.back() &&
         rows.rows == count(found.batch) * count(found.rows) &&
         rows.points == rows.rows * count(found.depth) &&
         llvm::all_of(rows.stages, staysInside);
}

bool Fuser::mayJoin(const Fusion &earlier, const Fusion &own) const {
  using Kind = Fusion::Kind;
  StageOp stage = own.stages.back(), last = earlier.stages.back();
  bool isOnlyReader = StageGraph::isIntermediate(last) &&
                      StageGraph::getConsumers(last) == Stages{stage};
  if (!earlier.isOpen ||
      earlier.stages.size() + own.stages.size() > kMaxMembers)
    return false;
  if (own.kind == Kind::Matmul)
    return isOnlyReader && stage.isReduction() &&
           (earlier.kind == Kind::Map ||
            (earlier.kind == Kind::Rows && normalizesRows(earlier, stage)));
  if (own.kind == Kind::Rows)
    return earlier.points == own.points &&
           (earlier.kind == Kind::Map ||
            (earlier.kind == Kind::Rows && earlier.rows == own.rows));
  if (earlier.kind == Kind::Matmul)
    return last.isReduction() && isOnlyReader && own.points == earlier.rows &&
           readsEachOnce(stage, getWrittenBuffers(last).front());
  return earlier.kind == Kind::Rows &&
         (own.points == earlier.points || own.points == earlier.rows);
}

void Fuser::add(StageOp stage) {
  using Kind = Fusion::Kind;
  Kind kind = findMatmul(stage)     ? Kind::Matmul
              : stage.isReduction() ? Kind::Rows
                                    : Kind::Map;
  Fusion &own = fusions.emplace_back(
      kind, Stages{stage}, planner.simplify(countPoints(stage)),
      planner.simplify(countPoints(stage, /*withReduction=*/false)));
  llvm::SetVector<Fusion *> needed = findEarlier(stage), candidates = needed;
  // Two reductions of one input share the reading of it.
  for (const Access &access : collectAccesses(stage))
    if (kind == Kind::Rows && !access.isWrite &&
        planner.simplify(product(loop::getSizes(access.buffer))) == own.points)
      if (StageOp sibling = std::exchange(reducers[access.buffer], stage);
          sibling && sibling != stage)
        candidates.insert(fusionOf.at(sibling));
  // A constant is computed by itself, before any call.
  own.isOpen = llvm::none_of(getWrittenBuffers(stage), [&](Value output) {
    return planner.constants.contains(output);
  });
  for (Fusion *earlier : candidates) {
    bool hasEdges = llvm::any_of(earlier->stages, hasDynamicEdges);
    if (!own.isOpen || hasEdges || !mayJoin(*earlier, own)) {
      earlier->isOpen &= !needed.contains(earlier);
      continue;
    }
    if (own.kind == Kind::Map)
      std::tie(own.kind, own.points, own.rows) =
          std::tie(earlier->kind, earlier->points, earlier->rows);
    own.stages.insert(own.stages.begin(), earlier->stages.begin(),
                      earlier->stages.end());
    llvm::sort(own.stages, StageGraph::precedes);
    earlier->stages.clear();
  }
  for (StageOp member : own.stages)
    fusionOf[member] = &own;
}

std::vector<Stages> Fuser::takeGroups() {
  std::vector<Stages> groups;
  for (Fusion &fusion : fusions)
    if (!fusion.stages.empty())
      groups.push_back(std::move(fusion.stages));
  return groups;
}

std::vector<Stages> autoschedule::fuseStages(Planner &planner) {
  Fuser fuser(planner);
  planner.function.walk([&](StageOp stage) {
    if (planner.graph.isFree(stage))
      fuser.add(stage);
    else
      fuser.addClaimed(stage);
  });
  return fuser.takeGroups();
}
