selvage_tablegen(SelvageSchedBaseIncGen SchedBase.td
  SchedDialect.h.inc -gen-dialect-decls
  SchedDialect.cpp.inc -gen-dialect-defs
  SchedEnums.h.inc -gen-enum-decls
  SchedEnums.cpp.inc -gen-enum-defs
  SchedTypes.h.inc -gen-typedef-decls
  SchedTypes.cpp.inc -gen-typedef-defs)

selvage_tablegen(SelvageSchedOpsIncGen SchedOps.td
  SchedOps.h.inc -gen-op-decls
  SchedOps.cpp.inc -gen-op-defs)
