//===- Registers.cpp - Accumulators that stand in for memory --------------===//
//
// The lowering keeps a sum in a register. That is undone here, so that a sum
// which is resumed in each tile is one series of updates again:
//
//   r = S[i]
//   for k: r += A[k]        is        for k: S[i] += A[k]
//   S[i] = r
//
//===----------------------------------------------------------------------===//

#include "Dataflow.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

/// The one store that `load` sees, whatever the `skipped` ones add.
static const Iterations *findSoleStore(Dataflow &dataflow, const Site &load,
                                       const Skipped &skipped) {
  const Flow &flow = dataflow.find(load, skipped);
  if (flow.isOpaque || flow.origins.size() != 1)
    return nullptr;
  const Origin &origin = flow.origins.front();
  return origin.stores.site && dataflow.isLast(load, origin) ? &origin.example
                                                             : nullptr;
}

/// `in` fills the registers, and `out` stores what `drain` reads of them.
struct Dataflow::Promotion {
  Site *in, *drain, *out;
  /// Null if they start from an init.
  const Site *fetch;
  size_t depth;
};

/// Nothing if another access may touch the element in between.
std::optional<Dataflow::Promotion> Dataflow::findPromotion(const Site &update) {
  Value registers = update.buffer;
  ArrayRef<Site *> stores = program.getStores(registers);
  if (!update.old ||
      registers.getParentRegion()->getParentOfType<loop::StageOp>() ||
      loop::getScope(registers) != loop::Scope::Local || stores.size() != 2 ||
      stores.back() != &update || llvm::range_size(registers.getUsers()) != 4)
    return std::nullopt;
  Site *in = stores.front(), *drain = nullptr;
  for (Operation *user : registers.getUsers())
    if (Site *site = program.getSite(user);
        site && site->order > update.order && site->value.hasOneUse())
      drain = site;
  Site *out = drain ? program.getSite(*drain->value.user_begin()) : nullptr;
  size_t depth = program.getBufferDepth(update);
  if (!out || !out->isWrite || drain->scope != out->scope ||
      countCommonLoops(*in, update) != depth ||
      countCommonLoops(update, *out) != depth)
    return std::nullopt;
  const Site *fetch = program.getSite(in->value.getDefiningOp());
  if (fetch && (fetch->buffer != out->buffer || fetch->scope != in->scope ||
                !in->getStageName().ends_with(".resume")))
    fetch = nullptr;
  if (llvm::any_of(program.getSites(), [&](const Site &other) {
        return other.buffer == out->buffer &&
               other.order > (fetch ? fetch : in)->order &&
               other.order < out->order;
      }))
    return std::nullopt;
  return Promotion{in, drain, out, fetch, depth};
}

static void moveTo(Site &site, Value buffer, ArrayRef<Expr> element) {
  site.buffer = buffer;
  site.indices.assign(element.begin(), element.end());
}

/// For one register, which may also start from an init.
bool Dataflow::undoScalar(Site &update, const Promotion &promotion) {
  auto [in, drain, out, fetch, depth] = promotion;
  auto implies = [&](const Site &lhs, const Site &rhs) {
    return rhs.scope->guard.isProved(program.getFacts(*lhs.scope));
  };
  Exprs element = map(out->indices, resolveAxes);
  if (!update.indices.empty() || in->scope->loops.size() != depth ||
      out->scope->loops.size() != depth || !implies(*in, *out) ||
      !implies(*out, *in) || !implies(update, *in) ||
      llvm::any_of(element, dependsOnMemory) ||
      (fetch && map(fetch->indices, resolveAxes) != element))
    return false;
  SmallVector<Site *, 2> &stores = program.getStores(out->buffer);
  llvm::replace(stores, out, &update);
  if (!fetch) {
    stores.insert(llvm::find(stores, &update), in);
    moveTo(*in, out->buffer, element);
  }
  for (Site *site : {&update, update.old})
    moveTo(*site, out->buffer, element);
  return true;
}

/// For a tile that is resumed, if registers and elements go one to one.
bool Dataflow::undoTile(Site &update, const Promotion &promotion) {
  Symbols &symbols = program.symbols;
  auto [in, drain, out, fetch, depth] = promotion;
  if (!fetch || update.reduction.empty())
    return false;
  Skipped skipped{update.reduction};
  const Iterations *filled = findSoleStore(*this, *update.old, skipped),
                   *drained = findSoleStore(*this, *drain, skipped);
  if (!filled || !drained)
    return false;
  auto getElement = [&](const Iteration &at) {
    return map(fetch->indices, [&](const Expr &it) { return at.apply(it); });
  };
  Exprs element = getElement(filled->at);

  Guard returnsHome;
  returnsHome.addEqual(getElement(drained->at), out->indices);
  Iterations written = Iterations::beside(*drain, update, {}, depth, symbols);
  written.guard.addEqual(written.getElement(), update.indices);
  written.solve();
  const Facts &facts = program.getFacts(*update.scope);
  Iterations twin = Iterations::beside(*in, *in, {}, depth, symbols);
  twin.guard.addEqual(getElement(twin.at), fetch->indices);
  twin.solve();
  Guard sameRegister;
  sameRegister.addEqual(twin.getElement(), in->indices);
  if (!returnsHome.isProved(program.getFacts(*out->scope)) ||
      !written.pin(guess(written.unknowns, written.guard, facts))
           .guard.isProved(facts) ||
      !sameRegister.isProved(twin.guard.within(program.getFacts(*in->scope))))
    return false;

  for (Site *site : {&update, update.old})
    moveTo(*site, out->buffer, element);
  llvm::replace(program.getStores(out->buffer), out, &update);
  return true;
}

void Dataflow::undoPromotions(bool withInits) {
  for (Site &site : program.getSites()) {
    Value registers = site.buffer;
    std::optional<Promotion> promotion = findPromotion(site);
    if (promotion && ((withInits && undoScalar(site, *promotion)) ||
                      undoTile(site, *promotion))) {
      program.getStores(registers).clear();
      promotion->out->isWrite = false;
      flows.clear();
      producers.clear();
    }
  }
}
