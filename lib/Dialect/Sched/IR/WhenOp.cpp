//===- WhenOp.cpp - The syntax of tests on sizes --------------------------===//

#include "selvage/Dialect/Sched/IR/SchedOps.h"

using namespace mlir;
using namespace selvage::sched;

selvage::Condition SizeTest::getCondition(Kind kind, const Expr &size,
                                          int64_t number) {
  if (kind == MultipleOf)
    return Condition::eq(mod(size, number), 0);
  if (kind == SmallRemainder)
    return Condition::le(mod(size, number), number / 2);
  return kind == AtMost ? Condition::le(size, number)
                        : Condition::ge(size, number);
}

/// Adds all but the operands and the regions.
static void addTests(Builder &builder, OperationState &state,
                     ArrayRef<SizeTest> tests) {
  SmallVector<int64_t> table;
  for (const SizeTest &test : tests)
    table.append({std::ssize(test.loops), test.kind, test.number});
  state.getOrAddProperties<WhenOp::Properties>().table =
      builder.getDenseI64ArrayAttr(table);
}

void WhenOp::build(OpBuilder &builder, OperationState &state,
                   ArrayRef<SizeTest> tests) {
  addTests(builder, state, tests);
  for (const SizeTest &test : tests)
    state.addOperands(test.loops);
  state.addRegion()->emplaceBlock();
  state.addRegion()->emplaceBlock();
}

SmallVector<SizeTest> WhenOp::getTests() {
  SmallVector<SizeTest> tests;
  OperandRange loops = getLoops();
  for (ArrayRef<int64_t> row = getTable(); !row.empty();
       row = row.drop_front(3)) {
    tests.push_back({loops.take_front(row[0]),
                     static_cast<SizeTest::Kind>(row[1]), row[2]});
    loops = loops.drop_front(row[0]);
  }
  return tests;
}

static ParseResult parseTest(OpAsmParser &parser, SizeTest &test) {
  do {
    OpAsmParser::UnresolvedOperand loop;
    if (parser.parseOperand(loop) ||
        parser.resolveOperand(loop, LoopHandleType::get(parser.getContext()),
                              test.loops))
      return failure();
  } while (succeeded(parser.parseOptionalStar()));

  if (succeeded(parser.parseOptionalKeyword("mod"))) {
    test.kind = SizeTest::MultipleOf;
    int64_t remainder = 0;
    if (parser.parseInteger(test.number))
      return failure();
    if (succeeded(parser.parseOptionalLess()))
      test.kind = SizeTest::SmallRemainder;
    else if (parser.parseEqual())
      return failure();
    if (parser.parseEqual() || parser.parseInteger(remainder))
      return failure();
    if (remainder != (test.kind == SizeTest::MultipleOf ? 0 : test.number / 2))
      return parser.emitError(
          parser.getNameLoc(),
          "the remainder must be 0, or at most half the divisor");
    return success();
  }
  if (succeeded(parser.parseOptionalLess()))
    test.kind = SizeTest::AtMost;
  else if (succeeded(parser.parseOptionalGreater()))
    test.kind = SizeTest::AtLeast;
  else
    return parser.emitError(parser.getCurrentLocation(),
                            "expected '<=', '>=' or 'mod'");
  return failure(parser.parseEqual() || parser.parseInteger(test.number));
}

ParseResult WhenOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<SizeTest> tests;
  Region *then = state.addRegion();
  Region *otherwise = state.addRegion();
  if (parser.parseCommaSeparatedList(
          AsmParser::Delimiter::Paren,
          [&] { return parseTest(parser, tests.emplace_back()); }) ||
      parser.parseRegion(*then) ||
      (succeeded(parser.parseOptionalKeyword("else")) &&
       parser.parseRegion(*otherwise)))
    return failure();
  addTests(parser.getBuilder(), state, tests);
  for (const SizeTest &test : tests)
    state.addOperands(test.loops);
  for (Region *region : {then, otherwise})
    if (region->empty())
      region->emplaceBlock();
  return parser.parseOptionalAttrDict(state.attributes);
}

void WhenOp::print(OpAsmPrinter &printer) {
  printer << " (";
  llvm::interleaveComma(getTests(), printer, [&](const SizeTest &test) {
    llvm::interleave(test.loops, printer, " * ");
    if (test.kind == SizeTest::MultipleOf)
      printer << " mod " << test.number << " == 0";
    else if (test.kind == SizeTest::SmallRemainder)
      printer << " mod " << test.number << " <= " << test.number / 2;
    else
      printer << (test.kind == SizeTest::AtMost ? " <= " : " >= ")
              << test.number;
  });
  printer << ") ";
  printer.printRegion(getThenRegion());
  if (!getElseRegion().front().empty()) {
    printer << " else ";
    printer.printRegion(getElseRegion());
  }
  printer.printOptionalAttrDict(
      (*this)->getDiscardableAttrDictionary().getValue());
}

LogicalResult WhenOp::verify() {
  int64_t left = std::ssize(getLoops());
  ArrayRef<int64_t> row = getTable();
  for (; row.size() >= 3 && row[0] >= 1 && row[0] <= left && row[1] >= 0 &&
         row[1] <= SizeTest::SmallRemainder;
       row = row.drop_front(3))
    left -= row[0];
  if (getTable().empty() || !row.empty() || left != 0)
    return emitOpError("must have one or more tests, that use all its loops");
  return success();
}
