//===- TypeCode.h - DLPack's code of a scalar type --------------*- C++ -*-===//

#ifndef SELVAGE_TARGET_TYPECODE_H
#define SELVAGE_TARGET_TYPECODE_H

#include "mlir/IR/BuiltinTypes.h"
#include "selvage/Runtime/Float8.h"
#include "selvage/Runtime/Launcher.h"

namespace selvage {

inline uint8_t getTypeCode(mlir::Type scalar) {
  if (scalar.isInteger(1))
    return runtime::kBoolCode;
  if (mlir::isa<mlir::ComplexType>(scalar))
    return kDLComplex;
  if (scalar.isIntOrIndex())
    return kDLInt;
  if (mlir::isa<mlir::Float8E4M3FNType>(scalar))
    return runtime::kE4M3Code;
  if (mlir::isa<mlir::Float8E5M2Type>(scalar))
    return runtime::kE5M2Code;
  return scalar.isBF16() ? kDLBfloat : kDLFloat;
}

} // namespace selvage

#endif // SELVAGE_TARGET_TYPECODE_H
