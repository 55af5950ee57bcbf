//===- Constants.cpp - Constant folding of whole nests --------------------===//

#include "selvage/Graph/Constants.h"

#include "Dataflow.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Attributes.h"
#include "selvage/Graph/Group.h"

#include <map>

using namespace mlir;
using namespace selvage;
using namespace selvage::graph;
using namespace selvage::loop;

/// A folded result may take 1.5 times the bytes of its inputs, which allows for
/// padding, plus this. Weights that are widened or broadcast are cheaper to
/// expand as they are read: 1 MiB of i8 may become 2.5 MiB, so its 4 MiB of f32
/// are not folded.
constexpr double kSpareBytes = 1 << 20;

DenseSet<Value> graph::findConstants(func::FuncOp function) {
  DenseSet<Value> constants;
  constants.insert_range(function.getOps<memref::GetGlobalOp>());
  for (BlockArgument argument : function.getArguments())
    if (function.getArgAttr(argument.getArgNumber(), loop::kConstant.name))
      constants.insert(argument);
  return constants;
}

static double getBytes(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  return static_cast<double>(type.getNumElements()) *
         static_cast<double>(getPackedBytes(type.getElementType()));
}

bool graph::isFoldable(Operation *nest, const DenseSet<Value> &constants) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(nest), inputs;
  auto isUnknown = [&](Value value) {
    return !constants.contains(value) &&
           (isa<BlockArgument>(value) || value.getDefiningOp<LoadOp>());
  };
  bool isKnown = !outputs.empty();
  forEachCapture(nest, [&](Value value) {
    bool isBuffer = isa<MemRefType>(value.getType());
    if (isBuffer && !outputs.contains(getRootBuffer(value)))
      isKnown &= constants.contains(getRootBuffer(value));
    if (isBuffer && isKnown)
      inputs.insert(getRootBuffer(value));
    isKnown = isKnown && !dependsOn(value, isUnknown);
  });
  if (!isKnown)
    return false;
  double room = kSpareBytes;
  for (Value buffer : inputs) {
    if (!outputs.contains(buffer)) {
      room += 1.5 * getBytes(buffer);
      continue;
    }
    if (!buffer.getDefiningOp<AllocOp>() || isReturned(buffer) ||
        getScope(buffer) != Scope::Global ||
        !cast<MemRefType>(buffer.getType()).hasStaticShape() ||
        llvm::any_of(findAccessOps(buffer), [&](Operation *access) {
          return isa<StoreOp>(access) && !nest->isAncestor(access);
        }))
      return false;
    room -= getBytes(buffer);
  }
  return room >= 0 && llvm::all_of(outputs, [&](Value output) {
           return inputs.contains(output);
         });
}

/// Whether the iterations of `nest` may run one by one, whatever its marks say.
static bool isPlainMap(Operation *nest) {
  int stages = 0;
  WalkResult walk = nest->walk([&](Operation *op) {
    auto stage = dyn_cast<StageOp>(op);
    stages += stage != nullptr;
    return WalkResult(
        failure(isa<AllocOp, FailOp>(op) || (stage && stage.isReduction())));
  });
  return !walk.wasInterrupted() && stages == 1 &&
         getWrittenBuffers(nest).size() == 1;
}

static Preparation makePreparation(Operation *nest) {
  Location loc = nest->getLoc();
  Preparation preparation{ModuleOp::create(loc), {}};
  OpBuilder builder = OpBuilder::atBlockEnd(preparation.module->getBody());
  auto function = func::FuncOp::create(builder, loc, "prepare",
                                       builder.getFunctionType({}, {}));
  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);

  Value output = getWrittenBuffers(nest).front();
  llvm::SetVector<Value> buffers;
  llvm::SetVector<Operation *> needed;
  auto gather = [&](Operation *op, const auto &self) -> void {
    forEachCapture(op, [&](Value value) {
      if (isa<BlockArgument>(value))
        buffers.insert(value);
      else if (value != output && !needed.contains(value.getDefiningOp()))
        self(value.getDefiningOp(), self);
    });
    needed.insert(op);
  };
  gather(nest, gather);
  for (Value input : buffers)
    preparation.inputs.push_back(cast<BlockArgument>(input).getArgNumber());
  buffers.insert(output);
  IRMapping mapping;
  for (Value buffer : buffers) {
    mapping.map(buffer, body->addArgument(buffer.getType(), buffer.getLoc()));
    assumeAligned(body->getArguments().back());
  }
  builder.setInsertionPointToEnd(body);
  for (Operation *op : needed)
    builder.clone(*op, mapping);
  func::ReturnOp::create(builder, loc);
  function.setType(builder.getFunctionType(body->getArgumentTypes(), {}));
  function.walk([](ForOp loop) {
    if (loop.getKind() != LoopKind::Vectorize)
      loop.setKind(LoopKind::Serial);
  });
  return preparation;
}

std::vector<Preparation> graph::hoistPreparations(func::FuncOp group) {
  DenseSet<Value> constants = findConstants(group);
  SmallVector<Operation *> nests;
  if (!constants.empty())
    group.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isNest(op) && isPlainMap(op) && isFoldable(op, constants))
        nests.push_back(op);
      return isa<func::FuncOp, IfOp>(op) ? WalkResult::advance()
                                         : WalkResult::skip();
    });
  std::vector<Preparation> preparations;
  // Alternatives that pack their weights alike share them.
  std::map<std::pair<std::string, SmallVector<unsigned>>, Value> made;
  for (Operation *nest : nests) {
    Value output = getWrittenBuffers(nest).front();
    Preparation preparation = makePreparation(nest);
    Value &argument =
        made[{getFingerprint(*preparation.module), preparation.inputs}];
    if (!argument) {
      Builder builder(group);
      unsigned number = group.getNumArguments();
      (void)group.insertArgument(
          number, output.getType(),
          builder.getDictionaryAttr(builder.getNamedAttr(
              loop::kReadOnly.name, builder.getUnitAttr())),
          NameLoc::get(builder.getStringAttr(getDisplayName(output)),
                       output.getLoc()));
      argument = group.getArgument(number);
      assumeAligned(group.getArgument(number));
      preparations.push_back(std::move(preparation));
    }
    nest->erase();
    // A `loop.address` follows its buffer's definition, which is now the
    // function's entry.
    for (Operation *user : llvm::to_vector(output.getUsers()))
      if (isa<AddressOp>(user))
        user->moveBefore(&group.front().front());
    output.replaceAllUsesWith(argument);
    output.getDefiningOp()->erase();
  }
  return preparations;
}

bool graph::isUnused(BlockArgument argument) {
  return llvm::all_of(argument.getUsers(), [](Operation *query) {
    return isa<AddressOp>(query) &&
           llvm::all_of(query->getUsers(), llvm::IsaPred<RequireOp>);
  });
}
