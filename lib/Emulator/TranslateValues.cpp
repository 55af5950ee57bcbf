//===- TranslateValues.cpp - Arithmetic, lane by lane ---------------------===//
//
// An instruction that means the same on the host as on a GPU is copied. Every
// other one calls its entry in IntrinsicTable.cpp.
//
//===----------------------------------------------------------------------===//

#include "Translator.h"

#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

void Translator::refuse(const Twine &why) {
  if (refusal.empty())
    refusal = why.str();
}

Lanes Translator::getConstant(Constant &constant) {
  Type *type = constant.getType();
  // Such as a vector's bits, which LLVM folds only with a data layout.
  if (isa<ConstantExpr>(constant))
    if (Constant *folded =
            ConstantFoldConstant(&constant, kernel.module->getDataLayout());
        !isa<ConstantExpr>(folded))
      return getConstant(*folded);
  if (type->isVectorTy() || type->isAggregateType()) {
    Lanes lanes;
    size_t count = builder.getLaneTypes(type).size();
    for (unsigned i = 0; lanes.size() < count; ++i) {
      Constant *element = constant.getAggregateElement(i);
      if (!element) {
        refuse("a constant vector expression is not emulated");
        return getConstant(*PoisonValue::get(type));
      }
      lanes.append(getConstant(*element));
    }
    return lanes;
  }
  if (auto *integer = dyn_cast<ConstantInt>(&constant))
    return {LaneBuilder::defined(builder.getInt(integer->getValue()))};
  if (auto *real = dyn_cast<ConstantFP>(&constant))
    return {LaneBuilder::defined(
        builder.getInt(real->getValue().bitcastToAPInt()))};
  if (isa<ConstantPointerNull, GlobalVariable>(constant))
    return {LaneBuilder::defined(
        builder.getInt64(kernel.addresses.lookup(&constant)))};
  if (!isa<UndefValue>(constant))
    refuse("a constant expression is not emulated");
  return {LaneBuilder::undefined(builder.getLaneTypes(type).front())};
}

Lanes Translator::get(Value *value) {
  auto *constant = dyn_cast<Constant>(value);
  return constant ? getConstant(*constant) : values.at(value);
}

void Translator::mapLanes(Instruction &inst,
                          function_ref<Lane(ArrayRef<Lane>)> build) {
  auto *call = dyn_cast<CallInst>(&inst);
  SmallVector<Lanes, 3> operands;
  size_t count = 1;
  for (Value *operand : call ? call->args() : inst.operands())
    count = std::max(count, operands.emplace_back(get(operand)).size());
  for (size_t i = 0; i < count; ++i) {
    // A scalar operand serves every lane.
    auto pick = [&](const Lanes &lanes) { return lanes[i % lanes.size()]; };
    Lane result = build(map_to_vector(operands, pick));
    values[&inst].push_back(result);
  }
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Applies `operation` to `half` of the first `halfOperands`, and the bits of
/// the others.
Value *Translator::evaluateLane(const Operation &operation,
                                ArrayRef<Lane> operands, Value *Lane::*half,
                                unsigned halfOperands, Type *type) {
  SmallVector<Value *> arguments = {pointTo(&operation)};
  for (auto [i, operand] : enumerate(operands))
    arguments.push_back(i < halfOperands ? operand.*half : operand.bits);
  arguments.resize(1 + Operands().size(), builder.getInt64(0));
  return builder.CreateTrunc(call(evaluate, arguments), type);
}

void Translator::emitCompute(Instruction &inst, Operation operation) {
  Type *type = inst.getType();
  for (Type *resultType :
       type->isStructTy() ? type->subtypes() : ArrayRef(type)) {
    const Operation &kept = kernel.operations.emplace_back(operation);
    Type *laneType = builder.getLaneTypes(resultType).front();
    mapLanes(inst, [&](ArrayRef<Lane> in) {
      Value *bits = evaluateLane(kept, in, &Lane::bits, 0, laneType);
      if (kept.kind != Meaning::Permute ||
          all_of(in, std::mem_fn(&Lane::isKnownDefined)))
        return builder.dependOn(bits, in);
      Value *moved =
          evaluateLane(kept, in, &Lane::undefined, kept.detail, laneType);
      if (in.size() > kept.detail)
        moved = builder.either(
            moved,
            builder.dependOn(bits, in.drop_front(kept.detail)).undefined);
      return Lane{bits, moved};
    });
    ++operation.result;
  }
}

/// The same number, as a float or a double.
Value *Translator::toHostFloat(Lane lane, Type *deviceType) {
  if (deviceType->isFloatTy())
    return builder.CreateBitCast(lane.bits, builder.getFloatTy());
  Value *bits = lane.bits;
  if (!deviceType->isDoubleTy())
    bits = evaluateLane(
        kernel.operations.emplace_back(getWidening(Format::of(deviceType))),
        lane, &Lane::bits, 0, builder.getInt64Ty());
  return builder.CreateBitCast(bits, builder.getDoubleTy());
}

void Translator::visitBinaryOperator(BinaryOperator &inst) {
  Type *type = inst.getType()->getScalarType();
  Instruction::BinaryOps opcode = inst.getOpcode();
  if (inst.isIntDivRem() || opcode == Instruction::FRem ||
      type->is16bitFPTy()) {
    visitInstruction(inst);
    return;
  }
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    if (type->isIntegerTy())
      return builder.binary(opcode, in[0], in[1]);
    Value *a = toHostFloat(in[0], type), *b = toHostFloat(in[1], type);
    return builder.dependOn(
        builder.CreateBitCast(builder.CreateBinOp(opcode, a, b),
                              in[0].bits->getType()),
        in);
  });
}

void Translator::visitICmpInst(ICmpInst &inst) {
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    return builder.compare(inst.getPredicate(), in[0], in[1]);
  });
}

void Translator::visitFCmpInst(FCmpInst &inst) {
  Type *type = inst.getOperand(0)->getType()->getScalarType();
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    Value *a = toHostFloat(in[0], type), *b = toHostFloat(in[1], type);
    return builder.dependOn(builder.CreateFCmp(inst.getPredicate(), a, b), in);
  });
}

void Translator::visitSelectInst(SelectInst &inst) {
  mapLanes(inst, [&](ArrayRef<Lane> in) {
    return builder.select(in[0], in[1], in[2]);
  });
}

void Translator::visitCastInst(CastInst &inst) {
  SmallVector<IntegerType *> types = builder.getLaneTypes(inst.getType());
  if (isa<BitCastInst>(inst))
    values[&inst] =
        builder.repack(get(inst.getOperand(0)), types.front(), types.size());
  else if (inst.getSrcTy()->isFPOrFPVectorTy() ||
           inst.getDestTy()->isFPOrFPVectorTy())
    visitInstruction(inst);
  else
    mapLanes(inst, [&](ArrayRef<Lane> in) {
      return builder.resize(in[0], types.front(), isa<SExtInst>(inst));
    });
}

void Translator::visitFreezeInst(FreezeInst &inst) {
  values[&inst] = get(inst.getOperand(0));
}

void Translator::visitGetElementPtrInst(GetElementPtrInst &inst) {
  SmallMapVector<Value *, APInt, 4> scaled;
  APInt offset(64, 0);
  if (inst.getType()->isVectorTy() ||
      !inst.collectOffset(inst.getDataLayout(), 64, scaled, offset)) {
    refuse("a vector of addresses is not emulated");
    return;
  }
  auto constant = [&](const APInt &value) {
    return LaneBuilder::defined(builder.getInt(value));
  };
  Lane address = getScalar(inst.getPointerOperand());
  if (!offset.isZero())
    address = builder.binary(Instruction::Add, address, constant(offset));
  for (auto &[index, scale] : scaled) {
    Lane term = builder.resize(getScalar(index), builder.getInt64Ty(),
                               /*isSigned=*/true);
    if (!scale.isOne())
      term = builder.binary(Instruction::Mul, term, constant(scale));
    address = builder.binary(Instruction::Add, address, term);
  }
  values[&inst] = {address};
}

//===----------------------------------------------------------------------===//
// Vectors and aggregates
//===----------------------------------------------------------------------===//

Lane Translator::isLane(Value *index, unsigned lane) {
  return builder.compare(CmpInst::ICMP_EQ,
                         builder.resize(getScalar(index), builder.getInt64Ty()),
                         LaneBuilder::defined(builder.getInt64(lane)));
}

void Translator::visitExtractElementInst(ExtractElementInst &inst) {
  Lanes lanes = get(inst.getVectorOperand());
  Lane result = LaneBuilder::undefined(lanes.front().bits->getType());
  for (auto [i, lane] : enumerate(lanes))
    result = builder.select(isLane(inst.getIndexOperand(), i), lane, result);
  values[&inst] = {result};
}

void Translator::visitInsertElementInst(InsertElementInst &inst) {
  Lanes lanes = get(inst.getOperand(0));
  Lane element = getScalar(inst.getOperand(1));
  for (auto [i, lane] : enumerate(lanes))
    lane = builder.select(isLane(inst.getOperand(2), i), element, lane);
  values[&inst] = lanes;
}

void Translator::visitShuffleVectorInst(ShuffleVectorInst &inst) {
  Lanes sources = get(inst.getOperand(0));
  sources.append(get(inst.getOperand(1)));
  Lane none = LaneBuilder::undefined(sources.front().bits->getType());
  for (int source : inst.getShuffleMask())
    values[&inst].push_back(source == PoisonMaskElem ? none : sources[source]);
}

unsigned Translator::countLanesBefore(Type *aggregate,
                                      ArrayRef<unsigned> indices) {
  unsigned count = 0;
  for (unsigned index : indices) {
    for (unsigned i = 0; i < index; ++i)
      count +=
          builder.getLaneTypes(ExtractValueInst::getIndexedType(aggregate, i))
              .size();
    aggregate = ExtractValueInst::getIndexedType(aggregate, index);
  }
  return count;
}

void Translator::visitExtractValueInst(ExtractValueInst &inst) {
  Value *aggregate = inst.getAggregateOperand();
  Lanes lanes = get(aggregate);
  values[&inst] = Lanes(ArrayRef(lanes).slice(
      countLanesBefore(aggregate->getType(), inst.getIndices()),
      builder.getLaneTypes(inst.getType()).size()));
}

void Translator::visitInsertValueInst(InsertValueInst &inst) {
  Lanes lanes = get(inst.getAggregateOperand());
  copy(get(inst.getInsertedValueOperand()),
       lanes.begin() + countLanesBefore(inst.getType(), inst.getIndices()));
  values[&inst] = lanes;
}
