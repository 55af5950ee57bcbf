selvage_tablegen(SelvageLoopBaseIncGen LoopBase.td
  LoopDialect.h.inc -gen-dialect-decls
  LoopDialect.cpp.inc -gen-dialect-defs
  LoopEnums.h.inc -gen-enum-decls
  LoopEnums.cpp.inc -gen-enum-defs
  LoopAttrs.h.inc -gen-attrdef-decls
  LoopAttrs.cpp.inc -gen-attrdef-defs
  LoopInterfaces.h.inc -gen-op-interface-decls
  LoopInterfaces.cpp.inc -gen-op-interface-defs)

selvage_tablegen(SelvageLoopOpsIncGen LoopOps.td
  LoopOps.h.inc -gen-op-decls
  LoopOps.cpp.inc -gen-op-defs)
