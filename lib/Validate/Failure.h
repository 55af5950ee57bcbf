//===- Failure.h - A claim that was not proved ------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_FAILURE_H
#define SELVAGE_LIB_VALIDATE_FAILURE_H

#include "Program.h"

namespace selvage::validation {

enum class Property : uint8_t { Complete, CountedOnce, Fresh };

/// A sentence with places for the numbers of a counterexample.
class Sentence {
public:
  Sentence &operator<<(const llvm::Twine &text);
  /// `[2, 7]`
  Sentence &element(llvm::ArrayRef<Expr> indices);
  /// `(i = 2, k = 7)`
  Sentence &point(llvm::ArrayRef<mlir::Value> axes,
                  llvm::ArrayRef<Expr> values);
  /// `stage 'B'`
  Sentence &stage(const Site &site);
  /// `'B'`
  Sentence &name(mlir::Value buffer);

  bool empty() const { return texts.size() == 1 && texts[0].empty(); }
  std::string str(llvm::function_ref<std::string(const Expr &)> format) const;

private:
  Sentence &number(const Expr &expr);

  /// One number stands between each two.
  llvm::SmallVector<std::string, 0> texts{""};
  Exprs numbers;
};

struct Failure {
  Property property;
  const Site *site;
  /// What happens wherever `facts` hold, and a note on it.
  Sentence what, note;
  Facts facts;
  /// Whether values that meet `facts` are a run of the function, as long as
  /// none of `absent` has a solution there.
  bool isExact = false;
  llvm::SmallVector<Guard, 0> absent;

  /// Values of a run that shows it, with the smallest sizes of the arguments of
  /// `function`.
  std::optional<Witness> findCounterexample(mlir::func::FuncOp function) const;
  /// Emits an error: that counterexample, or else that the claim is unproved.
  mlir::LogicalResult report(mlir::func::FuncOp function) const;
};

/// Gives the verdict on each property, as a remark.
void reportAll(mlir::func::FuncOp function, llvm::StringRef verdict);

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_FAILURE_H
