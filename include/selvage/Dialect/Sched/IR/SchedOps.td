//===- SchedOps.td - Schedules and their handles -----------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_SCHED_OPS
#define SELVAGE_SCHED_SCHED_OPS

include "mlir/IR/SymbolInterfaces.td"
include "selvage/Dialect/Sched/IR/LayoutOps.td"
include "selvage/Dialect/Sched/IR/NestOps.td"
include "selvage/Dialect/Sched/IR/StageOps.td"

def Sched_ScheduleOp : Sched_Op<"schedule", [
    IsolatedFromAbove, SingleBlock, NoTerminator,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "A named list of primitives for one function";
  let description = [{
    The name need only differ from those of the function's other schedules. The
    body's one argument, which the syntax implies, stands for the function.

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
  let summary = "The stage of a given name";
  let description = [{
        %b = sched.stage "B"
  }];
  let arguments = (ins StrAttr:$stage_name);
  let results = (outs Sched_Stage:$stage);
  let assemblyFormat = "$stage_name attr-dict";
}

def Sched_GetLoopsOp : Sched_Op<"loops"> {
  let summary = "The loops around a stage, outermost first";
  let description = [{
    There must be one result for each loop. With `innermost` there may be fewer,
    and they are counted from the inside.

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

#endif // SELVAGE_SCHED_SCHED_OPS
