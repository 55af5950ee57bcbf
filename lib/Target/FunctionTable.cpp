//===- FunctionTable.cpp - A signature as the launcher's table ------------===//
//
// Writes `runtime::Function` and `runtime::Operand` as LLVM constants, field by
// field in the order of Launcher.h.
//
//===----------------------------------------------------------------------===//

#include "Interface.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Runtime/Launcher.h"
#include "llvm/IR/Constants.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace selvage;
using llvm::Constant;

static_assert(runtime::kDynamic == mlir::ShapedType::kDynamic);

llvm::GlobalVariable *selvage::addConstant(llvm::Module &module,
                                           Constant *value) {
  return new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                  llvm::GlobalValue::PrivateLinkage, value);
}

static int64_t getTypeCode(mlir::Type scalar) {
  if (scalar.isInteger(1))
    return runtime::kBoolCode;
  if (scalar.isIntOrIndex())
    return kDLInt;
  return scalar.isBF16() ? kDLBfloat : kDLFloat;
}

namespace {
class TableWriter {
public:
  explicit TableWriter(llvm::Module &module)
      : module(module), context(module.getContext()) {}

  Constant *getFunction(const Signature &signature, int64_t cpuFeatures) {
    llvm::SmallVector<Constant *> operands;
    for (auto [number, argument] : llvm::enumerate(signature.arguments))
      operands.push_back(
          getOperand("argument " + llvm::Twine(number), argument));
    for (auto [number, result] : llvm::enumerate(signature.results))
      operands.push_back(getOperand("result " + llvm::Twine(number), result));
    for (const Parameter &temporary : signature.temporaries)
      operands.push_back(
          getOperand("temporary '" + temporary.name + "'", temporary));
    auto failures =
        llvm::map_to_vector(signature.failures, [&](llvm::StringRef text) {
          return addText(text);
        });
    return getFields(
        {getNull(), getNull(), getNumber(cpuFeatures),
         getNumber(std::ssize(signature.arguments)),
         getNumber(std::ssize(signature.results)),
         getNumber(std::ssize(signature.temporaries)),
         addConstant(module, getFields(operands)),
         getNumber(std::ssize(failures)),
         addConstant(module, getFields(failures)),
         module.getFunction(getPackedName(signature.getPlanName())),
         module.getFunction(getPackedName(signature.getRunName()))});
  }

private:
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
    return addConstant(module, llvm::ConstantDataArray::get(context, values));
  }
  Constant *addText(llvm::StringRef text) {
    return addConstant(module,
                       llvm::ConstantDataArray::getString(context, text));
  }

  Constant *getOperand(const llvm::Twine &label, const Parameter &parameter) {
    auto buffer = llvm::dyn_cast<mlir::MemRefType>(parameter.type);
    bool isStrided = buffer && !buffer.getLayout().isIdentity();
    return getFields(
        {addText(label.str()), getNumber(buffer ? buffer.getRank() : -1),
         getNumber(getTypeCode(getElementTypeOrSelf(parameter.type))),
         getNumber(8 * loop::getScalarBytes(parameter.type)),
         getNumber(parameter.lanes), getNumber(parameter.isWritten),
         buffer ? addNumbers(buffer.getShape()) : getNull(),
         isStrided ? addNumbers(buffer.getStridesAndOffset().first)
                   : getNull()});
  }

  llvm::Module &module;
  llvm::LLVMContext &context;
};
} // namespace

static void setProcessor(llvm::Function &function, const HostCpu &cpu) {
  // With no `target-cpu`, a JIT would add the features of its own machine.
  if (llvm::Triple(llvm::sys::getProcessTriple()).isX86_64())
    function.addFnAttr("target-cpu", "x86-64");
  function.addFnAttr("tune-cpu", cpu.name);
  function.addFnAttr("target-features", cpu.features);
  function.addFnAttr("prefer-vector-width",
                     std::to_string(8 * cpu.vectorBytes));
}

void selvage::addFunctionTable(llvm::Module &host, const Signature &signature,
                               const HostCpu &cpu) {
  for (llvm::Function &function : host)
    if (!function.isDeclaration())
      setProcessor(function, cpu);
  llvm::internalizeModule(host,
                          [](const llvm::GlobalValue &) { return false; });
  Constant *fields = TableWriter(host).getFunction(signature, cpu.featureBits);
  host.insertGlobalVariable(new llvm::GlobalVariable(
      fields->getType(), /*isConstant=*/false,
      llvm::GlobalValue::ExternalLinkage, fields, Program::kTable));
}
