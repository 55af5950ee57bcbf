//===- Workers.cpp - Working on several modules at once -------------------===//
//
// Each further thread has a context of its own, so nothing is locked, and the
// caller's context need not allow threads. Modules go there as bytecode, and
// diagnostics come back as text.
//
//===----------------------------------------------------------------------===//

#include "Workers.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Parser/Parser.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Pipelines/Pipelines.h"

#include "selvage/Dialect/Loop/Transforms/Unproved.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

using namespace mlir;
using namespace selvage;

/// As the main thread has, since passes recurse over nests.
constexpr unsigned kStackBytes = 8 << 20;

void Message::emit(MLIRContext *context) const {
  auto getPlace = [&](StringRef text) -> Location {
    auto place =
        dyn_cast_if_present<LocationAttr>(parseAttribute(text, context));
    return place ? place : UnknownLoc::get(context);
  };
  Diagnostic diagnostic(getPlace(parts.front().first), severity);
  diagnostic << StringRef(parts.front().second);
  for (const auto &[place, text] : llvm::drop_begin(parts))
    diagnostic.attachNote(getPlace(place)) << StringRef(text);
  if (isUnproved)
    loop::markUnproved(diagnostic);
  context->getDiagEngine().emit(std::move(diagnostic));
}

static void record(Diagnostic &said, std::vector<Message> &messages) {
  Message &message = messages.emplace_back(said.getSeverity());
  message.isUnproved = loop::isUnproved(said);
  message.parts.emplace_back(llvm::to_string(said.getLocation()), said.str());
  for (const Diagnostic &note : said.getNotes())
    message.parts.emplace_back(llvm::to_string(note.getLocation()), note.str());
}

std::vector<std::vector<Message>>
selvage::runWorkers(ArrayRef<ModuleOp> modules, size_t threads, Work work) {
  threads = std::min<size_t>(
      threads, llvm::hardware_concurrency().compute_thread_count());
  std::vector<std::string> bytecode;
  for (ModuleOp module : threads > 1 ? modules : ArrayRef<ModuleOp>()) {
    llvm::raw_string_ostream os(bytecode.emplace_back());
    (void)writeBytecodeToFile(module, os);
  }

  std::vector<std::vector<Message>> messages(modules.size());
  std::atomic<size_t> next = 0;
  auto workOn = [&](size_t number, ModuleOp module) {
    ScopedDiagnosticHandler handler(module.getContext(), [&](Diagnostic &said) {
      record(said, messages[number]);
    });
    if (failed(work(number, module)))
      next = modules.size();
  };
  std::vector<llvm::thread> helpers;
  while (helpers.size() + 1 < threads)
    helpers.emplace_back(std::optional(kStackBytes), [&] {
      DialectRegistry registry;
      registerDialects(registry);
      MLIRContext context(registry, MLIRContext::Threading::DISABLED);
      context.printOpOnDiagnostic(false);
      context.loadDialect<arith::ArithDialect, loop::LoopDialect>();
      ParserConfig config(&context, /*verifyAfterParse=*/false);
      for (size_t own = 0; (own = next++) < modules.size();)
        workOn(own, *parseSourceString<ModuleOp>(bytecode[own], config));
    });
  for (size_t own = 0; (own = next++) < modules.size();)
    workOn(own, modules[own]);
  for (llvm::thread &helper : helpers)
    helper.join();
  return messages;
}
