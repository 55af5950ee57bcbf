//===- Updates.cpp - What a body does to its accumulators -----------------===//
//
// Of `s += x; i = x > m ? k : i; m = max(m, x)`, the table explains s and m. It
// does not explain i, which reads m. So m is tried as the key of a selection,
// with i as its payload.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Reduction/Updates.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;

std::optional<Updates> Updates::match(loop::StageOp stage,
                                      ArrayRef<Accumulator> accumulators,
                                      ValueRange olds, ValueRange news,
                                      const DenseSet<Value> &derived) {
  Updates updates;
  SetVector<unsigned> unexplained;
  for (auto [position, old, updated] : llvm::enumerate(olds, news)) {
    updates.combiners.push_back(Combiner::match(old, updated, derived));
    if (!updates.combiners.back())
      unexplained.insert(position);
  }

  for (unsigned key : llvm::seq<unsigned>(olds.size())) {
    DenseSet<Value> readsKey = findDerivedValues(*stage.getBody(), olds[key]);
    auto payloads = llvm::filter_to_vector(unexplained, [&](unsigned other) {
      return other != key && readsKey.contains(news[other]);
    });
    bool isFree =
        updates.combiners[key] ? !payloads.empty() : unexplained.contains(key);
    auto selection =
        isFree ? Selection::match(stage, accumulators, key, payloads, derived)
               : std::nullopt;
    if (!selection)
      continue;
    updates.combiners[key] = nullptr;
    unexplained.remove(key);
    unexplained.set_subtract(payloads);
    updates.selections.push_back(std::move(*selection));
  }
  if (!unexplained.empty())
    return std::nullopt;
  return updates;
}

SmallVector<Value> Updates::buildIdentity(OpBuilder &builder, Location loc,
                                          TypeRange types) const {
  SmallVector<Value> results(types.size());
  for (auto [result, combiner, type] : llvm::zip(results, combiners, types))
    if (combiner)
      result = selvage::buildIdentity(builder, loc, combiner->identity, type);
  for (const Selection &selection : selections)
    selection.buildIdentity(builder, loc, types, results);
  return results;
}

SmallVector<Value> Updates::buildMerge(OpBuilder &builder, Location loc,
                                       ValueRange earlier,
                                       ValueRange later) const {
  SmallVector<Value> results(combiners.size());
  for (auto [position, combiner] : llvm::enumerate(combiners))
    if (combiner)
      results[position] =
          combiner->build(builder, loc, earlier[position], later[position]);
  for (const Selection &selection : selections)
    selection.buildMerge(builder, loc, earlier, later, results);
  return results;
}

std::string Updates::str() const {
  SmallVector<StringRef> names;
  for (const Selection &selection : selections)
    names.push_back(selection.keepsLargest ? "argmax" : "argmin");
  for (const Combiner *combiner : combiners)
    if (combiner)
      names.push_back(combiner->name);
  return llvm::join(names, ", ");
}

void selvage::breakTiesBy(Selection &selection, unsigned payload) {
  if (!llvm::is_contained(selection.payloads, payload)) {
    selection.payloads.push_back(payload);
    if (!selection.nanTie && selection.nan != Selection::NaN::Ignored)
      selection.nanTie.emplace();
  }
  for (std::optional<Selection::Tie> *tie : {&selection.tie, &selection.nanTie})
    if (*tie && !(*tie)->payload)
      **tie = {payload, (*tie)->takesNew, /*standsForOrder=*/true};
}
