selvage_tablegen(SelvageLinalgToLoopPassesIncGen Passes.td
  Passes.h.inc "-gen-pass-decls -name LinalgToLoop")
