//===- Symbol.cpp - The names that a library may export -------------------===//

#include "Symbol.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

/// Of C and C++, and the names that the header itself needs.
constexpr StringLiteral kReservedWords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch "
    "char class compl concept const const_cast consteval constexpr constinit "
    "continue decltype default delete do double dynamic_cast else enum "
    "explicit export extern false float for friend goto if inline int long "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq "
    "private protected public register reinterpret_cast requires restrict "
    "return short signed sizeof static static_assert static_cast struct switch "
    "template this thread_local throw true try typedef typeid typename typeof "
    "union unsigned using virtual void volatile while xor xor_eq DLTensor NULL "
    "linux unix offsetof size_t ptrdiff_t wchar_t max_align_t";

static std::string describeRefusal(StringRef symbol, const Twine &reason) {
  std::string printable;
  raw_string_ostream os(printable);
  printEscapedString(symbol, os);
  return ("cannot export '" + printable + "', which " + reason +
          ": give another name with --symbol")
      .str();
}

static bool isIdentifier(StringRef symbol) {
  return !symbol.empty() && !isDigit(symbol.front()) &&
         all_of(symbol, [](char c) { return isAlnum(c) || c == '_'; });
}

static bool isReserved(StringRef symbol) {
  static const Regex families("^(__|_[A-Z]|kDL|DLPACK_|U?INT[0-9]+_(MIN|MAX)$|"
                              "u?int(ptr|max|[0-9]+)_t$)");
  return is_contained(split(kReservedWords, ' '), symbol) ||
         families.match(symbol);
}

static bool isInEveryProgram(StringRef symbol) {
  LibFunc known = NotLibFunc;
  return symbol == "main" ||
         TargetLibraryInfoImpl(Triple(sys::getProcessTriple()))
             .getLibFunc(symbol, known);
}

FailureOr<std::string> selvage::chooseSymbol(mlir::Location loc,
                                             StringRef function,
                                             StringRef chosen) {
  StringRef symbol = chosen.empty() ? function : chosen;
  if (!isIdentifier(symbol))
    return emitError(loc) << describeRefusal(symbol, "is not a C identifier");
  if (isReserved(symbol))
    return emitError(loc) << describeRefusal(symbol, "C or C++ reserves");
  if (!isInEveryProgram(symbol))
    return symbol.str();
  if (!chosen.empty())
    return emitError(loc) << describeRefusal(symbol, "C programs already have");
  // Front ends write `main`, and Python loads such a library without harm.
  emitWarning(loc) << "C programs already have a function '" << symbol
                   << "': to link this one, give another name with --symbol";
  return symbol.str();
}

Error selvage::refuseNeededSymbol(StringRef symbol) {
  return createStringError(
      describeRefusal(symbol, "the code itself calls in the C library"));
}

Error selvage::checkNeverCalled(StringRef symbol, StringRef object) {
  auto file = object::ObjectFile::createObjectFile({object, "kernel"});
  if (!file)
    return file.takeError();
  for (const object::SectionRef &section : (*file)->sections())
    for (const object::RelocationRef &use : section.relocations())
      if (use.getSymbol() != (*file)->symbol_end() &&
          expectedToOptional(use.getSymbol()->getName()) == symbol)
        return refuseNeededSymbol(symbol);
  return Error::success();
}
