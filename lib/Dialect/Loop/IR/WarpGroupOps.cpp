//===- WarpGroupOps.cpp - TMA, mbarriers and wgmma ------------------------===//

#include "Syntax.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static bool isAllocated(Value buffer, Scope scope) {
  auto alloc = buffer.getDefiningOp<AllocOp>();
  return alloc && alloc.getScope() == scope &&
         getElementTypeOrSelf(buffer).isIntOrFloat();
}

static bool isTile(Value buffer) {
  return isAllocated(buffer, Scope::Shared) && getSizes(buffer).size() == 2;
}

//===----------------------------------------------------------------------===//
// The ring
//===----------------------------------------------------------------------===//

MbarriersOp MbarriersOp::of(KernelOp kernel) {
  auto rings = kernel.getBody()->getOps<MbarriersOp>();
  return rings.empty() ? nullptr : *rings.begin();
}

std::optional<int64_t> MbarriersOp::getSwizzle(Value buffer) {
  for (auto [tile, swizzle] : llvm::zip(getTiles(), getSwizzles()))
    if (tile == buffer)
      return swizzle;
  return std::nullopt;
}

int64_t loop::getLaunchedThreads(KernelOp kernel, LoopKind axis) {
  bool hasProducer = axis == LoopKind::ThreadY && MbarriersOp::of(kernel);
  return kernel.getExtent(axis).getConstantTerm() + (hasProducer ? 1 : 0);
}

LogicalResult MbarriersOp::verify() {
  auto kernel = cast<KernelOp>((*this)->getParentOp());
  if (of(kernel) != *this)
    return emitOpError("is the second of its kernel");
  if (kernel.getExtent(LoopKind::ThreadX) != kGroupThreads ||
      kernel.getExtent(LoopKind::ThreadZ) != 1 ||
      kernel.getThreadCount() + kGroupThreads > kMaxThreads)
    return emitOpError("needs a thread_x of 128, a thread_y of up to 7, and no "
                       "thread_z");
  if (getLag() >= getDepth())
    return emitOpError("needs a lag below its depth");
  if (getTiles().size() != getSwizzles().size() ||
      DenseSet<Value>(llvm::from_range, getTiles()).size() != getTiles().size())
    return emitOpError("needs distinct tiles, and one swizzle for each");
  for (auto [tile, swizzle] : llvm::zip(getTiles(), getSwizzles())) {
    auto type = cast<MemRefType>(tile.getType());
    if (!isTile(tile) || type.getNumElements() == 0 ||
        tile.getParentBlock() != kernel.getBody() ||
        !llvm::is_contained(kSwizzleBytes, swizzle) ||
        type.getDimSize(0) % kSwizzleRows != 0 ||
        type.getDimSize(1) * getScalarBytes(type) % swizzle != 0)
      return emitOpError("takes shared matrices of its kernel, each of whole "
                         "blocks of 8 rows of 128, 64 or 32 bytes, as its "
                         "swizzle says");
  }
  return success();
}

LogicalResult WaitProductsOp::verify() {
  if (!isAllocated(getSums(), Scope::Local) ||
      !isa<Float32Type, IntegerType>(getElementTypeOrSelf(getSums())) ||
      getScalarBytes(getSums().getType()) != kRegisterBytes ||
      getSums().getType().getNumElements() < 4 ||
      getSums().getType().getNumElements() > kMaxThreadRegisters)
    return emitOpError("takes a local 'loop.alloc' of 4 to 255 f32 or i32");
  return success();
}

//===----------------------------------------------------------------------===//
// tensor_copy
//===----------------------------------------------------------------------===//

void TensorCopyOp::build(OpBuilder &builder, OperationState &state,
                         Value source, ArrayRef<Expr> corner,
                         ArrayRef<Expr> sizes, Value tile, int64_t rows) {
  state.addOperands({source, tile});
  Contents contents{llvm::to_vector(corner), {}};
  llvm::append_range(contents.exprs, sizes);
  addContents(builder, state, contents);
  state.getOrAddProperties<Properties>().rows = builder.getI64IntegerAttr(rows);
}

SmallVector<Expr> TensorCopyOp::getCorner() {
  return llvm::to_vector(ArrayRef(getContents().exprs)
                             .take_front(getSource().getType().getRank()));
}

SmallVector<Expr> TensorCopyOp::getSizes() {
  return llvm::to_vector(
      ArrayRef(getContents().exprs).take_back(getSource().getType().getRank()));
}

/// `rows 0`
static ParseResult parseNumber(OpAsmParser &parser, OperationState &state,
                               StringRef name) {
  int64_t number = 0;
  if (parser.parseKeyword(name) || parser.parseInteger(number))
    return failure();
  state.addAttribute(name, parser.getBuilder().getI64IntegerAttr(number));
  return success();
}

static ParseResult parseEnd(OpAsmParser &parser, OperationState &state,
                            ArrayRef<OpAsmParser::UnresolvedOperand> memrefs,
                            ExprParser &exprs) {
  SmallVector<Type> types;
  return failure(parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseColonTypeList(types) ||
                 parser.resolveOperands(memrefs, types, parser.getNameLoc(),
                                        state.operands) ||
                 exprs.finish(state));
}

ParseResult TensorCopyOp::parse(OpAsmParser &parser, OperationState &state) {
  ExprParser exprs(parser);
  std::array<OpAsmParser::UnresolvedOperand, 2> memrefs;
  return failure(parser.parseOperand(memrefs[0]) || exprs.parseList() ||
                 parser.parseKeyword("sizes") || exprs.parseList() ||
                 parser.parseKeyword("to") || parser.parseOperand(memrefs[1]) ||
                 parseNumber(parser, state, "rows") ||
                 parseEnd(parser, state, memrefs, exprs));
}

void TensorCopyOp::print(OpAsmPrinter &printer) {
  SmallVector<Expr> exprs = getContentsAsWritten(*this).exprs;
  printer << ' ' << getSource();
  printList(printer, ArrayRef(exprs).take_front(exprs.size() / 2));
  printer << " sizes ";
  printList(printer, ArrayRef(exprs).drop_front(exprs.size() / 2));
  printer << " to " << getTile() << " rows " << getRows();
  printExtraAttributes(printer, *this);
  printer << " : " << getSource().getType() << ", " << getTile().getType();
}

bool TensorCopyOp::takes(Value source, Value tile) {
  auto from = cast<MemRefType>(source.getType()),
       to = cast<MemRefType>(tile.getType());
  return from.getRank() >= 2 && from.getRank() <= kMaxBoxRank &&
         from.isStrided() && getScope(source) == Scope::Global &&
         (isa<BlockArgument>(source) || source.getDefiningOp<AllocOp>()) &&
         isTile(tile) && to.getDimSize(0) <= kMaxBoxSide &&
         to.getElementType() == from.getElementType() &&
         getScalarBytes(from) <= kRegisterBytes;
}

LogicalResult TensorCopyOp::verify() {
  MemRefType source = getSource().getType();
  if (!takes(getSource(), getTile()))
    return emitOpError(
        "copies elements of up to 4 bytes from an argument or a global "
        "'loop.alloc' of rank 2 to 5, to a shared matrix of up to 256 rows");
  if (getRows() >= static_cast<uint64_t>(source.getRank() - 1))
    return emitOpError("needs rows along a dimension before the last");
  return verifyContents(*this, 2 * source.getRank(), /*takesConditions=*/false);
}

//===----------------------------------------------------------------------===//
// wgmma
//===----------------------------------------------------------------------===//

const GroupOperand *loop::findGroupOperand(Type operand, Type sum) {
  for (const GroupOperand &row : kGroupOperands)
    if (row.type == llvm::to_string(operand) && row.sum == llvm::to_string(sum))
      return &row;
  return nullptr;
}

SmallVector<Condition>
GroupMatrix::getRequirements(int64_t swizzleBytes) const {
  int64_t bytes = getScalarBytes(tile.getType());
  int64_t depth = kGroupDepthBytes / bytes;
  int64_t height = isTransposed ? depth : lines,
          width = isTransposed ? lines : depth;
  // Along K it may start inside a panel. Along M or N it takes whole ones.
  int64_t step = isTransposed ? swizzleBytes / bytes : depth;
  return {Condition::ge(row, 0),
          Condition::le(row + height, Expr::dim(tile, 0)),
          Condition::eq(mod(row, kSwizzleRows), 0),
          Condition::ge(column, 0),
          Condition::le(column + width, Expr::dim(tile, 1)),
          Condition::eq(mod(column, step), 0),
          Condition::eq(mod(width, step), 0)};
}

void WgmmaOp::build(OpBuilder &builder, OperationState &state,
                    const GroupMatrix &lhs, const GroupMatrix &rhs, Value sums,
                    ArrayRef<int64_t> registers) {
  state.addOperands({lhs.tile, rhs.tile, sums});
  addContents(builder, state, {{lhs.row, lhs.column, rhs.row, rhs.column}, {}});
  auto flag = [&](bool isSet) {
    return isSet ? builder.getUnitAttr() : UnitAttr();
  };
  Properties &properties = state.getOrAddProperties<Properties>();
  properties.columns = builder.getI64IntegerAttr(rhs.lines);
  properties.registers = builder.getDenseI64ArrayAttr(registers);
  properties.transposed_lhs = flag(lhs.isTransposed);
  properties.transposed_rhs = flag(rhs.isTransposed);
  properties.unsigned_lhs = flag(lhs.isUnsigned);
  properties.unsigned_rhs = flag(rhs.isUnsigned);
}

std::array<GroupMatrix, 2> WgmmaOp::getMatrices() {
  SmallVector<Expr> at = getContents().exprs;
  return {{{getLhs(), at[0], at[1], kGroupRows, getTransposedLhs(),
            getUnsignedLhs()},
           {getRhs(), at[2], at[3], getColumnsAttr().getInt(),
            getTransposedRhs(), getUnsignedRhs()}}};
}

SmallVector<int64_t> WgmmaOp::getSumOffsets() {
  ArrayRef<int64_t> map = getRegisters();
  return llvm::map_to_vector(llvm::seq(getColumnsAttr().getInt() / 2),
                             [&](int64_t r) {
                               return map[0] + (r / 4 * map[1]) +
                                      (r / 2 % 2 * map[2]) + (r % 2 * map[3]);
                             });
}

ParseResult WgmmaOp::parse(OpAsmParser &parser, OperationState &state) {
  ExprParser exprs(parser);
  std::array<OpAsmParser::UnresolvedOperand, 3> memrefs;
  auto parseMatrix = [&](size_t side) -> ParseResult {
    if (parser.parseOperand(memrefs[side]) || exprs.parseList())
      return failure();
    for (StringRef flag : {"transposed", "unsigned"})
      if (succeeded(parser.parseOptionalKeyword(flag)))
        state.addAttribute((flag + (side == 0 ? "_lhs" : "_rhs")).str(),
                           parser.getBuilder().getUnitAttr());
    return success();
  };
  DenseI64ArrayAttr registers;
  return failure(parseMatrix(0) || parser.parseComma() || parseMatrix(1) ||
                 parser.parseKeyword("to") || parser.parseOperand(memrefs[2]) ||
                 parseNumber(parser, state, "columns") ||
                 parser.parseKeyword("registers") ||
                 parser.parseCustomAttributeWithFallback(
                     registers, Type(), "registers", state.attributes) ||
                 parseEnd(parser, state, memrefs, exprs));
}

void WgmmaOp::print(OpAsmPrinter &printer) {
  SmallVector<Expr> exprs = getContentsAsWritten(*this).exprs;
  for (auto [side, matrix] : llvm::enumerate(getMatrices())) {
    printer << (side == 0 ? " " : ", ") << matrix.tile;
    printList(printer, ArrayRef(exprs).slice(2 * side, 2));
    printer << (matrix.isTransposed ? " transposed" : "")
            << (matrix.isUnsigned ? " unsigned" : "");
  }
  printer << " to " << getSums() << " columns " << getColumns()
          << " registers ";
  printer.printStrippedAttrOrType(getRegistersAttr());
  printExtraAttributes(printer, *this);
  printer << " : " << TypeRange(getOperands().take_front(3));
}

LogicalResult WgmmaOp::verify() {
  if (failed(verifyContents(*this, 4, /*takesConditions=*/false)))
    return failure();
  if (!isTile(getLhs()) || !isTile(getRhs()) ||
      !isAllocated(getSums(), Scope::Local))
    return emitOpError(
        "reads two shared matrices, and adds to a local 'loop.alloc'");
  Type lhs = getElementTypeOrSelf(getLhs()),
       rhs = getElementTypeOrSelf(getRhs());
  Type sum = getElementTypeOrSelf(getSums());
  int64_t bytes = getScalarBytes(lhs), columns = getColumnsAttr().getInt();
  if (!findGroupOperand(lhs, sum) || !findGroupOperand(rhs, sum) ||
      (lhs != rhs && (bytes != 1 || getScalarBytes(rhs) != 1)) ||
      ((getUnsignedLhs() || getUnsignedRhs()) && !lhs.isInteger()))
    return emitOpError("has no instruction for these types");
  if ((getTransposedLhs() || getTransposedRhs()) && bytes != 2)
    return emitOpError("can transpose only 16-bit elements");
  if (columns < 1 || columns > kMaxGroupColumns ||
      columns % (lhs.isInteger() ? 16 : 8) != 0)
    return emitOpError(
        "takes up to 256 columns, in multiples of 8, or of 16 for integers");
  int64_t count = getSums().getType().getNumElements();
  auto isInside = [&](int64_t offset) { return offset >= 0 && offset < count; };
  if (count > kMaxThreadRegisters || getRegisters().size() != 4 ||
      !llvm::all_of(getRegisters(), isInside) ||
      !llvm::all_of(getSumOffsets(), isInside) ||
      DenseSet<int64_t>(llvm::from_range, getSumOffsets()).size() !=
          static_cast<size_t>(columns / 2))
    return emitOpError("needs an offset and three strides that give each sum a "
                       "place of its own, in a buffer of up to 255");
  return success();
}
