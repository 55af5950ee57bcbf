//===- Syntax.cpp - libFuzzer on the syntax of loop and sched ops ---------===//
//
// What parses and verifies must also print as text that does.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace selvage;

/// A context never frees an attribute, so each serves only so many inputs.
static constexpr int kInputsPerContext = 10000;

static MLIRContext &getContext() {
  static std::optional<MLIRContext> context;
  static int uses = 0;
  if (uses++ % kInputsPerContext == 0) {
    context.emplace(MLIRContext::Threading::DISABLED);
    context->loadDialect<arith::ArithDialect, func::FuncDialect,
                         loop::LoopDialect, sched::SchedDialect>();
    context->printOpOnDiagnostic(false);
    context->getDiagEngine().registerHandler([](Diagnostic &) {});
  }
  return *context;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  ParserConfig config(&getContext());
  // The lexer needs a null at the end.
  std::string text(data, size);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, config);
  if (!module)
    return 0;
  std::string printed;
  llvm::raw_string_ostream(printed) << *module;
  if (!parseSourceString<ModuleOp>(printed, config))
    llvm::report_fatal_error("this does not parse:\n" + Twine(printed));
  return 0;
}
