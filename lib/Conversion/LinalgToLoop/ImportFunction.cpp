//===- ImportFunction.cpp - A function's signature and top level ----------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

static bool isArray(Type type) { return isa<TensorType, BaseMemRefType>(type); }

static Value getViewedMemref(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  return memref;
}

Importer::Importer(func::FuncOp function, Block &source, StageNames &names,
                   SymbolTable &symbols)
    : function(function), source(source), names(names), symbols(symbols),
      builder(function, &function.front()) {
  source.walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (isa<MemRefType>(operand.getType()) &&
          mightHaveEffect<MemoryEffects::Write>(op, operand))
        written.insert(getViewedMemref(operand));
  });
}

bool Importer::isWritten(Value memref) const {
  return written.contains(getViewedMemref(memref));
}

Expr Importer::exprOf(OpFoldResult index) const {
  auto value = dyn_cast<Value>(index);
  return value ? Expr::of(scalars.lookup(value)) : Expr::of(index);
}

Exprs Importer::exprsOf(ArrayRef<OpFoldResult> indices) const {
  return llvm::map_to_vector(indices,
                             [&](OpFoldResult index) { return exprOf(index); });
}

void Importer::requireSizes(Location loc, ArrayRef<Expr> sizes,
                            ArrayRef<Expr> expected, const Twine &what) {
  for (auto [dim, size, other] : llvm::enumerate(sizes, expected))
    builder.require(loc, Condition::eq(size, other),
                    what + " must agree in dimension " + Twine(dim));
}

void Importer::define(Value value, const Array &array) {
  Location loc = value.getLoc();
  Exprs stated = array.sizes;
  for (auto [size, type] :
       llvm::zip_equal(stated, cast<ShapedType>(value.getType()).getShape()))
    if (ShapedType::isStatic(type))
      size = type;
  if (stated == array.sizes) {
    arrays[value] = array;
    return;
  }
  requireSizes(loc, array.sizes, stated, "a tensor's sizes and its type");
  arrays[value] =
      builder.reshape(loc, array, stated, getCoordinates(stated.size()));
}

void Importer::refuseOp(Operation *op) {
  builder.refuse(op->getLoc())
      << "cannot compile '" << op->getName() << "' here";
}

void Importer::importArguments() {
  for (BlockArgument old : source.getArguments()) {
    Type type = old.getType();
    unsigned number = old.getArgNumber();
    if (auto tensor = dyn_cast<RankedTensorType>(type)) {
      type = MemRefType::get(tensor.getShape(), tensor.getElementType());
      function.setArgAttr(number, loop::kTensor.name, builder.getUnitAttr());
    }
    Value argument = function.front().addArgument(type, old.getLoc());
    if (!isArray(type)) {
      scalars.map(old, argument);
      continue;
    }
    arrays[old] = Array::ofBuffer(argument);
    if (!isWritten(old))
      function.setArgAttr(number, loop::kReadOnly.name, builder.getUnitAttr());
  }
}

/// A larger constant stays a resource blob: MLIR would copy and hash it to make
/// an attribute.
constexpr size_t kMaxAttributeBytes = 256;

/// Null if the data is missing, or is not as long as its type.
static ElementsAttr getElements(Attribute value) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  if (!resource)
    return dyn_cast<DenseElementsAttr>(value);
  ShapedType type = resource.getType();
  if (!resource.getRawHandle().getBlob() ||
      isa<VectorType>(type.getElementType()))
    return {};
  ArrayRef<char> bytes = resource.getData();
  size_t width = loop::getScalarBytes(type.getElementType());
  if (bytes.size() % width != 0 ||
      bytes.size() / width != static_cast<size_t>(type.getNumElements()))
    return {};
  if (bytes.size() > kMaxAttributeBytes)
    return resource;
  if (type.getElementType().isInteger(1))
    return DenseElementsAttr::get(type, SmallVector<bool>(bytes));
  return DenseElementsAttr::getFromRawBuffer(type, bytes);
}

void Importer::importConstant(arith::ConstantOp op) {
  Location loc = op.getLoc();
  ElementsAttr elements = getElements(op.getValue());
  if (!elements) {
    builder.refuse(loc) << "a constant must be dense, or a resource that "
                           "holds all its data";
    return;
  }
  ShapedType type = elements.getShapedType();
  Array array{type.getElementType(), Exprs(type.getShape())};
  if (auto splat = dyn_cast<SplatElementsAttr>(elements)) {
    array.splat = arith::ConstantOp::create(
        builder, loc, cast<TypedAttr>(splat.getSplatValue<Attribute>()));
  } else if (!elements.empty()) {
    auto memref = MemRefType::get(type.getShape(), type.getElementType());
    OpBuilder detached(op.getContext());
    auto global = memref::GlobalOp::create(
        detached, loc, (function.getName() + "_constant").str(),
        builder.getStringAttr("private"), memref, elements, /*constant=*/true,
        /*alignment=*/nullptr);
    StringAttr name = symbols.insert(global, function->getIterator());
    array.buffer = memref::GetGlobalOp::create(builder, loc, memref, name);
  }
  define(op, array);
}

/// `op` takes one operand for each dynamic size, after a splat's value.
void Importer::importEmpty(Operation *op) {
  Location loc = op->getLoc();
  auto type = cast<ShapedType>(op->getResult(0).getType());
  ValueRange dynamic = op->getOperands();
  Array array{type.getElementType(), {}};
  if (isa<tensor::SplatOp>(op)) {
    array.splat = scalars.lookup(dynamic.front());
    dynamic = dynamic.drop_front();
  }
  array.sizes = importSizes(loc, type, dynamic);
  if (isa<MemRefType>(type))
    array = builder.allocate(loc, names.of(op), array.element, array.sizes);
  define(op->getResult(0), array);
}

Exprs Importer::importSizes(Location loc, ShapedType type, ValueRange dynamic) {
  Exprs sizes = exprsOf(getMixedValues(
      type.getShape(), dynamic.take_front(type.getNumDynamicDims()), builder));
  for (const Expr &size : sizes)
    builder.require(loc, Condition::ge(size, 0), "a size must not be negative");
  return sizes;
}

/// If-conversion: the stages of both sides are built, each predicated on its
/// side being taken, so that every stage stays a top-level nest. One more stage
/// selects each result.
void Importer::importBranch(scf::IfOp op) {
  Location loc = op.getLoc();
  Value condition = scalars.lookup(op.getCondition());
  Expr taken = importTruth(loc, condition);
  for (Region *side : op.getRegions()) {
    if (side->empty())
      continue;
    builder.enterBranch(side == &op.getThenRegion() ? taken : 1 - taken);
    importBlock(side->front());
    builder.leaveBranch();
  }

  for (OpResult result : op.getResults()) {
    if (builder.hasFailed() || isa<MemRefType>(result.getType()))
      return refuseOp(op);
    Value thenValue = op.thenYield().getOperand(result.getResultNumber());
    Value elseValue = op.elseYield().getOperand(result.getResultNumber());
    if (!isArray(result.getType())) {
      scalars.map(result, arith::SelectOp::create(builder, loc, condition,
                                                  scalars.lookup(thenValue),
                                                  scalars.lookup(elseValue)));
      continue;
    }
    Array first = arrayOf(thenValue);
    Array second = arrayOf(elseValue);
    Exprs sizes;
    for (auto [one, other] : llvm::zip_equal(first.sizes, second.sizes))
      sizes.push_back(taken * one + (1 - taken) * other);
    auto pick = [&](OpBuilder &body, ArrayRef<Expr> point) {
      return buildBranch(
          body, loc, Condition::eq(taken, 1), first.element,
          [&](OpBuilder &side) { return first.read(side, loc, point, 0); },
          [&](OpBuilder &side) { return second.read(side, loc, point, 1); });
    };
    bool hasName = op->hasAttr(sched::kName) && result.getResultNumber() == 0;
    std::string name = hasName ? names.of(op) : names.fresh("if");
    if (builder.getBranches().empty())
      for (const Expr &size : sizes)
        builder.assume(Condition::ge(size, 0));
    define(result, builder.compute(loc, name, first.element, sizes, pick));
  }
}

void Importer::importCopy(Operation *op, Value from, Value to) {
  Location loc = op->getLoc();
  requireSizes(loc, arrayOf(from).sizes, arrayOf(to).sizes,
               "the two sides of a copy");
  if (op->getNumResults() == 1)
    define(op->getResult(0), arrayOf(from));
  else
    builder.copy(loc, names.of(op), arrayOf(from), arrayOf(to));
}

/// The caller provides a result's memory, so each is a buffer of its own.
Value Importer::importResult(Location loc, Value value) {
  Array array = isArray(value.getType())
                    ? arrayOf(value)
                    : Array{value.getType(), {}, {}, scalars.lookup(value)};
  if (llvm::any_of(array.sizes, dependsOnMemory)) {
    builder.refuse(loc) << "the size of a result may not be read from memory, "
                           "since the caller allocates it";
    return {};
  }
  auto getAlloc = [&] {
    return loop::getRootBuffer(array.buffer).getDefiningOp<loop::AllocOp>();
  };
  if (!array.isWhole || getAlloc().getScope())
    array = builder.duplicate(loc, names.fresh("result"), array);
  getAlloc().setScope(loop::Scope::Global);
  Array whole = Array::ofBuffer(getAlloc());
  return array.isWhole ? builder.reshape(loc, whole, array.sizes).buffer
                       : whole.buffer;
}

void Importer::importReturn(func::ReturnOp op) {
  SmallVector<Value> results;
  for (Value value : op.getOperands())
    results.push_back(importResult(op.getLoc(), value));
  if (builder.hasFailed())
    return;
  func::ReturnOp::create(builder, op.getLoc(), results);
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           ValueRange(results).getTypes()));
}

void Importer::importGlobal(memref::GetGlobalOp op) {
  auto global = symbols.lookup<memref::GlobalOp>(op.getName());
  if (!global || !global.getConstantInitValue() || isWritten(op)) {
    builder.refuse(op.getLoc()) << "a global must be a constant with a value";
    return;
  }
  ElementsAttr elements = getElements(global.getConstantInitValue());
  if (!elements)
    return refuseOp(global);
  global.setInitialValueAttr(elements);
  define(op, Array::ofBuffer(builder.clone(*op)->getResult(0)));
}

/// Whether the tensor may be the buffer itself, which nothing names after it.
static bool takesOverBuffer(bufferization::ToTensorOp op) {
  Value buffer = op.getBuffer();
  return op.getWritable() && buffer.getDefiningOp<memref::AllocOp>() &&
         llvm::all_of(buffer.getUsers(), [&](Operation *user) {
           Operation *peer = op->getBlock()->findAncestorOpInBlock(*user);
           return user == op || (peer && peer->isBeforeInBlock(op) &&
                                 llvm::none_of(user->getResultTypes(),
                                               llvm::IsaPred<MemRefType>));
         });
}

void Importer::importOp(Operation *op) {
  Location loc = op->getLoc();
  bool makesArray = llvm::any_of(op->getResultTypes(), isArray);
  if (auto constant = dyn_cast<arith::ConstantOp>(op); constant && makesArray)
    return importConstant(constant);
  if (OpTrait::hasElementwiseMappableTraits(op) && makesArray)
    return importElementwise(op);

  llvm::TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp op) { importStructured(op); })
      .Case<tensor::EmptyOp, tensor::SplatOp, memref::AllocOp,
            memref::AllocaOp>([&](auto op) { importEmpty(op); })
      .Case([&](memref::GetGlobalOp op) { importGlobal(op); })
      .Case<memref::DeallocOp, scf::YieldOp>([](auto) {})
      // Views.
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto op) { importSubview(op, op.getDroppedDims()); })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>(
          [&](auto op) { importCollapse(op, op.getReassociationIndices()); })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto op) {
        importExpand(op, op.getReassociationIndices(),
                     getMixedValues(op.getStaticOutputShape(),
                                    op.getOutputShape(), builder));
      })
      .Case([&](tensor::ReshapeOp op) { importReshape(op); })
      .Case([&](memref::TransposeOp op) { importTranspose(op); })
      .Case<tensor::CastOp, memref::CastOp, memref::AssumeAlignmentOp>(
          [&](auto op) { define(op, arrayOf(op->getOperand(0))); })
      // Tensors made of parts.
      .Case([&](tensor::PadOp op) { importPad(op); })
      .Case([&](tensor::ConcatOp op) { importConcat(op); })
      .Case([&](tensor::InsertSliceOp op) { importInsertSlice(op); })
      .Case([&](tensor::InsertOp op) { importInsertElement(op); })
      .Case([&](tensor::GenerateOp op) { importGenerate(op); })
      .Case([&](tensor::FromElementsOp op) { importElements(op); })
      // Copies.
      .Case<memref::CopyOp, bufferization::MaterializeInDestinationOp>(
          [&](Operation *op) {
            importCopy(op, op->getOperand(0), op->getOperand(1));
          })
      .Case([&](bufferization::ToTensorOp op) {
        Array array = arrayOf(op.getBuffer());
        define(op, isWritten(op.getBuffer()) && !takesOverBuffer(op)
                       ? builder.duplicate(loc, names.of(op), array)
                       : array);
      })
      // Scalars and control.
      .Case<tensor::ExtractOp, memref::LoadOp>([&](auto op) {
        Exprs indices = exprsOf(getAsOpFoldResult(op.getIndices()));
        scalars.map(op.getResult(), readOnce(loc, op->getOperand(0), indices));
      })
      .Case([&](memref::StoreOp op) { importStore(op); })
      .Case([&](cf::AssertOp op) { importAssert(op); })
      .Case([&](scf::IfOp op) { importBranch(op); })
      .Case([&](func::CallOp op) {
        builder.refuse(loc) << "cannot compile the call of '" << op.getCallee()
                            << "', which has no body";
      })
      .Case([&](func::ReturnOp op) { importReturn(op); })
      .Default([&](Operation *op) { importArithmetic(builder, op); });
}

void Importer::importBlock(Block &block) {
  for (Operation &op : block)
    if (!builder.hasFailed()) {
      importOp(&op);
      isPastAssert = false;
    }
}

LogicalResult Importer::run() {
  importArguments();
  importBlock(source);
  if (builder.hasFailed())
    return failure();
  tidy(function, tensorFills);
  return success();
}
