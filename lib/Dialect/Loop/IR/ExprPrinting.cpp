//===- ExprPrinting.cpp - Index expressions as text -----------------------===//

#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;

namespace {
struct Printer {
  raw_ostream &os;
  function_ref<void(Value)> printValue;

  void print(const Expr &expr) {
    // `47 - t` reads better than `-t + 47`.
    SmallVector<Term> terms(expr.getTerms());
    if (expr.getConstantTerm() != 0 || terms.empty())
      terms.push_back({expr.getConstantTerm(), {}});
    auto *first = llvm::find_if(
        terms, [](const Term &term) { return term.coefficient > 0; });
    if (first != terms.end())
      std::rotate(terms.begin(), first, first + 1);
    for (auto [position, term] : llvm::enumerate(terms)) {
      if (term.coefficient < 0)
        os << (position ? " - " : "-");
      else if (position)
        os << " + ";
      print(term, /*isNegated=*/!position && term.coefficient < 0);
    }
  }

  void print(const Term &term, bool isNegated) {
    uint64_t magnitude = llvm::AbsoluteValue(term.coefficient);
    bool isAlone = term.factors.size() == 1 && magnitude == 1 && !isNegated;
    llvm::ListSeparator times(" * ");
    for (const Atom &factor : term.factors) {
      os << times;
      isAlone ? print(factor) : printOperand(factor);
    }
    if (magnitude != 1 || term.factors.empty())
      os << times << magnitude;
  }

  void printOperand(const Expr &expr) {
    std::optional<Atom> atom = expr.asAtom();
    bool isBare = atom ? atom->getKind() != Atom::Kind::FloorDiv &&
                             atom->getKind() != Atom::Kind::Mod
                       : expr.asConstant().value_or(-1) >= 0;
    os << (isBare ? "" : "(");
    print(expr);
    os << (isBare ? "" : ")");
  }

  void printInfix(const Expr &lhs, StringRef name, const Expr &rhs) {
    printOperand(lhs);
    os << ' ' << name << ' ';
    printOperand(rhs);
  }

  void printCall(StringRef name, const Atom &atom) {
    os << name << '(';
    if (atom.isLeaf())
      printValue(atom.getValue());
    else
      print(atom.getLhs());
    if (!atom.isLeaf()) {
      os << ", ";
      print(atom.getRhs());
    } else if (atom.getKind() != Atom::Kind::Address) {
      os << ", " << atom.getPosition();
    }
    os << ')';
  }

  void print(const Atom &atom) {
    switch (atom.getKind()) {
    case Atom::Kind::Value:
      return printValue(atom.getValue());
    case Atom::Kind::Variable:
      // Negative numbers stand for an op's symbols; see Syntax.h.
      if (atom.getPosition() < 0)
        os << 's' << -1 - atom.getPosition();
      else
        os << 'd' << atom.getPosition();
      return;
    case Atom::Kind::Dim:
      return printCall("dim", atom);
    case Atom::Kind::Stride:
      return printCall("stride", atom);
    case Atom::Kind::Address:
      return printCall("address", atom);
    case Atom::Kind::Min:
      return printCall("min", atom);
    case Atom::Kind::Max:
      return printCall("max", atom);
    case Atom::Kind::Mod:
      return printInfix(atom.getLhs(), "mod", atom.getRhs());
    case Atom::Kind::FloorDiv:
      int64_t rounding = atom.getLhs().getConstantTerm();
      if (rounding > 0 && atom.getRhs() - 1 == rounding)
        return printInfix(atom.getLhs() - rounding, "ceildiv", atom.getRhs());
      return printInfix(atom.getLhs(), "floordiv", atom.getRhs());
    }
  }

  void printComparison(const Expr &lhs, StringRef sign, const Expr &rhs) {
    print(lhs);
    os << ' ' << sign << ' ';
    print(rhs);
  }

  /// Moves terms across the sign until none is subtracted.
  void print(const Condition &condition) {
    Expr added, subtracted;
    for (const Term &term : condition.expr.getTerms()) {
      if (term.coefficient > 0)
        added = added + term;
      else
        subtracted = subtracted - term;
    }
    int64_t constant = condition.expr.getConstantTerm();
    if (condition.isEquality && added == 0)
      printComparison(subtracted, "==", constant);
    else if (condition.isEquality || subtracted == 0)
      printComparison(
          added, condition.isEquality ? "==" : ">=", subtracted - constant);
    else if (added == 0 || constant > 0)
      printComparison(subtracted, "<", added + constant + 1);
    else if (constant == 0)
      printComparison(subtracted, "<=", added);
    else
      printComparison(subtracted - constant - 1, "<", added);
  }
};
} // namespace

template <typename Printable>
static std::string toString(const Printable &it) {
  std::string text;
  llvm::raw_string_ostream os(text);
  it.print(os, [&](Value value) { os << getDisplayName(value); });
  return text;
}

void Expr::print(raw_ostream &os, function_ref<void(Value)> printValue) const {
  Printer{os, printValue}.print(*this);
}

void Condition::print(raw_ostream &os,
                      function_ref<void(Value)> printValue) const {
  Printer{os, printValue}.print(*this);
}

std::string Expr::str() const { return toString(*this); }
std::string Condition::str() const { return toString(*this); }

static StringRef getGivenName(Value value) {
  if (auto alloc = value.getDefiningOp<loop::AllocOp>())
    return alloc.getBufferName();
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return "";
  auto pick = [&](ArrayAttr names) {
    return cast<StringAttr>(names[argument.getArgNumber()]).getValue();
  };
  return llvm::TypeSwitch<Operation *, StringRef>(
             argument.getOwner()->getParentOp())
      .Case([](loop::ForOp loop) { return loop.getLoopName(); })
      .Case([&](loop::StageOp stage) { return pick(stage.getAxisNames()); })
      .Case([&](loop::KernelOp kernel) { return pick(kernel.getIdNames()); })
      .Default(StringRef());
}

std::string selvage::getDisplayName(Value value) {
  if (auto view = value.getDefiningOp<loop::ViewOp>())
    return getDisplayName(view.getSource());
  if (StringRef name = getGivenName(value); !name.empty())
    return name.str();
  if (auto name = dyn_cast<NameLoc>(value.getLoc()))
    return name.getName().str();
  if (auto argument = dyn_cast<BlockArgument>(value))
    return "arg" + std::to_string(argument.getArgNumber());
  // Any other value is known to its author by its line.
  if (auto place = value.getLoc()->findInstanceOf<FileLineColLoc>())
    return "value_on_line_" + std::to_string(place.getLine());
  return "value";
}
