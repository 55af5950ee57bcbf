//===- Exports.cpp - The C functions of an object or a library ------------===//
//
// Each export gathers its arguments into an array and calls the launcher. The
// runtime is linked as bitcode and made internal, so that any number of objects
// fit in one program, and a CPU library keeps nothing of CUDA.
//
//===----------------------------------------------------------------------===//

#include "Interface.h"
#include "Symbol.h"

#include "selvage/Support/Float8.h"
#include "selvage/Target/TypeCode.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace selvage;

extern "C" const char selvageRuntimeBegin[], selvageRuntimeEnd[];

static Error linkRuntime(Module &host, const StringSet<> &needed) {
  StringRef bitcode(selvageRuntimeBegin,
                    selvageRuntimeEnd - selvageRuntimeBegin);
  Expected<std::unique_ptr<Module>> runtime =
      parseBitcodeFile(MemoryBufferRef(bitcode, "runtime"), host.getContext());
  if (!runtime)
    return runtime.takeError();
  (*runtime)->setTargetTriple(host.getTargetTriple());
  if (Linker::linkModules(host, std::move(*runtime)))
    return createStringError("cannot link the runtime");
  internalizeModule(host, [](const GlobalValue &) { return false; });
  for (StringRef name : needed.keys())
    if (Function *service = host.getFunction(name);
        service && !service->isDeclaration()) {
      service->setLinkage(GlobalValue::ExternalLinkage);
      service->setVisibility(GlobalValue::HiddenVisibility);
    }
  // Calls to these appear only during code generation.
  for (StringRef name : {"__extendhfsf2", "__truncsfhf2", "__truncdfhf2",
                         "__truncsfbf2", "__truncdfbf2"})
    appendToCompilerUsed(host, host.getFunction(name));
  return Error::success();
}

/// Sets the table's first field.
static void attachDriver(Module &host) {
  GlobalVariable *table = host.getNamedGlobal(Program::kTable);
  auto fields = map_to_vector(table->getInitializer()->operand_values(),
                              CastTo<Constant>);
  fields[0] = host.getNamedGlobal("selvageCudaDriver");
  table->setInitializer(ConstantStruct::getAnon(fields));
}

namespace {
class ExportWriter {
public:
  ExportWriter(Module &host, const Signature &signature, StringRef symbol)
      : host(host), signature(signature), symbol(symbol),
        builder(host.getContext()), table(host.getNamedGlobal(Program::kTable)),
        roundToFloat8(host.getFunction("selvageRoundToFloat8")) {}

  void addAll() {
    size_t results = signature.results.size();
    addWithOperands("", "selvageCall", results, /*trailing=*/2);
    addWithOperands("_workspace_size", "selvageWorkspaceSize", 0, 0);
    addWithOperands("_result_shapes", "selvageResultShapes", results, 0);

    Function *status = host.getFunction("selvageStatus");
    Value *stream =
        begin(symbol + "_status", status, builder.getPtrTy())->getArg(0);
    builder.CreateRet(builder.CreateCall(status, {table, stream}));

    Function *lastError = host.getFunction("selvageLastError");
    begin(symbol + "_last_error", lastError, {});
    builder.CreateRet(builder.CreateCall(lastError));

    addForTvmFfi("", "selvageFfiCall");
    addForTvmFfi("_status", "selvageFfiStatus");

    Function *getEntry = host.getFunction("selvageGetEntry");
    Value *entry =
        begin("__selvage_" + symbol, getEntry, builder.getPtrTy())->getArg(0);
    builder.CreateCall(getEntry, {table, entry});
    builder.CreateRetVoid();
  }

private:
  /// Starts an export that returns what `callee` does.
  Function *begin(const Twine &spelling, Function *callee,
                  ArrayRef<Type *> types) {
    std::string name = spelling.str();
    if (GlobalValue *internal = host.getNamedValue(name))
      internal->setName(name + ".internal");
    Function *function = Function::Create(
        FunctionType::get(callee->getReturnType(), types, /*isVarArg=*/false),
        GlobalValue::ExternalLinkage, name, host);
    builder.SetInsertPoint(BasicBlock::Create(host.getContext(), "", function));
    return function;
  }

  /// tvm-ffi passes a handle, the values, their count, and room for a result,
  /// which it has set to None.
  void addForTvmFfi(StringRef suffix, StringRef calleeName) {
    Function *callee = host.getFunction(calleeName);
    Type *pointer = builder.getPtrTy();
    Function *entry = begin("__tvm_ffi_" + symbol + suffix, callee,
                            {pointer, pointer, builder.getInt32Ty(), pointer});
    builder.CreateRet(builder.CreateCall(
        callee, {table, entry->getArg(1), entry->getArg(2)}));
  }

  /// The type that the header gives an argument.
  Type *getPassedType(mlir::Type type) {
    if (isa<mlir::MemRefType>(type))
      return builder.getPtrTy();
    if (type.isIntOrIndex())
      return builder.getIntNTy(type.isIndex() ? 64
                                              : type.getIntOrFloatBitWidth());
    return type.isF64() ? builder.getDoubleTy() : builder.getFloatTy();
  }

  /// A tensor's pointer as it is, and for a scalar one to a copy.
  Value *toOperand(Value *passed, mlir::Type type) {
    if (isa<mlir::MemRefType>(type))
      return passed;
    if (type.isF16() || type.isBF16())
      passed = builder.CreateFPTrunc(
          passed, type.isF16() ? builder.getHalfTy() : builder.getBFloatTy());
    if (isFloat8(type))
      passed = builder.CreateCall(
          roundToFloat8, {builder.CreateFPExt(passed, builder.getDoubleTy()),
                          builder.getInt64(getTypeCode(type))});
    Value *copy = builder.CreateAlloca(passed->getType());
    builder.CreateStore(passed, copy);
    return copy;
  }

  /// The export takes the arguments, `results` pointers that join them among
  /// the operands, and `trailing` ones that are passed on as they are.
  void addWithOperands(StringRef suffix, StringRef calleeName, size_t results,
                       size_t trailing) {
    auto types =
        map_to_vector(signature.arguments, [&](const Parameter &argument) {
          return getPassedType(argument.type);
        });
    size_t count = types.size() + results;
    types.append(results + trailing, builder.getPtrTy());
    Function *callee = host.getFunction(calleeName);
    Function *function = begin(symbol + suffix, callee, types);

    Value *operands =
        builder.CreateAlloca(builder.getPtrTy(), builder.getInt64(count));
    SmallVector<Value *> passedOn = {table, operands};
    for (Argument &parameter : function->args()) {
      size_t number = parameter.getArgNo();
      Value *operand = &parameter;
      if (number < signature.arguments.size())
        operand = toOperand(operand, signature.arguments[number].type);
      if (number >= count)
        passedOn.push_back(operand);
      else
        builder.CreateStore(operand, builder.CreateConstGEP1_64(
                                         builder.getPtrTy(), operands, number));
    }
    builder.CreateRet(builder.CreateCall(callee, passedOn));
  }

  Module &host;
  const Signature &signature;
  StringRef symbol;
  IRBuilder<> builder;
  GlobalVariable *table;
  Function *roundToFloat8;
};
} // namespace

Error selvage::addExports(Module &host, const Program &program,
                          StringRef symbol, const StringSet<> &needed) {
  if (Error error = linkRuntime(host, needed))
    return error;
  if (GlobalValue *used = host.getNamedValue(symbol);
      needed.contains(symbol) || (used && used->isDeclaration()))
    return refuseNeededSymbol(symbol);
  if (program.processor == Processor::Gpu)
    attachDriver(host);
  ExportWriter(host, program.signature, symbol).addAll();
  return Error::success();
}
