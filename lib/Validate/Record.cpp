//===- Record.cpp - A function's source, kept beside it -------------------===//
//
//   module {
//     func.func @f ...                  what the passes rewrite
//     module @loop.source {
//       func.func @f ...                as it was
//       func.func @f.prepare ...        work on constants that left @f
//
// As IR, the record goes wherever the module does: to another thread, into a
// part, and into the key of the cache.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Validate/Passes.h"
#include "selvage/Validate/Validate.h"

namespace selvage::validation {
#define GEN_PASS_DEF_RECORDSOURCEPASS
#define GEN_PASS_DEF_VALIDATEPASS
#include "selvage/Validate/Passes.h.inc"
} // namespace selvage::validation

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

constexpr StringLiteral kRecord = "loop.source";

/// A module's only function may have been renamed since.
static func::FuncOp findRecorded(func::FuncOp function, StringRef suffix = "") {
  auto module = function->getParentOfType<ModuleOp>();
  auto record = module.lookupSymbol<ModuleOp>(kRecord);
  if (!record || record.getOps<func::FuncOp>().empty())
    return nullptr;
  if (llvm::hasSingleElement(module.getOps<func::FuncOp>()))
    function = *record.getOps<func::FuncOp>().begin();
  return record.lookupSymbol<func::FuncOp>((function.getName() + suffix).str());
}

func::FuncOp validation::getSource(func::FuncOp function) {
  return findRecorded(function);
}

void validation::eraseSources(ModuleOp module) {
  if (auto record = module.lookupSymbol<ModuleOp>(kRecord))
    record.erase();
}

void validation::recordSource(func::FuncOp function, func::FuncOp source) {
  auto module = function->getParentOfType<ModuleOp>();
  auto record = module.lookupSymbol<ModuleOp>(kRecord);
  if (!record)
    module.push_back(record = ModuleOp::create(module.getLoc(), kRecord));
  record.push_back(source.clone());
  source.walk([&](memref::GetGlobalOp constant) {
    if (record.lookupSymbol(constant.getName()))
      return;
    OpBuilder builder = OpBuilder::atBlockEnd(record.getBody());
    memref::GlobalOp::create(builder, constant.getLoc(), constant.getName(),
                             builder.getStringAttr("private"),
                             constant.getType(), /*initial_value=*/nullptr,
                             /*constant=*/true, /*alignment=*/nullptr);
  });
}

void validation::recordPreparation(func::FuncOp function,
                                   func::FuncOp preparation,
                                   ArrayRef<unsigned> positions) {
  func::FuncOp source = findRecorded(function);
  if (!source)
    return;
  OpBuilder builder = OpBuilder::atBlockEnd(source->getBlock());
  func::FuncOp all = findRecorded(function, ".prepare");
  if (!all) {
    all = func::FuncOp::create(
        builder, function.getLoc(), (source.getName() + ".prepare").str(),
        builder.getFunctionType(function.getArgumentTypes(), {}));
    builder.setInsertionPointToEnd(all.addEntryBlock());
    func::ReturnOp::create(builder, function.getLoc());
  }
  IRMapping mapping;
  for (auto [argument, position] :
       llvm::zip_equal(preparation.getArguments(), positions))
    mapping.map(argument, all.getArgument(position));
  builder.setInsertionPoint(all.front().getTerminator());
  for (Operation &op : preparation.front().without_terminator())
    builder.clone(op, mapping);
}

namespace {
struct RecordSourcePass
    : validation::impl::RecordSourcePassBase<RecordSourcePass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (loop::holdsLoopIR(function) && !getSource(function))
        recordSource(function, function);
  }
};

struct ValidatePass : validation::impl::ValidatePassBase<ValidatePass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (func::FuncOp source = findRecorded(function);
          source && failed(validate(source, function,
                                    {{}, findRecorded(function, ".prepare")})))
        return signalPassFailure();
    eraseSources(getOperation());
  }
};
} // namespace
