//===- Header.cpp - The C header of a compiled function -------------------===//
//
// The symbol, which was checked, is the only text of the user's in it.
// Parameters are named by position, since any other name may be a macro.
//
//===----------------------------------------------------------------------===//

#include "Interface.h"

#include "mlir/IR/TypeUtilities.h"
#include "selvage/Conversion/LinalgToLoop/State.h"
#include "selvage/Support/Float8.h"
#include "selvage/Target/Compiler.h"
#include "selvage/Target/TypeCode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;

constexpr const char *kHeader = R"({6}{1}.
 *
{2} */

#ifndef SELVAGE_KERNEL_{0}_H
#define SELVAGE_KERNEL_{0}_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef DLPACK_VERSION
#ifndef DLPACK_MAJOR_VERSION
#include <dlpack/dlpack.h>
#endif
#endif

#ifdef __cplusplus
extern "C" {{
#endif

/* Returns 0, or 1 for a bad tensor, 2 for a failed precondition, and 3 where
 * the driver or an allocation failed. With a NULL workspace, it allocates. */
int32_t {0}({3});

/* The bytes that a workspace must have. 0 also for refused arguments. */
size_t {0}_workspace_size({4});

/* Writes each result's sizes, without the lanes of a vector element. */
int32_t {0}_result_shapes({5});

/* Waits for the stream, then reports and clears a precondition that a kernel
 * on it found broken. */
int32_t {0}_status(void *stream);

/* The message of this thread's latest failure. */
const char *{0}_last_error(void);

#ifdef __cplusplus
}
#endif

#endif
)";

static std::string getCType(const Parameter &argument) {
  Type type = argument.type;
  if (isa<MemRefType>(type))
    return argument.isWritten ? "DLTensor *" : "const DLTensor *";
  if (type.isInteger(1))
    return "bool ";
  if (type.isIntOrIndex())
    return llvm::formatv("int{0}_t ",
                         type.isIndex() ? 64 : type.getIntOrFloatBitWidth());
  return type.isF64() ? "double " : "float ";
}

static std::string describeNumbers(ArrayRef<int64_t> numbers) {
  auto texts = llvm::map_range(numbers, [](int64_t number) {
    return ShapedType::isDynamic(number) ? "?" : std::to_string(number);
  });
  return "[" + llvm::join(texts, ", ") + "]";
}

/// One line of the opening comment.
static std::string describe(StringRef name, const Parameter &parameter,
                            TypedAttr initial = {}) {
  std::string line = llvm::formatv(" *   {0,-9} {1}", name,
                                   getElementTypeOrSelf(parameter.type));
  if (auto type = dyn_cast<MemRefType>(parameter.type)) {
    line += describeNumbers(type.getShape());
    if (!type.getLayout().isIdentity())
      line += ", strides " + describeNumbers(type.getStridesAndOffset().first);
    // An older dlpack.h has no name for it.
    if (isFloat8(type))
      line +=
          ", type code " + std::to_string(getTypeCode(type.getElementType()));
  }
  if (parameter.lanes)
    line += ", or with the last dimension as lanes";
  if (auto real = dyn_cast_if_present<FloatAttr>(initial))
    line += llvm::formatv(", state that starts as {0}",
                          llvm::format("%.17g", real.getValueAsDouble()));
  else if (auto whole = dyn_cast_if_present<IntegerAttr>(initial))
    line += ", state that starts as " +
            toString(whole.getValue(), 10,
                     /*Signed=*/!whole.getType().isInteger(1));
  return line + (parameter.isWritten ? ", written\n" : "\n");
}

static std::string toParameterList(ArrayRef<std::string> parameters) {
  return parameters.empty() ? "void" : llvm::join(parameters, ", ");
}

std::string selvage::writeHeader(const Program &program, func::FuncOp function,
                                 StringRef symbol) {
  const Signature &signature = program.signature;
  std::string comment;
  SmallVector<std::string> arguments;
  for (auto [number, argument] : llvm::enumerate(signature.arguments)) {
    std::string name = "arg" + std::to_string(number);
    comment +=
        describe(name, argument, importing::getInitialValue(function, number));
    arguments.push_back(getCType(argument) + name);
  }
  SmallVector<std::string> call = arguments, shapes = arguments;
  for (auto [number, result] : llvm::enumerate(signature.results)) {
    std::string name = "result";
    if (signature.results.size() > 1)
      name += std::to_string(number);
    comment += describe(name, result);
    SmallVector<std::string> replaced;
    for (const Program::InPlacePair &pair : program.pairs)
      if (std::cmp_equal(pair.result, number) && pair.obstacle.empty())
        replaced.push_back("arg" + std::to_string(pair.argument));
    if (!replaced.empty())
      comment += llvm::formatv(" *   {0,-9} may be the same buffer as {1}\n",
                               "", llvm::join(replaced, ", "));
    call.push_back("DLTensor *" + name);
    shapes.push_back("int64_t *" + name + "_shape");
  }
  call.append({"void *workspace", "void *stream"});
  return llvm::formatv(
      kHeader, symbol, program.processor == Processor::Gpu ? "GPU" : "CPU",
      comment, toParameterList(call), toParameterList(arguments),
      toParameterList(shapes), kHeaderStart);
}
