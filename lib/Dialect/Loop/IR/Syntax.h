//===- Syntax.h - What the loop ops' parsers and printers share -*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_IR_SYNTAX_H
#define SELVAGE_LIB_DIALECT_LOOP_IR_SYNTAX_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Stands for an op's symbol where there is no value to name.
inline Expr getPlaceholder(int64_t symbol) {
  return Expr::variable(-1 - symbol);
}

/// At any depth, and each as often as it appears.
size_t countAtoms(const Expr &expr);

/// `contents` names its symbols by placeholders alone.
ExprsAttr serialize(mlir::MLIRContext *context, const Contents &contents);
Contents deserialize(ExprsAttr attr,
                     llvm::function_ref<Expr(int64_t symbol)> getSymbol);

/// What `op` holds, with no symbol looked through.
Contents getContentsAsWritten(IndexedOp op);

/// Gives the op that is being built its expressions and symbols.
void addContents(mlir::OpBuilder &builder, mlir::OperationState &state,
                 const Contents &contents);

/// Checks the number of expressions, and that every symbol exists. Only the
/// first `mapped` expressions may use coordinates, and only `rank` of them.
mlir::LogicalResult verifyContents(IndexedOp op, size_t exprCount,
                                   bool takesConditions, size_t mapped = 0,
                                   int64_t rank = 0);

/// Checks the indices and the moved type against each memref.
mlir::LogicalResult verifyAccess(MemoryAccessOp op);

/// Gathers an op's expressions and conditions as it meets them.
class ExprParser {
public:
  /// In an attribute, symbols are `s0`, `s1` and so on.
  explicit ExprParser(mlir::AsmParser &parser) : parser(parser) {}
  explicit ExprParser(mlir::OpAsmParser &parser)
      : parser(parser), opParser(&parser) {}

  mlir::ParseResult parseExpr(Expr &expr);
  /// Appends one expression to `contents`.
  mlir::ParseResult parseExpr();
  /// `[a, b]`
  mlir::ParseResult parseList();
  /// `(a < b, c == d)`
  mlir::ParseResult parseConditions();
  /// `where (a < b)`, if it is there.
  mlir::ParseResult parseWhere();

  /// Hands `contents` and the symbols to the op, after its other operands.
  mlir::ParseResult finish(mlir::OperationState &state);

  Contents contents;

private:
  mlir::ParseResult parseProduct(Expr &expr);
  mlir::ParseResult parseFactor(Expr &expr);
  mlir::ParseResult parseNamed(Expr &expr);
  mlir::ParseResult parseCondition();
  mlir::ParseResult checkSize(const Expr &expr);

  mlir::AsmParser &parser;
  mlir::OpAsmParser *opParser = nullptr;
  llvm::SmallVector<mlir::OpAsmParser::UnresolvedOperand> symbols;
  int depth = 0;
};

void printExpr(mlir::OpAsmPrinter &printer, const Expr &expr);
void printList(mlir::OpAsmPrinter &printer, llvm::ArrayRef<Expr> exprs);
void printConditions(mlir::OpAsmPrinter &printer,
                     llvm::ArrayRef<Condition> conditions);
void printWhere(mlir::OpAsmPrinter &printer,
                llvm::ArrayRef<Condition> conditions);
/// The attributes that `op`'s own syntax does not show.
void printExtraAttributes(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                          bool withKeyword = false);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_IR_SYNTAX_H
