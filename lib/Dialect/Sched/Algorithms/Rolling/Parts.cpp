//===- Parts.cpp - Keys that several blocks share -------------------------===//
//
// A thread merges one column of one query, part by part and so in a fixed
// order. Parts with maxima 1 and 3 and sums 2 and 5 give the sum 2 exp(-2) + 5.
//
//===----------------------------------------------------------------------===//

#include "Parts.h"

#include "TileWalk.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMergeThreads = 64;

Parts::Parts(NestBuilder &builder, StringRef name,
             const rolling::Attention &attention, int64_t count)
    : b(builder), name(name), attention(attention),
      recurrence(b, *attention.chain, attention.mixFitsCores), count(count) {
  Exprs sizes{attention.count(attention.batch),
              attention.count(attention.queries), count, attention.width};
  for (auto [position, type] : llvm::enumerate(recurrence.getTypes()))
    buffers.push_back(b.alloc(name + ".parts" + Twine(position), type,
                              select(position, sizes), Scope::Global));
}

void Parts::store(const State &state, ArrayRef<Expr> place) {
  for (auto [position, value] : llvm::enumerate(state))
    b.when(Condition::eq(position == attention.mix ? 0 : place.back(), 0),
           [&] { b.store(value, buffers[position], select(position, place)); });
}

State Parts::load(ArrayRef<Expr> place) {
  State state;
  for (auto [position, buffer] : llvm::enumerate(buffers))
    state.push_back(b.load(buffer, select(position, place)));
  return state;
}

void Parts::merge() {
  LaunchAxis axes[] = {
      {"columns", LoopKind::BlockX, ceilDiv(attention.width, kMergeThreads)},
      {"batch", LoopKind::BlockY, attention.count(attention.batch)},
      {"row", LoopKind::BlockZ, attention.count(attention.queries)},
      {"column", LoopKind::ThreadX, kMergeThreads}};
  b.kernel(axes, [&](ArrayRef<Expr> ids) {
    States merged(b, name + ".merged", recurrence.getTypes(), Expr(1),
                  Scope::Local);
    Expr column = ids[0] * kMergeThreads + ids[3];
    b.when(Condition::lt(column, attention.width), [&] {
      merged.store(recurrence.start(), Expr(0));
      b.loop("part", count, [&](const Expr &part) {
        State earlier = merged.load(Expr(0));
        merged.store(
            recurrence.merge(earlier, load({ids[1], ids[2], part, column})),
            Expr(0));
      });
      Formulas at(b, getPoint(attention, ids[1], ids[2], column));
      storeOutputs(recurrence, *attention.chain, merged.load(Expr(0)), at);
    });
  });
}
