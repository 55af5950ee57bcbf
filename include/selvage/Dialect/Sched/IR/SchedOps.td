//===- SchedOps.td - Schedules and their handles -----------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_SCHED_OPS
#define SELVAGE_SCHED_SCHED_OPS

include "mlir/IR/SymbolInterfaces.td"
include "selvage/Dialect/Sched/IR/AlgorithmOps.td"
include "selvage/Dialect/Sched/IR/LayoutOps.td"
include "selvage/Dialect/Sched/IR/MatrixOps.td"
include "selvage/Dialect/Sched/IR/NestOps.td"
include "selvage/Dialect/Sched/IR/StageOps.td"

def Sched_ScheduleOp : Sched_Op<"schedule", [
    IsolatedFromAbove, SingleBlock, NoTerminator,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "A named list of primitives for one function";
  let description = [{
    Says how a function runs, and never what it computes: it gives the
    unscheduled result, or is refused at the primitive that is at fault. It may
    reassociate a floating-point reduction, and fuse a multiply with an add.

    A function may have several schedules, and only the selected one has to be
    legal. The name need only differ from those of the others. The body's one
    argument, which the syntax implies, stands for the function.

    Refuses a function that does not exist; a body that holds anything but
    primitives; and over 1024 primitives for one fusion group.

        sched.schedule @pairs for @shift { ... }
  }];
  let arguments = (ins StrAttr:$schedule_name, FlatSymbolRefAttr:$function);
  let regions = (region SizedRegion<1>:$region);
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name, "::llvm::StringRef":$function)>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Sched_GetStageOp : Sched_Op<"stage"> {
  let summary = "The stage of a given name, or of a given op";
  let description = [{
    Gives a handle, which is valid until a primitive removes the stage. With
    `at`, the name is that of an op, and the position counts the function's ops
    of that name from 0, with calls as if inlined.

    In a `transform.named_sequence`, `in` says where to look; the default is the
    whole payload. The first such op there turns the payload into loop IR.

    Refuses a name that several stages have, or none; the error then lists the
    stages.

        %b = sched.stage "B"
        %c = sched.stage "linalg.generic" at 2
        %d = sched.stage "D" in %function : !transform.any_op
  }];
  let arguments = (ins StrAttr:$stage_name, OptionalAttr<I64Attr>:$position,
                       Optional<TransformHandleTypeInterface>:$scope);
  let results = (outs Sched_Stage:$stage);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name), [{
      build($_builder, $_state, $_builder.getType<StageHandleType>(), name,
            ::mlir::IntegerAttr(), ::mlir::Value());
    }]>];
  let assemblyFormat = [{
    $stage_name (`at` $position^)? (`in` $scope^ `:` type($scope))? attr-dict
  }];
}

def Sched_GetLoopsOp : Sched_Op<"loops"> {
  let summary = "The loops around a stage, outermost first";
  let description = [{
    Gives a handle to each loop around the stage, including those that it was
    moved into. With `innermost` there may be fewer results, and they are
    counted from the inside. A handle is valid until a primitive replaces its
    loop.

    Refuses more results than there are loops, and fewer without `innermost`.

        %i, %j = sched.loops %b
        %j = sched.loops %b innermost
  }];
  let arguments = (ins Sched_Stage:$stage, UnitAttr:$innermost);
  let results = (outs Variadic<Sched_Loop>:$loops);
  let assemblyFormat = [{
    $stage (`innermost` $innermost^)? `` custom<LoopResults>(type($loops))
    attr-dict
  }];
}

def Sched_WhenOp : Sched_Op<"when", [
    SingleBlock, NoTerminator, NoRegionArguments]> {
  let summary = "Primitives that apply only at some sizes";
  let description = [{
    A loop stands for its extent. Calls for which all tests hold take the first
    region, and the others the second, which may be left out. The launcher picks
    the alternative, and a test of static sizes simply picks a region.

    A remainder is tested to be 0, or as in `%j mod 256 <= 128`, to be at most
    half the divisor.

    Inside, the outcome is a fact, so `%k <= 128` is a static bound. Primitives
    before and after the op apply to both alternatives, and these ops nest.

    Refuses what any alternative refuses; an extent that depends on a loop or on
    device memory; a product of over 8 loops; over 32 alternatives for one
    fusion group; and a test of a run-time size in a transform sequence.

        sched.when (%k <= 128, %i * %j >= 1024, %k mod 8 == 0) { ... } else { ... }
  }];
  let arguments = (ins Variadic<Sched_Loop>:$loops, DenseI64ArrayAttr:$table);
  let regions = (region SizedRegion<1>:$thenRegion, SizedRegion<1>:$elseRegion);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::llvm::ArrayRef<SizeTest>":$tests)>];
  let extraClassDeclaration = [{
    /// `table` has three numbers for each: how many loops, the kind, the number.
    ::llvm::SmallVector<SizeTest> getTests();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // SELVAGE_SCHED_SCHED_OPS
