//===- StepOps.cpp - The marks that the coverage proof reads --------------===//

#include "Syntax.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

//===----------------------------------------------------------------------===//
// DomainOp
//===----------------------------------------------------------------------===//

static void setOperandCounts(OperationState &state, bool hasInit) {
  int32_t inits = hasInit ? 1 : 0;
  state.getOrAddProperties<DomainOp::Properties>().operandSegmentSizes = {
      inits, static_cast<int32_t>(state.operands.size()) - inits};
}

void DomainOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                     ArrayRef<StringRef> names, const Contents &contents) {
  state.addAttribute("stage_name", builder.getStringAttr(name));
  state.addAttribute("axis_names", builder.getStrArrayAttr(names));
  addContents(builder, state, contents);
  setOperandCounts(state, false);
  state.addTypes(builder.getNoneType());
}

SmallVector<Condition> DomainOp::getConditionsAt(ArrayRef<Expr> point) {
  Contents contents = getContents();
  SmallVector<Condition> conditions;
  for (auto [position, extent] : llvm::enumerate(contents.exprs)) {
    Expr coordinate = Expr::variable(static_cast<int64_t>(position));
    conditions.push_back(Condition::ge(coordinate, 0));
    conditions.push_back(Condition::lt(coordinate, extent));
  }
  llvm::append_range(conditions, contents.conditions);
  for (Condition &condition : conditions)
    condition.expr =
        condition.expr.replace([&](const Atom &atom) -> std::optional<Expr> {
          if (atom.getKind() != Atom::Kind::Variable)
            return std::nullopt;
          return point[atom.getPosition()];
        });
  return conditions;
}

void DomainOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), (getStageName() + "_domain").str());
}

/// `after %init sharing 2`, if it is there.
static ParseResult parseInit(OpAsmParser &parser, OperationState &state) {
  if (failed(parser.parseOptionalKeyword("after")))
    return success();
  Builder &builder = parser.getBuilder();
  OpAsmParser::UnresolvedOperand init;
  IntegerAttr shared;
  return failure(
      parser.parseOperand(init) ||
      parser.resolveOperand(init, builder.getNoneType(), state.operands) ||
      parser.parseKeyword("sharing") ||
      parser.parseAttribute(shared, builder.getI64Type(), "shared",
                            state.attributes));
}

ParseResult DomainOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  ExprParser exprs(parser);
  SmallVector<Attribute> names;
  auto parseAxis = [&] {
    std::string name;
    if (parser.parseKeywordOrString(&name))
      return failure();
    names.push_back(builder.getStringAttr(name));
    return failure(parser.parseKeyword("in") || exprs.parseExpr());
  };
  std::string name;
  if (parser.parseString(&name) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseAxis) ||
      exprs.parseWhere() || parseInit(parser, state))
    return failure();
  bool hasInit = !state.operands.empty();
  if (parser.parseOptionalAttrDict(state.attributes) || exprs.finish(state))
    return failure();
  state.addAttribute("stage_name", builder.getStringAttr(name));
  state.addAttribute("axis_names", builder.getArrayAttr(names));
  setOperandCounts(state, hasInit);
  state.addTypes(builder.getNoneType());
  return success();
}

void DomainOp::print(OpAsmPrinter &printer) {
  Contents contents = getContentsAsWritten(*this);
  printer << ' ' << getStageNameAttr() << " (";
  llvm::interleaveComma(llvm::seq(contents.exprs.size()), printer,
                        [&](size_t position) {
                          printer.printKeywordOrString(getAxisName(position));
                          printer << " in ";
                          printExpr(printer, contents.exprs[position]);
                        });
  printer << ')';
  printWhere(printer, contents.conditions);
  if (getInit())
    printer << " after " << getInit() << " sharing " << getShared();
  printExtraAttributes(printer, *this);
}

LogicalResult DomainOp::verify() {
  if (getInit()) {
    auto init = getInit().getDefiningOp<DomainOp>();
    if (!init || init->getBlock() != (*this)->getBlock())
      return emitOpError("must come after a domain of the same block");
    if (getShared() > std::min(getRank(), init.getRank()))
      return emitOpError("shares more axes than there are");
  }
  return verifyContents(*this, getRank(), true, SIZE_MAX,
                        static_cast<int64_t>(getRank()));
}

//===----------------------------------------------------------------------===//
// StepOp
//===----------------------------------------------------------------------===//

void StepOp::build(OpBuilder &builder, OperationState &state, Value domain,
                   ArrayRef<Expr> point) {
  state.addOperands(domain);
  addContents(builder, state, {llvm::to_vector(point), {}});
}

ParseResult StepOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand domain;
  ExprParser exprs(parser);
  return failure(
      parser.parseOperand(domain) ||
      parser.resolveOperand(domain, parser.getBuilder().getNoneType(),
                            state.operands) ||
      exprs.parseList() || parser.parseOptionalAttrDict(state.attributes) ||
      exprs.finish(state));
}

void StepOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getDomain();
  printList(printer, getContentsAsWritten(*this).exprs);
  printExtraAttributes(printer, *this);
}

LogicalResult StepOp::verify() {
  auto domain = getDomain().getDefiningOp<DomainOp>();
  if (!domain)
    return emitOpError("expects the result of a 'loop.domain'");
  return verifyContents(*this, domain.getRank(), false);
}
