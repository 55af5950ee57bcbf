selvage_tablegen(SelvageLoopPassesGenerated Passes.td
  Passes.h.inc "-gen-pass-decls -name Loop")
