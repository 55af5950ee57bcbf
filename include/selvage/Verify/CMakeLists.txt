selvage_tablegen(SelvageVerifyPassesGenerated Passes.td
  Passes.h.inc "-gen-pass-decls -name Verify")
