//===- AsyncOps.cpp - Asynchronous copies, and their rings ----------------===//

#include "Syntax.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

LogicalResult RingOp::verify() {
  auto alloc = getBuffer().getDefiningOp<AllocOp>();
  if (!alloc || alloc.getScope() != Scope::Shared)
    return emitOpError("takes a shared 'loop.alloc'");
  return success();
}

/// `%a[i] to %b[j] align 16 : memref<...>, memref<...>, vector<...>`, with
/// `count` memrefs.
static ParseResult parseCopy(OpAsmParser &parser, OperationState &state,
                             size_t count) {
  ExprParser exprs(parser);
  SmallVector<OpAsmParser::UnresolvedOperand, 2> memrefs(count);
  for (auto [position, memref] : llvm::enumerate(memrefs))
    if ((position > 0 && parser.parseKeyword("to")) ||
        parser.parseOperand(memref) || exprs.parseList())
      return failure();
  if (succeeded(parser.parseOptionalKeyword("align"))) {
    int64_t bytes = 0;
    if (parser.parseInteger(bytes))
      return failure();
    state.addAttribute("align", parser.getBuilder().getI64IntegerAttr(bytes));
  }
  SmallVector<Type> types;
  if (parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonTypeList(types))
    return failure();
  state.addAttribute("moved_type", TypeAttr::get(types.pop_back_val()));
  return failure(parser.resolveOperands(memrefs, types, parser.getNameLoc(),
                                        state.operands) ||
                 exprs.finish(state));
}

static void printCopy(OpAsmPrinter &printer, MemoryAccessOp op) {
  SmallVector<Expr> exprs = getContentsAsWritten(cast<IndexedOp>(*op)).exprs;
  ArrayRef<Expr> rest = exprs;
  SmallVector<Type> types;
  for (MemrefUse use : op.getMemrefs()) {
    printer << (types.empty() ? " " : " to ") << use.get();
    printList(printer, rest.take_front(use.getRank()));
    rest = rest.drop_front(use.getRank());
    types.push_back(use.get().getType());
  }
  if (std::optional<uint64_t> align = op.getAlign())
    printer << " align " << *align;
  printExtraAttributes(printer, op);
  printer << " : " << TypeRange(types) << ", " << op.getMovedType();
}

static LogicalResult verifyCopy(MemoryAccessOp op) {
  for (MemrefUse use : op.getMemrefs())
    if (getScope(use.get()) != (use.isWrite ? Scope::Shared : Scope::Global))
      return op->emitOpError(
          "reads only global memory, and writes only shared memory");
  return verifyAccess(op);
}

void AsyncCopyOp::build(OpBuilder &builder, OperationState &state, LoadOp load,
                        StoreOp store) {
  state.addOperands({load.getBuffer(), store.getBuffer()});
  Contents contents = load.getContents();
  contents.exprs.append(store.getIndices());
  addContents(builder, state, contents);
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.moved_type = TypeAttr::get(load.getType());
  properties.align = load.getAlign() < store.getAlign() ? load.getAlignAttr()
                                                        : store.getAlignAttr();
}

ParseResult AsyncCopyOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseCopy(parser, state, 2);
}

void AsyncCopyOp::print(OpAsmPrinter &printer) { printCopy(printer, *this); }

LogicalResult AsyncCopyOp::verify() { return verifyCopy(*this); }

void AsyncFillOp::build(OpBuilder &builder, OperationState &state,
                        StoreOp store) {
  state.addOperands(store.getBuffer());
  addContents(builder, state, store.getContents());
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.moved_type = TypeAttr::get(store.getMovedType());
  properties.align = store.getAlignAttr();
}

ParseResult AsyncFillOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseCopy(parser, state, 1);
}

void AsyncFillOp::print(OpAsmPrinter &printer) { printCopy(printer, *this); }

LogicalResult AsyncFillOp::verify() { return verifyCopy(*this); }
