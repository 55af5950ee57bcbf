//===- AsyncOps.td - Asynchronous copies in loop IR --------*- tablegen -*-===//

#ifndef SELVAGE_LOOP_ASYNC_OPS
#define SELVAGE_LOOP_ASYNC_OPS

include "mlir/Interfaces/SideEffectInterfaces.td"
include "selvage/Dialect/Loop/IR/LoopBase.td"

def Loop_RingOp : Loop_Op<"ring", [MemoryEffects<[MemWrite]>]> {
  let summary = "A shared buffer with a slot for each pipeline stage";
  let description = [{
    The buffer's first dimension counts its slots. A store to it need not
    complete before the wait for its group, so `loop-expose-copies` makes each
    that copies from global memory a `loop.async_copy`, and erases this op.

        loop.ring %tiles : memref<3x64x32xf16>
  }];
  let arguments = (ins AnyMemRef:$buffer);
  let assemblyFormat = "$buffer attr-dict `:` type($buffer)";
  let hasVerifier = 1;
}

class Loop_AsyncAccessOp<string mnemonic>
    : Loop_IndexedOp<mnemonic, [Loop_MemoryAccessOpInterface]> {
  dag moved = (ins Arg<AnyMemRef, "", [MemWrite]>:$buffer, TypeAttr:$moved_type,
                   Loop_Alignment:$align);
}

def Loop_AsyncCopyOp : Loop_AsyncAccessOp<"async_copy"> {
  let summary = "Start to copy from global to shared memory";
  let description = [{
    The copy joins the group that the thread's next `loop.commit_copies` closes.
    Its elements may be used only after a `loop.wait_copies` for that group, and
    by other threads only after a barrier that follows. `align` is claimed of
    both addresses.

    It is one `cp.async` if it moves 4, 8 or 16 aligned bytes from a buffer that
    the kernel does not write. Any other copy completes at once.

        loop.async_copy %a[%i, %k] to %tiles[%s, %j] align 16
            : memref<?x64xf16>, memref<3x512xf16>, vector<8xf16>
  }];
  let arguments = !con((ins Arg<AnyMemRef, "", [MemRead]>:$source), moved, indexed);
  let builders = [OpBuilder<(ins "LoadOp":$load, "StoreOp":$store)>];
  let extraClassDeclaration = [{
    MemrefUses getMemrefs() {
      return {{&getSourceMutable(), false}, {&getBufferMutable(), true}};
    }
    bool isAsynchronous() { return true; }
  }];
}

def Loop_AsyncFillOp : Loop_AsyncAccessOp<"async_fill"> {
  let summary = "Start to fill shared memory with zeros";
  let description = [{
    Completes as a `loop.async_copy` does. A `loop.if` that holds only a copy,
    and otherwise a fill of the same elements, is one `cp.async` with no branch.

        loop.async_fill %tiles[%s, %j] align 16 : memref<3x512xf16>, vector<8xf16>
  }];
  let arguments = !con(moved, indexed);
  let builders = [OpBuilder<(ins "StoreOp":$store)>];
  let extraClassDeclaration = [{
    MemrefUses getMemrefs() { return {{&getBufferMutable(), true}}; }
    bool isAsynchronous() { return true; }
  }];
}

class Loop_CopyGroupOp<string mnemonic>
    : Loop_Op<mnemonic, [MemoryEffects<[MemWrite]>, Loop_CollectiveOpInterface]> {
  let extraClassDeclaration = [{
    Participants getParticipants() { return Participants::Thread; }
    ::llvm::StringRef getNoun() { return "copy group"; }
  }];
}

def Loop_CommitCopiesOp : Loop_CopyGroupOp<"commit_copies"> {
  let summary = "Close the thread's group of asynchronous copies";
  let description = [{
    The group may be empty.
  }];
  let assemblyFormat = "attr-dict";
}

def Loop_WaitCopiesOp : Loop_CopyGroupOp<"wait_copies"> {
  let summary = "Wait for all but the thread's latest groups of copies";
  let description = [{
        loop.wait_copies pending 1
  }];
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$pending);
  let assemblyFormat = "`pending` $pending attr-dict";
}

#endif // SELVAGE_LOOP_ASYNC_OPS
