//===- LaunchToRuntime.cpp - Launches as calls to the runtime -------------===//
//
// Whatever crosses to or from the runtime is passed as CUDA passes a kernel's
// parameters: as an array that holds a pointer to each.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"
#include "selvage/Conversion/LoopCommon/HostLowering.h"
#include "selvage/Conversion/Passes.h"
#include "selvage/Dialect/Loop/IR/Attributes.h"

namespace selvage {
#define GEN_PASS_DEF_CONVERTLAUNCHTORUNTIMEPASS
#include "selvage/Conversion/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;

static Type getPointerType(OpBuilder &builder) {
  return builder.getType<LLVM::LLVMPointerType>();
}

static Value toLLVMType(OpBuilder &builder, Location loc, Value value) {
  if (!getElementTypeOrSelf(value).isIndex())
    return value;
  return builder.createOrFold<arith::IndexCastOp>(
      loc, getStorageType(value.getType()), value);
}

static Value getSlot(OpBuilder &builder, Location loc, Value array,
                     size_t number) {
  Type pointer = getPointerType(builder);
  return LLVM::GEPOp::create(
      builder, loc, pointer, pointer, array,
      ArrayRef<LLVM::GEPArg>{static_cast<int32_t>(number)});
}

/// Stores `values` in the frame of `caller`, and returns their packed array.
static Value pack(OpBuilder &builder, Location loc, func::FuncOp caller,
                  ValueRange values) {
  auto allocate = [&](Type type, size_t count) -> Value {
    OpBuilder frame = OpBuilder::atBlockBegin(&caller.front());
    return LLVM::AllocaOp::create(
        frame, loc, getPointerType(frame), type,
        arith::ConstantIntOp::create(frame, loc, static_cast<int64_t>(count),
                                     32));
  };
  Value array = allocate(getPointerType(builder), values.size());
  for (auto [number, value] : llvm::enumerate(values)) {
    Value stored = toLLVMType(builder, loc, value);
    Value copy = allocate(stored.getType(), 1);
    LLVM::StoreOp::create(builder, loc, stored, copy);
    LLVM::StoreOp::create(builder, loc, copy,
                          getSlot(builder, loc, array, number));
  }
  return array;
}

/// Adds the function that takes the first `direct` parameters of `callee` as
/// they are, and the others packed.
static func::FuncOp addPackedEntry(func::FuncOp callee, unsigned direct) {
  OpBuilder builder(callee);
  Location loc = callee.getLoc();
  ArrayRef<Type> types = callee.getArgumentTypes();
  SmallVector<Type> inputs(types.take_front(direct));
  inputs.push_back(getPointerType(builder));
  auto packed =
      func::FuncOp::create(builder, loc, getPackedName(callee.getName()),
                           builder.getFunctionType(inputs, {}));
  builder.setInsertionPointToStart(packed.addEntryBlock());

  SmallVector<Value> operands(packed.getArguments().drop_back());
  for (auto [number, type] : llvm::enumerate(types.drop_front(direct))) {
    Value address = LLVM::LoadOp::create(
        builder, loc, getPointerType(builder),
        getSlot(builder, loc, packed.getArguments().back(), number));
    bool isIndex = getElementTypeOrSelf(type).isIndex();
    Value value = LLVM::LoadOp::create(
        builder, loc, isIndex ? getStorageType(type) : type, address);
    operands.push_back(
        isIndex ? arith::IndexCastOp::create(builder, loc, type, value)
                : value);
  }
  func::CallOp::create(builder, loc, callee, operands);
  func::ReturnOp::create(builder, loc);
  return packed;
}

static void lowerLaunch(gpu::LaunchFuncOp launch, func::FuncOp caller) {
  OpBuilder builder(launch);
  Location loc = launch.getLoc();
  StringRef kernel = launch.getKernelName();
  std::string prefix = (caller.getName() + "." + kernel).str();
  Value name =
      LLVM::createGlobalString(loc, builder, prefix + ".name",
                               kernel.str() + '\0', LLVM::Linkage::Internal);
  OpBuilder outside(caller);
  auto handle =
      LLVM::GlobalOp::create(outside, loc, builder.getI64Type(),
                             /*isConstant=*/false, LLVM::Linkage::Internal,
                             prefix + ".handle", builder.getI64IntegerAttr(0));

  Value parameters = pack(builder, loc, caller, launch.getKernelOperands());
  // What the kernel takes by value, the launch already names by its address.
  auto callee = SymbolTable::lookupNearestSymbolFrom<FunctionOpInterface>(
      launch, launch.getKernel());
  for (auto [number, operand] : llvm::enumerate(launch.getKernelOperands()))
    if (callee &&
        callee.getArgAttr(number, LLVM::LLVMDialect::getByValAttrName()))
      LLVM::StoreOp::create(builder, loc, operand,
                            getSlot(builder, loc, parameters, number));
  SmallVector<Value> operands = {
      caller.getArgument(0), name,
      LLVM::AddressOfOp::create(builder, loc, handle), parameters};
  for (gpu::KernelDim3 sizes :
       {launch.getGridSizeOperandValues(), launch.getBlockSizeOperandValues()})
    for (Value size : {sizes.x, sizes.y, sizes.z})
      operands.push_back(builder.createOrFold<arith::IndexCastOp>(
          loc, builder.getI32Type(), size));
  Value sharedBytes = launch.getDynamicSharedMemorySize();
  operands.push_back(sharedBytes
                         ? sharedBytes
                         : arith::ConstantIntOp::create(builder, loc, 0, 32));
  callRuntime(builder, loc, "selvageLaunch", operands);
  launch.erase();
}

/// Moves the body of `parallel` to a function that runs a range of its
/// iterations. Its parameters are that range, and then `captures`.
static func::FuncOp outline(scf::ParallelOp parallel, StringRef name,
                            SetVector<Value> &captures) {
  Location loc = parallel.getLoc();
  OpBuilder builder(parallel->getParentOfType<func::FuncOp>());
  SetVector<Value> used;
  getUsedValuesDefinedAbove(parallel.getRegion(), used);
  SmallVector<Type> types(2, builder.getIndexType());
  for (Value value : used)
    if (!matchPattern(value, m_Constant()) && captures.insert(value))
      types.push_back(value.getType());
  auto function = func::FuncOp::create(builder, loc, name,
                                       builder.getFunctionType(types, {}));
  builder.setInsertionPointToStart(function.addEntryBlock());

  IRMapping mapping;
  mapping.map(captures, function.getArguments().drop_front(2));
  for (Value value : used)
    if (!captures.contains(value))
      builder.clone(*value.getDefiningOp(), mapping);
  StringRef noAlias = LLVM::LLVMDialect::getNoAliasAttrName();
  auto caller = parallel->getParentOfType<func::FuncOp>();
  for (auto [number, value] : llvm::enumerate(captures)) {
    auto parameter = dyn_cast<BlockArgument>(value);
    bool mayAlias = parameter && parameter.getOwner() == &caller.front() &&
                    !caller.getArgAttr(parameter.getArgNumber(), noAlias);
    if (isa<LLVM::LLVMPointerType>(value.getType()) && !mayAlias)
      function.setArgAttr(number + 2, noAlias, builder.getUnitAttr());
  }

  auto chunk = scf::ForOp::create(
      builder, loc, function.getArgument(0), function.getArgument(1),
      arith::ConstantIndexOp::create(builder, loc, 1));
  func::ReturnOp::create(builder, loc);
  mapping.map(parallel.getInductionVars().front(), chunk.getInductionVar());
  for (Operation &op : parallel.getBody()->without_terminator()) {
    // Hoist allocas and their constant sizes, so that each thread allocates its
    // stack once.
    bool isOnce =
        isa<LLVM::AllocaOp>(op) || op.hasTrait<OpTrait::ConstantLike>();
    builder.setInsertionPoint(isOnce ? chunk
                                     : chunk.getBody()->getTerminator());
    builder.clone(op, mapping);
  }
  return function;
}

static void lowerParallel(scf::ParallelOp parallel, func::FuncOp caller,
                          unsigned number) {
  SetVector<Value> captures;
  func::FuncOp packed = addPackedEntry(
      outline(parallel, (caller.getName() + ".parallel" + Twine(number)).str(),
              captures),
      /*direct=*/2);
  OpBuilder builder(parallel);
  Location loc = parallel.getLoc();
  Value body = func::ConstantOp::create(builder, loc, packed.getFunctionType(),
                                        packed.getName());
  callRuntime(builder, loc, "selvageParallel",
              {body, parallel.getLowerBound().front(),
               parallel.getUpperBound().front(),
               pack(builder, loc, caller, captures.getArrayRef())});
  parallel.erase();
}

namespace {
struct ConvertLaunchToRuntimePass
    : selvage::impl::ConvertLaunchToRuntimePassBase<
          ConvertLaunchToRuntimePass> {
  void runOnOperation() override {
    for (auto entry : llvm::to_vector(getOperation().getOps<func::FuncOp>())) {
      if (!entry->removeDiscardableAttr(kEntry.name))
        continue;
      unsigned loops = 0;
      entry.walk([&](gpu::LaunchFuncOp op) { lowerLaunch(op, entry); });
      entry.walk(
          [&](scf::ParallelOp op) { lowerParallel(op, entry, loops++); });
      addPackedEntry(entry, /*direct=*/0);
    }
  }
};
} // namespace
