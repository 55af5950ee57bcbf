selvage_tablegen(SelvageSCFToLoopPassesIncGen Passes.td
  Passes.h.inc "-gen-pass-decls -name SCFToLoop")
