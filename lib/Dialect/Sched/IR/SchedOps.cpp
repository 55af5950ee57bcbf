//===- SchedOps.cpp - The sched dialect -----------------------------------===//

#include "selvage/Dialect/Sched/IR/SchedOps.h"

#include "HandleNames.h"
#include "mlir/IR/DialectImplementation.h"
#include "selvage/Dialect/Loop/IR/Version.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

//===----------------------------------------------------------------------===//
// Handles
//===----------------------------------------------------------------------===//

template <typename OpType>
static DiagnosedSilenceableFailure checkAllAre(Location loc,
                                               ArrayRef<Operation *> payload) {
  if (llvm::all_of(payload, llvm::IsaPred<OpType>))
    return DiagnosedSilenceableFailure::success();
  return emitSilenceableFailure(loc)
         << "expected a handle to a '" << OpType::getOperationName() << "'";
}

DiagnosedSilenceableFailure
FunctionHandleType::checkPayload(Location loc,
                                 ArrayRef<Operation *> payload) const {
  return checkAllAre<func::FuncOp>(loc, payload);
}

DiagnosedSilenceableFailure
StageHandleType::checkPayload(Location loc,
                              ArrayRef<Operation *> payload) const {
  return checkAllAre<loop::StageOp>(loc, payload);
}

DiagnosedSilenceableFailure
LoopHandleType::checkPayload(Location loc,
                             ArrayRef<Operation *> payload) const {
  return checkAllAre<loop::ForOp>(loc, payload);
}

/// No primitive consumes a handle in upstream's sense, since that would also
/// invalidate the handles of all that is nested in its loop. A handle becomes
/// empty when its loop or stage is erased.
static void
getPrimitiveEffects(Operation *op,
                    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(op->getOpOperands(), effects);
  transform::producesHandle(op->getOpResults(), effects);
  if (isa<GetStageOp, GetLoopsOp>(op))
    transform::onlyReadsPayload(effects);
  else
    transform::modifiesPayload(effects);
}

/// There is one loop handle for each name before the `=`.
static ParseResult parseLoopResults(OpAsmParser &parser,
                                    SmallVectorImpl<Type> &types) {
  types.assign(parser.getNumResults(),
               LoopHandleType::get(parser.getContext()));
  return success();
}

static void printLoopResults(OpAsmPrinter &, Operation *, TypeRange) {}

/// A list of n integers, which cut a loop into n + 1.
static ParseResult parseCuts(OpAsmParser &parser, DenseI64ArrayAttr &cuts,
                             SmallVectorImpl<Type> &types) {
  SmallVector<int64_t> values;
  if (parser.parseCommaSeparatedList(
          [&] { return parser.parseInteger(values.emplace_back()); }))
    return failure();
  cuts = parser.getBuilder().getDenseI64ArrayAttr(values);
  size_t named = parser.getNumResults();
  types.assign(named ? named : values.size() + 1,
               LoopHandleType::get(parser.getContext()));
  return success();
}

static void printCuts(OpAsmPrinter &printer, Operation *,
                      DenseI64ArrayAttr cuts, TypeRange) {
  llvm::interleaveComma(cuts.asArrayRef(), printer);
}

//===----------------------------------------------------------------------===//
// Schedules
//===----------------------------------------------------------------------===//

void ScheduleOp::build(OpBuilder &builder, OperationState &state,
                       StringRef name, StringRef function) {
  auto &properties = state.getOrAddProperties<Properties>();
  properties.schedule_name = builder.getStringAttr(name);
  properties.function = FlatSymbolRefAttr::get(builder.getContext(), function);
  state.addRegion()->emplaceBlock().addArgument(
      builder.getType<FunctionHandleType>(), state.location);
}

ParseResult ScheduleOp::parse(OpAsmParser &parser, OperationState &state) {
  auto &properties = state.getOrAddProperties<Properties>();
  Region &body = *state.addRegion();
  StringAttr function;
  if (parser.parseSymbolName(properties.schedule_name) ||
      parser.parseKeyword("for") || parser.parseSymbolName(function) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      parser.parseRegion(body))
    return failure();
  properties.function = FlatSymbolRefAttr::get(function);
  if (body.empty())
    body.emplaceBlock();
  body.addArgument(FunctionHandleType::get(parser.getContext()),
                   state.location);
  return success();
}

void ScheduleOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printSymbolName(getScheduleName());
  printer << " for " << getFunctionAttr();
  printer.printOptionalAttrDictWithKeyword(
      (*this)->getDiscardableAttrDictionary().getValue());
  printer << ' ';
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false);
}

LogicalResult ScheduleOp::verify() {
  Block *body = getBody();
  if (body->getNumArguments() != 1 ||
      !isa<FunctionHandleType>(body->getArgument(0).getType()) ||
      !body->getArgument(0).use_empty())
    return emitOpError("must have one unused argument, for its function");
  WalkResult walk = body->walk([&](Operation *op) -> WalkResult {
    if (op->getDialect() != (*this)->getDialect() || isa<ScheduleOp>(op))
      return op->emitOpError("is not a schedule primitive");
    return success();
  });
  return failure(walk.wasInterrupted());
}

LogicalResult ScheduleOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (symbols.lookupNearestSymbolFrom<func::FuncOp>(*this, getFunctionAttr()))
    return success();
  return emitError() << "there is no function " << getFunctionAttr()
                     << " to schedule";
}

SmallVector<ScheduleOp> sched::getSchedules(func::FuncOp function) {
  return llvm::filter_to_vector(
      function->getBlock()->getOps<ScheduleOp>(), [&](ScheduleOp schedule) {
        return schedule.getFunction() == function.getName();
      });
}

FailureOr<ScheduleOp> sched::selectSchedule(func::FuncOp function,
                                            StringRef name) {
  SmallVector<ScheduleOp> all = getSchedules(function);
  auto matches = llvm::filter_to_vector(all, [&](ScheduleOp schedule) {
    return name.empty() || schedule.getScheduleName() == name;
  });
  if (matches.size() == 1)
    return matches.front();
  if (matches.empty() && (name.empty() || name == "none" || name == "auto"))
    return ScheduleOp();
  InFlightDiagnostic error =
      mlir::emitError(function.getLoc())
      << "'" << function.getName() << "' has "
      << (matches.empty() ? "no schedule" : "several schedules");
  if (!name.empty())
    error << " named '" << name << "'";
  error << "; choose one of: ";
  for (ScheduleOp schedule : all)
    error << schedule.getScheduleName() << ", ";
  return error << "auto, none";
}

//===----------------------------------------------------------------------===//
// Generated definitions
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Sched/IR/SchedDialect.cpp.inc"
#include "selvage/Dialect/Sched/IR/SchedEnums.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "selvage/Dialect/Sched/IR/SchedTypes.cpp.inc"

#define GET_OP_CLASSES
#include "selvage/Dialect/Sched/IR/SchedOps.cpp.inc"

LogicalResult SchedDialect::verifyOperationAttribute(Operation *op,
                                                     NamedAttribute attribute) {
  return verifyDeclared(op, attribute, kSource, kBegun, kOpaque, kOwner,
                        kPartial, kRepeats, kFactored, kCarried, kStorage,
                        kShared, kScheduledAt, kPlacedAt, kMarkedAt, kScopedAt);
}

void SchedDialect::initialize() {
  addInterfaces<VersionedBytecode<1>>();
  addTypes<
#define GET_TYPEDEF_LIST
#include "selvage/Dialect/Sched/IR/SchedTypes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "selvage/Dialect/Sched/IR/SchedOps.cpp.inc"
      >();
}
