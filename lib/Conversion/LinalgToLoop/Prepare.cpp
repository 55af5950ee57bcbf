//===- Prepare.cpp - What comes before a function's import ----------------===//

#include "selvage/Conversion/LinalgToLoop/Prepare.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "selvage/Dialect/TMTensor/TMTensor.h"
#include "selvage/Support/Complex.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;
using sched::kName;

constexpr int64_t kMaxRank = 16;
constexpr int64_t kMaxElements = int64_t{1} << 62;
constexpr size_t kMaxCallDepth = 64;
constexpr int64_t kMaxInlinedOps = kMaxFunctionOps;

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

/// Whether these are copies of one op, from inlining two calls of a function.
static bool areInlinedTwins(Operation *first, Operation *second) {
  auto writtenAt = [](Operation *op) {
    return op->getLoc()->findInstanceOf<FileLineColLoc>();
  };
  return isa<CallSiteLoc>(first->getLoc()) &&
         writtenAt(first) == writtenAt(second);
}

LogicalResult StageNames::reserve(func::FuncOp function) {
  llvm::StringMap<Operation *> owners;
  SmallVector<Operation *> twins;
  DenseMap<OperationName, int64_t> counts;
  WalkResult walk = function.getBody().walk([&](Operation *op) -> WalkResult {
    positions.try_emplace(op, op->getName(), counts[op->getName()]++);
    if (!op->hasAttr(kName))
      return success();
    auto name = op->getAttrOfType<StringAttr>(kName);
    if (!name || name.empty())
      return op->emitError() << kName << " must be a string that is not empty";
    auto [owner, isNew] = owners.try_emplace(name, op);
    taken.insert(name);
    if (isNew)
      return success();
    if (areInlinedTwins(owner->second, op)) {
      twins.push_back(op);
      return success();
    }
    InFlightDiagnostic diag = op->emitError() << "two stages are named '"
                                              << name.getValue() << "'";
    diag.attachNote(owner->second->getLoc()) << "the first is here";
    return diag;
  });
  for (Operation *op : twins)
    op->setAttr(kName, StringAttr::get(op->getContext(), fresh(of(op))));
  return failure(walk.wasInterrupted());
}

std::string StageNames::of(Operation *op) {
  auto given = op->getAttrOfType<StringAttr>(kName);
  std::string name = given ? given.str() : fresh(op->getName().stripDialect());
  // An op that was made later may have the address of one that was erased.
  if (auto found = positions.find(op); found != positions.end()) {
    auto [kind, position] = found->second;
    if (kind == op->getName())
      sources.try_emplace(name,
                          (kind.getStringRef() + "#" + Twine(position)).str());
    positions.erase(found);
  }
  return name;
}

void StageNames::markSources(func::FuncOp function) const {
  function.walk([&](loop::StageOp stage) {
    if (auto found = sources.find(stage.getStageName()); found != sources.end())
      sched::kSource.set(stage,
                         StringAttr::get(stage.getContext(), found->second));
  });
}

std::string StageNames::fresh(StringRef base) {
  std::string name = base.str();
  while (!taken.insert(name).second)
    name = (base + "_" + Twine(++uses[base])).str();
  return name;
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

static func::FuncOp getCallee(func::CallOp call) {
  return SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      call, call.getCalleeAttr());
}

static SmallVector<func::CallOp> collectCalls(func::FuncOp function) {
  SmallVector<func::CallOp> calls;
  function.walk([&](func::CallOp call) {
    if (!getCallee(call).isExternal())
      calls.push_back(call);
  });
  return calls;
}

bool importing::reaches(func::FuncOp function,
                        function_ref<bool(Operation *)> matches) {
  SetVector<Operation *> reached;
  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (matches(reached[next]))
      return true;
    reached[next]->walk([&](func::CallOp call) {
      if (Operation *callee = call.resolveCallable())
        reached.insert(callee);
    });
  }
  return false;
}

/// Refuses recursion, and calls that would inline without bound.
static LogicalResult checkCalls(SmallVectorImpl<func::FuncOp> &callers,
                                int64_t &inlinedOps) {
  for (func::CallOp call : collectCalls(callers.back())) {
    func::FuncOp callee = getCallee(call);
    if (llvm::is_contained(callers, callee))
      return call.emitError() << "cannot compile the recursive call of '"
                              << call.getCallee() << "'";
    callee.walk([&](Operation *) { ++inlinedOps; });
    if (callers.size() > kMaxCallDepth || inlinedOps > kMaxInlinedOps)
      return call.emitError()
             << "calls may nest " << kMaxCallDepth << " deep, and bring in "
             << kMaxInlinedOps << " ops";
    callers.push_back(callee);
    if (failed(checkCalls(callers, inlinedOps)))
      return failure();
    callers.pop_back();
  }
  return success();
}

LogicalResult importing::inlineCall(func::CallOp call) {
  func::FuncOp callee = getCallee(call);
  InlinerInterface interface(call.getContext());
  if (!callee.getBody().hasOneBlock() ||
      failed(mlir::inlineCall(interface, InlinerConfig().getCloneCallback(),
                              call, callee, &callee.getBody())))
    return call.emitError()
           << "cannot compile the call of '" << call.getCallee()
           << "': it needs a body of one block that can be inlined";
  call.erase();
  return success();
}

LogicalResult importing::inlineCalls(func::FuncOp function) {
  SmallVector<func::FuncOp> callers{function};
  int64_t inlinedOps = 0;
  if (failed(checkCalls(callers, inlinedOps)))
    return failure();
  for (auto calls = collectCalls(function); !calls.empty();
       calls = collectCalls(function))
    for (func::CallOp call : calls)
      if (failed(inlineCall(call)))
        return failure();
  return success();
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

static bool isStorable(Type type) {
  return type.isIndex() || type.isF16() || type.isBF16() || type.isF32() ||
         type.isF64() || isa<Float8E4M3FNType, Float8E5M2Type>(type) ||
         llvm::any_of(ArrayRef{1, 8, 16, 32, 64},
                      [&](int n) { return type.isSignlessInteger(n); });
}

static Type getLaneType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  bool isPlain = vector && vector.getRank() == 1 && !vector.isScalable();
  return isPlain ? vector.getElementType() : type;
}

static bool hasTooManyElements(ShapedType type) {
  int64_t count = 1;
  return llvm::any_of(type.getShape(), [&](int64_t size) {
    return size > 0 &&
           (llvm::MulOverflow(count, size, count) || count > kMaxElements);
  });
}

/// Why `type` cannot be compiled, if it cannot.
static std::optional<std::string> findFault(Type type) {
  const char *elements = "elements are i1, i8 to i64, index, f8E4M3FN, f8E5M2, "
                         "f16, bf16, f32, f64, or 1-D vectors of them";
  if (!isa<TensorType, BaseMemRefType>(type)) {
    // Fixed-point arithmetic passes through widths such as 48.
    Type lane = getLaneType(type);
    if (isStorable(lane) ||
        (lane.isSignlessInteger() && lane.getIntOrFloatBitWidth() <= 64))
      return std::nullopt;
    return elements;
  }
  auto shaped = cast<ShapedType>(type);
  if (!shaped.hasRank() || shaped.getRank() > kMaxRank)
    return "the rank must be known, and at most " + std::to_string(kMaxRank);
  if (!isStorable(getLaneType(shaped.getElementType())))
    return elements;
  if (hasTooManyElements(shaped))
    return "it has more than 2^62 elements";
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.getEncoding())
    return "a tensor may have no encoding";
  if (auto memref = dyn_cast<MemRefType>(type);
      memref && (memref.getMemorySpace() || !memref.isStrided()))
    return "a memref must be strided, and in the default memory space";
  return std::nullopt;
}

bool importing::isImportable(Type type) { return !findFault(type); }

static LogicalResult checkType(Value value) {
  Type part = getPartType(value.getType());
  std::optional<std::string> fault = findFault(part);
  if (isComplex(value.getType()) &&
      !isa<Float16Type, Float32Type, Float64Type>(getElementTypeOrSelf(part)))
    fault = "the parts of a complex number are f16, f32 or f64";
  if (!fault)
    return success();
  return emitError(value.getLoc())
         << "cannot compile the type " << value.getType() << ": " << *fault;
}

LogicalResult importing::checkTypes(func::FuncOp function) {
  for (Value argument : function.getArguments())
    if (failed(checkType(argument)))
      return failure();
  WalkResult walk = function.walk([](Operation *op) -> WalkResult {
    return success(llvm::all_of(op->getResults(), [](Value result) {
      return succeeded(checkType(result));
    }));
  });
  return failure(walk.wasInterrupted());
}

//===----------------------------------------------------------------------===//
// Aggregates
//===----------------------------------------------------------------------===//

/// Upstream decomposes a softmax on tensors only.
static linalg::SoftmaxOp moveToTensors(linalg::SoftmaxOp softmax,
                                       RewriterBase &rewriter) {
  Location loc = softmax.getLoc();
  Value input = softmax.getInput();
  Type type = memref::getTensorTypeFromMemRefType(input.getType());
  Value tensor = bufferization::ToTensorOp::create(rewriter, loc, type, input,
                                                   /*restrict=*/true);
  auto pure = linalg::SoftmaxOp::create(rewriter, loc, type, tensor, tensor,
                                        softmax.getDimension());
  bufferization::MaterializeInDestinationOp::create(
      rewriter, loc, Type(), pure->getResult(0), softmax.getOutput(),
      /*restrict=*/false, /*writable=*/true);
  rewriter.eraseOp(softmax);
  rewriter.setInsertionPoint(pure);
  return pure;
}

static LogicalResult decomposeSoftmax(linalg::SoftmaxOp softmax,
                                      RewriterBase &rewriter,
                                      StageNames &names) {
  std::string name = names.of(softmax);
  if (softmax.hasPureBufferSemantics())
    softmax = moveToTensors(softmax, rewriter);
  if (!softmax.hasPureTensorSemantics() ||
      !isa<FloatType>(softmax.getInputOperandType().getElementType()))
    return failure();
  FailureOr<SmallVector<Value>> results = softmax.decomposeOperation(rewriter);
  if (failed(results))
    return failure();

  // The four generics stand just before the softmax.
  Operation *part = softmax;
  for (const std::string &partName :
       {name, names.fresh(name + ".sum"), names.fresh(name + ".exp"),
        names.fresh(name + ".max")}) {
    do
      part = part->getPrevNode();
    while (!isa<linalg::GenericOp>(part));
    part->setAttr(kName, rewriter.getStringAttr(partName));
  }
  rewriter.replaceOp(softmax, *results);
  return success();
}

/// The transposition that moves the data takes the op's name.
template <typename Lowering>
static LogicalResult nameTranspose(const std::string &name,
                                   FailureOr<Lowering> lowering) {
  if (failed(lowering))
    return failure();
  if (Operation *transpose = lowering->transposeOp)
    transpose->setAttr(kName, StringAttr::get(transpose->getContext(), name));
  return success();
}

static LogicalResult decomposeOp(Operation *op, StageNames &names) {
  IRRewriter rewriter(op);
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
    return decomposeSoftmax(softmax, rewriter, names);
  std::string name = names.of(op);
  if (isa<tmtensor::SortOp, tmtensor::TopkOp>(op)) {
    auto [records, network, take] =
        tmtensor::expandSort(op, tmtensor::SortForm::Lean);
    (network ? network : take)->setAttr(kName, rewriter.getStringAttr(name));
    if (network)
      for (auto [part, suffix] :
           {std::pair(records, ".records"), std::pair(take, ".take")})
        part->setAttr(kName,
                      rewriter.getStringAttr(names.fresh(name + suffix)));
    return success();
  }
  if (tmtensor::isExpandable(op)) {
    tmtensor::expand(op)->setAttr(kName, rewriter.getStringAttr(name));
    return success();
  }
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return nameTranspose(name, linalg::lowerPack(rewriter, pack, false));
  return nameTranspose(
      name, linalg::lowerUnPack(rewriter, cast<linalg::UnPackOp>(op), false));
}

LogicalResult importing::decompose(func::FuncOp function, StageNames &names) {
  SmallVector<Operation *> aggregates;
  function.walk([&](Operation *op) {
    if (isa<linalg::SoftmaxOp, linalg::PackOp, linalg::UnPackOp>(op) ||
        tmtensor::isExpandable(op))
      aggregates.push_back(op);
  });
  for (Operation *op : aggregates) {
    Location loc = op->getLoc();
    OperationName name = op->getName();
    if (failed(decomposeOp(op, names)))
      return emitError(loc) << "cannot compile this form of '" << name << "'";
  }
  return success();
}
