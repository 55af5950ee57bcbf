//===- ControlOps.cpp - Loops, stages, kernels, branches and checks -------===//

#include "Syntax.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static Block *addBlock(Region &region, size_t indexCount, Location loc) {
  Block *block = &region.emplaceBlock();
  for (size_t index = 0; index < indexCount; ++index)
    block->addArgument(IndexType::get(loc.getContext()), loc);
  return block;
}

static LogicalResult verifyIndices(Operation *op, size_t count) {
  for (Region &region : op->getRegions())
    if (!region.empty() &&
        (region.getNumArguments() != count ||
         !llvm::all_of(region.getArgumentTypes(), llvm::IsaPred<IndexType>)))
      return op->emitOpError()
             << "expects " << count << " region arguments of type index";
  return success();
}

static void nameIndices(Region &region, ArrayRef<Attribute> names,
                        OpAsmSetValueNameFn setName) {
  for (auto [index, name] : llvm::zip(region.getArguments(), names))
    setName(index, cast<StringAttr>(name).getValue());
}

namespace {
/// The indices that an op's header defines. Their names in the text become the
/// names that the op keeps.
struct IndexParser {
  OpAsmParser &parser;
  SmallVector<OpAsmParser::Argument> indices = {};
  SmallVector<StringRef> names = {};

  ParseResult parseIndex() {
    OpAsmParser::Argument &index = indices.emplace_back();
    if (parser.parseArgument(index))
      return failure();
    index.type = parser.getBuilder().getIndexType();
    StringRef name = index.ssaName.name.drop_front();
    names.push_back(llvm::isDigit(name.front()) ? "" : name);
    return success();
  }

  ParseResult parseBody(Region &region) {
    if (parser.parseRegion(region, indices))
      return failure();
    if (region.empty())
      region.emplaceBlock();
    return success();
  }
};
} // namespace

static void printBody(OpAsmPrinter &printer, Region &region) {
  printer << ' ';
  printer.printRegion(region, /*printEntryBlockArgs=*/false,
                      /*printBlockTerminators=*/
                      !isa<IfOp>(region.getParentOp()) ||
                          region.getParentOp()->getNumResults() != 0);
}

//===----------------------------------------------------------------------===//
// ForOp
//===----------------------------------------------------------------------===//

void ForOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                  const Expr &upper, LoopKind kind) {
  state.addAttribute("loop_name", builder.getStringAttr(name));
  state.addAttribute("kind", LoopKindAttr::get(builder.getContext(), kind));
  addContents(builder, state, {{0, upper}, {}});
  addBlock(*state.addRegion(), 1, state.location);
}

ForOp ForOp::ofIndex(Value value) {
  auto index = dyn_cast_if_present<BlockArgument>(value);
  return index ? dyn_cast<ForOp>(index.getOwner()->getParentOp()) : nullptr;
}

static ParseResult parseKind(OpAsmParser &parser, LoopKind &kind) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef word;
  if (failed(parser.parseOptionalKeyword(&word)))
    return success();
  std::optional<LoopKind> known = symbolizeLoopKind(word);
  if (!known)
    return parser.emitError(loc) << "'" << word << "' is not a kind of loop";
  kind = *known;
  return success();
}

ParseResult ForOp::parse(OpAsmParser &parser, OperationState &state) {
  IndexParser index{parser};
  ExprParser exprs(parser);
  if (index.parseIndex())
    return failure();
  if (succeeded(parser.parseOptionalKeyword("in")))
    exprs.contents.exprs.push_back(0);
  else if (parser.parseKeyword("from", " or 'in'") || exprs.parseExpr() ||
           parser.parseKeyword("to"))
    return failure();
  LoopKind kind = LoopKind::Serial;
  if (exprs.parseExpr() || parseKind(parser, kind) || exprs.finish(state) ||
      index.parseBody(*state.addRegion()))
    return failure();
  state.addAttribute("loop_name",
                     parser.getBuilder().getStringAttr(index.names[0]));
  state.addAttribute("kind", LoopKindAttr::get(parser.getContext(), kind));
  return parser.parseOptionalAttrDictWithKeyword(state.attributes);
}

void ForOp::print(OpAsmPrinter &printer) {
  SmallVector<Expr> bounds = getContentsAsWritten(*this).exprs;
  printer << ' ' << getIndex();
  if (bounds[0] == 0) {
    printer << " in ";
  } else {
    printer << " from ";
    printExpr(printer, bounds[0]);
    printer << " to ";
  }
  printExpr(printer, bounds[1]);
  if (getKind() != LoopKind::Serial)
    printer << ' ' << stringifyLoopKind(getKind());
  printBody(printer, getRegion());
  printExtraAttributes(printer, *this, /*withKeyword=*/true);
}

LogicalResult ForOp::verify() {
  if (isLaunchAxis(getKind()) && (*this)->getParentOfType<KernelOp>())
    return emitOpError("is bound inside a kernel, whose ids it should use");
  return success(succeeded(verifyIndices(*this, 1)) &&
                 succeeded(verifyContents(*this, 2, false)));
}

void ForOp::getAsmBlockArgumentNames(Region &region,
                                     OpAsmSetValueNameFn setName) {
  nameIndices(region, {getLoopNameAttr()}, setName);
}

//===----------------------------------------------------------------------===//
// StageOp
//===----------------------------------------------------------------------===//

namespace {
/// A stage's axes, as its attributes hold them.
struct AxisColumns {
  SmallVector<StringRef> names;
  SmallVector<bool> reduces;
  SmallVector<Expr> exprs;

  explicit AxisColumns(ArrayRef<Axis> axes) {
    for (const Axis &axis : axes) {
      names.push_back(axis.name);
      reduces.push_back(axis.reduces);
      exprs.append({axis.binding, axis.extent});
    }
  }
};
} // namespace

void StageOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                    ArrayRef<Axis> axes, ArrayRef<Condition> where) {
  AxisColumns columns(axes);
  state.addAttribute("stage_name", builder.getStringAttr(name));
  state.addAttribute("axis_names", builder.getStrArrayAttr(columns.names));
  state.addAttribute("reduces", builder.getDenseBoolArrayAttr(columns.reduces));
  addContents(builder, state, {columns.exprs, llvm::to_vector(where)});
  addBlock(*state.addRegion(), axes.size(), state.location);
  state.addRegion();
}

SmallVector<Axis> StageOp::getAxes() {
  SmallVector<Expr> exprs = getContents().exprs;
  SmallVector<Axis> axes;
  for (auto [position, name] :
       llvm::enumerate(getAxisNames().getAsValueRange<StringAttr>()))
    axes.push_back({name.str(), exprs[2 * position], exprs[2 * position + 1],
                    getReduces()[position]});
  return axes;
}

void StageOp::setAxes(ArrayRef<Axis> axes) {
  checkInvariant(axes.size() == getRegion().getNumArguments(),
                 "a stage has an argument for each axis");
  AxisColumns columns(axes);
  setContents({columns.exprs, getConditions()});
  setAxisNamesAttr(Builder(getContext()).getStrArrayAttr(columns.names));
  setReduces(columns.reduces);
}

Block *StageOp::addInit() {
  return addBlock(getInit(), getReduces().size(), getLoc());
}

SmallVector<Condition> StageOp::getDomain() {
  SmallVector<Condition> domain = getConditions();
  for (const Axis &axis : getAxes())
    domain.append({Condition::ge(axis.binding, 0),
                   Condition::lt(axis.binding, axis.extent)});
  return domain;
}

ParseResult StageOp::parse(OpAsmParser &parser, OperationState &state) {
  IndexParser axes{parser};
  ExprParser exprs(parser);
  SmallVector<bool> reduces;
  auto parseAxis = [&] {
    reduces.push_back(succeeded(parser.parseOptionalKeyword("reduce")));
    return failure(axes.parseIndex() || parser.parseEqual() ||
                   exprs.parseExpr() || parser.parseKeyword("in") ||
                   exprs.parseExpr());
  };
  std::string name;
  Region *body = state.addRegion(), *init = state.addRegion();
  if (parser.parseString(&name) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseAxis) ||
      exprs.parseWhere() || exprs.finish(state) || axes.parseBody(*body) ||
      (succeeded(parser.parseOptionalKeyword("init")) && axes.parseBody(*init)))
    return failure();
  Builder &builder = parser.getBuilder();
  state.addAttribute("stage_name", builder.getStringAttr(name));
  state.addAttribute("axis_names", builder.getStrArrayAttr(axes.names));
  state.addAttribute("reduces", builder.getDenseBoolArrayAttr(reduces));
  return parser.parseOptionalAttrDictWithKeyword(state.attributes);
}

void StageOp::print(OpAsmPrinter &printer) {
  Contents contents = getContentsAsWritten(*this);
  printer << ' ' << getStageNameAttr() << " (";
  llvm::interleaveComma(getRegion().getArguments(), printer, [&](auto axis) {
    size_t position = axis.getArgNumber();
    printer << (getReduces()[position] ? "reduce " : "") << axis << " = ";
    printExpr(printer, contents.exprs[2 * position]);
    printer << " in ";
    printExpr(printer, contents.exprs[2 * position + 1]);
  });
  printer << ')';
  printWhere(printer, contents.conditions);
  printBody(printer, getRegion());
  if (hasInit()) {
    printer << " init";
    printer.shadowRegionArgs(getInit(), getRegion().getArguments());
    printBody(printer, getInit());
  }
  printExtraAttributes(printer, *this, /*withKeyword=*/true);
}

LogicalResult StageOp::verify() {
  size_t rank = getAxisNames().size();
  if (getReduces().size() != rank)
    return emitOpError("must say of each axis whether it reduces");
  if ((*this)->getParentOfType<StageOp>())
    return emitOpError("cannot stand inside another stage");
  if (failed(verifyIndices(*this, rank)) ||
      failed(verifyContents(*this, 2 * rank, true)))
    return failure();
  for (auto [axis, reduces] : llvm::zip(getInit().getArguments(), getReduces()))
    if (reduces && !axis.use_empty())
      return emitOpError() << "uses axis '" << getDisplayName(axis)
                           << "', which reduces, in its init";
  return success();
}

void StageOp::getAsmBlockArgumentNames(Region &region,
                                       OpAsmSetValueNameFn setName) {
  nameIndices(region, getAxisNames().getValue(), setName);
}

//===----------------------------------------------------------------------===//
// KernelOp
//===----------------------------------------------------------------------===//

void KernelOp::build(OpBuilder &builder, OperationState &state,
                     ArrayRef<LaunchAxis> axes) {
  SmallVector<StringRef> names;
  SmallVector<int32_t> kinds;
  Contents contents;
  for (const LaunchAxis &axis : axes) {
    names.push_back(axis.name);
    kinds.push_back(static_cast<int32_t>(axis.kind));
    contents.exprs.push_back(axis.extent);
  }
  state.addAttribute("id_names", builder.getStrArrayAttr(names));
  state.addAttribute("id_kinds", builder.getDenseI32ArrayAttr(kinds));
  addContents(builder, state, contents);
  addBlock(*state.addRegion(), axes.size(), state.location);
}

SmallVector<LaunchAxis> KernelOp::getLaunchAxes() {
  SmallVector<LaunchAxis> axes;
  for (auto [name, kind, extent] :
       llvm::zip(getIdNames().getAsValueRange<StringAttr>(), getIdKinds(),
                 getContents().exprs))
    axes.push_back({name.str(), static_cast<LoopKind>(kind), extent});
  return axes;
}

Value KernelOp::getId(LoopKind kind) {
  for (auto [id, listed] : llvm::zip(getRegion().getArguments(), getIdKinds()))
    if (static_cast<LoopKind>(listed) == kind)
      return id;
  return nullptr;
}

Expr KernelOp::getExtent(LoopKind kind) {
  Value id = getId(kind);
  return id ? getContents().exprs[cast<BlockArgument>(id).getArgNumber()] : 1;
}

SmallVector<Value> KernelOp::getThreadIds() {
  SmallVector<Value> ids;
  for (LoopKind kind : kThreadAxes)
    if (Value id = getId(kind))
      ids.push_back(id);
  return ids;
}

int64_t KernelOp::getThreadCount() {
  int64_t count = 1;
  for (LoopKind kind : kThreadAxes)
    count *= getExtent(kind).getConstantTerm();
  return count;
}

ParseResult KernelOp::parse(OpAsmParser &parser, OperationState &state) {
  IndexParser ids{parser};
  ExprParser exprs(parser);
  SmallVector<int32_t> kinds;
  auto parseAxis = [&] {
    LoopKind kind = LoopKind::Serial;
    bool broken = ids.parseIndex() || parser.parseEqual() ||
                  parseKind(parser, kind) || parser.parseKeyword("in") ||
                  exprs.parseExpr();
    kinds.push_back(static_cast<int32_t>(kind));
    return failure(broken);
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseAxis))
    return failure();
  Builder &builder = parser.getBuilder();
  if (succeeded(parser.parseOptionalKeyword("index32")))
    state.addAttribute("index32", builder.getUnitAttr());
  state.addAttribute("id_names", builder.getStrArrayAttr(ids.names));
  state.addAttribute("id_kinds", builder.getDenseI32ArrayAttr(kinds));
  return failure(exprs.finish(state) || ids.parseBody(*state.addRegion()) ||
                 parser.parseOptionalAttrDictWithKeyword(state.attributes));
}

void KernelOp::print(OpAsmPrinter &printer) {
  SmallVector<Expr> extents = getContentsAsWritten(*this).exprs;
  printer << " (";
  llvm::interleaveComma(getRegion().getArguments(), printer, [&](auto id) {
    auto kind = static_cast<LoopKind>(getIdKinds()[id.getArgNumber()]);
    printer << id << " = " << stringifyLoopKind(kind) << " in ";
    printExpr(printer, extents[id.getArgNumber()]);
  });
  printer << ')' << (getIndex32() ? " index32" : "");
  printBody(printer, getRegion());
  printExtraAttributes(printer, *this, /*withKeyword=*/true);
}

LogicalResult KernelOp::verify() {
  size_t count = getIdNames().size();
  if (getIdKinds().size() != count)
    return emitOpError("must give each id an axis");
  if ((*this)->getParentOfType<KernelOp>())
    return emitOpError("cannot stand inside another kernel");
  if (failed(verifyIndices(*this, count)) ||
      failed(verifyContents(*this, count, false)))
    return failure();
  for (const LaunchAxis &axis : getLaunchAxes()) {
    if (!isLaunchAxis(axis.kind) ||
        llvm::count(getIdKinds(), static_cast<int32_t>(axis.kind)) != 1)
      return emitOpError() << "needs a block or thread axis of its own for '"
                           << axis.name << "'";
    int64_t extent = axis.extent.asConstant().value_or(0);
    if (isThreadAxis(axis.kind) && (extent < 1 || extent > kMaxThreads))
      return emitOpError() << "needs a constant from 1 to " << kMaxThreads
                           << " as the extent of '" << axis.name << "'";
  }
  if (getThreadCount() > kMaxThreads)
    return emitOpError() << "has " << getThreadCount()
                         << " threads in a block, but the limit is "
                         << kMaxThreads;
  return success();
}

void KernelOp::getAsmBlockArgumentNames(Region &region,
                                        OpAsmSetValueNameFn setName) {
  nameIndices(region, getIdNames().getValue(), setName);
}

//===----------------------------------------------------------------------===//
// IfOp
//===----------------------------------------------------------------------===//

void IfOp::build(OpBuilder &builder, OperationState &state,
                 ArrayRef<Condition> conditions, bool withElse,
                 TypeRange resultTypes) {
  addContents(builder, state, {{}, llvm::to_vector(conditions)});
  state.addTypes(resultTypes);
  ensureTerminator(*state.addRegion(), builder, state.location);
  Region *otherwise = state.addRegion();
  if (withElse || !resultTypes.empty())
    ensureTerminator(*otherwise, builder, state.location);
}

ParseResult IfOp::parse(OpAsmParser &parser, OperationState &state) {
  ExprParser exprs(parser);
  auto parseBranch = [&](Region &region) -> ParseResult {
    if (parser.parseRegion(region))
      return failure();
    ensureTerminator(region, parser.getBuilder(), state.location);
    return success();
  };
  Region *then = state.addRegion(), *otherwise = state.addRegion();
  return failure(exprs.parseConditions() || exprs.finish(state) ||
                 parser.parseOptionalArrowTypeList(state.types) ||
                 parseBranch(*then) ||
                 (succeeded(parser.parseOptionalKeyword("else")) &&
                  parseBranch(*otherwise)) ||
                 parser.parseOptionalAttrDictWithKeyword(state.attributes));
}

void IfOp::print(OpAsmPrinter &printer) {
  printConditions(printer, getContentsAsWritten(*this).conditions);
  printer.printOptionalArrowTypeList(getResultTypes());
  printBody(printer, getThenRegion());
  if (getElseBlock()) {
    printer << " else";
    printBody(printer, getElseRegion());
  }
  printExtraAttributes(printer, *this, /*withKeyword=*/true);
}

LogicalResult IfOp::verify() {
  if (getNumResults() != 0 && !getElseBlock())
    return emitOpError("has results, so it needs an 'else'");
  for (Block *block : {getThenBlock(), getElseBlock()})
    if (block && isa<YieldOp>(block->back()) &&
        !llvm::equal(block->back().getOperandTypes(), getResultTypes()))
      return block->back().emitOpError("must yield the types of its branch");
  return verifyContents(*this, 0, true);
}

//===----------------------------------------------------------------------===//
// RequireOp
//===----------------------------------------------------------------------===//

void RequireOp::build(OpBuilder &builder, OperationState &state,
                      ArrayRef<Condition> conditions, const Twine &message) {
  state.addAttribute("message", builder.getStringAttr(message));
  addContents(builder, state, {{}, llvm::to_vector(conditions)});
}

ParseResult RequireOp::parse(OpAsmParser &parser, OperationState &state) {
  ExprParser exprs(parser);
  std::string message;
  if (exprs.parseConditions() || parser.parseString(&message))
    return failure();
  state.addAttribute("message", parser.getBuilder().getStringAttr(message));
  return failure(parser.parseOptionalAttrDict(state.attributes) ||
                 exprs.finish(state));
}

void RequireOp::print(OpAsmPrinter &printer) {
  printConditions(printer, getContentsAsWritten(*this).conditions);
  printer << ' ' << getMessageAttr();
  printExtraAttributes(printer, *this);
}

LogicalResult RequireOp::verify() {
  if (!isa<FunctionOpInterface, KernelOp>((*this)->getParentOp()))
    return emitOpError("must stand directly in a function or a kernel");
  return verifyContents(*this, 0, true);
}
