selvage_tablegen(SelvageValidatePassesGenerated Passes.td
  Passes.h.inc "-gen-pass-decls -name Validate")
