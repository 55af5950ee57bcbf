//===- NestBuilder.h - Writing loop IR --------------------------*- C++ -*-===//
//
// The code that writes a nest has that nest's shape:
//
//   b.loop("i", n, [&](Expr i) {
//     b.when(Condition::gt(i, 0), [&] { b.store(b.load(x, i - 1), y, i); });
//   });
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_NESTBUILDER_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_NESTBUILDER_H

#include "../Utils/LoopNest.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IRMapping.h"

namespace selvage::sched {

class NestBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  using Action = llvm::function_ref<void()>;
  using Producer = llvm::function_ref<mlir::Value()>;
  using LoopBody = llvm::function_ref<void(const Expr &)>;
  using PointBody = llvm::function_ref<void(llvm::ArrayRef<Expr>)>;

  loop::ForOp loop(llvm::StringRef name, const Expr &extent, LoopBody body);
  loop::ForOp loop(llvm::StringRef name, const Expr &extent,
                   loop::LoopKind kind, LoopBody body);
  /// A serial loop from `lower` up to, but without, `upper`.
  loop::ForOp loopFrom(llvm::StringRef name, const Expr &lower,
                       const Expr &upper, LoopBody body);
  /// `body` is given the ids, or the axes.
  loop::KernelOp kernel(llvm::ArrayRef<loop::LaunchAxis> axes, PointBody body);
  loop::StageOp stage(llvm::StringRef name, llvm::ArrayRef<loop::Axis> axes,
                      PointBody body);

  void when(llvm::ArrayRef<Condition> conditions, Action then,
            Action otherwise = nullptr);
  /// What `then` gives where all `conditions` hold, and elsewhere `otherwise`.
  mlir::Value choose(llvm::ArrayRef<Condition> conditions, Producer then,
                     mlir::Value otherwise);

  mlir::Value alloc(const llvm::Twine &name, mlir::Type element,
                    llvm::ArrayRef<Expr> sizes, loop::Scope scope);
  /// With a vector `type`, a run of adjacent elements.
  mlir::Value load(mlir::Value buffer, llvm::ArrayRef<Expr> indices,
                   mlir::Type type = {});
  void store(mlir::Value value, mlir::Value buffer,
             llvm::ArrayRef<Expr> indices);

  /// `expr` as a value of type `index`.
  mlir::Value index(const Expr &expr);
  /// A floating-point or integer constant, in each lane of a vector.
  mlir::Value constant(mlir::Type type, double value);
  /// Among all lanes of a warp, for a value of any type.
  mlir::Value shuffle(mlir::gpu::ShuffleMode mode, mlir::Value value,
                      const Expr &offset);

  /// Maps the axes of `stage`, in its body and its init, to `point`.
  mlir::IRMapping bindAxes(loop::StageOp stage, llvm::ArrayRef<Expr> point);
  /// Copies the ops of a stage that `value` is computed by, but for the values
  /// that `known` has. It adds the copies to `known`.
  mlir::Value evaluate(mlir::Value value, mlir::IRMapping &known);
  /// The same for an op of a stage, which need have no result.
  void copy(mlir::Operation *op, mlir::IRMapping &known);
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_NESTBUILDER_H
