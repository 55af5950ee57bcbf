//===- FunctionTable.cpp - A signature as the launcher's table ------------===//
//
// Writes `runtime::Function` and its parts as LLVM constants, field by
// field in the order of Launcher.h.
//
//===----------------------------------------------------------------------===//

#include "Interface.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Runtime/Launcher.h"
#include "selvage/Support/Complex.h"
#include "selvage/Target/TypeCode.h"
#include "llvm/IR/Constants.h"

using namespace selvage;
using llvm::Constant;

static_assert(runtime::kDynamic == mlir::ShapedType::kDynamic);

namespace {
class TableWriter {
public:
  explicit TableWriter(llvm::Module &module)
      : module(module), context(module.getContext()) {}

  Constant *getFunction(const Program &program, llvm::StringRef constants) {
    const Signature &signature = program.signature;
    llvm::SmallVector<Constant *> operands, codes;
    for (auto [number, argument] : llvm::enumerate(signature.arguments))
      operands.push_back(
          getOperand("argument " + llvm::Twine(number), argument));
    for (auto [number, result] : llvm::enumerate(signature.results))
      operands.push_back(getOperand("result " + llvm::Twine(number), result));
    for (const auto &group : program.groups)
      codes.push_back(addCode(*group));

    llvm::SmallVector<Constant *> fields{
        getNull(),
        getNull(),
        getNumber(program.cpuFeatures),
        getNumber(std::ssize(signature.arguments)),
        getNumber(std::ssize(signature.results)),
        addConstant(getFields(operands))};
    auto addList = [&](const auto &items, auto getItem) {
      fields.push_back(getNumber(std::ssize(items)));
      fields.push_back(
          addConstant(getFields(llvm::map_to_vector(items, getItem))));
    };
    Constant *block = constants.empty() ? nullptr : declare(constants);
    uint64_t offset = 0;
    addList(program.constants, [&](const Program::Constant &constant) {
      Constant *data =
          block ? llvm::ConstantExpr::getGetElementPtr(
                      llvm::Type::getInt8Ty(context), block,
                      getNumber(static_cast<int64_t>(offset)))
                : getNumber(reinterpret_cast<intptr_t>(constant.data.data()));
      offset += llvm::alignTo(constant.data.size(), kConstantAlignment);
      return getFields({data, getNumber(std::ssize(constant.data))});
    });
    addList(program.temporaries, [&](const Program::Temporary &temporary) {
      return getFields({addText(temporary.name), getNumber(temporary.bytes),
                        getNumber(std::ssize(temporary.sizeSlots)),
                        addNumbers(temporary.sizeSlots),
                        getNumber(temporary.firstStep),
                        getNumber(temporary.lastStep)});
    });
    addList(program.steps, [&](const Program::Step &step) {
      return getFields(
          {codes[step.group], getNumber(step.sharedCount),
           getNumber(std::ssize(step.slots)), addNumbers(step.slots),
           getNumber(step.firstSizeSlot), getNumber(step.earlierFailures),
           getNumber(std::ssize(step.pairSlots) / 2),
           addNumbers(step.pairSlots), getNumber(step.runsInPlace)});
    });
    fields.push_back(getNumber(program.slotCount));
    addList(signature.failures,
            [&](llvm::StringRef text) -> Constant * { return addText(text); });
    fields.push_back(getNumber(signature.failsOnDevice));
    addList(program.pairs, [&](const Program::InPlacePair &pair) {
      return getFields({getNumber(pair.argument), getNumber(pair.result),
                        addText(pair.obstacle)});
    });
    return getFields(fields);
  }

private:
  llvm::GlobalVariable *addConstant(Constant *value) {
    llvm::GlobalVariable *&global = added[value];
    if (!global)
      global = new llvm::GlobalVariable(
          module, value->getType(), /*isConstant=*/true,
          llvm::GlobalValue::PrivateLinkage, value);
    return global;
  }
  /// A symbol of another object.
  Constant *declare(llvm::StringRef name) {
    return module.getOrInsertGlobal(name, llvm::Type::getInt8Ty(context));
  }
  Constant *getBinary(const GroupCode::Binary &binary) {
    llvm::GlobalVariable *bytes = addText(binary.bytes);
    bytes->setAlignment(llvm::Align(sizeof(uint64_t)));
    return getFields({getNumber(binary.firstCapability),
                      getNumber(binary.lastCapability), bytes, getNull()});
  }
  Constant *addImage(const GroupCode &group) {
    if (group.binaries.empty())
      return getNull();
    llvm::SmallVector<Constant *> binaries, kernels;
    for (const GroupCode::Binary &binary : group.binaries)
      binaries.push_back(getBinary(binary));
    for (llvm::StringRef name : group.kernels)
      kernels.push_back(addText(name));
    llvm::GlobalVariable *list = addConstant(getFields(binaries));
    list->setConstant(false);
    return addConstant(getFields({getNumber(std::ssize(binaries)), list,
                                  getNumber(std::ssize(kernels)),
                                  addConstant(getFields(kernels))}));
  }
  Constant *addCode(const GroupCode &group) {
    return addConstant(
        getFields({addImage(group), declare(group.getPlanName()),
                   declare(group.getRunName()), getNumber(group.onlyFor),
                   getNumber(group.notFor)}));
  }
  Constant *getNull() {
    return Constant::getNullValue(llvm::PointerType::getUnqual(context));
  }
  Constant *getNumber(int64_t value) {
    return llvm::ConstantInt::getSigned(llvm::Type::getInt64Ty(context), value);
  }
  Constant *getFields(llvm::ArrayRef<Constant *> fields) {
    return llvm::ConstantStruct::getAnon(context, fields);
  }
  Constant *addNumbers(llvm::ArrayRef<int64_t> values) {
    return addConstant(llvm::ConstantDataArray::get(context, values));
  }
  llvm::GlobalVariable *addText(llvm::StringRef text) {
    return addConstant(llvm::ConstantDataArray::getString(context, text));
  }

  Constant *getOperand(const llvm::Twine &label, const Parameter &parameter) {
    auto buffer = llvm::dyn_cast<mlir::MemRefType>(parameter.type);
    bool isStrided = buffer && !buffer.getLayout().isIdentity();
    return getFields(
        {addText(label.str()), getNumber(buffer ? buffer.getRank() : -1),
         getNumber(getTypeCode(getElementTypeOrSelf(parameter.type))),
         getNumber((isComplex(parameter.type) ? 16 : 8) *
                   loop::getScalarBytes(getPartType(parameter.type))),
         getNumber(parameter.lanes), getNumber(parameter.isWritten),
         buffer ? addNumbers(buffer.getShape()) : getNull(),
         isStrided ? addNumbers(buffer.getStridesAndOffset().first)
                   : getNull()});
  }

  llvm::Module &module;
  llvm::LLVMContext &context;
  llvm::DenseMap<Constant *, llvm::GlobalVariable *> added;
};
} // namespace

std::unique_ptr<llvm::Module> selvage::buildTable(const Program &program,
                                                  llvm::LLVMContext &context,
                                                  llvm::StringRef constants) {
  auto module = std::make_unique<llvm::Module>("launcher", context);
  Constant *fields = TableWriter(*module).getFunction(program, constants);
  module->insertGlobalVariable(new llvm::GlobalVariable(
      fields->getType(), /*isConstant=*/false,
      llvm::GlobalValue::ExternalLinkage, fields, Program::kTable));
  return module;
}
