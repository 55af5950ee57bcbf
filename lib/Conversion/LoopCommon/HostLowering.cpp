//===- HostLowering.cpp - A function as its plan and its run --------------===//

#include "selvage/Conversion/LoopCommon/HostLowering.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "selvage/Analysis/Memory/InPlace.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

Value HostLowering::addParameter(Type type, Location loc) {
  auto function = cast<func::FuncOp>(entry->getParentOp());
  unsigned number = function.getNumArguments();
  (void)function.insertArgument(number, type, /*argAttrs=*/{}, loc);
  // The launcher refuses a written buffer that overlaps another, but for pairs.
  if (isa<LLVM::LLVMPointerType>(type))
    function.setArgAttr(number, LLVM::LLVMDialect::getNoAliasAttrName(),
                        builder.getUnitAttr());
  return function.getArgument(number);
}

void HostLowering::addArgument(BlockArgument old) {
  Location loc = old.getLoc();
  auto type = dyn_cast<MemRefType>(old.getType());
  if (!type)
    return bind(old, addParameter(old.getType(), loc));

  auto addDynamic = [&](Atom::Kind kind, ArrayRef<int64_t> numbers) {
    for (auto [position, number] : llvm::enumerate(numbers))
      if (ShapedType::isDynamic(number))
        values[{old, kind, position}] = addParameter(indexType, loc);
  };
  bind(old,
       addParameter(builder.getType<LLVM::LLVMPointerType>(addressSpace), loc));
  addDynamic(Atom::Kind::Dim, type.getShape());
  if (!type.getLayout().isIdentity())
    addDynamic(Atom::Kind::Stride, type.getStridesAndOffset().first);
}

func::FuncOp HostLowering::beginFunction(func::FuncOp old, StringRef name) {
  Location loc = old.getLoc();
  builder.setInsertionPoint(old);
  auto function =
      func::FuncOp::create(builder, loc, name, builder.getFunctionType({}, {}));
  kEntry.mark(function);
  entry = function.addEntryBlock();
  builder.setInsertionPointToStart(entry);
  builder.setInsertionPoint(func::ReturnOp::create(builder, loc));

  values.clear();
  facts = Facts();
  addParameter(builder.getType<LLVM::LLVMPointerType>(), loc);
  for (BlockArgument argument : old.getArguments())
    addArgument(argument);
  return function;
}

void HostLowering::emitFailure(Location loc, int32_t status) {
  // Atomic, because the threads of a parallel loop may fail together.
  LLVM::StoreOp::create(
      builder, loc, arith::ConstantIntOp::create(builder, loc, status, 32),
      entry->getArgument(0), sizeof(int32_t), /*isVolatile=*/false,
      /*isNonTemporal=*/false, /*isInvariantGroup=*/false,
      LLVM::AtomicOrdering::monotonic);
}

LogicalResult HostLowering::lowerOp(Operation *op) {
  auto require = dyn_cast<loop::RequireOp>(op);
  if (!require || !layout.planned.contains(op))
    return BodyLowering::lowerOp(op);
  // The run starts only where the plan succeeded.
  facts.assume(require.getConditions());
  return success();
}

LogicalResult HostLowering::buildPlan(func::FuncOp old) {
  beginFunction(old, layout.signature.getPlanName());
  auto pointer = builder.getType<LLVM::LLVMPointerType>();
  Value sizes = addParameter(pointer, old.getLoc());
  for (Operation *op : layout.planned)
    if (failed(BodyLowering::lowerOp(op)))
      return failure();

  int32_t position = 0;
  for (const ProvidedBuffer &provided : layout.buffers) {
    Location loc = provided.buffer.getLoc();
    for (const Expr &size : provided.sizes) {
      Value slot = LLVM::GEPOp::create(builder, loc, pointer, indexType, sizes,
                                       ArrayRef<LLVM::GEPArg>{position++});
      Value value = exprsAt(loc).emit(size);
      for (auto [branch, isThen] : provided.branches) {
        ExprEmitter exprs = exprsAt(loc);
        Value holds = exprs.emitAll(branch.getConditions());
        Value none = exprs.emit(0);
        value = arith::SelectOp::create(
            builder, loc, holds, isThen ? value : none, isThen ? none : value);
      }
      LLVM::StoreOp::create(builder, loc, value, slot);
    }
  }
  return success();
}

LogicalResult HostLowering::buildRun(func::FuncOp old) {
  beginFunction(old, layout.signature.getRunName());
  for (const ProvidedBuffer &provided : layout.buffers)
    bind(provided.buffer,
         addParameter(builder.getType<LLVM::LLVMPointerType>(addressSpace),
                      provided.buffer.getLoc()));
  auto run = cast<func::FuncOp>(entry->getParentOp());
  for (const AliasPair &pair : AliasPair::allOf(old))
    for (Value buffer : {pair.source, pair.target})
      if (auto pointer =
              dyn_cast_if_present<BlockArgument>(lookup(leafOf(buffer))))
        run.removeArgAttr(pointer.getArgNumber(),
                          LLVM::LLVMDialect::getNoAliasAttrName());
  return lowerRegion(old.getBody(), entry);
}

LogicalResult HostLowering::lower(func::FuncOp function) {
  return success(succeeded(buildPlan(function)) &&
                 succeeded(buildRun(function)));
}

static void eraseUnusedConstants(ModuleOp module) {
  for (auto global :
       llvm::make_early_inc_range(module.getOps<memref::GlobalOp>()))
    if (global.isPrivate() && SymbolTable::symbolKnownUseEmpty(global, module))
      global.erase();
}

LogicalResult selvage::replaceLoopFunctions(
    ModuleOp module, bool everyFunction,
    function_ref<LogicalResult(func::FuncOp, const FunctionLayout &)> lower) {
  for (auto function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    if (function.isExternal() ||
        !(everyFunction || loop::holdsLoopIR(function)))
      continue;
    if (!SymbolTable::symbolKnownUseEmpty(function, module))
      return function.emitError()
             << "cannot lower '" << function.getName()
             << "' while the module refers to it: only a launcher can call it";
    loop::eraseSteps(function);
    FailureOr<FunctionLayout> layout = FunctionLayout::of(function);
    if (failed(layout) || failed(lower(function, *layout)))
      return failure();
    function.erase();
  }
  eraseUnusedConstants(module);
  return success();
}

void selvage::callRuntime(OpBuilder &builder, Location loc, StringRef name,
                          ValueRange operands) {
  auto module = builder.getBlock()->getParent()->getParentOfType<ModuleOp>();
  auto callee = module.lookupSymbol<func::FuncOp>(name);
  if (!callee) {
    OpBuilder atEnd = OpBuilder::atBlockEnd(module.getBody());
    callee = func::FuncOp::create(atEnd, module.getLoc(), name,
                                  atEnd.getFunctionType(operands, {}));
    callee.setPrivate();
  }
  func::CallOp::create(builder, loc, callee, operands);
}
