//===- BufferOps.cpp - Buffers, views, accesses and index values ----------===//

#include "Syntax.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

MemRefType loop::getBufferType(ArrayRef<Expr> sizes, Type elementType) {
  auto shape = llvm::map_to_vector(sizes, [](const Expr &size) {
    std::optional<int64_t> known = size.asConstant();
    return known ? std::max<int64_t>(*known, 0) : ShapedType::kDynamic;
  });
  return MemRefType::get(shape, elementType);
}

static LogicalResult verifyElementType(Operation *op, MemRefType type) {
  Type scalar = type.getElementType();
  if (auto vector = dyn_cast<VectorType>(scalar);
      vector && vector.getRank() == 1 && !vector.isScalable())
    scalar = vector.getElementType();
  bool isKnown =
      scalar.isIndex() || scalar.isF16() || scalar.isBF16() || scalar.isF32() ||
      scalar.isF64() || isa<Float8E4M3FNType, Float8E5M2Type>(scalar) ||
      llvm::any_of(ArrayRef{1u, 8u, 16u, 32u, 64u}, [&](unsigned bits) {
        return scalar.isSignlessInteger(bits);
      });
  if (!isKnown)
    return op->emitOpError()
           << "does not support elements of type " << type.getElementType();
  if (!type.isStrided())
    return op->emitOpError("supports only strided layouts");
  return success();
}

/// Checks a type that the op itself makes against the sizes that it states.
static LogicalResult verifySizes(Operation *op, MemRefType type,
                                 ArrayRef<Expr> sizes) {
  if (!type.getLayout().isIdentity() || type.getMemorySpace())
    return op->emitOpError("gives a memref with no layout or memory space");
  for (auto [size, stated] : llvm::zip(type.getShape(), sizes))
    if (ShapedType::isStatic(size) && max(stated, 0) != size)
      return op->emitOpError()
             << "has size " << stated.str() << " where its type has " << size;
  return verifyElementType(op, type);
}

//===----------------------------------------------------------------------===//
// AllocOp
//===----------------------------------------------------------------------===//

void AllocOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                    Type elementType, ArrayRef<Expr> sizes,
                    std::optional<Scope> scope) {
  state.addAttribute("buffer_name", builder.getStringAttr(name));
  if (scope)
    state.addAttribute("scope", ScopeAttr::get(builder.getContext(), *scope));
  addContents(builder, state, {llvm::to_vector(sizes), {}});
  state.addTypes(getBufferType(sizes, elementType));
}

ParseResult AllocOp::parse(OpAsmParser &parser, OperationState &state) {
  std::string name;
  if (parser.parseString(&name))
    return failure();
  state.addAttribute("buffer_name", parser.getBuilder().getStringAttr(name));
  for (Scope scope : {Scope::Local, Scope::Shared, Scope::Global})
    if (!state.attributes.get("scope") &&
        succeeded(parser.parseOptionalKeyword(stringifyScope(scope))))
      state.addAttribute("scope", ScopeAttr::get(parser.getContext(), scope));

  ExprParser exprs(parser);
  if (succeeded(parser.parseOptionalLSquare()) &&
      (parser.parseCommaSeparatedList([&] { return exprs.parseExpr(); }) ||
       parser.parseRSquare()))
    return failure();
  MemRefType type;
  if (parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type))
    return failure();
  if (exprs.contents.exprs.empty() && type.hasStaticShape())
    llvm::append_range(exprs.contents.exprs, type.getShape());
  state.addTypes(type);
  return exprs.finish(state);
}

void AllocOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getBufferNameAttr();
  if (std::optional<Scope> scope = getScope())
    printer << ' ' << stringifyScope(*scope);
  if (!getType().hasStaticShape()) {
    printer << ' ';
    printList(printer, getContentsAsWritten(*this).exprs);
  }
  printExtraAttributes(printer, *this);
  printer << " : " << getType();
}

LogicalResult AllocOp::verify() {
  if (failed(verifyContents(*this, getType().getRank(), false)))
    return failure();
  return verifySizes(*this, getType(), getContentsAsWritten(*this).exprs);
}

void AllocOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getBuffer(), getBufferName());
}

//===----------------------------------------------------------------------===//
// ViewOp
//===----------------------------------------------------------------------===//

void ViewOp::build(OpBuilder &builder, OperationState &state, Value source,
                   ArrayRef<Expr> indices, ArrayRef<Expr> sizes) {
  state.addOperands(source);
  Contents contents{llvm::to_vector(indices), {}};
  llvm::append_range(contents.exprs, sizes);
  addContents(builder, state, contents);
  state.addTypes(getBufferType(
      sizes, cast<MemRefType>(source.getType()).getElementType()));
}

SmallVector<Expr> ViewOp::getSizes() {
  return llvm::to_vector(
      ArrayRef(getContents().exprs).take_back(getType().getRank()));
}

SmallVector<Expr> ViewOp::mapToSource(ArrayRef<Expr> coordinates) {
  SmallVector<Expr> indices = getContents().exprs;
  indices.truncate(getSource().getType().getRank());
  for (Expr &index : indices)
    index = index.replace([&](const Atom &atom) -> std::optional<Expr> {
      if (atom.getKind() != Atom::Kind::Variable)
        return std::nullopt;
      return coordinates[atom.getPosition()];
    });
  return indices;
}

ParseResult ViewOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand source;
  ExprParser exprs(parser);
  MemRefType from, to;
  if (parser.parseOperand(source) || exprs.parseList() ||
      parser.parseKeyword("sizes") || exprs.parseList() ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(from) || parser.parseKeyword("to") ||
      parser.parseType(to) ||
      parser.resolveOperand(source, from, state.operands))
    return failure();
  state.addTypes(to);
  return exprs.finish(state);
}

void ViewOp::print(OpAsmPrinter &printer) {
  SmallVector<Expr> exprs = getContentsAsWritten(*this).exprs;
  printer << ' ' << getSource();
  printList(printer, ArrayRef(exprs).drop_back(getType().getRank()));
  printer << " sizes ";
  printList(printer, ArrayRef(exprs).take_back(getType().getRank()));
  printExtraAttributes(printer, *this);
  printer << " : " << getSource().getType() << " to " << getType();
}

LogicalResult ViewOp::verify() {
  MemRefType from = getSource().getType(), to = getType();
  if (from.getElementType() != to.getElementType())
    return emitOpError("cannot change the element type");
  if (failed(verifyContents(*this, from.getRank() + to.getRank(), false,
                            from.getRank(), to.getRank())))
    return failure();
  return verifySizes(
      *this, to,
      ArrayRef(getContentsAsWritten(*this).exprs).take_back(to.getRank()));
}

//===----------------------------------------------------------------------===//
// LoadOp and StoreOp
//===----------------------------------------------------------------------===//

namespace {
/// `%buffer[i, j] align 16 : memref<...>, vector<...>`
struct AccessParser {
  OpAsmParser::UnresolvedOperand buffer;
  MemRefType bufferType;
  Type valueType;

  ParseResult parse(OpAsmParser &parser, OperationState &state,
                    ExprParser &exprs, ArrayRef<StringRef> options) {
    if (parser.parseOperand(buffer) || exprs.parseList())
      return failure();
    for (StringRef option : options) {
      if (failed(parser.parseOptionalKeyword(option)))
        continue;
      int64_t number = 0;
      if (parser.parseInteger(number))
        return failure();
      state.addAttribute(option, parser.getBuilder().getI64IntegerAttr(number));
    }
    if (parser.parseOptionalAttrDict(state.attributes) ||
        parser.parseColonType(bufferType))
      return failure();
    valueType = bufferType.getElementType();
    return failure(succeeded(parser.parseOptionalComma()) &&
                   parser.parseType(valueType));
  }
};
} // namespace

template <typename AccessOp>
static void printAccess(OpAsmPrinter &printer, AccessOp op) {
  printer << ' ' << op.getBuffer();
  printList(printer, getContentsAsWritten(op).exprs);
  for (StringRef option : {"align", "input"})
    if (auto number = op->template getAttrOfType<IntegerAttr>(option))
      printer << ' ' << option << ' ' << number.getInt();
  printExtraAttributes(printer, op);
  MemRefType type = op.getBuffer().getType();
  printer << " : " << type;
  if (op.getValue().getType() != type.getElementType())
    printer << ", " << op.getValue().getType();
}

LogicalResult loop::verifyAccess(MemoryAccessOp op) {
  auto indexed = cast<IndexedOp>(*op);
  Type moved = op.getMovedType();
  size_t indices = 0;
  for (MemrefUse use : op.getMemrefs()) {
    auto buffer = cast<MemRefType>(use.get().getType());
    if (failed(verifyElementType(indexed, buffer)))
      return failure();
    Type element = buffer.getElementType();
    auto run = dyn_cast<VectorType>(moved);
    if (moved != element &&
        (!run || run.getRank() != 1 || run.isScalable() ||
         run.getElementType() != getElementTypeOrSelf(element) ||
         getLaneCount(run) % getLaneCount(element) != 0))
      return op->emitOpError()
             << "cannot move " << moved << " in a buffer of " << element;
    indices += buffer.getRank();
  }
  return verifyContents(indexed, indices, false);
}

void LoadOp::build(OpBuilder &builder, OperationState &state, Value buffer,
                   ArrayRef<Expr> indices, Type type) {
  state.addOperands(buffer);
  addContents(builder, state, {llvm::to_vector(indices), {}});
  state.addTypes(type ? type
                      : cast<MemRefType>(buffer.getType()).getElementType());
}

ParseResult LoadOp::parse(OpAsmParser &parser, OperationState &state) {
  ExprParser exprs(parser);
  AccessParser access;
  if (access.parse(parser, state, exprs, {"align", "input"}) ||
      parser.resolveOperand(access.buffer, access.bufferType, state.operands))
    return failure();
  state.addTypes(access.valueType);
  return exprs.finish(state);
}

void LoadOp::print(OpAsmPrinter &printer) { printAccess(printer, *this); }

LogicalResult LoadOp::verify() { return verifyAccess(*this); }

void StoreOp::build(OpBuilder &builder, OperationState &state, Value value,
                    Value buffer, ArrayRef<Expr> indices) {
  state.addOperands({value, buffer});
  addContents(builder, state, {llvm::to_vector(indices), {}});
}

ParseResult StoreOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand value;
  ExprParser exprs(parser);
  AccessParser access;
  return failure(
      parser.parseOperand(value) || parser.parseComma() ||
      access.parse(parser, state, exprs, {"align"}) ||
      parser.resolveOperand(value, access.valueType, state.operands) ||
      parser.resolveOperand(access.buffer, access.bufferType, state.operands) ||
      exprs.finish(state));
}

void StoreOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getValue() << ',';
  printAccess(printer, *this);
}

void AtomicOp::build(OpBuilder &builder, OperationState &state,
                     StringRef combiner, Value value, Value buffer,
                     ArrayRef<Expr> indices) {
  StoreOp::build(builder, state, value, buffer, indices);
  state.addAttribute("combiner", builder.getStringAttr(combiner));
}

ParseResult AtomicOp::parse(OpAsmParser &parser, OperationState &state) {
  StringRef combiner;
  if (parser.parseKeyword(&combiner) || StoreOp::parse(parser, state))
    return failure();
  if (state.attributes.get("align"))
    return parser.emitError(parser.getNameLoc(), "claims no alignment");
  state.addAttribute("combiner", parser.getBuilder().getStringAttr(combiner));
  return success();
}

void AtomicOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getCombiner() << ' ' << getValue() << ',';
  printAccess(printer, *this);
}

/// A GPU updates a narrower integer through its whole word, which may reach
/// outside the buffer.
bool AtomicOp::supports(StringRef combiner, Type type) {
  if (combiner == "addf")
    return type.isF32() || type.isF64();
  return (type.isSignlessInteger(32) || type.isSignlessInteger(64) ||
          type.isIndex()) &&
         llvm::is_contained({"addi", "minsi", "maxsi", "minui", "maxui", "andi",
                             "ori", "xori"},
                            combiner);
}

LogicalResult AtomicOp::verify() {
  if (!supports(getCombiner(), getMovedType()))
    return emitOpError() << "has no '" << getCombiner() << "' of "
                         << getMovedType();
  if (getScope(getBuffer()) == Scope::Local)
    return emitOpError("takes a buffer that threads share");
  if ((*this)->getParentOfType<StageOp>())
    return emitOpError("cannot stand in a stage, whose order a schedule keeps");
  return verifyAccess(*this);
}

LogicalResult StoreOp::verify() { return verifyAccess(*this); }

//===----------------------------------------------------------------------===//
// IndexOp and the queries
//===----------------------------------------------------------------------===//

void IndexOp::build(OpBuilder &builder, OperationState &state,
                    const Expr &expr) {
  addContents(builder, state, {{expr}, {}});
  state.addTypes(builder.getIndexType());
}

ParseResult IndexOp::parse(OpAsmParser &parser, OperationState &state) {
  ExprParser exprs(parser);
  state.addTypes(parser.getBuilder().getIndexType());
  return failure(exprs.parseExpr() ||
                 parser.parseOptionalAttrDict(state.attributes) ||
                 exprs.finish(state));
}

void IndexOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printExpr(printer, getContentsAsWritten(*this).exprs[0]);
  printExtraAttributes(printer, *this);
}

LogicalResult IndexOp::verify() { return verifyContents(*this, 1, false); }

template <typename QueryOp>
static LogicalResult verifyPosition(QueryOp op) {
  if (op.getPosition() >= op.getBuffer().getType().getShape().size())
    return op.emitOpError("names a dimension that the buffer does not have");
  return success();
}

LogicalResult DimOp::verify() { return verifyPosition(*this); }
LogicalResult StrideOp::verify() { return verifyPosition(*this); }

void DimOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getValue(),
          getDisplayName(getBuffer()) + "_dim" + std::to_string(getPosition()));
}

void StrideOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getValue(), getDisplayName(getBuffer()) + "_stride" +
                          std::to_string(getPosition()));
}

void AddressOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getValue(), getDisplayName(getBuffer()) + "_address");
}
