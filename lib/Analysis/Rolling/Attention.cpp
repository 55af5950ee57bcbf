//===- Attention.cpp - A chain between two matrix products ----------------===//
//
// Variables are sorted by who uses them. With 4 heads of queries g for each
// head of keys h:
//
//   out[h, g, i, c] = sum of softmax(Q[h, g, i] . K[h, j]) * V[h, j, c]
//
// h is the batch, g and i are queries, and c is the columns. Only where all the
// queries are few, as in decoding, do they share a tile. Otherwise g joins the
// batch, and a tile holds neighbours along i.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Rolling/Attention.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::rolling;
using llvm::createStringError;

constexpr int64_t kFewQueries = 16;
constexpr int64_t kMaxHeadSize = 256;
/// What the other factors of a weight may come to, so that it fits an `f16`.
constexpr double kMaxWeight = 256;

Expr Attention::count(ArrayRef<size_t> variables) const {
  return product(llvm::map_to_vector(
      variables, [&](size_t variable) { return chain->extents[variable]; }));
}

static bool fitsCores(Type type) { return type.isF16() || type.isBF16(); }

/// What `node` widens and scales. A product in a narrow type is rounded, so it
/// stays.
static const Node *findOperand(const Node *node, double &scale) {
  if (node->type.getIntOrFloatBitWidth() >= 32)
    node = skipScales(node, scale);
  return node->is<arith::ExtFOp>() ? findOperand(node->operands[0], scale)
                                   : node;
}

static bool mayRoundWeights(const Attention &attention) {
  const Chain &chain = *attention.chain;
  Type narrow = attention.value->type;
  bool isRounded = attention.weight->skipExtensions()->type == narrow;
  const Node *mixed = chain.folds[attention.mix].result;
  isRounded |= llvm::all_of(chain.outputs, [&](const Output &output) {
    bool readsMix = false;
    output.value->walk([&](const Node *node) { readsMix |= node == mixed; });
    return !readsMix || output.value->type == narrow;
  });
  // A deferred factor comes after the product, so it counts as 1.
  KnownBounds known{{attention.getPower().node, Bounds{0, 1}}};
  attention.weight->walk([&](const Node *node) {
    if (chain.getRole(node) == Role::Deferred && isa<FloatType>(node->type))
      known[node] = Bounds{1, 1};
  });
  std::optional<Bounds> weights = getBounds(attention.weight, known);
  return isRounded && weights &&
         std::max(-weights->low, weights->high) <= kMaxWeight;
}

static llvm::Error findProducts(Attention &attention) {
  const Chain &chain = *attention.chain;
  auto isMix = [](const Fold &fold) { return fold.power.has_value(); };
  // The last stage that reduces was read first, but after those that it reads.
  const Fold *mix = nullptr;
  for (const Fold &fold : chain.folds)
    if (isMix(fold) && (!mix || llvm::popcount(fold.result->variables) >=
                                    llvm::popcount(mix->result->variables)))
      mix = &fold;
  const Node *term = mix ? mix->term->skipCasts() : nullptr;
  if (!chain.score || !term || term->kind != Node::Kind::Product)
    return createStringError("tiles need a product for the scores, and one of "
                             "their powers with values");
  attention.mix = mix->result->fold;
  bool isFirst = term->operands[0]->usesResult;
  attention.weight = term->operands[isFirst ? 0 : 1];
  attention.value = term->operands[isFirst ? 1 : 0]->skipExtensions();
  ArrayRef<const Node *> operands = chain.score->product->operands;
  isFirst = chain.usesKey(operands[1]);
  attention.query = findOperand(operands[isFirst ? 0 : 1], attention.scale);
  attention.key = findOperand(operands[isFirst ? 1 : 0], attention.scale);
  if (chain.usesKey(attention.query) || attention.value->usesResult ||
      attention.value->usesScore)
    return createStringError("its queries or values depend on its keys");
  for (const Fold &fold : chain.folds)
    if (!fold.deviations.empty() ||
        (fold.power && (fold.power->pivot != mix->power->pivot ||
                        fold.power->scale != mix->power->scale)))
      return createStringError("in tiles, all sums must follow one maximum");
  return llvm::Error::success();
}

static void sortVariables(Attention &attention) {
  const Chain &chain = *attention.chain;
  Variables ofRows = attention.weight->variables | chain.score->node->variables;
  for (const Fold &fold : chain.folds)
    if (fold.result->fold != attention.mix)
      ofRows |= fold.term->variables | fold.result->variables;
  if (chain.segment)
    for (const Node *bound : *chain.segment)
      ofRows |= bound->variables;
  Variables shared = attention.key->variables | attention.value->variables;
  for (size_t variable : llvm::seq(chain.getKey()))
    (!(ofRows & bit(variable)) ? attention.columns
     : shared & bit(variable)  ? attention.batch
                               : attention.queries)
        .push_back(variable);
  auto getExtent = [&](ArrayRef<size_t> variables) {
    return attention.count(variables).asConstant().value_or(INT64_MAX);
  };
  if (getExtent(attention.queries) <= kFewQueries)
    return;
  size_t longest = *llvm::max_element(
      llvm::reverse(attention.queries),
      [&](size_t a, size_t b) { return getExtent(a) < getExtent(b); });
  llvm::erase(attention.queries, longest);
  attention.batch.append(std::exchange(attention.queries, {longest}));
}

llvm::Expected<Attention> Attention::recognize(const Chain &chain) {
  Attention attention{};
  attention.chain = &chain;
  if (llvm::Error error = findProducts(attention))
    return error;
  sortVariables(attention);
  attention.depth = chain.extents[chain.getDepth()].asConstant().value_or(0);
  attention.width = attention.count(attention.columns).asConstant().value_or(0);
  if (std::min(attention.depth, attention.width) < 1 ||
      std::max(attention.depth, attention.width) > kMaxHeadSize)
    return createStringError("its head sizes must be constants from 1 to " +
                             Twine(kMaxHeadSize));
  Variables columns = 0;
  for (size_t variable : attention.columns)
    columns |= bit(variable);
  Variables all = bit(chain.getKey()) - 1;
  for (const Output &output : chain.outputs)
    if (output.variables != all && output.variables != (all & ~columns))
      return createStringError(
          "tiles give outputs only for each query, or each "
          "of its columns");
  bool isWide = llvm::any_of(chain.folds,
                             [](const Fold &fold) {
                               return fold.result->type.isF64();
                             }) ||
                chain.score->node->type.isF64();
  attention.scoresFitCores = !isWide && fitsCores(attention.query->type) &&
                             attention.query->type == attention.key->type;
  attention.mixFitsCores =
      !isWide && fitsCores(attention.value->type) && mayRoundWeights(attention);
  attention.mask = findMask(attention);
  return attention;
}
