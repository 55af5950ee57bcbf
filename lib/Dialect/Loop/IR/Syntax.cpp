//===- Syntax.cpp - Parsing and printing index expressions ----------------===//

#include "Syntax.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

constexpr int kMaxDepth = 64;
constexpr size_t kMaxAtoms = 1024;

size_t loop::countAtoms(const Expr &expr) {
  size_t count = 0;
  expr.walk([&](const Atom &) { ++count; });
  return count;
}

ParseResult ExprParser::checkSize(const Expr &expr) {
  if (expr.hasOverflowed())
    return parser.emitError(parser.getCurrentLocation(),
                            "index expression overflows 64 bits");
  if (countAtoms(expr) > kMaxAtoms)
    return parser.emitError(parser.getCurrentLocation())
           << "index expression has more than " << kMaxAtoms << " parts";
  return success();
}

ParseResult ExprParser::parseExpr(Expr &expr) {
  if (parseProduct(expr))
    return failure();
  while (true) {
    bool subtracts = succeeded(parser.parseOptionalMinus());
    if (!subtracts && failed(parser.parseOptionalPlus()))
      return success();
    Expr rhs;
    if (parseProduct(rhs))
      return failure();
    expr = subtracts ? expr - rhs : expr + rhs;
    if (checkSize(expr))
      return failure();
  }
}

ParseResult ExprParser::parseProduct(Expr &expr) {
  if (parseFactor(expr))
    return failure();
  while (true) {
    StringRef name = "*";
    if (failed(parser.parseOptionalStar()) &&
        failed(
            parser.parseOptionalKeyword(&name, {"floordiv", "ceildiv", "mod"})))
      return success();
    SMLoc loc = parser.getCurrentLocation();
    Expr rhs;
    if (parseFactor(rhs))
      return failure();
    if (name != "*" && rhs.asConstant().value_or(1) < 1)
      return parser.emitError(loc, "a divisor must be positive");
    expr = name == "*"          ? expr * rhs
           : name == "floordiv" ? floorDiv(expr, rhs)
           : name == "ceildiv"  ? ceilDiv(expr, rhs)
                                : mod(expr, rhs);
    if (checkSize(expr))
      return failure();
  }
}

ParseResult ExprParser::parseFactor(Expr &expr) {
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (depth > kMaxDepth)
    return parser.emitError(parser.getCurrentLocation())
           << "index expression is nested more than " << kMaxDepth << " deep";
  if (succeeded(parser.parseOptionalMinus())) {
    if (parseFactor(expr))
      return failure();
    expr = -expr;
    return success();
  }
  if (succeeded(parser.parseOptionalLParen()))
    return failure(parseExpr(expr) || parser.parseRParen());

  SMLoc loc = parser.getCurrentLocation();
  APInt number;
  OptionalParseResult isNumber = parser.parseOptionalInteger(number);
  if (!isNumber.has_value())
    return parseNamed(expr);
  if (failed(*isNumber))
    return failure();
  if (!number.isIntN(63))
    return parser.emitError(loc, "index expression overflows 64 bits");
  expr = static_cast<int64_t>(number.getZExtValue());
  return success();
}

ParseResult ExprParser::parseNamed(Expr &expr) {
  SMLoc loc = parser.getCurrentLocation();
  OpAsmParser::UnresolvedOperand operand;
  if (opParser && opParser->parseOptionalOperand(operand).has_value()) {
    auto *known = llvm::find_if(symbols, [&](const auto &symbol) {
      return symbol.name == operand.name && symbol.number == operand.number;
    });
    expr = getPlaceholder(known - symbols.begin());
    if (known == symbols.end())
      symbols.push_back(operand);
    return success(!operand.name.empty());
  }

  StringRef name;
  (void)parser.parseOptionalKeyword(&name);
  if (name == "min" || name == "max") {
    Expr lhs, rhs;
    if (parser.parseLParen() || parseExpr(lhs) || parser.parseComma() ||
        parseExpr(rhs) || parser.parseRParen())
      return failure();
    expr = name == "min" ? min(lhs, rhs) : max(lhs, rhs);
    return checkSize(expr);
  }
  uint16_t number = 0;
  bool isSymbol = !opParser && name.consume_front("s");
  if ((!isSymbol && !name.consume_front("d")) || name.getAsInteger(10, number))
    return parser.emitError(loc, "expected an index expression");
  expr = isSymbol ? getPlaceholder(number) : Expr::variable(number);
  return success();
}

ParseResult ExprParser::parseExpr() {
  return parseExpr(contents.exprs.emplace_back());
}

ParseResult ExprParser::parseList() {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                        [&] { return parseExpr(); });
}

ParseResult ExprParser::parseCondition() {
  Expr lhs, rhs;
  if (parseExpr(lhs))
    return failure();
  SMLoc loc = parser.getCurrentLocation();
  auto equals = [&] { return succeeded(parser.parseOptionalEqual()); };
  Condition (*compare)(const Expr &, const Expr &) = Condition::eq;
  if (succeeded(parser.parseOptionalLess()))
    compare = equals() ? Condition::le : Condition::lt;
  else if (succeeded(parser.parseOptionalGreater()))
    compare = equals() ? Condition::ge : Condition::gt;
  else if (!opParser && succeeded(parser.parseOptionalKeyword("ge")))
    compare = Condition::ge;
  else if (!equals() || !equals())
    return parser.emitError(loc, "expected '<', '<=', '>', '>=' or '=='");
  if (parseExpr(rhs))
    return failure();
  return checkSize(contents.conditions.emplace_back(compare(lhs, rhs)).expr);
}

ParseResult ExprParser::parseConditions() {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren,
                                        [&] { return parseCondition(); });
}

ParseResult ExprParser::parseWhere() {
  return failure(succeeded(parser.parseOptionalKeyword("where")) &&
                 parseConditions());
}

ParseResult ExprParser::finish(OperationState &state) {
  state.addAttribute("exprs", serialize(parser.getContext(), contents));
  return opParser->resolveOperands(symbols, parser.getBuilder().getIndexType(),
                                   state.operands);
}

void loop::printExpr(OpAsmPrinter &printer, const Expr &expr) {
  expr.print(printer.getStream(), [&](Value value) { printer << value; });
}

void loop::printList(OpAsmPrinter &printer, ArrayRef<Expr> exprs) {
  printer << '[';
  llvm::interleaveComma(exprs, printer,
                        [&](const Expr &expr) { printExpr(printer, expr); });
  printer << ']';
}

void loop::printConditions(OpAsmPrinter &printer,
                           ArrayRef<Condition> conditions) {
  printer << " (";
  llvm::interleaveComma(conditions, printer, [&](const Condition &condition) {
    condition.print(printer.getStream(),
                    [&](Value value) { printer << value; });
  });
  printer << ')';
}

void loop::printWhere(OpAsmPrinter &printer, ArrayRef<Condition> conditions) {
  if (conditions.empty())
    return;
  printer << " where";
  printConditions(printer, conditions);
}

void loop::printExtraAttributes(OpAsmPrinter &printer, Operation *op,
                                bool withKeyword) {
  ArrayRef<NamedAttribute> extra = op->getRawDictionaryAttrs().getValue();
  if (withKeyword)
    printer.printOptionalAttrDictWithKeyword(extra);
  else
    printer.printOptionalAttrDict(extra);
}
