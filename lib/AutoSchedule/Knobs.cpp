//===- Knobs.cpp - What a tuner may vary in a configuration ---------------===//

#include "selvage/AutoSchedule/Knobs.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

/// Arguments are known by number, since the rules work on copies of a function.
static Expr substitute(const Expr &expr, const Knobs::Arguments &arguments) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Dim &&
        atom.getKind() != Atom::Kind::Value)
      return std::nullopt;
    auto argument = dyn_cast<BlockArgument>(atom.getValue());
    if (!argument || !isa<func::FuncOp>(argument.getOwner()->getParentOp()) ||
        argument.getArgNumber() >= arguments.size())
      return std::nullopt;
    ArrayRef<Expr> known = arguments[argument.getArgNumber()];
    if (atom.getPosition() >= std::ssize(known) ||
        !known[atom.getPosition()].asConstant())
      return std::nullopt;
    return known[atom.getPosition()];
  });
}

Expr Knobs::evaluate(const Expr &extent) const {
  return substitute(extent, groupArguments);
}

void Knobs::enterGroup(const graph::Group &group) {
  std::string key = graph::getFingerprint(*group.module);
  groupArguments.clear();
  for (const graph::Operand &operand : group.operands) {
    SmallVector<Expr> &known = groupArguments.emplace_back(operand.sizes);
    if (operand.value && operand.value.getType().isIndex())
      known = {Expr::of(operand.value)};
    for (Expr &size : known) {
      size = substitute(size, arguments);
      key += " " + size.str();
    }
  }
  std::vector<std::string> stages;
  group.getFunction().walk(
      [&](loop::StageOp stage) { stages.emplace_back(stage.getStageName()); });
  for (auto [own, first] :
       llvm::zip(stages, firstGroups.try_emplace(key, stages).first->second))
    namesakes[own] = first;
}

void Knobs::enterRule(StringRef stage, StringRef rule) {
  std::string word = rule.str();
  llvm::replace(word, ' ', '_');
  prefix = namesakes.try_emplace(stage, stage).first->second + "." + word + ".";
}

void Knobs::withdraw(StringRef stage, StringRef rule, StringRef reason) {
  enterRule(stage, rule);
  llvm::erase_if(offered, [&](const Knob &knob) {
    bool isOwn = knob.name.starts_with(prefix);
    if (isOwn && refusal.empty() && settings.contains(knob.name))
      refusal = reason;
    return isOwn;
  });
}

int64_t Knobs::select(StringRef name, int64_t chosen,
                      SmallVector<int64_t> values, ArrayRef<StringRef> names) {
  values.push_back(chosen);
  llvm::sort(values);
  values.erase(llvm::unique(values), values.end());
  if (values.size() == 1)
    return chosen;
  Knob knob{prefix + name.str(),
            {},
            size_t(llvm::find(values, chosen) - values.begin()),
            names.empty()};
  auto setting = settings.find(knob.name);
  for (int64_t value : values) {
    knob.values.push_back(names.empty() ? std::to_string(value)
                                        : names[value].str());
    if (setting != settings.end() && setting->second == knob.values.back())
      chosen = value;
  }
  if (std::ranges::count(offered, knob.name, &Knob::name) == 0)
    offered.push_back(std::move(knob));
  return chosen;
}

void Knobs::offer(StringRef name, int64_t &field, ArrayRef<int64_t> values) {
  field = select(name, field, llvm::to_vector(values), {});
}

void Knobs::offerPowers(StringRef name, int64_t &field, int64_t least,
                        int64_t most) {
  SmallVector<int64_t> values;
  for (int64_t value = std::max<int64_t>(least, 1); value <= most; value *= 2)
    values.push_back(value);
  offer(name, field, values);
}

void Knobs::offerFlag(StringRef name, bool &field) {
  offerKinds<bool>(name, field, {"no", "yes"}, {false, true});
}

llvm::Error Knobs::checkSettings() const {
  if (!refusal.empty())
    return llvm::createStringError(refusal);
  for (const auto &[name, value] : settings) {
    auto knob = std::ranges::find(offered, name, &Knob::name);
    if (knob == offered.end())
      return llvm::createStringError("there is no knob '" + name + "'");
    if (!llvm::is_contained(knob->values, value))
      return llvm::createStringError(Twine("'") + name + "' is one of " +
                                     llvm::join(knob->values, ", ") +
                                     ", and not " + value);
  }
  return llvm::Error::success();
}
