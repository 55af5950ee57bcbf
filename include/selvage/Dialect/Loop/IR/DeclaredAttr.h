//===- DeclaredAttr.h - Typed access to a dialect's attributes --*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_IR_DECLAREDATTR_H
#define SELVAGE_DIALECT_LOOP_IR_DECLAREDATTR_H

#include "mlir/IR/Operation.h"

namespace selvage {

/// One of the `discardableAttrs` of a dialect, by the class that ODS made for
/// it. It may stand on the ops `Hosts`, or with none, on any.
template <typename Helper, typename... Hosts>
struct DeclaredAttr {
  using Type = decltype(std::declval<Helper>().getAttr(nullptr));
  static constexpr llvm::StringLiteral name = Helper::getNameStr();

  static Type get(mlir::Operation *op) {
    return llvm::dyn_cast_if_present<Type>(op->getDiscardableAttr(name));
  }
  static bool isOn(mlir::Operation *op) { return get(op) != nullptr; }
  static void remove(mlir::Operation *op) { op->removeDiscardableAttr(name); }
  /// Null removes it.
  static void set(mlir::Operation *op, Type value) {
    value ? op->setDiscardableAttr(name, value) : remove(op);
  }
  static void mark(mlir::Operation *op, bool isOn = true) {
    set(op, isOn ? mlir::UnitAttr::get(op->getContext()) : nullptr);
  }

  /// Accepts any attribute of another name.
  static mlir::LogicalResult verify(mlir::Operation *op,
                                    mlir::NamedAttribute attribute) {
    if (attribute.getName() != name)
      return mlir::success();
    if (!llvm::isa<Type>(attribute.getValue()))
      return op->emitOpError() << "cannot have " << attribute.getValue()
                               << " as its '" << name << "'";
    if (sizeof...(Hosts) > 0 && !(llvm::isa<Hosts>(op) || ...))
      return op->emitOpError() << "cannot have the attribute '" << name << "'";
    return mlir::success();
  }
};

template <typename... Declared>
mlir::LogicalResult verifyDeclared(mlir::Operation *op,
                                   mlir::NamedAttribute attribute,
                                   Declared... all) {
  return mlir::success((mlir::succeeded(all.verify(op, attribute)) && ...));
}

} // namespace selvage

#endif // SELVAGE_DIALECT_LOOP_IR_DECLAREDATTR_H
