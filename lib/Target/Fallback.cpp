//===- Fallback.cpp - Plain code where tuned code is unproved -------------===//

#include "Fallback.h"

#include "Workers.h"

using namespace mlir;
using namespace selvage;

LogicalResult
selvage::withFallback(ModuleOp module, bool usesRules, ProofMode proof,
                      function_ref<LogicalResult(Rules)> attempt) {
  if (!usesRules || proof != ProofMode::Attempt)
    return attempt(usesRules ? Rules::Tuned : Rules::None);

  OwningOpRef<ModuleOp> original = module.clone();
  LogicalResult result = failure();
  std::vector<Message> said =
      runWorkers(module, /*threads=*/1, [&](size_t, ModuleOp) {
        return result = attempt(Rules::Tuned);
      }).front();
  if (failed(result) && llvm::any_of(said, std::mem_fn(&Message::isUnproved))) {
    module.getBodyRegion().takeBody(original->getBodyRegion());
    module->setAttrs((*original)->getAttrDictionary());
    return attempt(Rules::Generic);
  }
  for (const Message &message : said)
    message.emit(module.getContext());
  return result;
}
