//===- Attributes.h - What the sched dialect puts on ops --------*- C++ -*-===//
//
// SchedBase.td declares these and says what each means.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_SCHED_IR_ATTRIBUTES_H
#define SELVAGE_DIALECT_SCHED_IR_ATTRIBUTES_H

#include "selvage/Dialect/Loop/IR/DeclaredAttr.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::sched {

/// Users write this one, and the import checks it.
constexpr llvm::StringLiteral kName =
    SchedDialect::NameAttrHelper::getNameStr();

constexpr DeclaredAttr<SchedDialect::SourceAttrHelper> kSource;
constexpr DeclaredAttr<SchedDialect::OpaqueAttrHelper> kOpaque;
constexpr DeclaredAttr<SchedDialect::BegunAttrHelper, mlir::func::FuncOp>
    kBegun;
constexpr DeclaredAttr<SchedDialect::OwnerAttrHelper, loop::StageOp,
                       loop::ForOp>
    kOwner;
constexpr DeclaredAttr<SchedDialect::PartialAttrHelper, loop::StageOp> kPartial;
constexpr DeclaredAttr<SchedDialect::RepeatsAttrHelper, loop::StageOp> kRepeats;
constexpr DeclaredAttr<SchedDialect::FactoredAttrHelper, loop::StageOp>
    kFactored;
constexpr DeclaredAttr<SchedDialect::CarriedAttrHelper, loop::AllocOp> kCarried;
constexpr DeclaredAttr<SchedDialect::StorageAttrHelper, loop::AllocOp> kStorage;
constexpr DeclaredAttr<SchedDialect::SharedAttrHelper> kShared;
constexpr DeclaredAttr<SchedDialect::ScheduledAtAttrHelper, loop::StageOp>
    kScheduledAt;
constexpr DeclaredAttr<SchedDialect::PlacedAtAttrHelper, loop::StageOp>
    kPlacedAt;
constexpr DeclaredAttr<SchedDialect::MarkedAtAttrHelper, loop::ForOp> kMarkedAt;
constexpr DeclaredAttr<SchedDialect::ScopedAtAttrHelper, loop::AllocOp>
    kScopedAt;

/// The primitive that one of the last four records, or else `op` itself.
template <typename Declared>
mlir::Location getBlamed(mlir::Operation *op, Declared attribute) {
  mlir::LocationAttr blamed = attribute.get(op);
  return blamed ? mlir::Location(blamed) : op->getLoc();
}

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_IR_ATTRIBUTES_H
