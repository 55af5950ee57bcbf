selvage_tablegen(SelvageLoweringPassesGenerated Passes.td
  Passes.h.inc "-gen-pass-decls -name Lowering")
