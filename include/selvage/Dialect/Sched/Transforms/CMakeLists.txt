selvage_tablegen(SelvageSchedPassesGenerated Passes.td
  Passes.h.inc "-gen-pass-decls -name Sched")
