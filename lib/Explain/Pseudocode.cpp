//===- Pseudocode.cpp - Loop IR, in short ---------------------------------===//
//
// Only loops, branches and effects get a line. Arithmetic and loads are written
// where they are used, unless that would repeat them or make a line too long.
//
//===----------------------------------------------------------------------===//

#include "Pseudocode.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;
using namespace selvage::loop;
using llvm::formatv;

static constexpr size_t kMaxInlineLength = 64;

unsigned explain::getLine(Location loc, Location home) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  auto start = home->findInstanceOf<FileLineColLoc>();
  return place && start && place.getFilename() == start.getFilename()
             ? place.getLine()
             : 0;
}

unsigned explain::getLine(Operation *op) {
  return getLine(op->getLoc(), op->getParentOfType<func::FuncOp>().getLoc());
}

static std::string writeList(ArrayRef<Expr> exprs) {
  return llvm::join(llvm::map_range(exprs, std::mem_fn(&Expr::str)), ", ");
}

std::string explain::writeElement(Value buffer, ArrayRef<Expr> indices) {
  return getDisplayName(buffer) + "[" + writeList(indices) + "]";
}

std::string explain::writeConditions(ArrayRef<Condition> conditions) {
  return llvm::join(llvm::map_range(conditions, std::mem_fn(&Condition::str)),
                    " and ");
}

static std::string writeRange(const Expr &lower, const Expr &upper) {
  return "[" + lower.str() + ", " + upper.str() + ")";
}

static std::string writeConstant(Attribute value) {
  if (auto splat = dyn_cast<SplatElementsAttr>(value))
    value = splat.getSplatValue<Attribute>();
  if (auto real = dyn_cast<FloatAttr>(value))
    return llvm::to_string(llvm::format("%g", real.getValueAsDouble()));
  std::string text;
  llvm::raw_string_ostream os(text);
  value.print(os, /*elideType=*/true);
  return text;
}

/// Empty for an op that is written as a call.
static StringRef getInfix(Operation *op) {
  using namespace arith;
  return llvm::TypeSwitch<Operation *, StringRef>(op)
      .Case<AddFOp, AddIOp>([](auto) { return "+"; })
      .Case<SubFOp, SubIOp>([](auto) { return "-"; })
      .Case<MulFOp, MulIOp>([](auto) { return "*"; })
      .Case<DivFOp, DivSIOp>([](auto) { return "/"; })
      .Case([](AndIOp) { return "&"; })
      .Case([](OrIOp) { return "|"; })
      .Case([](XOrIOp) { return "^"; })
      .Default(StringRef());
}

static std::string getCallee(Operation *op) {
  if (isa<CastOpInterface>(op))
    return llvm::to_string(op->getResult(0).getType());
  return llvm::TypeSwitch<Operation *, std::string>(op)
      .Case<arith::CmpIOp, arith::CmpFOp>([](auto compare) {
        return stringifyEnum(compare.getPredicate()).str();
      })
      .Case([](gpu::ShuffleOp shuffle) {
        return ("shuffle_" + stringifyEnum(shuffle.getMode())).str();
      })
      .Default(op->getName().stripDialect().str());
}

/// Whether `op` leaves anything for a reader to see.
static bool isVisible(Operation *op) {
  return op
      ->walk([](Operation *inner) {
        bool isSilent =
            isa<DomainOp, StepOp, ForOp, IfOp>(inner) ||
            (isa<YieldOp, scf::YieldOp>(inner) && inner->getNumOperands() == 0);
        return isSilent ? WalkResult::advance() : WalkResult::interrupt();
      })
      .wasInterrupted();
}

namespace {
class Writer {
public:
  void writeBlock(Block &block);

  Pseudocode code;

private:
  struct Phrase {
    std::string text;
    bool isInfix = false;
  };

  void add(Operation *op, const Twine &text);
  void writeIndented(Block &block);
  void writeOp(Operation *op);
  void writeFor(ForOp loop);
  void writeKernel(KernelOp kernel);
  void writeStage(StageOp stage);
  void writeIf(IfOp branch);
  void writeAlloc(AllocOp alloc);
  void writeRegions(Operation *op);
  void writeValue(Operation *op);

  std::string use(Value value, bool needsParentheses = false);
  std::string useAll(ValueRange values);
  Phrase describe(Operation *op);
  std::string giveName(Value value);

  DenseMap<Value, Phrase> phrases;
  unsigned depth = 0;
  unsigned temporaries = 0;
  bool isFallback = false;
};
} // namespace

void Writer::add(Operation *op, const Twine &text) {
  code.push_back({getLine(op), depth, text.str(), isFallback});
}

std::string Writer::use(Value value, bool needsParentheses) {
  auto found = phrases.find(value);
  if (found == phrases.end())
    return getDisplayName(value);
  const Phrase &phrase = found->second;
  return phrase.isInfix && needsParentheses ? "(" + phrase.text + ")"
                                            : phrase.text;
}

std::string Writer::useAll(ValueRange values) {
  return llvm::join(
      llvm::map_to_vector(values, [&](Value value) { return use(value); }),
      ", ");
}

/// Index expressions print such a value by its display name.
static bool isSymbol(Value value) {
  return value.getType().isIndex() && Expr::of(value).uses(value);
}

std::string Writer::giveName(Value value) {
  std::string name = isSymbol(value) ? getDisplayName(value)
                                     : "t" + std::to_string(temporaries++);
  phrases[value] = {name};
  return name;
}

Writer::Phrase Writer::describe(Operation *op) {
  Value result = op->getResult(0);
  if (Attribute constant; matchPattern(op, m_Constant(&constant)))
    return {writeConstant(constant)};
  if (result.getType().isIndex() && !isSymbol(result)) {
    Expr expr = Expr::of(result);
    return {expr.str(), StringRef(expr.str()).contains(' ')};
  }
  if (auto load = dyn_cast<LoadOp>(op))
    return {writeElement(load.getBuffer(), load.getIndices())};
  // The width of an index says nothing about the computation.
  if (isa<arith::IndexCastOp>(op))
    return {use(op->getOperand(0), /*needsParentheses=*/true)};
  if (StringRef infix = getInfix(op); !infix.empty())
    return {formatv("{0} {1} {2}", use(op->getOperand(0), true), infix,
                    use(op->getOperand(1), true)),
            /*isInfix=*/true};
  ValueRange operands = op->getOperands();
  if (isa<gpu::ShuffleOp>(op))
    operands = operands.drop_back();
  return {getCallee(op) + "(" + useAll(operands) + ")"};
}

/// Whether writing `load` where it is used would move it past an effect.
static bool isUsedAfterEffect(Operation *load) {
  for (Operation *op = load->getNextNode(); op; op = op->getNextNode()) {
    if (llvm::is_contained(load->getUsers(), op))
      return false;
    if (isa<StoreOp, AtomicOp, gpu::BarrierOp>(op))
      break;
  }
  return true;
}

void Writer::writeValue(Operation *op) {
  Value result = op->getResult(0);
  if (op->use_empty() || isa<MemRefType>(result.getType()))
    return;
  Phrase phrase = describe(op);
  bool isCheap = op->hasTrait<OpTrait::ConstantLike>() ||
                 (result.getType().isIndex() && !isSymbol(result));
  if (!isCheap && (isSymbol(result) || !result.hasOneUse() ||
                   phrase.text.size() > kMaxInlineLength ||
                   (isa<LoadOp>(op) && isUsedAfterEffect(op))))
    add(op, giveName(result) + " = " + phrase.text);
  else
    phrases[result] = phrase;
}

void Writer::writeFor(ForOp loop) {
  std::string kind;
  if (loop.getKind() != LoopKind::Serial)
    kind = (" " + stringifyEnum(loop.getKind())).str();
  add(loop, formatv("for {0} in {1}{2}:", loop.getLoopName(),
                    writeRange(loop.getLower(), loop.getUpper()), kind));
  writeIndented(*loop.getBody());
}

void Writer::writeKernel(KernelOp kernel) {
  auto axes =
      llvm::map_to_vector(kernel.getLaunchAxes(), [](const LaunchAxis &axis) {
        return formatv(" {0} in {1} {2}", axis.name, writeRange(0, axis.extent),
                       stringifyEnum(axis.kind))
            .str();
      });
  temporaries = 0;
  add(kernel, "kernel" + llvm::join(axes, ",") + ":");
  writeIndented(*kernel.getBody());
}

void Writer::writeStage(StageOp stage) {
  auto axes = llvm::map_to_vector(stage.getAxes(), [](const Axis &axis) {
    return (axis.reduces ? "reduce " : "") + axis.name + " = " +
           axis.binding.str();
  });
  std::string where = writeConditions(stage.getConditions());
  add(stage,
      formatv("{0}({1}){2}{3}", stage.getStageName(), llvm::join(axes, ", "),
              where.empty() ? "" : " where ", where));
}

void Writer::writeIf(IfOp branch) {
  for (Value result : branch.getResults())
    giveName(result);
  StringRef version =
      getVersion(branch.getThenRegion(), /*searchesOutward=*/false);
  auto label = [](StringRef name) {
    return name.empty() ? "" : ("  # " + name + " version").str();
  };
  add(branch,
      "if " + writeConditions(branch.getConditions()) + ":" + label(version));
  writeIndented(*branch.getThenBlock());

  Block *otherwise = branch.getElseBlock();
  if (!otherwise ||
      llvm::none_of(*otherwise, [](Operation &op) { return isVisible(&op); }))
    return;
  add(branch, "else:" + label(getVersion(branch.getElseRegion(),
                                         /*searchesOutward=*/false)));
  llvm::SaveAndRestore inFallback(isFallback, isFallback || !version.empty());
  writeIndented(*otherwise);
}

/// An op of another dialect, such as a branch on data.
void Writer::writeRegions(Operation *op) {
  for (Value result : op->getResults())
    giveName(result);
  std::string head = getCallee(op) + " " + useAll(op->getOperands()) + ":";
  for (Region &region : op->getRegions()) {
    if (llvm::none_of(region.getOps(),
                      [](Operation &it) { return isVisible(&it); }))
      head = "unless " + useAll(op->getOperands()) + ":";
    else {
      add(op, std::exchange(head, isa<scf::IfOp>(op) ? "else:" : "do:"));
      writeIndented(region.front());
    }
  }
}

void Writer::writeAlloc(AllocOp alloc) {
  std::string scope =
      alloc.getScope() ? stringifyEnum(*alloc.getScope()).str() : "buffer";
  add(alloc,
      formatv("{0} {1}: {2}[{3}]", scope, alloc.getBufferName(),
              alloc.getType().getElementType(), writeList(alloc.getSizes())));
}

void Writer::writeOp(Operation *op) {
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](ForOp loop) { writeFor(loop); })
      .Case([&](KernelOp kernel) { writeKernel(kernel); })
      .Case([&](StageOp stage) { writeStage(stage); })
      .Case([&](IfOp branch) { writeIf(branch); })
      .Case([&](AllocOp alloc) { writeAlloc(alloc); })
      .Case([&](StoreOp store) {
        add(op, writeElement(store.getBuffer(), store.getIndices()) + " = " +
                    use(store.getValue()));
      })
      .Case([&](AtomicOp atomic) {
        add(op, formatv("atomic_{0}({1}, {2})", atomic.getCombiner(),
                        writeElement(atomic.getBuffer(), atomic.getIndices()),
                        use(atomic.getValue())));
      })
      .Case<YieldOp, scf::YieldOp>([&](auto) {
        add(op, useAll(op->getParentOp()->getResults()) + " = " +
                    useAll(op->getOperands()));
      })
      .Case([&](MbarriersOp ring) {
        phrases[ring] = {"ring"};
        add(op, formatv("ring of {0} slots: {1}", ring.getDepth(),
                        useAll(ring.getTiles())));
      })
      .Case([&](TensorCopyOp copy) {
        add(op, use(copy.getTile()) + " = box at " +
                    writeElement(copy.getSource(), copy.getCorner()));
      })
      .Case([&](WgmmaOp product) {
        auto [a, b] = product.getMatrices();
        add(op, formatv("{0} += wgmma({1}, {2})", use(product.getSums()),
                        writeElement(a.tile, {a.row, a.column}),
                        writeElement(b.tile, {b.row, b.column})));
      })
      .Case([&](FailOp fail) { add(op, "fail: " + fail.getMessage()); })
      .Case([&](gpu::BarrierOp) { add(op, "barrier"); })
      .Default([&](Operation *) {
        if (op->getNumRegions() > 0)
          writeRegions(op);
        else if (op->getNumResults() > 0)
          writeValue(op);
        else if (!isa<RequireOp, func::ReturnOp>(op))
          add(op, getCallee(op) + "(" + useAll(op->getOperands()) + ")");
      });
}

void Writer::writeBlock(Block &block) {
  for (Operation &op : block)
    if (isVisible(&op))
      writeOp(&op);
}

void Writer::writeIndented(Block &block) {
  llvm::SaveAndRestore indented(depth, depth + 1);
  writeBlock(block);
}

Pseudocode explain::writePseudocode(func::FuncOp function) {
  Writer writer;
  for (Block &block : function.getBody())
    writer.writeBlock(block);
  return std::move(writer.code);
}
