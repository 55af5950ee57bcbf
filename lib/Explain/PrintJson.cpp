//===- PrintJson.cpp - A report for tools ---------------------------------===//

#include "selvage/Explain/Report.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

/// Names come from the user's file, and need not be UTF-8.
static json::Value text(StringRef bytes) {
  return json::isUTF8(bytes) ? bytes.str() : json::fixUTF8(bytes);
}

static json::Value textOrNull(StringRef bytes) {
  return bytes.empty() ? nullptr : text(bytes);
}

template <typename Range>
static Array texts(const Range &strings) {
  return Array(map_range(strings, text));
}

// llvm::json finds these by their argument's namespace.
namespace selvage::explain {

static json::Value toJSON(const CodeLine &code) {
  return Object{{"line", code.line},
                {"depth", code.depth},
                {"text", text(code.text)},
                {"fallback", code.isFallback}};
}

static json::Value toJSON(const StageName &stage) {
  return Object{{"line", stage.line}, {"name", text(stage.name)}};
}

static json::Value toJSON(const Step &step) {
  return Object{{"line", step.line},
                {"primitive", text(step.primitive)},
                {"nest", step.nest}};
}

static json::Value toJSON(const Note &note) {
  Object metrics;
  for (const auto &[key, value] : note.metrics)
    metrics[key] = text(value);
  return Object{{"line", note.line},
                {"topic", note.topic},
                {"text", text(note.text)},
                {"versions", texts(note.versions)},
                {"metrics", std::move(metrics)}};
}

static json::Value toJSON(const Precondition &precondition) {
  return Object{{"line", precondition.line},
                {"condition", text(precondition.condition)},
                {"message", text(precondition.message)},
                {"on_device", precondition.isOnDevice}};
}

static json::Value toJSON(const Sample &sample) {
  Array addresses;
  for (auto [lane, address] : enumerate(sample.access.addresses))
    addresses.push_back(((sample.access.lanes >> lane) & 1) != 0
                            ? json::Value(address)
                            : nullptr);
  return Object{{"assumptions", text(sample.assumptions)},
                {"addresses", std::move(addresses)},
                {"sectors", sample.sectors},
                {"least_sectors", sample.leastSectors},
                {"bank_conflicts", sample.bankConflicts}};
}

static json::Value toJSON(const AccessReport &access) {
  return Object{{"line", access.line},
                {"buffer", text(access.buffer)},
                {"text", text(access.text)},
                {"scope", stringifyEnum(access.scope)},
                {"kind", access.isWrite ? "store" : "load"},
                {"bytes", access.bytes},
                {"warp", access.sample ? toJSON(*access.sample) : nullptr}};
}

static json::Value toJSON(const KernelReport &kernel) {
  auto figure = [&](unsigned KernelResources::*member) {
    return kernel.resources ? json::Value(*kernel.resources.*member) : nullptr;
  };
  return Object{
      {"line", kernel.line},
      {"name", text(kernel.name)},
      {"version", textOrNull(kernel.version)},
      {"rule", textOrNull(kernel.rule)},
      {"configuration", text(kernel.configuration)},
      {"uses", kernel.uses},
      {"condition", textOrNull(kernel.condition)},
      {"grid", texts(kernel.grid)},
      {"block", Array(kernel.block)},
      {"shared_bytes", kernel.sharedBytes},
      {"index_bits", kernel.indexBits},
      {"registers", figure(&KernelResources::registers)},
      {"stack_bytes", figure(&KernelResources::stackBytes)},
      {"spill_store_bytes", figure(&KernelResources::spillStoreBytes)},
      {"spill_load_bytes", figure(&KernelResources::spillLoadBytes)},
      {"accesses", kernel.accesses}};
}

static json::Value toJSON(const Verdict &verdict) {
  return Object{{"property", verdict.property}, {"verdict", verdict.verdict}};
}

void printJson(const Report &report, raw_ostream &os) {
  Array pairs;
  for (const Program::InPlacePair &pair : report.pairs)
    pairs.push_back(Object{{"argument", pair.argument},
                           {"result", pair.result},
                           {"obstacle", textOrNull(pair.obstacle)}});
  os << formatv(
      "{0:2}\n",
      json::Value(Object{{"file", text(report.file)},
                         {"function", text(report.function)},
                         {"target", report.target},
                         {"stages", report.stages},
                         {"steps", report.steps},
                         {"nest", report.nest},
                         {"notes", report.notes},
                         {"preconditions", report.preconditions},
                         {"kernels", report.kernels},
                         {"launches", report.launches},
                         {"assembler_error", textOrNull(report.assemblerError)},
                         {"in_place", std::move(pairs)},
                         {"proof", report.proof}}));
}

} // namespace selvage::explain
