selvage_tablegen(SelvageAutoSchedulePassesIncGen Passes.td
  Passes.h.inc "-gen-pass-decls -name AutoSchedule")
