//===- Scans.cpp - Random scans -------------------------------------------===//

#include "Scans.h"

#include "Scalars.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;

/// More choices than a scan makes, each from more options than it has.
constexpr size_t kChoices = 32, kOptions = 997;

void fuzz::insertScan(std::vector<Node> &nodes, Random &random) {
  Node scan{kScanNode.str(), Tape(kChoices)};
  for (int64_t &choice : scan.tape)
    choice = int64_t(random() % kOptions);
  nodes.insert(nodes.begin() + 1 + int64_t(random() % nodes.size()), scan);
}

bool fuzz::addScan(ProgramBuilder &b) {
  Tensor x = b.getTensors().back();
  if (x.getRank() == 0)
    return false;
  Type element = x.getElement();
  int64_t dim = b.choose().below(x.getRank());
  bool isExclusive = b.choose().oneIn(3);
  Extents across = x.shape;
  across.erase(across.begin() + dim);
  Operand input = b.withIdentity(x);
  Operand outputs[] = {
      {b.createDestination(across, element, drawConstant(b, element).value),
       input.map.dropResult(dim)},
      b.withIdentity(b.createDestination(x.shape, element))};
  Scalar total{};
  Operation *stage = b.createGeneric(input, outputs, [&](ValueRange in) {
    total = drawCombiner(b, {in[1], kLargestInput}, {in[0], x.bound},
                         x.shape[dim].getMost());
    return SmallVector<Value>{total.value, isExclusive ? in[1] : total.value};
  });
  b.name(stage);
  double bound = std::max<double>(total.bound, kLargestInput);
  for (auto [number, output] : llvm::enumerate(outputs))
    if (number != 0 || b.choose().oneIn(3))
      b.offer(b.isOnMemrefs() ? output.tensor.value : stage->getResult(number),
              output.tensor.shape, bound);
  return true;
}
