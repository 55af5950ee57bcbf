//===- Counters.cpp - What the emulator counts ----------------------------===//

#include "selvage/Emulator/Counters.h"

#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace selvage::emulator;

void Counters::printJson(raw_ostream &os) const {
  json::OStream json(os, /*IndentSize=*/1);
  auto printCounts = [&](StringRef name, const AccessCounts &counts) {
    json.attributeObject(name, [&] {
      for (auto [bytes, count] : counts)
        json.attribute(std::to_string(bytes), count);
    });
  };
  json.object([&] {
    json.attribute("launches", launches);
    json.attribute("threads", threads);
    printCounts("global_loads", globalLoads);
    printCounts("global_stores", globalStores);
    printCounts("shared_loads", sharedLoads);
    printCounts("shared_stores", sharedStores);
    printCounts("global_atomics", globalAtomics);
    printCounts("shared_atomics", sharedAtomics);
    json.attribute("sectors_requested", sectorsRequested);
    json.attribute("sectors_touched", sectorsTouched);
    json.attribute("matrix_products", matrixProducts);
    json.attribute("shuffles", shuffles);
    json.attribute("barriers", barriers);
    json.attribute("bank_conflicts", bankConflicts);
  });
  os << '\n';
}
