//===- Messages.cpp - What a child process tells its parent ---------------===//
//
// A struct travels as the array of its fields.
//
//===----------------------------------------------------------------------===//

#include "Messages.h"

using namespace selvage;
namespace json = llvm::json;

namespace selvage::fuzz {

static auto getFields(Node &node) { return std::tie(node.name, node.tape); }

static auto getFields(Step &step) {
  return std::tie(step.primitive, step.text);
}

static auto getFields(Case &sample) {
  return std::tie(sample.nodes, sample.steps, sample.isAutomatic, sample.onGpu,
                  sample.misalign);
}

static auto getFields(Failure &failure) {
  return std::tie(failure.kind, failure.message, failure.run);
}

static auto getFields(Report &report) {
  return std::tie(report.cases, report.failures, report.scheduled,
                  report.automatic, report.affine, report.proved, report.values,
                  report.identicalValues, report.openValues,
                  report.inconclusive, report.caught, report.abandoned,
                  report.proposed, report.accepted, report.unproved);
}

static auto getFields(Message &message) {
  return std::tie(message.trying, message.failure, message.report,
                  message.isCompiled);
}

template <typename T>
concept Record = requires(T record) { getFields(record); };

template <typename T>
static json::Value encodeField(const T &field) {
  return field;
}

static json::Value encodeField(const Counts &counts) {
  json::Object object;
  for (const auto &[name, count] : counts)
    object[name] = count;
  return object;
}

template <Record T>
static json::Value toJSON(T record) {
  json::Array array;
  std::apply(
      [&](auto &...fields) { (array.push_back(encodeField(fields)), ...); },
      getFields(record));
  return array;
}

template <Record T>
static bool fromJSON(const json::Value &value, T &record, json::Path path) {
  auto next = value.getAsArray()->begin();
  return std::apply(
      [&](auto &...fields) { return (fromJSON(*next++, fields, path) && ...); },
      getFields(record));
}

} // namespace selvage::fuzz

json::Value fuzz::encode(const Message &message) { return toJSON(message); }

fuzz::Message fuzz::decode(const json::Value &value) {
  Message message;
  json::Path::Root root;
  fromJSON(value, message, root);
  return message;
}
