//===- StageOps.td - Primitives on stages ------------------*- tablegen -*-===//

#ifndef SELVAGE_SCHED_STAGE_OPS
#define SELVAGE_SCHED_STAGE_OPS

include "selvage/Dialect/Loop/IR/LoopBase.td"
include "selvage/Dialect/Sched/IR/SchedBase.td"

def Sched_CacheReadOp : Sched_Op<"cache_read"> {
  let summary = "Read an input through a copy";
  let description = [{
    The copy is a new stage, with one loop for each dimension of the operand.
    The stages after `for` read the copy too.

        %tile = sched.cache_read %c input 0 in shared for %d, %e
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$input, Loop_Scope:$scope,
                       Variadic<Sched_Stage>:$readers);
  let results = (outs Sched_Stage:$copy);
  let assemblyFormat = [{
    $stage `input` $input `in` $scope (`for` $readers^)? attr-dict
  }];
}

def Sched_CacheWriteOp : Sched_Op<"cache_write"> {
  let summary = "Write an output through a copy";
  let description = [{
    The stage writes the cache, and the new stage copies it out.

        %out = sched.cache_write %c output 0 in local
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output, Loop_Scope:$scope);
  let results = (outs Sched_Stage:$copy);
  let assemblyFormat = "$stage `output` $output `in` $scope attr-dict";
}

def Sched_SetScopeOp : Sched_Op<"set_scope"> {
  let summary = "Choose where an intermediate lives";
  let description = [{
        sched.set_scope %b output 0 in shared
  }];
  let arguments = (ins Sched_Stage:$stage, I64Attr:$output, Loop_Scope:$scope);
  let assemblyFormat = "$stage `output` $output `in` $scope attr-dict";
}

class Sched_MoveOp<string mnemonic> : Sched_Op<mnemonic> {
  let arguments = (ins Sched_Stage:$stage, Sched_Loop:$loop);
  let assemblyFormat = "$stage `under` $loop attr-dict";
}

def Sched_ComputeAtOp : Sched_MoveOp<"compute_at"> {
  let summary = "Move a producer into a consumer's loop";
  let description = [{
    It gets one new loop for each axis, over the region that is needed there.

        sched.compute_at %b under %io
  }];
}

def Sched_ReverseComputeAtOp : Sched_MoveOp<"reverse_compute_at"> {
  let summary = "Move a consumer into a producer's loop";
  let description = [{
    It gets one new loop for each axis, over the region that is ready there.

        sched.reverse_compute_at %out under %jo
  }];
}

class Sched_InlineOp<string mnemonic, string what> : Sched_Op<mnemonic> {
  let summary = what;
  let arguments = (ins Sched_Stage:$stage);
  let assemblyFormat = "$stage attr-dict";
}

def Sched_ComputeInlineOp
    : Sched_InlineOp<"compute_inline", "Fold a stage into its consumers">;
def Sched_ReverseComputeInlineOp
    : Sched_InlineOp<"reverse_compute_inline", "Fold a stage into its producer">;

def Sched_PermuteOp : Sched_Op<"permute"> {
  let summary = "Put a stage's axes, and its intermediates, in another order";
  let description = [{
    New axis k is the old one at position k of the list. The stage gets new loops
    in that order, and the dimensions of each intermediate that it writes follow
    their axes.

        sched.permute %conv [0, 2, 3, 1, 5, 6, 4]
  }];
  let arguments = (ins Sched_Stage:$stage, DenseI64ArrayAttr:$order);
  let assemblyFormat = "$stage $order attr-dict";
}

def Sched_CoalesceOp : Sched_Op<"coalesce"> {
  let summary = "Make stages one fusion group, over the fewest axes";
  let description = [{
    Drops the axes of one iteration and the outputs that nothing reads, and joins
    neighbouring axes that every access of these stages crosses as one. Each
    stage gets new loops.

        sched.coalesce %max, %exp, %sum, %out
  }];
  let arguments = (ins Variadic<Sched_Stage>:$stages);
  let assemblyFormat = "$stages attr-dict";
}

def Sched_RFactorOp : Sched_Op<"rfactor"> {
  let summary = "Keep a partial result for each step of a reduction loop";
  let description = [{
    The new stage takes over the loops and their handles, and no longer reduces
    over this one. The original keeps its name and init, and merges the partial
    results in fresh loops: its output axes, then the partials.

        %partial = sched.rfactor %ko
  }];
  let arguments = (ins Sched_Loop:$loop);
  let results = (outs Sched_Stage:$partial);
  let assemblyFormat = "$loop attr-dict";
}

def Sched_DecomposeReductionOp : Sched_Op<"decompose_reduction"> {
  let summary = "Make a reduction's init a stage of its own";
  let description = [{
        %init = sched.decompose_reduction %c before %ko
  }];
  let arguments = (ins Sched_Stage:$stage, Sched_Loop:$loop);
  let results = (outs Sched_Stage:$init);
  let assemblyFormat = "$stage `before` $loop attr-dict";
}

#endif // SELVAGE_SCHED_STAGE_OPS
